package jq

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/itchyny/gojq"
	"github.com/tidwall/gjson"
)

// A printer formats values as jq does. Gojq forgets the order of an object's members,
// so the printer restores it from the input and the filter.
type printer struct {
	strings.Builder
	Job
	mentioned []string
	shapes    map[string][]string // the input's key orders, by their sorted keys
	rank      map[string]int      // when each key was first seen
	guessed   bool
	results   int
}

func shape(keys []string) string { return strings.Join(slices.Sorted(slices.Values(keys)), "\x00") }

func (p *printer) rankKey(key string) {
	if _, ok := p.rank[key]; !ok {
		p.rank[key] = len(p.rank)
	}
}

func (p *printer) learnOrder(v gjson.Result) {
	if !v.IsObject() && !v.IsArray() {
		return
	}
	var keys []string
	v.ForEach(func(key, member gjson.Result) bool {
		if v.IsObject() {
			keys = append(keys, key.Str)
			p.rankKey(key.Str)
		}
		p.learnOrder(member)
		return true
	})
	if earlier, ok := p.shapes[shape(keys)]; !ok {
		p.shapes[shape(keys)] = keys
	} else if !slices.Equal(earlier, keys) {
		p.guessed = true
	}
}

func (p *printer) order(object map[string]any) []string {
	keys := slices.Sorted(maps.Keys(object))
	if p.SortKeys || len(keys) < 2 {
		return keys
	}
	if p.shapes == nil {
		p.shapes, p.rank = map[string][]string{}, map[string]int{}
		if !p.RawInput {
			gjson.ForEachLine(p.Input, func(v gjson.Result) bool { p.learnOrder(v); return true })
		}
		for _, key := range p.mentioned {
			p.rankKey(key)
		}
	}
	if seen, ok := p.shapes[shape(keys)]; ok && len(seen) == len(keys) {
		p.guessed = p.guessed || strings.Contains(p.Filter, "{")
		return seen
	}
	p.guessed = true
	// An object of which the filter names every key is probably one that it built.
	if !slices.ContainsFunc(keys, func(k string) bool { return !slices.Contains(p.mentioned, k) }) {
		slices.SortFunc(keys, func(a, b string) int { return slices.Index(p.mentioned, a) - slices.Index(p.mentioned, b) })
	} else {
		slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(p.rank[a], p.rank[b]) })
	}
	return keys
}

// result prints one result, and reports whether the output is still within bounds.
func (p *printer) result(v any) bool {
	p.results++
	if s, ok := v.(string); ok && (p.Raw || p.Join) {
		p.WriteString(s)
	} else {
		p.value(v, "\n")
	}
	if !p.Join {
		p.WriteByte('\n')
	}
	return p.Len() <= maxSize
}

// value prints v on a line that starts with margin.
func (p *printer) value(v any, margin string) {
	inner, colon := margin+p.Indent, ": "
	if p.Indent == "" {
		margin, inner, colon = "", "", ":"
	}
	members := func(brackets string, n int, member func(i int)) {
		p.WriteByte(brackets[0])
		for i := 0; i < n && p.Len() <= maxSize; i++ {
			if i > 0 {
				p.WriteByte(',')
			}
			p.WriteString(inner)
			member(i)
		}
		if n > 0 {
			p.WriteString(margin)
		}
		p.WriteByte(brackets[1])
	}
	switch v := v.(type) {
	case []any:
		members("[]", len(v), func(i int) { p.value(v[i], inner) })
	case map[string]any:
		keys := p.order(v)
		members("{}", len(keys), func(i int) {
			p.value(keys[i], inner)
			p.WriteString(colon)
			p.value(v[keys[i]], inner)
		})
	default:
		text, _ := gojq.Marshal(v) // it never fails
		p.Write(text)
	}
}
