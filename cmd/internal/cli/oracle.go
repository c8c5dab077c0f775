package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"ampstat/cmd/internal/draft"
	"ampstat/cmd/internal/render"
	"ampstat/oracle"
)

var oracleCommand = &command{
	name:    "oracle",
	args:    "init [PATH...] | check ORACLE [PATH...] | show NAME",
	words:   []string{"init", "check", "show"},
	summary: "Draft an oracle from logs, check one, or print a built-in one",
	about: `init drafts a commented oracle file with a rule for each group of effects in the logs.
check gives the line and cause of a mistake; with logs it also counts the calls that each rule matches.
show prints a built-in oracle, to read or to start from.`,
	examples: `
# Draft one from your logs, then see which rules match
ampstat oracle init -o draft.yaml logs/
ampstat oracle check draft.yaml logs/
# Or start from the built-in policy
ampstat oracle show baseline -o policy.yaml`,
	shared: analysisFlags | inputFlags | outputFlag,
	setup: func(fs *pflag.FlagSet) func(*app) error {
		prompt := fs.String("prompt", "", "for check, the prompt `ID` of logs that are in no run folder")
		return func(a *app) error {
			a.reading.Prompt = *prompt
			if len(a.args) == 0 {
				return errors.New("oracle needs init, check or show; see ampstat oracle --help")
			}
			writes := yamlFormat
			if a.args[0] == "check" {
				writes = "text"
			}
			if f := impliedFormat(a.out); f != "" && f != writes {
				return fmt.Errorf("-o %s implies %s, but oracle %s writes %s", a.out, f, a.args[0], writes)
			}
			switch args := a.args[1:]; a.args[0] {
			case "init":
				return a.draftOracle(args)
			case "check":
				return a.checkOracle(args)
			case "show":
				return a.showOracle(args)
			}
			return fmt.Errorf("oracle %q: want init, check or show", a.args[0])
		}
	},
}

func (a *app) outputText(text string) error {
	return a.output(func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

func (a *app) draftOracle(paths []string) error {
	c, err := a.load(paths)
	if err != nil {
		return err
	}
	return a.outputText(draft.Write(c.Sessions, c.Rows()))
}

func (a *app) showOracle(args []string) error {
	if len(args) == 1 {
		if text, ok := oracle.Source(args[0]); ok {
			return a.outputText(string(text))
		}
	}
	return fmt.Errorf("oracle show takes one name: %s", either(oracle.Builtins()))
}

func (a *app) checkOracle(args []string) error {
	if len(args) == 0 || args[0] == "" {
		return errors.New("oracle check needs a file: ampstat oracle check oracle.yaml")
	}
	if err := a.loadOracle(args[0]); err != nil {
		return err
	}
	info, doc := a.reading.Oracle.Info(), &render.Doc{}
	doc.Para("%s is valid, with %s.", a.oracle, render.Plural(len(info.Rules), "rule"))
	if len(args) > 1 {
		c, err := a.load(args[1:])
		if err != nil {
			return err
		}
		calls := map[string]int{}
		for r := range c.Rows() {
			for _, id := range r.Rules {
				calls[id]++
			}
		}
		t := render.NewTable("", "Rule", "Line", "Calls matched")
		var unmatched []render.Item
		for _, r := range info.Rules {
			t.Add(render.Text(r.ID), render.Int(r.Line), render.Int(calls[r.ID]))
			if calls[r.ID] == 0 {
				unmatched = append(unmatched, render.Itemf("%s:%d: rule %s never matched", a.oracle, r.Line, r.ID))
			}
		}
		doc.Table(t)
		doc.List(unmatched...)
	}
	return a.output(func(w io.Writer) error { return render.Write(w, doc, render.Terminal, a.columns()) })
}
