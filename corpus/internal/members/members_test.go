package members

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestBrokenObjects(t *testing.T) {
	for _, s := range []string{
		``, `[]`, `{`, `{"a"`, `{"a":`, `{"a":1`, `{"a":"b`, `{"a":"b\"}`, `{"a":tru}`, `{"a":1,}`, `{a:1}`, `{"a":[1}`, `{"a":"b{"c":1}`,
		`{"a":` + strings.Repeat("[", 1e6),
	} {
		if _, ok := Each(s, nil); ok {
			t.Errorf("%.40s passes for an object", s)
		}
	}
}

// FuzzEach holds Each to gjson on all valid objects.
func FuzzEach(f *testing.F) {
	f.Add(`{"a": -1.5e3, "b\n" : ["x\\", {"c":null}], "d":"\u00e9\"", "e":true,"f":false, "":{}} `)
	f.Fuzz(func(t *testing.T, s string) {
		describe := func(key string, v gjson.Result) string { return key + v.Type.String() + v.String() }
		var got, want []string
		rest, ok := Each(s, func(key string, v gjson.Result) { got = append(got, describe(key, v)) })
		if !strings.HasPrefix(s, "{") || !json.Valid([]byte(s)) || len(s) > 2*maxDepth {
			return
		}
		gjson.Parse(s).ForEach(func(key, v gjson.Result) bool {
			want = append(want, describe(key.Str, v))
			return true
		})
		if !ok || rest != "" || !slices.Equal(got, want) {
			t.Errorf("got %q, %q, %t; want %q", got, rest, ok, want)
		}
	})
}
