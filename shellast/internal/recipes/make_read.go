package recipes

import (
	"regexp"
	"slices"
	"strings"
)

// UnknownLines is a line of a Makefile that stands for any number of lines that are not known.
const UnknownLines = "include " + Unknown + "\n"

// A makeReader goes through the lines of one file.
type makeReader struct {
	*makefile
	lines    []string
	branches []branch // the open conditionals, after one for the whole file
	targets  []*rule  // those that the next line of a recipe belongs to
	// replaces is set until the first line of a recipe, which takes the place of an earlier recipe.
	replaces bool
}

// A branch is one arm of a conditional.
type branch struct {
	applies truth
	earlier truth // whether this arm's condition or an earlier one's holds
}

func (r *makeReader) applies() truth { return r.branches[len(r.branches)-1].applies }

func (m *makefile) read(text string, applies truth) {
	defer m.leave()
	if !m.enterFile(text) {
		return
	}
	r := &makeReader{makefile: m, lines: lines(text), branches: []branch{{applies: applies}}}
	for len(r.lines) > 0 && m.err == nil {
		m.Spend(1)
		parts := r.nextLine()
		if !strings.HasPrefix(parts[0], m.prefix) || r.targets == nil {
			r.statement(joinContinued(parts))
			continue
		}
		for i := range parts {
			parts[i] = strings.TrimPrefix(parts[i], m.prefix)
		}
		r.addRecipe(strings.Join(parts, "\n"))
	}
}

// nextLine takes a line together with those that continue it.
func (r *makeReader) nextLine() []string {
	n := 1
	for n < len(r.lines) && continues(r.lines[n-1]) {
		n++
	}
	parts := r.lines[:n]
	r.lines = r.lines[n:]
	return parts
}

