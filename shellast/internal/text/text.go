// Package text models the text filters, and computes their output where their input is known.
package text

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
)

// Model returns the model of the named program, or nil if it is not a text filter.
func Model(name string) proc.Model { return models[name] }

var models = argv.ByName(map[string]proc.Model{
	"grep egrep fgrep ggrep": grep,
	"awk gawk mawk nawk":     awkSyntax.Model(awkModel),
	"head tail ghead gtail":  headTail,
	"sort gsort":             sortSyntax.Model(sortModel),
	"sed gsed":               sedModel, "jq gojq": jqModel, "rg": ripgrep, "uniq": uniq,
	"tr": tr, "base64": base64Syntax.Model(base64Model),
	"cut":   filter(cut, "-f|--fields= -c|--characters|-b|--bytes= -d|--delimiter= -s|--only-delimited --complement --output-delimiter="),
	"wc":    filter(wc, "-l|--lines -w|--words -c|--bytes -m|--chars --files0-from="),
	"rev":   filter(rev, ""),
	"tac":   filter(tac, "-s|--separator="),
	"paste": filter(paste, "-s|--serial -d|--delimiters="),
	"comm":  filter(comm, "-1 -2 -3 --output-delimiter="),
	"seq":   seq, "expr": expr, "basename": basename, "dirname": dirname,
	"realpath readlink greadlink": realpath,
})

// filter returns the model of a program that has these flags, and whose operands are its input.
func filter(run func(stream, argv.Args) proc.Result, flags string) proc.Model {
	syntax := argv.Declare(flags)
	return func(c *proc.Invocation) proc.Result {
		a := syntax.Parse(c.Args)
		return run(open(c, a.Operands), a)
	}
}

func lines(text string) []string { return argv.Records(text, "\n") }

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// texts returns the values of words, and whether all are known.
func texts(words []proc.Word) ([]string, bool) { return argv.Texts(words), argv.AllExact(words) }

// programOf returns the program that sed or awk is given by -e, -f or the first operand, and the
// other operands. Where the program is not known, src is its display text.
func programOf(c *proc.Invocation, a argv.Args) (src string, operands []proc.Word, known bool) {
	if !a.Has("-e -f") && len(a.Operands) > 0 {
		return a.Operands[0].Text, a.Operands[1:], a.Operands[0].Exact()
	}
	var parts []string
	known = true
	for _, f := range a.Flags {
		switch f.Name {
		case "-e":
			parts, known = append(parts, f.Value.Text), known && f.Value.Exact()
		case "-f":
			file := files.Input(c, f.Value)
			if !file.Known {
				return "", a.Operands, false
			}
			parts = append(parts, file.Text)
		}
	}
	return strings.Join(parts, "\n"), a.Operands, known
}

// checkHiddenFlag makes the call opaque where an unknown word may be the flag that overwrites another operand.
// As the only operand, such a flag would have no file to overwrite.
func checkHiddenFlag(c *proc.Invocation, a argv.Args, operands []proc.Word, flag string) {
	inFlags := !slices.ContainsFunc(a.Operands, func(w proc.Word) bool { return w.Certainty == effect.Unknown })
	if a.MayHideFlag && (len(operands) > 1 || inFlags) {
		c.Opaque(c.Name, "an unknown argument may be "+flag)
	}
}
