package shell

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/proc"
)

// zshFile is the name of a tree that only parses as zsh.
const zshFile = "zsh"

// zshOptions hold in such a tree, and in a script that is given to zsh.
const zshOptions = zshWords | lastpipe | otherEcho

// indexesArray reports whether an expansion means other elements to zsh than to Bash.
func (st *state) indexesArray(pe *syntax.ParamExp) bool {
	b := st.vars.get(pe.Param.Value)
	if w, ok := pe.Index.(*syntax.Word); ok && (w.Lit() == "@" || w.Lit() == "*") {
		return pe.Slice != nil
	}
	return b != nil && b.attrs&assoc == 0 && (pe.Index != nil || b.attrs&array != 0)
}

// zshGlob returns w without the zsh qualifiers that only narrow a glob, as in *.o(N). If w has any
// other unquoted parentheses, base is nil and the unknown field stands for the word.
func (in *interp) zshGlob(st *state, w *syntax.Word) (base *syntax.Word, field proc.Word) {
	if st.opts&zshWords == 0 {
		return w, field
	}
	at := slices.IndexFunc(w.Parts, func(part syntax.WordPart) bool {
		lit, ok := part.(*syntax.Lit)
		return ok && strings.Count(lit.Value, "(") > strings.Count(lit.Value, `\(`)
	})
	if at < 0 {
		return w, field
	}
	before, group, _ := strings.Cut(w.Parts[at].(*syntax.Lit).Value, "(")
	endsWord := at == len(w.Parts)-1 && strings.IndexAny(group, "|:P()") == len(group)-1
	if globCode.MatchString(group) {
		in.recordOpaque(st, "zsh", "a glob holds code: "+in.text(w))
	} else if endsWord && !strings.HasPrefix(group, "#") {
		return &syntax.Word{Parts: append(slices.Clone(w.Parts[:at]), &syntax.Lit{Value: before})}, field
	}
	in.substitutionsIn(st, w)
	field = proc.Unknown(in.text(w), "this glob is not modelled")
	field.Many = true
	return nil, field
}

// globCode finds, in a glob's parentheses, a substitution or one of the qualifiers with which zsh
// runs code for each file: e:code: and +function.
var globCode = regexp.MustCompile("[`$]" + `|e[:\[{(<'"]|\+[A-Za-z_]`)
