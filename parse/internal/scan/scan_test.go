package scan

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"
)

// decode builds what encoding/json would, by way of the index.
func decode(r Record) any {
	switch {
	case r.IsObject():
		members := map[string]any{}
		for key, member := range r.Members() {
			members[key] = decode(member)
		}
		return members
	case r.IsArray():
		items := []any{}
		for item := range r.Items() {
			items = append(items, decode(item))
		}
		return items
	case r.Get().Type == gjson.Number:
		return json.Number(r.Get().Raw)
	}
	return r.Get().Value()
}

func FuzzAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-2.5e+3,true,false,null,{},[]],"b":{"c":"d"}}`, ` [ "\\", "\\\"", "a long string with \"quotes\" in it" ] `,
		`"\u00e9\ud83d\ude00\ud83d\n\/\ude00"`, `{"a":tru}`, `{"a"}`, `[1,]`, `{"a":1]`, `[-]`, `[e]`, `"a`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var x index
		n, err := x.build([]byte(text + " "))
		if !json.Valid([]byte(text)) {
			// The scanner lets pass only what is wrong inside a string, and inside a number.
			if err == nil && !json.Valid([]byte(text[:n])) && !strings.ContainsAny(text, "0123456789") && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == '\\' }) {
				t.Fatal("accepted invalid JSON")
			}
			return
		}
		if !utf8.ValidString(text) || len(text) > maxDepth {
			return
		}
		var want any
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if wantErr := decoder.Decode(&want); err != nil || wantErr != nil {
			t.Fatal(err, wantErr)
		}
		if diff := cmp.Diff(want, decode(Record{x: &x})); diff != "" {
			t.Error(diff)
		}
	})
}

func TestBoundaryNeverSplitsAnEscape(t *testing.T) {
	const raw = `a\\\\\"é\u00e9\\n\nz日本`
	for i := range len(raw) + 2 {
		at := Boundary(raw, i)
		if left, right := Unescape(raw[:at]), Unescape(raw[at:]); at > i || left+right != Unescape(raw) || !utf8.ValidString(left) {
			t.Errorf("at %d: %q and %q", i, left, right)
		}
	}
}

func TestBadEscapesCutNoString(t *testing.T) {
	const escaped, want = "a\\n\\x \\u12 \t; rm b", "a\n\\x \\u12 \t; rm b"
	text := "{\n\"input\": {\"command\":\"" + escaped + "\"}}"
	s := FromBytes([]byte(text))
	if !s.Next() {
		t.Fatal("no record")
	}
	rec := s.Record()
	got := []string{
		rec.Get("input.command").Str, rec.Get("input").Get("command").Str,
		Unescape(rec.Escaped("input.command")), Parse(text).Get("input.command").Str,
	}
	if diff := cmp.Diff([]string{want, want, want, want}, got); diff != "" {
		t.Error(diff)
	}
}
