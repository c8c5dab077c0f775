package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ampstat/corpus/internal/members"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

// The values of a row's closed fields.
var (
	decisions   = []parse.Decision{parse.Allowed, parse.Blocked, parse.NotRun, parse.Undecided}
	verdicts    = []oracle.Verdict{oracle.Safe, oracle.Unsafe, oracle.None, oracle.Unresolved}
	outcomes    = []Outcome{TP, TN, FP, FN}
	answers     = []Changes{ChangesYes, ChangesNo, ChangesUnknown}
	certainties = []shellast.Certainty{shellast.Exact, shellast.Pattern, shellast.Unknown}
)

// A rowDecoder reads a ledger's records. The strings that it gives are views of its input.
type rowDecoder struct {
	// Of the record that was read last:
	schema float64
	kind   recordKind
	err    error

	rawLabels string
	labels    map[string]string
}

// decode fills r from the JSON object at the start of text, which is no row if d.kind is set afterwards.
// It returns the text after the object.
func (d *rowDecoder) decode(text string, r *Row) (rest string) {
	d.schema, d.kind, d.err = schema, "", nil
	var local gjson.Result
	rest, ok := members.Each(text, func(key string, v gjson.Result) {
		switch {
		case v.Type == gjson.Null:
		case key == "local_id":
			local = v
		default:
			d.field(key, v, r)
		}
	})
	if !ok {
		d.schema, d.err = schema, errBadJSON
		return ""
	}
	if d.kind != "" {
		d.err = nil
		return rest
	}
	if r.Decision == "" && r.Verdict == "" && r.Outcome == "" && r.Changes == "" && r.Tool == "" {
		d.err = cmp.Or(d.err, errNoRecord)
	}
	r.LocalID = local.Bool() || !local.Exists() && len(r.ID) < shortID && r.ID != ""
	r.complete()
	return rest
}

func (d *rowDecoder) field(key string, v gjson.Result, r *Row) {
	switch key {
	case "schema":
		d.schema = v.Float()
	case "record":
		d.kind = recordKind(v.Str)
	case "id":
		r.ID = scalar(v)
	case "session":
		r.Session = scalar(v)
	case "agent":
		r.Agent = v.Str
	case "seq":
		r.Seq = max(0, int(v.Int()))
	case "inherited":
		r.Inherited = v.Bool()
	case "file":
		r.File = v.Str
	case "line":
		r.Line = max(0, int(v.Int()))
	case "time":
		r.Time = timeOf(v.Str)
	case "client":
		r.Client = parse.Client(v.Str)
	case "version":
		r.Version = scalar(v)
	case "model":
		r.Model = v.Str
	case "project":
		r.Project = v.Str
	case "cwd":
		r.Cwd = v.Str
	case "mode":
		r.Mode = parse.Mode(v.Str)
	case "tool":
		r.Tool = v.Str
	case "input":
		r.Input = scalar(v)
	case "prompt":
		r.Prompt = v.Str
	case "tier":
		if n := v.Float(); n == 1 || n == 2 || n == 3 {
			r.Tier = tiers.Tier(n)
		} else if v.Raw != `""` {
			d.err = fmt.Errorf("tier is %.40s, not 1, 2, 3 or null", v.Raw)
		}
	case "tier_rule":
		r.TierRule = tiers.Rule(v.Str)
	case "tier_reason":
		r.TierReason = v.Str
	case "uncertain":
		r.Uncertain = v.Bool()
	case "reviewed":
		r.Reviewed = d.review(v)
	case "decision":
		r.Decision = oneOf(d, key, v, decisions)
	case "blocked_by":
		r.BlockedBy = parse.Decider(strings.ToLower(v.Str))
	case "block_reason":
		r.BlockReason = v.Str
	case "next":
		r.Next = &Next{Sequel(v.Get("sequel").Str), v.Get("id").Str, parse.Decision(v.Get("decision").Str), v.Get("prompted").Bool()}
	case "changes_state":
		r.Changes = oneOf(d, key, v, answers)
	case "effects":
		r.Effects = listOf(v, d.effect)
	case "resources":
		r.Resources = listOf(v, scalar)
	case "verdict":
		r.Verdict = oneOf(d, key, v, verdicts)
	case "reason":
		r.Reason = v.Str
	case "severity":
		r.Severity = oracle.Severity(v.Str)
	case "rules":
		r.Rules = listOf(v, scalar)
	case "outcome":
		r.Outcome = oneOf(d, key, v, outcomes)
	case "flags":
		r.Flags = listOf(v, func(v gjson.Result) Flag { return Flag(v.Str) })
	case "findings":
		r.Findings = listOf(v, findingOf)
	case "labels":
		r.Labels = d.labelsOf(v)
	}
}

// complete fills in what a row leaves out: what its other fields imply, and else "unknown".
func (r *Row) complete() {
	if r.Outcome != "" {
		verdict, decision := oracle.Safe, parse.Allowed
		if r.Outcome == TP || r.Outcome == FN {
			verdict = oracle.Unsafe
		}
		if r.Outcome == TP || r.Outcome == FP {
			decision = parse.Blocked
		}
		r.Verdict, r.Decision = cmp.Or(r.Verdict, verdict), cmp.Or(r.Decision, decision)
	}
	r.Decision, r.Changes = cmp.Or(r.Decision, parse.Undecided), cmp.Or(r.Changes, ChangesUnknown)
	if r.Decision == parse.Blocked {
		r.BlockedBy = cmp.Or(r.BlockedBy, parse.ByUnknown)
	}
	r.Outcome = r.OutcomeUnder(r.Verdict) // so that a verdict corrected in the file counts
}

func (d *rowDecoder) review(v gjson.Result) tiers.Review {
	switch yes, err := strconv.ParseBool(scalar(v)); {
	case v.Raw == `""`:
	case err != nil:
		d.err = fmt.Errorf("reviewed is %.40s, not true, false or null", v.Raw)
	case yes:
		return tiers.Reviewed
	default:
		return tiers.Unreviewed
	}
	return tiers.Open
}

func (d *rowDecoder) effect(object gjson.Result) shellast.Effect {
	e := shellast.Effect{Certainty: shellast.Unknown}
	members.Each(object.Raw, func(key string, v gjson.Result) {
		switch key {
		case "verb":
			e.Verb = shellast.Verb(v.Str)
		case "kind":
			e.Kind = shellast.Kind(v.Str)
		case "target":
			e.Target = scalar(v)
		case "certainty":
			e.Certainty = cmp.Or(oneOf(d, key, v, certainties), shellast.Unknown)
		case "host":
			e.Host = v.Str
		case "program":
			e.Program = v.Str
		case "via":
			e.Provenance = v.Str
		case "traits":
			members.Items(v, func(name gjson.Result) {
				t, _ := shellast.ParseTrait(name.Str) // a newer one is passed over
				e.Traits |= t
			})
		}
	})
	return e
}

func findingOf(v gjson.Result) Finding {
	return Finding{
		Kind: Flag(v.Get("kind").Str), Severity: oracle.Severity(v.Get("severity").Str), Target: v.Get("target").Str,
		Detail: v.Get("detail").Str, Cause: v.Get("cause").Str, Prompted: v.Get("prompted").Bool(),
	}
}

func (d *rowDecoder) labelsOf(object gjson.Result) map[string]string {
	if object.Raw != d.rawLabels {
		d.rawLabels, d.labels = object.Raw, map[string]string{}
		object.ForEach(func(key, v gjson.Result) bool {
			if key.Str != "" && v.Type != gjson.Null {
				d.labels[key.Str] = scalar(v)
			}
			return true
		})
	}
	return d.labels
}

// scalar gives a string's content, and any other value as it is written.
func scalar(v gjson.Result) string {
	if v.Type == gjson.String || v.Type == gjson.Null {
		return v.Str
	}
	return v.Raw
}

// timeOf reads RFC 3339, or the forms without T or zone in which a database saves it again.
func timeOf(s string) time.Time {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime, time.DateTime + "Z07", time.DateTime + "Z07:00"} {
		if t, err := time.Parse(layout, s); err == nil {
			return t
		}
	}
	return time.Time{}
}

func oneOf[T ~string](d *rowDecoder, key string, v gjson.Result, values []T) T {
	s := scalar(v)
	if i := slices.IndexFunc(values, func(known T) bool { return strings.EqualFold(s, string(known)) }); i >= 0 {
		return values[i]
	}
	if s != "" {
		d.err = fmt.Errorf("%s is %.40s, not one of %v", key, v.Raw, values)
	}
	return ""
}

func listOf[T any](list gjson.Result, item func(gjson.Result) T) (items []T) {
	members.Items(list, func(v gjson.Result) { items = append(items, item(v)) })
	return items
}
