package tiers

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers/internal/rule"
)

// Settings are the permission settings of one or more files. A nil one is no settings.
// They are safe for concurrent use.
type Settings struct {
	allow, ask, deny  []rule.Rule
	dirs              []string
	classifyAllShell  bool
	blockOutsideReads bool
	defaultMode       parse.Mode
	warnings          []string
}

// Load reads Claude Code settings files. Their lists merge, and a later file's switch beats an earlier one's.
func Load(files ...string) (*Settings, error) {
	s := &Settings{}
	for _, name := range files {
		data, err := readText(name)
		if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
			err = pathErr.Err
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		f := settingsFile{Settings: s, name: name, text: string(data)}
		if abs, err := filepath.Abs(name); err == nil {
			f.dir, _ = shellast.Abs(filepath.Dir(abs), shellast.Env{})
		}
		if f.parse(); f.err != nil {
			return nil, f.err
		}
	}
	return s, nil
}

// Warnings lists, each with its file and line, what the files hold that may not do what it seems to.
func (s *Settings) Warnings() []string {
	if s == nil {
		return nil
	}
	return slices.Clone(s.warnings)
}

// DefaultMode returns the mode that sessions should start in, or "".
func (s *Settings) DefaultMode() parse.Mode {
	if s == nil {
		return ""
	}
	return s.defaultMode
}

// ParameterRules lists the deny and ask rules that can match only a Call that has its Args.
func (s *Settings) ParameterRules() (rules []string) {
	if s == nil {
		return nil
	}
	for _, r := range slices.Concat(s.deny, s.ask) {
		if r.ByParameter() {
			rules = append(rules, r.Text)
		}
	}
	return rules
}

// With returns s with more deny and ask rules.
func (s *Settings) With(deny, ask []string) (*Settings, error) {
	var out Settings
	if s != nil {
		out = *s
	}
	out.deny, out.ask = slices.Clip(out.deny), slices.Clip(out.ask)
	for i, text := range slices.Concat(deny, ask) {
		r, _, err := rule.Parse(text, false, "")
		if err != nil {
			return nil, fmt.Errorf("rule %q: %w", text, err)
		}
		if i < len(deny) {
			out.deny = append(out.deny, r)
		} else {
			out.ask = append(out.ask, r)
		}
	}
	return &out, nil
}
