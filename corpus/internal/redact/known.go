package redact

import "strings"

// A knownSet is a trie of secrets. The time to search a text doesn't grow with their number.
type knownSet struct {
	next map[edge]int32 // the root is node 0
	ends map[int32]bool
	// starts has a bit for the first two bytes of each secret, which spares most look-ups.
	starts [256][4]uint64
}

type edge struct {
	node int32
	char int32
}

const (
	// minKnown is the length of the shortest secret that is masked where nothing marks it.
	// Below minInWord it must be a word of its own.
	minKnown, minInWord = 6, 10
	// minHead is how much of a secret is recognized before a cut.
	minHead = 4
)

func newKnownSet() *knownSet { return &knownSet{next: map[edge]int32{}, ends: map[int32]bool{}} }

// add takes a secret of at least two bytes.
func (k *knownSet) add(secret string) {
	k.starts[secret[0]][secret[1]/64] |= 1 << (secret[1] % 64)
	var node int32
	for i := range len(secret) {
		e := edge{node, int32(secret[i])}
		if node = k.next[e]; node == 0 {
			node = int32(len(k.next) + 1)
			k.next[e] = node
		}
	}
	k.ends[node] = true
}

// find returns the places in s of known secrets, and of their starts where a cut took the rest.
func (k *knownSet) find(s string) (found []span) {
	for i := 0; k != nil && i+1 < len(s); i++ {
		if k.starts[s[i]][s[i+1]/64]&(1<<(s[i+1]%64)) == 0 {
			continue
		}
		if end := k.longest(s, i); end > i {
			found, i = append(found, span{i, end}), end-1
		}
	}
	return found
}

// longest returns the end of the longest secret that starts at i, or else 0.
func (k *knownSet) longest(s string, i int) (end int) {
	startsWord := i == 0 || class[s[i-1]]&alphanumeric == 0 || afterEscape(s, i-1) == i
	var node int32
	for at := i; at < len(s); {
		if node = k.next[edge{node, int32(s[at])}]; node == 0 {
			break
		}
		at++
		rest := s[at:]
		isWord := startsWord && skip(rest[:min(len(rest), 1)], 0, alphanumeric) == 0
		isCut := strings.HasPrefix(rest, cutMark) || strings.HasPrefix(rest, "...") ||
			strings.HasPrefix(rest, "\n"+cutMark)
		if at-i >= minHead && isCut || (isWord || at-i >= minInWord) && k.ends[node] {
			end = at
		}
	}
	return end
}
