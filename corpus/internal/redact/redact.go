// Package redact masks tokens, keys and passwords in text.
//
// It makes one pass over the words of a text. A value is a secret if it has a known token's shape,
// if its position says so (after a name, in a header, in a URL, in a command that takes one), or if
// it looks random and stands near a cue word. secrets.yaml holds the shapes, cues and commands.
//
// A [Masker] first learns the secrets of all the texts of a session, and then masks them in each,
// also where nothing marks them.
package redact

import (
	"slices"
	"strings"
)

// Mask is what stands in a secret's place.
const Mask = "[REDACTED]"

// Kind is a noun for a sort of secret. The table has more.
type Kind string

// The kinds of secret whose issuer is not known.
const (
	Password   Kind = "password"
	Token      Kind = "token or key"
	PrivateKey Kind = "private key"
)

// A Secret is a value that was found in a text.
type Secret struct {
	Value string
	Kind  Kind
	// Sure is set where the value can hardly be anything else, such as an id or an example.
	Sure bool
}

// ID is the same for the copies of a secret, also for a private key whose lines end differently.
func (s Secret) ID() string {
	if s.Kind != PrivateKey {
		return s.Value
	}
	const enough = 200 // The first lines are the same in all keys of a type.
	id := lineBreaks.Replace(s.Value)
	return id[:min(len(id), enough)]
}

var lineBreaks = strings.NewReplacer(`\n`, "", `\r`, "", `\`, "", "\n", "", "\r", "", " ", "")

// String returns s with its secrets masked. Masking twice changes nothing more.
func String(s string) string { return new(Masker).String(s) }

// A Masker also masks the secrets that it has learned, wherever they stand. The zero value knows
// none. Once it has stopped learning, it is safe for concurrent use.
type Masker struct{ known *knownSet }

// Learn remembers and returns the secrets that s shows.
func (m *Masker) Learn(s string) []Secret {
	secrets := secretsOf(s)
	for _, secret := range secrets {
		m.remember(secret)
	}
	return secrets
}

// LearnReply is Learn for what a person says after a question, which may have asked for a secret.
// A random word with nothing around it is taken for one in any case.
func (m *Masker) LearnReply(question, reply string) []Secret {
	reach, word := 2*maxDistance, longestRun(reply)
	if len(reply) > reach {
		return nil
	}
	if !isGenerated(word) {
		return m.learnPassword(question[max(0, len(question)-directDistance):], reply)
	}
	if isHex(word) { // It may well be a commit.
		reach = directDistance
	}
	if builtin().hasCue(question[max(0, len(question)-reach):]) {
		return m.Learn("token for you: " + reply)
	}
	if !isHex(word) && !strings.ContainsAny(reply, " \n") {
		return m.Learn("key for you " + reply)
	}
	return nil
}

// learnPassword takes the last word of a short reply for the password that was asked for, if it
// has the mix of characters that people are made to choose.
func (m *Masker) learnPassword(question, reply string) []Secret {
	words := strings.Fields(reply)
	if len(words) == 0 || len(words) > wordsAfter || !strings.Contains(strings.ToLower(question), "password") {
		return nil
	}
	last := words[len(words)-1]
	if classesOf(last)&alphanumeric != alphanumeric {
		return nil
	}
	return m.Learn("password: " + last)
}

// LearnOutput is Skim for what a call printed or wrote. Its input, a command or a path, may say
// that this is a secret, as "gh auth token" and ".env" do.
func (m *Masker) LearnOutput(input, output string) []Secret {
	secrets := m.Skim(output)
	switch {
	case len(output) < minSkimmed:
	case len(output) < maxDistance && isOneValue(output) && builtin().asksForSecret(input):
		secrets = append(secrets, m.Learn("token: "+output)...)
	case len(output) < maxValue && namesEnvFile(input):
		secrets = append(secrets, m.Learn(".env\n"+output)...)
	}
	return secrets
}

// namesEnvFile tells a .env file from code such as os.environ.
func namesEnvFile(s string) bool {
	at := strings.Index(s, ".env")
	return at >= 0 && startsName(s, at)
}

// isOneValue reports whether an output is a generated value and nothing else. One as long
// as a commit's hash or a container's id is taken for that.
func isOneValue(output string) bool {
	v := strings.TrimSpace(strings.TrimSuffix(output, `\n`))
	return skip(v, 0, inValue) >= len(strings.TrimRight(v, "=")) && !isLocation(v) &&
		(isGenerated(v) || isUUID(v)) && (!isHex(v) || len(v) != 40 && len(v) != 64)
}

// LearnArguments is Learn for the arguments of a tool whose name may speak of a secret.
func (m *Masker) LearnArguments(tool, arguments string) []Secret {
	if len(tool) < minText || !builtin().hasCue(tool) {
		return nil
	}
	return m.Learn("secret for " + arguments)
}

// Skim is Learn for long texts that are not shown, such as outputs. It is several times as fast,
// since it reads only around long random words, and it takes only secrets that are sure.
// The text may still have its JSON escapes.
func (m *Masker) Skim(s string) (secrets []Secret) {
	for part := range aroundRandomWords(s) {
		for _, secret := range secretsOf(part) {
			if secret.Sure {
				m.remember(secret)
				secrets = append(secrets, secret)
			}
		}
	}
	return secrets
}

// Knows reports whether m has learned any secret.
func (m *Masker) Knows() bool { return m.known != nil }

// Holds reports whether s holds a secret that m has learned.
func (m *Masker) Holds(s string) bool { return m.known.find(s) != nil }

// String returns s with its secrets masked.
func (m *Masker) String(s string) string {
	// A mask can change how the text around it reads, so go on until nothing is left.
	const maxPasses = 8
	for range maxPasses {
		spans := m.known.find(s)
		for _, found := range find(s) {
			spans = append(spans, found.span)
		}
		if len(spans) == 0 {
			break
		}
		s = replace(s, spans)
	}
	return s
}

// secretsOf returns the secrets of s in order. Of those that overlap it gives the best known.
func secretsOf(s string) (secrets []Secret) {
	found := find(s)
	slices.SortStableFunc(found, func(a, b match) int { return a.start - b.start })
	end := 0
	for _, at := range found {
		secret := Secret{Value: s[at.start:at.end], Kind: at.kind}
		secret.Sure = at.marked && builtin().isReal(secret) && !builtin().isFleeting(s[:at.start]) &&
			!isFingerprint(s[:at.start], secret)
		if secret.Kind == Token { // Its place gave it away. The value alone may say whose it is.
			if alone := find(secret.Value); len(alone) == 1 {
				secret.Kind = alone[0].kind
			}
		}
		if at.start >= end {
			secrets, end = append(secrets, secret), at.end
			continue
		}
		last := &secrets[len(secrets)-1]
		if secret.Sure && (!last.Sure || builtin().hasShape(secret.Kind)) || at.end > end && !last.Sure {
			*last = secret
		}
		end = max(end, at.end)
	}
	return secrets
}

// isFingerprint reports whether a value is the public name of an OpenPGP key, as in GPG_KEY=.
func isFingerprint(before string, s Secret) bool {
	if s.Kind != Token || len(s.Value) != 40 || !isHex(s.Value) {
		return false
	}
	line := strings.ToLower(before[max(strings.LastIndexByte(before, '\n')+1, len(before)-maxDistance):])
	name := line[strings.LastIndexAny(strings.TrimRight(line, ` :="'\0123456789abcdef`), " ;,\\")+1:]
	return strings.Contains(name, "gpg") || strings.Contains(name, "pgp")
}

