package recipes

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// splitArguments splits text at the commas outside brackets, into at most n parts.
func splitArguments(text string, n int) []string {
	var args []string
	from := 0
	for i := 0; i < len(text) && len(args) < n-1; i++ {
		if text[i] == ',' {
			args, from = append(args, text[from:i]), i+1
		} else {
			i = closing(text, i)
		}
	}
	return append(args, text[from:])
}

// function calls one of make's functions on arguments that are not yet expanded.
func (m *makefile) function(name, text string) string {
	switch name {
	case "shell":
		return m.shell(m.expand(text))
	case "eval":
		m.eval(m.expand(text))
		return ""
	case "info", "warning", "error":
		m.expand(text)
		return ""
	case "if":
		return m.choose(append(splitArguments(text, 3), "", ""))
	case "foreach":
		return m.foreach(append(splitArguments(text, 3), "", ""))
	}
	arity := maxDepth
	if f, ok := textFunctions[name]; ok {
		arity = f.arity
	}
	args := splitArguments(text, arity)
	for i := range args {
		args[i] = m.expand(args[i])
	}
	switch name {
	case "call":
		return m.call(args)
	case "abspath":
		return eachWord(strings.Join(args, ","), func(file string) string {
			if !path.IsAbs(file) {
				file = m.Dir + "/" + file
			}
			if !known(file) {
				return Unknown
			}
			return path.Clean(file)
		})
	}
	return m.apply(name, args)
}

// shell notes a command that make runs for its output, and returns that.
func (m *makefile) shell(script string) string {
	if strings.TrimSpace(script) == "pwd" {
		return m.Dir
	}
	m.steps = append(m.steps, Step{Script: script, Maybe: true, Forced: true})
	return Unknown
}

func (m *makefile) eval(text string) {
	if a, ok := parseAssignment(text); known(text) || ok && known(a.name) {
		m.read(text, yes)
	} else {
		m.forget()
	}
}

func (m *makefile) choose(args []string) string {
	condition := m.expand(strings.TrimSpace(args[0]))
	switch {
	case strings.ReplaceAll(condition, Unknown, "") != "":
		return m.expand(args[1])
	case condition == "":
		return m.expand(args[2])
	case strings.Contains(args[1]+args[2], "eval "):
		m.forget()
	}
	return Unknown
}

func (m *makefile) foreach(args []string) string {
	name, words := strings.TrimSpace(m.expand(args[0])), strings.Fields(m.expand(args[1]))
	size := 0
	for i, word := range words {
		undo := m.bind(map[string]string{name: word})
		words[i] = m.expand(args[2])
		undo()
		m.Spend(1)
		if size += len(words[i]); size > maxText {
			return Unknown
		}
	}
	return strings.Join(words, " ")
}

func (m *makefile) call(args []string) string {
	params := map[string]string{}
	for i, arg := range append(args, make([]string, 9)...) {
		params[strconv.Itoa(i)] = arg
	}
	defer m.bind(params)()
	return m.lookup(strings.TrimSpace(args[0])).value(m)
}

// apply calls a function of known text. Any other call has an unknown value.
func (m *makefile) apply(name string, args []string) string {
	f, ok := textFunctions[name]
	if !ok || len(args) != f.arity || !known(strings.Join(args, "")) {
		return Unknown
	}
	// The work, and the size of the result, can be the product of the arguments' sizes.
	list := args[len(args)-1]
	m.Spend(len(list) * (1 + len(strings.Join(args[:len(args)-1], ""))) >> 8)
	return f.of(args)
}

// textFunctions are the functions whose value depends on their arguments alone.
var textFunctions = map[string]struct {
	arity int
	of    func(args []string) string
}{
	"subst": {3, func(a []string) string {
		if a[0] == "" {
			return a[2] + a[1]
		}
		return strings.ReplaceAll(a[2], a[0], a[1])
	}},
	"patsubst": {3, func(a []string) string {
		return eachWord(a[2], func(word string) string {
			if stem, ok := matchStem(a[0], word); ok {
				return strings.Replace(a[1], "%", stem, strings.Count(a[0], "%"))
			}
			return word
		})
	}},
	"findstring": {2, func(a []string) string {
		if strings.Contains(a[1], a[0]) {
			return a[0]
		}
		return ""
	}},
	"filter":     {2, func(a []string) string { return filterWords(a[0], a[1], true) }},
	"filter-out": {2, func(a []string) string { return filterWords(a[0], a[1], false) }},
	"addprefix":  {2, func(a []string) string { return eachWord(a[1], func(w string) string { return a[0] + w }) }},
	"addsuffix":  {2, func(a []string) string { return eachWord(a[1], func(w string) string { return w + a[0] }) }},
	"strip":      {1, func(a []string) string { return strings.Join(strings.Fields(a[0]), " ") }},
	"firstword":  {1, func(a []string) string { return append(strings.Fields(a[0]), "")[0] }},
	"sort": {1, func(a []string) string {
		return strings.Join(slices.Compact(slices.Sorted(strings.FieldsSeq(a[0]))), " ")
	}},
	"notdir": {1, func(a []string) string {
		return eachWord(a[0], func(w string) string { return w[strings.LastIndex(w, "/")+1:] })
	}},
	"basename": {1, func(a []string) string {
		return eachWord(a[0], func(w string) string { return strings.TrimSuffix(w, path.Ext(w)) })
	}},
	"dir": {1, func(a []string) string {
		return eachWord(a[0], func(w string) string {
			if dir, _ := path.Split(w); dir != "" {
				return dir
			}
			return "./"
		})
	}},
}

// eachWord returns the list of what f makes of each known word of a list, without the empty results.
func eachWord(list string, f func(string) string) string {
	var results []string
	for word := range strings.FieldsSeq(list) {
		if !known(word) {
			results = append(results, Unknown)
		} else if result := f(word); result != "" {
			results = append(results, result)
		}
	}
	return strings.Join(results, " ")
}

func filterWords(patterns, list string, keepMatches bool) string {
	return eachWord(list, func(word string) string {
		matches := slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool {
			_, ok := matchStem(pattern, word)
			return ok
		})
		if matches != keepMatches {
			return ""
		}
		return word
	})
}
