package interp

import (
	"slices"
	"strings"
	"unicode/utf8"

	"ampstat/shellast/internal/text/regex"
)

// whitespace holds the characters that strip and split take for space.
const whitespace = " \t\n\v\f\r\x1c\x1d\x1e\x1f\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004" +
	"\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"

func keepEnds(s string) []string { return slices.Collect(strings.Lines(s)) }

func isUTF8(encoding value) bool {
	name, _ := encoding.(string)
	return !given(encoding) || strings.EqualFold(name, "utf-8") || strings.EqualFold(name, "utf8")
}

func (m *machine) stringMethod(s, name string, a args) value {
	m.spend(len(s) >> 8)
	switch name {
	case "join":
		return m.joinStrings(s, a.at(0))
	case "format":
		return m.format(s, a)
	case "encode":
		if isUTF8(a.at(0, "encoding")) {
			return bytes(s)
		}
	case "split", "rsplit":
		return m.split(s, a.at(0, "sep"), a.at(1, "maxsplit"), name == "rsplit")
	case "splitlines":
		return m.splitLines(s, truth(a.at(0, "keepends")))
	case "startswith", "endswith":
		return m.hasAffix(s, name == "startswith", a)
	case "replace":
		old, ok1 := a.at(0).(string)
		with, ok2 := a.at(1).(string)
		if n, ok3 := intOr(a.at(2, "count"), -1); ok1 && ok2 && ok3 {
			m.spendText(len(s) + strings.Count(s, old)*len(with))
			return strings.Replace(s, old, with, n)
		}
	case "find", "index", "rfind", "rindex", "count":
		return search(s, name, a)
	case "zfill":
		if n, ok := a.at(0).(int); ok && !strings.ContainsAny(s, "+-") {
			return m.pad(s, ">", "0", n)
		}
	case "ljust", "rjust":
		if n, ok := a.at(0).(int); ok && a.fits(1, 1) {
			return m.pad(s, map[string]string{"ljust": "<", "rjust": ">"}[name], " ", n)
		}
	}
	switch arg, ok := a.at(0).(string); {
	case ok && a.fits(1, 1):
		return m.stringMethodWith(s, name, arg)
	case !a.fits(0, 0):
	case strings.HasSuffix(name, "strip"):
		return m.stringMethodWith(s, name, whitespace)
	case !regex.IsASCII(s):
	case name == "lower", name == "casefold":
		return strings.ToLower(s)
	case name == "upper":
		return strings.ToUpper(s)
	case name == "isdigit":
		return s != "" && strings.Trim(s, "0123456789") == ""
	}
	return nil
}

var trimmers = map[string]func(s, arg string) string{
	"strip": strings.Trim, "lstrip": strings.TrimLeft, "rstrip": strings.TrimRight,
	"removeprefix": strings.TrimPrefix, "removesuffix": strings.TrimSuffix,
}

func (m *machine) stringMethodWith(s, name, arg string) value {
	switch trim := trimmers[name]; {
	case trim != nil:
		return trim(s, arg)
	case name == "partition":
		before, after, _ := strings.Cut(s, arg)
		return m.tuple(before, s[len(before):len(s)-len(after)], after)
	case name == "rpartition":
		if i := strings.LastIndex(s, arg); i >= 0 {
			return m.tuple(s[:i], arg, s[i+len(arg):])
		}
		return m.tuple("", "", s)
	}
	return nil
}

func (m *machine) joinStrings(sep string, over value) value {
	items, ok := m.ordered(over)
	if !ok {
		m.mayRaise()
		return anyValue()
	}
	return m.concat(append([]value{""}, interleave(items, sep)...)...)
}

func interleave(items []value, sep value) (parts []value) {
	for _, item := range items {
		parts = append(parts, sep, item)
	}
	return parts[min(1, len(parts)):]
}

func (m *machine) split(s string, sepArg, limitArg value, fromRight bool) value {
	limit, ok := intOr(limitArg, -1)
	sep, explicit := sepArg.(string)
	switch {
	case !ok || given(sepArg) && sep == "":
		return nil
	case explicit && limit < 0:
		return m.strings(strings.Split(s, sep))
	case explicit && !fromRight:
		return m.strings(strings.SplitN(s, sep, min(limit, len(s))+1))
	case explicit:
		var parts []string
		for i := strings.LastIndex(s, sep); i >= 0 && len(parts) < limit; i = strings.LastIndex(s, sep) {
			parts, s = append(parts, s[i+len(sep):]), s[:i]
		}
		parts = append(parts, s)
		slices.Reverse(parts)
		return m.strings(parts)
	case fromRight && limit >= 0:
		return nil
	}
	var parts []string
	for s = strings.TrimLeft(s, whitespace); s != ""; s = strings.TrimLeft(s, whitespace) {
		n := strings.IndexAny(s, whitespace)
		if n < 0 || len(parts) == limit {
			n = len(s)
		}
		parts, s = append(parts, s[:n]), s[n:]
	}
	return m.strings(parts)
}

func (m *machine) splitLines(s string, keep truthValue) value {
	if keep == undecided || strings.ContainsAny(s, "\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029") {
		return nil
	}
	lines := keepEnds(s)
	for i := 0; i < len(lines) && keep == no; i++ {
		lines[i] = strings.TrimSuffix(lines[i], "\n")
	}
	return m.strings(lines)
}

func (m *machine) hasAffix(s string, prefix bool, a args) value {
	affixes := []value{a.at(0)}
	if b, ok := a.at(0).(*collection); ok {
		affixes = b.items
	}
	m.spend(len(affixes))
	v := no
	for _, item := range affixes {
		affix, ok := item.(string)
		if !ok || !a.fits(1, 1) {
			return anyValue()
		}
		v = max(v, truthOf(prefix && strings.HasPrefix(s, affix) || !prefix && strings.HasSuffix(s, affix)))
	}
	return v.value()
}

// search does find, index, rfind, rindex and count.
func search(s, name string, a args) value {
	part, ok := a.at(0).(string)
	start := 0
	if len(a.list) > 1 {
		runes := []rune(s)
		from, n, _, known := slice{a.at(1), a.at(2)}.bounds(len(runes))
		s, start, ok = string(runes[from:from+n]), from, ok && known && part != ""
	}
	if !ok || a.open {
		return nil
	}
	i := strings.Index(s, part)
	switch {
	case name == "count":
		return strings.Count(s, part)
	case i < 0 && strings.HasSuffix(name, "index"):
		raise("ValueError")
	case i < 0:
		return -1
	case name[0] == 'r':
		i = strings.LastIndex(s, part)
	}
	return start + utf8.RuneCountInString(s[:i])
}
