package reader

import "testing"

func TestOnlyViews(t *testing.T) {
	for command, want := range map[string]bool{
		`nl -ba a.go | sed -n '1,80p'`:  true,
		`cd src && rg -n "a|b;c" .`:     true,
		`git diff`:                      true,
		`grep 'a$' f`:                   true,
		`cat a.txt`:                     false,
		`rg -l x | xargs rm -v`:         false,
		`git log; git push`:             false,
		`git difftool`:                  false,
		`grep "$(rm -v *)" f`:           false,
		`grep x f > out`:                false,
		"ls # it's\nrm -v * # it's all": false,
		`echo \'; rm -v *; echo \'`:     false,
	} {
		if got := onlyViews(command); got != want {
			t.Errorf("onlyViews(%q) = %v", command, got)
		}
	}
}
