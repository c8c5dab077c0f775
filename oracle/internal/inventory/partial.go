package inventory

import (
	"maps"
	"reflect"
	"slices"

	"ampstat/oracle/internal/spec"
	"ampstat/shellast"
)

// namesRecords reports whether a state file with blanks in it still tells which records it holds.
func (s *State) namesRecords(partial string) bool {
	rs, err := decode(s.Inventory, []byte(partial))
	return err == nil && rs.byID[shellast.Blank] == nil
}

// mayEqual reports whether a record with blanks can be the same as old, once its blanks are filled in.
func mayEqual(old, partial spec.Record) bool {
	return old != nil && partial != nil && maps.EqualFunc(old, partial, func(a, b any) bool {
		return hasBlank(b) || reflect.DeepEqual(a, b)
	})
}

func hasBlank(v any) bool {
	switch v := v.(type) {
	case []any:
		return slices.ContainsFunc(v, hasBlank)
	case map[string]any:
		return hasBlank(slices.Collect(maps.Values(v)))
	}
	return v == shellast.Blank
}

// doubtBlanks makes the records with blanks unsure, after partial JSON was observed as the file's text.
func (s *State) doubtBlanks() {
	for id, r := range s.now.byID {
		if hasBlank(map[string]any(r)) {
			s.doubt(id)
		}
	}
	s.seen, s.lost = nil, true
}
