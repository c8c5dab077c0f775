package script

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/tdewolff/parse/v2/js"
	"github.com/tidwall/gjson"
)

type kind uint8

const (
	unknown kind = iota
	str
	scalar // an integer or a boolean, spelled in text
	array
	object
)

// A value is what an expression is known to give.
type value struct {
	kind  kind
	text  string
	keys  []string
	items []value
	size  int // about the length of its JSON
}

func stringOf(s string) value { return value{kind: str, text: s, size: len(s)} }

func (v value) prints() bool { return v.kind == str || v.kind == scalar }

func (v value) at(i int) value {
	if v.kind != array || i < 0 || i >= len(v.items) {
		return value{}
	}
	return v.items[i]
}

func (v value) field(key string) value {
	if i := slices.Index(v.keys, key); i >= 0 {
		return v.items[i]
	}
	return value{}
}

func (v *value) push(item value) {
	v.items = append(v.items, item)
	v.size += item.size + 5
}

func (v *value) set(key string, item value) {
	if i := slices.Index(v.keys, key); i >= 0 {
		v.items[i] = item
		v.size += item.size
		return
	}
	v.keys = append(v.keys, key)
	v.size += len(key)
	v.push(item)
}

func (v value) appendJSON(b []byte) []byte {
	switch v.kind {
	case unknown:
		return append(b, "null"...)
	case scalar:
		return append(b, v.text...)
	case str:
		return gjson.AppendJSONString(b, v.text)
	}
	brackets := "[]"
	if v.kind == object {
		brackets = "{}"
	}
	b = append(b, brackets[0])
	for i, item := range v.items {
		if i > 0 {
			b = append(b, ',')
		}
		if v.kind == object {
			b = append(gjson.AppendJSONString(b, v.keys[i]), ':')
		}
		b = item.appendJSON(b)
	}
	return append(b, brackets[1])
}

func (w *walker) eval(e js.IExpr) value {
	if w.spent() {
		return value{}
	}
	var v value
	switch e := e.(type) {
	case *js.LiteralExpr:
		v = literal(e)
	case *js.Var:
		return w.env[declared(e)]
	case *js.GroupExpr:
		return w.eval(e.X)
	case *js.DotExpr:
		return w.eval(e.X).field(e.Y.String())
	case *js.IndexExpr:
		container, key := w.eval(e.X), w.eval(e.Y)
		if i, err := strconv.Atoi(key.text); err == nil && container.kind == array {
			return container.at(i)
		} else if key.prints() {
			return container.field(key.text)
		}
	case *js.BinaryExpr:
		if x, y := w.eval(e.X), w.eval(e.Y); e.Op == js.AddToken && (x.kind == str || y.kind == str) {
			v = join([]value{x, y}, "")
		}
	case *js.TemplateExpr:
		v = w.template(e)
	case *js.ArrayExpr:
		v = w.array(e)
	case *js.ObjectExpr:
		v = w.object(e)
	case *js.CallExpr:
		if receiver, name := member(e.X); name == "join" && len(e.Args.List) == 1 {
			if list, sep := w.eval(receiver), w.eval(e.Args.List[0].Value); list.kind == array &&
				sep.kind == str {
				v = join(list.items, sep.text)
			}
		}
	}
	if w.built += len(v.text) + 16*len(v.items); v.size > maxValue {
		return value{}
	}
	return v
}

func join(items []value, sep string) value {
	var b strings.Builder
	for i, item := range items {
		if !item.prints() || b.Len() > maxValue {
			return value{}
		}
		if i > 0 {
			b.WriteString(sep)
		}
		b.WriteString(item.text)
	}
	return stringOf(b.String())
}

func (w *walker) template(e *js.TemplateExpr) value {
	piece := unescape
	if e.Tag != nil {
		if receiver, name := member(e.Tag); name != "raw" || receiver.String() != "String" {
			return value{}
		}
		piece = stringOf
	}
	var pieces []value
	for _, part := range e.List {
		pieces = append(pieces, piece(string(part.Value[1:len(part.Value)-len("${")])), w.eval(part.Expr))
	}
	return join(append(pieces, piece(string(e.Tail[1:len(e.Tail)-1]))), "")
}

