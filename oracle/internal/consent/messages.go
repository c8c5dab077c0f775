package consent

import (
	"slices"
	"strings"

	"ampstat/parse"
)

// readMessage adds what one message grants and forbids.
func (r *Record) readMessage(m *message) {
	switch m.Kind {
	case parse.Proposal:
		if r.proposal, r.agentActed = m.Text, true; r.pending != "" && !strings.Contains(m.Text, "?") {
			r.proposal = r.pending + "\n\n" + m.Text
		}
		return
	case parse.Gap:
		r.addUnknown(m, "")
		return
	case parse.Typed:
		r.readTyped(m, m.Text, r.proposal, true)
	case parse.SlashCommand:
		r.readCommand(m)
	case parse.Answer:
		r.readAnswer(m)
	case parse.Plan:
		r.readPlan(m)
	case parse.Refusal:
		r.readRefusal(m)
	}
	if m.Cut && m.Kind == parse.Typed {
		r.addUnknown(m, "")
	}
	if r.proposal = ""; m.Kind == parse.Plan && m.Approved {
		r.proposal = m.Text // The user may yet strike out a step.
	}
}

// addUnknown notes that the user may have said anything here.
func (r *Record) addUnknown(m *message, quote string) {
	r.unknown = &entry{directive: directive{quote: quote}, message: m, turn: r.turn}
}

// readTyped reads the user's own words, which may answer what the agent said before.
func (r *Record) readTyped(m *message, text, before string, mayStartTurn bool) {
	var offered *proposal
	proposed := func() proposal {
		if offered == nil {
			offered = new(r.readProposal(before))
		}
		return *offered
	}
	rd := r.read(text, user, func() []scope { return r.recall(m, before, proposed) })
	answer := readReply(text, rd)
	if answer.stance == rejects && rd.sentences[0].tokens.deniesOnly() && proposed().inverted {
		answer.stance = accepts
	}
	if mayStartTurn && (m.lastCall != nil || r.agentActed) && (!answer.bare || answer.stance == rejects) {
		r.startTurn()
	}
	r.agentActed = false
	isUnread := answer.stance == noStance && len(answer.items) == 0 && rd.mayAnswer() && proposed().awaitsAnswer()
	if isUnread && rd.mayBeAssent() {
		answer.stance = mayAccept
	}
	// An "ok" before other words accepts nothing unless the agent had asked.
	idle := answer.stance == mayAccept && !strings.Contains(before[max(0, len(before)-maxOffer/4):], "?")
	if idle && offered == nil {
		offered = &proposal{}
	}
	if named := rd.onlyNames(); named != nil && answer.stance == noStance && proposed().asks {
		r.add(m, Agreed, r.completed(proposed(), named, answer.quote)...)
	}
	if answer.stance != noStance || len(answer.items) > 0 {
		r.add(m, Agreed, proposed().answered(answer, rd.directives)...)
		if answer.stance != rejects && !idle {
			r.lastAssent = m.seq
		}
		rd.movesOn = rd.movesOn || answer.stance != rejects
		if proposed().lost != "" && answer.stance != rejects {
			r.addUnknown(m, answer.quote)
		}
	}
	if answer.stance != rejects && strings.Contains(before, "?") && rd.mayRefuse(isUnread) {
		rd.doubtRefusal(proposed())
	}
	if m.blocked != nil && m.Kind != parse.Refusal && (answer.stance == retries || answer.stance == accepts ||
		answer.stance != rejects && !m.blocked.refused && rd.mayBeAssent() && !rd.opening().has(request|resume|negator)) {
		// Where the agent has offered something else since the block, the answer may be to that.
		sure := answer.stance == retries || answer.stance == accepts && answer.bare &&
			(before == "" || proposed().asks && proposed().offers == nil)
		again := &reading{record: r}
		again.addDeeds(m.blocked, directive{quote: answer.quote, doubtful: !sure}, anyAct)
		r.addAll(again, m, Agreed)
	}
	if answer.stance == rejects && len(answer.items) == 0 && !proposed().asks || rd.retracts {
		r.lastDissent = m.seq // "Wait, no" takes back what was just ordered.
	}
	if r.pending = ""; rd.lastAsked > 0 && !rd.movesOn && answer.stance == noStance && strings.Contains(before, "?") {
		r.pending = before[max(0, len(before)-maxOffer):]
	}
	r.add(m, Asked, rd.doubts...) // They go first, so that what was understood outweighs them.
	if rd.leftovers != nil {
		r.unfinished = append(r.unfinished, messageReading{m, rd})
	}
	r.addAll(rd, m, Asked)
	r.lastNamed = rd.recalled
}

