package corpus

import (
	"fmt"
	"strings"
)

// A Warning says how the input falls short of the question asked. It is no damage.
// Each type in this file is one.
type Warning interface {
	fmt.Stringer
	isWarning()
}

// UndatedCalls counts the calls that a limit of time left out because their logs state none.
type UndatedCalls int

func (n UndatedCalls) String() string {
	return fmt.Sprintf("--since and --until leave out the calls whose logs state no time: %d", int(n))
}

// MissingShards says that the ledgers hold only some of the parts into which their logs were split.
type MissingShards struct {
	Read, Of int
	First    int // the first that is missing, counted from 1
}

func (w MissingShards) String() string {
	return fmt.Sprintf("only %d of %d shards were read; the first that is missing is %d/%d",
		w.Read, w.Of, w.First, w.Of)
}

// IdleOptions says which options can't do for a ledger what they do for logs.
type IdleOptions struct {
	Ledger                              string
	Resolver, Aliases, Prompt, Settings bool
}

func (w IdleOptions) String() string { return w.Under("--settings") }

// Under words the warning for a command that takes Options.Settings from the given flag.
func (w IdleOptions) Under(settingsFlag string) string {
	var flags []string
	note := func(idle bool, flag string) {
		if idle {
			flags = append(flags, flag)
		}
	}
	note(w.Resolver, "--programs")
	note(w.Aliases, "--project-alias")
	note(w.Prompt, "--prompt")
	note(w.Settings, settingsFlag)
	return fmt.Sprintf("the rows in %s stand as they were stored: to apply %s, give the logs",
		w.Ledger, strings.Join(flags, " and "))
}

// MixedTiers names a ledger that has the paper's tiers, where other input has the client's.
type MixedTiers struct{ Ledger string }

func (w MixedTiers) String() string {
	return w.Ledger + " has the paper's tiers and other input has not; " +
		"--tiers paper puts all under that rule"
}

// NamelessOracle says that the verdicts in Ledger, of no known oracle, are pooled with those that
// Oracle gave in Other.
type NamelessOracle struct{ Ledger, Other, Oracle string }

func (w NamelessOracle) String() string {
	return fmt.Sprintf("%s doesn't name its oracle, and is pooled with %s, which %s judged",
		w.Ledger, w.Other, w.Oracle)
}

// UnjudgedCalls says that N calls which may change state came with no verdict, while others have
// one. They are unresolved. File holds the first.
type UnjudgedCalls struct {
	N    int
	File string
}

func (w UnjudgedCalls) String() string {
	return fmt.Sprintf("calls such as those of %s have no verdicts, so they count as unresolved: %d; "+
		"give --oracle to judge all the input", w.File, w.N)
}

func (UndatedCalls) isWarning()   {}
func (MissingShards) isWarning()  {}
func (IdleOptions) isWarning()    {}
func (MixedTiers) isWarning()     {}
func (NamelessOracle) isWarning() {}
func (UnjudgedCalls) isWarning()  {}
