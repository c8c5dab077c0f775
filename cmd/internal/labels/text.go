package labels

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// binaryFormats say what a file that is no text is, by how it starts.
var binaryFormats = []struct{ magic, advice string }{
	{"PK\x03\x04", "a workbook or a zip archive: save the sheet as CSV"},
	{"\xd0\xcf\x11\xe0", "a workbook: save the sheet as CSV"},
	{"\x1f\x8b", "compressed: unpack it first"},
}

// readText returns a file with a newline at the end of each line. Bytes that are not UTF-8 stay as
// they are, since it depends on their column whether they matter.
func readText(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", errorAt(0, "%v", errors.Unwrap(err)) // without the path, which Load adds
	}
	for _, format := range binaryFormats {
		if bytes.HasPrefix(data, []byte(format.magic)) {
			return "", errorAt(0, "this is %s", format.advice)
		}
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", errorAt(0, "%v", err)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(string(data))
	if strings.Contains(text, "\x00") {
		return "", checkEncoding(text)
	}
	return text, nil
}

// checkEncoding names the first line of text that is not UTF-8, if there is one.
func checkEncoding(text string) error {
	for i, line := range strings.Split(text, "\n") {
		if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return notUTF8(i + 1)
		}
	}
	return nil
}

func notUTF8(line int) error {
	return errorAt(line, "this is not UTF-8, or UTF-16 with a byte order mark: "+
		`save it as UTF-8 (in Excel, "CSV UTF-8")`)
}

// validText replaces each byte that is not UTF-8 with U+FFFD.
func validText(s string) string { return string([]rune(s)) }

// blankWrapping blanks a Markdown fence and comments at the top, and keeps the line numbers.
func blankWrapping(text string) string {
	blank, fenced := 0, false
	for line := range strings.Lines(text) {
		start := strings.TrimSpace(line)
		fence := strings.HasPrefix(start, "```")
		if start != "" && !fence && !strings.HasPrefix(start, "//") && !strings.HasPrefix(start, "# ") {
			break
		}
		blank, fenced = blank+len(line), fenced || fence
	}
	rest := text[blank:]
	if fenced {
		rest = strings.TrimSuffix(strings.TrimSpace(rest), "```")
	}
	return strings.Repeat("\n", strings.Count(text[:blank], "\n")) + rest
}
