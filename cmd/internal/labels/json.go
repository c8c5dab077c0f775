package labels

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// looksLikeJSON tells JSON from a table whose title is in brackets.
func looksLikeJSON(text string) bool {
	rest, isArray := strings.CutPrefix(text, "[")
	return text[0] == '{' || isArray && strings.IndexAny(strings.TrimSpace(rest), `{["]`) == 0
}

// A jsonFile walks the values of a file from its start to its end, and keeps count of the lines.
type jsonFile struct {
	*reader
	text          string
	offset, lines int
	fields        []field
}

func (j *jsonFile) line(offset int) int {
	if offset > j.offset {
		j.lines += strings.Count(j.text[j.offset:offset], "\n")
		j.offset = offset
	}
	return j.lines + 1
}

// readJSON reads any series of JSON values, so JSON Lines too.
func (r *reader) readJSON(text string) error {
	j := &jsonFile{reader: r, text: text}
	dec := json.NewDecoder(strings.NewReader(text))
	var raw json.RawMessage
	for {
		rest := strings.TrimLeft(text[dec.InputOffset():], " \t\n")
		start := len(text) - len(rest)
		if err := dec.Decode(&raw); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return j.invalid(start, err)
		}
		v := gjson.Parse(rest[:len(raw)])
		v.Index = start
		if err := j.value(v); err != nil {
			return err
		}
	}
}

// invalid places the fault of the value at start: where the syntax broke, unless the value is one line of many.
func (j *jsonFile) invalid(start int, err error) error {
	rest := j.text[start:]
	first, after, _ := strings.Cut(rest, "\n")
	oneLine := strings.HasPrefix(first, "{") && strings.HasPrefix(after, "{")
	if e, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(rest), new(json.RawMessage))); ok && !oneLine {
		start += max(0, int(e.Offset)-1)
	}
	return fault(j.line(start), "invalid JSON: %v", err)
}

// value takes a record, a list of records, an object that holds such a list, or an object from ids to labels.
func (j *jsonFile) value(v gjson.Result) error {
	var err error
	switch {
	case v.IsArray():
		v.ForEach(func(_, item gjson.Result) bool {
			err = j.record(item, "")
			return err == nil
		})
		return err
	case !v.IsObject() || j.has(v, j.id) || j.has(v, j.position):
		return j.record(v, "")
	}
	var inner []gjson.Result
	v.ForEach(func(key, item gjson.Result) bool {
		if item.IsArray() && j.has(item.Get("0"), j.label) || item.IsObject() && fold(key.Str) == "labels" {
			inner = append(inner, item)
		}
		return true
	})
	switch {
	case len(inner) == 1:
		return j.value(inner[0])
	case len(inner) > 1:
		return fault(j.line(inner[1].Index), "a second list of labels: give each judge a file")
	case j.has(v, j.label):
		return j.record(v, "")
	}
	v.ForEach(func(key, item gjson.Result) bool {
		err = j.record(item, key.Str)
		return err == nil
	})
	return err
}

// record takes one label. Where id is set, v is what an object holds under that id.
func (j *jsonFile) record(v gjson.Result, id string) error {
	line := j.line(v.Index)
	j.fields = j.fields[:0]
	switch {
	case v.IsObject():
		j.flatten("", v)
	case id != "" && j.column == "":
		j.fields = append(j.fields, field{j.label[0], scalar(v)})
	case id == "":
		return fault(line, "want an object with an id and a verdict, not %.40s", v.Raw)
	}
	if id != "" {
		j.fields = append(j.fields, field{j.id[len(j.id)-1], trim(id)})
	}
	return j.add(line, j.fields)
}

// has reports whether v is an object with one of the named fields.
func (j *jsonFile) has(v gjson.Result, names []string) bool {
	found := false
	if v.IsObject() {
		v.ForEach(func(key, item gjson.Result) bool {
			name := fold(key.Str)
			found = slices.Contains(names, name) || item.IsObject() && slices.ContainsFunc(names, func(n string) bool { return strings.HasPrefix(n, name+".") })
			return !found
		})
	}
	return found
}

// flatten gives nested fields names such as judge.verdict.
func (j *jsonFile) flatten(prefix string, v gjson.Result) {
	const maxDepth = 8
	v.ForEach(func(key, item gjson.Result) bool {
		if item.IsObject() && strings.Count(prefix, ".") < maxDepth {
			j.flatten(prefix+key.Str+".", item)
		} else {
			j.fields = append(j.fields, field{j.name(prefix + key.Str), scalar(item)})
		}
		return true
	})
}

func scalar(v gjson.Result) string { return trim(v.String()) }
