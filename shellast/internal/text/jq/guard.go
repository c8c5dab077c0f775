package jq

import (
	"context"
	"errors"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/itchyny/gojq"

	"ampstat/shellast/internal/text/regex"
)

const (
	maxSteps = 1 << 20  // instructions
	maxSize  = 4 << 20  // of one value, roughly in bytes
	maxWork  = 64 << 20 // of all the values that a run builds
	maxDepth = 200
)

// A budget ends a run after a number of steps, and so never depends on the clock.
// The interpreter asks for Done before each instruction.
type budget struct {
	context.Context
	steps, work int
	spent       chan struct{}
	// walked is set once an object's members were visited, which gojq does in another order than jq.
	walked bool
}

var errLimit = errors.New("a limit was passed")

func (b *budget) Done() <-chan struct{} {
	b.steps++
	if b.steps > maxSteps {
		return b.spent
	}
	return nil
}

func (b *budget) Err() error { return errLimit }

func (b *budget) options() []gojq.CompilerOption {
	// A failed test ends the run. An error would not do, since a filter can catch it.
	test := func(name string, f func(v any) bool) gojq.CompilerOption {
		return gojq.WithFunction(name, 0, 0, func(v any, _ []any) any {
			ok := f(v)
			if !ok {
				b.steps = maxSteps
			}
			return ok
		})
	}
	return []gojq.CompilerOption{
		test("_is_bounded", func(v any) bool {
			n := size(v, maxSize, 0)
			b.work += n
			return n <= maxSize && b.work <= maxWork
		}),
		test("_is_small", isSmall),
		// gojq picks a character from a string, where jq fails.
		test("_is_indexable", func(v any) bool {
			_, isString := v.(string)
			return !isString
		}),
		test("_is_plain", isPlain),
		test("_is_walked", func(v any) bool {
			object, _ := v.(map[string]any)
			b.walked = b.walked || len(object) > 1
			return true
		}),
	}
}

// size measures v, and gives up with a larger number once it passes limit.
func size(v any, limit, depth int) int {
	n := 8
	if depth > maxDepth {
		return maxSize + 1
	}
	switch v := v.(type) {
	case string:
		n += len(v)
	case int:
		// gojq computes with exact integers, where jq rounds to 53 bits.
		if v > 1<<53 || v < -1<<53 {
			return maxSize + 1
		}
	case *big.Int:
		return maxSize + 1
	case []any:
		for i := 0; i < len(v) && n <= limit; i++ {
			n += size(v[i], limit-n, depth+1)
		}
	case map[string]any:
		for key, member := range v {
			n += len(key) + size(member, limit-n, depth+1)
			if n > limit {
				break
			}
		}
	}
	return n
}

// isPlain reports whether jq and gojq search v alike. They differ in how they count and
// classify characters outside ASCII.
func isPlain(v any) bool {
	s, _ := v.(string)
	return regex.IsASCII(s)
}

// isSmall reports whether v is safe as a factor, an index or a separator.
func isSmall(v any) bool {
	switch v := v.(type) {
	case string:
		return len(v) <= 256
	case []any:
		return !slices.ContainsFunc(v, func(v any) bool { return !isSmall(v) })
	case map[string]any:
		return true
	}
	return gojq.Compare(v, 100_000) <= 0
}

// guards are the filters that instrument inserts. They pass their input on, and its path too.
const guards = `
def _bounded: if _is_bounded then . else empty end;
def _small: if _is_small then . else empty end;
def _indexable: if _is_indexable then . else empty end;
def _plain: if _is_plain then . else empty end;
def _walked: if _is_walked then . else empty end;
.`

var (
	// refused lists what depends on the environment or the time, or on which jq runs.
	refused = strings.Fields(`env $ENV now localtime strflocaltime input_filename input_line_number $__loc__ $__prog_args
		halt halt_error builtins modulemeta get_search_list combinations transpose fromstream jn yn getpath splits`)
	// expanding filters can return far more than their input, unless their arguments are small.
	expanding = strings.Fields("join sub gsub setpath pick strftime")
	// searching filters look for text in their input.
	searching = strings.Fields("index rindex indices test match capture scan sub gsub")
	// iterating filters visit the members of their input.
	iterating = strings.Fields("map add to_entries flatten join recurse paths leaf_paths tostream tojson tostring")
	// positional filters pick by position or fix an order, so that their result depends on the
	// order of their input.
	positional = strings.Fields("first last nth limit join add tojson tostring index rindex indices min_by max_by unique_by until")
)

// A filterFacts is what instrument learns of a filter.
type filterFacts struct {
	refused, positional bool
	keys                []string // the names that it mentions, in order
}

func filter(name string) *gojq.Query {
	return &gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeFunc, Func: &gojq.Func{Name: name}}}
}

func pipe(left, right *gojq.Query) *gojq.Query {
	return &gojq.Query{Left: left, Op: gojq.OpPipe, Right: right}
}

