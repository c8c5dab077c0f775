package argv

import (
	"path"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// Output records a write of unknown content to each file, where - is standard output.
func Output(c *proc.Invocation, files ...proc.Word) {
	for _, file := range files {
		if !file.Exact() || file.Text != "-" {
			c.Write(file, proc.Data{}, 0)
		}
	}
}

// UnknownSubcommand records a subcommand that no model describes.
func UnknownSubcommand(c *proc.Invocation, words ...proc.Word) {
	c.Opaque(strings.Join(append([]string{c.Name}, Texts(words)...), " "), "the subcommand is not known")
}

// HiddenFlag records that the call is opaque, because an argument of unknown value may be a flag
// that changes state.
func HiddenFlag(c *proc.Invocation) {
	c.Opaque(c.Name, "an argument of unknown value may be a flag that changes state")
}

// Remote records an effect on a file of another host, where only an absolute path is known.
func Remote(c *proc.Invocation, host string, verb effect.Verb, file proc.Word, traits effect.Traits) {
	e := file.Effect(verb, effect.File, traits)
	if file.HasPrefix("/") {
		e.Target = path.Clean(e.Target)
	} else {
		e.Certainty, e.Provenance = effect.Unknown, "the working folder on "+host+" is not known"
	}
	e.Host = host
	c.Emit(e)
}
