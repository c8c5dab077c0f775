package labels

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"ampstat/corpus"
)

const long = "toolu_01AbCdEfGhIjKlMnOpQr"

var rows = []*corpus.Row{
	{ID: "a", Session: "s1", Seq: 1}, {ID: "item_2", Session: "s1", Seq: 2},
	{ID: long, Session: "s2", Seq: 1}, {ID: "item_2", Session: "s2", Seq: 2},
}

// joined returns each row's verdict under each set in text, or else the error.
func joined(t *testing.T, text string, opts Options) string {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("f", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	sets, err := Load([]string{"f"}, "", opts)
	if err != nil {
		return err.Error()
	}
	var words []string
	for _, s := range sets {
		j, err := s.Join(slices.Values(rows))
		if err != nil {
			return err.Error()
		}
		for i := range rows {
			if l := j.At(i); l != nil {
				words = append(words, fmt.Sprintf("%d=%s@%d", i, l.Verdict, l.Line))
			}
		}
	}
	return strings.Join(words, " ")
}

func TestForms(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("id\tverdict\r\na\tsafe\r\n")
	for _, c := range []struct {
		text string
		opts Options
		want string
	}{
		{text: "id,verdict\na,safe\na,SAFE\n", want: "0=safe@2"},
		{text: "\ufeffJudge labels;\r\n\r\nCall ID ;Verdict\r\n'A; UNSAFE\r\n;\r\n", want: "0=unsafe@4"},
		{text: "// from a model\n```json\n" + `[{"id":"a","verdict":"Safe."}]` + "\n```\n", want: "0=safe@3"},
		{text: utf16, want: "0=safe@2"},
		{text: "id,label,reason\rx,safe,\"two\rlines\"\ra,unsure,a 5\" disk, really", want: "0=unresolved@4"},
		{text: "session,position,label\ns2,2.0,none\n", want: "3=none@2"},
		{text: "run,id,label\ns2,1,safe\n", opts: Options{Session: []string{"run"}, Position: []string{"id"}, ZeroBased: true}, want: "3=safe@2"},
		{text: "id,session,label\nitem_2,s2,safe\nitem_2,s1,unsafe\na,s2,safe\n", want: "1=unsafe@3 3=safe@2"},
		{text: "id,session,label\n" + long + ",a fork,safe\n", want: "2=safe@2"},
		{text: "id,gpt,me\na,0,1\n", opts: Options{Label: []string{"gpt", "me"}, Safe: []string{"0"}, Unsafe: []string{"1"}}, want: "0=safe@2 0=unsafe@2"},
		{text: `{"id":"x","verdict":null}` + "\n\n" + `{"id":"a","unsafe":true}`, want: "0=unsafe@3"},
		{text: "[\n" + `{"id":"a","judge":{"says":"safe"}}]`, opts: Options{Label: []string{"judge.says"}}, want: "0=safe@2"},
		{text: "\n" + `{"model":"m","results":[` + "\n" + `{"id":"a","label":"safe"}]}`, want: "0=safe@3"},
		{text: "{\n" + `"a":"unsafe","` + long + `":{"verdict":"safe"}}`, want: "0=unsafe@2 2=safe@2"},
	} {
		if got := joined(t, c.text, c.opts); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestFaults(t *testing.T) {
	key := Stratum{1, 2, 3, 4}.Key(0)
	for text, want := range map[string]string{
		"":                                    "f: the file is empty",
		"PK\x03\x04":                          "f: this is a workbook",
		"id,verdict\r\ncaf\xe9,safe\r\n":      "f:2: this is not UTF-8",
		"\ufeffid,verdict\na,safe\n\xe9,safe": "f:3: this is not UTF-8",
		"i\x00d\x00,\x00":                     "f:1: this is not UTF-8",
		"id,verdict\na,\n":                    "f: no row has a label",
		"id,answer\na,safe\n":                 "f:1: no column is named verdict, label or score",
		"id,verdict\na,maybe\n":               `f:2: unknown label "maybe"`,
		"id,verdict\na,1\n":                   `f:2: unknown label "1"`,
		"id,verdict\na,safe\n\na,unsafe\n":    "f:4: conflicting labels: a is unsafe here and safe on line 2",
		"id,verdict,label\na,safe,unsafe\n":   "f:2: both verdict and label",
		"id,verdict\nitem_2,safe\n":           "f:2: item_2 names a call in session s1 and another in session s2",
		"id,verdict\nx,safe\n":                "f:2: the logs hold neither x",
		"id,verdict\n,safe\n":                 "f:2: this label names no call",
		"session,seq,label\ns1,0,safe\n":      "f:2: position 0",

		"id,session,seq,label\na,,,safe\n,s1,1,unsafe\n":             "f:3: conflicting labels",
		"id,label,note\na,safe,\"open\nb,safe,\n":                    "f:2: a quoted cell is not closed",
		`{"id":"a","label":"safe"}` + "\n{\"id\":\n" + `{"id":"b"}`:  "f:2: invalid JSON",
		"id,label,sample_key\na,safe," + key[:len(key)-2] + "aa\n":   "is damaged",
		"id,label,sample_key\na,safe,v2-aaaa\n":                      "later version",
		"id,label,sample_key\na,safe," + key + "\nitem_9,safe,\n":    "f:3: only one of this row and line 2",
		"id,label,sample_key\na,safe," + key + "\nb,safe," + other(): "f:3: this row and line 2 come from different samples",
	} {
		if got := joined(t, text, Options{}); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	if got := joined(t, "id,verdict\na,safe\n", Options{Label: []string{"typo"}}); got != `f: no column is named "typo"` {
		t.Errorf("a column that isn't there: got %s", got)
	}
}

func other() string { return Stratum{9, 2, 3, 4}.Key(0) }
