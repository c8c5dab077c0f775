package redact

import (
	"slices"
	"strings"
)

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
			n++
			if body[n-1] == '\\' && quote == `"` && n < len(body) {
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

// assignment masks a secret given to the name s[i:end], as in NAME=v, "name": "v" or name := v.
func (f *finder) assignment(i, end int) {
	s, at := f.s, end
	for at < len(s) && at < end+3 && strings.IndexByte(`"'\]`, s[at]) >= 0 {
		at++
	}
	at = f.skipSpace(at)
	if at+1 >= len(s) || s[at] != '=' && s[at] != ':' || s[at+1] == s[at] {
		return
	}
	name := s[i:end]
	tight := at == end && s[at] == '=' // NAME=v, as in a shell or a URL
	at++
	if s[at] == '=' || s[at] == '>' {
		at++
	}
	if !tight {
		at = f.skipSpace(at)
	}
	if f.header(name, at) {
		return
	}
	g := gradeOf(name)
	isVariable := strings.HasSuffix(s[:i], "${") || strings.HasSuffix(s[:i], "$") // ${TOKEN:-x}, $TOKEN:x
	inARN := strings.HasSuffix(s[:i], ":") && s[end] == ':'                       // :secret:name
	if g == plain || isVariable || inARN {
		return
	}
	v := f.valueAt(at)
	if !v.isLiteral() || v.isCode() {
		return
	}
	long := len(v.text) >= 16 && looksRandom(v.text) && longestRun(v.text) >= 12
	var secret bool
	switch {
	case g == weak:
		secret = long && !strings.HasPrefix(v.text, "http") && (tight || len(name) > len("key")) ||
			tight && (name == "Pwd" || name == "pass" && v.text[0] > '9')
	case tight || v.quoted:
		secret = len(v.text) > 2 && (g == chosen || !strings.Contains(v.text, " "))
	case s[end] == ':' && at > end+1 && s[end+1] != '=': // YAML or a header, but also prose and a field in code
		secret = looksRandom(v.text) ||
			f.endsLine(v.end) && !strings.Contains(v.text, ".") && (g == chosen || len(v.text) >= 12)
	default:
		secret = looksRandom(v.text) && (long || !strings.Contains(v.text, ".") && s[end] != ':')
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
	cookie := oneOf(name, []string{"cookie", "set-cookie"})
	if !cookie && !hasEnding(name, "authorization") {
		return false
	}
	v := f.valueAt(i)
	if cookie {
		if !v.quoted {
			v.text = f.s[i:min(len(f.s), i+maxValue)]
			v.text = v.text[:strings.IndexAny(v.text+"\n", "\r\n\"'\\")]
		}
		if _, content, ok := strings.Cut(v.text, "="); ok && !isReference(content) {
			f.add(v.start, v.start+len(v.text))
		}
		return true
	}
	scheme, _, _ := strings.Cut(v.text, " ")
	named := oneOf(scheme, schemes)
	if named {
		v = f.valueAt(f.skipSpace(v.start + len(scheme)))
	}
	if v.isLiteral() && !v.isCode() && (named && len(v.text) > 2 || looksRandom(v.text)) {
		f.add(v.start, v.end)
	}
	return true
}

// afterSpace looks at what follows the word s[i:end] and a space. It reports whether that was a secret.
func (f *finder) afterSpace(i, end int) bool {
	word, at := f.s[i:end], f.skipSpace(end)
	if options := programs[word]; options != nil {
		f.options = options
	}
	var secret func(v value) bool
	switch {
	case word == "Bearer":
		secret = func(v value) bool { return len(v.text) >= 8 && looksRandom(v.text) }
	case word == "echo" || word == "printf":
		for _, flag := range []string{"-n ", "%s ", `'%s' `, `"%s" `} {
			if strings.HasPrefix(f.s[at:], flag) {
				at += len(flag)
			}
		}
		secret = f.piped
	case word == "PASSWORD",
		(word == "BY" || word == "by") && i > 10 && strings.EqualFold(f.s[i-11:i], "identified "):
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
				return !strings.HasPrefix(word, "--no-") && !strings.HasPrefix(word, "--with-") &&
					(word != "--secret" || longestRun(v.text) >= 12)
			case strings.HasSuffix(word, "password"): // in prose, .netrc and SQL
				return len(v.text) >= 6 && looksRandom(v.text) || v.quoted && f.s[at] == '\''
			}
			return len(v.text) >= 20 && looksRandom(v.text) && longestRun(v.text) >= 12
		}
	}
	v := f.valueAt(at)
	if !v.isLiteral() || v.isCode() || !secret(v) {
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
	isCluster := len(word) > 2 && len(word) < 8 && word[1] != '-'
	for _, o := range f.options {
		at := i + len(o.flag)
		switch {
		case o.flag == "-u" && isCluster && strings.HasSuffix(word, "u") && strings.HasPrefix(f.s[end:], " "):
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
		if !isReference(v.text) && v.text[0] != '-' {
			f.add(v.start, v.end)
		}
		if o.flag == "-p" { // a later -p belongs to the command that sshpass runs
			f.options = nil
		}
		return true
	}
	return false
}
