package paths

import "testing"

func TestWithin(t *testing.T) {
	for _, c := range []struct {
		path, dir string
		want      bool
	}{
		{"/a", "/a", true},
		{"/a/b", "/a", true},
		{"/a", "/", true},
		{"/ab", "/a", false},
		{"/a", "/a/b", false},
		{"/a", "", false},
		{"", "", false},
		{"a", "/", false},
	} {
		if got := Within(c.path, c.dir); got != c.want {
			t.Errorf("Within(%q, %q) = %v, want %v", c.path, c.dir, got, c.want)
		}
	}
}

func TestAbs(t *testing.T) {
	for _, c := range []struct{ path, cwd, want string }{
		{"/a//b/./c/..", "", "/a/b"},
		{"../b/", "/r/a", "/r/b"},
		{`C:\x\y`, "", "/c/x/y"},
		{`x\y`, `C:\r`, "/c/r/x/y"},
		{"/cygdrive/C/x", "", "/c/x"},
	} {
		if got, ok := Abs(c.path, c.cwd); !ok || got != c.want {
			t.Errorf("Abs(%q, %q) = %q, %v, want %q", c.path, c.cwd, got, ok, c.want)
		}
	}
}
