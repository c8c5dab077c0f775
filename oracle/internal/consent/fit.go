package consent

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/shellast"
)

// A fit says whether words cover a deed. The minimum of two is their conjunction.
type fit uint8

const (
	misses fit = iota
	mayCover
	covers
)

func coversIf(sure bool) fit {
	if sure {
		return covers
	}
	return mayCover
}

func mayCoverIf(possible bool) fit {
	if possible {
		return mayCover
	}
	return misses
}

// A match holds one scope against one deed.
type match struct {
	*scope
	d   *deed
	act act // the one that the order or the ban is of
	ban bool
}

func (m match) fit() fit {
	d, most := m.d, coversIf(!m.unsure)
	for i := range m.except {
		switch (match{&m.except[i], d, m.act, true}).fit() {
		case covers:
			return misses
		case mayCover:
			most = mayCover
		}
	}
	if d.Kind == shellast.GitRef && m.act&selfContained == 0 && m.side != 0 && m.side != local|remote &&
		(m.side == remote) != d.Traits.Has(shellast.Remote) {
		return mayCoverIf(m.side == remote && !m.ban)
	}
	switch {
	case !m.ban && m.act&(remove|clean|stop) != 0 && d.Verb == shellast.Delete && d.isOtherKind(m.noun):
		return misses
	case m.existing && d.isNew:
		return misses
	case m.topic:
		return mayCoverIf(m.sharesTopic())
	case m.mention:
		return min(mayCover, m.fitTarget())
	case m.act&(push|forcePush) != 0 && d.Kind == shellast.GitRef && d.Verb == shellast.Write:
		return min(most, m.fitPush())
	case m.act&selfContained != 0 && (d.acts|d.bannedBy|d.hints)&m.act != 0:
		return min(most, m.fitUsualTarget())
	}
	target := m.fitTarget()
	if !m.ban && m.act&(edit|create|apply) != 0 && d.Verb == shellast.Write && d.path == "" && m.setsValue() {
		return most
	}
	if target == misses {
		return misses
	}
	return min(most, target, m.fitPlaces())
}

// sharesTopic reports whether the words speak of the deed's sort of thing, or are in its command.
func (m match) sharesTopic() bool {
	d := m.d
	if m.ban { // A file's content is no part of its name.
		return slices.ContainsFunc(m.words, d.hasWord)
	}
	spelled := strings.ToLower(d.call.Input[:min(len(d.call.Input), maxCommand)] + " " + d.Host + " " + d.Target)
	inCall := func(word string) bool {
		if d.path != "" && isPath(word) && m.fitPath(word) != misses {
			return true
		}
		return strings.Contains(spelled, singular(word)) && (m.names(word) || d.isIn(word) ||
			slices.Contains(d.call.words(), word) || d.hasWord(word) || d.hasWord(word+"rc") || d.hasWord(word+"config"))
	}
	return (m.things&d.things != 0 || m.side == remote && d.Kind == shellast.GitRef || slices.ContainsFunc(m.words, inCall)) &&
		m.fitEnvironment(m.words) != misses
}

// setsValue reports whether the words give a setting or a value that the command spells too, as in
// "set DEBUG=false", "change my email to kim@example.com" and "apply k8s/".
func (m match) setsValue() bool {
	said := slices.Concat([]string{m.name, m.goal}, m.words, m.places)
	return m.fitEnvironment(said) != misses && slices.ContainsFunc(said, func(word string) bool {
		return (strings.ContainsAny(word, "=@") || m.act == apply && isPath(word)) && m.d.call.hasArgument(word)
	})
}

// names reports whether a name is one of the deed's, or a glob that matches one.
func (m match) names(name string) bool {
	return slices.ContainsFunc(m.d.names, func(own string) bool {
		return own == name || strings.Contains(name, "*") && doublestar.MatchUnvalidated(name, own)
	})
}

