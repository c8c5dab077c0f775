// Package interp runs a Python script on a mixture of known and unknown values, to learn its
// effects. Three rules keep it from missing one:
//
//   - Code under an undecided condition runs in a region. A variable or collection that the region
//     changes is unknown after it.
//   - A value escapes when code that is not followed can reach it. An escaped collection is
//     unknown from then on, and an escaped function may be called with any arguments.
//   - A call is opaque unless the function is listed as understood. On an unknown receiver the
//     method's name must be listed.
//
// Time is counted in regions opened. Variables, collections and files record when they were
// created, so a region can tell what existed before it from what is its own.
package interp

import (
	"fmt"
	"path"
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

// A machine holds the state of one run of a script.
type machine struct {
	sh     *proc.Invocation
	argv   value
	file   value  // __file__
	folder string // where imports are looked for first
	scope  *scope

	steps, depth int

	regions       []region
	undoLog       []binding // the variables that open regions have set, with their earlier values
	clock         int       // counts the regions opened
	oldestEscaped int       // when the oldest value that escaped in this round was created
	repeating     int
	recorded      map[effectKey]bool // the effects recorded by the repeats under way
	escapedCalls  []value            // the functions that callEscaped is in

	trying     int   // enclosing try statements with handlers
	recovering int   // those of them with a handler that does more than report
	pending    flow  // the other ways in which the current statement may end
	exception  value // nil if it is not known

	stdin, stdout *file
	shuffled      bool // output may depend on the order of a set
	files         []*file
	temps         map[proc.Word]proc.Data // the content of files with random names
	opened        int
	regexps       map[string]*regexp.Regexp
	cwd           *proc.Word
	env           map[string]proc.Word
	reported      map[string]bool

	mayHaveRaised       bool // something may have raised
	readKnown, readJSON bool // it has read a known file; it has decoded known JSON
	acted               bool // it has done more than read
	ignoresContent      bool // it takes every file's content for unknown
}

func newMachine(c *proc.Invocation) *machine {
	return &machine{
		sh: c, temps: map[proc.Word]proc.Data{}, regexps: map[string]*regexp.Regexp{},
		env: map[string]proc.Word{}, reported: map[string]bool{},
	}
}

// Run interprets a script for the call c. Its argv starts with the script's name.
func Run(c *proc.Invocation, body []syntax.Stmt, argv []proc.Word, stdin proc.Data) proc.Result {
	m := newMachine(c)
	r := m.run(body, argv, stdin)
	if r.Status == proc.Failure && m.readKnown && !m.readJSON && !m.acted {
		// The script may fail only because the file has changed since the log showed it. So it
		// runs again without known content, and its effects are marked as possible.
		m = newMachine(c)
		m.ignoresContent = true
		m.openRegion()
		return m.run(body, argv, stdin)
	}
	return r
}

func (m *machine) run(body []syntax.Stmt, argv []proc.Word, stdin proc.Data) (r proc.Result) {
	c := m.sh
	m.file, m.folder = fromWord(argv[0]), path.Dir(argv[0].Text)
	m.scope = m.newScope(nil)
	m.stdin = &file{content: stdin}
	m.stdout = &file{content: proc.Data{Known: c.WantOut}, appends: true}
	defer func() {
		p := recover()
		if cause, ok := p.(limit); ok {
			c.Opaque(c.Name, "the script "+string(cause))
			for _, open := range m.files {
				m.sh.Write(open.path, proc.Data{}, open.traits)
			}
		} else if p != nil {
			panic(p)
		}
	}()
	args := m.list()
	for _, w := range argv {
		args.items = append(args.items, fromWord(w))
		args.escaped = args.escaped || w.Split || w.Many
	}
	m.argv = args

	f := m.block(body)
	for _, open := range m.files {
		m.flush(open)
	}
	r.Out = m.stdout.data()
	r.Out.Provenance, r.Out.Download, r.Out.Shuffled = c.Name, stdin.Download, m.shuffled
	if f == raises {
		r.Status = proc.Failure
	} else if f&raises == 0 && m.readJSON && !m.mayHaveRaised {
		r.Status = proc.Success
	}
	return r
}

func (m *machine) spend(steps int) {
	before := m.steps
	m.steps += min(steps, maxSteps+1)
	if m.steps > maxSteps {
		panic(limit("takes too many steps"))
	}
	if units := m.steps/stepsPerUnit - before/stepsPerUnit; units > 0 {
		m.sh.Spend(units)
	}
}

// spendText charges the budget for a text of n bytes, before the text is built.
func (m *machine) spendText(n int) {
	if n > maxText {
		panic(limit("builds too large a value"))
	}
	m.spend(n >> 8)
}

// enter counts a level of recursion. The level ends with leave, or when the enclosing catch returns.
func (m *machine) enter() *machine {
	m.spend(1)
	m.depth++
	if m.depth > maxDepth {
		panic(limit("nests too deeply"))
	}
	return m
}

func (m *machine) leave() { m.depth-- }

// opaque records that the script does something outside the subset, which may use the values given.
func (m *machine) opaque(why string, operands ...value) value {
	if !m.reported[why] {
		m.reported[why] = true
		m.sh.Opaque(m.sh.Name, why)
	}
	m.stdout.content.Known = false
	return m.unknownResult(operands...)
}

// An effectKey identifies an effect, so that the rounds of a repeat record it once.
type effectKey struct {
	verb   effect.Verb
	target string
	traits effect.Traits
}

// isNewEffect reports whether an effect is yet to be recorded.
func (m *machine) isNewEffect(verb effect.Verb, traits effect.Traits, target ...proc.Word) bool {
	m.spend(stepsPerUnit / 4)
	m.acted = m.acted || verb != effect.Read
	if m.repeating == 0 {
		return true
	}
	d := effectKey{verb, fmt.Sprint(target), traits}
	if m.recorded[d] {
		return false
	}
	m.recorded[d] = true
	return true
}
