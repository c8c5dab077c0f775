// Package triage reads and adds to the file in which a team records the alarms that it has looked at.
//
// The file has an entry a line, in any order, so that the union of two versions is their merge.
// docs/triage.md describes it.
package triage

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"unicode"

	"ampstat/cmd/internal/collect"
	"ampstat/corpus"
)

// An Entry sets one alarm aside.
type Entry struct {
	ID   corpus.AlarmID `json:"alarm_id"`
	Note string         `json:"note"`
	Line int            `json:"line"`
}

// A File is a triage file that has been read. Several of its entries may have one id.
type File struct {
	Path    string
	Entries []Entry
}

// Load reads a triage file. Its errors name the file, and the line where there is one.
func Load(path string) (*File, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	return parse(path, styleOf(data).text)
}

// Notes returns the note of each alarm. That of one with several entries holds them all.
func (f *File) Notes() map[corpus.AlarmID]string {
	all := map[corpus.AlarmID][]string{}
	for _, e := range f.Entries {
		all[e.ID] = collect.Include(all[e.ID], e.Note)
	}
	notes := map[corpus.AlarmID]string{}
	for id, each := range all {
		notes[id] = strings.Join(each, "; ")
	}
	return notes
}

const (
	version = "1"
	header  = "ampstat-triage " + version
)

var (
	headerLine = regexp.MustCompile(`(?im)^\s*ampstat-triage:?[ \t]+(\w+)`)
	entryLine  = regexp.MustCompile(`^(?:[-*] +)?(\S*?)(?:[\s\p{Zs}:,;#]+(.*))?$`)
	idPattern  = regexp.MustCompile(fmt.Sprintf(`^[0-9a-f]{%d}$`, corpus.AlarmIDLength))
	conflict   = regexp.MustCompile(`^(<{7}|={7}|>{7}|\|{7})`)
)

// Sniff reports whether text is a triage file, even one with a mistake after its header.
func Sniff(text string) bool {
	if headerLine.MatchString(text[:min(len(text), 4096)]) {
		return true
	}
	f, err := parse("", text)
	return err == nil && len(f.Entries) > 0
}

func parse(path, text string) (*File, error) {
	f, n := &File{Path: path}, 0
	for line := range strings.Lines(text) {
		n++
		e, err := parseLine(strings.TrimFunc(line, isBlank))
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, n, err)
		}
		if e.Line = n; e.ID != "" {
			f.Entries = append(f.Entries, e)
		}
	}
	return f, nil
}

// isBlank takes in the byte-order mark, which stays in place where files are joined.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

// parseLine returns the zero Entry for a line that rightly holds none.
func parseLine(line string) (Entry, error) {
	switch stated := headerLine.FindStringSubmatch(line); {
	case strings.Contains(line, "\x00"):
		return Entry{}, errors.New("this is not text in UTF-8, or in UTF-16 with a byte-order mark")
	case line == "" || line[0] == '#', stated != nil && stated[1] == version:
		return Entry{}, nil
	case stated != nil:
		return Entry{}, fmt.Errorf("this is version %.20s of the format, and this ampstat reads version %s",
			stated[1], version)
	case conflict.MatchString(line):
		return Entry{}, errors.New("a merge left this conflict marker: delete the markers and keep both sides")
	}
	parts := entryLine.FindStringSubmatch(line)
	id, err := ParseID(parts[1])
	if err == nil && parts[2] == "" {
		err = fmt.Errorf("%s has no note: say after it why the alarm is set aside", id)
	}
	return Entry{ID: id, Note: parts[2]}, err
}

// ParseID reads an id as it may have been copied: in either case, in quotes, or with a comma.
func ParseID(text string) (corpus.AlarmID, error) {
	id := strings.ToLower(strings.Trim(text, "\"'`“”‘’,"))
	if !idPattern.MatchString(id) {
		return "", fmt.Errorf("%.40q is no alarm id: want the %d hexadecimal digits that a report shows",
			corpus.Redact(text), corpus.AlarmIDLength)
	}
	return corpus.AlarmID(id), nil
}
