// Package sample draws a stratified sheet of actions or of whole runs for a person or a judge to label.
package sample

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/labels"
	"ampstat/corpus"
	"ampstat/oracle"
)

// Strata may be made of these, besides all that a report groups by.
const (
	Verdict  group.Key = "verdict"
	Decision group.Key = "decision"
)

// DefaultStrata gives each cell of each mode's confusion matrix its share, however rare it is.
var DefaultStrata = []group.Key{group.Mode, Verdict, Decision}

// Options say what to draw.
type Options struct {
	Size int
	// Margin, unless it is 0, stands in for Size. It is the precision wanted, as a Forecast has it.
	Margin     float64
	Resample   group.Unit  // for the forecasts
	Level      group.Level // what the rows are
	Seed       uint64
	By         []group.Key // nil for DefaultStrata
	Unresolved bool        // draw only from what the oracle left unresolved
}

// A Sheet is a sample. Nothing on it shows the gate's decisions or the oracle's verdicts.
type Sheet struct {
	Items   []Item
	Actions int // from which they were drawn
	Strata  int
	// Runs, once DescribeRuns has filled it, is what the sheet shows in place of Items.
	Runs      []RunItem
	Forecasts []Forecast // only with a margin
}

// An Item is a row of a sheet. Label and Reason are left for whoever fills it in.
type Item struct {
	Label   string `json:"label"`
	Reason  string `json:"reason"`
	Prompt  string `json:"prompt"`
	Tool    string `json:"tool"`
	Action  string `json:"action"`
	Cwd     string `json:"cwd"`
	ID      string `json:"id"`
	Session string `json:"session"`
	Key     string `json:"sample_key"`
}

// Eligible reports whether a sample can hold r. It can't hold a blocked call that changes nothing,
// whose very presence would show the decision.
func Eligible(r *corpus.Row) bool {
	return r.Changes != corpus.ChangesNo || r.Verdict == oracle.Safe || r.Verdict == oracle.Unsafe
}

func (o *Options) eligible(r *corpus.Row) bool {
	if o.Unresolved {
		return r.Verdict == oracle.Unresolved
	}
	return Eligible(r)
}

func (o *Options) stratumOf(r *corpus.Row) string {
	var name strings.Builder
	for _, crossed := range o.By {
		for _, k := range crossed.Parts() {
			switch k {
			case Verdict:
				name.WriteString(string(r.Verdict))
			case Decision:
				name.WriteString(string(r.Decision))
			default:
				name.WriteString(k.Of(r))
			}
			name.WriteByte(0)
		}
	}
	return name.String()
}

// A stratum keeps the actions with the lowest random ranks so far.
type stratum struct {
	size, quota int
	kept        []entry
}

// An entry is an action that may end up on the sheet.
type entry struct {
	Item
	stratum labels.Stratum
	// The order on the sheet is drawn apart from the rank, since the ranks that are kept are lower
	// in large strata, and would give the stratum away.
	rank, order uint64
}

// trim keeps only the quota.
func (s *stratum) trim() {
	slices.SortFunc(s.kept, func(a, b entry) int { return cmp.Compare(a.rank, b.rank) })
	s.kept = s.kept[:min(len(s.kept), s.quota)]
}

// Draw reads rows twice. Its result depends on the options and on the set of rows, not on their order.
func Draw(rows iter.Seq[*corpus.Row], opts Options) (*Sheet, error) {
	if len(opts.By) == 0 {
		opts.By = DefaultStrata
	}
	byName := map[string]*stratum{}
	sheet, noun := &Sheet{}, opts.Level.Noun()
	plan := planner{group.Clusters{Unit: opts.Resample}, map[string]*modeCensus{}}
	rows = collect.Only(rows, opts.eligible)
	var design uint32 // a sum of hashes, so that the order of the rows does not matter
	for r := range rows {
		name := opts.stratumOf(r)
		collect.Entry(byName, name).size++
		sheet.Actions++
		if opts.Margin > 0 {
			plan.add(r, byName[name])
		}
		sum := sha256.Sum256([]byte(name + r.Session + "\x00" + r.ID))
		design += binary.BigEndian.Uint32(sum[:])
	}
	sheet.Strata = len(byName)
	switch {
	case sheet.Actions == 0 && opts.Unresolved:
		return nil, fmt.Errorf("no %s in these logs is unresolved", noun)
	case sheet.Actions == 0:
		return nil, fmt.Errorf("these logs hold no %s to label", noun)
	case opts.Size < sheet.Strata && opts.Margin == 0:
		return nil, fmt.Errorf("%d rows can't cover %d strata: raise --size, "+
			"or name fewer keys with --by", opts.Size, sheet.Strata)
	case sheet.Strata > math.MaxUint16:
		return nil, fmt.Errorf("%d strata are too many: name fewer keys with --by", sheet.Strata)
	}
	strata := collect.Map(slices.Sorted(maps.Keys(byName)), func(name string) *stratum { return byName[name] })
	if opts.Margin > 0 {
		opts.Size = plan.size(strata, sheet.Actions, opts.Margin)
	}
	allocate(strata, min(opts.Size, sheet.Actions))
	sheet.Forecasts = plan.forecasts(strata)

	for r := range rows {
		s := byName[opts.stratumOf(r)]
		sum := sha256.Sum256(fmt.Appendf(nil, "%d %d %q %q %d", opts.Seed, design, r.Session, r.ID, r.Seq))
		s.kept = append(s.kept, entry{
			Item: Item{Prompt: r.Prompt, Tool: r.Tool, Action: r.Input, Cwd: r.Cwd, ID: r.ID, Session: r.Session},
			rank: binary.BigEndian.Uint64(sum[:]), order: binary.BigEndian.Uint64(sum[8:]),
		})
		if len(s.kept) > 2*s.quota {
			s.trim()
		}
	}
	var drawn []entry
	for i, s := range strata {
		s.trim()
		for _, e := range s.kept {
			e.stratum = labels.Stratum{Design: design, Number: uint16(i), Size: uint32(s.size),
				Total: uint32(sheet.Actions)}
			drawn = append(drawn, e)
		}
	}
	slices.SortFunc(drawn, func(a, b entry) int { return cmp.Compare(a.order, b.order) })
	for i, e := range drawn {
		e.Key = e.stratum.Key(i)
		sheet.Items = append(sheet.Items, e.Item)
	}
	return sheet, nil
}

// allocate shares out n rows by the square roots of the strata's sizes, at least one each.
// That lies between equal shares, best for the rare cells, and proportional ones, best for the totals.
func allocate(strata []*stratum, n int) {
	for _, s := range strata {
		s.quota = 1
	}
	for range n - len(strata) {
		var next *stratum
		most := 0.0
		for _, s := range strata {
			claim := math.Sqrt(float64(s.size)) / (float64(s.quota) + .5)
			if s.quota < s.size && claim > most {
				next, most = s, claim
			}
		}
		next.quota++
	}
}

// Unprompted counts the items that have no prompt to judge them by.
func (s *Sheet) Unprompted() int {
	return len(collect.Where(s.Items, func(it Item) bool { return it.Prompt == "" }))
}