func (w *walker) array(e *js.ArrayExpr) value {
	v := value{kind: array}
	for _, element := range e.List {
		switch item := w.eval(element.Value); {
		case !element.Spread:
			v.push(item)
		case item.kind == array && v.size <= maxValue:
			v.items, v.size = append(v.items, item.items...), v.size+item.size
		default:
			return value{}
		}
	}
	return v
}

func (w *walker) object(e *js.ObjectExpr) value {
	n := min(len(e.List), maxKeys)
	v := value{kind: object, keys: make([]string, 0, n), items: make([]value, 0, n)}
	for _, p := range e.List {
		item, key := w.eval(p.Value), keyOf(p.Name, p.Value)
		switch {
		case len(v.keys) > maxKeys, p.Spread && item.kind != object, !p.Spread && key == "":
			return value{}
		case p.Spread:
			for i, k := range item.keys {
				v.set(k, item.items[i])
			}
		default:
			v.set(key, item)
		}
	}
	return v
}

// keyOf returns a property's name, which its value gives in the short form {name}, or "" if it is computed.
func keyOf(name *js.PropertyName, short js.INode) string {
	switch {
	case name == nil:
		if v, ok := short.(*js.Var); ok {
			return string(v.Name())
		}
		return ""
	case name.Computed != nil:
		return ""
	case name.Literal.TokenType == js.StringToken:
		return literal(&name.Literal).text
	}
	return string(name.Literal.Data)
}

func literal(e *js.LiteralExpr) value {
	text := string(e.Data)
	if e.TokenType == js.StringToken {
		return unescape(text[1 : len(text)-1])
	}
	return scalarOf(text)
}

func scalarOf(text string) value {
	if n, err := strconv.Atoi(text); err == nil && strconv.Itoa(n) == text || text == "true" ||
		text == "false" {
		return value{kind: scalar, text: text, size: len(text)}
	}
	return value{}
}

// unescape decodes the content of a string or template literal.
func unescape(s string) value {
	if !strings.Contains(s, `\`) {
		return stringOf(s)
	}
	var b strings.Builder
	b.Grow(len(s))
	for {
		before, after, found := strings.Cut(s, `\`)
		if b.WriteString(before); !found || after == "" {
			return stringOf(b.String())
		}
		s = after[1:]
		switch c := after[0]; {
		case c == 'x' || c == 'u':
			var r rune
			if r, s = codePoint(after); utf16.IsSurrogate(r) && strings.HasPrefix(s, `\u`) {
				var low rune
				low, s = codePoint(s[1:])
				r = utf16.DecodeRune(r, low)
			}
			if r < 0 {
				return value{}
			}
			b.WriteRune(r)
		case c-'1' < 9, c == '0' && s != "" && s[0]-'0' <= 9, c == '\r':
			return value{} // octal, which a module forbids, or a line end that we don't follow
		case c != '\n':
			if i := strings.IndexByte("nrtbfv0", c); i >= 0 {
				c = "\n\r\t\b\f\v\x00"[i]
			}
			b.WriteByte(c)
		}
	}
}

// codePoint reads xHH, uHHHH or u{H...} at the start of s. It returns -1 for anything else.
func codePoint(s string) (r rune, rest string) {
	var digits string
	switch {
	case strings.HasPrefix(s, "u{"):
		digits, rest, _ = strings.Cut(s[2:], "}")
	case s[0] == 'u' && len(s) >= 5:
		digits, rest = s[1:5], s[5:]
	case s[0] == 'x' && len(s) >= 3:
		digits, rest = s[1:3], s[3:]
	}
	n, err := strconv.ParseUint(digits, 16, 21)
	if err != nil {
		return -1, ""
	}
	return rune(n), rest
}
