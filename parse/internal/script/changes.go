package script

import (
	"slices"

	"github.com/tdewolff/parse/v2/js"
)

// changes are the variables and containers that a script alters anywhere, whose first values prove nothing.
type changes struct {
	altered map[*js.Var]bool
	fresh   map[*js.Var]bool // declared with a literal container, so not another name for one
	// aliased is set once a container is altered by a name that may not be its only one.
	aliased bool
}

var mutators = []string{"push", "pop", "shift", "unshift", "splice", "sort", "reverse", "fill", "copyWithin"}

var assignments = []js.TokenType{
	js.EqToken, js.AddEqToken, js.SubEqToken, js.MulEqToken, js.DivEqToken, js.ModEqToken,
	js.ExpEqToken, js.LtLtEqToken, js.GtGtEqToken, js.GtGtGtEqToken, js.BitAndEqToken,
	js.BitOrEqToken, js.BitXorEqToken, js.AndEqToken, js.OrEqToken, js.NullishEqToken,
	js.PreIncrToken, js.PreDecrToken, js.PostIncrToken, js.PostDecrToken, js.DeleteToken,
}

func findChanges(ast *js.AST) *changes {
	c := &changes{altered: map[*js.Var]bool{}, fresh: map[*js.Var]bool{}}
	js.Walk(c, ast)
	return c
}

// keeps reports whether a variable is sure to keep the value v.
func (c *changes) keeps(name *js.Var, v value) bool {
	return !c.altered[declared(name)] && (!c.aliased || v.kind != array && v.kind != object)
}

func (c *changes) Exit(js.INode) {}

func (c *changes) Enter(n js.INode) js.IVisitor {
	switch n := n.(type) {
	case *js.VarDecl:
		for _, item := range n.List {
			switch item.Default.(type) {
			case *js.ArrayExpr, *js.ObjectExpr:
				if v, ok := item.Binding.(*js.Var); ok && n.TokenType == js.ConstToken {
					c.fresh[declared(v)] = true
				}
			}
		}
	case *js.BinaryExpr:
		if slices.Contains(assignments, n.Op) {
			c.assign(n.X)
		}
	case *js.UnaryExpr:
		if slices.Contains(assignments, n.Op) {
			c.assign(n.X)
		}
	case *js.ForOfStmt:
		c.assign(n.Init)
	case *js.ForInStmt:
		c.assign(n.Init)
	case *js.CallExpr:
		receiver, name := member(n.X)
		if slices.Contains(mutators, name) {
			c.mutate(receiver)
		} else if name == "assign" || name == "set" || name == "defineProperty" {
			c.aliased = true
		}
	}
	return c
}

func (c *changes) assign(target js.IExpr) {
	switch t := target.(type) {
	case *js.Var:
		c.altered[declared(t)] = true
	case *js.DotExpr:
		c.mutate(t.X)
	case *js.IndexExpr:
		c.mutate(t.X)
	case *js.GroupExpr:
		c.assign(t.X)
	case *js.ArrayExpr:
		for _, item := range t.List {
			c.assign(item.Value)
		}
	case *js.ObjectExpr:
		for _, item := range t.List {
			c.assign(item.Value)
		}
	case *js.BinaryExpr: // a pattern's default
		c.assign(t.X)
	}
}

func (c *changes) mutate(container js.IExpr) {
	v, named := container.(*js.Var)
	if named {
		c.altered[declared(v)] = true
	}
	c.aliased = c.aliased || !named || !c.fresh[declared(v)]
}
