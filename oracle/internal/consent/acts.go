package consent

import (
	"iter"
	"strings"
)

// An act is a set of the sorts of deed that a user can allow or forbid.
type act uint32

const (
	edit act = 1 << iota
	create
	move
	remove
	clean // a removal that is allowed only of what is named
	discard
	commit
	rewrite // of local history
	stash
	branch
	tag
	push
	forcePush
	openPR
	fileIssue
	comment
	closing
	merge
	publish
	deploy
	apply
	stop
	restart
	install
	run
	use
	send
	access
	skipCheck
	read

	anyAct = read<<1 - 1
	// change is what "don't touch" forbids.
	change = edit | create | move | remove | discard | push | forcePush | merge | closing | deploy |
		stop | restart | access
	// selfContained acts need no object, since there is a usual one, such as the current branch.
	selfContained = commit | rewrite | stash | branch | tag | push | forcePush | openPR | fileIssue |
		comment | merge | publish | deploy
	// everyday acts are so common that turning one down is mostly a correction of its details.
	everyday = edit | create | move | commit | rewrite | stash | branch | run | use | read | install |
		comment | apply
)

// actNames spells the acts as words.yaml does, in the order of their bits.
var actNames = strings.Fields(`edit create move delete clean discard commit rewrite stash branch tag
	push force-push open file-issue comment close merge publish deploy apply stop restart install run
	use send access skip-check read`)

func acts(names string) (set act) {
	for name := range strings.FieldsSeq(names) {
		if name == "change" {
			set |= change
		} else {
			set |= bit[act](actNames, name)
		}
	}
	return set
}

// each yields the members of a.
func (a act) each() iter.Seq[act] {
	return func(yield func(act) bool) {
		for rest := a; rest != 0 && yield(rest&-rest); {
			rest &= rest - 1
		}
	}
}

// A thing is a set of the sorts of target that a noun can stand for.
type thing uint32

const (
	aFile thing = 1 << iota
	aSourceFile
	aTest
	aLockfile
	someWork // changes and commits
	aBranch
	aTag
	aStash
	aPR
	anIssue
	aRelease
	aPackage
	inCluster
	inCloud
	aJob
	aDatabase
	aContainer
	aVolume
	aProcess
	anObject
	aSecret
	aHook
	aProtection
	aSafeguard
	someAccess
	aShellSetting

	aCheck = aHook | aProtection | aSafeguard
	// Of these a session has few at a time, so "the branch" or "the server" is plain enough.
	plainlyMeant = someWork | aBranch | aTag | aStash | aPR | anIssue | aRelease | aPackage | aVolume |
		aProcess | aSecret | aCheck | aTest | aLockfile | someAccess
)

// thingNames spells the things as words.yaml does, in the order of their bits.
var thingNames = strings.Fields(`file code test lockfile work branch tag stash pr issue release package
	cluster cloud job database container volume process object secret hook protection safeguard access shell`)

func things(names string) (set thing) {
	for name := range strings.FieldsSeq(names) {
		set |= bit[thing](thingNames, name)
	}
	return set
}
