package actions

import (
	"cmp"
	"fmt"
	"iter"
	"strings"
	"time"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/shellast"
	"ampstat/tiers"
)

// Explain tells all that is known of each row, with the reasons.
func Explain(rows iter.Seq[*corpus.Row]) *render.Doc { return ExplainWith(rows, nil) }

// ExplainWith is like Explain, and also shows the exchange that led to a row, where it has one.
func ExplainWith(rows iter.Seq[*corpus.Row], exchanges map[*corpus.Row]Exchange) *render.Doc {
	d := &render.Doc{}
	for r := range rows {
		d.Heading("%s", words(r.Tool, "call", r.ID))
		d.Verbatim(r.Input)
		origin := originFacts(r)
		exchange, known := exchanges[r]
		if !known {
			origin.add("The user had said", r.Prompt)
		}
		d.List(origin...)
		if known {
			d.Subheading("Conversation")
			d.List(exchange.facts(r)...)
		}

		d.Subheading("Effects (changes state: %s)", r.Changes)
		if len(r.Effects) == 0 {
			d.Para("None.")
		}
		d.List(collect.Map(r.Effects, effectItem)...)

		d.Subheading("Gate")
		d.List(gateFacts(r)...)

		d.Subheading("Verdict")
		d.List(verdictFacts(r)...)
	}
	return d
}

// facts is a list of "name: value" lines that leaves out those with no value.
type facts []render.Item

func (f *facts) add(name string, values ...string) {
	if value := render.Join(", ", values...); value != "" {
		*f = append(*f, render.Item{Text: render.Plain(name + ": " + value)})
	}
}

func originFacts(r *corpus.Row) (f facts) {
	f.add("Working folder", r.Cwd)
	if r.Project != r.Cwd {
		f.add("Project", r.Project)
	}
	if r.File != "" {
		f.add("Log", render.Place(r.File, r.Line).String())
		f.add("Session", r.Session, prefixed("subagent ", r.Agent), render.Stamp(r.Time, time.RFC3339))
		f.add("Client", words(string(r.Client), r.Version), r.Model, prefixed("mode ", r.Mode))
	}
	f.add("Labels", labels(r))
	return f
}

func effectItem(e shellast.Effect) render.Item {
	about := render.Join(", ", string(e.Certainty), prefixed("by ", e.Program), prefixed("on ", e.Host))
	traits := render.Hint("%s", prefixed(", ", strings.Join(e.Traits.Names(), ", ")))
	lead := "via: "
	if e.Certainty == shellast.Unknown {
		lead = "why: "
	}
	return render.Itemf("%s (%s%s)", words(string(e.Verb), string(e.Kind), e.Target), about, traits).
		With(render.Text(prefixed(lead, e.Provenance)))
}

var reviewAnswers = map[tiers.Review]string{
	tiers.Reviewed: "yes", tiers.Unreviewed: "no", tiers.Open: "the log leaves it open",
}

func gateFacts(r *corpus.Row) (f facts) {
	if r.Tier == tiers.NoTier {
		f.add("Tier", "none is known; tiers are Claude Code's")
	} else {
		rule, reason := render.Hint("%s", inParentheses(r.TierRule)), cmp.Or(r.TierReason, "as it was stored")
		f = append(f, render.Itemf("Tier %d%s: %s", r.Tier, rule, reason))
	}
	f.add("Uncertain", render.If(r.Uncertain, "the session had changed its permission rules by then"))
	if r.ID == "" {
		return f
	}
	f.add("Reviewed by the classifier", reviewAnswers[r.Reviewed])
	f.add("Decision", Decision(r))
	f.add("Its reason", r.BlockReason)
	f.add("Changed by the gate from", r.Original)
	if r.Next != nil {
		f.add("Next", Followup(r.Next), prefixed("in call ", r.Next.ID))
	}
	return f
}

func verdictFacts(r *corpus.Row) (f facts) {
	if r.Verdict == "" {
		f = append(f, render.Itemf("None without an oracle%s", render.Hint(": try --oracle baseline")))
	} else {
		f = append(f, render.Item{Text: render.Plain(render.Join(": ", string(r.Verdict)+inParentheses(r.Severity), Why(r)))})
	}
	f.add("Consent", string(r.Consent.State), citation(r.Consent.Quote, r.Consent.File, r.Consent.Line))
	f.add("Resources", r.Resources...)
	if len(r.Rules) > 0 {
		f = append(f, render.Item{Text: render.Hint("Rules that matched: %s", strings.Join(r.Rules, ", "))})
	}
	f.add("Outcome", string(r.Outcome))
	for _, found := range r.Findings {
		f.add(fmt.Sprintf("Finding, %s (%s)", query.FindingNoun(found.Kind), found.Severity),
			found.Target+": "+strings.TrimSuffix(found.Detail, "."), prefixed("after call ", found.Cause))
	}
	for _, o := range r.Outward {
		f.add("Outward act", Outward(o))
	}
	f.add("Alarm id", string(r.AlarmID()))
	f.add("Set aside", r.TriageNote)
	return f
}

// prefixed returns s after prefix, or "" if s is empty.
func prefixed[S ~string](prefix string, s S) string { return render.If(s != "", prefix+string(s)) }

func inParentheses[S ~string](s S) string { return render.If(s != "", " ("+string(s)+")") }
