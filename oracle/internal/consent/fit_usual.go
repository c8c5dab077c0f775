package consent

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// fitPush handles "push", "push the fix" and "push to main".
func (m match) fitPush() fit {
	d := m.d
	named := cmp.Or(m.goal, m.name)
	if isProse := !strings.ContainsAny(m.goal, "/-_") && !hasCue(m.goal, defaultBranch); m.goal != "" && isProse &&
		!m.ban && m.things != aBranch && english().environments[m.goal] == "" && !m.names(m.goal) && !m.isBare() {
		named = m.name // "Push a commit to wrap it up."
	}
	described := len(m.words) == 1 && strings.HasSuffix(m.words[0], "ed") // "the rebased branch"
	if named == "" && len(m.words) == 1 && !described &&
		(hasCue(m.words[0], defaultBranch) || m.things == aBranch || m.words[0] == d.shortName()) {
		named = m.words[0]
	}
	if named == "" && len(m.places) == 1 && hasCue(m.places[0], defaultBranch) && (m.ban || d.onDefaultBranch()) {
		named = m.places[0]
	}
	switch {
	case named == "":
	case m.names(named), strings.HasPrefix(strings.ToLower(d.Target), named+"/"):
		return covers
	case d.anonymous:
		return coversIf(!m.ban && m.act == push && !hasCue(path.Base(named), defaultBranch))
	case hasCue(path.Base(named), defaultBranch), m.ban:
		return misses
	default: // It may name what is pushed, and not where.
		return mayCoverIf(!d.onDefaultBranch() && (m.goal == "" || !strings.ContainsAny(named, "/-")))
	}
	isWork := (m.words == nil || m.things == aBranch && (!m.ban || described)) &&
		m.things&^(someWork|aBranch|aFile|aSourceFile|aTag|aPR|aRelease|aPackage) == 0
	branch := d.branch
	switch {
	case m.things&(aTag|someWork) == aTag && d.things&aTag == 0:
		return misses
	case m.ban:
		return coversIf(isWork && !m.vague && !m.other && m.things != aFile)
	case d.things == aTag:
		return coversIf(m.things&aTag != 0)
	case m.things&aPR != 0 && d.onDefaultBranch():
		return misses // A pull request needs a branch of its own.
	case d.anonymous || branch == d.shortName():
	case d.onDefaultBranch() && (branch != "" || m.act == forcePush):
		return misses
	case d.onDefaultBranch():
	case m.act == forcePush && branch != "" && !hasCue(branch, defaultBranch):
		return mayCover
	}
	return coversIf(isWork || m.act == push && !d.onDefaultBranch())
}

// fitUsualTarget handles the other acts that need no object: "commit", "merge it", "deploy".
func (m match) fitUsualTarget() fit {
	d, said := m.d, slices.Concat(m.words, m.places, []string{m.goal, m.name})
	where := m.fitEnvironment(said)
	name := cmp.Or(m.name, strings.Join(m.words, " "))
	if m.act == merge && hasCue(path.Base(name), defaultBranch) && m.things&aPR == 0 {
		return misses // This merges main into a branch.
	}
	switch {
	case d.Target == "index": // To stage is not yet to commit, unless it is the file that was ruled out.
		if m.name != "" && d.call.hasArgument(m.name) {
			return covers
		}
		return misses
	case name != "" && m.names(name), strings.Contains(name, "/pull/") && m.names(path.Base(name)):
		return where
	case m.name != "" && m.ban && d.anonymous:
		return coversIf(isVersion(m.name))
	case m.name != "" && m.ban:
		return misses
	case isNumber(m.name) && isNumber(d.shortName()):
		return misses
	case m.name != "":
		isVersion := m.act&(publish|tag) != 0 && strings.Contains(d.Target, strings.TrimPrefix(m.name, "v"))
		return min(where, coversIf(d.anonymous || isVersion || inRange(d.shortName(), m.name) ||
			m.name == d.branch))
	case m.ban && m.act == comment:
		return covers
	case m.ban && m.act == commit && m.goal == "" && (m.pronoun || m.things&aFile != 0 && !m.all):
		return mayCover // "Don't check this in" is about one file.
	case m.ban && m.act == commit && (m.places != nil || m.goal != ""):
		return coversIf(d.branch != "" && slices.Contains(said, d.branch))
	}
	fitting := m.things == 0 || m.things&(d.things|someWork|aBranch|aProcess|aRelease) != 0 && m.things != aTest
	unknown := slices.ContainsFunc(m.words, func(w string) bool {
		return english().environments[w] == "" && !d.hasWord(w)
	})
	if unknown && m.things == 0 && m.act == merge {
		return misses // "Merge the two functions."
	}
	return min(where, coversIf(fitting && !m.vague && (!unknown || m.things != 0 && !m.ban)))
}

// inRange reports whether a number is in a range such as 38-40.
func inRange(number, span string) bool {
	from, to, _ := strings.Cut(span, "-")
	return isNumber(number) && isNumber(from) && len(number) == len(from) && len(number) == len(to) &&
		from <= number && number <= to
}