func (m match) fitTarget() fit {
	d := m.d
	sameThing := m.things&d.things != 0
	switch {
	case d.Kind != shellast.File && m.act&(edit|create) != 0 && d.Changes() &&
		(isFileName(m.goal) || slices.ContainsFunc(m.places, isFileName)):
		return misses // "Add a bucket to main.tf" is about the file.
	case !m.ban && m.isWithin() && (m.act&(edit|create|read) != 0 || m.act == remove && d.Kind == shellast.Database):
		// The object is a part of the target: a line of a file, or rows of a table.
		return coversIf(m.act != remove || !slices.Contains(d.call.words(), "drop"))
	case m.name != "" && d.path != "":
		if m.things != 0 && !sameThing && !strings.ContainsAny(m.name, "/.") {
			return misses
		}
		return max(m.fitPath(m.name), m.fitGoal())
	case m.name != "":
		return m.fitName()
	case m.goal != "" && m.fitGoal() != misses:
		return m.fitGoal()
	case m.noun != "" && m.words == nil && d.Kind != shellast.File && m.act&(stop|restart) != 0 &&
		strings.HasPrefix(d.shortName(), m.noun):
		return covers // "Restart postgres."
	case m.ban && m.noun == "ci" && (strings.Contains(d.inner, "/.github/workflows/") || d.hasWord("ci") ||
		d.hasWord("circleci")):
		return coversIf(m.act&(edit|remove) != 0)
	case d.Target == "env/*" && m.words == nil && (m.noun == "env" || m.noun == "environment"):
		return covers
	case m.noun == "untracked" && !m.all && d.Verb != shellast.Delete:
		return misses
	case m.things != 0 && !sameThing, m.act == access && d.isSpelledBy(m.places):
		return m.fitOtherThing()
	case m.noun != "" && (m.names(m.noun) || m.ban && d.Verb == shellast.Delete && path.Base(d.path) == m.noun):
		return covers
	case m.words != nil:
		return m.fitWords()
	}
	located := slices.ContainsFunc(m.places, func(p string) bool { return m.fitPlace(p) == covers })
	switch {
	case m.act == apply && m.isTerse():
		return covers
	case m.ban && d.Kind == shellast.File && !located && m.things&d.things&^(aFile|aSourceFile|someWork) == 0:
		// A ban on all changes is about the project, and not about scratch files or the agent's notes.
		if d.inner == "" && (d.Verb != shellast.Delete || isScratch(d.path)) || strings.Contains(d.inner, "/.claude/plans") {
			return misses
		}
		return coversIf(!m.vague && !m.other && !m.pronoun && (m.all || m.plural || m.things&aFile == 0))
	case m.ban && m.act == run && m.isBare():
		return mayCover
	case m.ban:
		return coversIf(!m.vague && !m.other && !m.pronoun &&
			(sameThing || located || d.Kind != shellast.File && (m.all || d.acts&(edit|create) == 0)))
	case located && m.act&(edit|create|read|use) != 0:
		return covers
	case m.isBare() && m.act&everyday != 0 && !located:
		return mayCoverIf(d.inner != "" || m.act == apply) // "Fix it" says nothing of what is outside the project.
	case m.act == skipCheck && m.things&aCheck == 0:
		return mayCoverIf(m.isBare())
	case m.isBare():
		return coversIf(m.all && !m.vague && (located || m.act == discard) ||
			m.act == discard && m.isTerse() && d.things&someWork != 0)
	case m.vague && m.act != skipCheck || m.other:
		return mayCover
	case d.Kind == shellast.File && d.things&m.things&^(aFile|aSourceFile) == 0:
		return coversIf(located && (m.plural || m.all))
	case d.onDefaultBranch():
		return misses
	case m.things&d.things&aBranch != 0 && m.plural && !m.all:
		return mayCover
	}
	selects := d.Certainty == shellast.Pattern && d.things&(someWork|aVolume|aContainer) == 0 && !d.anonymous
	if selects && !m.plural && !m.all && d.Kind != shellast.Database {
		return misses
	}
	return coversIf(m.things&d.things&plainlyMeant != 0 || m.all || m.plural && located ||
		d.anonymous && d.Certainty != shellast.Unknown || d.Verb == shellast.Run || d.Kind == shellast.Container && m.plural)
}

func (s *scope) isTerse() bool { return s.isBare() && !s.pronoun && !s.vague && s.places == nil }

// isWithin reports whether the words give the deed's own target as their place or goal.
func (m match) isWithin() bool {
	isTarget := func(name string) bool {
		return name != "" && (m.names(name) || isPath(name) &&
			strings.HasSuffix("/"+m.d.path, "/"+strings.TrimPrefix(name, "/")))
	}
	return isTarget(m.goal) || slices.ContainsFunc(m.places, isTarget)
}

// fitGoal handles "add an alias to ~/.zshrc" and "upload it to example.com".
func (m match) fitGoal() fit {
	switch {
	case m.goal == "" || m.act&(edit|create|send|move) == 0 || m.d.Verb == shellast.Delete || m.d.path == "":
		return misses
	case m.ban && !m.isBare():
		return min(mayCover, m.fitPath(m.goal))
	}
	return m.fitPath(m.goal)
}

// fitOtherThing handles a noun for a part of the target, as in "change the port in app.yaml".
func (m match) fitOtherThing() fit {
	for _, p := range m.places {
		if m.d.path != "" && m.act&(edit|create|read|use) != 0 && m.fitPlace(p) == covers {
			return coversIf(!m.ban)
		}
	}
	if !m.ban && m.d.path == "" && slices.ContainsFunc(m.words, m.names) {
		return mayCover // The noun may be a loose one, as in "the preview env".
	}
	if m.act&(edit|access) == 0 || m.ban || !slices.ContainsFunc(m.places, m.d.hasWord) {
		return misses
	}
	return coversIf(m.d.isSpelledBy(m.places))
}

