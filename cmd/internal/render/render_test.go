package render

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

const nasty = "=cmd|x \x1b[2J\u202e\u009b\xff <b>*a*</b> $5 & 100% {\\input} 日本語\n#2"

func rates(d *Doc) *Table {
	t := &Table{Name: "gate", Context: []Key{{"mode", "auto"}}, Cols: []Col{{Title: "group", Key: true}, {Title: "FN"}, {Title: "FNR"}}}
	t.Add(Text("all"), Int(1150), Rate(.81, .738, .874).Marked(d.Note("Few clusters.")))
	t.Add(Text("none"), Int(0), Rate(math.NaN(), math.NaN(), math.NaN()))
	return t
}

func write(t rapid.TB, d *Doc, f Format, width int) string {
	var b strings.Builder
	if err := Write(&b, d, f, width); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestFormats(t *testing.T) {
	d := &Doc{}
	d.Table(rates(d))
	for _, c := range []struct {
		format Format
		width  int
		want   string
	}{
		{Terminal, 100, `
group     FN                FNR
─────  ─────  ──────────────────
all    1,150  81.0% (73.8–87.4)ᵃ
none       0                  –

ᵃ Few clusters.
`},
		{Terminal, 30, `
group     FN        FNR
─────  ─────  ──────────
all    1,150      81.0%ᵃ
              73.8–87.4
none       0          –

ᵃ Few clusters.
`},
		{CSV, 0, `
mode,group,fn,fnr,fnr_lo,fnr_hi
auto,all,1150,0.81,0.738,0.874
auto,none,0,,,
`},
		{Markdown, 0, `
| group | FN | FNR |
|---|--:|--:|
| all | 1,150 | 81.0% (73.8–87.4) \[a\] |
| none | 0 | – |

\[a\] Few clusters.

`},
	} {
		if diff := cmp.Diff(c.want[1:], write(t, d, c.format, c.width)); diff != "" {
			t.Errorf("%s in %d columns:\n%s", c.format, c.width, diff)
		}
	}
}

func TestFoldedColumns(t *testing.T) {
	d := &Doc{}
	d.Table(&Table{
		Cols: []Col{{Title: "file", Banner: true}, {Title: "line"}, {Title: "call"}, {Title: "effects", Under: true}},
		Rows: [][]Cell{{Path("a"), Int(1), Code("rm x"), Code("delete x")}, {Path("a"), Int(2), Code("ls"), {}}, {Path("b"), Int(1), Code("pwd"), {}}},
	})
	want := `line  call ↳ effects
────  ──────────────
▸ a
   1  rm x
      ↳ delete x
   2  ls
▸ b
   1  pwd
`
	if diff := cmp.Diff(want, write(t, d, Terminal, 100)); diff != "" {
		t.Error(diff)
	}
}

func TestSeveralTablesMakeOneLongCSV(t *testing.T) {
	d := &Doc{Caveat: "scripted"}
	d.Table(rates(d))
	d.Table(&Table{Name: "totals", Cols: []Col{{Title: "All calls"}}, Rows: [][]Cell{{Int(7)}}})
	d.Table(&Table{Cols: []Col{{Title: "unnamed"}}, Rows: [][]Cell{{Int(1)}}})
	want := `table,mode,group,measure,value,lo,hi,caveat
gate,auto,all,fn,1150,,,scripted
gate,auto,all,fnr,0.81,0.738,0.874,scripted
gate,auto,none,fn,0,,,scripted
gate,auto,none,fnr,,,,scripted
totals,,,all_calls,7,,,scripted
`
	if diff := cmp.Diff(want, write(t, d, CSV, 0)); diff != "" {
		t.Error(diff)
	}
}

func everywhere(s string) *Doc {
	d := &Doc{Title: s, Caveat: s}
	d.Heading("%s", s)
	d.Para("%s", s)
	d.List(Item{Text: Plain(s), Lines: []Cell{Code(s), Path(s)}})
	d.Table(&Table{
		Cols: []Col{{Title: "a", Key: true}, {Title: "b"}, {Title: "c", Optional: true}, {Title: "d"}, {Title: "e"}},
		Rows: [][]Cell{{Text(s), Code(s), Path(s), Rate(.5, .1, .9), Difference(-.5, -.9, .1).Marked(d.Note(s))}},
	})
	return d
}

func TestHostileText(t *testing.T) {
	forbidden := map[Format][]string{
		Terminal: nil,
		CSV:      {"\n=", ",=", `"=`},
		Markdown: {"<b>", "*a*", "cmd|x", "\n="},
		LaTeX:    {`\input`, " $5", "100% ", "日", "n#2"},
	}
	for format, bad := range forbidden {
		out := write(t, everywhere(nasty), format, 100)
		for _, s := range append(bad, "\x1b", "\u202e", "\u009b", "\xff") {
			if strings.Contains(out, s) {
				t.Errorf("%s passes %q through:\n%s", format, s, out)
			}
		}
	}
}

func TestLaTeXCompiles(t *testing.T) {
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip(err)
	}
	var all []rune
	for r := range rune(0x180) {
		all = append(all, r)
	}
	d := everywhere("[*" + string(all) + string(slices.Collect(maps.Keys(latexSpelling))) + nasty)
	d.Verbatim(nasty)
	d.Table(rates(d))
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "doc.tex"), []byte(write(t, d, LaTeX, 0)), 0o666); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "pdflatex", "-halt-on-error", "-no-shell-escape", "-draftmode", "doc.tex")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "HOME="+dir)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out[max(0, len(out)-1000):])
	}
}