// joinContinued joins the parts of a line that is not a recipe's.
func joinContinued(parts []string) string {
	for i := range parts {
		if i > 0 {
			parts[i] = strings.TrimLeft(parts[i], " \t")
		}
		if i < len(parts)-1 {
			parts[i] = strings.TrimRight(strings.TrimSuffix(parts[i], `\`), " \t")
		}
	}
	return strings.Join(parts, " ")
}

func (r *makeReader) addRecipe(text string) {
	if r.applies() == no {
		return
	}
	for _, target := range r.targets {
		if r.replaces && r.applies() == yes {
			target.recipe = nil
		}
		for i := 0; r.replaces && i < len(target.recipe); i++ {
			target.recipe[i].applies = perhaps
		}
		target.recipe = append(target.recipe, recipeLine{text, r.applies()})
	}
	r.Spend(len(r.targets))
	r.replaces = false
}

// indexOutside returns the index of the first of chars that is outside any $(...), or -1.
func indexOutside(text, chars string) int {
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '$' && i+1 < len(text):
			i = closing(text, i+1)
		case text[i] == '\\' && i+1 < len(text) && strings.IndexByte("#:", text[i+1]) >= 0:
			i++
		case strings.IndexByte(chars, text[i]) >= 0:
			return i
		}
	}
	return -1
}

// closing returns the index of the bracket that closes the one at open, or open if there is no
// bracket there, or else the length of text.
func closing(text string, open int) int {
	kind := strings.IndexByte("({", text[open])
	if kind < 0 {
		return open
	}
	depth := 0
	for i := open; i < len(text); i++ {
		switch text[i] {
		case text[open]:
			depth++
		case ")}"[kind]:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(text)
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimLeft(text, " \t")
	if i := strings.IndexAny(text, " \t"); i >= 0 {
		return text[:i], strings.TrimLeft(text[i:], " \t")
	}
	return text, ""
}

// statement reads a line that is not a recipe's.
func (r *makeReader) statement(whole string) {
	line := whole
	if i := indexOutside(line, "#"); i >= 0 {
		line = line[:i]
	}
	word, rest := cutWord(line)
	a, assigns := parseAssignment(line)
	switch {
	case word == "":
	case !assigns && r.conditional(word, rest):
	case defineLine.MatchString(line):
		r.define(line)
	case r.applies() == no:
	case assigns:
		r.assign(a, r.applies())
		r.targets = nil
	case word == "include" || word == "-include" || word == "sinclude":
		r.include(rest)
	case word == "export" || word == "unexport":
		r.exportAll = r.exportAll && rest != "" || word == "export" && rest == ""
		for name := range strings.FieldsSeq(r.expand(rest)) {
			r.exports[name] = word == "export"
		}
	case word == "undefine":
		r.assign(assignment{name: rest, op: "="}, r.applies())
	case word != "vpath":
		r.rule(line, whole)
	}
}

// conditional reads ifeq and its kin, else and endif, and reports whether word is one of them.
func (r *makeReader) conditional(word, rest string) bool {
	last := len(r.branches) - 1
	switch {
	case slices.Contains([]string{"ifeq", "ifneq", "ifdef", "ifndef"}, word):
		holds := r.condition(word, rest, r.applies())
		r.branches = append(r.branches, branch{min(r.applies(), holds), holds})
	case word == "else" && last > 0:
		earlier, holds := r.branches[last].earlier, yes
		reached := min(r.branches[last-1].applies, earlier.not())
		if word, rest = cutWord(rest); word != "" {
			holds = r.condition(word, rest, reached)
		}
		r.branches[last] = branch{min(reached, holds), max(earlier, holds)}
	case word == "endif" && last > 0:
		r.branches = r.branches[:last]
	default:
		return false
	}
	return true
}

var quotedPair = regexp.MustCompile(`^["'](.*)["']\s+["'](.*)["']$`)

func (r *makeReader) condition(word, text string, reached truth) truth {
	if reached == no {
		return no
	}
	text = strings.TrimSpace(text)
	holds := perhaps
	if strings.HasSuffix(word, "def") {
		holds = equal(r.lookup(r.expand(text)).text, "").not()
	} else if pair := quotedPair.FindStringSubmatch(text); pair != nil {
		holds = equal(r.expand(pair[1]), r.expand(pair[2]))
	} else if strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") {
		if sides := splitArguments(text[1:len(text)-1], 2); len(sides) == 2 {
			left, right := strings.TrimRight(sides[0], " \t"), strings.TrimLeft(sides[1], " \t")
			holds = equal(r.expand(left), r.expand(right))
		}
	}
	if strings.HasPrefix(word, "ifn") {
		return holds.not()
	}
	return holds
}

var defineLine = regexp.MustCompile(`^\s*((?:(?:override|export)\s+)*)define\s+([^\s:+?!=]+)\s*([:+?!]*=)?\s*$`)

// define reads a variable of several lines.
func (r *makeReader) define(line string) {
	var body []string
	for depth := 1; len(r.lines) > 0; {
		next := joinContinued(r.nextLine())
		if word, _ := cutWord(next); word == "endef" {
			depth--
		} else if word == "define" {
			depth++
		}
		if depth == 0 {
			break
		}
		body = append(body, next)
	}
	head := defineLine.FindStringSubmatch(line)
	if a, ok := parseAssignment(head[1] + head[2] + strings.TrimSuffix(head[3], "=") + "="); ok && r.applies() != no {
		a.text = strings.Join(body, "\n")
		r.assign(a, r.applies())
	}
	r.targets = nil
}

func (r *makeReader) include(names string) {
	r.targets = nil
	for name := range strings.FieldsSeq(r.expand(names)) {
		if text, ok := r.File(name); ok && known(name) {
			r.read(text, r.applies())
		} else if !strings.HasSuffix(name, ".d") { // A compiler writes only prerequisites there.
			r.forget()
		}
	}
}

// rule reads a rule, or a variable for some targets. whole is line with its comment, which a recipe
// after a semicolon keeps.
func (r *makeReader) rule(line, whole string) {
	r.targets = nil
	colon := indexOutside(line, ":")
	if colon < 0 {
		r.expand(line) // It may call shell or eval.
		return
	}
	names := strings.Fields(r.expand(strings.TrimSuffix(line[:colon], "&")))
	rest, double := strings.CutPrefix(line[colon+1:], ":")
	targets := make([]*rule, len(names))
	for i, name := range names {
		names[i] = strings.TrimPrefix(strings.ReplaceAll(name, `\:`, ":"), "./")
		targets[i] = r.ruleOf(names[i])
	}
	if at := indexOutside(rest, ";="); at >= 0 && rest[at] == '=' {
		if a, ok := parseAssignment(rest); ok {
			r.assignFor(targets, a)
		}
		return
	}
	r.targets, r.replaces = targets, !double
	if at := indexOutside(rest, ";"); at >= 0 {
		r.addRecipe(whole[len(line)-len(rest)+at+1:])
		rest = rest[:at]
	}
	pattern := ""
	if at := indexOutside(rest, ":"); at >= 0 {
		pattern, rest = strings.TrimSpace(r.expand(rest[:at])), rest[at+1:]
	}
	needs, orderOnly, _ := strings.Cut(strings.ReplaceAll(r.expand(rest), `\:`, ":"), "|")
	hasRecipe := len(r.lines) > 0 && strings.HasPrefix(r.lines[0], r.prefix) || !r.replaces && !double
	for i, target := range targets {
		r.Spend(1 + (len(needs)+len(orderOnly)+len(target.needs))>>4)
		added := strings.Fields(needs)
		if pattern != "" {
			target.stem, _ = matchStem(pattern, names[i])
			added = withStem(added, target.stem)
		}
		if hasRecipe && !double {
			target.needs = append(added, target.needs...)
		} else {
			target.needs = append(target.needs, added...)
		}
		target.orderOnly = append(target.orderOnly, strings.Fields(orderOnly)...)
		r.offerAsDefault(names[i])
	}
}

func (r *makeReader) assignFor(targets []*rule, a assignment) {
	if r.applies() != yes {
		a.text = Unknown
	} else if strings.HasPrefix(a.op, ":") {
		a.text = strings.ReplaceAll(r.expand(a.text), "$", "$$")
	}
	for _, target := range targets {
		target.vars = append(target.vars, a)
	}
}

func (m *makefile) ruleOf(target string) *rule {
	if m.rules[target] == nil {
		m.rules[target] = &rule{}
		if strings.Contains(target, "%") {
			m.patterns = append(m.patterns, target)
		}
	}
	return m.rules[target]
}

// offerAsDefault makes a target the default goal, if it is the first ordinary one.
func (m *makefile) offerAsDefault(target string) {
	special := strings.HasPrefix(target, ".") && !strings.Contains(target, "/")
	if m.vars[defaultGoal].text == "" && !special && !strings.Contains(target, "%") {
		m.vars[defaultGoal] = variable{text: target, expanded: true}
	}
}
