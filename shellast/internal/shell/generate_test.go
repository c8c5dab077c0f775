package shell

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A generator writes random scripts. They run only builtins, a few filters on files in the working folder, and three stubs:
// log records its arguments, coin has a status that can't be decided, and say prints text that can't be known.
type generator struct {
	*rand.Rand
	undecidable bool
	tags, loops int
	funcs       []string
}

func (g *generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g *generator) script() string {
	head := `a=one b='two words' c=dir/file.tar.gz e= n=2; unset u; arr=(x 'y z' w); declare -A m=([k]=v); set -- p1 'p 2' p3; printf 'l1\nl2 x\n' >f1; echo old >f2` + "\n"
	for i := range g.IntN(3) {
		name := fmt.Sprint("fn", i)
		head += fmt.Sprintf("%s() { %s %s; %s; }\n", name, g.pick("", `local a=$1;`, "local b n=7;"), g.list(2), g.pick("true", "return 3", g.cond()+" && return; "+g.log()))
		g.funcs = append(g.funcs, name)
	}
	for range 2 + g.IntN(4) {
		head += g.stmt(3) + "\n"
	}
	return head + g.log() + "\n"
}

func (g *generator) variable() string { return g.pick("a", "b", "c", "e") }

func (g *generator) expansion() string {
	v := g.variable()
	if g.undecidable && g.IntN(8) == 0 {
		return g.pick("$(say)", "$OUTSIDE", "${OUTSIDE:-d}", "${NOWHERE:-d}", "$(coin && echo y || echo n)")
	}
	return g.pick("$"+v, "${"+v+"}", "${"+v+":-d f}", "${"+v+":+alt}", "${u-$"+v+"}", "${"+v+"%.*}", "${"+v+"%%.*}", "${"+v+"#*/}",
		"${"+v+"##*[a-e]}", "${"+v+"/o/0}", "${"+v+"//[aeiou]/_}", "${"+v+"/#t/T}", "${"+v+"^^}", "${"+v+"^}", "${#"+v+"}", "${"+v+":1:3}",
		"${"+v+": -2}", "$1", "$2", "$#", "$@", "$*", "${@:2}", "${arr[@]}", "${arr[*]}", "${arr[1]}", "${#arr[@]}", "${!arr[@]}", "${arr[@]:1}",
		"${arr[@]/x/X}", "${m[k]}", "$((n * 2 + 1))", "$((n > 2 ? n : -n))", "$(echo $"+v+")", "$(printf '%s-%03d' \"$"+v+"\" \"$n\")", "$(cat f1)", "$(<f2)", "`echo q`")
}

func (g *generator) word() string {
	var w string
	for range 1 + g.IntN(2) {
		w += g.pick(g.expansion(), `"`+g.expansion()+`"`, `"<`+g.expansion()+`>"`, g.pick("-x", ".lit", `\ esc`, "'s q'", `""`, `$'t\x41'`, `"\$\a"`, "-{1..3}", "-{l,r}"))
	}
	return w
}

func (g *generator) words() string {
	return g.pick(g.word(), g.word()+" "+g.word())
}

func (g *generator) tag() string {
	g.tags++
	return fmt.Sprint("log t", g.tags)
}

func (g *generator) log() string { return g.tag() + " " + g.words() }

func (g *generator) cond() string {
	if g.undecidable && g.IntN(2) == 0 {
		return g.pick("coin", "! coin", `[ "$(say)" = said ]`)
	}
	v := g.variable()
	return g.pick("true", "false", `[ -z "$`+v+`" ]`, `[ "$`+v+`" = one ]`, `[[ $`+v+` == *o* ]]`, `[[ -n $`+v+` && $n -gt 2 || $a != one ]]`,
		"((n % 2))", `! test "$n" -le 2`, `[[ $`+v+` =~ ^(t|o)[a-z]+ ]]`, "grep -q l2 f1", `[ $# -gt 2 -a -n "$a" ]`)
}

func (g *generator) list(depth int) string {
	stmts := make([]string, 1+g.IntN(2))
	for i := range stmts {
		stmts[i] = g.stmt(depth)
	}
	return strings.Join(stmts, "; ")
}