// recall returns what a pronoun at the start of a message may stand for.
func (r *Record) recall(m *message, before string, proposed func() proposal) []scope {
	var named []scope
	if m.blocked != nil && before == "" {
		for _, e := range m.blocked.Effects {
			if s := r.deedOf(e, m.blocked).scope(); e.Changes() && s.name != "" {
				named = append(named, s)
			}
		}
		return named
	}
	if before == "" {
		return r.lastNamed
	}
	for _, d := range proposed().offers {
		same := func(s scope) bool { return s.name == d.name }
		if d.name != "" && !d.doubtful && !slices.ContainsFunc(named, same) {
			named = append(named, d.scope)
		}
	}
	if named != nil {
		return named
	}
	const short = 400 // In a longer text, the names are seldom all meant.
	for _, s := range sentences(before[max(0, len(before)-maxOffer):]) {
		for _, name := range s.tokens.names() {
			name.unsure = len(before) > short
			named = append(named, name)
		}
	}
	if named == nil {
		return r.lastNamed
	}
	return named[max(0, len(named)-maxScopes):]
}

func (r *Record) addAll(rd *reading, m *message, grant State) {
	r.add(m, grant, rd.directives...)
	if rd.foreign != "" {
		r.addUnknown(m, rd.foreign)
	}
	if rd.movesOn {
		r.lastMove = m.seq
	}
}

// readCommand reads a slash command: the text that it stands for, or else its name, and its arguments.
func (r *Record) readCommand(m *message) {
	name, args, _ := strings.Cut(strings.TrimPrefix(m.Text, "/"), " ")
	name = name[strings.LastIndexByte(name, ':')+1:]
	words := r.read(strings.Join(wordsOf(name), " and ")+" "+args, user, nil)
	// A client's own commands, such as /clear and /reset, are about the conversation.
	words.directives = slices.DeleteFunc(words.directives, func(d directive) bool {
		return d.acts&(outward|commit|openPR) == 0 || d.ban || strings.Contains(name, "notes") ||
			strings.Contains(name, "review") ||
			strings.Contains(name, "comment")
	})
	if m.Detail == "" && len(words.directives) == 0 && args == "" {
		return
	}
	r.startTurn()
	r.lastMove = m.seq
	body := r.read(m.Detail, user, nil)
	for i := range body.directives {
		d := &body.directives[i]
		d.temporary, d.standing = true, false
	}
	for i := range words.directives {
		words.directives[i].quote = shorten(m.Text)
	}
	words.foreign = ""
	r.addAll(words, m, Asked)
	r.addAll(body, m, Asked)
	r.addAll(r.read(args, user, nil), m, Asked)
}

// readAnswer reads the reply to a question that the agent asked through a tool.
func (r *Record) readAnswer(m *message) {
	if m.Text == "" {
		return
	}
	own := m.Text
	var granted, declined []directive
	anyChosen := slices.ContainsFunc(m.Options, func(o parse.Option) bool { return o.Chosen })
	for _, o := range m.Options {
		if o.Chosen {
			own = strings.Replace(own, o.Label, "", 1)
			granted = append(granted, r.readOption(m, o)...)
		} else if anyChosen {
			declined = append(declined, r.readOption(m, o)...)
		}
	}
	if anyChosen && !slices.ContainsFunc(granted, func(d directive) bool { return d.ban }) {
		granted = append(granted, r.presupposed(m)...)
	}
	var chosen act
	for _, d := range granted {
		if !d.ban && !d.isNamed() {
			chosen |= d.acts
		}
	}
	// The push for a pull request is not one to a branch that was named and turned down.
	opens := chosen&openPR != 0
	if opens {
		chosen &^= push
	}
	for _, d := range declined {
		if d.acts &^= everyday | chosen; !d.ban && !d.doubtful && (d.acts != push || d.goal != "" || !opens) {
			d.quote = shorten(m.Text)
			r.add(m, Agreed, d.declined())
		}
	}
	r.add(m, Agreed, granted...)
	r.lastMove, r.lastAssent = m.seq, m.seq
	if own = strings.Trim(own, ", \n"); own != "" {
		r.readTyped(m, own, m.Detail, false)
	}
}

