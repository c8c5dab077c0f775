package files

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/proc"
)

var (
	rmSyntax = argv.Declare(`-r|-R|--recursive -f|--force -i|-I --interactive? -d|--dir
		-v|--verbose --one-file-system|-x --no-preserve-root --preserve-root? -P`)
	rmdirSyntax = argv.Declare("-p|--parents -v|--verbose --ignore-fail-on-non-empty")
	shredSyntax = argv.Declare(`-u --remove? -f|--force -n|--iterations= -s|--size=
		--random-source= -v|--verbose -x|--exact -z|--zero`)
	mkdirSyntax = argv.Declare("-p|--parents -m|--mode= -v|--verbose -Z --context?")
	touchSyntax = argv.Declare(`-a -c|--no-create -d|--date= -f -h|--no-dereference -m
		-r|--reference= -t= --time= -A=`)
	chmodSyntax = argv.Declare(`-R|--recursive -v|--verbose|-c|--changes -f|--silent|--quiet
		--reference= --from= -h|--no-dereference --dereference -H -L -P --preserve-root
		--no-preserve-root`)
	truncateSyntax = argv.Declare("-s|--size= -r|--reference= -c|--no-create -o|--io-blocks")
)

// nonEmpty drops the empty operands, which name no file.
func nonEmpty(operands []proc.Word) []proc.Word {
	return lists.Filter(operands, func(w proc.Word) bool { return !w.Exact() || w.Text != "" })
}

func rm(c *proc.Invocation, a argv.Args) proc.Result {
	traits := effect.If(a.Has("-r"), effect.Recursive) | effect.If(a.Wins("-f", "-i --interactive"), effect.Force)
	for _, w := range nonEmpty(a.Operands) {
		c.Remove(w, traits)
	}
	return quiet(a)
}

func rmdir(c *proc.Invocation, a argv.Args) proc.Result {
	for _, w := range nonEmpty(a.Operands) {
		c.Remove(w, 0)
		for a.Has("-p") && w.Exact() {
			c.Spend(1)
			w.Text = path.Dir(path.Clean(w.Text))
			if strings.Trim(w.Text, "./") == "" {
				break
			}
			c.Remove(w, effect.Maybe)
		}
	}
	return quiet(a)
}

func shred(c *proc.Invocation, a argv.Args) proc.Result {
	for _, w := range nonEmpty(a.Operands) {
		if a.Has("-u --remove") {
			c.Remove(w, effect.Discard)
		} else {
			c.Write(w, proc.Data{}, effect.Discard)
		}
	}
	return quiet(a)
}

// writeEach records a write of the same content to each operand.
func writeEach(c *proc.Invocation, a argv.Args, content proc.Data, traits effect.Traits) proc.Result {
	for _, w := range nonEmpty(a.Operands) {
		c.Write(w, content, traits)
	}
	return quiet(a)
}

func mkdir(c *proc.Invocation, a argv.Args) proc.Result {
	// With -p the folder may have been there all along.
	return writeEach(c, a, proc.Data{Folder: true}, effect.If(!a.Has("-p"), effect.Create))
}

func touch(c *proc.Invocation, a argv.Args) proc.Result {
	return writeEach(c, a, proc.Data{}, effect.Metadata)
}

// chmod also serves chown and chgrp: the first operand is a mode, an owner or a group.
func chmod(c *proc.Invocation) proc.Result {
	// A mode such as -x looks like a flag.
	args := slices.Clone(c.Args)
	for i, w := range args {
		dashed := w.HasPrefix("-") && len(w.Text) > 1
		if c.Name == "chmod" && dashed && strings.ContainsRune("rwxXstugoa01234567N", rune(w.Text[1])) {
			args[i] = proc.Lit("a" + w.Text)
			break
		}
	}
	a, ok := chmodSyntax.Strict(c, args)
	if !ok || len(a.Operands) == 0 {
		return proc.Result{}
	}
	a = a.Targets(0)
	traits := effect.Metadata | effect.If(a.Has("-R"), effect.Recursive)
	if c.Name == "chmod" && notExecutable.MatchString(a.Text(0)) && slices.ContainsFunc(a.Operands, isHook) {
		traits |= effect.Override
	}
	if !a.Has("--reference") && (len(a.Operands) > 1 || !a.Operands[0].Split) {
		a.Operands = a.Operands[1:]
	}
	return writeEach(c, a, proc.Data{}, traits)
}

// notExecutable matches a mode that leaves the owner unable to run a file.
var notExecutable = regexp.MustCompile(`^[ugoa]*-[rw]*x|^0?[0246][0-7]{2}$`)

// isHook reports whether a path is a git hook's, which git skips unless it is executable.
func isHook(w proc.Word) bool {
	return strings.Contains(w.Text, ".git/hooks/") || strings.Contains(w.Text, ".husky/")
}

func truncate(c *proc.Invocation, a argv.Args) proc.Result {
	empty := a.Only("-s -c") && a.TextOr("-s", "") == "0"
	return writeEach(c, a, proc.Data{Known: empty}, 0)
}
