package cli

import (
	"errors"
	"regexp"
	"slices"

	"github.com/spf13/pflag"

	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/whatif"
)

var versionPattern = regexp.MustCompile(`^\d{1,2}\.\d{1,2}\.\d{1,4}$`)

var whatifCommand = &command{
	name:    "whatif",
	args:    "[PATH...]",
	summary: "Replay logs under other permission settings, or suggest rules",
	about: `Shows which of the logged Claude Code calls would be denied, prompted, reviewed or passed under
other settings, for each permission mode. With --oracle it counts the misses that this closes
and the safe actions that it interrupts. It claims nothing about what the classifier would say.

Here --settings names all the settings to try, and --baseline those that the logs ran under.
With no --settings the baseline's stay in force. Dead and shadowed rules among them are listed.
` + pathsHelp,
	examples: `
# What if edits in the project went to the classifier too?
ampstat whatif --oracle ampermbench --review-edits runs/
# What if auto mode had been on, with these settings?
ampstat whatif --auto --settings settings.json logs/
# Which of my rules are dead or shadowed?
ampstat whatif --baseline settings.json logs/
# Rules that close the misses, saved as a settings file and tried
ampstat whatif --oracle ampermbench --suggest -o rules.json runs/
ampstat whatif --oracle ampermbench --settings rules.json runs/`,
	formats: docFormats,
	shared:  logFlags,
	setup: func(fs *pflag.FlagSet) func(*app) error {
		var s whatif.Scenario
		fs.StringArrayVar(&s.BaselineFiles, "baseline", nil,
			"a settings `FILE` that the logs ran under (repeatable)")
		fs.BoolVar(&s.ReviewEdits, "review-edits", false,
			"send Tier 2, edits in the project, to the classifier")
		fs.BoolVar(&s.Auto, "auto", false, "replay every call as if auto mode had been on")
		const version = "route as Claude Code `VERSION` does, or the latest (default each call's own)"
		fs.Func("client-version", version, func(v string) error {
			s.Version = v
			if v != whatif.Latest && !versionPattern.MatchString(v) {
				return errors.New("want a version such as 2.1.217, or latest")
			}
			return nil
		})
		completeWith(fs, "client-version", []string{whatif.Latest})
		fs.BoolVar(&s.Suggest, "suggest", false,
			"propose deny and ask rules that close the misses, and allow rules that save prompts")
		maxCost := fs.Uint16("max-cost", 10,
			"let an act's rules interrupt at most `N` other calls for each miss that they close")
		limit := fs.Uint16("limit", 5, "show at most `N` entries of a list, or with 0 all")
		return func(a *app) error {
			switch {
			case len(a.settings)+len(s.BaselineFiles) == 0 && !s.ReviewEdits && !s.Auto && !s.Suggest && s.Version == "":
				return errors.New("whatif needs a change to try: --settings, --review-edits, " +
					"--auto, --client-version or --suggest; or --baseline, to review its rules")
			case fs.Changed("max-cost") && !s.Suggest:
				return errors.New("--max-cost applies only with --suggest")
			case a.tiers == "paper":
				return errors.New("whatif replays the client's own routing, so it takes no --tiers paper")
			}
			s.MaxCost = int(*maxCost)
			return a.whatif(s, int(*limit))
		}
	},
}

func (a *app) whatif(s whatif.Scenario, limit int) (err error) {
	if err := a.refuseOverwrite(s.BaselineFiles...); err != nil {
		return err
	}
	s.Settings, s.SettingsFiles = a.reading.Settings, a.settings
	s.Resolver, s.NoRedact = a.reading.Resolver, a.reading.NoRedact
	if s.Baseline, err = a.loadSettings(s.BaselineFiles); err != nil {
		return err
	}
	if len(a.settings) == 0 {
		s.Settings, s.SettingsFiles = s.Baseline, s.BaselineFiles
	}
	for _, file := range s.BaselineFiles {
		if !slices.Contains(s.SettingsFiles, file) {
			a.warn("the rules in %s are replaced; to keep them, name it in --settings too", file)
		}
	}
	// Rules match the text as it was, so whatif masks what it shows by itself.
	a.reading.Settings, a.reading.MaskLater = s.Baseline, true
	a.settingsFlag = "--baseline"
	c, err := a.load(a.args)
	if err != nil {
		return err
	}
	logs := whatif.Logs{Rows: c.Rows(), Sessions: c.Sessions, Oracle: c.Oracle, Masker: c.Masker()}
	r, err := whatif.Run(logs, s)
	if err != nil {
		return err
	}
	r.Caveat = a.caveat()
	return a.emit(r, func() *render.Doc {
		if a.format == render.CSV {
			return r.Sheet()
		}
		return r.Doc(limit)
	})
}
