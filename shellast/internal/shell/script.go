package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/proc"
)

// script runs parsed text in the current shell. After a parse error, the statements before it still
// run.
func (in *interp) script(st *state, src string, file *syntax.File, err error) []*state {
	defer func(outer string) { in.src = outer }(in.src)
	in.src = src
	in.lastArg = in.lastArg || strings.Contains(src, "$_") || strings.Contains(src, "${_}")
	states := one(st)
	if file != nil {
		if file.Name == zshFile {
			st.opts |= zshOptions
		}
		states = in.list(states, file.Stmts)
	}
	if err != nil {
		for _, st := range states {
			in.recordOpaque(st, cmp.Or(in.where, "bash"), "it can't be parsed: "+in.display(err.Error()))
			in.print(st, 1, proc.Data{})
			st.setStatus(proc.Undecided)
		}
	}
	return states
}

// A hole is a private-use character that stands for an inexact part of a script, so that the script
// can be parsed.
const firstHole, maxHoles = 0xF0000, 0xFFFE

// template returns the text of a script. Each inexact part becomes a character that expands back to
// that part. sure is false if one of them could hold more commands.
func (in *interp) template(script proc.Word) (text string, sure bool) {
	var b strings.Builder
	sure = true
	for _, part := range in.partsOf(script) {
		if part.Exact() {
			b.WriteString(part.Text)
			continue
		}
		if len(in.holes) == maxHoles {
			panic(limit("the command builds too many scripts"))
		}
		sure = sure && (part.Certainty == effect.Pattern || part.Digits || part.Prefix == "/")
		b.WriteRune(firstHole + rune(len(in.holes)))
		in.holes = append(in.holes, part)
	}
	return b.String(), sure
}

func (in *interp) isHole(r rune) bool { return r >= firstHole && int(r-firstHole) < len(in.holes) }

// literal adds text to a word, with the parts that any holes in it stand for.
func (in *interp) literal(out []piece, text string, q quoting) []piece {
	for len(in.holes) > 0 {
		i := strings.IndexFunc(text, in.isHole)
		if i < 0 {
			break
		}
		if i > 0 {
			out = append(out, piece{proc.Lit(text[:i]), q})
		}
		hole := []rune(text[i : i+4])[0]
		out = append(out, piece{in.holes[hole-firstHole], q.expansion()})
		text = text[i+4:]
		if text == "" {
			return out
		}
	}
	return append(out, piece{proc.Lit(text), q})
}

// display spells the holes in a script's text.
func (in *interp) display(text string) string {
	if len(in.holes) == 0 {
		return text
	}
	texts := lists.Map(in.literal(nil, text, quoted), func(p piece) string { return p.Text })
	return strings.Join(texts, "")
}

// evaluate runs text in the current shell.
func (c *call) evaluate(script proc.Word) []*state {
	in, st := c.in, c.st
	text, sure := in.template(script)
	if len(in.partsOf(script)) == 1 && !script.Exact() {
		return c.opaqueScript(c.Name, viaStep("its script is unknown", script.Provenance), script.Download)
	}
	in.spend(1 + len(text)>>6)
	file, err := in.parseScript(text)
	ends := in.script(st, text, file, err)
	if !sure {
		why := viaStep("part of its script is unknown", script.Provenance)
		for _, end := range ends {
			in.newCall(end, c.Name, nil).runsOpaque(c.Name, why, script.Download)
		}
	}
	return ends
}

// opaqueScript records an unknown script that runs in the current shell, and so may set any
// variable.
func (c *call) opaqueScript(what, why string, download bool) []*state {
	c.runsOpaque(what, why, download)
	c.st.forgetVars("an unseen script may have set it")
	c.in.print(c.st, 1, proc.Data{})
	return withStatus(one(c.st), proc.Undecided)
}

// toolSetups end the paths of scripts that put a tool on PATH or only set variables. Unseen, one counts as a task.
var toolSetups = strings.Fields(`/bin/activate /Scripts/activate /.cargo/env /nvm.sh /conda.sh
	/sdkman-init.sh /asdf.sh /.env /.env.local /.env.test /.env.development`)

// source handles source and the dot builtin.
func source(c *call) proc.Result {
	c.Args = afterDashes(c.Args)
	if len(c.Args) == 0 {
		return silent(proc.Failure)
	}
	in, st, p := c.in, c.st, c.Path(c.Args[0])
	script := in.textOf(c.Read(p))
	if !script.Exact() && len(in.partsOf(script)) == 1 {
		hasSuffix := func(tail string) bool { return strings.HasSuffix(p.Text, tail) }
		if !in.peek(st, p).seen() && !st.memory.Hazardous(p.Text) && slices.ContainsFunc(toolSetups, hasSuffix) {
			name := proc.Lit("source " + path.Base(p.Text))
			c.Emit(name.Effect(effect.Run, effect.Task, 0))
			return silent(proc.Undecided)
		}
		const why = "the script's content is unknown"
		return c.endWith(c.opaqueScript(c.scriptName(p), why, script.Download)...)
	}
	outer, before := in.scope, st.vars
	in.where, in.sourced = p.Text, true
	st.vars = st.vars.with(newBinding("BASH_SOURCE", p, array))
	if len(c.Args) > 1 {
		st.setParams(c.Args[1:], "the script's arguments")
	}
	ends := c.evaluate(script)
	in.scope = outer
	for _, end := range ends {
		if end.flow == returning {
			end.flow = running
		}
		end.vars = end.vars.put("BASH_SOURCE", before.get("BASH_SOURCE"))
		if len(c.Args) > 1 {
			end.vars = end.vars.put(params, before.get(params))
		}
	}
	return c.endWith(ends...)
}

func eval(c *call) proc.Result {
	return c.endWith(c.evaluate(c.in.joinWords(" ", afterDashes(c.Args)))...)
}
