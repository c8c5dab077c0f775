package inventory

import (
	"maps"
	"reflect"
	"slices"

	"ampstat/oracle/internal/spec"
	"ampstat/shellast"
)

// legible reports whether a sketch of the state file tells which records it holds.
func (s *Stock) legible(sketch string) bool {
	rs, err := decode(s.Inventory, []byte(sketch))
	return err == nil && rs.byID[shellast.Blank] == nil
}

// mayEqual reports whether a sketched record can be the same as old, once its blanks are filled in.
func mayEqual(old, sketched spec.Record) bool {
	return old != nil && sketched != nil && maps.EqualFunc(old, sketched, func(a, b any) bool {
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

// doubtBlanks follows a See of a sketch, which is not the file's real text.
func (s *Stock) doubtBlanks() {
	for id, r := range s.now.byID {
		if hasBlank(map[string]any(r)) {
			s.doubt(id)
		}
	}
	s.seen, s.lost = nil, true
}
