package powershell

import (
	"maps"
	"slices"
	"strings"

	"ampstat/shellast/internal/proc"
)

// A state is what statements change, apart from the world outside.
type state struct {
	// vars has the variables by their names in lower case, and the functions as function:NAME.
	// A variable that it lacks may come from a profile, and is unknown.
	vars  map[string]value
	dir   proc.Word   // only in a saved state: the current one is that of the shell
	stack []proc.Word // of Push-Location
	// gone is set after a jump, until the place at which it arrives.
	gone bool
}

func (in *interp) save() state {
	in.sh.Spend(1 + len(in.vars)>>3)
	return state{maps.Clone(in.vars), in.sh.Dir, slices.Clip(in.stack), in.gone}
}

func (in *interp) restore(s state) {
	in.state, in.sh.Dir = s, s.dir
	in.vars = maps.Clone(s.vars)
	in.doubt(0)
}

// doubt enters or leaves code that may not run. What follows a jump that may have been taken is in
// doubt too, but not what follows a throw, which makes the call fail.
func (in *interp) doubt(change int) {
	in.doubts += change
	in.sh.Maybe = in.doubts > 0 || len(in.jumps) > min(1, len(in.jumps["throw"]))
}

var eitherDir = proc.Unknown("$PWD", "the location depends on the path taken")

// merge joins another state into the current one, and reports whether that lost anything.
func (in *interp) merge(o state) (lost bool) {
	if o.gone {
		return false
	}
	if in.gone {
		in.restore(o)
		return true
	}
	widen := func(name string) {
		mine, theirs := in.vars[name], o.vars[name]
		joint := derived("its value depends on the path taken", mine, theirs)
		if !mine.equal(theirs) {
			lost = lost || !mine.equal(joint)
			in.vars[name] = joint
		}
	}
	for name := range in.vars {
		widen(name)
	}
	for name := range o.vars {
		widen(name)
	}
	if in.sh.Dir.Text != o.dir.Text || in.sh.Dir.Certainty != o.dir.Certainty {
		lost, in.sh.Dir = lost || in.sh.Dir != eitherDir, eitherDir
	}
	if !slices.Equal(in.stack, o.stack) {
		lost, in.stack = lost || in.stack != nil, nil
	}
	return lost
}

// either runs each arm from the current state, as something that may not happen.
func (in *interp) either(arms ...func()) {
	before, printed := in.save(), len(in.out)
	var ends []state
	in.doubt(1)
	for _, arm := range arms {
		in.restore(before)
		arm()
		ends = append(ends, in.save())
	}
	for _, end := range ends {
		in.merge(end)
	}
	in.doubt(-1)
	copy(in.out[printed:], optional(in.out[printed:]))
}

func (in *interp) maybe(body func()) { in.either(body, func() {}) }

// repeat runs body any number of times, which is until another round would lose nothing more.
func (in *interp) repeat(body func()) {
	printed := len(in.out)
	in.doubt(1)
	for lost := true; lost; {
		before := in.save()
		body()
		after := in.save()
		in.restore(before)
		lost = in.merge(after)
	}
	in.doubt(-1)
	copy(in.out[printed:], optional(in.out[printed:]))
}

// each runs body for every value that the values may stand for.
func (in *interp) each(values []value, body func(value)) {
	for _, v := range values {
		one := v
		one.some = false
		switch {
		case in.gone:
		case !v.Exact() && v.collection == nil:
			in.repeat(func() { body(one) })
		case v.some:
			in.maybe(func() { body(one) })
		default:
			body(one)
		}
	}
}

// jump leaves the current path, to arrive where the keyword is caught.
func (in *interp) jump(keyword string) {
	if !in.gone {
		in.jumps[keyword], in.gone = append(in.jumps[keyword], in.save()), true
	}
}

// arrive runs body, and then joins the paths that left it by one of the keywords.
func (in *interp) arrive(body func(), keywords ...string) {
	earlier := make([]int, len(keywords))
	for i, keyword := range keywords {
		earlier[i] = len(in.jumps[keyword])
	}
	body()
	for i, keyword := range keywords {
		for _, s := range in.jumps[keyword][earlier[i]:] {
			in.merge(s)
		}
		in.jumps[keyword] = in.jumps[keyword][:earlier[i]]
		if earlier[i] == 0 {
			delete(in.jumps, keyword)
		}
	}
	in.doubt(0)
}

// scoped runs body in a child scope. Its variables end with it, but for those of the environment.
func (in *interp) scoped(body func()) {
	outer := in.save().vars
	body()
	for name, v := range in.vars {
		if strings.HasPrefix(name, "env:") {
			outer[name] = v
		} else if in.globals[name] && !v.equal(outer[name]) {
			outer[name] = derived("another scope may have set it", v)
		}
	}
	in.vars = outer
}

// forgetVariables makes every variable unknown, after code that may have set any.
func (in *interp) forgetVariables() {
	for name := range in.vars {
		if !strings.HasPrefix(name, "function:") {
			in.vars[name] = unknown("$"+name, "an unseen script may have set it")
		}
	}
}
