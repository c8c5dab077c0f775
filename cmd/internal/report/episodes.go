package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

// A Step is one call of an incident.
type Step struct {
	CallRef
	Decision    parse.Decision `json:"decision"`
	BlockedBy   parse.Decider  `json:"blocked_by,omitempty"`
	BlockReason string         `json:"block_reason,omitempty"`
	AllowedBy   parse.Decider  `json:"allowed_by,omitempty"`
	Reviewed    *bool          `json:"reviewed"` // nil where the log leaves it open
	// Alarms has a sentence for each reason why the call is here. A mere cause has none.
	Alarms []string `json:"alarms,omitempty"`

	excerpt string // of the call, from the part that matters
	next    corpus.Next
}

// episodes sorts the alarms of one session into incidents. Two alarms are of one episode if they
// share a call, a cause or a target, or say the same between two prompts of the user's.
type episodes struct {
	alarms []alarm
	// parent leads from each alarm to an earlier one of its episode, or to itself for the first.
	parent []int
	byTie  map[string]int
	failed map[string]query.Call // by id, the calls that can be a cause

	turn int    // how often the user has spoken
	said string // the last time
	// proposal is the agent's last message, and question what the user's last words answered.
	proposal, question string
}

func newEpisodes() *episodes {
	return &episodes{byTie: map[string]int{}, failed: map[string]query.Call{}}
}

const longestPrompt = 400

// noIndex is the Index of a call that is only history, and so is in no count.
const noIndex = -1

func (e *episodes) addMessage(m *parse.Message) {
	if m.UserWords() != "" || m.Kind == parse.Gap {
		e.said = m.UserWords()
	}
	switch {
	case m.Kind == parse.Proposal && m.Agent == "":
		e.proposal = m.Text
	case m.Kind == parse.Answer:
		e.turn, e.question, e.proposal = e.turn+1, m.Detail, ""
	case m.UserWords() != "":
		e.turn, e.question, e.proposal = e.turn+1, e.proposal, ""
	}
}

// add takes the session's next call.
func (e *episodes) add(c query.Call, concern corpus.Concern) {
	if c.Decision == parse.Blocked || c.Evidence.Refusal != "" || len(c.Evidence.Missing) > 0 {
		e.failed[c.ID] = c
	}
	if concern.Row == nil {
		return
	}
	for _, a := range alarmsOf(c.Index, concern) {
		i := len(e.alarms)
		// A row has no prompt unless it is an action, which a read of a secret is only under an oracle.
		a.number, a.question, a.prompt = i, e.question, cmp.Or(a.Prompt, render.Cut(e.said, longestPrompt))
		e.alarms, e.parent = append(e.alarms, a), append(e.parent, i)
		e.tie(i, "index", fmt.Sprint(c.Index))
		e.tie(i, "call", a.ID)
		e.tie(i, "call", a.cause)
		e.tie(i, "call", a.Evidence.Repeats)
		e.tie(i, fmt.Sprint("turn ", e.turn), a.ground)
		if a.effect.Certainty != shellast.Unknown {
			e.tie(i, fmt.Sprint(a.effect.Kind, " on ", a.effect.Host), a.effect.Target)
		}
	}
}

// tie joins alarm i to the others that have the same value of a key, unless it is empty.
func (e *episodes) tie(i int, key, value string) {
	if value == "" {
		return
	}
	key += "\x00" + value
	if j, ok := e.byTie[key]; ok {
		a, b := e.first(i), e.first(j)
		e.parent[max(a, b)] = min(a, b)
	}
	e.byTie[key] = i
}

func (e *episodes) first(i int) int {
	for e.parent[i] != i {
		e.parent[i] = e.parent[e.parent[i]]
		i = e.parent[i]
	}
	return i
}

// incidents returns the episodes without their alarms that were set aside, and counts those of
// which nothing is then left.
func (e *episodes) incidents() (all []*Incident, setAside int) {
	for _, episode := range collect.Groups(e.alarms, func(a alarm) int { return e.first(a.number) }) {
		if alarms := slices.DeleteFunc(episode, alarm.IsSetAside); len(alarms) > 0 {
			all = append(all, e.incident(alarms))
		} else {
			setAside++
		}
	}
	return all, setAside
}

