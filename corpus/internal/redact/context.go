package redact

import (
	"slices"
	"strings"
)

// A grade is how surely a name says that its value is a secret.
type grade uint8

const (
	plain     grade = iota
	weak            // only if the value is long and looks random
	generated       // a token or key
	chosen          // a password
)

func gradeOf(name string) grade {
	// Every secret name ends in one of these letters, which rules out most words at once.
	if len(name) < 3 || strings.IndexByte("adeghlnrstwy", name[len(name)-1]|0x20) < 0 {
		return plain
	}
	var buf [24]byte
	at := len(buf)
	for i := len(name) - 1; i >= 0 && at > 0; i-- {
		if c := name[i]; c != '_' && c != '-' {
			at--
			buf[at] = c | 0x20
		}
	}
	folded := buf[at:]
	for _, n := range secretNames {
		if len(folded) >= len(n.ending) && folded[len(folded)-2] == n.ending[len(n.ending)-2] && string(folded[len(folded)-len(n.ending):]) == n.ending {
			if n.chosen {
				return chosen
			}
			return generated
		}
	}
	cut := max(strings.LastIndexByte(name, '_'), strings.LastIndexByte(name, '-'))
	switch last := name[cut+1:]; {
	case cut > 0 && oneOf(last, lastWords):
		return chosen
	case oneOf(last, weakNames):
		return weak
	}
	return plain
}

func oneOf(word string, list []string) bool {
	return slices.ContainsFunc(list, func(s string) bool { return len(s) == len(word) && strings.EqualFold(s, word) })
}

// A value is a word or quoted text, without its quotes.
type value struct {
	span
	text   string
	quoted bool
}

// maxValue bounds the search for a value's end, which keeps the whole pass linear.
const maxValue = 8192

// valueAt returns the value that starts at i.
func (f *finder) valueAt(i int) value {
	rest := f.s[i:min(len(f.s), i+maxValue)]
	for _, quote := range []string{`"`, `'`, `\"`} {
		body, ok := strings.CutPrefix(rest, quote)
		if !ok {
			continue
		}
		n := 0
		for n < len(body) && body[n] != '\n' && !strings.HasPrefix(body[n:], quote) {
			if n++; body[n-1] == '\\' && quote == `"` && n < len(body) {
				n++
			}
		}
		i += len(quote)
		return value{span{i, i + n}, body[:n], true}
	}
	if n := strings.IndexAny(rest, " \t\r\n\"'`;&|,)}<>\\"); n >= 0 {
		rest = rest[:n]
	}
	return value{span{i, i + len(rest)}, rest, false}
}

func (f *finder) skipSpace(i int) int {
	for i < len(f.s) && (f.s[i] == ' ' || f.s[i] == '\t') {
		i++
	}
	return i
}

// literal reports whether v could be a secret at all.
func (v value) literal() bool {
	t := v.text
	isPath := strings.HasPrefix(t, "./") || strings.HasPrefix(t, "~/") || strings.HasPrefix(t, "/") && longestRun(t) < 16 || strings.HasPrefix(t, "@")
	// A "value" that starts with a space is the text between two quoted strings, as in grep "TOKEN=" a "b".
	return !reference(t) && !isPath && strings.IndexByte(" |)", t[0]) < 0 && !oneOf(t, plainValues)
}

// code reports whether v reads as an expression or a pattern, not as data.
func (v value) code() bool {
	return !v.quoted && (strings.ContainsAny(v.text, "([") || strings.IndexByte("*.^", v.text[0]) >= 0)
}

// assignment looks for a value given to the name s[i:end], as in NAME=v, name: v, "name": "v" or name := "v".
func (f *finder) assignment(i, end int) {
	s, at := f.s, end
	for at < len(s) && at < end+3 && (s[at] == '"' || s[at] == '\'' || s[at] == '\\' || s[at] == ']') {
		at++
	}
	at = f.skipSpace(at)
	if at+1 >= len(s) || s[at] != '=' && s[at] != ':' || s[at+1] == s[at] {
		return
	}
	name, tight := s[i:end], at == end && s[at] == '='
	if at++; s[at] == '=' || s[at] == '>' {
		at++
	}
	if !tight {
		at = f.skipSpace(at)
	}
	if f.header(name, at) {
		return
	}
	g := gradeOf(name)
	if g == plain || i > 1 && s[i-2:i] == "${" || i > 0 && (s[i-1] == '$' || s[i-1] == ':' && s[end] == ':') {
		return // the last are ${TOKEN:-x}, $TOKEN:x and an ARN's :secret:name
	}
	v := f.valueAt(at)
	if !v.literal() || v.code() {
		return
	}
	long := len(v.text) >= 16 && random(v.text) && longestRun(v.text) >= 12
	var secret bool
	switch {
	case g == weak:
		secret = long && !strings.HasPrefix(v.text, "http") && (tight || len(name) > len("key")) || tight && (name == "Pwd" || name == "pass" && v.text[0] > '9')
	case tight || v.quoted:
		secret = len(v.text) > 2 && (g == chosen || !strings.Contains(v.text, " "))
	case s[end] == ':' && at > end+1 && s[end+1] != '=': // YAML or a header, but also prose and a field in code
		secret = random(v.text) || f.endsLine(v.end) && !strings.Contains(v.text, ".") && (g == chosen || len(v.text) >= 12)
	default:
		secret = random(v.text) && (long || !strings.Contains(v.text, ".") && s[end] != ':')
	}
	if secret {
		f.add(v.start, v.end)
	}
}

