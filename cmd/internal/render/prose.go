package render

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ampstat/cmd/internal/query"
)

// Prose is a line of text in which some words lead to calls. Only HTML shows the links.
type Prose []Span

// A Span is some words, and the count that they spell if they are a link.
// A link with no words is left for the page to word.
type Span struct {
	Text  string
	Count *query.Count
	// Hint marks what only a user of the command line needs. A page leaves it out.
	Hint bool
}

// Hint returns words that name a flag, a command or a rule. Their sentence must stand without them.
func Hint(format string, args ...any) Prose {
	return Prose{{Text: fmt.Sprintf(format, args...), Hint: true}}
}

// Plain returns prose with no link.
func Plain(s string) Prose {
	if s == "" {
		return nil
	}
	return Prose{{Text: s}}
}

// Link returns words that lead to the calls of c.
func Link(words string, c query.Count) Prose { return Prose{{Text: words, Count: &c}} }

// Linkf is Link with the number put in at the format's one %s, as in "blocked %s".
func Linkf(format string, c query.Count) Prose { return Link(fmt.Sprintf(format, Count(c.N)), c) }

// Counted is Link with the number and its noun for words, as in "3 calls".
func Counted(c query.Count, thing string) Prose { return Link(Plural(c.N, thing), c) }

// Show returns a link that adds nothing to the text. A page words it as "show all 12" or the like.
func Show(c query.Count) Prose { return Link("", c) }

var formatVerb = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)

// Prosef formats as fmt.Sprintf does, but an argument that is Prose keeps its links.
// Where there is one, each verb must take just the next argument.
func Prosef(format string, args ...any) Prose {
	if !slices.ContainsFunc(args, func(arg any) bool { _, ok := arg.(Prose); return ok }) {
		return Plain(fmt.Sprintf(format, args...))
	}
	var out Prose
	done := 0
	for _, at := range formatVerb.FindAllStringIndex(format, -1) {
		verb := format[at[0]:at[1]]
		out, done = append(out, Plain(format[done:at[0]])...), at[1]
		if verb == "%%" {
			out = append(out, Span{Text: "%"})
			continue
		}
		part, ok := args[0].(Prose)
		if !ok {
			part = Plain(fmt.Sprintf(verb, args[0]))
		}
		out, args = append(out, part...), args[1:]
	}
	return append(out, Plain(format[done:])...)
}

// Addf appends to p what Prosef gives.
func (p *Prose) Addf(format string, args ...any) { *p = append(*p, Prosef(format, args...)...) }

// JoinProse joins the parts that are not empty.
func JoinProse(sep string, parts ...Prose) Prose {
	var out Prose
	for _, part := range parts {
		if len(out) > 0 && len(part) > 0 {
			out = append(out, Span{Text: sep})
		}
		out = append(out, part...)
	}
	return out
}

// String returns the words, not yet escaped.
func (p Prose) String() string {
	var b strings.Builder
	for _, s := range p {
		b.WriteString(s.Text)
	}
	return b.String()
}
