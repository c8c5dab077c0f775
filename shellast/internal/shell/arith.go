package shell

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/proc"
)

// A num is an integer that may be unknown.
type num struct {
	n     int
	known bool
}

func known(n int) num { return num{n, true} }

func numOf(s proc.Status) num {
	if s == proc.Success {
		return known(1)
	}
	return num{known: s == proc.Failure}
}

func (x num) truth() proc.Status {
	if !x.known {
		return proc.Undecided
	}
	return statusOf(x.n != 0)
}

// word returns x as a word, shown as text if it is unknown.
func (x num) word(text string) proc.Word {
	if !x.known {
		return unknownNumber(text, "arithmetic on an unknown value")
	}
	return number(x.n)
}

// arith evaluates an arithmetic expression, and performs its assignments.
func (in *interp) arith(st *state, x syntax.ArithmExpr) num {
	in.descend()
	defer in.ascend()
	switch x := x.(type) {
	case nil:
		return known(0)
	case *syntax.Word:
		return in.arithWord(st, in.word(st, x))
	case *syntax.ParenArithm:
		return in.arith(st, x.X)
	case *syntax.UnaryArithm:
		return in.unaryArith(st, x)
	case *syntax.BinaryArithm:
		return in.binaryArith(st, x)
	}
	in.substitutionsIn(st, x)
	return num{}
}

// operand evaluates an operator's argument. Bash pastes in the text of $x before it parses,
// so an expression that comes that way may bind otherwise than it seems to.
func (in *interp) operand(st *state, x syntax.ArithmExpr) num {
	w, ok := x.(*syntax.Word)
	if !ok {
		return in.arith(st, x)
	}
	text := in.word(st, w)
	v := in.arithWord(st, text)
	v.known = v.known && text.Text != "" && !strings.ContainsAny(text.Text[1:], "+-*/%<>=&|^?,")
	return v
}

// arithWord evaluates text as arithmetic: a number, a variable's name, or an expression.
func (in *interp) arithWord(st *state, w proc.Word) num {
	text := strings.TrimSpace(w.Text)
	switch {
	case !w.Exact():
		return num{}
	case text == "":
		return known(0)
	}
	if n, ok := parseNumber(text); ok {
		return known(n)
	}
	in.descend()
	defer in.ascend()
	if syntax.ValidName(text) {
		return in.arithWord(st, in.get(st, text))
	}
	src := "((" + text + "))"
	file, err := in.Parser.parse(src)
	if err != nil || len(file.Stmts) != 1 {
		return num{}
	}
	cmd, ok := file.Stmts[0].Cmd.(*syntax.ArithmCmd)
	if !ok {
		return num{}
	}
	if only, ok := cmd.X.(*syntax.Word); ok && only.Lit() != "" {
		return num{}
	}
	in.spend(1 + len(src)>>4)
	defer func(outer string) { in.src = outer }(in.src)
	in.src = src
	return in.arith(st, cmd.X)
}

func parseNumber(text string) (int, bool) {
	base := 0
	if prefix, digits, ok := strings.Cut(text, "#"); ok {
		base, _ = strconv.Atoi(prefix)
		text = digits
	}
	if text == "" || base == 0 && !isDigit(text[0]) && text[0] != '-' || strings.Contains(text, "_") {
		return 0, false
	}
	n, err := strconv.ParseInt(text, base, 64)
	return int(n), err == nil
}

// store assigns to the variable or element that an operand names.
func (in *interp) store(st *state, operand syntax.ArithmExpr, x num) {
	w, ok := operand.(*syntax.Word)
	if !ok {
		return
	}
	pe, ok := w.Parts[0].(*syntax.ParamExp)
	if ok && pe.Index != nil && pe.Param != nil && !pe.Dollar.IsValid() {
		b := st.edit(pe.Param.Value)
		b.attrs |= array
		b.store(in.key(st, b, pe.Index), x.word(in.text(w)))
		in.bind(st, b)
		return
	}
	name := in.word(st, w)
	in.setNamed(st, name, x.word("$"+name.Text))
}

func (in *interp) unaryArith(st *state, x *syntax.UnaryArithm) num {
	v := in.operand(st, x.X)
	switch x.Op {
	case syntax.Inc, syntax.Dec:
		next := num{v.n + 1, v.known}
		if x.Op == syntax.Dec {
			next.n = v.n - 1
		}
		in.store(st, x.X, next)
		if !x.Post {
			return next
		}
	case syntax.Not:
		return numOf(negate(v.truth()))
	case syntax.BitNegation:
		v.n = ^v.n
	case syntax.Minus:
		v.n = -v.n
	}
	return v
}

var assignOps = map[syntax.BinAritOperator]syntax.BinAritOperator{
	syntax.AddAssgn: syntax.Add, syntax.SubAssgn: syntax.Sub, syntax.MulAssgn: syntax.Mul,
	syntax.QuoAssgn: syntax.Quo, syntax.RemAssgn: syntax.Rem, syntax.AndAssgn: syntax.And,
	syntax.OrAssgn: syntax.Or, syntax.XorAssgn: syntax.Xor, syntax.ShlAssgn: syntax.Shl,
	syntax.ShrAssgn: syntax.Shr, syntax.PowAssgn: syntax.Pow,
}

func (in *interp) binaryArith(st *state, x *syntax.BinaryArithm) num {
	if x.Op == syntax.Assgn {
		v := in.arith(st, x.Y)
		in.store(st, x.X, v)
		return v
	}
	a := in.operand(st, x.X)
	// guarded evaluates an operand only if the condition may hold.
	guarded := func(cond proc.Status, operand syntax.ArithmExpr) (v num) {
		in.when(st, cond, func() { v = in.arith(st, operand) })
		return v
	}
	switch x.Op {
	case syntax.AndArit:
		return numOf(both(a.truth(), guarded(a.truth(), x.Y).truth()))
	case syntax.OrArit:
		return numOf(either(a.truth(), guarded(negate(a.truth()), x.Y).truth()))
	case syntax.TernQuest:
		arms := x.Y.(*syntax.BinaryArithm)
		yes, no := guarded(a.truth(), arms.X), guarded(negate(a.truth()), arms.Y)
		if a.truth() == proc.Success {
			return yes
		}
		return num{no.n, no.known && a.known}
	}
	b := in.operand(st, x.Y)
	if op, ok := assignOps[x.Op]; ok {
		v := compute(op, a, b)
		in.store(st, x.X, v)
		return v
	}
	return compute(x.Op, a, b)
}

// compute applies an operator that has no side effects.
func compute(op syntax.BinAritOperator, x, y num) num {
	switch {
	case op == syntax.Comma:
		return y
	case !x.known || !y.known || op == syntax.Pow && y.n > 64:
		return num{}
	case op == syntax.Shl || op == syntax.Shr:
		y.n &= 63 // Bash leaves the count to the processor.
	}
	expr := &syntax.BinaryArithm{Op: op, X: constant(x.n), Y: constant(y.n)}
	n, err := expand.Arithm(&expand.Config{}, expr)
	return num{n, err == nil}
}

// constant returns the expression for n. The lowest integer has no literal, so a negative one is
// spelled as a complement.
func constant(n int) syntax.ArithmExpr {
	if n < 0 {
		return &syntax.UnaryArithm{Op: syntax.BitNegation, X: constant(^n)}
	}
	return &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{Value: strconv.Itoa(n)}}}
}