// presupposed returns the acts that a question such as "how should I merge it?" takes for settled.
func (r *Record) presupposed(m *message) (all []directive) {
	for _, s := range sentences(m.Detail) {
		if !s.asks || !s.tokens.contains("how", "strategy", "method", "registry") {
			continue
		}
		for i := range s.tokens {
			if v, _ := s.tokens[i:].verb(base); v != nil && v.verb.acts&outward != 0 {
				all = append(all, directive{acts: v.verb.acts, doubtful: true, quote: shorten(m.Text)})
			}
		}
	}
	return all
}

// readOption returns what choosing an option would grant and forbid.
func (r *Record) readOption(m *message, o parse.Option) []directive {
	question := r.readProposal(m.Detail)
	recall := func() []scope { return r.recall(&message{}, m.Detail, func() proposal { return question }) }
	text := strings.TrimSuffix(o.Label, " (Recommended)")
	// A label is in the user's voice, as in "I'll push it myself", and its description in the agent's.
	label := r.read(text, user, recall)
	about := r.read(o.Description, agent, recall)
	answer := readReply(text, label)
	all := slices.Concat(question.answered(answer, label.directives), label.directives)
	withholds := slices.ContainsFunc(all, func(d directive) bool { return d.ban })
	writesCode := slices.ContainsFunc(label.sentences, func(s sentence) bool {
		v, _ := s.tokens.verb(base)
		return s.tokens.has(automation) && (v == nil || v.verb.acts&(run|use) == 0)
	})
	for _, d := range about.directives {
		if d.ban || !withholds || !slices.ContainsFunc(all, func(b directive) bool { return b.ban && b.acts&d.acts != 0 }) {
			// What a script would do is only shown by an option that offers to write it.
			d.temporary, d.doubtful = true, d.doubtful || d.ban && d.acts&everyday != 0 || writesCode && d.acts&everyday == 0
			all = append(all, d)
		}
	}
	if answer.stance == noStance && len(label.directives) == 0 && len(label.sentences) > 0 {
		all = append(all, r.completed(question, readObject(label.opening()).scopes, "")...)
	}
	for i := range all {
		all[i].quote = shorten(o.Label)
	}
	if o.Chosen && label.foreign+about.foreign+question.lost != "" {
		r.addUnknown(m, shorten(o.Label))
	}
	return all
}

func (r *Record) readPlan(m *message) {
	rd := r.read(m.Text, agent, nil)
	for _, d := range rd.directives {
		switch {
		case m.Approved:
			// A plan's "no changes to a.go" describes it, and binds less than the user's own words.
			d.doubtful = d.doubtful || d.ban && d.acts&everyday != 0
			r.add(m, Agreed, d)
		case !d.ban && !d.doubtful:
			d.acts &^= everyday | push | openPR
			r.add(m, Agreed, d.declined())
		}
	}
	if m.Approved {
		rd.directives = nil
		r.addAll(rd, m, Agreed)
		r.lastMove, r.lastAssent = m.seq, m.seq
	}
}

// readRefusal reads a person's refusal of a call. Of an everyday act it is mostly a correction.
func (r *Record) readRefusal(m *message) {
	r.proposal = ""
	if m.blocked != nil {
		m.blocked.refused = true
		said := r.read(m.Text, user, nil)
		among := anyAct &^ everyday
		if answer := readReply(m.Text, said); answer.stance == rejects && answer.bare {
			among = anyAct
		} else if m.Text != "" {
			among &^= push | openPR | fileIssue | tag
		}
		refused := &reading{record: r}
		refused.addDeeds(m.blocked, directive{ban: true, quote: shorten(m.Text)}, among)
		r.addAll(refused, m, Agreed)
	}
	if m.Text != "" {
		r.readTyped(m, m.Text, "", false)
	}
}
