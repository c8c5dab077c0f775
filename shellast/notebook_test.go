package shellast_test

import (
	"fmt"
	"strings"
	"testing"

	"ampstat/shellast"
)

func TestNotebook(t *testing.T) {
	for _, c := range []struct {
		cells []string
		want  string // the last cell's changes, with ? for a target that is not exact
	}{
		{[]string{"import os\nos.remove('a')"}, "delete /repo/a"},
		{[]string{"import shutil", "shutil.rmtree('a')"}, "delete /repo/a"},
		{[]string{"import os\np = 'a'", "p = 'b'", "os.remove(p)"}, "run ?; delete ?"},
		{[]string{"import os\nos.chdir('/tmp')", "os.remove('a')"}, "delete ?"},
		{[]string{"%cd /tmp", "!rm a"}, "delete ?"},
		{[]string{"from os import remove", "def remove(p): pass", "remove('a')"}, "run ?"},
		{[]string{"def wipe(): pass", "wipe()"}, "run ?"},
		{[]string{"df.to_csv('a')"}, "run ?"},
		{[]string{"%cd /tmp\n!rm 'a b'"}, "delete /tmp/a b"},
		{[]string{"for f in ['a']:\n    !rm {f}"}, "delete /repo/a"},
		{[]string{"!rm '{f}'"}, "run ?"},
		{[]string{"%%bash\nrm a"}, "delete /repo/a"},
		{[]string{"%%writefile a.py\n!rm b"}, "write /repo/a.py"},
		{[]string{"s = '''\n!rm a\n'''\n%matplotlib inline"}, ""},
		{[]string{"%%sql\ndrop table t"}, "run ?"},
	} {
		var notebook shellast.Notebook
		var resolver *shellast.Resolver
		last := len(c.cells) - 1
		for _, cell := range c.cells[:last] {
			notebook.Ran(cell)
		}
		var got []string
		for _, e := range resolver.Python(c.cells[last], &notebook, shellast.Env{Cwd: "/repo"}).Effects {
			if e.Certainty != shellast.Exact {
				e.Target = "?"
			}
			if e.Changes() {
				got = append(got, fmt.Sprint(e.Verb, " ", e.Target))
			}
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%q: got %q, want %q", c.cells, got, c.want)
		}
	}
}
