// Package syntax parses the part of PowerShell that agents write. Classes, enums, traps and
// background pipelines are errors.
//
// PowerShell has no tokens apart from its grammar: a-b is a command's name, a subtraction or plain
// text, depending on where it stands. So the parser reads characters directly.
package syntax

// A Node is a statement or an expression. In a Node, names and operators are in lower case.
type Node interface{ node() }

type isNode struct{}

func (isNode) node() {}

// The statements.
type (
	// A Block is a script, a body in braces, or a script block.
	Block struct {
		isNode
		Params []Param
		Body   []Node
		// PerItem is set if it has a process section, which runs once for each piped value.
		PerItem bool
	}
	// An If also stands for the operator ?:. Else may be nil.
	If struct {
		isNode
		Cond, Then, Else Node
	}
	// A Loop is for, while or do. Any of its parts but Body may be nil.
	Loop struct {
		isNode
		Init, Cond, Step, Body Node
	}
	// A ForEach is the foreach statement.
	ForEach struct {
		isNode
		Var      string
		In, Body Node
	}
	// A Switch holds its tests and their bodies, in order, as Clauses.
	Switch struct {
		isNode
		On      Node
		Clauses []Node
	}
	// A Try has a nil Finally if there is none.
	Try struct {
		isNode
		Body, Finally Node
		Catches       []Node
	}
	// A Function defines a function.
	Function struct {
		isNode
		Name string
		Body *Block
	}
	// A Jump is break, continue, return, exit or throw. Value may be nil.
	Jump struct {
		isNode
		Keyword string
		Value   Node
	}
	// A Chain is a pipeline, && or ||, and the rest of the chain.
	Chain struct {
		isNode
		First, Rest Node
		Op          string
	}
	// A Pipeline has at least one stage.
	Pipeline struct {
		isNode
		Stages []Stage
	}
	// An Assign also stands for ++ and --. Op is what precedes the equals sign.
	Assign struct {
		isNode
		Target, Value Node
		Op            string
	}
	// A Command is a call. Dotted is set if it runs in its caller's scope.
	Command struct {
		isNode
		Name   Node
		Args   []Arg
		Dotted bool
	}
)

// A Param is a parameter of a script or a function. Default may be nil.
type Param struct {
	Name    string
	Default Node
	Switch  bool
}

// A Stage is a command, or an expression at the start of a pipeline.
type Stage struct {
	Node      Node
	Redirects []Redirect
}

// A Redirect sends a stream to a file. Output is set if that stream holds the stage's values.
type Redirect struct {
	To             Node
	Output, Append bool
}

// An Arg is -Name, -Name:Value, a value, or a splatted variable. Name is as it was written.
type Arg struct {
	Name  string
	Value Node
	Splat bool
}

// The expressions.
type (
	// A Text is a literal string. Bare is set if it has no quotes.
	Text struct {
		isNode
		Value string
		Bare  bool
	}
	// A Number is kept as it was written.
	Number struct {
		isNode
		Value string
	}
	// An Interpolation is a string with variables or subexpressions in it.
	Interpolation struct {
		isNode
		Parts []Node
	}
	// A Variable has a name that includes its drive or scope, as in env:path.
	Variable struct {
		isNode
		Name string
	}
	// A Group is (...) or $(...), or @(...) if Array is set.
	Group struct {
		isNode
		Body  []Node
		Array bool
	}
	// A List is values with commas between them. Tight is set if there are no spaces too.
	List struct {
		isNode
		Items []Node
		Tight bool
	}
	// A Hash is @{...}.
	Hash struct {
		isNode
		Keys, Values []Node
	}
	// A Type is a type's name without System., or a cast if Of is not nil.
	Type struct {
		isNode
		Name string
		Of   Node
	}
	// An Operation has a nil Left if its operator is unary. Indexing is the operator [.
	Operation struct {
		isNode
		Op          string
		Left, Right Node
	}
	// A Member is a property, or a method if Call is set.
	Member struct {
		isNode
		Of, Name Node
		Call     bool
		Args     []Node
	}
)
