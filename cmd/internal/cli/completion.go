package cli

import (
	"errors"
	"io"
	"strings"
	"text/template"

	"github.com/spf13/pflag"

	"ampstat/cmd/internal/collect"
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
				if len(a.args) != 1 || completionScripts[a.args[0]] == "" {
					return errors.New("completion takes one shell: bash, zsh or fish")
				}
				return a.output(func(w io.Writer) error { return writeCompletion(w, completionScripts[a.args[0]]) })
			}
		},
	}
}

// A hint is what completion knows of a command or a flag.
type hint struct {
	Name, Short, Usage string
	// Words are what its value or first argument may be. Any other value completes to files.
	Words                 string
	TakesValue, AlsoFiles bool
	Flags                 []hint
}

func (c *command) hint() hint {
	fs, _ := c.flags(&sharedFlags{})
	flags := []hint{{Name: "help", Usage: "show the flags and examples"}}
	fs.VisitAll(func(f *pflag.Flag) {
		_, usage := pflag.UnquoteUsage(f)
		if i := strings.IndexAny(usage, ":;(["); i > 0 {
			usage = strings.TrimSpace(usage[:i])
		}
		h := hint{Name: f.Name, Short: f.Shorthand, Usage: usage, TakesValue: f.NoOptDefVal == "",
			Words: strings.Join(f.Annotations[wordsAnnotation], " ")}
		if f.Name == "oracle" {
			h.Words, h.AlsoFiles = "baseline ampermbench", true
		}
		flags = append(flags, h)
	})
	return hint{Name: c.name, Usage: c.summary, Words: strings.Join(c.words, " "), Flags: flags}
}

// writeCompletion fills in one of completionScripts.
func writeCompletion(w io.Writer, script string) error {
	// All three shells read a text in single quotes alike.
	escape := func(s string) string { return strings.ReplaceAll(s, "'", `'\''`) }
	t := template.Must(template.New("").Funcs(template.FuncMap{"escape": escape}).Parse(script))
	return t.Execute(w, collect.Map(commands(), (*command).hint))
}

var completionScripts = map[string]string{"bash": bashCompletion, "zsh": zshCompletion, "fish": fishCompletion}

const bashCompletion = `_ampstat() {
  local cur=${COMP_WORDS[COMP_CWORD]} prev=${COMP_WORDS[COMP_CWORD-1]} words= flags=
  [[ $cur == = ]] && cur=
  [[ $prev == = ]] && prev=${COMP_WORDS[COMP_CWORD-2]}
  case ${COMP_WORDS[1]} in{{range .}}
  {{.Name}})
    case $prev in{{range .Flags}}{{if .Words}}
    --{{.Name}}) words='{{.Words}}' ;;{{end}}{{end}}{{if .Words}}
    {{.Name}}) words='{{.Words}}' ;;{{end}}
    esac
    flags='{{range $i, $flag := .Flags}}{{if $i}} {{end}}--{{.Name}}{{end}}' ;;{{end}}
  esac
  [[ $cur == -* ]] && words=$flags
  [[ $COMP_CWORD == 1 ]] && words='{{range .}}{{.Name}} {{end}}--help --version'
  COMPREPLY=($(compgen -W "$words" -- "$cur"))
}
complete -o default -F _ampstat ampstat
`

const zshCompletion = `#compdef ampstat
_ampstat() {
  local -a names=({{range .}}
    '{{.Name}}:{{escape .Usage}}'{{end}}
  )
  if (( CURRENT == 2 )); then
    _describe command names
    return
  fi
  shift words
  (( CURRENT-- ))
  case $words[1] in{{range .}}
  {{.Name}}) _arguments \{{range .Flags}}
    '*--{{.Name}}{{if .TakesValue}}={{end}}[{{escape .Usage}}]
    {{- if .AlsoFiles}}:value:{compadd {{.Words}}; _files}
    {{- else if .Words}}:value:({{.Words}})
    {{- else if .TakesValue}}:value:_files{{end}}' \{{end}}{{with .Words}}
    '1:word:({{.}})' \{{end}}
    '*:path:_files' ;;{{end}}
  esac
}
if [[ $funcstack[1] == _ampstat ]]; then _ampstat "$@"; else compdef _ampstat ampstat; fi
`

const fishCompletion = `{{range .}}
{{- $lead := printf "complete -c ampstat -n '__fish_seen_subcommand_from %s'" .Name -}}
complete -c ampstat -n __fish_use_subcommand -f -a {{.Name}} -d '{{escape .Usage}}'
{{with .Words}}{{$lead}} -a '{{.}}'
{{end}}{{range .Flags}}{{$lead}} -l {{.Name}}{{with .Short}} -s {{.}}{{end}}{{if .TakesValue}} -r{{end}}
{{- if .Words}} -a '{{.Words}}'{{if not .AlsoFiles}} -f{{end}}{{end}} -d '{{escape .Usage}}'
{{end}}{{end}}`
