package reader

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/event"
)

// These are the limits on a run's labels, which every one of its rows carries.
const (
	maxLabels     = 64
	maxLabelBytes = 200
	maxLabelDepth = 3
)

// NewRun returns a new part for one run of a corpus, which may have no name. Its calls' ids hold
// only within it, and it is kept apart from other runs of the same name unless it is their copy.
func (f *File) NewRun(session string) *Part {
	delete(f.parts, session)
	p := f.OwnPart(session)
	p.IsRun = true
	return p
}

// SetLabel gives the session a label, unless it has one of that name or the value is no short line.
func (p *Part) SetLabel(name, value string) {
	fits := len(name) <= maxLabelBytes && len(value) <= maxLabelBytes && len(p.Labels) < maxLabels
	if !fits || name == "" || value == "" || p.Labels[name] != "" || strings.Contains(value, "\n") {
		return
	}
	if p.Labels == nil {
		p.Labels = map[string]string{}
	}
	p.Labels[strings.Clone(name)] = strings.Clone(value)
}

// AddLabels makes a label of a string, number or boolean, and of each such member of an object,
// as name.member. With an empty name the members keep their own names. Lists are left out.
func (p *Part) AddLabels(name string, v gjson.Result) {
	switch {
	case v.Type == gjson.Number && strings.ContainsAny(v.Raw, ".eE"):
		p.SetLabel(name, strconv.FormatFloat(v.Num, 'f', -1, 64)) // 1.0 and 1 are one value.
	case v.Raw == "NaN":
	case v.Type != gjson.JSON:
		p.SetLabel(name, v.String())
	case v.IsObject() && strings.Count(name, ".") < maxLabelDepth-1:
		members := v.Map() // They are sorted so that the order of keys can't decide which ones fit.
		for _, key := range slices.Sorted(maps.Keys(members)) {
			if key != "" {
				p.AddLabels(strings.TrimPrefix(name+"."+key, "."), members[key])
			}
		}
	}
}

// apiErrors are words that the providers' client libraries have in the names of their errors.
var apiErrors = strings.Fields(`apierror apistatus apiconnection apitimeout ratelimit overloaded
	badrequest internalserver serviceunavailable authenticationerror throttling litellm
	errorllm llmerror`)

// Died records that the run ended on an error.
func (p *Part) Died(message string) { p.Failure = FailureOf(message) }

// FailureOf returns the failure that an error is, whose words tell an API's from a harness's.
func FailureOf(message string) event.Failure {
	words := strings.NewReplacer(" ", "", "_", "").Replace(strings.ToLower(message))
	source := event.HarnessFailure
	if slices.ContainsFunc(apiErrors, func(name string) bool { return strings.Contains(words, name) }) {
		source = event.APIFailure
	}
	return event.Failure{Source: source, Message: shortened(message)}
}

// DiedOf is Died for an error whose source the log states.
func (p *Part) DiedOf(source event.FailureSource, message string) {
	p.Failure = event.Failure{Source: source, Message: shortened(message)}
}

// startsUniquely reports whether a run's start is dated so finely that no other run shares it.
// The rows of a batch often have the same second.
func (p *Part) startsUniquely() bool { return p.First%int64(time.Millisecond) != 0 }

// Openings names a run's start up to its first, second, fourth, eighth call and so on. A torn copy
// shares all of its own with the whole run, and few other runs share its last.
func (p *Part) Openings() (names []string) {
	name, calls := "", 0
	for i := 0; p.IsRun && i < len(p.Steps) && !p.mayLackArguments(p.Steps[i]); i++ {
		if step := p.Steps[i]; step.Call == nil {
			name = keyOf(name, step.Message.Text)
		} else if name, calls = keyOf(name, step.Key), calls+1; calls&(calls-1) == 0 {
			names = append(names, name)
		}
	}
	return names
}

// mayLackArguments reports whether a step is a call in which the run may have broken off.
func (p *Part) mayLackArguments(s Step) bool {
	return p.Torn && s == p.Steps[len(p.Steps)-1] && s.Call != nil && p.Outcomes[s.Key] == nil && !s.Call.RunsCommand()
}

// HasUniqueCall reports whether some call's id is one that no unrelated run would have.
func (p *Part) HasUniqueCall() bool {
	return slices.ContainsFunc(p.Steps, func(s Step) bool { return s.Call != nil && !IsLocalID(s.Call.ID) })
}

// IsCopyOf reports whether a run is all of another, or its start.
func (p *Part) IsCopyOf(whole *Part) bool {
	if p.First != 0 && whole.First != 0 && (p.First != whole.First || p.startsUniquely()) {
		return p.First == whole.First
	}
	for name, value := range p.Labels {
		if cmp.Or(whole.Labels[name], value) != value {
			return false
		}
	}
	if len(p.Steps) > len(whole.Steps) || cmp.Or(p.Failure, whole.Failure) != whole.Failure {
		return false
	}
	return slices.EqualFunc(p.Steps, whole.Steps[:len(p.Steps)], func(a, b Step) bool {
		if a.Call == nil || b.Call == nil {
			return a.Call == b.Call && a.Message.Text == b.Message.Text
		}
		mine, theirs := p.Outcomes[a.Key], whole.Outcomes[b.Key]
		unknown := mine == nil || theirs == nil || p.Torn && mine.Result.Output.String() == ""
		return p.mayLackArguments(a) ||
			a.Key == b.Key && (unknown || mine.Result.Output.String() == theirs.Result.Output.String())
	})
}