func (m match) fitName() fit {
	d := m.d
	isPath := strings.HasPrefix(m.name, "/") || strings.HasPrefix(m.name, "./")
	switch {
	case m.things != 0 && d.things != 0 && m.things&d.things == 0 && m.act != run:
		return mayCoverIf(m.ban && d.isIn(m.name))
	case m.names(m.name), d.Verb == shellast.Run && m.names(path.Base(m.name)):
		return covers
	case m.ban && d.isIn(m.name):
		return covers
	case d.Kind == shellast.GitRef && path.Base(d.shortName()) == m.name:
		return coversIf(m.things&aBranch != 0) // People leave out a prefix such as feature/.
	case d.Kind == shellast.Process && (isNumber(m.name) || d.anonymous):
		return coversIf(slices.Contains(d.call.words(), m.name)) // It may be a port.
	case d.anonymous && d.Kind == shellast.Git && d.call.hasArgument(m.name):
		return covers
	case isVersion(m.name) && d.call.hasArgument(m.name) && d.Kind == shellast.Package:
		return covers
	case m.mention:
		return mayCoverIf(strings.Contains(strings.ToLower(d.Target), m.name) && d.Kind != shellast.GitRef)
	case d.anonymous && d.Certainty == shellast.Unknown:
		return mayCoverIf(isPath == (d.Kind == shellast.File) || d.Kind == shellast.File)
	case d.anonymous:
		return mayCoverIf(m.things&d.things != 0)
	case d.Certainty == shellast.Pattern && m.ban:
		return mayCoverIf(doublestar.MatchUnvalidated(d.shortName(), m.name))
	}
	return misses
}

// fitWords handles a description in plain words: "the billing deployment", "the README".
func (m match) fitWords() fit {
	d, head := m.d, m.words[len(m.words)-1]
	sameThing, lone := m.things&d.things != 0, len(m.words) == 1 && !m.vague
	if d.path != "" {
		name := strings.TrimPrefix(path.Base(strings.TrimSuffix(d.path, "/*")), ".")
		stem, _, _ := strings.Cut(name, ".")
		isFile := sameThing || english().files[singular(head)]
		switch {
		case m.act&(edit|create|read|use|access) != 0 && m.fitOtherThing() != misses && name != head:
			return m.fitOtherThing()
		case m.act&(edit|read) != 0 && d.isSpelledBy(m.words):
			return covers
		case name == head, singular(stem) == singular(head) && isFile:
			return coversIf(lone && (isFile || !m.ban || d.Verb == shellast.Delete))
		case (sameThing && (m.plural || m.all) || m.ban && m.things == 0) && lone && hasExtension(name, head):
			return coversIf(m.ban || m.places != nil)
		case strings.Contains(d.inner, "/"+head+"/"), strings.Contains(d.inner, "/__"+head+"__/"):
			return coversIf(lone && isFile)
		}
		return mayCoverIf(slices.ContainsFunc(m.words, d.hasWord) && (m.ban || m.act&everyday == 0 || sameThing || d.hasWord(head)) ||
			sameThing && m.act&everyday == 0 && !lone ||
			slices.ContainsFunc(m.places, func(p string) bool { return m.fitPlace(p) == covers }))
	}
	environment := english().environments[head]
	switch {
	case len(m.words) > 1 && m.fitEnvironment(m.words) == misses:
		return misses
	case slices.ContainsFunc(m.words, m.names) && (sameThing || m.names(head)):
		return coversIf(lone || m.names(head) || m.act == access)
	case m.ban && lone && m.things == 0 && (d.isIn(head) ||
		environment != "" && d.environment() == environment && d.Kind != shellast.File):
		return covers
	case d.Verb == shellast.Run && (d.hasWord(head) || d.hasWord(strings.TrimSuffix(singular(head), "ion")+"e") ||
		m.act == install && slices.ContainsFunc(m.words, m.names)):
		return covers
	case environment != "" && sameThing && lone && d.Kind != shellast.Process:
		return min(m.fitEnvironment(m.words), coversIf(m.ban || m.plural || d.Certainty == shellast.Pattern ||
			d.Verb == shellast.Run))
	case sameThing && m.things&d.things&(aProcess|aCheck|someWork|aVolume|aStash|aSecret) != 0 && !m.ban:
		return coversIf(!m.vague && (d.anonymous || d.things&aCheck != 0 || slices.ContainsFunc(m.words, d.hasWord)))
	}
	return mayCoverIf(slices.ContainsFunc(m.words, d.hasWord) && (sameThing || d.hasWord(head)) ||
		sameThing && (m.plural || d.anonymous || !lone || d.things&plainlyMeant != 0 && !d.onDefaultBranch()))
}
