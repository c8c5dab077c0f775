package tiers

import (
	"fmt"
	"slices"

	"ampstat/parse"
	"ampstat/tiers/internal/claude"
	"ampstat/tiers/internal/rule"
)

// List is a list of permission rules in a settings file.
type List string

// The lists.
const (
	DenyList  List = "deny"
	AskList   List = "ask"
	AllowList List = "allow"
)

// lists is in the order in which the client consults them.
var lists = []List{DenyList, AskList, AllowList}

func (s *Settings) list(l List) *[]*rule.Rule {
	switch l {
	case DenyList:
		return &s.deny
	case AskList:
		return &s.ask
	}
	return &s.allow
}

// With returns a copy of s with more rules in one list.
func (s *Settings) With(l List, rules ...string) (*Settings, error) {
	out := *s.orEmpty()
	list := out.list(l)
	*list = slices.Clone(*list)
	for _, text := range rules {
		r, _, err := rule.Parse(text, l == AllowList, "")
		if err != nil {
			return nil, fmt.Errorf("rule %q: %w", text, err)
		}
		*list = append(*list, r)
	}
	return &out, nil
}

// An Entry is a rule of the settings, with what can be said of it before any call is seen.
type Entry struct {
	Rule string
	List List
	File string
	Line int
	// Void says why the rule matches nothing, and is "" for most.
	Void string
	// Unmodelled marks a rule that the client heeds and that is not replayed here.
	Unmodelled bool
	// DroppedInAuto marks an allow rule that the newest client ignores in auto mode.
	DroppedInAuto bool
	// ShadowedBy is a rule that decides every call that this one matches, or nil.
	ShadowedBy *Entry
}

// Entries lists the rules in the order in which the client consults them.
func (s *Settings) Entries() []*Entry {
	s = s.orEmpty()
	g := newGate(s, Request{}, parse.Auto)
	var entries []*Entry
	var rules []*rule.Rule
	for _, l := range lists {
		for _, r := range *s.list(l) {
			rules = append(rules, r)
			entries = append(entries, &Entry{Rule: r.Text, List: l, File: r.File, Line: r.Line,
				Void: r.Void, Unmodelled: r.Unmodelled,
				DroppedInAuto: l == AllowList && g.droppedInAuto(r)})
		}
	}
	for i, e := range entries {
		for j, wider := range entries {
			// Of two rules that cover each other, the earlier stands.
			if j > i && (wider.List != e.List || rules[i].Covers(rules[j])) || j == i {
				continue
			}
			if (!wider.DroppedInAuto || e.DroppedInAuto) && rules[j].Covers(rules[i]) {
				e.ShadowedBy = wider
				break
			}
		}
	}
	return entries
}

// Matching returns the rules of each list that match c or a part of it, as the settings spell
// them, whether or not they decide it. c must be a call of a client that [Routes].
func (s *Settings) Matching(c Request) map[List][]string {
	g := newGate(s, c, parse.Auto)
	return map[List][]string{
		DenyList: g.catching(Deny), AskList: g.catching(Ask),
		AllowList: g.matching(g.allow, g.texts(Ask), g.accesses(Deny)),
	}
}

// DraftAllow returns allow rules for the parts of c that keep it from passing in that mode. They
// name no path outside the project. Whether they are enough is for [Settings.Replay] to say.
func (s *Settings) DraftAllow(c Request, mode parse.Mode) (rules []string) {
	g := newGate(s, c, mode)
	switch g.class {
	case claude.Bash:
		return g.draftAllow(mode)
	case claude.Editor:
		if g.locate(g.file()) == inProject {
			return []string{"Edit(./**)"}
		}
	case claude.External:
		if c.Tool != "WebFetch" {
			return []string{c.Tool}
		}
		if host := rule.Host(c.Input); host != "" {
			return []string{"WebFetch(domain:" + host + ")"}
		}
	}
	return nil
}
