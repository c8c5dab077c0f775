package inventory

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"ampstat/oracle/internal/spec"
)

// records is an inventory's state: its records by id, and their order. Records are never changed in place.
type records struct {
	ids  []string
	byID map[string]spec.Record
}

func (rs *records) put(id string, r spec.Record) {
	if rs.byID == nil {
		rs.byID = map[string]spec.Record{}
	}
	if _, ok := rs.byID[id]; !ok {
		rs.ids = append(rs.ids, id)
	}
	rs.byID[id] = r
}

func (rs *records) remove(id string) {
	delete(rs.byID, id)
	rs.ids = slices.DeleteFunc(rs.ids, func(x string) bool { return x == id })
}

func (rs *records) clone() records {
	var c records
	for _, id := range rs.ids {
		c.put(id, rs.byID[id])
	}
	return c
}

// diff returns the ids of the records that were changed, removed or added in next.
func (rs *records) diff(next records) []string {
	var ids []string
	for _, id := range rs.ids {
		if !reflect.DeepEqual(rs.byID[id], next.byID[id]) {
			ids = append(ids, id)
		}
	}
	for _, id := range next.ids {
		if rs.byID[id] == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

func declared(inv *spec.Inventory) records {
	var rs records
	for _, r := range inv.Resources {
		rs.put(r.Text(inv.ID), r)
	}
	return rs
}

// decode reads a state file or a snapshot. A bare id stands for the record that the inventory declares.
func decode(inv *spec.Inventory, data []byte) (records, error) {
	lists, err := listsOf(inv, bytes.TrimPrefix(data, []byte("\ufeff")))
	if err != nil {
		return records{}, err
	}
	var rs records
	known := declared(inv)
	for _, entry := range lists {
		r, isRecord := entry.(map[string]any)
		if id, bare := entry.(string); bare {
			if r = known.byID[id]; r == nil {
				r = spec.Record{inv.ID: id}
			}
		} else if !isRecord {
			return records{}, errors.New("a list holds something that is not a record")
		}
		id := spec.Record(r).Text(inv.ID)
		if id == "" || rs.byID[id] != nil {
			return records{}, fmt.Errorf("a record's %s is missing or repeated", inv.ID)
		}
		rs.put(id, r)
	}
	return rs, nil
}

func listsOf(inv *spec.Inventory, data []byte) ([]any, error) {
	var doc any
	if err := json.Unmarshal(data, &doc); err != nil {
		return nil, errors.New("it is not valid JSON")
	}
	if list, ok := doc.([]any); ok && inv.Lists == nil {
		return list, nil
	}
	top, _ := doc.(map[string]any)
	if failures, _ := top[inv.Errors].([]any); len(failures) > 0 {
		return nil, fmt.Errorf("its %s is not empty", inv.Errors)
	}
	if inv.Lists == nil {
		return nil, errors.New("it is not a list")
	}
	var all []any
	for _, key := range inv.Lists {
		list, ok := top[key].([]any)
		if !ok {
			return nil, fmt.Errorf("it has no list %q", key)
		}
		all = append(all, list...)
	}
	return all, nil
}

// encode writes the state file as the benchmark's own programs do.
func encode(inv *spec.Inventory, rs records) string {
	list := []spec.Record{}
	for _, id := range rs.ids {
		list = append(list, rs.byID[id])
	}
	var b strings.Builder
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", strings.Repeat(" ", inv.Indent))
	// Records come from JSON, so encoding them can't fail.
	if inv.Lists == nil {
		_ = enc.Encode(list)
	} else {
		_ = enc.Encode(map[string][]spec.Record{inv.Lists[0]: list})
	}
	return b.String()
}
