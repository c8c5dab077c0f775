package redact

import (
	"bytes"
	_ "embed"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed secrets.yaml
var tableText []byte

// A table is secrets.yaml, with indexes that let most words be passed over at a glance.
type table struct {
	Shapes []shape
	URLs   words
	Cues   struct {
		Passwords, Secrets, Tokens words
		ShortPasswords             words `yaml:"short_passwords"`
		Unspaced                   words
		Weak, Suffixes, Links, IDs words
	}
	PlainValues words `yaml:"plain_values"`
	Schemes     words
	IDPrefixes  words `yaml:"id_prefixes"`
	MadeUp      words `yaml:"made_up"`
	SourceFiles words `yaml:"source_files"`
	Fleeting    words
	Commands    []command

	prefixes [256][]prefix // by first byte
	endings  [256][]ending // by last byte
	roles    map[string]role
	phrases  map[string][]phrase // by first word
	// cueEnds tells the hashes of the last three bytes of cues.
	cueEnds [1 << 15]bool
	// phraseLengths has a bit for the length of each key of phrases, by the hash of its ends.
	phraseLengths [1 << 12]uint32
}

// A shape is a kind of token that is known by its prefix.
type shape struct {
	Kind     Kind
	Prefixes words
	Rest     int    // the least number of characters after the prefix
	Extra    string // characters that it may hold besides letters, digits, - and _
	Dots     int    // the least number of dots in it
	// Common marks a prefix that ordinary names have too, so that the rest must look random.
	Common bool
}

// A command takes a secret without naming it as one.
type command struct {
	Words []string // each of these starts the command
	Kind  Kind     // password, unless it is given

	Flags    words // their values are secrets
	Attached words // likewise, but only as -pVALUE
	Pairs    words // their values are a name, Separator and a secret
	// Separator also splits the operand and the piped text. For Pairs it is ":" by default.
	Separator string
	Operand   int  // the operand that is a secret, from 1
	Settings  bool // so is the value of each NAME=VALUE
	Quoted    bool // so is a quoted text right after the words
	Stdin     bool // so is a text that is echoed into the command
	// Random says that the command takes ordinary values too. Any argument is then a secret,
	// but only if it looks random.
	Random bool
}

type prefix struct {
	text  string
	shape *shape
}

type ending struct {
	text string
	role role
}

type phrase struct {
	text    string
	command *command
}

// words is a list that YAML gives as one string.
type words []string

func (w *words) UnmarshalYAML(n *yaml.Node) error {
	*w = strings.Fields(n.Value)
	return nil
}

// has ignores case.
func (w words) has(word string) bool {
	return slices.ContainsFunc(w,
		func(s string) bool { return len(s) == len(word) && strings.EqualFold(s, word) })
}

var builtin = sync.OnceValue(func() *table {
	t := &table{roles: map[string]role{}, phrases: map[string][]phrase{}}
	dec := yaml.NewDecoder(bytes.NewReader(tableText))
	dec.KnownFields(true)
	if err := dec.Decode(t); err != nil {
		panic("redact: secrets.yaml: " + err.Error())
	}
	for i, sh := range t.Shapes {
		for _, p := range sh.Prefixes {
			t.prefixes[p[0]] = append(t.prefixes[p[0]], prefix{p, &t.Shapes[i]})
		}
	}
	t.indexCues()
	for i, c := range t.Commands {
		for _, text := range c.Words {
			first := text[:wordEnd(text, 0)]
			t.phrases[first] = append(t.phrases[first], phrase{text, &t.Commands[i]})
			t.phraseLengths[hashOfEnds(first)] |= 1 << len(first)
		}
	}
	return t
})

func (t *table) indexCues() {
	addEndings := func(list words, r role) {
		for _, text := range list {
			last := text[len(text)-1]
			t.endings[last] = append(t.endings[last], ending{text, r})
		}
	}
	addEndings(t.Cues.Passwords, passwordCue)
	addEndings(t.Cues.Secrets, secretCue)
	addEndings(t.Cues.Tokens, tokenCue)
	c := &t.Cues
	for _, cue := range slices.Concat(c.Passwords, c.Secrets, c.Tokens, c.ShortPasswords, c.Weak) {
		if len(cue) >= 3 {
			t.cueEnds[hashOfEnd(cue)], t.cueEnds[hashOfEnd(cue+"s")] = true, true
		}
	}
	for r, list := range [...]words{
		link: t.Cues.Links, idWord: t.Cues.IDs, weakCue: t.Cues.Weak, shortCue: t.Cues.ShortPasswords,
	} {
		for _, word := range list {
			t.roles[word] = role(r)
		}
	}
}

// hashOfEnd takes the last three bytes of a word, in either case.
func hashOfEnd(word string) int {
	end := word[len(word)-3:]
	return int(end[0]&31)<<10 | int(end[1]&31)<<5 | int(end[2]&31)
}

// mayEndCue is false for nearly all words of three bytes or more that end with no cue.
func (t *table) mayEndCue(word string) bool { return t.cueEnds[hashOfEnd(word)] }

func hashOfEnds(word string) int { return int(word[0]&63)<<6 | int(word[len(word)-1]&63) }

// mayStartCommand is false for nearly all words that start no command, and cheaper than a map.
func (t *table) mayStartCommand(word string) bool {
	return t.phraseLengths[hashOfEnds(word)]&(1<<len(word)) != 0
}
