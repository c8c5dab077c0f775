package script

import (
	"slices"
	"strings"
)

// prints are the usual ends of a script that makes one call.
var prints = []string{"text(r)", "text(r.output)", "text(JSON.stringify(r))", "text(JSON.stringify(r,null,2))"}

// loneCall reads most scripts without the full parser: those that give one tool
// some strings and integers, and print its result.
func loneCall(source string) (Call, bool) {
	c := cursor(source)
	if !c.skip("const r = await tools.") {
		return Call{}, false
	}
	name, args := c.word(), value{kind: object, keys: make([]string, 0, 4), items: make([]value, 0, 4)}
	if name == "" || name[0] <= '9' || !c.skip("({") {
		return Call{}, false
	}
	for more := true; !c.skip("}"); more = c.skip(",") {
		key := c.text()
		if key.kind == unknown {
			key = stringOf(c.word())
		}
		if !more || key.text == "" || key.text[0] <= '9' || len(args.keys) == maxKeys || !c.skip(":") {
			return Call{}, false
		}
		item := c.text()
		if item.kind == unknown {
			item = scalarOf(c.word())
		}
		if item.kind == unknown {
			return Call{}, false
		}
		args.set(key.text, item)
	}
	if !c.skip(");") || !slices.Contains(prints, strings.Trim(string(c), "; \n")) {
		return Call{}, false
	}
	return callOf(name, args), true
}

// A cursor is the source that is left to read.
type cursor string

func (c *cursor) space() { *c = cursor(strings.TrimLeft(string(*c), " \n")) }

// skip passes s, if that is next.
func (c *cursor) skip(s string) bool {
	c.space()
	rest, ok := strings.CutPrefix(string(*c), s)
	*c = cursor(rest)
	return ok
}

// word reads a name or a number.
func (c *cursor) word() string {
	n := 0
	for s := *c; n < len(s) && ((s[n]|0x20)-'a' < 26 || s[n]-'0' <= 9 || s[n] == '_'); {
		n++
	}
	word := string((*c)[:n])
	*c = (*c)[n:]
	return word
}

// text reads a string in double quotes. It stays where it is, and gives an unknown value, if there is none.
func (c *cursor) text() value {
	c.space()
	s := string(*c)
	for i := 1; i < len(s) && s[0] == '"' && s[i] >= ' '; i++ {
		switch s[i] {
		case '\\':
			i++
		case '"':
			v := unescape(s[1:i])
			if v.kind != unknown {
				*c = cursor(s[i+1:])
			}
			return v
		}
	}
	return value{}
}
