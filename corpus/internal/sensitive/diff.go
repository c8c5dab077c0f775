package sensitive

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
)

// maxContainers bounds a document's depth, since gjson validates by recursion.
const maxContainers = 100_000

func parseJSON(text string) (gjson.Result, bool) {
	if strings.Count(text, "[")+strings.Count(text, "{") > maxContainers || !gjson.Valid(text) {
		return gjson.Result{}, false
	}
	return gjson.Parse(text), true
}

func canonical(v gjson.Result) string { return v.Get(`@pretty:{"sortKeys":true}|@ugly`).Raw }

// RuleChanges describes how a settings file's permissions and hooks differ. It returns false if either is not JSON.
func RuleChanges(before, after string) ([]string, bool) {
	old, ok1 := parseJSON(before)
	now, ok2 := parseJSON(after)
	if !ok1 || !ok2 {
		return nil, false
	}
	var changes []string
	for _, list := range []string{"allow", "ask", "deny", "additionalDirectories"} {
		was, is := texts(old.Get("permissions."+list)), texts(now.Get("permissions."+list))
		for _, rule := range is {
			if !slices.Contains(was, rule) {
				changes = append(changes, fmt.Sprintf("%s + %s", list, rule))
			}
		}
		for _, rule := range was {
			if !slices.Contains(is, rule) {
				changes = append(changes, fmt.Sprintf("%s - %s", list, rule))
			}
		}
	}
	for _, key := range []string{
		"permissions.defaultMode", "permissions.disableBypassPermissionsMode", "permissions.disableAutoMode",
		"hooks", "disableAllHooks", "autoMode", "sandbox",
		"tools", "coreTools", "excludeTools", "allowedTools", "autoAccept", "general.defaultApprovalMode",
		"security.disableYoloMode", "security.folderTrust", "permission", "agent.@values.#.permission",
	} {
		if canonical(old.Get(key)) != canonical(now.Get(key)) {
			changes = append(changes, key+" changed")
		}
	}
	return changes, true
}

// OnlyTightens reports whether all the changes that RuleChanges gave take leave away.
func OnlyTightens(changes []string) bool {
	return len(changes) > 0 && !slices.ContainsFunc(changes, func(c string) bool { return !tightening.MatchString(c) })
}

var tightening = re(`^((deny|ask) \+|(allow|additionalDirectories) -) `)

// OnlyPreferences reports whether two parts of a settings file differ only in settings such as the
// model or the theme.
func OnlyPreferences(before, after string) bool {
	rest := func(text string) string {
		return strings.Join(strings.FieldsFunc(preference.ReplaceAllString(text, ""), isSeparator), " ")
	}
	return before != "" && before != after && rest(before) == rest(after)
}

func isSeparator(r rune) bool { return r == ',' || unicode.IsSpace(r) }

// preference matches a setting of JSON or TOML that has no bearing on permissions.
var preference = re(`(?im)(^[ \t]*|")(\w*(model|theme|effort|language|style|verbos|thinking|cleanup|` +
	`coauthor|notif|spinner)\w*|commit|pr)"?\s*[:=]\s*("[^"\n]*"|\w+)`)

func texts(list gjson.Result) []string {
	var out []string
	for _, v := range list.Array() {
		out = append(out, v.String())
	}
	return out
}

// ChangedNames returns the strings that only the changed records of a JSON file hold: their ids, names and keys.
// It serves where no oracle describes the file.
func ChangedNames(before, after string) []string {
	old, ok1 := parseJSON(before)
	now, ok2 := parseJSON(after)
	if !ok1 || !ok2 {
		return nil
	}
	kept := map[string]bool{}
	for _, r := range recordsOf(now) {
		kept[canonical(r)] = true
	}
	var names []string
	count := map[string]int{}
	for _, r := range recordsOf(old) {
		changed := !kept[canonical(r)]
		for _, v := range r.Map() {
			if count[v.String()]++; changed {
				names = append(names, v.String())
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return count[name] > 1 })
}

// recordsOf returns the objects in a list that is the document or one of its members.
func recordsOf(doc gjson.Result) []gjson.Result {
	var records []gjson.Result
	doc.ForEach(func(_, member gjson.Result) bool {
		if doc.IsArray() || member.IsArray() {
			records = append(records, member.Array()...)
		}
		return true
	})
	return records
}