// remember keeps a secret unless ordinary text could hold it, as it could "postgres". It keeps
// the long parts of one too, since a path or a line break may split it.
func (m *Masker) remember(secret Secret) {
	v := secret.Value
	add := func(text string) {
		if m.known == nil {
			m.known = newKnownSet()
		}
		m.known.add(text)
	}
	isChosen := secret.Kind == Password && !strings.ContainsAny(v, "_.") &&
		(isMixed(v) || len(v) >= 16 || strings.ContainsAny(v, "!@#%"))
	isDense := len(v) >= 16 && longestRun(v) == v && classesOf(v)&digit != 0
	if len(v) >= minKnown && isChosen || len(v) >= 8 && isMixed(v) && looksRandom(v) ||
		isDense || isGenerated(v) {
		add(v)
	}
	for i := 0; i < len(v); i++ {
		end := skip(v, i, alphanumeric)
		if part := v[min(afterEscape(v, i), end):end]; len(part) >= 12 && part != v && looksRandom(part) {
			add(part)
		}
		i = end
	}
}

// replace puts Mask in the place of each span of s. Spans that overlap get one.
func replace(s string, spans []span) string {
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var b strings.Builder
	at := 0
	for _, sp := range spans {
		if sp.start >= at {
			b.WriteString(s[at:sp.start])
			b.WriteString(Mask)
		}
		at = max(at, sp.end)
	}
	b.WriteString(s[at:])
	return b.String()
}
