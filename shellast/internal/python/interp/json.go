package interp

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/python/syntax"
)

// loads does json.loads, or returns nil.
func (m *machine) loads(text value, a args) value {
	d := dataOf(text)
	if !d.Known || !a.fits(1, 1) &&
		a.at(-1, "object_pairs_hook") != ref("collections.OrderedDict") || !utf8.ValidString(d.Text) {
		return nil
	}
	m.spendText(len(d.Text))
	if !json.Valid([]byte(d.Text)) {
		if strings.Contains(d.Text, "NaN") || strings.Contains(d.Text, "Infinity") {
			return nil
		}
		raise("json.JSONDecodeError")
	}
	m.readJSON = true
	return m.fromJSON(gjson.Parse(d.Text))
}

func (m *machine) fromJSON(r gjson.Result) value {
	defer m.enter().leave()
	switch r.Type {
	case gjson.Null:
		return none{}
	case gjson.True, gjson.False:
		return r.Bool()
	case gjson.Number:
		return parseNumber(strings.TrimSpace(r.Raw))
	case gjson.String:
		if strings.ContainsRune(r.Str, utf8.RuneError) { // it may have been a lone surrogate
			return anyValue()
		}
		return r.Str
	}
	m.spend(len(r.Raw) >> 10)
	b := m.list()
	if r.IsObject() {
		b = m.newCollection(syntax.Dict)
	}
	r.ForEach(func(key, member gjson.Result) bool {
		if b.hashed() {
			m.put(b, m.fromJSON(key), m.fromJSON(member))
		} else {
			m.add(b, m.fromJSON(member))
		}
		return true
	})
	return b
}

type encoder struct {
	strings.Builder
	m            *machine
	indent       string
	comma, colon string
	multiline    bool
	ascii, sorts bool
	blanks       bool // it has stood in for an unknown value
}

// dumps does json.dumps.
func (m *machine) dumps(v value, a args) value {
	m.escape(a.at(-1, "default"), a.at(-1, "cls"))
	ascii, sorts := truth(or(a.at(-1, "ensure_ascii"), true)), truth(a.at(-1, "sort_keys"))
	e := &encoder{m: m, comma: ",", colon: ": ", multiline: true, ascii: ascii == yes, sorts: sorts == yes}
	known := ascii != undecided && sorts != undecided &&
		a.fits(1, 2, "indent", "sort_keys", "ensure_ascii", "separators", "default", "allow_nan")
	switch indent := a.at(-1, "indent").(type) {
	case nil, none:
		e.comma, e.multiline = ", ", false
	case int:
		e.indent = m.pad("", "<", " ", indent)
	case string:
		e.indent = indent
	default:
		known = false
	}
	if seps := a.at(-1, "separators"); given(seps) {
		pair, ok := as(seps, syntax.Tuple, syntax.List)
		known = known && ok && len(pair.items) == 2
		if known {
			comma, colon := dataOf(pair.items[0]), dataOf(pair.items[1])
			e.comma, e.colon, known = comma.Text, colon.Text, comma.Known && colon.Known
		}
	}
	partial := unknownValue("?", "JSON with a part that is not known")
	if !known || isUnknown(v) || !e.value(v, "\n") {
		return partial
	}
	m.spendText(e.Len())
	if e.blanks {
		partial.partialJSON = e.String()
		return partial
	}
	return e.String()
}

func (e *encoder) value(v value, margin string) bool {
	defer e.m.enter().leave()
	if e.Len()+len(margin) > maxText {
		return false
	}
	switch v := orUnknown(v).(type) {
	case *unknown:
		e.WriteString(`"` + effect.Blank + `"`)
		e.blanks = true
	case none:
		e.WriteString("null")
	case bool:
		e.WriteString(strconv.FormatBool(v))
	case int, float64:
		s, _ := e.m.repr(v)
		e.WriteString(s)
	case string:
		e.quote(v)
	case *collection:
		return isPlain(v) && v.shape != syntax.Set && e.members(v, margin)
	default:
		return false
	}
	return true
}

func (e *encoder) members(b *collection, margin string) bool {
	brackets, items, inner := "[]", b.items, margin+e.indent
	if !e.multiline {
		margin, inner = "", ""
	}
	if b.hashed() {
		brackets = "{}"
		if e.sorts {
			var ok bool
			if items, ok = e.m.sort(slices.Clone(items), args{}); !ok {
				return false
			}
		}
	}
	e.WriteByte(brackets[0])
	for i, item := range items {
		if i > 0 {
			e.WriteString(e.comma)
		}
		e.WriteString(inner)
		if b.hashed() {
			key, ok := item.(string)
			if n, isInt := item.(int); isInt {
				key = strconv.Itoa(n)
			} else if !ok {
				return false
			}
			e.quote(key)
			e.WriteString(e.colon)
			item, _ = e.m.get(b, item)
		}
		if !e.value(item, inner) {
			return false
		}
	}
	if len(items) > 0 {
		e.WriteString(margin)
	}
	e.WriteByte(brackets[1])
	return true
}

func (e *encoder) quote(s string) {
	e.WriteByte('"')
	for _, r := range s {
		switch short := strings.IndexRune("\"\\\b\f\n\r\t", r); {
		case short >= 0:
			e.WriteString(`\` + `"\bfnrt`[short:short+1])
		case r < ' ' || r > '~' && e.ascii:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(e, `\u%04x`, unit)
			}
		default:
			e.WriteRune(r)
		}
	}
	e.WriteByte('"')
}
