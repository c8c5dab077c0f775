package scan

import (
	"bytes"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A Record is a record of a log, or a member of one, split into its own members.
// It is valid only until its Stream moves on, but the values that it returns are copies.
// The zero Record is a missing member.
//
// Its methods take paths, which are keys joined by dots. Of several paths the first that leads
// to anything but null counts. No path at all stands for the Record itself.
type Record struct {
	x    *index
	span int32
}

// Get returns the value at a path.
func (r Record) Get(paths ...string) gjson.Result {
	if r = r.Member(paths...); r.x == nil {
		return gjson.Result{}
	}
	return parseMended(string(r.source()))
}

// Member returns the member at a path without reading it. It is for members that may be large.
func (r Record) Member(paths ...string) Record {
	found := r
	for _, path := range paths {
		found = r
		for dot := strings.IndexByte(path, '.'); dot >= 0; dot = strings.IndexByte(path, '.') {
			found, path = found.child(path[:dot]), path[dot+1:]
		}
		found = found.child(path)
		if found.Has() {
			break
		}
	}
	return found
}

func (r Record) child(key string) Record {
	if !r.IsObject() {
		return Record{}
	}
	spans, src := r.x.spans, r.x.src
	for i, end := r.span+1, spans[r.span].next; i+1 < end; i = spans[i+1].next {
		s := &spans[i]
		if int(s.end-s.start) == len(key)+2 && string(src[s.start+1:s.end-1]) == key {
			return Record{r.x, i + 1}
		}
	}
	return Record{}
}

// Items yields the elements of the array at a path.
func (r Record) Items(paths ...string) iter.Seq[Record] {
	list := r.Member(paths...)
	return func(yield func(Record) bool) {
		if !list.IsArray() {
			return
		}
		spans := list.x.spans
		for i := list.span + 1; i < spans[list.span].next && yield(Record{list.x, i}); {
			i = spans[i].next
		}
	}
}

// Members yields the keys and values of an object, in the order of the keys.
func (r Record) Members() iter.Seq2[string, Record] {
	members := map[string]Record{}
	if r.IsObject() {
		spans := r.x.spans
		for i := r.span + 1; i+1 < spans[r.span].next; i = spans[i+1].next {
			members[Record{r.x, i}.Get().Str] = Record{r.x, i + 1}
		}
	}
	return func(yield func(string, Record) bool) {
		for _, key := range slices.Sorted(maps.Keys(members)) {
			if !yield(key, members[key]) {
				return
			}
		}
	}
}

// List returns how many lists of records had opened in the text before this record.
func (r Record) List() int { return r.x.lists }

// First returns the first element of the array at a path.
func (r Record) First(paths ...string) Record {
	for item := range r.Items(paths...) {
		return item
	}
	return Record{}
}

// Has reports whether a path leads to anything but null.
func (r Record) Has(paths ...string) bool {
	if len(paths) > 0 {
		r = r.Member(paths...)
	}
	return r.x != nil && r.lead() != 'n'
}

// IsObject reports whether r is an object.
func (r Record) IsObject() bool { return r.lead() == '{' }

// IsArray reports whether r is an array.
func (r Record) IsArray() bool { return r.lead() == '[' }

// IsString reports whether r is a string.
func (r Record) IsString() bool { return r.lead() == '"' }

// Escaped returns the content of the string at a path with its escapes in place, or "" for any
// other value. It is for outputs, most of which nobody ever needs to [Unescape].
func (r Record) Escaped(paths ...string) string {
	if r = r.Member(paths...); !r.IsString() {
		return ""
	}
	quoted := r.source()
	return string(quoted[1 : len(quoted)-1])
}

// Line returns the line of the file on which r starts. The Record must not be a missing one.
func (r Record) Line() int {
	x, offset := r.x, int(r.x.spans[r.span].start)
	from, to := min(offset, x.countedTo), max(offset, x.countedTo)
	n := bytes.Count(x.src[from:to], []byte{'\n'})
	if offset < x.countedTo {
		n = -n
	}
	x.countedTo, x.newlines = offset, x.newlines+n
	return x.firstLine + x.newlines
}

func (r Record) lead() byte {
	if r.x == nil {
		return 0
	}
	return r.x.src[r.x.spans[r.span].start]
}

func (r Record) source() []byte {
	s := r.x.spans[r.span]
	return r.x.src[s.start:s.end]
}

// ListAt returns the array at a path, also where a string holds it, as tables of data have it.
// All that is in such a string is on its line.
func (r Record) ListAt(paths ...string) Record {
	if r = r.Member(paths...); !r.IsString() || !bytes.HasPrefix(r.source(), []byte(`"[`)) {
		return r
	}
	x := &index{firstLine: r.Line()}
	if _, err := x.build([]byte(strings.ReplaceAll(r.Get().Str, "\n", " "))); err != nil {
		return r
	}
	return Record{x: x}
}

// Parse reads JSON that a log holds inside a string, within the limits on a record.
// It returns the zero Result unless the text starts with a valid value.
func Parse(text string) gjson.Result {
	if len(text) > maxBytes {
		return gjson.Result{}
	}
	x := index{spans: make([]span, 0, 16)}
	n, err := x.build([]byte(text + " "))
	if err != nil {
		return gjson.Result{}
	}
	return parseMended(text[:n])
}
