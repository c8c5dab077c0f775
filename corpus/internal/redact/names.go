package redact

import (
	"slices"
	"strings"
)

// A grade is how surely a name says that its value is a secret.
type grade uint8

const (
	plain     grade = iota
	weak            // only if the value is long and looks random
	generated       // a token or key
	chosen          // a password, which a person may have made of ordinary words
)

func gradeOf(name string) grade {
	for _, n := range secretNames {
		if hasEnding(name, n.ending) {
			return n.grade
		}
	}
	cut := max(strings.LastIndexByte(name, '_'), strings.LastIndexByte(name, '-'))
	switch last := name[cut+1:]; {
	case cut > 0 && oneOf(last, lastWords):
		return chosen
	case oneOf(last, weakNames):
		return weak
	}
	return plain
}

// hasEnding matches the end of name to lower-case letters. It ignores case, and inner - and _.
func hasEnding(name, ending string) bool {
	left := len(ending)
	for i := len(name) - 1; i >= 0 && left > 0; i-- {
		switch c := name[i]; {
		case c|0x20 == ending[left-1]:
			left--
		case c != '_' && c != '-', left == len(ending):
			return false
		}
	}
	return left == 0
}

func oneOf(word string, list []string) bool {
	return slices.ContainsFunc(list,
		func(s string) bool { return len(s) == len(word) && strings.EqualFold(s, word) })
}
