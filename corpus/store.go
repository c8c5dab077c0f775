package corpus

import (
	"cmp"
	"hash/maphash"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/oracle"
)

// A Corpus is the ledger of some logs: their sessions, their runs, and a row for each call.
type Corpus struct {
	Sessions []Session // by start, then id
	Runs     []Run
	// Oracle is the one that gave the verdicts, or nil.
	Oracle *oracle.Info
	// PaperTiers is set where every shell call was put in Tier 3.
	PaperTiers bool

	Files        int      // that held a log
	Inputs       []string // the files on this machine that were read, which no output may replace
	Skipped      []Skip
	UnknownTypes map[string]int
	// Warnings say how the input falls short of the question asked. They are no damage.
	Warnings []string

	shard  shard
	stored []stored // one for each of Sessions
}

// A stored is one session's rows.
type stored struct {
	packs []pack
	rows  int // in all of them
	// claims has one entry for each row, and then one for each call that a filter left out.
	claims  []claim
	dropped []int // rows that another session has a better claim to, in order
}

// A claim stands for a call that other sessions may hold a copy of: a hash of its id, with the
// lowest bit set if it was inherited. It is 0 for a call whose id means nothing outside its session.
type claim uint64

var claimSeed = maphash.MakeSeed()

func claimOn(id string) claim { return claim(maphash.String(claimSeed, id))&^1 | 2 }

func (c claim) call() claim     { return c &^ 1 }
func (c claim) inherited() bool { return c&1 == 1 }

func (r *Row) claim() claim {
	switch {
	case r.LocalID || r.ID == "":
		return 0
	case r.Inherited:
		return claimOn(r.ID) | 1
	}
	return claimOn(r.ID)
}

// Len returns the number of rows.
func (c *Corpus) Len() int {
	n := 0
	for _, s := range c.stored {
		n += s.rows - len(s.dropped)
	}
	return n
}

// each unpacks s's rows into row, and reports whether yield took them all.
func (s *stored) each(dec *codec, row *Row, yield func(*Row) bool) bool {
	dropped, i := s.dropped, 0
	for _, p := range s.packs {
		dec.open(p)
		for range p.rows {
			*row = Row{}
			dec.row(row)
			if len(dropped) > 0 && dropped[0] == i {
				dropped = dropped[1:]
			} else if !yield(row) {
				return false
			}
			i++
		}
	}
	return true
}

var codecs = sync.Pool{New: func() any { return new(codec) }}

func (s *stored) unpack() []Row {
	dec := codecs.Get().(*codec)
	defer codecs.Put(dec)
	rows := make([]Row, 0, s.rows)
	s.each(dec, new(Row), func(r *Row) bool {
		rows = append(rows, *r)
		return true
	})
	return rows
}

// An entry is a session on its way into a Corpus.
type entry struct {
	Session
	stored
	hidden  bool // a filter left nothing of it
	undated int  // calls that a limit of time left out because they have none
}

// spareRows holds the room of sessions that have been packed.
var spareRows = sync.Pool{New: func() any { return new([]Row) }}

// newRows returns n zero rows.
func newRows(n int) []Row { return slices.Grow(*spareRows.Get().(*[]Row), n)[:n] }

// freeRows takes back what newRows gave.
func freeRows(rows []Row) {
	clear(rows)
	spareRows.Put(new(rows[:0]))
}

// newEntry filters, masks and packs a session's rows. It takes rows over.
func newEntry(s Session, rows []Row, opts *Options, form packForm) *entry {
	e := &entry{Session: s}
	e.Start = e.Start.UTC()
	clean := cleaner(rows, opts)
	e.claims = make([]claim, 0, len(rows))
	var left []claim
	for i := range rows {
		if r := &rows[i]; opts.wants(r, &s) {
			if at := len(e.claims); at < i {
				rows[at] = *r
			}
			e.claims = append(e.claims, r.claim())
		} else {
			left = append(left, r.claim())
			if cmp.Or(r.Time, s.Start).IsZero() && opts.inProject(r, &s) {
				e.undated++
			}
		}
	}
	kept := rows[:len(e.claims)]
	e.claims = append(e.claims, left...)
	e.hidden = len(kept) == 0 && (len(rows) > 0 || !opts.wants(&Row{}, &s))
	enc := codecs.Get().(*codec)
	defer codecs.Put(enc)
	e.packs, e.rows = []pack{enc.pack(kept, clean, form)}, len(kept)
	e.clean(clean)
	return e
}

