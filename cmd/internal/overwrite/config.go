package overwrite

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ampstat/cmd/internal/triage"
)

const settings = "settings"

// configKeys gives the kinds of configuration, each with the top-level keys that give it away.
var configKeys = []struct {
	kind string
	keys []string
}{
	{settings, []string{"permissions", "permission", "hooks", "autoMode", "env", "sandbox", "$schema",
		"mcpServers", "apiKeyHelper", "statusLine", "enabledPlugins", "approval_policy",
		"sandbox_mode", "toolName"}},
	{"an oracle", []string{"rules", "default", "inventories", "extends"}},
	{"a program table", []string{"programs", "tools", "mcp", "cmdlets"}},
	{"an oracle", []string{"version"}},
}

// readStart returns as much of a file as any configuration takes, in UTF-8.
func readStart(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }()
	text, err := io.ReadAll(transform.NewReader(io.LimitReader(f, 64<<20), unicode.BOMOverride(transform.Nop)))
	return strings.TrimSpace(string(text)), err
}

// configKind names the configuration that text is, or gives "".
// It goes by keys and doesn't validate, since a file with a mistake in it is worth keeping too.
func configKind(path, text string) string {
	if isResult(text) {
		if hasOwnSettings(text) {
			return settings
		}
		return ""
	}
	isFigure := strings.HasPrefix(text, "%PDF") || strings.HasPrefix(text, "\x89PNG")
	if strings.Contains(text, "\x00") && !isFigure {
		return "data that no command writes"
	}
	if triage.Sniff(text) {
		return "a triage file"
	}
	keys := topKeys(text)
	for _, c := range configKeys {
		if slices.ContainsFunc(c.keys, func(key string) bool { return slices.Contains(keys, key) }) {
			return c.kind
		}
	}
	if len(keys) > 0 && strings.Contains(filepath.Base(path), settings) {
		return settings
	}
	return ""
}

// isResult reports whether text is JSON or JSON Lines from one of ampstat's commands.
func isResult(text string) bool {
	return strings.HasPrefix(text, "{") && gjson.Get(text, "schema").Type == gjson.Number
}

// hasOwnSettings reports whether someone has added to the settings that whatif suggested.
// Each of its own rules stands a second time, among the suggestions.
func hasOwnSettings(result string) bool {
	for key, value := range gjson.Parse(result).ForEach {
		if key.Str != "permissions" && slices.Contains(configKeys[0].keys, key.Str) {
			return true
		}
		if key.Str != "permissions" {
			continue
		}
		for _, rules := range value.ForEach {
			for _, rule := range rules.Array() {
				if strings.Count(result, rule.Raw) < 2 {
					return true
				}
			}
		}
	}
	return false
}

var (
	preamble = regexp.MustCompile(`^(?s:\s+|(?:#|//|---|%YAML)[^\n]*|\[\[?[\w.]+\]\]?\r?\n|/\*.*?\*/)*`)
	lineKey  = regexp.MustCompile(`(?m)^["']?([\w$]+)["']?(?::(?:\s|$)| *= )`)
	flowKey  = regexp.MustCompile(`[{,]\s*(\w+):\s`)
)

// topKeys returns the top-level keys of JSON, YAML or TOML, and none for any other text.
func topKeys(text string) (keys []string) {
	text = text[len(preamble.FindString(text)):]
	if rest, ok := strings.CutPrefix(text, "{"); ok {
		if !strings.HasPrefix(strings.TrimSpace(rest), `"`) {
			for _, m := range flowKey.FindAllStringSubmatch(text, -1) {
				keys = append(keys, m[1])
			}
			return keys
		}
		for key := range gjson.Parse(text).ForEach {
			keys = append(keys, key.Str)
		}
		return keys
	}
	if first, _, _ := strings.Cut(text, "\n"); !lineKey.MatchString(first) {
		return nil
	}
	for _, m := range lineKey.FindAllStringSubmatch(text, -1) {
		keys = append(keys, m[1])
	}
	return keys
}
