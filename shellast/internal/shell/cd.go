package shell

import (
	"slices"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// folder returns the working folder after a change to dir.
func (in *interp) folder(st *state, dir proc.Word) proc.Word {
	to := in.spelled(st, single(dir))
	if to.Certainty == effect.Unknown {
		to.Prefix = "/"
	}
	to.Provenance = viaStep("cd", to.Provenance)
	if to.Exact() && dir.Provenance == "" {
		to.Provenance = ""
	}
	return to
}

// cd handles cd, pushd and popd.
func cd(c *call) proc.Result {
	in, st := c.in, c.st
	args := argv.Syntax{Ordered: true}.Parse(c.Args)
	var stack []proc.Word
	if b := st.vars.get(dirStack); b != nil {
		stack = b.vals
	}
	dir, out := in.get(st, "HOME"), proc.Data{}
	switch {
	case c.Name != "cd" && (len(args.Flags) > 0 || len(args.Operands) > 0 && args.Operands[0].HasPrefix("+")):
		dir, stack = proc.Unknown("$PWD", "the folder stack is not followed"), nil
	case c.Name == "popd" || c.Name == "pushd" && len(args.Operands) == 0:
		dir = proc.Unknown("$PWD", "the folder stack is unknown")
		if len(stack) > 0 {
			dir = stack[len(stack)-1]
			if !isMultiple(dir) {
				stack = stack[:len(stack)-1]
			}
		}
	case len(args.Operands) == 0:
		out = proc.Text("")
	case len(args.Operands) > 1:
		dir = proc.Unknown("$PWD", "with two operands Bash stays, and zsh replaces one by the other in its path")
	case is(args.Operands[0], "-"):
		dir = in.get(st, "OLDPWD")
	case is(args.Operands[0], ""):
		return silent(proc.Success)
	default:
		dir = args.Operands[0]
		if c.Name == "cd" {
			out = proc.Text("")
		}
		b := st.vars.get("CDPATH")
		searches := b != nil && len(b.vals) > 0 && !is(b.vals[0], "", ".")
		if searches && !dir.HasPrefix("/") && !dir.HasPrefix(".") {
			dir, out = proc.Unknown("$CDPATH/"+dir.Text, "it is looked up in CDPATH"), proc.Data{}
		}
	}
	to := in.folder(st, dir)
	if args.Has("-P") {
		to = in.follow(st, c.Path(dir))
	}
	outcome := c.cdOutcome(dir, to)
	if outcome == proc.Undecided {
		to = unknownDir("$PWD", "the output shows that a cd failed, but not which")
	}
	failed := st.forkFailure(&to)
	if outcome == proc.Failure {
		failed.failure, st.refuted = st.failure, true
	}
	if c.Name == "pushd" {
		stack = append(slices.Clip(stack), *st.cwd)
	}
	if c.Name != "cd" {
		st.vars = st.vars.with(&binding{name: dirStack, vals: stack, attrs: array})
	}
	st.vars = st.vars.without("PWD").with(newBinding("OLDPWD", *st.cwd, 0))
	st.cwd, st.failure = &to, nil
	st.setStatus(proc.Success)
	in.print(st, 1, out)
	return c.endWith(st, failed)
}
