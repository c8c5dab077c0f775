package shell

import (
	"reflect"
	"slices"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/paths"
	"ampstat/shellast/internal/proc"
)

func opaqueEffect(what, why string) effect.Effect {
	return proc.Unknown(what, why).Effect(effect.Run, effect.Program, 0)
}

// recordOpaque records that the shell itself runs code which can't be analyzed.
func (in *interp) recordOpaque(st *state, what, why string) { in.record(st, opaqueEffect(what, why)) }

// record adds an effect to st's path. An equal earlier effect stands for it, unless the order would
// mislead.
func (in *interp) record(st *state, e effect.Effect) {
	e.Host = effect.HostSeenFrom(in.host, e.Host)
	e.Traits |= in.traits
	if in.partOfTask(st, e) {
		in.unseenParts++
		return
	}
	if in.where != "" && e.Provenance == "" {
		e.Provenance = "in " + in.where
	} else if in.where != "" {
		e.Provenance += ", in " + in.where
	}
	at := in.earlier(st, &e)
	if at < 0 {
		at = len(in.effects)
		if at == maxEffects {
			panic(limit("the command has too many effects"))
		}
		in.effects = append(in.effects, e)
	}
	st.done, st.may = st.done.with(at), st.may.with(at)
	if !e.Changes() {
		return
	}
	in.spend((len(st.links) + st.memory.Len()) >> 4)
	st.memory = st.memory.After(e, !e.Traits.Has(effect.Maybe), in.src)
	in.noteLinks(st, e)
	switch {
	case e.Kind == effect.Git && e.Target == effect.WorkTree:
		st.forgetFiles()
	case e.Verb != effect.Run:
	case e.Opaque():
		st.forgetFiles()
	default:
		in.afterTask(st)
	}
}

// earlier returns the index of a recorded effect that can stand for e, or -1.
func (in *interp) earlier(st *state, e *effect.Effect) int {
	in.spend(1 + len(in.effects)>>7)
	for i := len(in.effects) - 1; i >= 0; i-- {
		if !sameEffect(e, &in.effects[i]) {
			continue
		}
		in.spend((len(in.effects) - i) >> 5)
		for later := i + 1; later < len(in.effects) && e.Changes(); later++ {
			if st.may.has(later) && overlap(e, &in.effects[later]) {
				return -1
			}
		}
		return i
	}
	return -1
}

func sameEffect(a, b *effect.Effect) bool {
	return a.Target == b.Target && a.Verb == b.Verb && a.Kind == b.Kind && a.Certainty == b.Certainty &&
		a.Host == b.Host && a.Program == b.Program && a.Traits == b.Traits &&
		a.Piped == b.Piped && a.PartialJSON == b.PartialJSON && a.Added == b.Added &&
		reflect.DeepEqual(a.Link, b.Link) &&
		reflect.DeepEqual(a.Content, b.Content) && reflect.DeepEqual(a.Select, b.Select)
}

// overlap reports whether the order of two changes decides how something ends up.
func overlap(a, b *effect.Effect) bool {
	if !b.Changes() {
		return false
	}
	exact := a.Certainty == effect.Exact && b.Certainty == effect.Exact
	if exact && a.Kind == b.Kind && a.Host == b.Host && a.Verb != effect.Run {
		return a.Target == b.Target || paths.Within(a.Target, b.Target) || paths.Within(b.Target, a.Target)
	}
	vague := func(e *effect.Effect) bool {
		return e.Opaque() || e.Kind == effect.File && e.Certainty != effect.Exact
	}
	hasContent := func(e *effect.Effect) bool {
		return (e.Content != nil || e.PartialJSON != "") && e.Certainty == effect.Exact
	}
	return vague(a) && hasContent(b) || hasContent(a) && vague(b)
}

// listing returns the inventory of a kind as st's path has left it.
func (in *interp) listing(st *state, kind effect.Kind) (effect.Listing, bool) {
	if in.World == nil || in.host != "" {
		return effect.Listing{}, false
	}
	in.spend(len(in.effects) >> 3)
	var sofar []effect.Effect
	for i, e := range in.effects {
		if !st.may.has(i) {
			continue
		}
		if !st.done.has(i) {
			e.Traits |= effect.Maybe
		}
		sofar = append(sofar, e)
	}
	if slices.ContainsFunc(sofar, effect.Effect.Opaque) {
		return effect.Listing{}, false
	}
	return in.World.List(kind, sofar)
}
