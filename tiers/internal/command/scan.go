// Package command reads a Bash command as Claude Code's gate does: as a list of simple commands,
// known by their names and flags. What the commands really do is shellast's question.
package command

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A Script is a whole command.
type Script struct {
	// Parts are its simple commands, those in loops, subshells and substitutions included.
	Parts []Part
	// Indirect names the first construct that the gate doesn't see through, or is "".
	Indirect   string
	Background bool // it starts a background job
	Discards   bool // it sends output to /dev/null
	UsesEnv    bool // it expands a well-known variable of the environment
	// FolderVars are the variables that it sets to the working folder or its repository's root.
	FolderVars []string
}

// A Part is one simple command. One that only assigns or redirects has no Words.
type Part struct {
	Assigns   []Word // the Value of each is the name of its variable
	Words     []Word
	Redirects []Redirect
}

// A Redirect joins a command to a file.
type Redirect struct {
	Target Word
	Write  bool
}

type scanner struct {
	Script
	source string
	vars   map[string]string // those that were set to a literal
}

// Scan reads the command whose text is source and whose tree is file.
func Scan(file *syntax.File, source string) Script {
	s := scanner{source: source, vars: map[string]string{}}
	for _, stmt := range file.Stmts {
		s.stmt(stmt, true)
	}
	return s.Script
}

func (s *scanner) indirect(what string) { s.Indirect = cmp.Or(s.Indirect, what) }

func (s *scanner) text(n syntax.Node) string {
	from, to := n.Pos().Offset(), n.End().Offset()
	if from > to || to > uint(len(s.source)) {
		return ""
	}
	return s.source[from:to]
}

// stmt scans one statement. sure says that it is certain to run, and in the main shell;
// otherwise its assignments leave their variables unknown.
func (s *scanner) stmt(stmt *syntax.Stmt, sure bool) {
	s.Background = s.Background || stmt.Background
	var p Part
	switch cmd := stmt.Cmd.(type) {
	case nil:
		s.indirect("a redirect with no command")
	case *syntax.CallExpr:
		p = s.call(cmd, sure && !stmt.Background)
	case *syntax.BinaryCmd:
		s.stmt(cmd.X, sure && (cmd.Op == syntax.AndStmt || cmd.Op == syntax.OrStmt))
		s.stmt(cmd.Y, sure && cmd.Op == syntax.AndStmt)
	case *syntax.TimeClause:
		if cmd.Stmt != nil {
			first := len(s.Parts)
			s.stmt(cmd.Stmt, false)
			if first < len(s.Parts) {
				timed := &s.Parts[first]
				timed.Words = slices.Insert(timed.Words, 0, Word{Value: "time", Source: "time"})
			}
		}
	case *syntax.DeclClause:
		p.Words = []Word{{Value: cmd.Variant.Value, Source: cmd.Variant.Value}}
		for _, a := range cmd.Args {
			p.Words = append(p.Words, Word{Value: s.text(a), Source: s.text(a)})
			s.assign(a, false)
		}
	default:
		s.indirect(construct(cmd))
		s.nested(cmd)
	}
	for _, r := range stmt.Redirs {
		s.redirect(r, &p)
	}
	if len(p.Words)+len(p.Redirects) > 0 {
		s.Parts = append(s.Parts, p)
	}
}

func construct(cmd syntax.Command) string {
	switch cmd.(type) {
	case *syntax.ForClause, *syntax.WhileClause:
		return "a loop"
	case *syntax.IfClause, *syntax.CaseClause, *syntax.TestClause:
		return "a conditional"
	case *syntax.Subshell, *syntax.Block:
		return "a subshell or group"
	case *syntax.FuncDecl:
		return "a function"
	}
	return "a shell construct"
}

// nested scans the statements anywhere below n.
func (s *scanner) nested(n syntax.Node) {
	syntax.Walk(n, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Stmt:
			s.stmt(n, false)
			return false
		case *syntax.WordIter:
			delete(s.vars, n.Name.Value)
		}
		return true
	})
}

func (s *scanner) call(call *syntax.CallExpr, sure bool) Part {
	p := Part{Words: make([]Word, len(call.Args))}
	for i, arg := range call.Args {
		p.Words[i] = s.word(arg)
	}
	for _, a := range call.Assigns {
		if len(call.Args) == 0 {
			s.assign(a, sure)
		} else if a.Name != nil {
			p.Assigns = append(p.Assigns, Word{Value: a.Name.Value, Source: s.text(a)})
			if a.Value != nil {
				s.word(a.Value)
			}
		}
	}
	return p
}

func (s *scanner) assign(a *syntax.Assign, sure bool) {
	if a.Name == nil || a.Array != nil || a.Index != nil {
		s.indirect("an array or a declaration")
		s.nested(a)
		return
	}
	name := a.Name.Value
	if name == "PATH" || name == "IFS" {
		s.indirect("a change of " + name)
	}
	var w Word
	if a.Value != nil {
		w = s.word(a.Value)
	}
	if w.Kind > Glob && PrintsFolder(w.Value) {
		s.FolderVars = append(s.FolderVars, name)
	}
	delete(s.vars, name)
	if sure && w.Kind == Literal && !w.Tilde && !a.Append {
		s.vars[name] = w.Value
	}
}

func (s *scanner) redirect(r *syntax.Redirect, p *Part) {
	if r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc {
		if !quoted(r.Word) {
			s.indirect("an unquoted heredoc")
			if r.Hdoc != nil {
				s.nested(r.Hdoc)
			}
		}
		return
	}
	w := s.word(r.Word)
	number := w.Value != "" && strings.Trim(w.Value, "0123456789") == ""
	descriptor := (r.Op == syntax.DplOut || r.Op == syntax.DplIn) && (w.Value == "-" || number)
	write := r.Op != syntax.RdrIn && r.Op != syntax.DplIn
	switch {
	case descriptor || r.Op == syntax.WordHdoc:
	case w.Value == "/dev/null":
		s.Discards = s.Discards || write
	default:
		p.Redirects = append(p.Redirects, Redirect{w, write})
	}
}

// braceWithQuote passes over escapes and quoted text, and finds a quote after an open brace.
var braceWithQuote = regexp.MustCompile(
	`(?s)^(?:\\.|'[^']*'|"(?:\\.|[^"\\])*"|[^'"\\])*?\{(?:\\.|[^'"\\}])*['"]`)

// BraceWithQuote reports whether a quote follows an unquoted { before the next }. The gate takes
// that for a disguised brace expansion, and looks for it in the raw text, so JSON in a heredoc
// counts.
func BraceWithQuote(source string) bool {
	return strings.Contains(source, "{") && braceWithQuote.MatchString(source)
}