// instrument rewrites a syntax tree, leaves first, so that every value it builds is measured.
func (s *filterFacts) instrument(v reflect.Value) {
	switch v.Kind() {
	case reflect.Slice:
		for i := range v.Len() {
			s.instrument(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			s.instrument(v.Field(i))
		}
	case reflect.Pointer:
		if !v.IsNil() {
			s.instrument(v.Elem())
			s.rewrite(v.Interface())
		}
	}
}

func (s *filterFacts) rewrite(node any) {
	switch n := node.(type) {
	case *gojq.Index:
		s.keys = append(s.keys, n.Name)
		if n.Start != nil {
			s.positional = s.positional || n.Start.Term == nil || n.Start.Term.Type != gojq.TermTypeString
			n.Start = pipe(n.Start, filter("_small"))
		}
		s.positional = s.positional || n.IsSlice
	case *gojq.ObjectKeyVal:
		s.keys = append(s.keys, strings.TrimPrefix(n.Key, "$"))
	case *gojq.String:
		s.keys = append(s.keys, n.Str)
	case *gojq.Try:
		// A handler sees the error's message, which gojq words differently.
		s.refused = s.refused || n.Catch != nil
	case *gojq.Reduce, *gojq.Foreach, *gojq.Label:
		s.positional = true
	case *gojq.Func:
		s.refused = s.refused || slices.Contains(refused, n.Name) || strings.HasPrefix(n.Name, "_")
		s.positional = s.positional || slices.Contains(positional, n.Name)
		if slices.Contains(expanding, n.Name) && len(n.Args) > 0 {
			i := 0
			if strings.HasSuffix(n.Name, "sub") {
				i = min(1, len(n.Args)-1)
			}
			n.Args[i] = pipe(n.Args[i], filter("_small"))
		}
	case *gojq.Term:
		s.positional = s.positional || n.Type == gojq.TermTypeFormat
		guardSuffixes(n)
	case *gojq.Query:
		s.refused = s.refused || len(n.Imports) > 0
		bound(n)
	}
}

// picksOne reports whether x has the form [N].
func picksOne(x *gojq.Index) bool { return x != nil && x.Start != nil && !x.IsSlice }

// picksFromInput reports whether f is short for .[N].
func picksFromInput(f *gojq.Func) bool {
	return (f.Name == "first" || f.Name == "last") && len(f.Args) == 0 || f.Name == "nth" && len(f.Args) == 1
}

// guardSuffixes turns T[] into (T | _walked)[], and T[N] into (T | _indexable)[N].
func guardSuffixes(t *gojq.Term) {
	if picksOne(t.Index) {
		*t = gojq.Term{Type: gojq.TermTypeIdentity, SuffixList: slices.Insert(t.SuffixList, 0, &gojq.Suffix{Index: t.Index})}
	}
	for i := 0; i < len(t.SuffixList); i++ {
		guard := "_walked"
		if !t.SuffixList[i].Iter {
			guard = "_indexable"
		}
		if t.SuffixList[i].Iter || picksOne(t.SuffixList[i].Index) {
			inner := *t
			inner.SuffixList = t.SuffixList[:i]
			*t = gojq.Term{Type: gojq.TermTypeQuery, Query: pipe(&gojq.Query{Term: &inner}, filter(guard)), SuffixList: t.SuffixList[i:]}
			i = 0
		}
	}
}

// bound turns a query Q that builds a value into Q | _bounded.
func bound(q *gojq.Query) {
	inner := new(*q)
	switch t := q.Term; {
	case t == nil && (q.Left == nil || q.Op == gojq.OpPipe || q.Op == gojq.OpComma):
		return
	case q.Op == gojq.OpMul:
		inner.Left = pipe(q.Left, filter("_small"))
		fallthrough
	case q.Op == gojq.OpUpdateMul:
		inner.Right = pipe(q.Right, filter("_small"))
	case t == nil:
	case t.Type == gojq.TermTypeIdentity, t.Type == gojq.TermTypeIndex, t.Type == gojq.TermTypeNumber,
		t.Type == gojq.TermTypeString && t.Str.Queries == nil,
		t.Type == gojq.TermTypeFunc && (t.Func.Name[0] == '$' || t.Func.Name == "select"):
		return
	case t.Type == gojq.TermTypeFunc && picksFromInput(t.Func):
		inner = pipe(filter("_indexable"), inner)
	case t.Type == gojq.TermTypeFunc && slices.Contains(searching, t.Func.Name):
		inner = pipe(filter("_plain"), inner)
	case t.Type == gojq.TermTypeRecurse, t.Type == gojq.TermTypeFunc && slices.Contains(iterating, t.Func.Name):
		inner = pipe(filter("_walked"), inner)
	}
	*q = gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeQuery, Query: pipe(inner, filter("_bounded"))}}
}
