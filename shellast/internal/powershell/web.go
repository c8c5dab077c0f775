package powershell

import (
	"slices"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// webRequest has the same effects as the curl command that makes the request.
func webRequest(c *call) {
	args := argv.Lits("-X", "GET")
	if c.has("-Method") {
		args[1] = c.get("-Method").word()
	} else if c.doubtful {
		args[1] = proc.Unknown("?", "the arguments can't be bound")
	}
	for _, pair := range [][2]string{
		{"-Headers", "-H"}, {"-Token", "-H"}, {"-Body", "--data-raw"}, {"-Form", "--data-raw"},
	} {
		if c.has(pair[0]) {
			args = append(args, proc.Lit(pair[1]), argv.Prefix("…", c.get(pair[0]).word()))
		}
	}
	for _, pair := range [][2]string{{"-InFile", "-T"}, {"-OutFile", "-o"}} {
		if c.has(pair[0]) {
			args = append(args, proc.Lit(pair[1]), c.sh.Path(c.get(pair[0]).word()))
		}
	}
	c.emit(c.request(c.get("-Uri"), args...))
}

func (in *interp) request(url value, flags ...proc.Word) value {
	args := slices.Concat(argv.Lits("curl", "--globoff"), flags, []proc.Word{url.word()})
	return fromContent(in.execute(proc.Child{Args: args}))
}
