package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// findValued are find's tests and options that take one argument.
var findValued = strings.Fields(`-name -iname -path -ipath -wholename -iwholename -lname -ilname
	-regex -iregex -regextype -type -xtype -maxdepth -mindepth -mtime -atime -ctime -mmin -amin -cmin
	-Btime -Bmin -newer -anewer -cnewer -size -perm -user -group -uid -gid -links -inum -samefile
	-fstype -used -context -printf -flags -D -files0-from`)

// findFilters are the tests that pick files by something that a pattern of names doesn't show.
var findFilters = strings.Fields(`-empty -iname -path -ipath -wholename -regex -iregex -lname -xtype
	-mtime -atime -ctime -mmin -amin -cmin -newer -newermt -size -perm -user -group -inum`)

// nameMarks makes a -name pattern fit to stand among alternatives in a glob.
var nameMarks = strings.NewReplacer("{", `\{`, "}", `\}`, ",", "?")

// A finder reads find's expression from left to right, and narrows the names that can reach each
// action.
type finder struct {
	*batch
	roots   []proc.Word
	traits  effect.Traits // of what its actions do
	follows bool          // a root that is a link is followed
	shallow bool          // -maxdepth 1
	prints  bool          // an action has taken the place of the default -print
}

func find(c *call) proc.Result {
	f := finder{batch: c.batch()}
	args := c.Args
	for len(args) > 0 && (is(args[0], "-H", "-L", "-P", "-E", "-X", "-s", "-x", "--") || args[0].HasPrefix("-O")) {
		f.follows = is(args[0], "-H", "-L") || f.follows && !is(args[0], "-P")
		args = args[1:]
	}
	for len(args) > 0 && !args[0].HasPrefix("-") && !is(args[0], "(", "!") {
		f.roots, args = append(f.roots, args[0]), args[1:]
	}
	if indexOf(args, "-files0-from") >= 0 {
		f.roots = []proc.Word{proc.Unknown("…", "find reads its folders from a file")}
	}
	if len(f.roots) == 0 {
		f.roots = []proc.Word{proc.Lit(".")}
	}
	f.follows = f.follows || indexOf(args, "-follow") >= 0
	for _, root := range f.roots {
		if c.in.mayBePrimary(root) {
			c.Opaque(c.Name, "an unknown argument may be an action")
		}
		c.Emit(c.Path(root).Effect(effect.Read, effect.File, effect.Recursive))
	}
	for i := 1; i < len(args); i++ {
		f.shallow = f.shallow || is(args[i-1], "-maxdepth") && is(args[i], "1")
		f.traits |= effect.If(is(args[i-1], findFilters...) || is(args[i-1], "-type") && is(args[i], "l"), effect.Filtered)
	}
	if names, _ := f.alternatives(args, nil); !f.prints {
		f.print(names)
	}
	return proc.Result{Out: f.out}
}

// mayBePrimary reports whether a word in the place of a folder may be the start of find's expression.
func (in *interp) mayBePrimary(w proc.Word) bool {
	slashed := func(part proc.Word) bool { return part.Exact() && strings.Contains(part.Text, "/") }
	mayBeFlag := w.Certainty == effect.Unknown && w.Prefix == "" && !w.Digits
	return w.Split || mayBeFlag && !slices.ContainsFunc(in.partsOf(w), slashed)
}

// alternatives reads tests up to a closing parenthesis. It takes and returns the globs that a
// file's name must match one of, where nil is any name.
func (f *finder) alternatives(args []proc.Word, outer []string) (names []string, rest []proc.Word) {
	f.in.descend()
	defer f.in.ascend()
	current, anyName, negated := outer, false, false
	closeArm := func() {
		names = append(names, current...)
		anyName = anyName || current == nil
		current = outer
	}
	for len(args) > 0 && !is(args[0], ")") {
		arg := args[0]
		args = args[1:]
		switch {
		case is(arg, "!", "-not"):
			negated = !negated
			continue
		case is(arg, "-o", "-or", ","):
			closeArm()
		case is(arg, "("):
			var inner []string
			inner, args = f.alternatives(args, current)
			if !negated {
				current = inner
			}
		case is(arg, "-name") && len(args) > 0:
			if !negated && current == nil && args[0].Exact() && !strings.Contains(args[0].Text, "/") {
				current = []string{portableGlob(nameMarks.Replace(args[0].Text))}
			}
			args = args[1:]
		default:
			args = f.primary(arg, args, current)
		}
		negated = false
	}
	closeArm()
	if anyName {
		names = nil
	}
	return names, args[min(1, len(args)):]
}

