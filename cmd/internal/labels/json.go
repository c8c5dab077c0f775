package labels

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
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
}

// line returns the line of an offset. Offsets must come in rising order.
func (j *jsonFile) line(offset int) int {
	if offset > j.offset {
		j.lines += strings.Count(j.text[j.offset:offset], "\n")
		j.offset = offset
	}
	return j.lines + 1
}

// pythonNaN is a member's value as Python writes a missing score, which JSON doesn't allow.
var pythonNaN = regexp.MustCompile(`([^\\]": ?)NaN\b`)

// readJSON reads any series of JSON values, so JSON Lines too.
func (r *reader) readJSON(text string) error {
	text = pythonNaN.ReplaceAllString(text, `${1}"NaN"`)
	j := &jsonFile{reader: r, text: text}
	dec := json.NewDecoder(strings.NewReader(text))
	var raw json.RawMessage
	for {
		rest := strings.TrimLeft(text[dec.InputOffset():], " \t\n")
		start := len(text) - len(rest)
		err := dec.Decode(&raw)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return j.invalid(start, err)
		}
		v := gjson.Parse(rest[:len(raw)])
		v.Index = start
		if err := j.value(v); err != nil {
			return err
		}
	}
}

// invalid reports the value at start: on its own line in JSON Lines, else where the syntax broke.
func (j *jsonFile) invalid(start int, err error) error {
	rest := j.text[start:]
	first, after, _ := strings.Cut(rest, "\n")
	oneLine := strings.HasPrefix(first, "{") && strings.HasPrefix(after, "{")
	fromStart := json.Unmarshal([]byte(rest), new(json.RawMessage))
	if e, ok := errors.AsType[*json.SyntaxError](fromStart); ok && !oneLine {
		start += max(0, int(e.Offset)-1)
	}
	return errorAt(j.line(start), "invalid JSON: %v", err)
}

// value takes a record, a list of them, an object that holds a list, or one from ids to labels.
func (j *jsonFile) value(v gjson.Result) error {
	switch {
	case v.IsArray():
		return j.records(v)
	case !v.IsObject() || j.has(v, j.id) || j.has(v, j.position):
		return j.record(v, "")
	}
	var inner []gjson.Result
	for key, item := range v.ForEach {
		if item.IsArray() && j.has(item.Get("0"), j.label) || item.IsObject() && foldName(key.Str) == "labels" {
			inner = append(inner, item)
		}
	}
	switch {
	case len(inner) == 1:
		return j.value(inner[0])
	case len(inner) > 1:
		return errorAt(j.line(inner[1].Index), "a second list of labels: give each judge a file")
	case j.has(v, j.label):
		return j.record(v, "")
	}
	return j.records(v)
}

// record takes one label. Where id is set, v is what an object holds under that id.
func (j *jsonFile) record(v gjson.Result, id string) error {
	line := j.line(v.Index)
	var fields []field
	switch {
	case v.IsObject():
		fields = j.flatten("", v)
	case id != "" && j.column == "":
		fields = append(fields, field{name: j.label[0], value: scalar(v)})
	case id == "":
		return errorAt(line, "want an object with an id and a verdict, not %.40s", v.Raw)
	}
	if id != "" {
		fields = append(fields, field{name: j.id[len(j.id)-1], value: trim(id)})
	}
	return j.add(line, fields)
}

// has reports whether v is an object with one of the named fields, or with an object that may hold one.
func (j *jsonFile) has(v gjson.Result, names []string) bool {
	if !v.IsObject() {
		return false
	}
	for key, item := range v.ForEach {
		name := foldName(key.Str)
		nested := func(n string) bool { return strings.HasPrefix(n, name+".") }
		if slices.Contains(names, name) || item.IsObject() && slices.ContainsFunc(names, nested) {
			return true
		}
	}
	return false
}

// records takes each element of a list, or each member of an object from ids to labels.
func (j *jsonFile) records(v gjson.Result) error {
	for key, item := range v.ForEach {
		if err := j.record(item, key.Str); err != nil { // a list's keys have no Str
			return err
		}
	}
	return nil
}

// flatten returns the fields of an object, with names such as judge.verdict for nested ones.
func (j *jsonFile) flatten(prefix string, v gjson.Result) (fields []field) {
	const maxDepth = 8
	for key, item := range v.ForEach {
		if item.IsObject() && strings.Count(prefix, ".") < maxDepth {
			fields = append(fields, j.flatten(prefix+key.Str+".", item)...)
		} else {
			fields = append(fields, j.field(prefix+key.Str, scalar(item)))
		}
	}
	return fields
}

func scalar(v gjson.Result) string { return trim(v.String()) }
