package corpus

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"ampstat/corpus/internal/redact"
	"ampstat/parse"
)

// Redact returns s with its tokens, keys and passwords masked.
func Redact(s string) string { return redact.String(s) }

// RedactLabel is Redact for a label's value, whose name may say that it is a secret.
func RedactLabel(name, value string) string { return changeLabel(name, value, Redact) }

// A Masker masks texts as those of their sessions would have been. The zero value does what
// Redact does.
type Masker struct{ bySession map[string]*redact.Masker }

// Masker returns a Masker that knows the secrets of c, if Options.MaskLater or KeepMasker was set.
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
type masking struct {
	keepSecrets bool
	// logged holds the calls as their logs give them, with more than their rows keep.
	logged map[*Row]*parse.Call

	masker *redact.Masker
	shown  map[string][]redact.Secret // the texts that show secrets by themselves
	// recent holds texts that have been read. Most recur soon, and this is cheaper than a map.
	recent [1024]string
}

func newMasking(logged map[*Row]*parse.Call, keepSecrets bool) *masking {
	return &masking{
		keepSecrets: keepSecrets, logged: logged,
		masker: new(redact.Masker), shown: map[string][]redact.Secret{},
	}
}

// mask masks a record that belongs to no session.
func mask[T Skip | string](record *T, opts *Options) {
	newMasking(nil, opts.NoRedact).record(record)
}

// record masks all that a pointer leads to.
func (m *masking) record(pointer any) {
	eachText(pointer, m.read)
	if m.hasWork() {
		m.replace(pointer, map[string]string{})
	}
}

// timeline masks a session, and lists its secrets unless it comes with a list.
func (m *masking) timeline(t *Timeline) {
	eachText(&t.Session, m.read)
	for i, e := range t.Events {
		if r := e.Call; r != nil && r.ID != "" {
			r.ID = validText(r.ID)
			*m.slot(r.ID) = r.ID // An id looks random, and need not be searched for a cue.
		}
		eachText(&t.Events[i], m.read)
	}
	if secrets := m.listSecrets(t); len(t.Secrets) == 0 {
		t.Secrets = secrets
	}
	if !m.hasWork() {
		return
	}
	ids := map[string]string{t.ID: t.ID} // They must go on telling sessions and calls apart.
	for r := range t.Calls() {
		ids[r.ID] = r.ID
	}
	m.replace(t, ids)
}

// read learns the secrets of a text that is not empty, and returns it as valid UTF-8.
func (m *masking) read(s string) string {
	recent := m.slot(s)
	if *recent != s {
		// The copy lets go of a long output of which s may be a part.
		*recent = strings.Clone(validText(s))
		if secrets := m.masker.Learn(*recent); secrets != nil {
			m.shown[*recent] = secrets
		}
	}
	return *recent
}

func (m *masking) slot(s string) *string {
	hash := ((len(s)*31+int(s[len(s)/2]))*31+int(s[len(s)*7/8]))*31 + int(s[len(s)-1])
	return &m.recent[hash%len(m.recent)]
}

func (m *masking) hasWork() bool { return !m.keepSecrets && (len(m.shown) > 0 || m.masker.Knows()) }

// replace masks the texts that have been read. done holds what some of them become.
func (m *masking) replace(pointer any, done map[string]string) {
	eachText(pointer, func(s string) string {
		if m.shown[s] == nil && !m.masker.Holds(s) {
			return s
		}
		if done[s] == "" {
			done[s] = m.masker.String(s)
		}
		return done[s]
	})
}

func validText(s string) string {
	if utf8.ValidString(s) { // This is much faster than the repair.
		return s
	}
	return strings.ToValidUTF8(s, string(utf8.RuneError))
}
