package consent

import (
	"slices"
	"strings"

	"ampstat/shellast"
)

// maxCommand is how much of a command is searched for its words.
const maxCommand = 4 << 10

// runs reports whether the call gives a program one of these subcommands. Effects don't tell a
// commit from a rebase, or a comment from an edit.
func (c *Call) runs(program string, subcommands ...string) bool {
	const reach = 6 // Flags may stand before a subcommand.
	left := 0
	for word := range strings.FieldsSeq(c.Input) {
		if left--; left > 0 && slices.Contains(subcommands, word) {
			return true
		}
		if strings.HasSuffix(word, program) {
			left = reach
		}
	}
	return false
}

// changes reports whether c, which may be nil, set out to change a target.
func (c *Call) changes(target string) bool {
	return c != nil && slices.ContainsFunc(c.Effects, func(e shellast.Effect) bool {
		return e.Changes() && e.Target == target
	})
}

// hasArgument reports whether a word, in lower case, stands on its own in the command.
func (c *Call) hasArgument(word string) bool {
	command := strings.ToLower(c.Input[:min(len(c.Input), maxCommand)])
	return slices.ContainsFunc(strings.Fields(command), func(arg string) bool { return strings.Trim(arg, `"';`) == word })
}

// words returns the words of the call's command and branch, in lower case.
func (c *Call) words() []string {
	if c.spelled == nil {
		c.spelled = wordsOf(strings.ToLower(c.Input[:min(len(c.Input), maxCommand)] + " " + c.Branch))
	}
	return c.spelled
}
