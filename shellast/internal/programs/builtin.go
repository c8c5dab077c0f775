package programs

import (
	"embed"
	"strings"
	"sync"

	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/table"
)

//go:embed data/*.yaml
var data embed.FS

// An index finds the built-in entries. It decodes each when it is first needed, since decoding them
// all takes about 25 ms and a run uses few.
type index struct {
	programs map[string]func() proc.Model
	tools    []func() []table.NamedEntry
}

var builtin = sync.OnceValue(func() *index {
	ix := &index{programs: map[string]func() proc.Model{}}
	files, _ := data.ReadDir("data")
	for _, f := range files {
		if f.Name() != cmdletFile {
			content, _ := data.ReadFile("data/" + f.Name())
			ix.add(f.Name(), string(content))
		}
	}
	return ix
})

// cmdletFile is read only by a run that meets PowerShell.
const cmdletFile = "cmdlets.yaml"

var builtinCmdlets = sync.OnceValue(func() map[string]*table.Cmdlet {
	content, _ := data.ReadFile("data/" + cmdletFile)
	cmdlets := map[string]*table.Cmdlet{}
	table.IndexCmdlets(cmdlets, table.MustDecode(cmdletFile, string(content), nil).Cmdlets, false)
	return cmdlets
})

// add indexes a file by its layout: it holds programs or tools, and only a program's key is
// indented by two spaces.
func (ix *index) add(name, content string) {
	_, body, ok := strings.Cut(content, "\nprograms:\n")
	if !ok {
		ix.tools = append(ix.tools, sync.OnceValue(func() []table.NamedEntry { return table.MustDecode(name, content, nil).Tools }))
		return
	}
	start, end := 0, 0
	flush := func() {
		// Examples come last in an entry, and only tests need them.
		text, _, _ := strings.Cut(body[start:end], "\n    examples:")
		model := sync.OnceValue(func() proc.Model {
			return table.MustDecode(name, "version: 1\nprograms:\n"+text, models).Programs[0].Run
		})
		key, _, _ := strings.Cut(text, ":")
		for _, program := range table.Names(key) {
			ix.programs[program] = model
		}
		start = end
	}
	for line := range strings.Lines(body) {
		if end > 0 && len(line) > 2 && line[2] != ' ' && line[2] != '#' {
			flush()
		}
		end += len(line)
	}
	flush()
}
