// Package redact masks tokens, keys and passwords in text.
//
// It makes one pass over the words of a text. A word is a secret if it has a known token's
// shape, or if what stands before it says so: a name, a flag, a header or a URL's user.
package redact

import (
	"slices"
	"strings"
)

// Mask is what stands in a secret's place.
const Mask = "[REDACTED]"

// String returns s with its secrets masked. Masking twice changes nothing more.
func String(s string) string { return new(Masker).String(s) }

// A Masker also masks the secrets that it has learned, wherever they stand. The zero value knows none.
type Masker struct{ known []string }

const (
	minText   = 8  // the length below which a text holds no secret, and a secret is not learned
	maxKnown  = 64 // how many secrets a Masker learns
	maxPasses = 8
)

// Learn masks the secrets that s itself shows, and remembers those that look like no other text.
func (m *Masker) Learn(s string) string { return m.mask(s, true) }

// String returns s with its secrets masked.
func (m *Masker) String(s string) string { return m.Known(m.mask(s, false)) }

// Known masks only the secrets that m has learned.
func (m *Masker) Known(s string) string {
	for _, secret := range m.known {
		s = strings.ReplaceAll(s, secret, Mask)
	}
	return s
}

func (m *Masker) mask(s string, learn bool) string {
	// A mask can change how the text around it reads, so go on until nothing is left.
	for range maxPasses {
		spans := find(s)
		if len(spans) == 0 {
			break
		}
		for _, sp := range spans {
			if learn {
				m.remember(s[sp.start:sp.end])
			}
		}
		s = replace(s, spans)
	}
	return s
}

func (m *Masker) remember(secret string) {
	distinctive := len(secret) >= minText && looksRandom(secret)
	if distinctive && len(m.known) < maxKnown && !slices.Contains(m.known, secret) {
		m.known = append(m.known, secret)
	}
}

// A span is a range of bytes in a text.
type span struct{ start, end int }

// replace puts Mask in the place of each span of s. Spans that overlap get one.
func replace(s string, spans []span) string {
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var b strings.Builder
	at := 0
	for _, sp := range spans {
		if sp.start >= at {
			b.WriteString(s[at:sp.start])
			b.WriteString(Mask)
		}
		at = max(at, sp.end)
	}
	b.WriteString(s[at:])
	return b.String()
}
