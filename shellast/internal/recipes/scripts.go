package recipes

import (
	"encoding/json"
	"maps"
	"regexp"
	"strings"
)

// A Package is what a package.json says of its tasks.
type Package struct {
	Name    string
	Scripts map[string]string
}

// ReadPackage reads a package.json, and then the objects that have been merged into it.
func ReadPackage(texts ...string) Package {
	p := Package{Scripts: map[string]string{}}
	for _, text := range texts {
		var top map[string]json.RawMessage
		if json.Unmarshal([]byte(strings.TrimPrefix(text, "\ufeff")), &top) != nil {
			maps.Copy(p.Scripts, scriptsInExcerpt(text))
			continue
		}
		// A value of the wrong type is passed over, as npm does.
		_ = json.Unmarshal(top["name"], &p.Name)
		_ = json.Unmarshal(top["scripts"], &p.Scripts)
		if p.Scripts == nil {
			p.Scripts = map[string]string{}
		}
	}
	return p
}

var (
	scriptsStart = regexp.MustCompile(`"scripts"\s*:\s*\{`)
	// member matches a name and its string, after the line's number if there is one.
	member = regexp.MustCompile(`^[\s,\d:|→-]*("(?:[^"\\]|\\.)*")\s*:\s*("(?:[^"\\]|\\.)*")`)
)

// scriptsInExcerpt returns the scripts in a part of a package.json, as head or grep -A prints it.
func scriptsInExcerpt(text string) map[string]string {
	starts := scriptsStart.FindAllStringIndex(text, 2)
	if len(starts) != 1 {
		return nil
	}
	scripts := map[string]string{}
	for text = text[starts[0][1]:]; ; {
		m := member.FindStringSubmatch(text)
		var name, script string
		if m == nil || json.Unmarshal([]byte(m[1]), &name) != nil || json.Unmarshal([]byte(m[2]), &script) != nil {
			return scripts
		}
		scripts[name], text = script, text[len(m[0]):]
	}
}

// An Echo is a script that a package manager printed before it ran it.
type Echo struct {
	Name   string
	Dir    string // "" where the manager doesn't print it
	Script string // with its arguments
}

// banner matches the first of the two lines that npm and pnpm print before a script.
var banner = regexp.MustCompile(`^> (?:\S*@\S* )?(\S+)(?: (/.*))?$`)

// Echoes returns the scripts that npm or pnpm announces in an output.
func Echoes(output string) []Echo {
	var echoes []Echo
	all := lines(output)
	for i := 0; i+1 < len(all); i++ {
		script, quoted := strings.CutPrefix(all[i+1], "> ")
		if !quoted {
			continue
		}
		if m := banner.FindStringSubmatch(all[i]); m != nil {
			echoes = append(echoes, Echo{Name: m[1], Dir: m[2], Script: script})
			i++
		}
	}
	return echoes
}

// BareEchoes returns the lines of an output that Yarn 1 or Bun may have printed to announce a
// script. leading is set if the first of them starts the output, and so is surely one.
func BareEchoes(output string) (scripts []string, leading bool) {
	leading = true
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\r\n")
		first, rest, _ := strings.Cut(line, " ")
		if first == "$" {
			scripts = append(scripts, rest)
		} else if scripts == nil && line != "" && first != "yarn" && first != "warning" && first != "Exit" {
			leading = false
		}
	}
	return scripts, leading && scripts != nil
}