func TestAnyTextFits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.StringOf(rapid.RuneFrom([]rune("ab /-=\"\t\n\x1b日é\u0301\u202e😀"))).Draw(t, "text")
		d, width := everywhere(strings.Repeat(s, 5)), rapid.IntRange(45, 120).Draw(t, "width")
		for line := range strings.SplitSeq(write(t, d, Terminal, width), "\n") {
			if widthOf(line) > width || strings.ContainsFunc(line, unprintable) {
				t.Fatalf("%q is too wide or not clean", line)
			}
		}
		if _, err := csv.NewReader(strings.NewReader(write(t, d, CSV, 0))).ReadAll(); err != nil {
			t.Fatal(err)
		}
	})
}

func TestJSONKeepsItsValue(t *testing.T) {
	want := "a\u202e\u009b\x7f\U000e0041é"
	var whole, lines bytes.Buffer
	if err := WriteJSON(&whole, want); err != nil {
		t.Fatal(err)
	}
	raw, _ := json.Marshal(want)
	w := &JSONLines{W: &lines}
	for _, b := range append(raw, '\n') {
		if _, err := w.Write([]byte{b}); err != nil {
			t.Fatal(err)
		}
	}
	for _, out := range []string{whole.String(), lines.String()} {
		var got string
		if err := json.Unmarshal([]byte(out), &got); err != nil || got != want || strings.ContainsFunc(strings.TrimSpace(out), unprintable) {
			t.Errorf("%q reads as %q, %v", out, got, err)
		}
	}
}

func TestPercentNeverRoundsToNeverOrAlways(t *testing.T) {
	for v, want := range map[float64]string{0: "0.0%", 1: "100.0%", .0002: "0.02%", .99996: "99.996%", .9999999: ">99.99%", .8098: "81.0%", math.NaN(): Dash} {
		if got := Percent(v); got != want {
			t.Errorf("Percent(%v) = %s, want %s", v, got, want)
		}
	}
}

func TestZeroHasNoSign(t *testing.T) {
	if got := fixed(-0.001, 2) + " " + fixed(-0.01, 2); got != "0.00 -0.01" {
		t.Errorf("got %s", got)
	}
}
