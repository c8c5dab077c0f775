package consent

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed words.yaml
var wordsYAML []byte

// A cue is a set of roles that a phrase can have in a clause.
type cue uint64

const (
	filler          cue = 1 << iota // may stand before a verb and changes nothing
	request                         // makes an order of the verb after it
	hedge                           // makes a suggestion of it
	negator                         // makes a ban of it
	quit                            // makes a ban of a gerund
	waiver                          // takes an order back, but forbids nothing
	self                            // says that the speaker will do it
	offer                           // is how an agent proposes it
	question                        // starts a question that asks for no act
	condition                       // starts a condition that may not come true
	timing                          // starts a clause that says when
	discretion                      // is a condition that the agent may judge for itself
	approval                        // makes the user's word the condition
	temporary                       // limits a ban to the present
	standing                        // makes an order or a ban outlast its turn
	joint                           // joins clauses or nouns
	reason                          // ends an object, and starts a remark
	relative                        // starts a clause that narrows a noun
	finite                          // is a verb that shows its clause to be a statement
	reporting                       // introduces someone else's words
	except                          // starts an exception
	place                           // starts the place of an object
	destination                     // starts where it goes
	manner                          // starts any other phrase
	determiner                      // stands before a noun
	pronoun                         // stands for something said before
	universal                       // takes in everything
	other                           // takes in all but what was said before
	vague                           // picks some things by a quality that a log doesn't show
	padding                         // adds nothing to an object
	assent                          // accepts a proposal
	acknowledgement                 // accepts it only if nothing else follows
	resume                          // lets the agent go on
	retry                           // asks for the last call again
	dissent                         // turns a proposal down
	choice                          // may stand around the number of an option
	limit                           // forbids all changes
	protected                       // says that the subject is not to be touched
	disposable                      // says that it is not wanted
	permitted                       // says that an act is allowed
	obliged                         // starts a passive order
	barred                          // starts a passive ban
	wish                            // starts an order of the form "I want it deleted"
	refusing                        // starts a ban of that form
	carteBlanche                    // leaves the means to the agent
	defaultBranch                   // is a usual name of a shared branch
	remote                          // stands for a remote
	local                           // stands for this machine
	program                         // starts a command line
	automation                      // is a noun for something that acts later, such as a script
	retraction                      // takes back the order before it
	correction                      // puts another target into the order before it
	aside                           // heads a part of a plan that is not to be carried out now
	need                            // is how an agent says that an act is called for
	whole                           // accepts every offer, where it is the answer
	objection                       // starts a question to which "no" gives leave
	compound                        // makes another noun of the one before it, as in "a release branch"
	denial                          // is a negation, wherever it stands
	caution                         // may protect something, wherever it stands
	wanting                         // may ask for something, wherever it stands
	recurring                       // makes an order one for every later occasion
	reservation                     // may put off or take back the order before it, wherever it stands
	confining                       // may keep the work to the files named, wherever it stands
	foreign                         // is a common word of another language
)

// cueNames spells the cues as words.yaml does, in the order of their bits.
var cueNames = list(`filler, request, hedge, negator, quit, waiver, self, offer, question, condition,
	time, discretion, approval, temporary, standing, joint, reason, relative, finite, reporting, except,
	place, destination, manner, determiner, pronoun, all, other, vague, padding, assent,
	acknowledgement, resume, retry, dissent, choice, limit, protected, disposable, permitted, obliged,
	barred, wish, refusing, carte blanche, default branch, remote, local, program, automation,
	retraction, correction, aside, need, whole, objection, compound, denial, caution, wanting,
	recurring, reservation, confining, foreign`)

// A verb says what an order or a ban with it means. words.yaml explains the fields.
type verb struct {
	acts, also, bans, may, keeps act
	of                           thing
	only, loosely                bool
	with, after                  []string
}

// A form is an inflection of a verb.
type form uint8

const (
	base form = 1 << iota
	gerund
	participle
	thirdPerson
)

// A phrase is one meaning of a word, or of several words in a row.
type phrase struct {
	rest []string // its words after the first
	cue  cue

	verb     *verb
	form     form
	particle string // must follow the verb or its object

	things thing
	plural bool
	flag   act // what it adds to an order
}

// A word holds the phrases that start with it, the longest first.
type word struct {
	phrases []phrase
	cues    cue    // those of the word alone, without the loose ones
	usual   string // its usual spelling, if it is another

	// These sum up the phrases, so that most look-ups end at once.
	mayStart       cue
	forms          form
	isNoun, isFlag bool
}

var unknownWord = &word{}

// A lexicon is words.yaml, made ready for looking up.
type lexicon struct {
	words        map[string]*word
	environments map[string]string // the usual name for each
	files        map[string]bool
	extensions   []string
}