// primary applies one test or action, and returns the arguments after it.
func (f *finder) primary(arg proc.Word, args []proc.Word, names []string) []proc.Word {
	skip := 0
	switch {
	case !arg.Exact():
		if !arg.Many {
			f.Opaque(f.Name, "an unknown argument may be an action")
		}
	case is(arg, "-delete"):
		f.prints = true
		for _, found := range f.found(names) {
			f.Remove(found, effect.Maybe|f.traits)
		}
	case is(arg, "-print", "-print0"):
		f.prints = true
		f.print(names)
	case is(arg, "-ls", "-printf"):
		f.prints, f.out = true, (proc.Data{})
		if arg.Text == "-printf" {
			skip = 1
		}
	case is(arg, "-fprint", "-fprint0", "-fls", "-fprintf") && len(args) > 0:
		f.Write(args[0], proc.Data{}, 0)
		f.prints, skip = true, 1
		if arg.Text == "-fprintf" {
			skip = 2
		}
	case is(arg, "-exec", "-execdir", "-ok", "-okdir"):
		f.prints = true
		skip = f.exec(args, names, strings.HasSuffix(arg.Text, "dir"))
	case slices.Contains(findValued, arg.Text) || arg.HasPrefix("-newer"):
		skip = 1
	}
	return args[min(skip, len(args)):]
}

// exec runs the command that starts args on what is found, and returns how many arguments it took.
func (f *finder) exec(args []proc.Word, names []string, inFolder bool) int {
	end := 0
	for end < len(args) && !is(args[end], ";") && (end == 0 || !is(args[end], "+") || !is(args[end-1], "{}")) {
		end++
	}
	for _, found := range f.found(names) {
		child := proc.Child{Traits: f.traits}
		if inFolder {
			found = f.Path(found)
			child.Dir = new(unknownDir("$PWD", "find runs it in each file's folder"))
		}
		found.Many = found.Certainty == effect.Pattern && end < len(args) && is(args[end], "+")
		child.Args = f.in.replaceAll(args[:end], "{}", found)
		if end > 0 {
			f.run(child, false)
		}
	}
	return end + 1
}

func (f *finder) print(names []string) {
	d := proc.Data{Provenance: f.Name}
	if found := f.found(names); len(found) == 1 && found[0].Certainty == effect.Pattern {
		d.Each = found[0].Text
	}
	f.out = f.in.concatData(f.out, d)
}

// found returns, for each root, the word for any file that is found with one of the names.
func (f *finder) found(names []string) []proc.Word {
	name := "**"
	if len(names) > 0 {
		name = strings.Join(names, ",")
		if len(names) > 1 {
			name = "{" + name + "}"
		}
		if !f.shallow {
			name = "**/" + name
		}
	}
	words := make([]proc.Word, len(f.roots))
	for i, root := range f.roots {
		if _, isLink := f.Readlink(root); isLink && !f.follows {
			words[i] = root
			continue
		}
		if root.Exact() {
			root.Text = strings.TrimSuffix(root.Text, "/")
		}
		below := name
		fitsRoot := func(n string) bool { return f.in.match(n, path.Base(root.Text)) != proc.Failure }
		if root.Many || !is(root, ".") && slices.ContainsFunc(names, fitsRoot) {
			below = "**" // the root itself may be what is found
		}
		words[i] = proc.Join(single(root), globWord("/"+below, ""))
		words[i].Provenance = viaStep(f.Name, root.Provenance)
		if words[i].Certainty == effect.Unknown {
			words[i].Prefix = cmp.Or(words[i].Prefix, "/") // find takes no flag for a folder
		}
	}
	return words
}

var fdSyntax = argv.Syntax{Valued: `-e --extension -t --type -d --max-depth --min-depth
	--exact-depth -E --exclude -S --size -c --color -j --threads -o --owner --changed-within
	--changed-before --newer --older --ignore-file --max-results --base-directory
	--search-path --path-separator --format --and --batch-size`}

func fd(c *call) proc.Result {
	at := slices.IndexFunc(c.Args, func(w proc.Word) bool {
		return is(w, "--exec", "--exec-batch") ||
			w.HasPrefix("-") && strings.IndexAny(strings.TrimLeft(w.Text[1:], "HIusigFaLp0l"), "xX") == 0
	})
	var command []proc.Word
	own := c.Args
	if at >= 0 {
		own, command = c.Args[:at], c.Args[at+1:]
		if end := indexOf(command, ";"); end >= 0 {
			own, command = slices.Concat(own, command[end+1:]), command[:end]
		}
	}
	args := fdSyntax.Parse(own)
	// In a word such as -xrm, the command's name is attached to the flag.
	attached := at >= 0 && !c.Args[at].HasPrefix("--") &&
		!strings.HasSuffix(strings.ToLower(c.Args[at].Text), "x")
	if args.Has("-x -X --exec --exec-batch") || attached || at >= 0 && args.Has("--base-directory") {
		return c.giveUp("its command is given in a way that is not modelled")
	}
	f := finder{batch: c.batch(), follows: true}
	f.roots = slices.Concat(args.Operands[min(1, len(args.Operands)):], args.Values("--search-path"))
	if len(f.roots) == 0 {
		f.roots = []proc.Word{proc.Lit(".")}
	}
	for _, root := range f.roots {
		c.Emit(c.Path(root).Effect(effect.Read, effect.File, effect.Recursive))
	}
	if len(command) == 0 {
		if args.Has("--base-directory --format -l --list-details") {
			return proc.Result{}
		}
		f.print(nil)
		return proc.Result{Out: f.out}
	}
	for _, found := range f.found(nil) {
		f.run(proc.Child{Args: c.in.fill(command, found, verbatim)}, false)
	}
	return proc.Result{Out: f.out}
}
