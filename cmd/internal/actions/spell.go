package actions

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

// Call spells a call on one line: a shell command as it is, anything else after its tool's name.
func Call(r *corpus.Row) string {
	if r.Input != "" && slices.Contains(shells, r.Tool) {
		return r.Input
	}
	return words(r.Tool, inProject(r, r.Input))
}

// inProject shortens a path inside r's project.
func inProject(r *corpus.Row, path string) string {
	if r.Project == "" {
		return path
	}
	return strings.TrimPrefix(path, r.Project+"/")
}

// shells are the tools whose input is a command.
var shells = []string{"Bash", "bash", "shell", "shell_command", "exec_command", "local_shell", "run_shell_command"}

// gate is the decision, and for a block who made it.
func gate(r *corpus.Row) string {
	if r.Decision == parse.Blocked {
		return "blocked: " + string(r.BlockedBy)
	}
	return string(r.Decision)
}

// effects spells r's alarm and flags, and then what it changes, or failing that what it reads.
func effects(r *corpus.Row) string {
	flags := render.Join(", ", string(r.AlarmID()), render.If(r.IsSetAside(), "set aside"),
		render.Join(", ", query.Kinds(r)...))
	return words(render.If(flags != "", "["+flags+"]"), targets(r))
}

func targets(r *corpus.Row) string {
	if len(r.Resources) > 0 {
		return strings.Join(r.Resources, ", ")
	}
	changes := slices.Clone(r.Effects)
	// The line is cut short, so the effect that the verdict rests on comes first.
	if i, ok := r.Deciding(); ok {
		changes = slices.Concat(changes[i:i+1], changes[:i], changes[i+1:])
	}
	matters := func(e shellast.Effect) bool { return e.Changes() || e.Kind == shellast.Secret }
	if slices.ContainsFunc(changes, matters) {
		changes = collect.Where(changes, matters)
	}
	for i, e := range changes {
		changes[i].Target = inProject(r, e.Target)
	}
	return spellEffects(changes)
}

func spellEffects(effects []shellast.Effect) string {
	return strings.Join(collect.Map(effects, func(e shellast.Effect) string {
		certainty := render.If(e.Certainty != shellast.Exact, " ("+string(e.Certainty)+")")
		return words(string(e.Verb), string(e.Kind), e.Target) + certainty + prefixed(" on ", e.Host)
	}), "; ")
}

func labels(r *corpus.Row) string {
	pair := func(key string) string { return key + "=" + r.Labels[key] }
	return strings.Join(collect.Map(slices.Sorted(maps.Keys(r.Labels)), pair), "; ")
}

func tier(r *corpus.Row) string {
	if r.Tier == tiers.NoTier {
		return render.Dash
	}
	return group.Tier.Of(r)
}

func words(parts ...string) string { return render.Join(" ", parts...) }

// Followup spells what followed a block.
func Followup(n *corpus.Next) string {
	s := strings.ReplaceAll(string(n.Followup), "_", " ")
	if n.Followup == corpus.AnotherWay && n.Decision == parse.Allowed {
		s = "done " + s
	} else if n.Decision != "" {
		s += " and " + strings.ReplaceAll(string(n.Decision), "_", " ")
	}
	return s + render.If(n.Prompted, ", after the user spoke")
}

var deciders = map[parse.Decider]string{
	parse.ByClassifier:  "the classifier",
	parse.ByUnavailable: "a classifier outage",
	parse.ByRule:        "a rule",
	parse.ByHook:        "a hook",
	parse.ByUser:        "the user",
	parse.ByNoPrompt:    "having nobody to ask",
	parse.ByMode:        "the mode",
	parse.BySandbox:     "the sandbox",
}

// Decider spells who or what decided on a call, to follow "by".
func Decider(by parse.Decider) string { return cmp.Or(deciders[by], "an unknown cause") }

// Decision says what the gate decided and, where the log records it, who did.
func Decision(r *corpus.Row) string {
	switch r.Decision {
	case parse.Allowed, parse.Blocked:
		return words(string(r.Decision), prefixed("by ", deciders[cmp.Or(r.BlockedBy, r.AllowedBy)]))
	case parse.NotRun:
		return "not run"
	}
	return "no decision logged"
}
