package scan

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

var (
	jsonString      = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"`)
	escapeOrControl = regexp.MustCompile(`\\(?:u[[:xdigit:]]{4}|["\\/bfnrt])?|[\x00-\x1f]`)
)

// mend escapes the bad escapes and the control characters in a string. gjson would end the string
// at one, which would hide the rest of a command.
func mend(escaped string) string {
	return escapeOrControl.ReplaceAllStringFunc(escaped, func(s string) string {
		if len(s) > 1 {
			return s
		}
		return fmt.Sprintf(`\u%04x`, s[0])
	})
}

// Unescape decodes the content of a JSON string. An escape that is not valid stays as it is.
func Unescape(escaped string) string {
	if !strings.Contains(escaped, `\`) {
		return strings.Clone(escaped)
	}
	quoted := `"` + escaped + `"`
	if !gjson.Valid(quoted) {
		quoted = `"` + mend(escaped) + `"`
	}
	return gjson.Parse(quoted).Str
}

// Boundary returns the greatest offset up to i at which the content of a JSON string
// can be cut without splitting an escape or a character.
func Boundary(escaped string, i int) int {
	if i >= len(escaped) {
		return len(escaped)
	}
	for k := 0; k < utf8.UTFMax && i > 0 && !utf8.RuneStart(escaped[i]); k++ {
		i--
	}
	from := max(0, i-5)
	j := strings.LastIndexByte(escaped[from:i], '\\')
	if j < 0 {
		return i
	}
	// The first of a run of backslashes always starts an escape.
	return len(strings.TrimRight(escaped[:from+j], `\`))
}
