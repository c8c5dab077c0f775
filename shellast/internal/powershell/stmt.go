package powershell

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/powershell/syntax"
)

// run follows a statement, and adds its values to in.out.
func (in *interp) run(n syntax.Node) {
	if n == nil || in.gone {
		return
	}
	in.sh.Spend(1)
	switch n := n.(type) {
	case *syntax.Block:
		in.runAll(n.Body)
	case *syntax.Pipeline:
		in.pipeline(n)
	case *syntax.Chain:
		in.chain(n)
	case *syntax.Assign:
		in.eval(n)
	case *syntax.If:
		in.branch(in.eval(n.Cond), func() { in.run(n.Then) }, func() { in.run(n.Else) })
	case *syntax.Loop:
		in.arrive(func() { in.loop(n) }, "break")
	case *syntax.ForEach:
		round := func(v value) {
			in.vars[n.Var] = v
			in.arrive(func() { in.run(n.Body) }, "continue")
		}
		in.arrive(func() { in.each(in.eval(n.In).items(), round) }, "break")
	case *syntax.Switch:
		in.arrive(func() { in.switchOn(n) }, "break", "continue")
	case *syntax.Try:
		in.try(n)
	case *syntax.Function:
		in.vars["function:"+n.Name] = in.eval(n.Body)
	case *syntax.Jump:
		in.run(n.Value)
		in.jump(n.Keyword)
	default:
		in.emit(in.eval(n).items()...)
	}
}

func (in *interp) runAll(statements []syntax.Node) {
	for _, n := range statements {
		in.run(n)
	}
}

func (in *interp) emit(values ...value) {
	in.sh.Spend(len(values))
	in.out = append(in.out, values...)
}

// capture returns what body puts out.
func (in *interp) capture(body func()) []value {
	outer := in.out
	in.out = nil
	body()
	out := in.out
	in.out = outer
	return out
}

func (in *interp) branch(condition value, then, otherwise func()) {
	switch holds, known := condition.truth(); {
	case !known:
		in.either(then, otherwise)
	case holds:
		then()
	default:
		otherwise()
	}
}

// chain follows && and ||. A cmdlet is taken to succeed, and a native program may not.
func (in *interp) chain(n *syntax.Chain) {
	in.fallible = false
	in.chained++
	in.run(n.First)
	in.chained--
	isFinal := in.final == n
	if isFinal {
		in.final = n.Rest
	}
	if n.Op == "||" || in.fallible && !isFinal {
		in.maybe(func() { in.run(n.Rest) })
	} else {
		in.run(n.Rest)
	}
}

func (in *interp) loop(n *syntax.Loop) {
	in.run(n.Init)
	in.repeat(func() {
		if n.Cond != nil {
			in.branch(in.eval(n.Cond), func() {}, func() { in.jump("break") })
		}
		in.arrive(func() { in.run(n.Body) }, "continue")
		in.run(n.Step)
	})
}

func (in *interp) switchOn(n *syntax.Switch) {
	outer := in.vars["_"]
	in.vars["_"] = derived("it is the value of a switch", in.eval(n.On))
	in.repeat(func() {
		for _, clause := range n.Clauses {
			if _, isCode := clause.(*syntax.Block); isCode {
				in.maybe(func() { in.run(clause) })
			} else {
				in.eval(clause)
			}
		}
	})
	in.vars["_"] = outer
}

func (in *interp) try(n *syntax.Try) {
	before := in.save()
	if len(n.Catches) == 0 {
		in.run(n.Body)
	} else {
		in.arrive(func() { in.run(n.Body) }, "throw")
	}
	arms := []func(){func() {}}
	for _, catch := range n.Catches {
		arms = append(arms, func() {
			in.merge(before) // The body may have stopped anywhere.
			in.withItem(unknown("$_", "it is an error"), func() { in.run(catch) })
		})
	}
	if len(arms) > 1 {
		in.either(arms...)
	}
	gone := in.gone
	in.gone = false
	in.run(n.Finally)
	in.gone = in.gone || gone
}

// withItem runs body with v as $_.
func (in *interp) withItem(v value, body func()) {
	outer := in.vars["_"]
	in.vars["_"] = v
	body()
	in.vars["_"] = outer
}

// pipeline runs each stage to its end, and gives its values to the next.
func (in *interp) pipeline(n *syntax.Pipeline) {
	var values []value
	for i, stage := range n.Stages {
		input := values
		if i > 0 && input == nil {
			input = []value{} // An empty pipe is not the same as none.
		}
		values = in.capture(func() {
			if command, ok := stage.Node.(*syntax.Command); ok {
				in.command(command, input)
			} else if _, isStep := stage.Node.(*syntax.Assign); isStep {
				in.eval(stage.Node)
			} else {
				in.emit(in.eval(stage.Node).items()...)
			}
		})
		for _, r := range stage.Redirects {
			content := derived("it holds errors").content()
			if r.Output {
				content, values = lines(values), nil
			}
			to := in.eval(r.To).word()
			in.sh.Credit("powershell")
			in.sh.Write(to, content, effect.If(r.Append, effect.Append))
		}
	}
	in.emit(values...)
}

// call runs a function, a script or a script block in the current scope.
func (in *interp) call(b *syntax.Block, args []argument, input []value) {
	if in.calls >= maxCalls {
		in.sh.Opaque("powershell", "its calls nest too deeply")
		return
	}
	in.calls++
	in.bindParams(b.Params, args)
	body := func() { in.arrive(func() { in.run(b) }, "return") }
	if input != nil {
		// Which parameters take piped values is not followed.
		for _, p := range b.Params {
			in.vars[p.Name] = derived("it may come from the pipeline", input...)
		}
		in.vars["input"] = list(input)
	}
	if b.PerItem {
		in.withItem(derived("it comes from the pipeline", input...), func() { in.repeat(body) })
	} else {
		body()
	}
	in.calls--
}

// bindParams sets the variables that a script's parameters stand for.
func (in *interp) bindParams(params []syntax.Param, args []argument) {
	if len(params) == 0 && len(args) == 0 {
		return
	}
	var sig signature
	for _, p := range params {
		if p.Switch {
			sig.switches = append(sig.switches, "-"+p.Name)
		} else {
			sig.positional = append(sig.positional, "-"+p.Name)
		}
	}
	b := sig.bind(args)
	for _, p := range params {
		v, given := b.named["-"+p.Name]
		switch {
		case given:
		case b.doubtful:
			v = unknown("$"+p.Name, "the arguments can't be bound")
		case p.Default != nil:
			v = in.eval(p.Default)
		case p.Switch:
			v = boolean(false)
		default:
			v = null
		}
		in.vars[p.Name] = v
	}
	if whatIf, ok := b.named["-WhatIf"]; ok {
		in.vars["whatifpreference"] = whatIf
	}
	in.vars["args"] = list(b.rest)
	if slices.ContainsFunc(args, func(a argument) bool { return strings.HasPrefix(a.name, "-") }) {
		in.vars["args"] = derived("it has names among its values", b.rest...)
	}
}
