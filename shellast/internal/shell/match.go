package shell

import (
	"fmt"
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/pattern"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// bracketEnd returns the length of the bracket expression that starts glob, or 0 if none does.
func bracketEnd(glob string) int {
	i := 1
	if i < len(glob) && (glob[i] == '!' || glob[i] == '^') {
		i++
	}
	for first := i; i < len(glob); i++ {
		switch {
		case glob[i] == '\\':
			i++
		case glob[i] == ']' && i > first:
			return i + 1
		case strings.HasPrefix(glob[i:], "[:"):
			if end := strings.Index(glob[i+2:], ":]"); end >= 0 {
				i += end + 3
			}
		}
	}
	return 0
}

// hasGlob reports whether glob can match anything but its own text.
func hasGlob(glob string) bool {
	closed := strings.Contains(glob, "]")
	for i := 0; i < len(glob); i++ {
		switch glob[i] {
		case '\\':
			i++
		case '*', '?':
			return true
		case '[':
			closed = closed && bracketEnd(glob[i:]) > 0
			if closed {
				return true
			}
		}
	}
	return false
}

// globEscape matches a character that is quoted in a pattern.
var globEscape = regexp.MustCompile(`\\([\\*?[\]{}])`)

// portableGlob respells a shell glob for doublestar.
func portableGlob(glob string) string {
	var b strings.Builder
	closed := true
	for glob != "" {
		n := 1
		if glob[0] == '\\' {
			n = min(2, len(glob))
		} else if glob[0] == '[' && closed {
			n = max(1, bracketEnd(glob))
			closed = n > 1
		}
		switch token := glob[:n]; {
		case token == "[":
			b.WriteString(`\[`)
		case token[0] != '[':
			b.WriteString(token)
		case strings.ContainsAny(token[1:n-1], "[]") || n == 3 && strings.ContainsAny(token, "!^"):
			b.WriteString("?")
		case n > 3 && !strings.ContainsAny(token, "-!^,0123456789"):
			// Such as [id] in a web project's paths: where nothing matches, the shell passes the
			// text itself.
			b.WriteString("{" + token + "," + effect.QuoteGlob(token) + "}")
		default:
			b.WriteString(token)
		}
		glob = glob[n:]
	}
	return b.String()
}

// spanFolders keeps a ** that has had text added to it, as in find's {}.bak, spanning folders.
func spanFolders(glob string) string {
	if before, after, ok := strings.Cut(glob, "/**"); ok && after != "" && after[0] != '/' {
		return before + "/**/*" + after
	}
	return glob
}

// matches tests a subject against a shell pattern.
func (in *interp) matches(st *state, subject, glob proc.Word) proc.Status {
	switch {
	case is(glob, "*"):
		return proc.Success
	case !glob.Exact() || !subject.Exact() || st.opts&nocase != 0:
		return proc.Undecided
	}
	return in.match(glob.Text, subject.Text)
}

// match tests all of text against a shell pattern. A malformed pattern leaves that undecided.
func (in *interp) match(glob, text string) proc.Status {
	if !strings.ContainsAny(glob, `*?[\`) {
		in.spend(1 + len(glob)>>3)
		return statusOf(glob == text)
	}
	re := in.compile(glob, `^%s$`, text)
	if re == nil {
		return proc.Undecided
	}
	return statusOf(re.MatchString(text))
}

// unicodeClasses widens the character classes, which package regexp limits to ASCII.
var unicodeClasses = strings.NewReplacer(
	"[:alpha:]", `\pL`, "[:upper:]", `\p{Lu}`, "[:lower:]", `\p{Ll}`,
	"[:alnum:]", `\pL\p{Nd}`, "[:word:]", `\pL\p{Nd}_`, "[:punct:]", `\pP\pS`,
	"[:space:]", `[:space:]\pZ`, "[:graph:]", `\pL\pM\pN\pP\pS`, "[:print:]", `\pL\pM\pN\pP\pS `,
)

// compile translates a shell pattern to a regular expression, puts that in the place of the %s in
// layout, and spends the steps that a search of text takes. It returns nil for a malformed pattern.
func (in *interp) compile(glob, layout, text string) *regexp.Regexp {
	in.spend(1 + len(glob)>>3 + (len(text)*(len(glob)+8))>>8)
	expr, err := pattern.Regexp(glob, 0)
	if err != nil {
		return nil
	}
	expr = unicodeClasses.Replace(strings.TrimPrefix(expr, "(?s)"))
	re, _ := regexp.Compile("(?s)" + fmt.Sprintf(layout, expr))
	return re
}
