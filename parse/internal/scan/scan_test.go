package scan

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

// decode builds what encoding/json would, with numbers left as text.
func decode(v Value) any {
	switch {
	case v.IsObject():
		members := map[string]any{}
		for key, member := range v.Members() {
			members[Unescape(key)] = decode(member)
		}
		return members
	case v.IsArray():
		items := []any{}
		for item := range v.Items() {
			items = append(items, decode(item))
		}
		return items
	case v.IsString():
		return v.Str()
	case v.IsNull():
		return nil
	case v.True() || v.JSON() == "false":
		return v.True()
	}
	return json.Number(v.JSON())
}

func FuzzAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-2.5e+3,true,false,null,{},[]],"b":{"c":"d"}}`, ` [ "\\", "\\\"", "a long string with \"quotes\" in it" ] `,
		`"\u00e9\ud83d\ude00\ud83d\n\/\ude00"`, `{"a":tru}`, `{"a"}`, `[1,]`, `{"a":1]`, `[-]`, `[1.]`, `"a`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var d doc
		n, err := d.index([]byte(text))
		if !json.Valid([]byte(text)) {
			// The scanner lets pass only what is wrong inside a string, and a number's leading zeros.
			if err == nil && !json.Valid([]byte(text[:n])) && !strings.Contains(text, "0") && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == '\\' }) {
				t.Fatal("accepted invalid JSON")
			}
			return
		}
		if !utf8.ValidString(text) || len(text) > MaxDepth {
			return
		}
		var want any
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if wantErr := decoder.Decode(&want); err != nil || wantErr != nil {
			t.Fatal(err, wantErr)
		}
		if diff := cmp.Diff(want, decode(Parse(text))); diff != "" {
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