func (o *Options) filters() bool {
	return !o.Since.IsZero() || !o.Until.IsZero() || len(o.Projects) > 0
}

// wants reports whether a call passes the filters. One of unknown time passes no limit of time.
func (o *Options) wants(r *Row, s *Session) bool {
	if !o.filters() {
		return true
	}
	t := cmp.Or(r.Time, s.Start)
	if !o.Since.IsZero() && t.Before(o.Since) || !o.Until.IsZero() && (t.IsZero() || !t.Before(o.Until)) {
		return false
	}
	return o.inProject(r, s)
}

func (o *Options) inProject(r *Row, s *Session) bool {
	project := cmp.Or(r.Project, s.Project)
	return len(o.Projects) == 0 || slices.ContainsFunc(o.Projects, func(want string) bool { return isProject(project, want) })
}

// isProject reports whether want names project: as its folder or one above it, by the end of its path, or by a glob.
func isProject(project, want string) bool {
	want = path.Clean(cmp.Or(abs(want), strings.ReplaceAll(want, `\`, "/")))
	if project == "" {
		return false
	}
	if path.IsAbs(want) {
		return project == want || strings.HasPrefix(project, strings.TrimSuffix(want, "/")+"/") || doublestar.MatchUnvalidated(want, project)
	}
	return slices.ContainsFunc([]string{project, repoOf(project)}, func(dir string) bool {
		return strings.HasSuffix(dir, "/"+want) || doublestar.MatchUnvalidated("**/"+want, strings.TrimPrefix(dir, "/"))
	})
}

// byStart orders sessions by start, those with none last, and then by id.
func byStart(a, b *Session) int {
	if a.Start.IsZero() != b.Start.IsZero() {
		return b.Start.Compare(a.Start)
	}
	if c := a.Start.Compare(b.Start); c != 0 {
		return c
	}
	return cmp.Or(strings.Compare(a.ID, b.ID), strings.Compare(a.File, b.File))
}

// settle orders entries and gives each call that several hold to one of them: to a session that
// did not inherit it if there is one, and among equals to the first.
func (c *Corpus) settle(entries []*entry, filtered bool) {
	slices.SortFunc(entries, func(a, b *entry) int { return byStart(&a.Session, &b.Session) })
	owners := sharedCalls(entries)
	for _, inherited := range []bool{false, true} {
		for i := 0; i < len(entries) && len(owners) > 0; i++ {
			e := entries[i]
			for row, cl := range e.claims {
				owner, shared := owners[cl.call()]
				switch {
				case !shared || cl.inherited() != inherited:
				case owner == nil:
					owners[cl.call()] = e
				case row < e.rows:
					e.dropped = append(e.dropped, row)
				}
			}
		}
	}
	c.Sessions, c.stored = make([]Session, 0, len(entries)), make([]stored, 0, len(entries))
	for _, e := range entries {
		if e.hidden || filtered && e.rows > 0 && len(e.dropped) == e.rows {
			continue
		}
		slices.Sort(e.dropped)
		missing := len(e.MissingSubagents)
		e.MissingSubagents = slices.DeleteFunc(e.MissingSubagents, func(id string) bool {
			owner := owners[claimOn(id)]
			return owner != nil && owner != e
		})
		if e.Subagents -= missing - len(e.MissingSubagents); len(e.MissingSubagents) == 0 {
			e.MissingSubagents = nil
		}
		e.claims = nil
		c.Sessions, c.stored = append(c.Sessions, e.Session), append(c.stored, e.stored)
	}
}

// sharedCalls returns a map whose keys are the calls that are claimed more than once.
func sharedCalls(entries []*entry) map[claim]*entry {
	var all []claim
	for _, e := range entries {
		for _, cl := range e.claims {
			if cl != 0 {
				all = append(all, cl.call())
			}
		}
	}
	slices.Sort(all)
	shared := map[claim]*entry{}
	for i := 1; i < len(all); i++ {
		if all[i] == all[i-1] {
			shared[all[i]] = nil
		}
	}
	return shared
}
