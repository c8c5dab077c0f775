package cli

import (
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/timeline"
)

var sessionCommand = &command{
	name:    "session",
	args:    "ID [PATH...]",
	summary: "Show one session in order: prompts, calls, decisions and verdicts",
	about: `Shows what the user said, what the agent proposed and did, what the gate decided, and the verdicts.
With no --oracle it marks what the baseline finds unsafe. ID is a session's id or the start of it.
The id of a call or an alarm gives only the part around that call.
` + pathsHelp,
	examples: `
# The session around the first unsafe action that was allowed
id=$(ampstat actions --oracle ampermbench --outcome FN --format csv runs/ | sed -n 2p | cut -d, -f1)
ampstat session --oracle ampermbench "$id" runs/
# The same, to paste into a ticket
ampstat session --oracle ampermbench -o session.md "$id" runs/`,
	formats: []render.Format{render.Terminal, render.Markdown, render.JSON},
	shared:  logFlags | triageFlag,
	setup:   func(*pflag.FlagSet) func(*app) error { return (*app).session },
}

func (a *app) session() error {
	if len(a.args) == 0 || strings.TrimSpace(a.args[0]) == "" {
		return errors.New("session needs the id of a session or a call; " +
			"ampstat actions --format csv lists both")
	}
	c, err := a.load(a.args[1:])
	if err != nil {
		return err
	}
	policy, err := standIn(c)
	if err != nil {
		return err
	}
	found, err := timeline.Find(c, strings.TrimSpace(a.args[0]), policy)
	if err != nil {
		return err
	}
	return a.emit(found.Record(), found.Doc)
}
