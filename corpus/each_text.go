package corpus

import (
	"reflect"
	"strconv"
	"strings"
	"sync"

	"ampstat/corpus/internal/redact"
)

// eachText replaces each text that a pointer leads to with what change gives for it.
// It finds them by reflection, so that a new field of a record can't be forgotten.
func eachText(pointer any, change func(string) string) {
	v := reflect.ValueOf(pointer)
	l, ok := layouts.Load(v.Type())
	if !ok {
		l, _ = layouts.LoadOrStore(v.Type(), layoutOf(v.Type(), map[reflect.Type]*layout{}))
	}
	l.(*layout).walk(v, change)
}

var layouts sync.Map // of each type of record

// A layout says where the values of one type hold text.
type layout struct {
	kind reflect.Kind
	// shortest is the length from which a string counts as text.
	shortest int
	elem     *layout
	fields   []fieldLayout
}

type fieldLayout struct {
	index int
	*layout
}

// longestTerm bounds a value of a named string type that is taken for a term of that type, such as
// a verb or a decision, and not for text. Half of a row's strings are such.
const longestTerm = 12

// layoutOf returns nil for a type that holds no text. begun lets a type refer to itself.
func layoutOf(t reflect.Type, begun map[reflect.Type]*layout) *layout {
	if l, ok := begun[t]; ok {
		return l
	}
	l := &layout{kind: t.Kind(), shortest: 1}
	begun[t] = l
	switch l.kind {
	case reflect.String:
		if t != reflect.TypeFor[string]() {
			l.shortest = longestTerm + 1
		}
	case reflect.Pointer, reflect.Slice:
		l.elem = layoutOf(t.Elem(), begun)
	case reflect.Struct:
		for i := range t.NumField() {
			if !t.Field(i).IsExported() {
				continue
			}
			if field := layoutOf(t.Field(i).Type, begun); field != nil {
				l.fields = append(l.fields, fieldLayout{i, field})
			}
		}
	}
	if l.kind != reflect.String && l.elem == nil && l.fields == nil &&
		t != reflect.TypeFor[map[string]string]() {
		begun[t] = nil
	}
	return begun[t]
}

func (l *layout) walk(v reflect.Value, change func(string) string) {
	switch l.kind {
	case reflect.String:
		if s := v.String(); len(s) >= l.shortest {
			v.SetString(change(s))
		}
	case reflect.Pointer:
		if !v.IsNil() {
			l.elem.walk(v.Elem(), change)
		}
	case reflect.Slice:
		for i := range v.Len() {
			l.elem.walk(v.Index(i), change)
		}
	case reflect.Struct:
		for _, field := range l.fields {
			field.walk(v.Field(field.index), change)
		}
	case reflect.Map:
		labels := v.Interface().(map[string]string)
		for name, value := range labels {
			if changed := changeLabel(name, value, change); changed != value {
				labels[name] = changed
			}
		}
	}
}

// changeLabel changes a value together with its name, which may be a cue such as api_key.
func changeLabel(name, value string, change func(string) string) string {
	if redact.IsSecretLabel(name, value) && strings.Contains(change("password="+strconv.Quote(value)), redact.Mask) {
		return redact.Mask
	}
	if len(value) > longestTerm {
		if changed, ok := strings.CutPrefix(change(name+": "+value), name+": "); ok {
			return changed
		}
	}
	return change(value)
}
