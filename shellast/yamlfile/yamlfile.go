// Package yamlfile reads the YAML files that people write by hand, program tables and oracles, and
// names the usual mistakes in them.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"

	"go.yaml.in/yaml/v3"
)

var syntaxError = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)

// Root returns the root of a file's one YAML document. Its errors start with the name and the line.
func Root(name string, data []byte) (*yaml.Node, error) {
	dec := yaml.NewDecoder(bytes.NewReader(data))
	var doc, more yaml.Node
	err := dec.Decode(&doc)
	if errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s:1: the file is empty; it starts with version: 1", name)
	}
	if err == nil {
		err = dec.Decode(&more)
	}
	switch {
	case errors.Is(err, io.EOF), err == nil && more.Content[0].Tag == "!!null":
		return doc.Content[0], nil
	case err == nil:
		return nil, fmt.Errorf("%s:%d: a second YAML document starts here; the file may hold only one", name, more.Line)
	}
	line, cause := 1, err.Error()
	if m := syntaxError.FindStringSubmatch(cause); m != nil {
		line, _ = strconv.Atoi(m[1])
		cause = m[2]
	}
	for _, mistake := range commonMistakes {
		if at := regexp.MustCompile(mistake.pattern).FindIndex(data); at != nil {
			line, cause = 1+bytes.Count(data[:at[1]], []byte("\n")), mistake.cause
			break
		}
	}
	return nil, fmt.Errorf("%s:%d: not valid YAML: %s", name, max(line, 1), cause)
}

// commonMistakes are syntax errors for which the library doesn't name the cause.
var commonMistakes = []struct{ pattern, cause string }{
	{"(?m)^```", "remove the Markdown fence"},
	{`(?m)^ *\t+\S`, "indent with spaces, not tabs"},
	{`(?m)^[^#\n]*?[:-]\x{a0}`, "a no-break space stands where a space belongs"},
	{`(?m)^[^#\n]*(?:target: *\[? *|- +)(?:\{(?:project|home)\}|\*[*/.])`,
		"put quotes around a target that starts with { or *"},
}
