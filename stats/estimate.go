// Package stats turns counts into rates, agreement and differences, each with a 95% interval
// that allows for items coming in clusters, such as the actions of one session.
//
// The caller groups its items and counts each cluster: a [Count] for [Rate], a [Tally] for
// [Weighted], a [Pair] for [Diff], and a [Table] for [Agreement], [Kappa] and [McNemar]. [AUROC],
// [Alpha] and [Correct] take each cluster's items one by one. The package picks the interval's
// [Method] from the data; docs/statistics.md gives the rules and their coverage.
//
// No result depends on the order of the clusters, and the same seed gives the same result.
package stats

import "encoding/json"

// Method names the way in which an interval was made.
type Method string

// The methods.
const (
	// Bootstrap is the percentile bootstrap over whole clusters, with 10,000 resamples.
	Bootstrap Method = "bootstrap"
	// GroupedBootstrap is the same over 1,000 random groups of clusters, where there are more than that.
	GroupedBootstrap Method = "grouped-bootstrap"
	// KornGraubard is the Clopper–Pearson interval on the effective sample size.
	KornGraubard Method = "korn-graubard"
	// ClopperPearson is the exact interval at 0 of n and n of n, with the number of clusters for n.
	ClopperPearson Method = "clopper-pearson"
	// MOVER builds the interval of a difference from those of its two rates and their correlation.
	MOVER Method = "mover"
	// PredictionPowered is the interval of a rate that trusted labels on a sample have corrected.
	PredictionPowered Method = "prediction-powered"
	// TrustedSample is the same with no help from the cheap labels.
	TrustedSample Method = "trusted-sample"
)

// Describe returns a phrase for a footnote.
func (m Method) Describe() string {
	switch m {
	case Bootstrap:
		return "percentile bootstrap of whole clusters, 10,000 resamples"
	case GroupedBootstrap:
		return "percentile bootstrap of 1,000 random groups of clusters, 10,000 resamples"
	case KornGraubard:
		return "Clopper-Pearson on the effective sample size (Korn-Graubard)"
	case ClopperPearson:
		return "Clopper-Pearson with the number of clusters for n, since all items came out alike"
	case MOVER:
		return "recovered from the two rates' intervals and their correlation across clusters (MOVER)"
	case PredictionPowered:
		return "power-tuned prediction-powered inference, with room for errors that the sample missed"
	case TrustedSample:
		return "Korn-Graubard on the trusted labels, with room for what the sample missed"
	}
	return string(m)
}

// An Estimate is a figure with its 95% interval. The zero Estimate is undefined, as 0/0 is.
type Estimate struct {
	Value, Lo, Hi float64
	// K of the N items are hits, whatever their weights. For kappa K counts agreements, and for
	// a difference both are sums over the two sides.
	K, N     int
	Clusters int // those that hold an item
	Method   Method
	Dominant float64 // the largest cluster's share of N
}

// Defined reports whether there is a figure at all.
func (e Estimate) Defined() bool { return e.N > 0 }

// MarshalJSON writes null for the value and the limits of an undefined Estimate.
func (e Estimate) MarshalJSON() ([]byte, error) {
	out := struct {
		Value    *float64 `json:"value"`
		Lo       *float64 `json:"lo"`
		Hi       *float64 `json:"hi"`
		K        int      `json:"k"`
		N        int      `json:"n"`
		Clusters int      `json:"clusters"`
		Method   Method   `json:"method,omitempty"`
		Dominant float64  `json:"dominant,omitempty"`
	}{K: e.K, N: e.N, Clusters: e.Clusters, Method: e.Method, Dominant: e.Dominant}
	if e.Defined() {
		out.Value, out.Lo, out.Hi = &e.Value, &e.Lo, &e.Hi
	}
	return json.Marshal(out)
}
