// Package syntax parses Python 3, all but match statements, async code and type parameters.
package syntax

// An Expr is an expression.
type Expr interface{ expr() }

// A Stmt is a statement.
type Stmt interface{ stmt() }

type isExpr struct{}

func (isExpr) expr() {}

type isStmt struct{}

func (isStmt) stmt() {}

// Shape is the kind of collection that a display or a comprehension builds.
type Shape uint8

// The shapes.
const (
	List Shape = iota
	Tuple
	Set
	Dict
	Generator
)

type (
	// A Name is an identifier, or one of None, True, False and "...".
	Name struct {
		isExpr
		ID string
	}
	// A Number is a numeric literal as it is written.
	Number struct {
		isExpr
		Text string
	}
	// A String is a string or bytes literal. Lossy is set if it has an escape that can't be decoded here.
	String struct {
		isExpr
		Value        string
		Bytes, Lossy bool
	}
	// A Joined is an f-string, or adjacent literals.
	Joined struct {
		isExpr
		Parts []Expr
	}
	// A Field is a {X!Conv:Spec} in an f-string.
	Field struct {
		isExpr
		X, Spec Expr
		Conv    byte
	}
	// A Display lists a collection's items. Those of a Dict are Pairs.
	Display struct {
		isExpr
		Shape Shape
		Items []Expr
	}
	// A Pair is a key and its value. Key is nil for **Value.
	Pair struct {
		isExpr
		Key, Value Expr
	}
	// A Comprehension builds a collection of Item.
	Comprehension struct {
		isExpr
		Shape   Shape
		Item    Expr
		Clauses []Clause
	}
	// A Unary is Op X, where Op is one of - + ~ * not yield.
	Unary struct {
		isExpr
		Op string
		X  Expr
	}
	// A Binary is X Op Y, where Op is arithmetic, and, or, or :=.
	Binary struct {
		isExpr
		Op   string
		X, Y Expr
	}
	// A Chain is one or more comparisons, as in a < b < c.
	Chain struct {
		isExpr
		Ops      []string
		Operands []Expr
	}
	// A Cond is Then if Test else Else.
	Cond struct {
		isExpr
		Test, Then, Else Expr
	}
	// An Attr is X.Name.
	Attr struct {
		isExpr
		X    Expr
		Name string
	}
	// An Index is X[Key].
	Index struct {
		isExpr
		X, Key Expr
	}
	// A Slice is start:stop:step, each of which may be nil.
	Slice struct {
		isExpr
		Bounds [3]Expr
	}
	// A Call is Func(Args).
	Call struct {
		isExpr
		Func Expr
		Args []Arg
	}
	// A Func is a lambda, or the function that a def binds.
	Func struct {
		isExpr
		Params []Param
		Body   []Stmt
		Yields bool
	}
)

// A Clause is "for Target in X", or "if X" where Target is nil.
type Clause struct{ Target, X Expr }

// An Arg is an argument. Its Name is "" if it is positional, and ** if it is a mapping to unpack.
type Arg struct {
	Name  string
	Value Expr
}

// A Param is a parameter. Stars is 1 for *Name and 2 for **Name.
type Param struct {
	Name    string
	Stars   int
	Default Expr
}

type (
	// An Assign binds Value to each of Targets, of which an expression statement has none.
	// With an Op it is "Target Op= Value".
	Assign struct {
		isStmt
		Op      string
		Targets []Expr
		Value   Expr
	}
	// A Keyword is a pass, break, continue, return, raise, assert, del, global or nonlocal statement,
	// or a class definition, of which only the name is kept.
	Keyword struct {
		isStmt
		Word string
		Args []Expr
	}
	// An Import is "import Module as As", or with a Member "from Module import Member as As". As may be "".
	Import struct {
		isStmt
		Module, Member, As string
	}
	// An If is a conditional; an elif is an If inside Else.
	If struct {
		isStmt
		Test       Expr
		Then, Else []Stmt
	}
	// A Loop is "for Target in X", or "while X" where Target is nil.
	Loop struct {
		isStmt
		Target, X  Expr
		Body, Else []Stmt
	}
	// A With has one context, and an optional Target; further contexts nest in Body.
	With struct {
		isStmt
		X, Target Expr
		Body      []Stmt
	}
	// A Try is a try statement.
	Try struct {
		isStmt
		Body, Else, Finally []Stmt
		Handlers            []Handler
	}
)

// A Handler is "except Type as Name", both of which are optional.
type Handler struct {
	Type Expr
	Name string
	Body []Stmt
}
