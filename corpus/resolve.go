package corpus

import (
	"cmp"
	"slices"
	"strings"

	"ampstat/corpus/internal/knownfiles"
	"ampstat/corpus/internal/ledger"
	"ampstat/parse"
	"ampstat/shellast"
)

// A resolution is the finding of one call's effects.
type resolution struct {
	*resolver
	call    *parse.Call
	env     shellast.Env
	result  *knownfiles.Result
	effects []shellast.Effect

	isShell bool
	shell   shellast.Analysis // of the call's last shell command
	// written holds what the call's file tools leave in each file, and byTool which effects are theirs.
	written map[string]knownfiles.Content
	byTool  map[int]bool
}

// resolve gives a call's row its folder, its effects and its evidence. What the resolver knows
// stays as it is until advance.
func (rs *resolver) resolve(c *parse.Call, row *Row) *resolution {
	r := &resolution{resolver: rs, call: c, result: knownfiles.ResultOf(c)}
	r.env = shellast.Env{
		Cwd: cmp.Or(abs(c.Cwd), rs.cwd), Branch: cmp.Or(c.Branch, rs.branch), Home: rs.session.Home,
		Parser: &rs.parser, World: rs, Links: rs.links, Tasks: rs.tasks, HoldsSecret: rs.owners.HoldsSecret, Output: r.result.Output,
	}
	r.env.Branch = cmp.Or(r.env.Branch, rs.owners.Branch(r.env.Cwd))
	for _, op := range c.Ops {
		if r.addDescribed(op) {
			continue
		}
		switch op.Kind {
		case parse.OpInert:
		case parse.OpShell, parse.OpPowerShell, parse.OpPython:
			r.addShell(op)
		case parse.OpMCP:
			r.effects = append(r.effects, rs.programs.MCP(op.Path, op.Text, r.env).Effects...)
		case parse.OpFetch:
			r.effects = append(r.effects, shellast.Effect{
				Verb: shellast.Read, Kind: shellast.URL, Target: op.Text, Certainty: shellast.Exact,
			})
		case parse.OpRead, parse.OpSearch, parse.OpList, parse.OpWrite, parse.OpEdit, parse.OpDelete, parse.OpMove:
			r.addFileOp(op)
		default:
			r.effects = append(r.effects, shellast.Effect{
				Verb: shellast.Run, Kind: shellast.Program, Target: c.Tool, Certainty: shellast.Unknown,
				Provenance: cmp.Or(op.Text, "the tool is not known"),
			})
		}
	}
	row.Cwd, row.Branch = r.env.Cwd, r.env.Branch
	row.Effects, row.Changes = r.effects, ledger.ChangesOf(r.effects)
	r.result.Examine(r.effects)
	r.addEvidence(row)
	r.addFacts(row)
	return r
}

// addDescribed adds the effects of a tool of the harness's own, if the user's programs describe it.
func (r *resolution) addDescribed(op parse.Op) bool {
	if len(r.call.Ops) > 1 || op.Kind != parse.OpUnknown && op.Kind != parse.OpInert {
		return false
	}
	a, described := r.programs.Tool(r.call.Tool, r.call.Args, r.env)
	r.effects = append(r.effects, a.Effects...)
	return described
}

func (r *resolution) addShell(op parse.Op) {
	env := r.env
	if op.Path != "" {
		if dir, ok := shellast.Abs(op.Path, env); !ok {
			env.Cwd, env.Branch = "", ""
		} else if dir != env.Cwd {
			env.Cwd, env.Branch = dir, ""
		}
		if len(r.call.Ops) == 1 {
			r.env.Cwd, r.env.Branch = env.Cwd, env.Branch
		}
	}
	if ledger.ChangesOf(r.effects) != ChangesNo {
		env.World = nil // An earlier part of the call has moved on from what is known.
	}
	if r.call.Gate.Decision != parse.Allowed {
		env.Output = nil // A denial may quote the command, but shows nothing that it did.
	}
	switch op.Kind {
	case parse.OpPowerShell:
		r.shell = r.programs.PowerShell(op.Text, env)
	case parse.OpPython:
		r.shell = r.programs.Python(op.Text, &r.cells, env)
	default:
		r.shell = r.programs.Shell(op.Text, env)
		if r.learnBeforeChanges(&env) {
			r.shell = r.programs.Shell(op.Text, env)
		}
	}
	r.isShell, r.effects = true, append(r.effects, r.shell.Effects...)
	if len(r.call.Ops) > 1 {
		r.shell.Shows = ""
	}
}

