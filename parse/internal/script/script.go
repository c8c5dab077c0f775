// Package script finds the tool calls in the JavaScript that Codex's exec tool runs, without running it.
//
// It follows constants, templates, and loops over literal arrays. Anything else is computed, so unknown.
package script

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// These are the limits on one script.
const (
	maxSource = 1 << 20
	maxValue  = 1 << 20
	maxBuilt  = 16 << 20
	maxSteps  = 200_000
	maxKeys   = 200 // of one object
)

// An Invocation is a call of tools.Name that the script may make.
type Invocation struct {
	Name string
	Args string // the first argument as JSON, with null for whatever is computed
}

var (
	errLimit  = errors.New("the script is too large to follow")
	errHidden = errors.New("the script can call tools in a way that is computed")
)

// Invocations lists a script's tool calls in source order. An error means that there may be others.
func Invocations(source string) ([]Invocation, error) {
	if len(source) > maxSource {
		return nil, errLimit
	}
	ast, err := js.Parse(parse.NewInputString(source), js.Options{Inline: true})
	if at, ok := errors.AsType[*parse.Error](err); ok {
		return nil, fmt.Errorf("the script does not parse: line %d: %s", at.Line, at.Message)
	} else if err != nil {
		return nil, fmt.Errorf("the script does not parse: %w", err)
	}
	w := &walker{changes: sync.OnceValue(func() *changes { return findChanges(ast) }),
		env: map[*js.Var]value{}}
	js.Walk(w, ast)
	return w.calls, w.err
}

// escapeHatches are the globals through which a script can reach tools unseen.
var escapeHatches = []string{"tools", "eval", "Function", "globalThis"}

// iterators are the array methods that call their argument on each element.
var iterators = []string{"map", "forEach", "flatMap"}

type walker struct {
	changes func() *changes // most scripts have no constants, so never need it
	env     map[*js.Var]value
	calls   []Invocation
	steps   int
	built   int // bytes of strings made
	err     error
}

func (w *walker) Exit(js.INode) {}

func (w *walker) spent() bool {
	if w.steps++; w.steps > maxSteps || w.built > maxBuilt {
		w.err = errLimit
		return true
	}
	return false
}

func (w *walker) Enter(n js.INode) js.IVisitor {
	if w.spent() {
		return nil
	}
	switch n := n.(type) {
	case *js.Var:
		if v := declared(n); v.Decl == js.NoDecl && slices.Contains(escapeHatches, string(v.Data)) {
			w.err = errHidden
		}
	case *js.LiteralExpr:
		if n.TokenType == js.ImportToken {
			w.err = errHidden
		}
	case *js.ImportStmt, *js.WithStmt:
		w.err = errHidden
	case *js.VarDecl:
		for _, item := range n.List {
			w.walk(item.Default, item.Binding)
			if n.TokenType != js.VarToken {
				w.bind(item.Binding, w.eval(item.Default))
			}
		}
		return nil
	case *js.ForOfStmt:
		w.forOf(n)
		return nil
	case *js.CallExpr:
		if w.toolCall(n) || w.iterate(n) {
			return nil
		}
	// js.Walk visits the parts of these out of the order in which they run.
	case *js.IfStmt:
		w.walk(n.Cond, n.Body, n.Else)
		return nil
	case *js.ForStmt:
		w.walk(n.Init, n.Cond, n.Body, n.Post)
		return nil
	}
	return w
}

func (w *walker) walk(nodes ...js.INode) {
	for _, n := range nodes {
		js.Walk(w, n)
	}
}

func (w *walker) toolCall(n *js.CallExpr) bool {
	receiver, name := member(n.X)
	if v, ok := receiver.(*js.Var); !ok || name == "" || string(v.Name()) != "tools" ||
		declared(v).Decl != js.NoDecl {
		return false
	}
	w.walk(&n.Args)
	args := value{kind: object}
	if len(n.Args.List) > 0 {
		if args = w.eval(n.Args.List[0].Value); n.Args.List[0].Rest {
			args = value{}
		}
	}
	w.built += args.size
	w.calls = append(w.calls, Invocation{Name: name, Args: string(args.appendJSON(nil))})
	return true
}

func (w *walker) forOf(n *js.ForOfStmt) {
	w.walk(n.Value, n.Init)
	decl, ok := n.Init.(*js.VarDecl)
	if !ok || len(decl.List) != 1 || decl.TokenType == js.VarToken {
		w.walk(n.Body)
		return
	}
	w.each(w.eval(n.Value), decl.List[0].Binding, n.Body)
}

// iterate follows list.map(item => ...) and its kin.
func (w *walker) iterate(n *js.CallExpr) bool {
	receiver, name := member(n.X)
	if !slices.Contains(iterators, name) || len(n.Args.List) != 1 {
		return false
	}
	f, ok := n.Args.List[0].Value.(*js.ArrowFunc)
	if !ok || len(f.Params.List) == 0 {
		return false
	}
	w.walk(receiver, &f.Params)
	w.each(w.eval(receiver), f.Params.List[0].Binding, &f.Body)
	return true
}

// each walks body once for each element of list, or once if the elements are unknown.
func (w *walker) each(list value, item js.IBinding, body js.INode) {
	if list.kind != array {
		list.items = []value{{}}
	}
	for _, v := range list.items {
		if w.spent() {
			return
		}
		w.bind(item, v)
		w.walk(body)
	}
}

func (w *walker) bind(b js.IBinding, v value) {
	switch b := b.(type) {
	case *js.Var:
		if v.kind != unknown && !w.changes().keeps(b, v) {
			v = value{}
		}
		w.env[declared(b)] = v
	case *js.BindingArray:
		for i, item := range b.List {
			w.bind(item.Binding, v.at(i))
		}
	case *js.BindingObject:
		for _, item := range b.List {
			w.bind(item.Value.Binding, v.field(keyOf(item.Key, item.Value.Binding)))
		}
	}
}

// member splits x.name or x["name"].
func member(e js.IExpr) (receiver js.IExpr, name string) {
	switch e := e.(type) {
	case *js.DotExpr:
		return e.X, e.Y.String()
	case *js.IndexExpr:
		if lit, ok := e.Y.(*js.LiteralExpr); ok && lit.TokenType == js.StringToken {
			return e.X, literal(lit).text
		}
		return e.X, ""
	}
	return nil, ""
}

// declared returns the variable that v refers to.
func declared(v *js.Var) *js.Var {
	for v.Link != nil {
		v = v.Link
	}
	return v
}
