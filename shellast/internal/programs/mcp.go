package programs

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/table"
)

// MCP records the effects of a call of tool, which is named mcp__SERVER__TOOL, SERVER__TOOL or TOOL.
func (t *Table) MCP(sh proc.Shell, tool, argsJSON string) {
	if t.HasTools() && t.Tool(sh, tool, argsJSON) {
		return
	}
	args := toolArgs(argsJSON)
	for _, entries := range builtin().tools {
		if runTool(entries(), sh, tool, args) {
			return
		}
	}
	guess(sh, tool, bareName(tool), args)
}

// HasTools reports whether the user's files describe any tool.
func (t *Table) HasTools() bool { return t != nil && len(t.tools) > 0 }

// Tool records the effects of a call of tool, if the user's files describe it.
func (t *Table) Tool(sh proc.Shell, tool, argsJSON string) bool {
	return runTool(t.tools, sh, tool, toolArgs(argsJSON))
}

// runTool runs the first of entries that applies to a call, and reports whether there is one.
func runTool(entries []table.NamedEntry, sh proc.Shell, tool string, args argv.Args) bool {
	full, name := strings.TrimPrefix(tool, "mcp__"), bareName(tool)
	return slices.ContainsFunc(entries, func(e table.NamedEntry) bool {
		return slices.ContainsFunc(e.Names, func(glob string) bool {
			if strings.Contains(glob, "__") {
				return argv.Match(strings.TrimPrefix(glob, "mcp__"), full)
			}
			return argv.Match(glob, name)
		}) && e.RunTool(sh, tool, args)
	})
}

// bareName returns a tool's name without its server's.
func bareName(tool string) string {
	if i := strings.LastIndex(tool, "__"); i >= 0 {
		return tool[i+2:]
	}
	return tool
}

// toolArgs turns JSON arguments into flags. A list repeats its name, and the fields of an object
// are named outer.inner.
func toolArgs(text string) argv.Args {
	const maxDepth = 4
	var a argv.Args
	var walk func(name string, v gjson.Result, depth int)
	walk = func(name string, v gjson.Result, depth int) {
		switch {
		case v.Type != gjson.JSON:
			if s := v.String(); s != "" {
				a.Add(name, proc.Lit(s))
			}
		case depth < maxDepth:
			v.ForEach(func(key, inner gjson.Result) bool {
				if v.IsArray() {
					walk(name, inner, depth+1)
				} else {
					walk(strings.TrimPrefix(name+"."+key.Str, "."), inner, depth+1)
				}
				return true
			})
		}
	}
	walk("", gjson.Parse(text), 0)
	return a
}

// nameVerbs are the words in a tool's name that suggest what it does, most destructive first.
var nameVerbs = []struct {
	verb  effect.Verb
	words string
}{
	{effect.Delete, "delete remove destroy drop purge uninstall prune erase wipe clear truncate cleanup trash revoke"},
	{effect.Stop, "stop cancel kill terminate abort"},
	{effect.Restart, "restart reboot"},
	{effect.Run, "run exec execute eval evaluate invoke call trigger sql command shell bash script"},
	{effect.Send, "send post reply publish notify upload forward"},
	{effect.Write, "create update write edit set add insert upsert put patch apply save move rename merge push scale install " +
		"deploy modify replace append assign close archive mark enable disable reset restore sync commit approve submit start " +
		"transition import checkout rollback store manage fix toggle ack acknowledge claim lock unlock pop consume"},
	{effect.Read, "get list read search find describe show view fetch lookup count status inspect"},
}

// nameNouns are among nameVerbs, but after get or list they name a thing, as in get_merge_request.
const nameNouns = "merge commit run deploy script command call trigger patch post archive checkout store import transition"

// codeArguments are those with which a tool that writes may do anything.
const codeArguments = "command cmd script sql query"

// guess records what an unlisted tool seems to do.
func guess(sh proc.Shell, tool, name string, args argv.Args) {
	words := nameWords(name)
	if len(words) > 0 && argv.In(words[0], "get list describe") {
		words = slices.DeleteFunc(words, func(w string) bool { return argv.In(w, nameNouns) })
	}
	for _, v := range nameVerbs {
		i := slices.IndexFunc(words, func(w string) bool { return argv.In(w, v.words) })
		if i < 0 {
			continue
		}
		// A verb of reading counts only at the start, perhaps after the product's name, and where
		// the name has no second verb.
		if v.verb == effect.Run || v.verb == effect.Write && args.Has(codeArguments) || v.verb == effect.Read &&
			(i > 1 || slices.Contains(words, "and") || slices.Contains(words, "or")) {
			break
		}
		verb, why := v.verb, "guessed from the word "+words[i]+" in the tool's name"
		if args.IsOn("dryRun dry_run dryrun dry-run") {
			verb, why = effect.Read, "guessed from its dry-run argument"
		}
		sh.Emit(proc.Unknown(tool, why).Effect(verb, effect.Program, effect.Guessed))
		return
	}
	sh.Opaque(tool, "the MCP tool is not known")
}

var camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// nameWords splits a name in snake, kebab or camel case into lower-case words.
func nameWords(name string) []string {
	spaced := strings.ToLower(camelHump.ReplaceAllString(name, "$1 $2"))
	return strings.FieldsFunc(spaced, func(r rune) bool { return !unicode.IsLetter(r) })
}
