package transfer

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// HTTPie is the model of http and xh, whose request items decide the method.
func HTTPie(c *proc.Invocation) (result proc.Result) {
	a := argv.Syntax{
		Valued: "-a --auth -A --auth-type -o --output -p --print --timeout --verify --raw --pretty -s --style --proxy --session",
		Switches: "-b --body -h --headers -j -f --form --multipart -F --follow -d --download -S --stream -I --ignore-stdin " +
			"--check-status",
	}.Parse(c.Args).Targets(0)
	if a.Has("--help --version --offline") || len(a.Operands) == 0 {
		return result
	}
	// Data on standard input also makes a POST, so without --ignore-stdin only a named method is sure.
	method := proc.Unknown("?", "")
	if a.Has("-I --ignore-stdin") && len(a.Operands) == 1 && !a.Has("--raw") {
		method = proc.Lit("GET")
	}
	if argv.In(strings.ToUpper(a.Text(0)), "GET HEAD OPTIONS POST PUT PATCH DELETE") {
		method, a.Operands = a.Operand(0), a.From(1)
	}
	if !method.Exact() && len(a.Operands) == 1 {
		c.Opaque(c.Name, "its method depends on standard input")
		return proc.Result{Out: proc.Data{Download: true}}
	}
	for _, item := range a.From(1) {
		if key, file, ok := argv.Cut(item, "@"); ok && !strings.ContainsAny(strings.TrimRight(key.Text, ":="), ":=") {
			c.Read(file)
		}
	}
	body := request(c, method, a.Operand(0), 0)
	output := proc.Lit("-")
	if a.Has("-d --download") {
		output = argv.Glob("*")
	}
	save(c, a.ValueOr("-o --output", output), body, &result)
	return result
}