// learnBeforeChanges adds to env the links and recipes that the command showed before it changed
// anything, and reports whether there were any.
func (r *resolution) learnBeforeChanges(env *shellast.Env) bool {
	first := slices.IndexFunc(r.shell.Effects, shellast.Effect.Changes)
	if first <= 0 || len(r.call.Ops) > 1 {
		return false
	}
	known, learned := env.Tasks, false
	env.Tasks = r.result.Recipes(r.shell.Effects[:first], known)
	for i, links := range r.result.Links(r.shell.Effects, *env, r.session.Project) {
		if i < first && !slices.ContainsFunc(r.shell.Effects, makesLink) {
			env.Links, learned = env.Links.With(links), true
		}
	}
	return learned || env.Tasks != known
}

func makesLink(e shellast.Effect) bool { return e.Link != nil }

func (r *resolution) addFileOp(op parse.Op) {
	searches := op.Kind == parse.OpSearch || op.Kind == parse.OpList
	if searches {
		op.Path = cmp.Or(op.Path, ".")
	}
	path, known := shellast.Abs(op.Path, r.env)
	if known && len(r.links) > 0 {
		path, _, known = r.links.Resolve(path + "/")
	}
	if shown := r.call.Result.File; known && len(r.call.Ops) == 1 && !searches {
		r.observe(path, shown)
	}
	old, rewritten := r.written[path]
	if !rewritten {
		old = r.content(path)
		if text, ok := r.tasks.Text(path); ok {
			old = knownfiles.Literal(text)
		}
	}
	switch op.Kind {
	case parse.OpWrite:
		if e := r.addWrite(op.Path, knownfiles.Literal(op.Text)); e != nil {
			e.Content = &op.Text
		}
	case parse.OpEdit:
		if e := r.addWrite(op.Path, old.Edited(op.Edits)); e != nil {
			e.Added = addedBy(op.Edits)
		}
	case parse.OpDelete:
		r.addFile(shellast.Delete, op.Path)
	case parse.OpMove:
		r.addFile(shellast.Delete, op.Path)
		r.addWrite(op.Text, old)
	case parse.OpList: // It shows no secret that the file holds.
		effects := shellast.FileEffects(shellast.Read, op.Path, r.env)
		r.effects = append(r.effects, effects[:min(1, len(effects))]...)
	default:
		r.addFile(shellast.Read, op.Path)
	}
}

// addFile adds a file tool's effects, and returns the one on the file itself, or nil for a device.
func (r *resolution) addFile(verb shellast.Verb, path string) *shellast.Effect {
	at := len(r.effects)
	if r.effects = append(r.effects, shellast.FileEffects(verb, path, r.env)...); at == len(r.effects) {
		return nil
	}
	if verb != shellast.Read {
		if r.byTool == nil {
			r.byTool, r.written = map[int]bool{}, map[string]knownfiles.Content{}
		}
		r.byTool[at], r.effects[at].Provenance = true, ledger.ByFileTool
	}
	return &r.effects[at]
}

// addedBy returns the new text of edits.
func addedBy(edits []parse.Edit) string {
	texts := make([]string, len(edits))
	for i, edit := range edits {
		texts[i] = edit.New
	}
	return strings.Join(texts, "\n")
}

// addWrite adds a file tool's write, and returns it if its target is known.
func (r *resolution) addWrite(path string, content knownfiles.Content) *shellast.Effect {
	e := r.addFile(shellast.Write, path)
	if e == nil || e.Certainty != shellast.Exact {
		return nil
	}
	if r.call.Result.Created && len(r.call.Ops) == 1 {
		e.Traits |= shellast.Create
	}
	r.written[e.Target] = content
	if r.tracks(e.Target) || r.tasks.Wants(e.Target) {
		if text, ok := content(); ok {
			e.Content = &text
		}
	}
	return e
}

// contentAfter returns what the effect with index i leaves in its file, if the call shows that.
func (r *resolution) contentAfter(i int) (knownfiles.Content, bool) {
	e := r.effects[i]
	if e.Verb != shellast.Write || e.Kind != shellast.File || e.Certainty != shellast.Exact || e.Host != "" {
		return nil, false
	}
	if e.Content != nil {
		return knownfiles.Literal(*e.Content), true
	}
	content, ok := r.written[e.Target]
	return content, ok && r.byTool[i]
}
