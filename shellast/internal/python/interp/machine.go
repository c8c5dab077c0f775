// Package interp runs Python scripts on a mixture of known and unknown values, to learn what they do.
//
// It is sound by three rules. Code under an undecided condition runs in a region, and what a region changes is
// unknown after it. A collection that an unknown value may refer to is itself unknown from then on.
// And a call is opaque unless the function, or for an unknown receiver the method's name, is listed as understood.
package interp

import (
	"fmt"
	"regexp"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/python/syntax"
)

const (
	maxSteps     = 500_000
	stepsPerUnit = 100 // of the shell's budget
	maxDepth     = 600
	maxText      = 4 << 20
)

// A limit is the panic that ends a run which has grown too large.
type limit string

type machine struct {
	sh    *proc.Invocation
	argv  value
	file  value // __file__
	scope *scope

	steps, depth int

	regions    []region
	trail      []binding // what the open regions have rebound, with the values before
	clock      int       // counts the regions opened
	eldestLost int       // the earliest birth among the collections lost lately
	repeating  int
	done       map[deed]bool // in the repeats under way
	blind      []value       // the functions that callBlindly is in

	trying     int   // enclosing try statements with handlers
	recovering int   // those of them with a handler that does more than report
	pending    flow  // how else the statement at hand may end
	exception  value // nil if it is not known

	stdin, stdout *file
	shuffled      bool // output may depend on the order of a set
	files         []*file
	temps         map[proc.Word]proc.Data // the content of files with random names
	opened        int
	regexps       map[string]*regexp.Regexp
	cwd           *proc.Word
	env           map[string]proc.Word
	said          map[string]bool

	fallible            bool // something may have raised
	readKnown, readJSON bool // it has read a known file; it has decoded known JSON
	acted               bool // it has done more than read
	distrusts           bool // it takes every file's content for unknown
}

// Run interprets a script for the call c. Its argv starts with the script's name.
func Run(c *proc.Invocation, body []syntax.Stmt, argv []proc.Word, stdin proc.Data) proc.Result {
	m := &machine{sh: c}
	r := m.run(body, argv, stdin)
	if r.Status == proc.Failure && m.readKnown && !m.readJSON && !m.acted {
		// An edit that doesn't find its text may only show that the file has changed unseen since it was last shown.
		m = &machine{sh: c, distrusts: true}
		m.fork()
		return m.run(body, argv, stdin)
	}
	return r
}

func (m *machine) run(body []syntax.Stmt, argv []proc.Word, stdin proc.Data) (r proc.Result) {
	c := m.sh
	m.file = fromWord(argv[0])
	m.scope = m.newScope(nil)
	m.stdin = &file{content: stdin}
	m.stdout = &file{content: proc.Data{Known: c.WantOut}, appends: true}
	defer func() {
		p := recover()
		if cause, ok := p.(limit); ok {
			c.Opaque(c.Name, "the script "+string(cause))
			m.abandonFiles()
		} else if p != nil {
			panic(p)
		}
	}()
	args := m.list()
	for _, w := range argv {
		args.items = append(args.items, fromWord(w))
		args.lost = args.lost || w.Split || w.Many
	}
	m.argv = args

	f := m.block(body)
	m.flushAll()
	r.Out = m.stdout.data()
	r.Out.Provenance, r.Out.Download, r.Out.Shuffled = c.Name, stdin.Download, m.shuffled
	if f == raises {
		r.Status = proc.Failure
	} else if f&raises == 0 && m.readJSON && !m.fallible {
		r.Status = proc.Success
	}
	return r
}

func (m *machine) spend(steps int) {
	before := m.steps
	if m.steps += min(steps, maxSteps+1); m.steps > maxSteps {
		panic(limit("takes too many steps"))
	}
	if units := m.steps/stepsPerUnit - before/stepsPerUnit; units > 0 && !m.sh.Spend(units) {
		panic(limit("takes too many steps"))
	}
}

// allot pays for a text of n bytes, before it is built.
func (m *machine) allot(n int) {
	if n > maxText {
		panic(limit("builds too large a value"))
	}
	m.spend(n >> 8)
}

// enter counts a level of recursion, which the caller takes back from m.depth.
func (m *machine) enter() {
	m.spend(1)
	if m.depth++; m.depth > maxDepth {
		panic(limit("nests too deeply"))
	}
}

// opaque records that the script does something outside the subset, which may use the values given.
func (m *machine) opaque(why string, operands ...value) value {
	if !m.said[why] {
		setIn(&m.said, why, true)
		m.sh.Opaque(m.sh.Name, why)
	}
	m.stdout.content.Known = false
	return m.blur(operands...)
}

// A deed identifies an effect, so that the rounds of a repeat record it once.
type deed struct {
	verb   effect.Verb
	target string
	traits effect.Traits
}

// fresh reports whether an effect is yet to be recorded.
func (m *machine) fresh(verb effect.Verb, traits effect.Traits, target ...proc.Word) bool {
	m.spend(stepsPerUnit / 4)
	if m.acted = m.acted || verb != effect.Read; m.repeating == 0 {
		return true
	}
	d := deed{verb, fmt.Sprint(target), traits}
	if m.done[d] {
		return false
	}
	setIn(&m.done, d, true)
	return true
}

// setIn sets a key of a map, which it makes if need be. Most scripts leave most of the machine's maps empty.
func setIn[K comparable, V any](m *map[K]V, key K, v V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = v
}
