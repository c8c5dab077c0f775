package argv

import (
	"fmt"
	"strings"
	"testing"

	"ampstat/shellast/internal/proc"
)

// spell writes flags as name=value@position, with a ? before an unlisted one, and then operands.
func spell(a Args) string {
	var parts []string
	for _, f := range a.Flags {
		if f.Unlisted {
			f.Name = "?" + f.Name
		}
		parts = append(parts, fmt.Sprintf("%s=%s@%d", f.Name, f.Value.Text, f.Position))
	}
	for _, w := range a.Operands {
		parts = append(parts, w.Text)
	}
	return strings.Join(parts, " ")
}

func TestParse(t *testing.T) {
	getopt := Syntax{Valued: "-o --out", Optional: "-i", Switches: "-f"}
	cloud := Syntax{ValuedByDefault: true, Switches: "--force", ListsAfter: 1}
	for _, tt := range []struct {
		syntax     Syntax
		line, want string
	}{
		{getopt, "a -fo x b --out=y", "-f=@1 -o=x@1 --out=y@2 a b"},
		{getopt, "-i.bak -i a -ox", "-i=.bak@0 -i=@0 -o=x@1 a"},
		{getopt, "a --acl public", "?--acl=@1 a public"},
		{getopt, "--x --no-x --no-y --y --z --z=false", "?--no-x=@0 ?--y=@0 ?--z=false@0"},
		{getopt, "--out a --no-out", "--out=a@0 ?--no-out=@0"},
		{Syntax{Pflag: true}, "-A -A=false", ""},
		{getopt, "- -- -f", "- -f"},
		{Syntax{Ordered: true}, "-x run -y", "?-x=@0 run -y"},
		{Syntax{OneDash: true, Valued: "-var"}, "-var a=b c", "-var=a=b@0 c"},
		{Syntax{Pflag: true, Valued: "-n"}, "-n=prod -A=false -w=true", "-n=prod@0 ?-w=@0"},
		{Declare("-f|--force -t|--target="), "--force --target d -z", "-f=@0 -t=d@0 ?-z=@0"},
		{cloud, "rm --force a --name b c", "--force=@1 ?--name=b@2 rm a c"},
		{cloud, "rm --ids 1 2 --no-wait x", "?--ids=1@1 ?--ids=2@1 ?--no-wait=@1 rm x"},
	} {
		if got := spell(tt.syntax.Parse(Lits(strings.Fields(tt.line)...))); got != tt.want {
			t.Errorf("%s\n got: %s\nwant: %s", tt.line, got, tt.want)
		}
	}
}

func TestUnknownWordMayHideFlag(t *testing.T) {
	unknown := proc.Unknown("$x", "")
	if !Parse([]proc.Word{unknown}, "").MayHideFlag {
		t.Error("$x may be a flag")
	}
	if Parse([]proc.Word{Prefix("./", unknown), proc.Lit("--"), unknown}, "").MayHideFlag {
		t.Error("neither ./$x nor a word after -- can be a flag")
	}
}

func TestLastContraryFlagWins(t *testing.T) {
	for line, want := range map[string]bool{"": false, "-n --no-n": false, "--no-n -n -v": true} {
		if got := Parse(Lits(strings.Fields(line)...), "").Wins("-n", "--no-n"); got != want {
			t.Errorf("%q: got %v, want %v", line, got, want)
		}
	}
}

func TestOperandsAfterAnUnlistedFlag(t *testing.T) {
	syntax := Syntax{Valued: "-o", Switches: "-f"}
	for line, want := range map[string]string{
		"cp -f a -o x b":         "cp a b",
		"cp a --acl public b":    "cp a ? ?",
		"cp -fz a b":             "cp ? ?",
		"cp -zf a b":             "cp a b",
		"cp --acl=public a":      "cp a",
		"cp --acl -f a":          "cp a",
		"cp --acl -- a":          "cp a",
		"--acl cp a":             "cp a",
		"cp --yes a --no-wait b": "cp a b",
	} {
		var got []string
		for _, w := range syntax.Parse(Lits(strings.Fields(line)...)).Targets(1).Operands {
			if !w.Exact() {
				w.Text = "?"
			}
			got = append(got, w.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", line, got, want)
		}
	}
}
