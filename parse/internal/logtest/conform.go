package logtest

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"

	"ampstat/parse"
)

// Indented returns JSON pretty-printed.
func Indented(text string) string {
	var b bytes.Buffer
	_ = json.Indent(&b, []byte(text), "", "  ")
	return b.String()
}

// SavedForms returns records as they are saved in the ordinary ways.
func SavedForms(records []string) map[string]string {
	text, array := Lines(records...), "["+strings.Join(records, ",")+"]"
	var pretty, sorted []string
	for _, record := range records {
		pretty = append(pretty, Indented(record))
		sorted = append(sorted, gjson.Get(record, `@pretty:{"sortKeys":true}|@ugly`).Raw)
	}
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	return map[string]string{
		"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "blank lines": strings.ReplaceAll(text, "\n", "\n\n"),
		"BOM": "\ufeff" + text, "twice, with BOMs": "\ufeff" + text + "\ufeff" + text,
		"UTF-16LE": little, "UTF-16BE": big, "no final newline": strings.TrimSpace(text),
		"glued": strings.Join(records, ""), "array": array, "pretty array": Indented(array),
		"pretty records": Lines(pretty...), "sorted keys": Lines(sorted...),
	}
}

// checkCuts checks that a document which is cut at any byte doesn't pass for a whole log.
func checkCuts(t testing.TB, document string) {
	for n := range len(document) {
		if log, err := parse.Read(strings.NewReader(document[:n]), "0", 1); err == nil && len(log.Damage) == 0 {
			t.Fatalf("no damage is reported for %s", document[:n])
		}
	}
}

// Conform checks that each sample, a list of records, gives the same session however it is saved.
// It then fuzzes the readers, with the samples as seeds.
func Conform(f *testing.F, samples ...[]string) {
	for _, records := range samples {
		want := Session(f, Lines(records...))
		for form, text := range SavedForms(records) {
			f.Add(text)
			Same(f, form, Session(f, text), want, AnyPosition)
			if head, _ := parse.Sniff([]byte(text)[:len(text)*3/4]); head.Client != want.Client {
				f.Errorf("%s: Sniff gives %+v", form, head)
			}
			if strings.HasSuffix(form, "array") || form == "pretty records" && len(records) == 1 {
				checkCuts(f, strings.TrimSpace(text))
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		parse.Sniff([]byte(text))
		log, err := parse.Read(strings.NewReader(text), "0", 1)
		if err != nil {
			return
		}
		for _, p := range log.Parts {
			s := parse.Merge([]*parse.Part{p})
			Same(t, "merged with itself", parse.Merge([]*parse.Part{p, p}), s)
			for _, c := range Calls(s) {
				undecided := c.Gate.Decision == "" || c.Gate.Decision == parse.Blocked && c.Gate.By == ""
				if len(c.Ops) == 0 || undecided || c.Line < 1 || c.Line > len(text) {
					t.Errorf("incomplete call %+v", c)
				}
			}
		}
	})
}
