package powershell

import (
	"slices"
	"strconv"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/powershell/syntax"
	"ampstat/shellast/internal/proc"
)

// A kind is what is known of a value's type.
type kind uint8

const (
	kindText kind = iota // also a value of unknown type, whose Word is then not exact
	kindNumber
	kindBool
	kindNull
	kindList
	kindHash
	kindBlock
	kindFile      // a file or a folder, whose Word is its path
	kindProcess   // its Word is its name or id
	kindWebClient // Net.WebClient
	kindVariables // all those of the environment
	kindInert     // an object whose methods change nothing but itself
)

// A value is a PowerShell object.
type value struct {
	proc.Word // its text, for the kinds that have one
	kind      kind
	// some marks a value that may be absent. Unless it is exact, it may also stand for many.
	some       bool
	collection *collection
	block      *syntax.Block
}

// A collection is the content of a list or a hash table. Variables share it, as they do the real one.
type collection struct {
	keys  []string // of a hash table, in lower case
	items []value
	// changed is set once the command may have changed it in place. Its content is then unknown.
	changed bool
}

var null = value{Word: proc.Lit(""), kind: kindNull}

func text(s string) value { return value{Word: proc.Lit(s)} }

func number(n int) value { return value{Word: proc.Lit(strconv.Itoa(n)), kind: kindNumber} }

func boolean(b bool) value {
	v := value{Word: proc.Lit("False"), kind: kindBool}
	if b {
		v.Text = "True"
	}
	return v
}

func unknown(shown, why string) value { return value{Word: proc.Unknown(shown, why)} }

// derived returns an unknown value that was made from the sources, and so came from wherever they
// did.
func derived(why string, sources ...value) value {
	v := unknown("…", why)
	for _, s := range sources {
		v.Download, v.Secrets = v.Download || s.Download, v.Secrets|s.Secrets
	}
	return v
}

// masked is derived for a value that is taken to show nothing of any credential in its sources.
func masked(why string, sources ...value) value {
	v := derived(why, sources...)
	v.Secrets = 0
	return v
}

func collect(k kind, c *collection) value {
	v := derived("it is a collection", c.items...)
	v.kind, v.collection, c.changed = k, c, c.changed || len(c.items) > maxItems
	return v
}

func list(items []value) value { return collect(kindList, &collection{items: items}) }

// collapse returns the value of what a pipeline put out.
func collapse(out []value) value {
	switch len(out) {
	case 0:
		return null
	case 1:
		return out[0]
	}
	return list(out)
}

// items returns the values that v puts into a pipeline.
func (v value) items() []value {
	switch {
	case v.kind == kindNull:
		return nil
	case v.kind != kindList:
		return []value{v}
	case v.collection.changed:
		return []value{derived("the list's content is not followed", v)}
	}
	return slices.Clip(v.collection.items)
}

// optional returns the values, each marked as one that may be absent.
func optional(values []value) []value {
	values = slices.Clone(values)
	for i := range values {
		values[i].some = true
	}
	return values
}

// single reports whether v is sure to be one known value.
func (v value) single() bool { return v.Exact() && !v.some }

// word returns v as part of a string.
func (v value) word() proc.Word {
	if v.some && v.Exact() {
		return derived("its value depends on the path taken", v).Word
	}
	return v.Word
}

// join returns the texts of values with a separator between them.
func join(values []value, separator string) value {
	var words []proc.Word
	size := 0
	for i, v := range values {
		if i > 0 {
			words = append(words, proc.Lit(separator))
		}
		words, size = append(words, v.word()), size+len(v.Text)+len(separator)
	}
	if size > maxText || len(values) > maxItems {
		return derived("the text is too long to follow", values...)
	}
	return value{Word: proc.Join(words...)}
}

// content returns v as the content of a file or a stream.
func (v value) content() proc.Data {
	d := proc.Data{Provenance: v.Provenance, Download: v.Download, Secrets: v.Secrets}
	if v.single() {
		d.Text, d.Known = v.Text, true
	}
	return d
}

// lines returns the content that has each value on a line of its own.
func lines(values []value) proc.Data {
	if slices.ContainsFunc(values, func(v value) bool { return v.kind > kindNull }) {
		return derived("objects are printed as a table", values...).content()
	}
	return join(append(slices.Clip(values), null), "\n").content()
}

// fromContent returns content as one string.
func fromContent(d proc.Data) value {
	v := unknown("…", "it comes from "+d.Provenance)
	if d.Known && !d.Shuffled {
		v = text(d.Text)
	}
	v.Download, v.Secrets = d.Download, d.Secrets
	return v
}

// fromLines returns a string for each line of content.
func fromLines(d proc.Data) (values []value) {
	all := fromContent(d)
	if d.Each != "" && !d.Known {
		all.Text, all.Certainty = d.Each, effect.Pattern
	}
	if !all.Exact() {
		return []value{all}
	}
	if strings.Count(d.Text, "\n") > maxItems {
		return []value{derived("there are too many lines to follow", all)}
	}
	for line := range strings.Lines(d.Text) {
		all.Text = strings.TrimRight(line, "\r\n")
		values = append(values, all)
	}
	return values
}

// truth returns what v counts as in a condition, and whether that is known.
func (v value) truth() (holds, known bool) {
	switch {
	case !v.single():
		return false, false
	case v.kind == kindBool:
		return v.Text == "True", true
	case v.kind == kindNumber:
		return v.Text != "0", true
	}
	return v.Text != "", v.kind == kindText || v.kind == kindNull
}

func (v value) integer() (int, bool) {
	n, err := strconv.ParseInt(v.Text, 10, 32)
	return int(n), err == nil && v.single() && v.kind == kindNumber
}

// equal reports whether v and o say the same about a value.
func (v value) equal(o value) bool {
	v.Provenance, o.Provenance = "", ""
	return v == o
}

// lookup returns the value of a key, where v is a hash table.
func (v value) lookup(key string) (value, bool) {
	if v.kind != kindHash || v.collection.changed {
		return value{}, false
	}
	i := slices.Index(v.collection.keys, strings.ToLower(key))
	if i < 0 {
		return value{}, false
	}
	found := v.collection.items[i]
	found.some = found.some || v.some
	return found, true
}

// change notes that v is changed in place.
func (v value) change() {
	if v.collection != nil {
		v.collection.changed = true
	}
}
