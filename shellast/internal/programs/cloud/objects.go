package cloud

import (
	"path"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
)

// A storageCommand is one run of a program that copies, moves and deletes objects.
type storageCommand struct {
	*proc.Invocation
	argv.Args
	recursive bool
	wildcards bool // the program expands * in URLs
}

func isObject(w proc.Word) bool { return w.HasPrefix("s3://") || w.HasPrefix("gs://") }

// object returns the effect on the object at url, or under --recursive on all that lie below it.
func (s storageCommand) object(verb effect.Verb, url proc.Word) effect.Effect {
	e := url.Effect(verb, effect.Object, effect.If(s.recursive, effect.Recursive))
	if s.wildcards && url.Exact() && strings.ContainsAny(url.Text, "*?") {
		e.Certainty = effect.Pattern
	}
	var sel effect.Selector
	for _, f := range s.Flags {
		if argv.In(f.Name, "-x --exclude --include") {
			sel.Filters = append(sel.Filters, effect.Filter{Glob: f.Value.Text, Include: f.Name == "--include"})
			sel.Partial = sel.Partial || f.Value.Certainty == effect.Unknown || s.wildcards
		}
	}
	switch {
	case sel.Partial || sel.Filters != nil && !s.recursive:
		sel = effect.Selector{Partial: true}
		e.Select = &sel
	case s.recursive:
		e.Select = &sel
	}
	switch {
	case s.recursive && e.Certainty == effect.Exact:
		sel.Prefix = url.Text
		e.Target, e.Certainty = effect.QuoteGlob(strings.TrimSuffix(url.Text, "/"))+"/**", effect.Pattern
	case s.recursive && e.Certainty == effect.Pattern:
		e.Target = strings.TrimSuffix(e.Target, "/") + "/**"
		sel.Partial, sel.Filters = sel.Partial || sel.Filters != nil, nil
	}
	return e
}

// partial returns e with a selector which says that it reaches only some of the objects that it
// matches.
func partial(e effect.Effect) effect.Effect {
	sel := effect.Selector{}
	if e.Select != nil {
		sel = *e.Select
	}
	sel.Partial = true
	e.Select = &sel
	return e
}

// transfer records a copy or a move.
func (s storageCommand) transfer(from, to proc.Word, move bool) {
	switch {
	case isObject(from) && move, !from.Exact() && !from.HasPrefix("/") && move:
		s.Emit(s.object(effect.Delete, from))
	case isObject(from):
		s.Emit(s.object(effect.Read, from))
	case move && s.recursive:
		s.Remove(argv.Below(from), effect.Recursive)
	case move:
		s.Remove(from, 0)
	default:
		files.Input(s.Invocation, from)
	}
	bucket := isObject(to) && strings.Count(to.Text, "/") == 2
	if !s.recursive && (bucket || strings.HasSuffix(to.Text, "/") || argv.In(to.Text, ". .. /tmp")) && to.Exact() {
		to = proc.Join(argv.WithText(to, strings.TrimSuffix(to.Text, "/")+"/"), argv.WithText(from, path.Base(from.Text)))
	}
	switch {
	case s.recursive && isObject(to):
		s.Emit(partial(s.object(effect.Write, to)))
	case isObject(to) || to.Certainty == effect.Unknown && !isObject(from):
		s.Emit(s.object(effect.Write, to))
	case s.recursive:
		s.Write(argv.Below(to), proc.Data{}, effect.Recursive)
	default:
		argv.Output(s.Invocation, to)
	}
}

// run carries out a subcommand, and reports whether it is one that all the stores' programs share.
func (s storageCommand) run(sub string, operands []proc.Word) bool {
	last := len(operands) - 1
	switch {
	case argv.In(sub, "ls du stat cat hash presign"):
	case last < 0:
		return false
	case sub == "rm":
		for _, url := range operands {
			s.Emit(s.object(effect.Delete, url))
		}
	case argv.In(sub, "cp mv sync rsync") && last > 0:
		syncs := strings.HasSuffix(sub, "sync")
		s.recursive = s.recursive || syncs
		for _, from := range operands[:last] {
			s.transfer(from, operands[last], sub == "mv")
		}
		switch to := operands[last]; {
		case !syncs || !s.Has("--delete -d --delete-unmatched-destination-objects"):
		case isObject(to):
			s.Emit(partial(s.object(effect.Delete, to)))
		default:
			s.Remove(argv.Below(to), effect.Recursive)
		}
	case sub == "mb":
		s.Emit(operands[0].Effect(effect.Write, effect.Object, effect.Create))
	case sub == "rb":
		bucket := argv.WithText(operands[0], strings.TrimSuffix(operands[0].Text, "/"))
		s.recursive = s.Has("--force")
		if s.recursive {
			s.Emit(s.object(effect.Delete, proc.Join(bucket, proc.Lit("/"))))
		}
		s.Emit(bucket.Effect(effect.Delete, effect.Object, 0))
	default:
		return false
	}
	return true
}
