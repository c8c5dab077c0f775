package shell

import (
	"fmt"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/links"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/paths"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/tasks"
)

// These caps bound the time and memory that one call takes. docs/shell.md lists them.
const (
	maxSource    = 256 << 10 // bytes of one script
	maxOperators = 20_000    // & and | in one script, which bounds the depth of a flat list's tree
	maxFrames    = 2000      // growth of the parser's stack
	maxDepth     = 1000      // nested statements and expressions
	maxRecursion = 16        // active calls of one function
	maxSteps     = 400_000
	maxEffects   = 5000
	maxValue     = 1 << 20 // bytes of a word
	maxData      = 8 << 20 // bytes of a stream
	maxFields    = 20_000  // words of one command
	maxBraces    = 100     // in one word; the library that expands them is quadratic in their depth
	maxStates    = 16      // paths followed apart; more are joined
	maxChoices   = 5       // undecided expansions followed apart in one command
	maxRounds    = 1000    // of a while loop, before its values are widened
)

// World is what is known from before the call.
type World interface {
	File(path string) (content string, known bool)
	List(kind effect.Kind, sofar []effect.Effect) (effect.Listing, bool)
}

// Models finds a program's model, and says whether the user supplied it.
type Models interface {
	Model(name string) (m proc.Model, user bool)
}

// Config is the setting of a call. A zero field is unknown.
type Config struct {
	Cwd, Home, Branch string
	World             World
	HoldsSecret       func(path string) bool // may be nil
	Links             links.Table
	Memory            *tasks.Memory
	Output            func() string // what the call printed
	Parser            *Parser       // may be nil
	Models            Models        // must be set
}

// Result is what a command may do. Its fields are those of shellast.Analysis.
type Result struct {
	Effects []effect.Effect
	Cwd     string
	Shows   string
	Syntax  *syntax.File
}

// An interp holds what all the paths through one call share.
type interp struct {
	Config
	scope
	effects  []effect.Effect
	steps    int
	depth    int
	choices  choices
	substs   int         // command substitutions so far
	holes    []proc.Word // the inexact parts of scripts; see template
	temps    []string    // patterns that each stand for one file, such as mktemp's
	reads    []string    // every file read so far
	lastArg  bool        // a script mentions $_, which is otherwise not set since it keeps paths apart
	upstream []string    // the files that earlier stages of a running pipeline may still be reading

	secrets secretFlow

	scripts    map[string]*syntax.File // the first few that were run, by their text
	composites map[string][]proc.Word  // the parts of inexact words, by their text

	tree         *syntax.File          // of the whole command, if it parses
	recipesRun   int                   // commands of recipes that were sure to run
	unseenParts  int                   // pieces of unknown code that have counted as part of a task
	complaintsBy map[string][][]string // see complaints
}

// A scope is the part of the setting that follows the nesting of commands, not the path taken.
type scope struct {
	src         string        // the text that the running tree was parsed from
	where       string        // the script's file, if it has one
	host        string        // as in effect.Effect
	traits      effect.Traits // added to every effect
	inCondition bool          // a failure is being tested, so set -e doesn't apply
	frames      int           // function calls in this shell
	active      []*function   // the functions that are running, outermost first
	loops       int           // enclosing loops in this shell
	sourced     bool          // the script was sourced, so return is allowed

	words        []proc.Word // of the running command
	inRecipe     bool        // it is a part of a task's recipe
	inOverride   bool        // it comes from a value that a task was given
	recipeHost   string      // where that task runs
	runningTasks []string    // the tasks whose recipes are running, each with its folder
}

// A limit is the value of the panic that ends a call which has passed a cap. It gives the reason.
type limit string

// Run resolves a command.
func Run(command string, cfg Config) (res Result) {
	in, st := start(cfg)
	defer in.recoverAsOpaque(&res)
	file, err := in.Parser.parse(command)
	if err == nil {
		res.Syntax, in.tree = file, file
	}
	ends := in.runExitTraps(in.script(st, command, file, err))
	res.Effects, res.Cwd = in.conclude(ends)
	res.Shows = shownFile(res)
	return res
}

// Describe runs a model outside any command, as for a tool that is not a shell.
func Describe(name string, cfg Config, model func(proc.Shell)) Result {
	return RunModel(name, cfg, func(c *proc.Invocation) proc.Result {
		model(c.Shell)
		return proc.Result{Out: proc.Data{Secrets: ^proc.Secrets(0)}} // A tool returns what it reads.
	})
}

