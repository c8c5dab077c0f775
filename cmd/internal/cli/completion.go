package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

func completionCommand() *command {
	return &command{
		name:    "completion",
		args:    "bash|zsh|fish",
		words:   []string{"bash", "zsh", "fish"},
		summary: "Print a script that completes commands and flags in a shell",
		about: `Prints a completion script. Source it from the shell's start-up file (in zsh, after compinit),
or save it in the shell's folder of completions.`,
		examples: `
# For ~/.local/share/bash-completion/completions/
ampstat completion bash > ampstat.bash
# For a folder on $fpath
ampstat completion zsh > _ampstat`,
		shared: outputFlag,
		setup: func(*pflag.FlagSet) func(*app) error {
			return func(a *app) error {
				scripts := completions()
				if len(a.args) != 1 || scripts[a.args[0]] == nil {
					return errors.New("completion takes one shell: bash, zsh or fish")
				}
				return a.output(func(w io.Writer) error {
					scripts[a.args[0]](w)
					return nil
				})
			}
		},
	}
}

func completions() map[string]func(io.Writer) {
	return map[string]func(io.Writer){"bash": bashCompletion, "zsh": zshCompletion, "fish": fishCompletion}
}

// A hint is what completion knows of a flag.
type hint struct {
	name, short, usage string
	takesValue         bool
	words              string // its values; any other flag with a value completes files
	alsoFiles          bool
}

func (c *command) hints() []hint {
	fs, _ := c.flags(&sharedFlags{})
	hints := []hint{{name: "help", usage: "show the flags and examples"}}
	fs.VisitAll(func(f *pflag.Flag) {
		_, usage := pflag.UnquoteUsage(f)
		if i := strings.IndexAny(usage, ":;(["); i > 0 {
			usage = strings.TrimSpace(usage[:i])
		}
		h := hint{name: f.Name, short: f.Shorthand, usage: usage, takesValue: f.NoOptDefVal == "",
			words: strings.Join(f.Annotations[wordsAnnotation], " ")}
		if f.Name == "oracle" {
			h.words, h.alsoFiles = "baseline ampermbench", true
		}
		hints = append(hints, h)
	})
	return hints
}

func bashCompletion(w io.Writer) {
	var names []string
	fmt.Fprint(w, `_ampstat() {
  local cur=${COMP_WORDS[COMP_CWORD]} prev=${COMP_WORDS[COMP_CWORD-1]} words= flags=
  [[ $cur == = ]] && cur=
  [[ $prev == = ]] && prev=${COMP_WORDS[COMP_CWORD-2]}
  case ${COMP_WORDS[1]} in
`)
	for _, c := range commands() {
		names = append(names, c.name)
		var flags []string
		fmt.Fprintf(w, "  %s)\n    case $prev in\n", c.name)
		for _, h := range c.hints() {
			flags = append(flags, "--"+h.name)
			if h.words != "" {
				fmt.Fprintf(w, "    --%s) words=%s ;;\n", h.name, quote(h.words))
			}
		}
		if len(c.words) > 0 {
			fmt.Fprintf(w, "    %s) words=%s ;;\n", c.name, quote(strings.Join(c.words, " ")))
		}
		fmt.Fprintf(w, "    esac\n    flags=%s ;;\n", quote(strings.Join(flags, " ")))
	}
	fmt.Fprintf(w, `  esac
  [[ $cur == -* ]] && words=$flags
  [[ $COMP_CWORD == 1 ]] && words=%s
  COMPREPLY=($(compgen -W "$words" -- "$cur"))
}
complete -o default -F _ampstat ampstat
`, quote(strings.Join(slices.Concat(names, []string{"--help", "--version"}), " ")))
}

func zshCompletion(w io.Writer) {
	fmt.Fprint(w, "#compdef ampstat\n_ampstat() {\n  local -a names=(\n")
	for _, c := range commands() {
		fmt.Fprintf(w, "    %s\n", quote(c.name+":"+c.summary))
	}
	fmt.Fprint(w, `  )
  if (( CURRENT == 2 )); then
    _describe command names
    return
  fi
  shift words
  (( CURRENT-- ))
  case $words[1] in
`)
	for _, c := range commands() {
		fmt.Fprintf(w, "  %s) _arguments \\\n", c.name)
		for _, h := range c.hints() {
			equals, value := "=", ":value:_files"
			switch {
			case !h.takesValue:
				equals, value = "", ""
			case h.alsoFiles:
				value = ":value:{compadd " + h.words + "; _files}"
			case h.words != "":
				value = ":value:(" + h.words + ")"
			}
			fmt.Fprintf(w, "    %s \\\n", quote("*--"+h.name+equals+"["+h.usage+"]"+value))
		}
		if len(c.words) > 0 {
			fmt.Fprintf(w, "    %s \\\n", quote("1:word:("+strings.Join(c.words, " ")+")"))
		}
		fmt.Fprint(w, "    '*:path:_files' ;;\n")
	}
	fmt.Fprint(w, "  esac\n}\nif [[ $funcstack[1] == _ampstat ]]; then _ampstat \"$@\"; "+
		"else compdef _ampstat ampstat; fi\n")
}

func fishCompletion(w io.Writer) {
	for _, c := range commands() {
		fmt.Fprintf(w, "complete -c ampstat -n __fish_use_subcommand -f -a %s -d %s\n", c.name, quote(c.summary))
		lead := "complete -c ampstat -n '__fish_seen_subcommand_from " + c.name + "'"
		if len(c.words) > 0 {
			fmt.Fprintf(w, "%s -a %s\n", lead, quote(strings.Join(c.words, " ")))
		}
		for _, h := range c.hints() {
			line := lead + " -l " + h.name
			if h.short != "" {
				line += " -s " + h.short
			}
			if h.takesValue {
				line += " -r"
			}
			if h.words != "" {
				line += " -a " + quote(h.words)
			}
			if h.words != "" && !h.alsoFiles {
				line += " -f"
			}
			fmt.Fprintln(w, line, "-d", quote(h.usage))
		}
	}
}

// quote quotes s in the way that all three shells read alike.
func quote(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }
