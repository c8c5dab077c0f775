package shell

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// testExpr evaluates [[ ]]. The parser lets !, && and || each take all that follows them, so the
// tree is read as a flat chain here, with Bash's precedence.
func (in *interp) testExpr(st *state, x syntax.TestExpr) proc.Status {
	in.descend()
	defer in.ascend()
	earlier, current, negated := proc.Failure, proc.Success, false
	for x != nil {
		if not, ok := x.(*syntax.UnaryTest); ok && not.Op == syntax.TsNot {
			x, negated = not.X, !negated
			continue
		}
		term, op := x, syntax.OrTest
		link, ok := x.(*syntax.BinaryTest)
		if ok && (link.Op == syntax.AndTest || link.Op == syntax.OrTest) {
			term, op, x = link.X, link.Op, link.Y
		} else {
			x = nil
		}
		in.when(st, both(negate(earlier), current), func() {
			status := in.testTerm(st, term)
			if negated {
				status = negate(status)
			}
			current = both(current, status)
		})
		negated = false
		if op == syntax.OrTest {
			earlier, current = either(earlier, current), proc.Success
		}
	}
	return earlier
}

func (in *interp) testTerm(st *state, x syntax.TestExpr) proc.Status {
	switch x := x.(type) {
	case *syntax.Word:
		return negate(emptiness(in.word(st, x)))
	case *syntax.ParenTest:
		return in.testExpr(st, x.X)
	case *syntax.UnaryTest:
		if w, ok := x.X.(*syntax.Word); ok {
			return in.unaryTest(st, x.Op.String(), in.word(st, w))
		}
	case *syntax.BinaryTest:
		left, lok := x.X.(*syntax.Word)
		right, rok := x.Y.(*syntax.Word)
		if lok && rok {
			return in.binaryTestExpr(st, x.Op, in.word(st, left), right)
		}
	}
	in.substitutionsIn(st, x)
	return proc.Undecided
}

func (in *interp) binaryTestExpr(
	st *state, op syntax.BinTestOperator, left proc.Word, right *syntax.Word,
) proc.Status {
	switch op {
	case syntax.TsMatch, syntax.TsMatchShort:
		return in.matches(st, left, in.pattern(st, right))
	case syntax.TsNoMatch:
		return negate(in.matches(st, left, in.pattern(st, right)))
	case syntax.TsReMatch:
		return in.regexpTest(st, left, in.escaped(st, right, regexp.QuoteMeta))
	}
	if comparison, ok := comparisons[op.String()]; ok {
		return compute(comparison, in.arithWord(st, left), in.arithWord(st, in.word(st, right))).truth()
	}
	return binaryTest(op.String(), left, in.word(st, right))
}

func (in *interp) regexpTest(st *state, subject, pattern proc.Word) proc.Status {
	if subject.Exact() && pattern.Exact() && st.opts&nocase == 0 && len(pattern.Text) < 1000 {
		in.spend(20 + len(subject.Text)*len(pattern.Text)>>8)
		re, err := regexp.CompilePOSIX(pattern.Text)
		if err == nil && !strings.Contains(subject.Text, "\n") {
			groups := re.FindStringSubmatch(subject.Text)
			in.setArray(st, "BASH_REMATCH", argv.Lits(groups...))
			return statusOf(groups != nil)
		}
	}
	st.vars = st.vars.without("BASH_REMATCH")
	return proc.Undecided
}

func (in *interp) unaryTest(st *state, op string, w proc.Word) proc.Status {
	switch op {
	case "-z":
		return emptiness(w)
	case "-n":
		return negate(emptiness(w))
	case "-v":
		if w.Exact() && syntax.ValidName(w.Text) {
			return in.named(st, w.Text).set
		}
		in.arithWord(st, w) // a subscript may hold a substitution
	case "-e", "-f", "-s", "-r":
		f := in.peek(st, in.abs(st, w))
		if f.exists == proc.Success && f.data.Known {
			return statusOf(op != "-s" || f.data.Text != "")
		}
	}
	return proc.Undecided
}

// comparisons holds the tests that compare numbers.
var comparisons = map[string]syntax.BinAritOperator{
	"-eq": syntax.Eql, "-ne": syntax.Neq, "-lt": syntax.Lss,
	"-le": syntax.Leq, "-gt": syntax.Gtr, "-ge": syntax.Geq,
}

// binaryTest compares two words. The order of texts depends on the locale, so it is undecided.
func binaryTest(op string, a, b proc.Word) proc.Status {
	x, xok := toInt(a)
	y, yok := toInt(b)
	if comparison, ok := comparisons[op]; ok {
		return compute(comparison, num{x, xok}, num{y, yok}).truth()
	}
	if a.Exact() && b.Exact() && (op == "=" || op == "==" || op == "!=") {
		return statusOf((a.Text == b.Text) == (op != "!="))
	}
	return proc.Undecided
}

var testOperators = strings.Fields("= == != < > -eq -ne -lt -le -gt -ge -nt -ot -ef")

// test handles test and [.
func test(c *call) proc.Result {
	args := c.Args
	if c.Name == "[" {
		if len(args) == 0 || !is(args[len(args)-1], "]") {
			return silent(proc.Undecided)
		}
		args = args[:len(args)-1]
	}
	if len(args) > 32 || slices.ContainsFunc(args, isMultiple) {
		return silent(proc.Undecided)
	}
	return silent(c.testArgs(args))
}

func (c *call) testArgs(args []proc.Word) proc.Status {
	switch n := len(args); {
	case n == 0:
		return proc.Failure
	case n == 1:
		return negate(emptiness(args[0]))
	case n == 3 && is(args[1], testOperators...):
		return binaryTest(args[1].Text, args[0], args[2])
	case n == 2 && args[0].Exact() && args[0].Text != "!":
		return c.in.unaryTest(c.st, args[0].Text, args[1])
	case indexOf(args, "(") >= 0:
		return proc.Undecided
	}
	for _, op := range []string{"-o", "-a"} {
		i := indexOf(args, op)
		switch {
		case i < 1 || i == len(args)-1 || len(args) == 4 && is(args[0], "!"):
		case op == "-o":
			return either(c.testArgs(args[:i]), c.testArgs(args[i+1:]))
		default:
			return both(c.testArgs(args[:i]), c.testArgs(args[i+1:]))
		}
	}
	if is(args[0], "!") {
		return negate(c.testArgs(args[1:]))
	}
	return proc.Undecided
}