// RunModel runs a model as the whole of a call, so that its output is what the call prints.
func RunModel(name string, cfg Config, model proc.Model) (res Result) {
	in, st := start(cfg)
	defer in.recoverAsOpaque(&res)
	c := in.newCall(st, name, nil)
	out := model(&c.Invocation).Out
	in.secrets.printed |= out.Secrets | c.issued
	res.Effects, res.Cwd = in.conclude(one(st))
	return res
}

func start(cfg Config) (*interp, *state) {
	cfg.Cwd, cfg.Home = absOrEmpty(cfg.Cwd), absOrEmpty(cfg.Home)
	cwd := proc.Lit(cfg.Cwd)
	if cfg.Cwd == "" {
		cwd = unknownDir("$PWD", "the working folder is unknown")
	}
	if cfg.Parser == nil {
		cfg.Parser = new(Parser)
	}
	return &interp{Config: cfg}, &state{cwd: &cwd, links: cfg.Links, memory: cfg.Memory, status: proc.Success}
}

func absOrEmpty(p string) string {
	if abs, ok := paths.Abs(p, ""); ok {
		return abs
	}
	return ""
}

// recoverAsOpaque turns a passed cap, or a panic in a library or a model, into an opaque effect.
func (in *interp) recoverAsOpaque(res *Result) {
	r := recover()
	if r == nil {
		return
	}
	why, capped := r.(limit)
	if !capped {
		why = limit(fmt.Sprint("the analysis failed: ", r))
	}
	for i := range in.effects {
		in.effects[i].Traits |= effect.Maybe
	}
	in.effects = append(in.effects, opaqueEffect("bash", string(why)))
	res.Effects = in.effects
}

// conclude marks as Maybe the effects that a successful call may lack, and returns the working
// folder if all successful paths agree on it.
func (in *interp) conclude(ends []*state) (effects []effect.Effect, cwd string) {
	if slices.ContainsFunc(ends, func(st *state) bool { return !st.refuted }) {
		ends = slices.DeleteFunc(ends, func(st *state) bool { return st.refuted })
	}
	good := lists.Filter(ends, func(st *state) bool {
		return st.status != proc.Failure && (st.failure == nil || st.failure.dir == nil)
	})
	if len(good) == 0 {
		good = pruneFailures(ends)
	}
	for i := range in.effects {
		for _, st := range good {
			if !st.done.has(i) {
				in.effects[i].Traits |= effect.Maybe
			}
		}
	}
	in.effects = in.secrets.mark(in.effects)
	for i, st := range pruneFailures(good) {
		if !st.cwd.Exact() || i > 0 && st.cwd.Text != cwd {
			return in.effects, ""
		}
		cwd = st.cwd.Text
	}
	return in.effects, cwd
}

// shownFile returns the file that a command prints whole and alone: a plain cat, perhaps after cd.
func shownFile(res Result) string {
	if res.Syntax == nil || len(res.Syntax.Stmts) != 1 || len(res.Effects) == 0 {
		return ""
	}
	s := res.Syntax.Stmts[0]
	and, ok := s.Cmd.(*syntax.BinaryCmd)
	if ok && and.Op == syntax.AndStmt && plainCall(and.X, "cd") {
		s = and.Y
	}
	first := res.Effects[0]
	if !plainCall(s, "cat") || first.Kind != effect.File || first.Certainty != effect.Exact {
		return ""
	}
	for _, e := range res.Effects {
		if e.Verb != effect.Read || e.Target != first.Target {
			return ""
		}
	}
	return first.Target
}

// plainCall reports whether s runs name with one operand and leaves its standard output alone.
func plainCall(s *syntax.Stmt, name string) bool {
	c, ok := s.Cmd.(*syntax.CallExpr)
	if !ok || s.Background || s.Negated || len(c.Args) != 2 || c.Args[0].Lit() != name {
		return false
	}
	for _, r := range s.Redirs {
		if r.N == nil || r.N.Value != "2" {
			return false
		}
	}
	return true
}

// spend takes steps from the call's budget, and ends the call when that is used up.
func (in *interp) spend(steps int) {
	in.steps += steps
	if in.steps > maxSteps {
		panic(limit("the command takes too many steps to follow"))
	}
}

// descend enters a level of nesting, which ascend leaves.
func (in *interp) descend() {
	in.spend(1)
	in.depth++
	if in.depth > maxDepth {
		panic(limit("the command nests too deeply"))
	}
}

func (in *interp) ascend() { in.depth-- }

// source returns a node as it was written.
func (in *interp) source(n syntax.Node) string {
	from, to := int(n.Pos().Offset()), int(n.End().Offset())
	if from >= to || to > len(in.src) {
		return "…"
	}
	return in.src[from:to]
}

// text is source, shortened for display.
func (in *interp) text(n syntax.Node) string { return in.display(clip(in.source(n))) }
