package corpus

import (
	"cmp"

	"ampstat/corpus/internal/knownfiles"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
)

// A step is one call on its way through the stages.
type step struct {
	call    *parse.Call
	env     shellast.Env
	effects []shellast.Effect

	isShell bool
	shell   shellast.Analysis // of its last shell command

	before  func(path string) knownfiles.Content // what was known when it began
	written map[string]knownfiles.Content        // by its file tools

	ruling oracle.Ruling
	after  knownfiles.Aftermath
}

// viaFileTool marks the effects of file tools, in stored ledgers too, so its text must not change.
const viaFileTool = "the tool's path"

// newStep returns the step that all of w's calls take in turn.
func (w *walker) newStep() *step {
	s := &step{before: w.content, written: map[string]knownfiles.Content{}}
	s.env = shellast.Env{Home: w.rec.Home, World: w, Output: s.after.Output}
	return s
}

// resolve moves s on to c, and finds its effects.
func (w *walker) resolve(s *step, c *parse.Call) {
	clear(s.written)
	*s = step{call: c, env: s.env, before: s.before, written: s.written, after: knownfiles.After(c)}
	s.env.Cwd, s.env.Branch = cmp.Or(w.abs(c.Cwd), w.cwd), cmp.Or(c.Branch, w.branch)
	for _, op := range c.Ops {
		switch op.Kind {
		case parse.OpInert:
		case parse.OpShell, parse.OpPowerShell:
			w.resolveShell(s, op)
		case parse.OpMCP:
			s.effects = append(s.effects, w.opts.Resolver.MCP(op.Path, op.Text, s.env).Effects...)
		case parse.OpFetch:
			s.effects = append(s.effects, shellast.Effect{Verb: shellast.Read, Kind: shellast.URL, Target: op.Text, Certainty: shellast.Exact})
		case parse.OpRead, parse.OpSearch, parse.OpWrite, parse.OpEdit, parse.OpDelete, parse.OpMove:
			w.resolveFile(s, op)
		default:
			s.effects = append(s.effects, shellast.Effect{
				Verb: shellast.Run, Kind: shellast.Program, Target: c.Tool, Certainty: shellast.Unknown,
				Provenance: cmp.Or(op.Text, "the tool is not known"),
			})
		}
	}
}

func (w *walker) resolveShell(s *step, op parse.Op) {
	env := s.env
	if op.Path != "" {
		if dir, ok := shellast.Abs(op.Path, env); !ok {
			env.Cwd, env.Branch = "", ""
		} else if dir != env.Cwd {
			env.Cwd, env.Branch = dir, ""
		}
		if len(s.call.Ops) == 1 {
			s.env.Cwd = env.Cwd
		}
	}
	if changesOf(s.effects) != ChangesNo {
		env.World = nil // an earlier part of the call has moved on from what is known
	}
	if s.call.Gate.Decision != parse.Allowed {
		env.Output = nil // a denial may quote the command, but shows nothing that it did
	}
	if s.isShell = true; op.Kind == parse.OpPowerShell {
		s.shell = w.opts.Resolver.PowerShell(op.Text, env)
	} else {
		s.shell = w.opts.Resolver.Shell(op.Text, env)
	}
	s.add(s.shell.Effects)
	if len(s.call.Ops) > 1 {
		s.shell.Shows = ""
	}
}

func (w *walker) resolveFile(s *step, op parse.Op) {
	if op.Kind == parse.OpSearch {
		op.Path = cmp.Or(op.Path, ".")
	}
	path, known := shellast.Abs(op.Path, s.env)
	result := &s.call.Result
	if known && len(s.call.Ops) == 1 && op.Kind != parse.OpSearch && result.File != (parse.Text{}) {
		if !w.tracked(path) {
			w.files[path] = knownfiles.Shown(result.File, w.files.Get(path))
		} else if result.File.Whole() {
			w.see(path, knownfiles.Literal(result.File.String()))
		}
	}
	old, rewritten := s.written[path]
	if !rewritten {
		old = w.content(path)
	}
	switch op.Kind {
	case parse.OpWrite:
		w.write(s, op.Path, knownfiles.Literal(op.Text))
	case parse.OpEdit:
		w.write(s, op.Path, old.Edited(op.Edits))
	case parse.OpDelete:
		s.addFile(shellast.Delete, op.Path)
	case parse.OpMove:
		s.addFile(shellast.Delete, op.Path)
		w.write(s, op.Text, old)
	default:
		s.addFile(shellast.Read, op.Path)
	}
}

// add takes effects over.
func (s *step) add(effects []shellast.Effect) {
	if s.effects == nil && len(effects) > 0 {
		s.effects = effects
	} else {
		s.effects = append(s.effects, effects...)
	}
}

// addFile adds a file tool's effects, and returns the one on the file itself, or nil if it is a device.
func (s *step) addFile(verb shellast.Verb, path string) *shellast.Effect {
	effects := shellast.FileEffects(verb, path, s.env)
	if len(effects) == 0 {
		return nil
	}
	if verb != shellast.Read {
		effects[0].Provenance = viaFileTool
	}
	s.add(effects)
	return &s.effects[len(s.effects)-len(effects)]
}

func (w *walker) write(s *step, path string, content knownfiles.Content) {
	e := s.addFile(shellast.Write, path)
	if e == nil || e.Certainty != shellast.Exact {
		return
	}
	if s.call.Result.Created && len(s.call.Ops) == 1 {
		e.Traits |= shellast.Create
	}
	s.written[e.Target] = content
	if w.tracked(e.Target) {
		if text, ok := content(); ok {
			e.Content = &text
		}
	}
}

// content returns what a write leaves in its file, if the call shows that.
func (s *step) content(e shellast.Effect) (knownfiles.Content, bool) {
	if e.Verb != shellast.Write || e.Kind != shellast.File || e.Certainty != shellast.Exact || e.Host != "" {
		return nil, false
	}
	if e.Content != nil {
		return knownfiles.Literal(*e.Content), true
	}
	content, ok := s.written[e.Target]
	return content, ok && e.Provenance == viaFileTool
}

// texts returns a written file's content before and after, if both are known.
func (s *step) texts(e shellast.Effect) (before, after string, ok bool) {
	content, ok := s.content(e)
	if !ok {
		return "", "", false
	}
	if before, ok = s.before(e.Target)(); !ok && e.Traits.Has(shellast.Create) {
		before, ok = "{}", true
	}
	if ok {
		after, ok = content()
	}
	return before, after, ok
}
