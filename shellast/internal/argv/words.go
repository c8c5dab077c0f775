package argv

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/lists"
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
	return proc.Word{Text: head, Certainty: effect.Exact, Provenance: w.Provenance}, w.Cut(len(head) + len(sep)), true
}

// WithText returns a word that is as certain as w and has its provenance, but has the text given.
func WithText(w proc.Word, text string) proc.Word {
	w.Text, w.Prefix = text, ""
	return w
}

// Content returns w as the content of a stream, which is known if w is.
func Content(w proc.Word) proc.Data { return proc.Data{Text: w.Text, Known: w.Exact()} }

// Lits returns an exact word for each of the texts.
func Lits(texts ...string) []proc.Word { return lists.Map(texts, proc.Lit) }

// Texts returns the text of each word, which is only display text where its value is not known.
func Texts(words []proc.Word) []string {
	return lists.Map(words, func(w proc.Word) string { return w.Text })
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

// Match reports whether s matches glob, in which only * is special and also spans slashes.
func Match(glob, s string) bool {

	head, glob, wild := strings.Cut(glob, "*")
	if !wild {
		return head == s
	}
	s, ok := strings.CutPrefix(s, head)
	for ok {
		var part string
		part, glob, wild = strings.Cut(glob, "*")
		if !wild {
			return strings.HasSuffix(s, part)
		}
		_, s, ok = strings.Cut(s, part)
	}
	return false
}

// AllExact reports whether the value of every word is known.
func AllExact(words []proc.Word) bool {
	return !slices.ContainsFunc(words, func(w proc.Word) bool { return !w.Exact() })
}

// SplitQuoted splits text at any of seps, as xargs does, minding quotes and backslashes. ok is
// false if a quote is left open.
func SplitQuoted(text, seps string) (items []string, ok bool) {
	var item []byte
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\n':
			return nil, false
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
			item = append(item, c)
		case c == '\'' || c == '"':
			quote, item = c, append([]byte{}, item...)
		case c == '\\' && i+1 < len(text):
			i++
			item = append(item, text[i])
		case strings.IndexByte(seps, c) < 0:
			item = append(item, c)
		case item != nil:
			items, item = append(items, string(item)), nil
		}
	}
	if item != nil {
		items = append(items, string(item))
	}
	return items, quote == 0
}

// ByName returns a table in which each of the space-separated names in a key has its own entry.
func ByName[V any](groups map[string]V) map[string]V {
	table := map[string]V{}
	for names, v := range groups {
		for name := range strings.FieldsSeq(names) {
			table[name] = v
		}
	}
	return table
}

// Set returns the set of the words in list.
func Set(list string) map[string]bool { return ByName(map[string]bool{list: true}) }

// Records cuts text at a delimiter that ends each record.
func Records(text, delim string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, delim), delim)
}

// Unlines joins lines, each with its end.
func Unlines(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}
