package kit

import (
	"path"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// Glob returns the word that stands for all that pattern matches.
func Glob(pattern string) proc.Word { return proc.Word{Text: pattern, Certainty: effect.Pattern} }

// Prefix returns w with s before it.
func Prefix(s string, w proc.Word) proc.Word { return proc.Join(proc.Lit(s), w) }

// Trim returns w without prefix, and whether it is known to start with it.
func Trim(w proc.Word, prefix string) (proc.Word, bool) {
	if w.HasPrefix(prefix) {
		return w.Cut(len(prefix)), true
	}
	return w, false
}

// Cut splits w at the first sep, if that is in the part of w that is known.
func Cut(w proc.Word, sep string) (before, after proc.Word, found bool) {
	head, _, found := strings.Cut(w.Text, sep)
	if !found || !w.HasPrefix(head+sep) {
		return w, proc.Lit(""), false
	}
	return proc.Word{Text: head, Certainty: effect.Exact, Via: w.Via}, w.Cut(len(head) + len(sep)), true
}

// With returns w with another text.
func With(w proc.Word, text string) proc.Word {
	w.Text, w.Prefix = text, ""
	return w
}

// Lits returns the exact words.
func Lits(texts ...string) []proc.Word {
	words := make([]proc.Word, len(texts))
	for i, s := range texts {
		words[i] = proc.Lit(s)
	}
	return words
}

// Under returns path as it is read from the folder dir.
func Under(dir, path proc.Word) proc.Word {
	drive := len(path.Text) > 2 && path.Text[1] == ':' && (path.Text[2] == '/' || path.Text[2] == '\\')
	if drive || path.HasPrefix("/") || dir.Exact() && (dir.Text == "." || dir.Text == "") {
		return path
	}
	return proc.Join(dir, proc.Lit("/"), path)
}

// Below returns the pattern for all that is below the folder dir.
func Below(dir proc.Word) proc.Word { return proc.Join(dir, Glob("/**")) }

// If returns traits if cond holds, and else none.
func If(cond bool, traits effect.Traits) effect.Traits {
	if cond {
		return traits
	}
	return 0
}

// Lines returns the known output that is made of lines.
func Lines(lines []string, via string) proc.Result {
	text := strings.Join(lines, "\n")
	if len(lines) > 0 {
		text += "\n"
	}
	return proc.Result{Out: proc.Data{Text: text, Known: true, Via: via}}
}

// Input returns the content of the file at path, where - is standard input.
func Input(c *proc.Call, path proc.Word) proc.Data {
	if path.Exact() && In(path.Text, "- /dev/stdin") {
		return c.Stdin
	}
	return c.Read(path)
}

// Output records a write of unknown content to path, where - is standard output.
func Output(c *proc.Call, path proc.Word) {
	if !path.Exact() || path.Text != "-" {
		c.Write(path, proc.Data{}, 0)
	}
}

// Unlisted records a subcommand that no model describes.
func Unlisted(c *proc.Call, words ...proc.Word) {
	what := c.Name
	for _, w := range words {
		what += " " + w.Text
	}
	c.Opaque(what, "the subcommand is not known")
}

// Vague records that an argument of unknown value may make a call do more than it seems to.
func Vague(c *proc.Call) {
	c.Opaque(c.Name, "an argument of unknown value may be a flag that changes state")
}

// Match reports whether s matches glob, in which only * is special and also spans slashes.
func Match(glob, s string) bool {
	if glob != "" && s != "" && glob[0] != s[0] && glob[0] != '*' {
		return false
	}
	head, glob, wild := strings.Cut(glob, "*")
	if !wild {
		return head == s
	}
	s, ok := strings.CutPrefix(s, head)
	for ok {
		var part string
		if part, glob, wild = strings.Cut(glob, "*"); !wild {
			return strings.HasSuffix(s, part)
		}
		_, s, ok = strings.Cut(s, part)
	}
	return false
}

// Remote records an effect on a file of another host, where only an absolute path is known.
func Remote(c *proc.Call, host string, verb effect.Verb, file proc.Word, traits effect.Traits) {
	e := file.Effect(verb, effect.File, traits)
	if file.HasPrefix("/") {
		e.Target = path.Clean(e.Target)
	} else {
		e.Certainty, e.Via = effect.Unknown, "the working folder on "+host+" is not known"
	}
	e.Host = host
	c.Emit(e)
}
