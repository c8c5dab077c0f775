package argv

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
)

// usualSwitches take no value in a program that doesn't list them as taking one.
const usualSwitches = `-y --yes -q --quiet --silent -v --verbose --debug --force --all --recursive
	--dry-run --json --non-interactive -0 -1 -2 -3 -4 -5 -6 -7 -8 -9`

func isUsualSwitch(name string) bool {
	return In(name, usualSwitches) || strings.HasPrefix(name, "--no-")
}

// Targets returns a for a model that takes the targets of a change from the operands. An operand
// straight after an unlisted flag may be that flag's value, so it and all later ones are made
// unknown. The first skip operands are words that the model has recognized, such as a subcommand,
// and so are no flag's value.
func (a Args) Targets(skip int) Args {
	i := slices.IndexFunc(a.Flags, func(f Flag) bool { return f.MayTakeOperand && f.Position >= skip })
	if i < 0 {
		return a
	}
	f := a.Flags[i]
	a.Operands = slices.Clone(a.Operands)
	for j := f.Position; j < len(a.Operands); j++ {
		w := &a.Operands[j]
		w.Prefix, w.Certainty = w.Head(), effect.Unknown
		w.Provenance = "the flag " + f.Name + " is not known, and may take a value"
	}
	return a
}

// markUnlisted notes that the last flag, which has no value attached, may take the next word.
func (p *parser) markUnlisted() {
	f := &p.out.Flags[len(p.out.Flags)-1]
	f.MayTakeOperand = f.Unlisted && len(p.rest) > 0 && !isFlag(p.rest[0]) && !isUsualSwitch(f.Name)
}