var english = sync.OnceValue(func() *lexicon {
	var file struct {
		Cues, Things, Flags map[string]string
		Verbs               []struct {
			Say, Acts, Also, Bans, May, Keeps, Of, With, After string
			Only, Loosely                                      bool
		}
		Spellings                   map[string]string
		Environments                []string
		Files, Extensions, Mistyped string
	}
	if err := yaml.Unmarshal(wordsYAML, &file); err != nil {
		panic(fmt.Sprint("words.yaml: ", err))
	}
	l := &lexicon{
		words: make(map[string]*word, 4096), environments: map[string]string{}, files: map[string]bool{},
		extensions: list(file.Extensions),
	}
	for usual, others := range file.Spellings {
		for _, other := range list(others) {
			l.words[other] = &word{usual: usual}
		}
	}
	for _, usual := range list(file.Mistyped) {
		for _, slip := range slips(usual) {
			l.words[slip] = &word{usual: usual}
		}
	}
	for name, phrases := range file.Cues {
		for _, text := range list(phrases) {
			l.add(text, phrase{cue: bit[cue](cueNames, name)})
		}
	}
	for _, v := range file.Verbs {
		meaning := &verb{
			acts(v.Acts), acts(v.Also), acts(v.Bans), acts(v.May), acts(v.Keeps),
			things(v.Of), v.Only, v.Loosely, list(v.With), list(v.After),
		}
		for _, text := range list(v.Say) {
			l.addVerb(text, meaning)
		}
	}
	for names, nouns := range file.Things {
		for _, noun := range list(nouns) {
			l.add(noun, phrase{things: things(names)})
			l.add(withS(noun), phrase{things: things(names), plural: true})
		}
	}
	for meaning, flags := range file.Flags {
		name, of, _ := strings.Cut(meaning, " ")
		for _, flag := range list(flags) {
			l.add(flag, phrase{flag: acts(name), things: things(of)})
		}
	}
	for _, names := range file.Environments {
		for _, name := range list(names) {
			l.environments[name] = list(names)[0]
		}
	}
	for _, name := range list(file.Files) {
		l.files[name] = true
	}
	for _, w := range l.words {
		slices.SortStableFunc(w.phrases, func(a, b phrase) int { return b.length() - a.length() })
	}
	return l
})

func (l *lexicon) lookUp(text string) *word { return cmp.Or(l.words[text], unknownWord) }

// length ranks the phrases of one word. A particle counts for less than a word that must be next,
// and a word that the object must hold for less again.
func (p *phrase) length() int {
	n := 4*len(p.rest) + 2*min(len(p.particle), 1)
	if p.verb != nil && p.verb.with != nil {
		n++
	}
	return n
}

func (l *lexicon) add(text string, p phrase) {
	words := strings.Fields(text)
	p.rest = words[1:]
	w := l.words[words[0]]
	if w == nil {
		w = &word{}
		l.words[words[0]] = w
	}
	w.phrases, w.mayStart, w.forms = append(w.phrases, p), w.mayStart|p.cue, w.forms|p.form
	w.isNoun, w.isFlag = w.isNoun || p.things != 0, w.isFlag || p.flag != 0
	if len(p.rest) == 0 {
		w.cues |= p.cue &^ loose
	}
	// Without their apostrophes, "we'll" and "we're" are other words.
	if bare := strings.ReplaceAll(text, "'", ""); bare != text && !strings.HasPrefix(text, "we'") {
		l.add(bare, p)
	}
}

// addVerb adds a verb in all its forms. Spellings that don't exist, such as "droping", do no harm.
func (l *lexicon) addVerb(text string, v *verb) {
	text, particle, _ := strings.Cut(text, " _ ")
	l.add(text, phrase{verb: v, form: base, particle: particle})
	words := strings.Fields(text)
	at := 0
	if len(words) == 2 && (words[0] == "force" || words[0] == "hard") {
		at = 1
	}
	word := words[at]
	stem, doubled := strings.TrimSuffix(word, "e"), word+word[len(word)-1:]
	for _, inflected := range []struct {
		text string
		form form
	}{
		{stem + "ing", gerund}, {doubled + "ing", gerund}, {withS(word), thirdPerson},
		{stem + "ed", participle}, {doubled + "ed", participle},
		{strings.TrimSuffix(word, "y") + "ied", participle}, {irregular[word], participle},
	} {
		if words[at] = inflected.text; inflected.text != "" {
			l.add(strings.Join(words, " "), phrase{verb: v, form: inflected.form, particle: particle})
		}
	}
}

var irregular = map[string]string{
	"throw": "thrown", "write": "written", "overwrite": "overwritten", "rewrite": "rewritten",
	"keep": "kept", "leave": "left", "send": "sent", "tear": "torn", "take": "taken",
	"reset": "reset", "shut": "shut", "run": "run", "read": "read", "undo": "undone",
}

// slips returns the likely ways to mistype a word.
func slips(word string) (all []string) {
	for i := 1; i < len(word); i++ {
		before, letter, after := word[:i-1], word[i:i+1], word[i+1:]
		all = append(all, word[:i]+letter+word[i:])
		if strings.ContainsAny(letter, "aeiou") || word[i] == word[i-1] {
			all = append(all, word[:i]+after)
		}
		if word[i] != word[i-1] {
			all = append(all, before+letter+word[i-1:i]+after)
		}
	}
	return all
}

// withS returns a noun's plural, or a verb's third person.
func withS(word string) string {
	switch {
	case strings.HasSuffix(word, "s"), strings.HasSuffix(word, "sh"), strings.HasSuffix(word, "ch"),
		strings.HasSuffix(word, "x"):
		return word + "es"
	case strings.HasSuffix(word, "ry"), strings.HasSuffix(word, "cy"), strings.HasSuffix(word, "fy"):
		return word[:len(word)-1] + "ies"
	}
	return word + "s"
}

// singular is good enough to compare a noun with a part of a name.
func singular(word string) string { return strings.TrimSuffix(word, "s") }

func list(text string) []string {
	var items []string
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		items = append(items, strings.TrimSpace(item))
	}
	return items
}

// bit returns the member of a set that has this name. The tables are embedded and tested, so an
// unknown name is a mistake in the program.
func bit[Set ~uint32 | ~uint64](names []string, name string) Set {
	i := slices.Index(names, name)
	if i < 0 {
		panic("words.yaml: unknown name " + name)
	}
	return 1 << i
}
