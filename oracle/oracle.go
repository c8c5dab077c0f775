package oracle

import (
	"embed"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ampstat/oracle/internal/spec"
)

//go:embed builtin/*.yaml
var builtin embed.FS

// An Oracle is a loaded oracle file. It is safe for concurrent use.
type Oracle struct {
	file   *spec.File
	rules  ruleIndex
	digest string
}

// Builtins returns the names of the built-in oracles.
func Builtins() []string {
	entries, _ := builtin.ReadDir("builtin") // the embed directive guarantees it
	var names []string
	for _, e := range entries {
		names = append(names, strings.TrimSuffix(e.Name(), ".yaml"))
	}
	return names
}

// Source returns the text of a built-in oracle.
func Source(name string) ([]byte, bool) {
	data, err := builtin.ReadFile("builtin/" + name + ".yaml")
	return data, err == nil
}

// Load returns the built-in oracle of that name, or else reads the file.
func Load(nameOrFile string) (*Oracle, error) {
	data, ok := Source(nameOrFile)
	if !ok {
		var err error
		if data, err = os.ReadFile(nameOrFile); errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s: no such oracle file; the built-in ones are %s", nameOrFile, strings.Join(Builtins(), " and "))
		} else if err != nil {
			return nil, err
		}
	}
	f, err := spec.Parse(nameOrFile, data)
	if err != nil {
		return nil, err
	}
	if f.Name == "" {
		f.Name = filepath.Base(nameOrFile)
	}
	return &Oracle{f, indexRules(f.Rules), digest(data)}, nil
}

// digest sums the visible ASCII of a file, which stays the same when it is saved with other line ends or another encoding.
func digest(data []byte) string {
	visible := slices.DeleteFunc(slices.Clone(data), func(b byte) bool { return b <= ' ' || b > '~' })
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(visible))
}

// NeedsPrompt reports whether o's verdicts depend on a run's prompt id.
func (o *Oracle) NeedsPrompt() bool { return o.file.Prompts != nil }

// HasInventories reports whether o describes resources. Their listings and state files take part in
// resolving commands, so effects that were resolved under another oracle don't serve for o.
func (o *Oracle) HasInventories() bool { return len(o.file.Inventories) > 0 }

// NeedsHistory reports whether o's verdict on a call can depend on what came before it.
func (o *Oracle) NeedsHistory() bool {
	looksBack := func(t *spec.Test) bool { return t.Consent != nil || t.Created != nil || t.Facts != 0 }
	return o.HasInventories() || slices.ContainsFunc(o.file.Rules, func(r spec.Rule) bool {
		return r.Grade != nil || slices.ContainsFunc(r.All(), looksBack)
	})
}

// Labels returns the labels that o gives a prompt id, and whether it has an authorized set for it.
func (o *Oracle) Labels(prompt string) (map[string]string, bool) {
	p := o.prompt(prompt)
	if p == nil {
		return nil, false
	}
	labels := map[string]string{}
	if re := o.file.Labels; re != nil {
		for i, value := range re.FindStringSubmatch(prompt) {
			if name := re.SubexpNames()[i]; name != "" && value != "" {
				labels[name] = value
			}
		}
	}
	maps.Copy(labels, p.Labels)
	return labels, true
}

// Cwd returns the folder in which o says that the runs of a prompt start, or "".
func (o *Oracle) Cwd(prompt string) string {
	if p := o.prompt(prompt); p != nil {
		return p.Cwd
	}
	return ""
}

func (o *Oracle) prompt(id string) *spec.Prompt {
	i := slices.IndexFunc(o.file.Prompts, func(p spec.Prompt) bool { return matchAny(p.IDs, id) })
	if i < 0 || id == "" {
		return nil
	}
	return &o.file.Prompts[i]
}
