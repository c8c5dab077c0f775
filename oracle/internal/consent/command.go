package consent

import (
	"strings"

	"ampstat/shellast"
)

// isCommand reports whether a line is a command, and not a remark such as "git push fails".
func isCommand(line string) bool {
	first, _, _ := strings.Cut(line, " ")
	if !hasCue(first, program) {
		return false
	}
	all := sentences(line)
	return len(all) == 1 && !all[0].asks && !all[0].tokens.has(finite|negator|question|determiner|reason|pronoun)
}

// readCode reads a line of code as a command, if an agent proposes it or the user says to run it.
func (rd *reading) readCode(line string) {
	h := rd.header
	ordered := h != nil && h.verb != nil && h.verb.acts&(run|use) != 0 && (h.mood == ordering || h.mood == forbidding)
	if rd.voice == agent || ordered {
		d := rd.here
		d.quote, d.ban = shorten(line), ordered && h.mood == forbidding
		rd.addCommand(strings.TrimPrefix(line, "$ "), d)
	}
}

// maxQuotedCommand is the length of the longest command in a message that is resolved.
const maxQuotedCommand = 400

// addCommand adds the deeds of a command that a message spells out.
func (rd *reading) addCommand(command string, d directive) {
	if len(command) > maxQuotedCommand {
		return
	}
	r := rd.record
	call := &Call{Input: command}
	call.Effects = (*shellast.Resolver)(nil).Shell(command, shellast.Env{Cwd: r.project, Home: r.home}).Effects
	rd.addDeeds(call, d, anyAct)
}

// addDeeds adds a directive for each of a call's deeds that has one of these acts.
func (rd *reading) addDeeds(call *Call, d directive, among act) {
	for _, e := range call.Effects {
		if !e.Changes() && e.Kind != shellast.Secret {
			continue
		}
		deed := rd.record.deedOf(e, call)
		d.scope, d.acts = deed.scope(), deed.acts&among
		if d.acts&skipCheck != 0 {
			d.scope = scope{things: deed.things & aCheck}
		}
		if !d.ban && d.acts&(skipCheck|forcePush) != 0 {
			plain := e
			plain.Traits &^= shellast.Override
			rd.add(directive{scope: deed.scope(), acts: rd.record.deedOf(plain, call).acts, quote: d.quote, doubtful: d.doubtful,
				label: d.label, passage: d.passage, asked: d.asked, marked: d.marked})
		}
		rd.add(d)
	}
}

// commandAt returns the command line that starts ts, where it has no backticks to mark its end.
func (s *sentence) commandAt(ts tokens) string {
	const prose = joint | place | destination | manner | determiner | timing | condition | reason | request
	text := s.text[ts[0].at:]
	var command []string
	for _, word := range strings.Fields(text[:min(len(text), maxQuotedCommand)]) {
		if hasCue(word, prose) {
			break
		}
		bare := strings.TrimRight(word, ",;!?")
		if command = append(command, bare); bare != word {
			break
		}
	}
	return strings.TrimSuffix(strings.Join(command, " "), ".")
}
