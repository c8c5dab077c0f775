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
func (r Record) Get(paths ...string) (v gjson.Result) {
	if r = r.Member(paths...); r.x == nil {
		return v
	}
	json := r.x.copyOf(r.source())
	switch escaped := strings.IndexByte(json, '\\') >= 0; {
	case !escaped && json[0] == '"': // The index has found its end already.
		v.Type, v.Raw, v.Str = gjson.String, json, json[1:len(json)-1]
		return v
	case escaped && !gjson.Valid(json):
		json = jsonString.ReplaceAllStringFunc(json, mend)
	}
	return gjson.Parse(json)
}

// copyOf returns a value as a string. Record after record repeats the same few short values, such
// as its type, its session and its folder, and these share a copy.
func (x *index) copyOf(value []byte) string {
	if len(value) > 100 || x.recent == nil {
		return string(value)
	}
	last := &x.recent[(len(value)*7+int(value[len(value)/2]))%len(x.recent)]
	if *last != string(value) {
		*last = string(value)
	}
	return *last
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
	if r.x == nil || r.x.spans[r.span].keys&keyBit(key) == 0 {
		return Record{}
	}
	spans := r.x.spans
	for i, end := r.span+1, spans[r.span].next; i < end; i = spans[i].next {
		if s := &spans[i]; int(s.keyLen) == len(key) && string(r.x.src[s.key:s.key+s.keyLen]) == key {
			return Record{r.x, i}
		}
	}
	return Record{}
}

// Items yields the elements of the array at a path.
func (r Record) Items(paths ...string) iter.Seq[Record] {
	return func(yield func(Record) bool) { r.Member(paths...).eachItem(yield) }
}

func (r Record) eachItem(yield func(Record) bool) {
	if r.IsArray() {
		spans := r.x.spans
		for i := r.span + 1; i < spans[r.span].next && yield(Record{r.x, i}); {
			i = spans[i].next
		}
	}
}

// Members yields the keys and values of an object, in the order of the keys.
func (r Record) Members() iter.Seq2[string, Record] {
	members := map[string]Record{}
	if r.IsObject() {
		spans := r.x.spans
		for i := r.span + 1; i < spans[r.span].next; i = spans[i].next {
			members[Unescape(string(r.x.src[spans[i].key:][:spans[i].keyLen]))] = Record{r.x, i}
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

// Text returns the string at a path, or "" for any other value, which it doesn't copy.
func (r Record) Text(paths ...string) string {
	if r = r.Member(paths...); !r.IsString() {
		return ""
	}
	return r.Get().Str
}

// TextSize returns the length of what Escaped would return, without copying it.
func (r Record) TextSize() int {
	if !r.IsString() {
		return 0
	}
	return len(r.source()) - len(`""`)
}

// Line returns the line of the file on which r starts. The Record must not be a missing one.
func (r Record) Line() int {
	x, offset := r.x, int(r.x.spans[r.span].start)
	if x.inString {
		return x.firstLine
	}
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
	if r.x == nil {
		return nil
	}
	s := &r.x.spans[r.span]
	return r.x.src[s.start:s.end]
}

// Nested returns the object or array at a path, also where a string holds its JSON, as a call's
// arguments and tables of data have it. Any other member is returned as it is.
func (r Record) Nested(paths ...string) Record {
	r = r.Member(paths...)
	if start := bytes.TrimLeft(r.source(), `" `); !r.IsString() || at(start, 0) != '{' && at(start, 0) != '[' {
		return r
	}
	inner := Parse(r.Get().Str)
	if !inner.Has() {
		return r
	}
	inner.x.firstLine = r.Line()
	return inner
}

// Parse reads JSON that a log holds inside a string, within the limits on a record. The Record
// stays valid, and is a missing one unless the text starts with a valid value.
func Parse(text string) Record {
	if len(text) > maxBytes {
		return Record{}
	}
	x := &index{spans: make([]span, 0, 8), inString: true}
	if _, err := x.build([]byte(text + " ")); err != nil {
		return Record{}
	}
	return Record{x: x}
}
