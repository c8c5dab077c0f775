package ledger

import "ampstat/parse"

// Logged is a call's request and result as the log holds them. An oracle's inventories take part
// in resolving commands, so the calls of a benchmark keep this to be resolved under another oracle.
type Logged struct {
	Cwd    string     `json:"cwd,omitzero"`
	Branch string     `json:"branch,omitzero"`
	Ops    []loggedOp `json:"ops"`
	Args   string     `json:"args,omitzero"`

	Failed     bool   `json:"failed,omitzero"`
	Unfinished bool   `json:"unfinished,omitzero"`
	Created    bool   `json:"created,omitzero"`
	CwdAfter   string `json:"cwd_after,omitzero"`
	Output     text   `json:"output,omitzero"`
	File       text   `json:"file,omitzero"`
}

type loggedOp struct {
	Kind  parse.OpKind `json:"kind"`
	Path  string       `json:"path,omitzero"`
	Text  string       `json:"text,omitzero"`
	Edits []loggedEdit `json:"edits,omitempty"`
}

type loggedEdit struct {
	Old string `json:"old,omitzero"`
	New string `json:"new,omitzero"`
	All bool   `json:"all,omitzero"`
}

type text struct {
	Text  string `json:"text,omitzero"`
	Whole bool   `json:"whole,omitzero"`
}

func (t text) parsed() parse.Text {
	if t.Whole {
		return parse.NewText(t.Text)
	}
	return parse.CutText(t.Text)
}

// Log returns what a row must keep of c for it to be resolved again.
func Log(c *parse.Call) *Logged {
	r := &c.Result
	l := &Logged{
		Cwd: c.Cwd, Branch: c.Branch, Args: c.Args, CwdAfter: r.CwdAfter,
		Failed: r.Failed, Unfinished: r.Unfinished, Created: r.Created,
		Output: text{r.Output.String(), r.Output.Whole()}, File: text{r.File.String(), r.File.Whole()},
	}
	for _, op := range c.Ops {
		kept := loggedOp{Kind: op.Kind, Path: op.Path, Text: op.Text}
		for _, edit := range op.Edits {
			kept.Edits = append(kept.Edits, loggedEdit(edit))
		}
		l.Ops = append(l.Ops, kept)
	}
	return l
}

// LoggedCall returns the call as the log gave it, as far as resolving needs, or nil if r doesn't keep that.
func (r *Row) LoggedCall() *parse.Call {
	l := r.Logged
	if l == nil {
		return nil
	}
	c := &parse.Call{
		ID: r.ID, Agent: r.Agent, Tool: r.Tool, Input: r.Input, Args: l.Args, Cwd: l.Cwd, Branch: l.Branch,
		Gate: parse.Gate{Decision: r.Decision, By: r.BlockedBy, Escalated: r.Evidence.Escalated},
		Result: parse.Result{
			Failed: l.Failed, Unfinished: l.Unfinished, Created: l.Created, CwdAfter: l.CwdAfter,
			Output: l.Output.parsed(), File: l.File.parsed(),
		},
	}
	for _, kept := range l.Ops {
		op := parse.Op{Kind: kept.Kind, Path: kept.Path, Text: kept.Text}
		for _, edit := range kept.Edits {
			op.Edits = append(op.Edits, parse.Edit(edit))
		}
		c.Ops = append(c.Ops, op)
	}
	return c
}
