// Package text models the text filters, and computes their output where their input is known.
package text

import (
	"slices"
	"strings"
	"unicode/utf8"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
)

// Model returns the model of the named program, or nil if it is not a text filter.
func Model(name string) proc.Model { return models[name] }

var models = map[string]proc.Model{
	"grep": grep, "egrep": grep, "fgrep": grep, "ggrep": grep, "rg": ripgrep,
	"sed": sedModel, "gsed": sedModel,
	"awk": awkModel, "gawk": awkModel, "mawk": awkModel, "nawk": awkModel,
	"jq": jqModel, "gojq": jqModel,
	"head": headTail, "tail": headTail, "ghead": headTail, "gtail": headTail,
	"sort": sortModel, "gsort": sortModel, "uniq": uniq, "comm": comm,
	"cut": cut, "tr": tr, "wc": wc, "rev": rev, "tac": tac, "paste": paste, "base64": base64Model,
	"seq": seq, "expr": expr, "basename": basename, "dirname": dirname,
	"realpath": realpath, "readlink": realpath, "greadlink": realpath,
}

func lines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

func unlines(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}

// isASCII reports whether s means the same in every locale.
func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// texts returns the values of words, if all are known.
func texts(words []proc.Word) ([]string, bool) {
	out := make([]string, len(words))
	for i, w := range words {
		if !w.Exact() {
			return nil, false
		}
		out[i] = w.Text
	}
	return out, true
}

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
