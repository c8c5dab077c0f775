package corpus

import (
	"reflect"
	"strings"
	"unicode/utf8"

	"ampstat/corpus/internal/redact"
)

// Redact returns s with its tokens, keys and passwords masked.
func Redact(s string) string { return redact.String(s) }

// A Masker masks the texts of one session as its rows would be. The zero value does what Redact does.
type Masker struct{ m redact.Masker }

// Learn notes the secrets that a call's input gives away.
func (m *Masker) Learn(input string) { m.m.Learn(input) }

// Mask returns s with its secrets masked, those that m has learned included.
func (m *Masker) Mask(s string) string { return m.m.String(s) }

// mask is the last stage. It makes every text in a record fit to show: valid UTF-8, with no secrets.
// It finds the texts by reflection, so that a new field can't be forgotten.
func mask[T Timeline | Run | Skip | string](record *T, opts *Options) {
	m := masking{keepSecrets: opts.NoRedact, done: map[string]string{}}
	if t, ok := any(record).(*Timeline); ok && !m.keepSecrets {
		m.learn(t)
	}
	m.walk(reflect.ValueOf(record))
}

// A masking is the masking of one record.
type masking struct {
	keepSecrets bool
	masker      redact.Masker
	done        map[string]string // what each text has become, since most recur
}

// learn notes the secrets that commands give away. Those are also masked where nothing marks them,
// as in a target that a variable put them in.
func (m *masking) learn(t *Timeline) {
	for r := range t.Calls() {
		m.done[r.Input] = m.masker.Learn(validText(r.Input))
	}
	for input, masked := range m.done {
		m.done[input] = m.masker.Known(masked)
	}
	for r := range t.Calls() {
		m.done[r.ID] = validText(r.ID) // An id must go on telling calls apart.
	}
}

func (m *masking) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(m.text(v.String()))
	case reflect.Pointer:
		if !v.IsNil() {
			m.walk(v.Elem())
		}
	case reflect.Slice:
		for i := range v.Len() {
			m.walk(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				m.walk(field)
			}
		}
	case reflect.Map:
		labels, _ := v.Interface().(map[string]string)
		for name, value := range labels {
			if masked := m.text(value); masked != value {
				labels[name] = masked
			}
		}
	}
}

func (m *masking) text(s string) string {
	if s == "" {
		return ""
	}
	masked, ok := m.done[s]
	if !ok {
		// The copy lets go of a long output of which s may be a part.
		masked = strings.Clone(validText(s))
		if !m.keepSecrets {
			masked = m.masker.String(masked)
		}
		m.done[s] = masked
	}
	return masked
}

func validText(s string) string {
	if utf8.ValidString(s) { // This is much faster than the repair.
		return s
	}
	return strings.ToValidUTF8(s, string(utf8.RuneError))
}
