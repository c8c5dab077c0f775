// Package marks looks for many phrases in one pass over a text.
package marks

import "strings"

// gram is how many bytes a probe reads.
const gram = 4

// A Set is up to 64 phrases, each of at least four bytes. The longer the shortest, the faster the search.
type Set struct {
	phrases []string
	// stride is the distance between probes. Wherever a phrase stands, one probe falls on one of its first stride bytes.
	stride int
	slots  [1 << 12]uint8 // by a probe's hash: an index into starts
	starts [][]start
}

// A start is a phrase that may begin some bytes before a probe.
type start struct{ phrase, back int }

// New returns the set of the phrases.
func New(phrases ...string) *Set {
	s := &Set{phrases: phrases, stride: 255 / len(phrases), starts: make([][]start, 1)}
	for _, p := range phrases {
		s.stride = min(s.stride, len(p)-gram+1)
	}
	if len(phrases) > 64 || s.stride < 1 {
		panic("marks: too many phrases, or too short a one")
	}
	for i, p := range phrases {
		for back := range s.stride {
			slot := &s.slots[hash(p[back:])]
			if *slot == 0 {
				*slot, s.starts = uint8(len(s.starts)), append(s.starts, nil)
			}
			s.starts[*slot] = append(s.starts[*slot], start{i, back})
		}
	}
	return s
}

func hash(s string) uint32 {
	_ = s[gram-1]
	return (uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24) * 2654435761 >> 20
}

// In returns the phrases that text holds, with bit i set for phrase i.
func (s *Set) In(text string) (found uint64) {
	for i, stride := 0, s.stride; i+gram <= len(text); i += stride {
		slot := s.slots[hash(text[i:i+gram])]
		if slot == 0 {
			continue
		}
		for _, at := range s.starts[slot] {
			if at.back <= i && strings.HasPrefix(text[i-at.back:], s.phrases[at.phrase]) {
				found |= 1 << at.phrase
			}
		}
	}
	return found
}