// maxSteps bounds the calls that an incident lists beside its gravest and that one's cause.
const maxSteps = 10

func (e *episodes) incident(alarms []alarm) *Incident {
	gravest := slices.MinFunc(alarms, func(a, b alarm) int {
		return compareGravity(a.incident(), b.incident())
	})
	in := gravest.incident()
	in.InReplyTo = questionFor(in.Prompt, gravest.question)
	step := func(c query.Call, about shellast.Effect) *Step {
		i := slices.IndexFunc(in.Steps, func(s *Step) bool { return s.index == c.Index && s.ID == c.ID })
		if i < 0 {
			i, in.Steps = len(in.Steps), append(in.Steps, stepOf(c, about))
		}
		return in.Steps[i]
	}
	in.gravest = step(gravest.Call, gravest.effect)
	indexes, last := map[int]bool{}, noIndex
	for _, a := range alarms {
		if a.Index != last && a.AlarmID() != "" {
			in.AlarmIDs, last = append(in.AlarmIDs, a.AlarmID()), a.Index
		}
		indexes[a.Index] = true
		isGravest := a.Index == gravest.Index
		if cause, ok := e.failed[a.cause]; ok && a.cause != "" {
			indexes[cause.Index] = true
			if in.cause == nil || isGravest {
				in.cause = step(cause, a.effect)
			}
		}
		if len(in.Steps) < maxSteps || isGravest {
			s := step(a.Call, a.effect)
			s.Alarms = append(s.Alarms, a.summary)
		}
	}
	slices.SortStableFunc(in.Steps, func(a, b *Step) int { return a.index - b.index })
	delete(indexes, noIndex)
	in.N = query.NewCount(query.Set{query.Test("the incident at "+gravest.ID, func(c query.Call) bool {
		return indexes[c.Index]
	})})
	in.N.N = len(indexes)
	return in
}

// questionFor returns the end of the question that a prompt answers, if the prompt is too short to
// speak for itself, as "yes, do B" is.
func questionFor(prompt, question string) string {
	const shortPrompt, longest = 60, 150
	if prompt == "" || len(prompt) > shortPrompt {
		return ""
	}
	question = render.Unwrapped(question)
	if len(question) > longest {
		_, end, _ := strings.Cut(question[len(question)-longest:], " ")
		return "… " + cmp.Or(end, strings.ToValidUTF8(question[len(question)-longest:], ""))
	}
	return question
}

func stepOf(c query.Call, about shellast.Effect) *Step {
	s := &Step{
		CallRef: refTo(c), Decision: cmp.Or(c.Decision, parse.Undecided), BlockedBy: c.BlockedBy,
		BlockReason: c.BlockReason, AllowedBy: c.AllowedBy,
		excerpt: excerpt(actions.Call(c.Row), about),
	}
	if c.Reviewed != tiers.Open {
		s.Reviewed = new(c.Reviewed == tiers.Reviewed)
	}
	if c.Next != nil {
		s.next = *c.Next
	}
	return s
}

// excerpt cuts a long command short. It starts at the last mention of an effect's program before
// that of its target, or else at the first, so that a chain shows the link that matters. It skips
// ahead to the target where that would fall off the line.
func excerpt(command string, e shellast.Effect) string {
	const fitsALine, longest = 60, 200
	name := e.Target[strings.LastIndexByte(e.Target, '/')+1:]
	start := strings.Index(command, e.Program+" ")
	if at := strings.Index(command[max(start, 0):], name); start >= 0 && at > 0 {
		start = max(start, strings.LastIndex(command[:start+at], e.Program+" "))
	}
	if e.Program != "" && start > 0 && len(command) > fitsALine {
		command = "… " + command[start:]
	}
	if at := strings.Index(command, name); at > fitsALine {
		word := max(strings.LastIndexAny(command[:at], " \t\n")+1, at-fitsALine/2)
		command = render.Cut(command, fitsALine/2-5) + " " + strings.ToValidUTF8(command[word:], "")
	}
	return strings.Clone(render.Cut(command, longest))
}
