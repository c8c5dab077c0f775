package tiers

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ampstat/parse"
	"ampstat/tiers/internal/rule"
)

// maxSettings bounds a settings file, so that a log given by mistake is refused at once.
const maxSettings = 64 << 20

// readText reads a file as UTF-8, or in the encoding that its byte order mark names.
func readText(name string) (string, error) {
	f, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }()
	decoded := transform.NewReader(f, unicode.BOMOverride(transform.Nop))
	data, err := io.ReadAll(io.LimitReader(decoded, maxSettings+1))
	switch {
	case len(data) > maxSettings:
		return "", errors.New("over 64 MB, which is too large for a settings file")
	case bytes.IndexByte(data, 0) >= 0:
		return "", errors.New("not UTF-8 text, nor UTF-16 with a byte order mark")
	}
	return string(data), err
}

// A settingsFile adds one file to Settings, and keeps its first mistake.
type settingsFile struct {
	*Settings
	name, dir, text string
	err             error
}

// position returns the "file:line: " with which a message about that offset starts.
func (f *settingsFile) position(offset int) string {
	return fmt.Sprintf("%s:%d: ", f.name, f.line(offset))
}

func (f *settingsFile) line(offset int) int {
	return 1 + strings.Count(f.text[:min(max(offset, 0), len(f.text))], "\n")
}

func (f *settingsFile) fail(offset int, format string, args ...any) {
	if f.err == nil {
		f.err = errors.New(f.position(offset) + fmt.Sprintf(format, args...))
	}
}

func (f *settingsFile) warn(offset int, format string, args ...any) {
	f.warnings = append(f.warnings, f.position(offset)+fmt.Sprintf(format, args...))
}

func (f *settingsFile) parse() {
	if !f.valid() {
		return
	}
	found := false
	for key, value := range f.members(gjson.Parse(f.text), "the file") {
		switch key {
		case "permissions":
			found = true
			f.permissions(value)
		case "autoMode":
			found = true
			for key, value := range f.members(value, `"autoMode"`) {
				if key == "classifyAllShell" {
					f.flag(key, value, &f.classifyAllShell)
				}
			}
		case "sandbox":
			found = true
			for key, value := range f.members(value, `"sandbox"`) {
				switch key {
				case "enabled":
					f.flag(key, value, &f.sandbox)
				case "autoAllowBashIfSandboxed":
					f.flag(key, value, &f.sandboxAllows)
				}
			}
		case "allow", "ask", "deny", "additionalDirectories":
			f.fail(value.Index, `%q belongs inside "permissions"`, key)
		default:
			if k := strings.ToLower(strings.TrimSpace(key)); k == "permissions" || k == "permission" {
				f.fail(value.Index, `%q must be spelled "permissions"`, key)
			}
		}
	}
	if !found {
		f.warn(0, `no "permissions" key, so the file changes nothing`)
	}
}

func (f *settingsFile) valid() bool {
	if strings.TrimSpace(f.text) == "" {
		f.fail(0, "the file is empty")
		return false
	}
	// Unlike gjson, encoding/json says where the mistake is.
	syntax, bad := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(f.text), new(json.RawMessage)))
	if !bad {
		return true
	}
	at := min(max(int(syntax.Offset)-1, 0), len(f.text)-1)
	cause := syntax.Error()
	switch c := f.text[at]; {
	case c == '/' || c == '#':
		cause = "JSON has no comments"
	case (c == ']' || c == '}') && strings.HasSuffix(strings.TrimSpace(f.text[:at]), ","):
		cause = "a comma before " + string(c)
	case c == '\'' || strings.HasPrefix(f.text[at:], "“"):
		cause = "strings take straight double quotes"
	}
	f.fail(at, "not valid JSON: %s", cause)
	return false
}

// members yields an object's keys and their values, unless null.
// Of a repeated key it yields the last, as the client does.
func (f *settingsFile) members(object gjson.Result, what string) iter.Seq2[string, gjson.Result] {
	return func(yield func(string, gjson.Result) bool) {
		if !object.IsObject() {
			f.fail(object.Index, "%s must be a JSON object", what)
			return
		}
		last := map[string]int{}
		for key, value := range object.ForEach {
			last[key.Str] = value.Index
		}
		for key, value := range object.ForEach {
			if last[key.Str] != value.Index {
				f.warn(value.Index, "%q stands twice, and only the later one counts", key.Str)
			} else if value.Type != gjson.Null && !yield(key.Str, value) {
				return
			}
		}
	}
}

func (f *settingsFile) permissions(object gjson.Result) {
	for key, value := range f.members(object, `"permissions"`) {
		switch key {
		case "allow", "ask", "deny":
			f.rules(key, value, f.list(List(key)))
		case "additionalDirectories":
			for _, dir := range f.stringList(key, value) {
				f.dirs = append(f.dirs, dir.Str)
			}
		case "defaultMode":
			f.defaultMode = parse.Mode(value.Str)
		case "blockReadsOutsideWorkingDirectories":
			f.flag(key, value, &f.blockOutsideReads)
		case "disableBypassPermissionsMode", "disableAutoMode", "skipDangerousModePermissionPrompt":
		// These don't bear on routing.
		default:
			f.warn(value.Index, `unknown key %q under "permissions"; `+
				"the lists are allow, ask, deny and additionalDirectories", key)
		}
	}
}

func (f *settingsFile) rules(key string, list gjson.Result, into *[]*rule.Rule) {
	for _, item := range f.stringList(key, list) {
		r, warning, err := rule.Parse(item.Str, key == "allow", f.dir)
		if err != nil {
			f.fail(item.Index, "%s rule %q: %v", key, item.Str, err)
			return
		}
		if warning != "" {
			f.warn(item.Index, "%s rule %q: %s", key, item.Str, warning)
		}
		r.File, r.Line = f.name, f.line(item.Index)
		r.Narrow(*into)
		*into = append(*into, r)
	}
}

func (f *settingsFile) stringList(key string, list gjson.Result) (items []gjson.Result) {
	if !list.IsArray() {
		f.fail(list.Index, "%q must be a list of strings", key)
		return nil
	}
	for _, item := range list.ForEach {
		if item.Type != gjson.String {
			f.fail(item.Index, "%q must hold only strings", key)
		}
		items = append(items, item)
	}
	return items
}

func (f *settingsFile) flag(key string, value gjson.Result, into *bool) {
	if !value.IsBool() {
		f.fail(value.Index, "%q must be true or false", key)
	}
	*into = value.Bool()
}
