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
