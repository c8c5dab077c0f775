package paths

import "testing"

func TestBelow(t *testing.T) {
	for _, c := range []struct {
		path, dir, rest string
		ok              bool
	}{
		{"/work/app/src/a", "/work/app", "src/a", true},
		{"/work/app", "/work/app", "", true},
		{"/work/apple", "/work/app", "", false},
		{"/work/App/a", "/work/app", "", false},
		{"/work/a", "/", "work/a", true},
		{"/work/a", "", "", false},
		{"/c/users/ÉVA/Src", "/c/Users/éva", "Src", true},
		{"/c/ß/a", "/c/ẞ", "a", true},
	} {
		if rest, ok := Below(c.path, c.dir); rest != c.rest || ok != c.ok {
			t.Errorf("Below(%q, %q) = %q, %v; want %q, %v", c.path, c.dir, rest, ok, c.rest, c.ok)
		}
	}
}
