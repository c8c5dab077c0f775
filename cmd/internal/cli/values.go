package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// choiceVar adds a flag that takes one of choices. What p holds is the default.
func choiceVar[S ~string](fs *pflag.FlagSet, p *S, name, usage string, choices []S) {
	usage += ": " + either(choices)
	if *p != "" {
		usage += fmt.Sprintf(" (default %s)", *p)
	}
	fs.Func(name, usage, func(v string) (err error) {
		*p, err = choose(v, choices)
		return err
	})
	suggest(fs, name, choices)
}

// listVar adds a flag that may be repeated, or given a list with commas. With no choices it takes any word.
func listVar[S ~string](fs *pflag.FlagSet, p *[]S, name, usage string, choices []S) {
	if choices != nil {
		usage += ": " + either(choices)
	}
	fs.Func(name, usage, func(list string) error {
		for v := range strings.SplitSeq(list, ",") {
			word, err := choose(strings.TrimSpace(v), choices)
			if err != nil {
				return err
			}
			if !slices.Contains(*p, word) {
				*p = append(*p, word)
			}
		}
		return nil
	})
	suggest(fs, name, choices)
}

func choose[S ~string](v string, choices []S) (S, error) {
	if choices == nil {
		if v == "" {
			return "", errors.New("want a value")
		}
		return S(v), nil
	}
	for _, c := range choices {
		if strings.EqualFold(string(c), v) {
			return c, nil
		}
	}
	return "", fmt.Errorf("want %s", either(choices))
}

// suggest has completion offer words as the values of a flag.
func suggest[S ~string](fs *pflag.FlagSet, name string, words []S) {
	annotate(fs.Lookup(name), wordsNote, spell(words)...)
}

func annotate(f *pflag.Flag, key string, values ...string) {
	if f.Annotations == nil {
		f.Annotations = map[string][]string{}
	}
	f.Annotations[key] = values
}

func spell[S ~string](words []S) []string {
	var out []string
	for _, w := range words {
		out = append(out, string(w))
	}
	return out
}

// either spells "a, b or c".
func either[S ~string](words []S) string {
	s := spell(words)
	if len(s) < 2 {
		return strings.Join(s, "")
	}
	return strings.Join(s[:len(s)-1], ", ") + " or " + s[len(s)-1]
}