func (g *generator) body(depth int) string {
	return g.pick("", "", g.cond()+" && continue; ", g.cond()+" && break; ") + g.list(depth)
}

func (g *generator) producer() string {
	return g.pick("cat f1", "cat f2", `printf '%s\n' `+g.words(), "echo . "+g.words(), "seq 3", `{ echo h; cat f1; }`) +
		g.pick("", "", " | head -n 2", " | grep -v l1", " | cut -d' ' -f1", " | tr a-z A-Z")
}

func (g *generator) simple() string {
	v := g.variable()
	switch g.IntN(12) {
	case 0, 1:
		return v + g.pick("=", "+=") + g.pick(`"`+g.expansion()+`"`, "new", "'a b'", "")
	case 2:
		return g.pick("n=$((n + 1))", "((n++)) || :", "let n+=2 || :", "shift || :", "set -- "+g.words(), "arr+=("+g.word()+")", "arr[1]=set", "m[k]=$a", "arr=(r s)")
	case 3:
		return "echo . " + g.words() + g.pick(" >f1", " >>f1", " >f2", " >>f2")
	case 4:
		return g.producer() + " | xargs " + g.pick("", "-n 1 ", "-r -n2 ", "-L1 ", "-I{} ") + g.tag() + " {}"
	case 5:
		return g.pick("read -r a b", "IFS=/ read -r a e", "read -ra arr", "mapfile -t arr") + g.pick(` <<<"$c"`, " <f1", " < <(echo r1 r2 r3)")
	case 6:
		return g.pick("bash -c '"+g.tag()+` "$0" "$@"' `+"z "+g.words(), `a=tmp bash -c '`+g.tag()+` "$a"'`, "env a=env timeout 9 "+g.log(), "eval '"+v+"=ev; "+g.tag()+" $a'", "command "+g.log())
	case 7:
		if len(g.funcs) > 0 {
			return g.pick(g.funcs...) + " " + g.words()
		}
	}
	return g.log()
}

func (g *generator) stmt(depth int) string {
	if depth--; depth < 0 {
		return g.simple()
	}
	switch g.IntN(16) {
	case 0:
		return "if " + g.cond() + "; then " + g.list(depth) + g.pick("", "; else "+g.list(depth), "; elif "+g.cond()+"; then "+g.list(depth)) + "; fi"
	case 1:
		return g.cond() + g.pick(" && ", " || ") + "{ " + g.list(depth) + "; " + g.cond() + "; }" + g.pick("", " || "+g.log(), " && "+g.log())
	case 2:
		return "for " + g.variable() + " in " + g.pick(g.word(), "i j", `"$@"`) + "; do " + g.body(depth-1) + "; done"
	case 3:
		g.loops++
		return strings.ReplaceAll(g.pick("for ((I = 0; I < 2; I++)); do ", "I=0; until [ $((I += 1)) -gt 2 ]; do "), "I", fmt.Sprint("i", g.loops)) + g.body(depth) + "; done"
	case 4:
		return g.producer() + " | while read -r a b; do " + g.tag() + ` "$a" "$b"; done`
	case 5:
		return "while IFS= read -r e; do " + g.tag() + ` "$e"; n=$((n + 1)); done <f1`
	case 6:
		return `case $` + g.variable() + ` in one | new) ` + g.list(depth) + g.pick(" ;;", " ;&", " ;;&") + ` *' '*) ` + g.list(depth) + ` ;; ?*) ` + g.log() + ` ;; esac`
	case 7:
		return "( " + g.pick("", "IFS=o; ", "set -e; ", "trap '"+g.tag()+" \"$a\"' EXIT; ", g.cond()+" && exit 2; ") + g.list(depth) + " )"
	case 8:
		return g.pick("bash <<END\n"+g.tag()+" $n \\$#\nEND\n:", "cat >s.sh <<'END'\n"+g.tag()+" \"$@\"\nEND\n"+g.pick("bash", ".")+" ./s.sh arg "+g.word())
	}
	return g.simple()
}
