// Package awk finds what an awk program can do beside printing, and runs a subset of the language
// on known text.
package awk

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"ampstat/shellast/internal/text/regex"
)

type kind uint8

const (
	end  kind = iota
	mark      // an operator, punctuation or a keyword
	name
	number
	str
	pattern
)

type token struct {
	kind kind
	text string
}

var keywords = strings.Fields(`BEGIN END if else while for do in next exit break continue delete print printf
	getline function func return nextfile switch BEGINFILE ENDFILE`)

// The forms of the tokens, each at the start of a text.
var (
	blankForm  = regexp.MustCompile(`^(?:[ \t\r]|\\\n|#.*)+`)
	numberForm = regexp.MustCompile(`^` + unsigned)
	wordForm   = regexp.MustCompile(`^\w+`)
	pairForm   = regexp.MustCompile(`^(?:[-+*/%^=!<>]=|&&|\|\||!~|\+\+|--|\*\*|>>|\|&)`)
)

const unsigned = `(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`

// firstToken returns the token that src starts with and its length, which is 0 if it is not closed.
// After an operand a slash divides.
func firstToken(src string, afterOperand bool) (token, int) {
	if src[0] == '"' {
		return quoted(str, src)
	}
	if src[0] == '/' && !afterOperand {
		return quoted(pattern, src)
	}
	if s := numberForm.FindString(src); s != "" {
		return token{number, s}, len(s)
	}
	word := wordForm.FindString(src)
	if word != "" && !slices.Contains(keywords, word) {
		return token{name, word}, len(word)
	}
	s := cmp.Or(word, pairForm.FindString(src), src[:1])
	return token{mark, s}, len(s)
}

func lex(src string) ([]token, error) {
	var toks []token
	var parens []bool // for each open parenthesis, whether it holds a statement's condition
	operand := false  // the last token ends an operand
	for src != "" {
		if blank := blankForm.FindString(src); blank != "" {
			src = src[len(blank):]
			continue
		}
		t, n := firstToken(src, operand)
		if n == 0 {
			return nil, errors.New("a string or pattern is not closed")
		}
		src = src[n:]
		operand = t.kind != mark || t.is("]", "++", "--")
		switch {
		case t.is("("):
			parens = append(parens, len(toks) > 0 && toks[len(toks)-1].is("if", "while", "for"))
		case t.is(")") && len(parens) > 0:
			operand, parens = !parens[len(parens)-1], parens[:len(parens)-1]
		case t.is("\n") && len(toks) > 0 && toks[len(toks)-1].is(",", "&&", "||", "{", "else", "do", "?", ":"):
			continue
		}
		toks = append(toks, t)
	}
	return toks, nil
}

func (t token) is(marks ...string) bool { return t.kind == mark && slices.Contains(marks, t.text) }

// quoted is firstToken for a string or a pattern.
func quoted(k kind, s string) (token, int) {
	for i := 1; i < len(s) && s[i] != '\n'; i++ {
		switch {
		case s[i] == s[0]:
			return token{k, s[1:i]}, i + 1
		case s[i] == '\\':
			i++
		case s[i] == '[' && s[0] == '/':
			// A bracket expression may hold a slash. One that looks like code is taken for a stray [.
			if n := regex.BracketLen(s[i:]); n > 0 && !strings.ContainsAny(s[i:i+n], "\n\\(") {
				i += n - 1
			}
		}
	}
	return token{}, 0
}

var (
	portableEscapes = regexp.MustCompile(`^(?:[^\\]|\\[ntr"\\]|\\047)*\\?$`)
	unescaper       = strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\r`, "\r", `\"`, `"`, `\\`, `\`, `\047`, "'")
)

// Unescape decodes the escapes in a string constant or a -v value. It refuses those on which awks differ.
func Unescape(s string) (string, bool) {
	if !portableEscapes.MatchString(s) {
		return "", false
	}
	return unescaper.Replace(s), true
}
