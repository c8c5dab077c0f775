package interp

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"ampstat/shellast/internal/python/syntax"
)

// str does str(v).
func (m *machine) str(v value) value {
	switch v := orUnknown(v).(type) {
	case string:
		return v
	case pathValue, *unknown:
		return fromWord(wordOf(v))
	}
	return m.formatField(v, 'r', "")
}

func formatFloat(f float64) string {
	if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= 1e16) {
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	s := strconv.FormatFloat(f, 'f', -1, 64)
	if !strings.Contains(s, ".") {
		s += ".0"
	}
	return s
}

func (m *machine) repr(v value) (string, bool) {
	switch v := v.(type) {
	case none:
		return "None", true
	case bool:
		return map[bool]string{true: "True", false: "False"}[v], true
	case int:
		return strconv.Itoa(v), true
	case float64:
		return formatFloat(v), true
	case string:
		m.spendText(len(v))
		return quote(v), utf8.ValidString(v)
	case *collection:
		return m.reprCollection(v)
	}
	return "", false
}

func quote(s string) string {
	mark := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		mark = '"'
	}
	var b strings.Builder
	for _, r := range s {
		switch {
		case r == mark || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '\n', r == '\r', r == '\t', r > 0xff && !unicode.IsPrint(r):
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		case !unicode.IsPrint(r):
			fmt.Fprintf(&b, `\x%02x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return string(mark) + b.String() + string(mark)
}

var displays = [...]string{syntax.List: "[%s]", syntax.Tuple: "(%s)", syntax.Dict: "{%s}"}

func (m *machine) reprCollection(b *collection) (string, bool) {
	if !isPlain(b) || b.shape == syntax.Set || b.factory != nil {
		return "", false
	}
	defer m.enter().leave()
	parts, size := make([]string, len(b.items)), 0
	for i, item := range b.items {
		s, ok := m.repr(item)
		if ok && b.shape == syntax.Dict {
			member, _ := m.get(b, item)
			var text string
			text, ok = m.repr(member)
			s += ": " + text
		}
		if !ok {
			return "", false
		}
		parts[i], size = s, size+len(s)
	}
	m.spendText(size)
	if b.shape == syntax.Tuple && len(parts) == 1 {
		parts[0] += ","
	}
	return fmt.Sprintf(displays[b.shape], strings.Join(parts, ", ")), true
}

func (m *machine) pad(s, align, fill string, width int) string {
	n := max(max(width, 0)-utf8.RuneCountInString(s), 0)
	m.spendText(n)
	left := map[string]int{">": n, "^": n / 2}[align]
	return strings.Repeat(fill, left) + s + strings.Repeat(fill, n-left)
}

// formatField formats {v!conv:spec}.
func (m *machine) formatField(v value, conv byte, specArg value) value {
	spec, ok := specArg.(string)
	switch {
	case !ok || conv == 'a':
		return anyValue()
	case conv == 'r':
		if v, ok = m.repr(v); !ok {
			return anyValue()
		}
	case conv == 's' || spec == "":
		v = m.str(v)
	}
	if spec == "" {
		return v
	}
	if isStamp(v) && spec[0] == '%' {
		return or(m.formatStamp(spec), anyValue())
	}
	return or(m.formatSpec(v, spec), anyValue())
}

var formatSpecSyntax = regexp.MustCompile(`^([<>^]?)(\d*)(\.(\d*))?([sdf]?)$`)

// formatSpec applies a spec of the form [<>^][0][width][.precision][sdf], or returns nil.
func (m *machine) formatSpec(v value, spec string) value {
	part := formatSpecSyntax.FindStringSubmatch(spec)
	if part == nil {
		return nil
	}
	align, digits, precise, verb, fill := part[1], part[2], part[3] != "", part[5], " "
	width, err1 := strconv.ParseUint("0"+digits, 10, 16)
	precision, err2 := strconv.ParseUint("0"+part[4], 10, 8)
	if strings.HasPrefix(digits, "0") {
		fill = "0"
	}
	s, isString := v.(string)
	n, isNumber := number(v)
	switch {
	case err1 != nil || err2 != nil || fill == "0" && n < 0:
		return nil
	case isString && !precise && (verb == "" || verb == "s"):
		return m.pad(s, align, fill, int(width))
	case is[int](v) && !precise && (verb == "" || verb == "d"):
		s, _ = m.repr(v)
	case isNumber && precise && verb == "f":
		s = strconv.FormatFloat(n, 'f', int(precision), 64)
	default:
		return nil
	}
	return m.pad(s, cmp.Or(align, ">"), fill, int(width))
}

// format does template.format(...).
func (m *machine) format(template string, a args) value {
	var parts []value
	for next := 0; ; {
		i := strings.IndexAny(template, "{}")
		if i < 0 {
			return m.concat(append(parts, template)...)
		}
		if strings.HasPrefix(template[i+1:], template[i:i+1]) {
			parts, template = append(parts, template[:i+1]), template[i+2:]
			continue
		}
		field, rest, closed := strings.Cut(template[i+1:], "}")
		name, spec, _ := strings.Cut(field, ":")
		name, conv, _ := strings.Cut(name, "!")
		at, err := strconv.Atoi(name)
		if name == "" {
			at = next
			next++
		} else if err != nil {
			at = -1
		}
		v := a.at(at, name)
		if !closed || v == nil || strings.Contains(field, "{") {
			return anyValue()
		}
		parts, template = append(parts, template[:i], m.formatField(v, (conv + "\x00")[0], spec)), rest
	}
}

// percent does template % operand.
func (m *machine) percent(template string, operand value) value {
	operands := untuple(operand)
	var parts []value
	for {
		plain, rest, found := strings.Cut(template, "%")
		parts = append(parts, plain)
		if !found {
			return m.concat(parts...)
		}
		n := len(rest) - len(strings.TrimLeft(rest, "-.0123456789"))
		if strings.HasPrefix(rest, "%") {
			parts, template = append(parts, "%"), rest[1:]
			continue
		}
		if n == len(rest) || len(operands) == 0 || strings.IndexByte("srdf", rest[n]) < 0 {
			return m.concat(append(parts, anyValue())...)
		}
		spec, conv := ">"+rest[:n], rest[n]
		if left, ok := strings.CutPrefix(rest[:n], "-"); ok {
			spec = "<" + strings.TrimLeft(left, "0")
		}
		switch {
		case conv == 'd' || conv == 'f':
			spec, conv = spec+string(conv), 0
		case n == 0:
			spec = ""
		default:
			spec = strings.Replace(spec, ">0", ">", 1)
		}
		parts, template, operands = append(parts, m.formatField(operands[0], conv, spec)), rest[n+1:], operands[1:]
	}
}
