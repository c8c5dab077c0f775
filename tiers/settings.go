package tiers

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers/internal/rule"
)

// Settings are the permission settings of one or more files. A nil *Settings holds none.
// They are safe for concurrent use.
type Settings struct {
	allow, ask, deny  []*rule.Rule
	dirs              []string
	classifyAllShell  bool
	blockOutsideReads bool
	sandbox           bool
	sandboxAllows     bool // autoAllowBashIfSandboxed
	defaultMode       parse.Mode
	warnings          []string
}

// Load reads Claude Code settings files.
// Their lists merge, and a later file's switch beats an earlier one's.
func Load(files ...string) (*Settings, error) {
	s := &Settings{sandboxAllows: true}
	for _, name := range files {
		text, err := readText(name)
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		f := settingsFile{Settings: s, name: name, text: text}
		if abs, err := filepath.Abs(name); err == nil {
			f.dir, _ = shellast.Abs(filepath.Dir(abs), shellast.Env{})
		}
		f.parse()
		if f.err != nil {
			return nil, f.err
		}
	}
	return s, nil
}

var noSettings Settings

func (s *Settings) orEmpty() *Settings { return cmp.Or(s, &noSettings) }

// sandboxed reports whether the sandbox may pass a Bash command unreviewed.
func (s *Settings) sandboxed() bool { return s.sandbox && s.sandboxAllows }

// Warnings lists, each with its file and line, what the files hold that may not do what it seems to.
func (s *Settings) Warnings() []string { return slices.Clone(s.orEmpty().warnings) }

// DefaultMode returns the mode that sessions should start in, or "".
func (s *Settings) DefaultMode() parse.Mode { return s.orEmpty().defaultMode }

// ParameterRules lists the deny and ask rules that can match only a Request that has its Args.
func (s *Settings) ParameterRules() (rules []string) {
	s = s.orEmpty()
	for _, r := range slices.Concat(s.deny, s.ask) {
		if r.ByParameter() {
			rules = append(rules, r.Text)
		}
	}
	return rules
}
