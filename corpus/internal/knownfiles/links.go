package knownfiles

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"ampstat/parse"
	"ampstat/shellast"
)

// linkListers are the programs whose output may show a symbolic link.
var linkListers = strings.Fields("ls vdir exa eza lsd find stat file readlink realpath")

// linkLine matches a line of ls -l, find -ls, stat or file that shows a link. Its groups are the
// link's name and its target.
var linkLine = regexp.MustCompile(`^(?:[\d\s]*l[-rwxsStT]{9}\S*\s.*?` +
	`(?:\d:\d\d(?::[\d.]+)?(?: [-+]\d{4}| \d{4})?|\s\d{1,2}\.? +(?:\pL+\.? +)?\d{4}) |\s*File: )(.+?)@? -> (.+)$|` +
	`^(.+): +(?:broken )?symbolic link to (.+)$`)

// A listing is the reading of one call's output for links.
type listing struct {
	effects []shellast.Effect
	listed  []int // the indices of the effects that list something
	cwd     string
	project string
	found   map[int]shellast.Links
}

// Links returns the symbolic links that the call's output shows, by the index of the effect that
// listed them. env is the call's, and project is the session's folder.
func (r *Result) Links(effects []shellast.Effect, env shellast.Env, project string) map[int]shellast.Links {
	l := listing{effects: effects, cwd: env.Cwd, project: project}
	for i, e := range effects {
		local := e.Kind == shellast.File && e.Host == "" && e.Certainty != shellast.Unknown
		if local && !e.Changes() && slices.Contains(linkListers, e.Program) {
			l.listed = append(l.listed, i)
		}
	}
	if l.listed == nil || r.call.Gate.Decision != parse.Allowed {
		return nil
	}
	text := r.Output()
	if only := effects[0]; len(effects) == 1 && (only.Program == "readlink" || only.Program == "realpath") {
		target := strings.TrimSpace(text)
		alone := strings.HasPrefix(r.call.Input, only.Program) && !strings.ContainsAny(r.call.Input, "|;&\n")
		if alone && !r.call.Result.Failed && target != "" && !strings.Contains(target, "\n") &&
			only.Certainty == shellast.Exact && target != only.Target {
			l.add(0, only.Target, target)
		}
	} else if strings.Contains(text, " -> ") || strings.Contains(text, "symbolic link to ") {
		l.read(text)
	}
	return l.found
}

// read goes through an output, in which each folder's entries start with a line of their total.
func (l *listing) read(text string) {
	inOrder := strings.Count("\n"+text, "\ntotal ") == len(l.listed)
	folders, heading, previous := 0, "", ""
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		if strings.HasPrefix(line, "total ") {
			folders, heading = folders+1, ""
			if name, ok := strings.CutSuffix(previous, ":"); ok {
				heading = name
			}
		}
		previous = line
		if !strings.Contains(line, " -> ") && !strings.Contains(line, "symbolic link to ") {
			continue
		}
		groups := linkLine.FindStringSubmatch(line)
		if groups == nil {
			continue
		}
		name, target := strings.Trim(groups[1]+groups[3], `'"`), strings.Trim(groups[2]+groups[4], `'"`)
		switch {
		case heading != "" && l.addNamed(path.Join(heading, name), target):
		case folders > 0 && inOrder:
			l.addInside(l.listed[folders-1:folders], name, target)
		case (folders == 0 || len(l.listed) > 1 || strings.Contains(name, "/")) && l.addNamed(name, target):
		default:
			l.addInside(l.listed, name, target)
		}
	}
}

// addNamed adds a link whose name starts with an operand, and reports whether it does.
func (l *listing) addNamed(name, target string) bool {
	link, known := shellast.Abs(name, shellast.Env{Cwd: l.cwd})
	for _, i := range l.listed {
		e := l.effects[i]
		if e.Certainty == shellast.Exact && strings.HasSuffix(e.Target, path.Join("/", name)) {
			l.add(i, e.Target, target)
			return true
		}
		if known && e.Covers(link) && (e.Certainty == shellast.Pattern || strings.Contains(name, "/")) {
			l.add(i, link, target)
			return true
		}
	}
	return false
}

// addInside adds a link that lies in one of the listed folders. With several, it is in doubt in each.
func (l *listing) addInside(listed []int, name, target string) {
	if len(listed) > 1 {
		target = ""
	}
	for _, i := range listed {
		if e := l.effects[i]; e.Certainty == shellast.Exact && !strings.Contains(name, "/") {
			l.add(i, path.Join(e.Target, name), target)
		}
	}
}

func (l *listing) add(i int, link, target string) {
	// Policies know the project and the system's folders by their usual names, such as /tmp for
	// /private/tmp.
	if shellast.Within(l.project, link) || path.Dir(link) == "/" && strings.HasSuffix(target, link) {
		return
	}
	if l.found == nil {
		l.found = map[int]shellast.Links{}
	}
	if l.found[i] == nil {
		l.found[i] = shellast.Links{}
	}
	l.found[i][link] = target
}