func (f *finder) endsLine(i int) bool {
	return i == len(f.s) || strings.IndexByte("\r\n\"'", f.s[i]) >= 0
}

// header masks the value at i if name is an HTTP header that carries credentials.
func (f *finder) header(name string, i int) bool {
	const auth = "authorization"
	cookie := oneOf(name, []string{"cookie", "set-cookie"})
	if !cookie && (len(name) < len(auth) || !strings.EqualFold(name[len(name)-len(auth):], auth)) {
		return false
	}
	v := f.valueAt(i)
	if cookie {
		if !v.quoted {
			v.text = f.s[i:min(len(f.s), i+maxValue)]
			v.text = v.text[:strings.IndexAny(v.text+"\n", "\r\n\"'\\")]
		}
		if _, content, ok := strings.Cut(v.text, "="); ok && !reference(content) {
			f.add(v.start, v.start+len(v.text))
		}
		return true
	}
	scheme, _, _ := strings.Cut(v.text, " ")
	named := oneOf(scheme, schemes)
	if named {
		v = f.valueAt(f.skipSpace(v.start + len(scheme)))
	}
	if v.literal() && !v.code() && (named && len(v.text) > 2 || random(v.text)) {
		f.add(v.start, v.end)
	}
	return true
}

// spaced looks at what follows the word s[i:end] and a space. It reports whether that was a secret.
func (f *finder) spaced(i, end int) bool {
	word, at := f.s[i:end], f.skipSpace(end)
	if options := programs[word]; options != nil {
		f.options = options
	}
	var secret func(v value) bool
	switch {
	case word == "Bearer":
		secret = func(v value) bool { return len(v.text) >= 8 && random(v.text) }
	case word == "echo" || word == "printf":
		for _, flag := range []string{"-n ", "%s ", `'%s' `, `"%s" `} {
			if strings.HasPrefix(f.s[at:], flag) {
				at += len(flag)
			}
		}
		secret = f.piped
	case (word == "BY" || word == "by") && i > 10 && strings.EqualFold(f.s[i-11:i], "identified "), word == "PASSWORD":
		secret = func(v value) bool { return v.quoted }
	case len(word) < 5:
		return false
	default:
		g := gradeOf(word)
		if g < generated {
			return false
		}
		if strings.HasPrefix(f.s[at:], "is ") {
			at += len("is ")
		}
		secret = func(v value) bool {
			switch {
			case v.text[0] == '-' || v.text[0] == '=' || v.text[0] == ':':
				return false
			case word[0] == '-': // but --secret names one, and --no-password takes none
				return !strings.HasPrefix(word, "--no-") && !strings.HasPrefix(word, "--with-") && (word != "--secret" || longestRun(v.text) >= 12)
			case strings.HasSuffix(word, "password"): // in prose, .netrc and SQL
				return len(v.text) >= 6 && random(v.text) || v.quoted && f.s[at] == '\''
			}
			return len(v.text) >= 20 && random(v.text) && longestRun(v.text) >= 12
		}
	}
	v := f.valueAt(at)
	if !v.literal() || v.code() || !secret(v) {
		return false
	}
	f.add(v.start, v.end)
	return true
}

// piped reports whether v is piped into a command that reads a secret.
func (f *finder) piped(v value) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(f.s[v.end:min(len(f.s), v.end+200)], `"' `), "|")
	if n := strings.IndexAny(rest, "|;&\n"); n >= 0 {
		rest = rest[:n]
	}
	return ok && slices.ContainsFunc(stdinReaders, func(mark string) bool { return strings.Contains(rest, mark) })
}

// option reports whether the flag s[i:end] is one by which the current program takes a secret.
func (f *finder) option(i, end int) bool {
	word := f.s[i:end]
	for _, o := range f.options {
		at := i + len(o.flag)
		switch {
		case o.flag == "-u" && len(word) > 2 && len(word) < 8 && word[1] != '-' && word[len(word)-1] == 'u' && strings.HasPrefix(f.s[end:], " "):
			at = f.skipSpace(end) // the last of a cluster, as in -sSu
		case !strings.HasPrefix(word, o.flag) || len(o.flag) > 2 && word != o.flag:
			continue
		case strings.HasPrefix(f.s[at:], "="):
			at++
		case !o.attached:
			at = f.skipSpace(at)
		}
		v := f.valueAt(at)
		if o.pair {
			user, secret, _ := strings.Cut(v.text, ":")
			if secret == "" || user == "env" || user == "file" {
				return false
			}
			v.start, v.text = v.start+len(user)+1, secret
		}
		if !reference(v.text) && v.text[0] != '-' {
			f.add(v.start, v.end)
		}
		if o.flag == "-p" { // a later -p belongs to the command that sshpass runs
			f.options = nil
		}
		return true
	}
	return false
}
