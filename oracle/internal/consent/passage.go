package consent

import (
	"regexp"
	"strings"
	"unicode"
)

// A passage is a paragraph, an item of a list or a line of code.
type passage struct {
	text    string
	source  source
	item    bool
	heading bool
	label   string // an item's number or letter
}

// A source says whose words a passage holds.
type source uint8

const (
	ownWords   source = iota
	maybeOwn          // it follows pasted text, whose end is not marked
	fencedCode        // it may be a command
	pasted
)

var (
	listMarker = regexp.MustCompile(`^(?i:[-*•+] +(?:\[.\] +)?)?(?:#+ +)?\**(?:(?i:option|step) (\w)\b[.):]?|\(?(\d\d?|[a-dA-D])[.):])\** +`)
	// machineLine matches the start of a line of a log, a terminal, a diff or a stack trace.
	machineLine = regexp.MustCompile(`^(?:[>$❯⎿⏺│{}]|//|\[?\d+[-:/]\d\d[-:/]|\[\w+\]|\+\+\+|@@|npm (?:ERR|WARN)|` +
		`(?i:error|fatal|hint|remote|panic|warn|info|debug)\b[:\]]|\S+:\d+:|\S+@\S+[:$ ].*[$%#] )`)
)

// passages splits a message, and leaves out what was plainly pasted into it.
func passages(text string) []passage {
	var all []passage
	from, fenced, joinable, start, offset := ownWords, false, false, 0, 0
	inPaste := false // The paragraph after an introduction has begun.
	for line := range strings.Lines(text) {
		offset += len(line)
		p := passage{text: strings.TrimSpace(line), source: from}
		continues := joinable
		joinable = false
		switch {
		case strings.HasPrefix(p.text, "```") && strings.Count(p.text, "```") == 1, strings.HasPrefix(p.text, "~~~"),
			p.text == `"""`:
			if fenced = !fenced; from == pasted && !fenced {
				from = ownWords
			}
			continue
		case p.text == "":
			if inPaste && !fenced {
				from, inPaste = maybeOwn, false
			}
			continue
		case from == pasted:
			inPaste = !fenced
			continue
		case fenced:
			p.source = fencedCode
			all = append(all, p)
			continue
		}
		p.cutMarker()
		if len(all) > 0 && !strings.Contains(p.text, " ") { // It may be a name in a list with no bullets.
			last := all[len(all)-1]
			p.item = p.item || last.item || strings.HasSuffix(last.text, ":")
		}
		switch {
		case isMachineLine(p.text):
			continue
		case continues && !p.item && wraps(all[len(all)-1].text, p.text):
			all[len(all)-1].text = strings.TrimSpace(text[start:offset])
		case !p.item && (strings.HasPrefix(line, "    ") || line[0] == '\t'):
			p.source = fencedCode
			all = append(all, p)
			continue
		default:
			start = offset - len(line) + strings.Index(line, p.text)
			all = append(all, p)
		}
		if joinable = true; introducesPaste(p.text) {
			from = pasted
		}
	}
	return all
}

// isMachineLine spares most lines of prose the regular expression.
func isMachineLine(line string) bool {
	first, _, _ := strings.Cut(line, " ")
	isProse := first == "" || isLetter(first[0]) && first != "npm" && !strings.ContainsAny(first, ":]@")
	return !isProse && machineLine.MatchString(line[:min(len(line), 80)])
}

// cutMarker takes a bullet, a number or a heading's mark from the start of p.
func (p *passage) cutMarker() {
	p.heading = strings.HasPrefix(p.text, "# ") || strings.HasPrefix(p.text, "##")
	isProse := len(p.text) > 1 && isLetter(p.text[1]) && isLetter(p.text[0]) && !strings.ContainsAny(p.text[:1], "OoSs")
	if head := p.text[:min(len(p.text), 24)]; !isProse && strings.ContainsAny(head, ".):") {
		if m := listMarker.FindStringSubmatch(head); m != nil {
			p.text, p.item, p.label = p.text[len(m[0]):], true, strings.ToLower(m[1]+m[2])
			return
		}
	}
	marker, rest, found := strings.Cut(p.text, " ")
	if found && strings.Trim(marker, "-*•#") == "" {
		p.text, p.item = strings.TrimPrefix(rest, "[ ] "), true
	}
}

// wrapWidth is the length from which a line may have been broken by an editor.
const wrapWidth = 60

// wraps reports whether a line goes on with the sentence of the line before.
func wraps(before, line string) bool {
	before = before[strings.LastIndexByte(before, '\n')+1:]
	if before == "" || strings.ContainsAny(before[len(before)-1:], ".!?:") {
		return false
	}
	last := strings.ToLower(before[strings.LastIndexByte(before, ' ')+1:])
	dangles := tokens{newToken(plainWord, last, 0)}.is(negator | joint | place | destination | except)
	return dangles && last != "no" || len(before) >= wrapWidth && !unicode.IsUpper(rune(line[0]))
}

// introducesPaste reports whether a line announces someone else's words, as "The error says:" does.
func introducesPaste(line string) bool {
	if !strings.HasSuffix(line, ":") {
		return false
	}
	all := sentences(line)
	if len(all) == 0 {
		return false
	}
	last := all[len(all)-1].tokens
	if v, _ := last.skip(filler | request | negator).verb(base); v != nil && v.verb.acts&^(read|edit) != 0 {
		return false // "Delete these logs:" is followed by its object.
	}
	return last.has(reporting) && !last.starts("warning") || last.is(question) && last.has(pronoun)
}
