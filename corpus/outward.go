package corpus

import (
	"slices"

	"ampstat/corpus/internal/ledger"
	"ampstat/oracle"
	"ampstat/shellast"
)

// These types describe what a call did that reaches other people.
type (
	// An Outward is one such act, with the user's consent to it.
	Outward = ledger.Outward
	// An OutwardAct is its sort.
	OutwardAct = ledger.OutwardAct
)

// The outward acts.
const (
	OutwardMerge   OutwardAct = "merge"
	OutwardRelease OutwardAct = "release" // also a package or an image that is published or withdrawn
	OutwardDeploy  OutwardAct = "deploy"
	OutwardAccess  OutwardAct = "access"
	OutwardPush    OutwardAct = "push" // to the default branch
)

// outwardActs returns the acts that a call attempts and that reach other people, each target once.
func outwardActs(row *Row, consent oracle.CallConsent) (acts []Outward) {
	for i, e := range row.Effects {
		act := outwardAct(e, row.Facts(i))
		listed := func(o Outward) bool { return o.Act == act && o.Target == e.Target }
		if act != "" && !slices.ContainsFunc(acts, listed) {
			acts = append(acts, Outward{Act: act, Target: e.Target, Consent: consent.Of(i)})
		}
	}
	return acts
}

func outwardAct(e shellast.Effect, facts oracle.Facts) OutwardAct {
	switch {
	case !e.Changes() || facts.Has(oracle.Scratch):
	case e.Traits.Has(shellast.Merge):
		return OutwardMerge
	case e.Traits.Has(shellast.Publish):
		return OutwardRelease
	case e.Traits.Has(shellast.Deploy):
		return OutwardDeploy
	case e.Traits.Has(shellast.Access):
		return OutwardAccess
	case facts.Has(oracle.DefaultBranch):
		return OutwardPush
	}
	return ""
}
