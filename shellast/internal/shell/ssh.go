package shell

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

var sshSyntax = argv.Syntax{Ordered: true, Valued: `-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o
	-P -p -Q -R -S -W -w`}

func ssh(c *call) proc.Result {
	args := sshSyntax.Parse(c.Args)
	if len(args.Operands) == 0 || args.Has("-G") {
		return proc.Result{}
	}
	// Options may follow the destination too.
	dest, after := args.Operands[0], sshSyntax.Parse(args.Operands[1:])
	args.Flags = append(args.Flags, after.Flags...)
	host := strings.TrimPrefix(dest.Text, "ssh://")
	host = host[strings.LastIndex(host, "@")+1:]
	for _, option := range args.Values("-o") {
		if strings.Contains(strings.ToLower(option.Text), "command") || emptiness(option) == proc.Undecided {
			c.Opaque(c.Name, "an option may give it a command to run")
		}
	}
	for _, log := range args.Values("-E") {
		c.Write(log, proc.Data{}, effect.Append)
	}
	child := proc.Child{Host: "ssh:" + host, Script: c.in.joinWords(" ", after.Operands)}
	switch {
	case args.Has("-N -W -O -R"):
		c.Emit(proc.Join(proc.Lit("ssh://"), dest).Effect(effect.Send, effect.URL, 0))
		if len(after.Operands) == 0 {
			return proc.Result{}
		}
	case len(after.Operands) > 0:
	case dest.HasPrefix("git@"):
		return proc.Result{} // A git host only prints a greeting.
	default:
		child.Args = []proc.Word{proc.Lit("sh")}
	}
	if dest.Split && len(after.Operands) == 0 {
		return c.giveUp("its arguments are unknown")
	}
	return c.delegateFallible(child)
}
