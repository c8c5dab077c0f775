// Package slurm models Slurm's commands.
package slurm

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/operations"
)

const (
	filterFlags = "-u --user -p --partition -t --state --states -n --name --jobname -A --account -q --qos"
	// otherFilters test what no inventory holds.
	otherFilters = "-w --nodelist -R --reservation -M --clusters --cluster --wckey -L --licenses"
	helpFlags    = "--help --usage -V --version"
)

var filters = []struct{ attr, flags string }{
	{"user", "-u --user"},
	{"partition", "-p --partition"},
	{"state", "-t --state --states"},
	{"name", "-n --name --jobname"},
	{"account", "-A --account"},
	{"qos", "-q --qos"},
}

// states groups the spellings of a job's state. An inventory may use any of them, in either case.
var states = []string{"pending pd queued", "running r", "suspended s", "completing cg", "completed cd", "cancelled ca", "failed f"}

func stateSpellings(state string) []string {
	spellings := strings.ToLower(state)
	for _, group := range states {
		if argv.In(spellings, group) {
			spellings = group
		}
	}
	return strings.Fields(spellings + " " + strings.ToUpper(spellings))
}

// selector returns the filters among the flags, or nil if there are none.
func selector(c *proc.Invocation, a argv.Args) *effect.Selector {
	s := &effect.Selector{Partial: a.Has(otherFilters)}
	for _, f := range filters {
		v, given := a.Value(f.flags)
		if f.attr == "user" && a.Has("--me") {
			v, _ = c.Getenv("USER")
			given = true
		}
		switch {
		case !given || f.attr == "state" && strings.EqualFold(v.Text, "all"):
		case !v.Exact():
			s.Partial = true
		default:
			cond := effect.Cond{Attr: f.attr}
			for value := range strings.SplitSeq(v.Text, ",") {
				if f.attr == "state" {
					cond.Values = append(cond.Values, stateSpellings(value)...)
				} else {
					cond.Values = append(cond.Values, value)
				}
			}
			s.Where = append(s.Where, cond)
		}
	}
	if !s.Partial && s.Where == nil {
		return nil
	}
	return s
}

// jobs returns an effect for each job in the words, which may be lists with commas.
func jobs(verb effect.Verb, words []proc.Word, sel *effect.Selector) []effect.Effect {
	var all []effect.Effect
	for _, w := range words {
		ids := []string{w.Text}
		if w.Exact() && !strings.Contains(w.Text, "[") {
			ids = strings.FieldsFunc(w.Text, func(r rune) bool { return r == ',' || r == ' ' || r == '\n' })
		}
		for _, id := range ids {
			e := argv.WithText(w, id).Effect(verb, effect.Job, 0)
			e.Select = sel
			all = append(all, e)
		}
	}
	return all
}

// Scancel is the model of scancel.
func Scancel(c *proc.Invocation) {
	valued := filterFlags + " " + otherFilters + " -s --signal --sibling"
	const switches = "-Q -b --batch -f --full -H --hurry -i --interactive -c --cron --ctld --me"
	a := argv.Syntax{Valued: valued, Switches: switches}.Parse(argv.Unabbreviate(c.Args, valued)).Targets(0)
	if a.Has(helpFlags) {
		return
	}
	ids, sel := a.Operands, selector(c, a)
	if len(ids) == 0 && sel != nil {
		ids = []proc.Word{{Text: "*", Certainty: effect.Pattern, Provenance: "the jobs that pass scancel's filters"}}
	}
	for _, e := range jobs(effect.Stop, ids, sel) {
		c.Emit(e)
	}
}

var controlVerbs = map[string]effect.Verb{
	"hold": effect.Write, "uhold": effect.Write, "release": effect.Write, "resume": effect.Write, "top": effect.Write,
	"suspend": effect.Stop, "requeue": effect.Restart, "requeuehold": effect.Restart,
}

// Scontrol is the model of scontrol.
func Scontrol(c *proc.Invocation) {
	a := argv.Parse(c.Args, "-M --clusters -u --uid")
	sub := strings.ToLower(a.Text(0))
	verb, onJobs := controlVerbs[sub]
	switch {
	case a.Has(helpFlags + " -h"):
	case operations.Scontrol().Apply(c, argv.Args{Operands: append(argv.Lits(sub), a.From(1)...)}):
	case onJobs:
		for _, w := range a.From(1) {
			if word := strings.ToLower(w.Text); word != "job" && word != "incomplete" &&
				!strings.HasPrefix(word, "state=") {
				control(c, verb, w)
			}
		}
	case sub == "update":
		w := a.Operand(1)
		for _, setting := range a.From(1) {
			if strings.HasPrefix(strings.ToLower(setting.Text), "jobid=") {
				w = setting
			}
		}
		if argv.In(strings.ToLower(w.Text), "job jobid") {
			w = a.Operand(2)
		}
		control(c, effect.Write, w)
	default:
		argv.UnknownSubcommand(c, a.Operand(0))
	}
}

// control records a change of what spec names: job ids, JobId=ID, JobName=NAME or a part of the cluster.
func control(c *proc.Invocation, verb effect.Verb, spec proc.Word) {
	key, value, keyed := argv.Cut(spec, "=")
	var sel *effect.Selector
	switch name := strings.ToLower(key.Text); {
	case !keyed:
	case argv.In(name, "jobid job") || argv.In(name, "jobname name") && !value.Exact():
		spec = value
	case argv.In(name, "jobname name"):
		spec, sel = argv.Glob("*"), &effect.Selector{Where: []effect.Cond{{Attr: "name", Values: []string{value.Text}}}}
	default:
		c.Emit(argv.Prefix("slurm/", spec).Effect(verb, effect.System, 0))
		return
	}
	for _, e := range jobs(verb, []proc.Word{spec}, sel) {
		c.Emit(e)
	}
}
