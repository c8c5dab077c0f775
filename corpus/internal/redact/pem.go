package redact

import "strings"

// minKeyLine is the length below which only the last line of a private key may be.
const minKeyLine = 16

// privateLabel returns the end of a PEM label that starts at i, if it is a private key's.
func (f *finder) privateLabel(i int) (end int, ok bool) {
	label, _, ok := strings.Cut(f.s[i:min(len(f.s), i+64)], "-----")
	return i + len(label) + len("-----"), ok && strings.Contains(label, "PRIVATE KEY")
}

func inKey(c byte) bool { return class[c]&alphanumeric != 0 || isOneOf(c, "+/=") }

// keyAfter masks the lines of base64 after a PEM block's first label, which starts at i.
// It masks nothing else, since a command or a program may only speak of such blocks.
func (f *finder) keyAfter(i int) {
	s := f.s
	at, ok := f.privateLabel(i)
	var body span
	for ok {
		start := f.skipKeyBreak(at)
		for at = start; at < len(s) && inKey(s[at]); {
			at++
		}
		line := s[start:at]
		isLast := line != "" && body.end > 0 &&
			(line[len(line)-1] == '=' || strings.HasPrefix(s[f.skipKeyBreak(at):], "-----END"))
		ok = isLast || len(line) >= minKeyLine && !isPath(line) || len(line) >= 40 && looksRandom(line)
		if ok && body.end == 0 {
			body.start = start
		}
		if ok {
			body.end = at
		}
	}
	f.add(body, PrivateKey)
}

// skipKeyBreak passes over what may stand between two lines of a key: white space, its escapes,
// and the headers of an encrypted key.
func (f *finder) skipKeyBreak(i int) int {
	for i < len(f.s) {
		switch rest := f.s[i:]; {
		case isOneOf(rest[0], " \t\r\n\\"), afterEscape(f.s, i) > i:
			i++
		case strings.HasPrefix(rest, "Proc-Type: "), strings.HasPrefix(rest, "DEK-Info: "):
			i += strings.IndexByte(rest, ' ') + 1
			for i < len(f.s) && (class[f.s[i]]&inWord != 0 || f.s[i] == ',') {
				i++
			}
		default:
			return i
		}
	}
	return i
}

// keyBefore masks the lines before a PEM block's last label, in case the first was cut off.
func (f *finder) keyBefore(at, label int) {
	if _, ok := f.privateLabel(label); !ok {
		return
	}
	body := span{at, at}
	for lines := 0; at > f.resume && f.s[at-1] == '\n'; lines++ {
		end := len(strings.TrimSuffix(f.s[:at-1], "\r"))
		for at = end; at > 0 && inKey(f.s[at-1]); {
			at--
		}
		switch {
		case lines == 0:
			body = span{end, end}
		case end-at < minKeyLine:
			at = 0
			continue
		}
		if end-at >= minKeyLine {
			body.start = at
		}
	}
	f.note(body, PrivateKey, false)
}
