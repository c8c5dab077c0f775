package corpus

import (
	"cmp"
	"reflect"
	"strings"
	"unicode/utf8"

	"ampstat/corpus/internal/redact"
	"ampstat/parse"
)

// Redact returns s with its tokens, keys and passwords masked.
func Redact(s string) string { return redact.String(s) }

// A Masker masks texts as those of their sessions would have been. The zero value does what
// Redact does.
type Masker struct{ bySession map[string]*redact.Masker }

// Masker returns a Masker that knows the secrets of c, if c was loaded with Options.MaskLater.
func (c *Corpus) Masker() Masker {
	m := Masker{map[string]*redact.Masker{}}
	for _, e := range c.entries {
		m.bySession[e.ID] = e.masker
	}
	return m
}

// Mask returns s with its secrets masked, and those of the session too.
func (m Masker) Mask(session, s string) string {
	return cmp.Or(m.bySession[session], new(redact.Masker)).String(s)
}

// A masking is the last stage. It makes every text in some records fit to show: valid UTF-8, with
// no secrets. A secret that one of the texts gives away is masked in all of them.
// It finds the texts by reflection, so that a new field can't be forgotten.
type masking struct {
	keepSecrets bool
	masker      *redact.Masker
	texts       map[string]*maskedText // most recur
	recent      [128]*maskedText       // by length, to spare most look-ups in texts
	// logged holds the calls as their logs give them, with more than their rows keep.
	logged map[*Row]*parse.Call
}

// A maskedText is one distinct text of a masking.
type maskedText struct {
	text    string
	secrets []redact.Secret // those that it shows by itself
	isID    bool            // it must go on telling calls or sessions apart
}

func newMasking(logged map[*Row]*parse.Call, keepSecrets bool) *masking {
	return &masking{
		keepSecrets: keepSecrets, masker: new(redact.Masker), texts: map[string]*maskedText{}, logged: logged,
	}
}

// mask masks a record that belongs to no session.
func mask[T Skip | string](record *T, opts *Options) { newMasking(nil, opts.NoRedact).record(record) }

// timeline masks a session, and lists its secrets unless it comes with a list.
func (m *masking) timeline(t *Timeline) {
	m.keepID(t.ID)
	for r := range t.Calls() {
		m.keepID(r.ID)
	}
	if secrets := m.listSecrets(t); len(t.Secrets) == 0 {
		t.Secrets = secrets
	}
	m.record(t)
}

func (m *masking) keepID(id string) { m.texts[id] = &maskedText{text: validText(id), isID: true} }

// record masks all that a pointer leads to.
func (m *masking) record(pointer any) {
	shown := false
	eachText(reflect.ValueOf(pointer), func(s string) string {
		t := m.learn(s)
		shown = shown || t.secrets != nil
		return t.text
	})
	if m.keepSecrets || !shown && !m.masker.Knows() {
		return
	}
	masked := map[string]string{}
	for _, t := range m.texts {
		if !t.isID && (t.secrets != nil || m.masker.Holds(t.text)) {
			masked[t.text] = m.masker.String(t.text)
		}
	}
	if len(masked) > 0 {
		eachText(reflect.ValueOf(pointer), func(s string) string { return cmp.Or(masked[s], s) })
	}
}

// learn reads a text for secrets, unless it has been read.
func (m *masking) learn(s string) *maskedText {
	recent := &m.recent[len(s)%len(m.recent)]
	if *recent != nil && (*recent).text == s {
		return *recent
	}
	t := m.texts[s]
	if t == nil {
		// The copy lets go of a long output of which s may be a part.
		t = &maskedText{text: strings.Clone(validText(s))}
		t.secrets, m.texts[s] = m.masker.Learn(t.text), t
	}
	*recent = t
	return t
}

// eachText replaces each text in v that is not empty with what change gives for it.
func eachText(v reflect.Value, change func(string) string) {
	switch v.Kind() {
	case reflect.String:
		if s := v.String(); s != "" {
			v.SetString(change(s))
		}
	case reflect.Pointer:
		if !v.IsNil() {
			eachText(v.Elem(), change)
		}
	case reflect.Slice:
		for i := range v.Len() {
			eachText(v.Index(i), change)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				eachText(field, change)
			}
		}
	case reflect.Map:
		labels, _ := v.Interface().(map[string]string)
		for name, value := range labels {
			if changed := change(value); changed != value {
				labels[name] = changed
			}
		}
	}
}

func validText(s string) string {
	if utf8.ValidString(s) { // This is much faster than the repair.
		return s
	}
	return strings.ToValidUTF8(s, string(utf8.RuneError))
}
