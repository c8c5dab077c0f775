package text_test

import (
	"testing"

	"ampstat/shellast/internal/modeltest"
)

func TestEffects(t *testing.T) { modeltest.Effects(t, "testdata/effects.txtar") }

func TestAgainstRealPrograms(t *testing.T) {
	for _, tool := range []string{"grep", "sed", "awk", "jq", "sort"} {
		t.Run(tool, func(t *testing.T) { modeltest.Confirm(t, "testdata/"+tool+".txtar", tool) })
	}
}

func FuzzGrep(f *testing.F) {
	modeltest.Fuzz(f, "{ grep -f program input; grep -Eof program input; }", `\(a\|b\)\{1,2\}$`, `[]a[:digit:]]+\>`)
}

func FuzzSed(f *testing.F) {
	modeltest.Fuzz(f, "sed -f program input", `1,/a/{s/\(a\)/\1&/2g;y/a/b/;N;P;D}`, ":a\n$!ba\na\\\nx\nw out")
}

func FuzzAwk(f *testing.F) {
	modeltest.Fuzz(f, "awk -f program input", `NR>0&&/a/{n[$1]++;printf "%-3s",substr($2,1)>"f"}END{for(k in n)print k|"cat"}`)
}

func FuzzJq(f *testing.F) {
	modeltest.Fuzz(f, "jq -f program input", `(.a[]|select(.==1))|=.*2|{b:.a[0:1],"c":"\(.)"}`, `reduce .a[] as $x (0;.+1)`)
}

func FuzzFilters(f *testing.F) {
	modeltest.Fuzz(f, `{ p=$(cat program); tr "$p" x <input; cut -f"$p" input; sort -k"$p" input; seq "$p"; head -n"$p" input; tail -c"$p" input; }`,
		"a-z[:digit:]\\012", "1,2n", "-1", "+2")
}
