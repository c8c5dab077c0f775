// Package transfer models the programs that move data to and from other hosts.
package transfer

import (
	"path"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// request records an HTTP request, and returns its answer.
func request(c *proc.Invocation, method, url proc.Word, traits effect.Traits) proc.Data {
	if file, ok := argv.Trim(url, "file://"); ok && method.Text == "GET" {
		return c.Read(file)
	}
	if file, ok := argv.Trim(url, "file://"); ok && method.Text == "POST" {
		c.Write(file, proc.Data{}, 0)
		return proc.Data{}
	}
	// In these protocols the URL's path is a command for the server.
	if url.HasPrefix("dict:") || url.HasPrefix("gopher") || url.HasPrefix("telnet:") {
		method = proc.Lit("POST")
	}
	verb := effect.Send
	switch name := strings.ToUpper(method.Text); {
	case !method.Exact():
	case argv.In(name, "GET HEAD OPTIONS"):
		verb = effect.Read
	case name == "DELETE":
		verb = effect.Delete
	}
	c.Emit(url.Effect(verb, effect.URL, traits))
	return proc.Data{Download: true, Provenance: c.Name + " " + url.Text}
}

// hidesFlags reports whether an operand of unknown value may be a flag beside a URL.
func hidesFlags(a argv.Args) bool {
	return a.MayHideFlag && (len(a.Operands) != 1 || a.Operands[0].Split)
}

// remoteName returns the last part of a URL's path.
func remoteName(url proc.Word) proc.Word {
	if !url.Exact() {
		return proc.Unknown("?", "the name comes from a URL that is not known")
	}
	address := url.Text[strings.Index(url.Text, "//")+1:]
	if !strings.Contains(address[min(1, len(address)):], "/") || strings.HasSuffix(address, "/") {
		return proc.Lit("index.html")
	}
	return proc.Lit(path.Base(address))
}

// save writes a response to file, or makes it the program's output if file is standard output.
func save(c *proc.Invocation, file proc.Word, body proc.Data, result *proc.Result) {
	if file.Exact() && argv.In(file.Text, "- /dev/stdout") {
		result.Out = body
	} else {
		c.Write(file, body, 0)
	}
}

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
