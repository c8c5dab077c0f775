package recipes

import (
	"regexp"
	"slices"
	"strings"
)

// tokens are the words of a justfile's statement. A string keeps its quotes.
type tokens []string

func (t tokens) peek() string {
	if len(t) == 0 {
		return ""
	}
	return t[0]
}

func (t *tokens) next() string {
	token := t.peek()
	*t = (*t)[min(1, len(*t)):]
	return token
}

// take consumes the next token if it is want.
func (t *tokens) take(want string) bool {
	if t.peek() != want {
		return false
	}
	t.next()
	return true
}

// value consumes a string, a name, a call or a group in brackets.
func (t *tokens) value() tokens {
	n, depth := 0, 0
	for n < len(*t) {
		token := (*t)[n]
		depth += nesting(token)
		n++
		calls := isName(token) && n < len(*t) && (*t)[n] == callBracket
		if depth <= 0 && !calls {
			break
		}
	}
	value := (*t)[:n]
	*t = (*t)[n:]
	return value
}

// strings returns the values of the strings among the tokens.
func (t tokens) strings() []string {
	var values []string
	for _, token := range t {
		if token[0] == '"' || token[0] == '\'' {
			values = append(values, unquote(token))
		}
	}
	return values
}

// callBracket is the token for a ( that comes straight after a name.
const callBracket = "name("

func nesting(token string) int {
	switch token {
	case "(", callBracket, "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

func isName(token string) bool {
	return token != "" && token != callBracket && !strings.ContainsAny(token, "'\"`") &&
		(token[0] == '_' || 'a' <= token[0]|0x20 && token[0]|0x20 <= 'z')
}

var justToken = regexp.MustCompile(`^(?s:'''.*?'''|""".*?"""|` + "```.*?```|`[^`]*`|" +
	`[xf]?'[^']*'|[xf]?"(?:[^"\\]|\\.)*"|[A-Za-z_][\w-]*(?:::[\w-]+)*|#[^\n]*|\\\n|[:=!]=|[=!]~|&&|\|\||.)`)

// tokenize splits text up to the first end that is outside brackets, and returns what follows that.
func tokenize(text, end string) (t tokens, rest string) {
	previous := ""
	for depth := 0; text != ""; {
		if rest, ended := strings.CutPrefix(text, end); ended && depth <= 0 {
			return t, rest
		}
		token := justToken.FindString(text)
		text = text[len(token):]
		if token == "(" && isName(previous) {
			token = callBracket
		}
		depth, previous = depth+nesting(token), token
		if strings.TrimSpace(token) != "" && token[0] != '#' && token != "\\\n" {
			t = append(t, token)
		}
	}
	return t, ""
}

func (j *justfile) read(text string) {
	defer j.leave()
	if !j.enterFile(text) {
		return
	}
	j.Spend(len(text) >> 4)
	text = strings.Join(lines(text), "\n")
	attributes := map[string]tokens{}
	for text != "" && j.err == nil {
		var t tokens
		t, text = tokenize(text, "\n")
		switch {
		case len(t) == 0:
			continue
		case t.take("["):
			readAttributes(t, attributes)
			continue
		case !j.declaration(t):
			var body []string
			body, text = cutBody(text)
			j.addRecipe(t, attributes, body)
		}
		attributes = map[string]tokens{}
	}
}

func readAttributes(t tokens, into map[string]tokens) {
	for isName(t.peek()) {
		attribute := t.value()
		name, args := attribute[0], attribute[min(2, len(attribute)):]
		if t.take(":") {
			args = t.value()
		}
		into[name] = args
		t.take(",")
	}
}

// declaration reads a statement that is not a recipe, and reports whether t is one.
func (j *justfile) declaration(t tokens) bool {
	at := slices.Index(t, ":=")
	switch {
	case t[0] == "set" && len(t) == 2 && isName(t[1]):
		j.settings[t[1]] = nil
	case t[0] == "import" && !slices.Contains(t, ":"):
		for _, name := range t.strings() {
			if text, ok := j.File(name); ok {
				j.read(text)
			}
		}
	case at < 1:
		return !slices.Contains(t, ":") // a module, or text that is not just's
	case at == 2 && t[0] == "set":
		j.settings[t[1]] = t[3:]
	case at == 2 && t[0] == "alias":
		j.aliases[t[1]] = t[3:].peek()
	default:
		j.vars[t[at-1]] = t[at+1:]
		if at > 1 && t[at-2] == "export" {
			j.exports = append(j.exports, t[at-1])
		}
	}
	return true
}

// cutBody takes the indented lines from the start of text, and strips their indentation.
func cutBody(text string) (body []string, rest string) {
	indent := ""
	for text != "" && strings.IndexByte(" \t\n", text[0]) >= 0 {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		if body == nil {
			indent = line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		}
		if body != nil || line != indent {
			body = append(body, strings.TrimPrefix(line, indent))
		}
	}
	return body, text
}

// addRecipe reads a recipe, whose first line is t.
func (j *justfile) addRecipe(t tokens, attributes map[string]tokens, body []string) {
	t.take("@")
	r := &justRecipe{name: t.next(), attributes: attributes, body: body}
	for len(t) > 0 && !t.take(":") {
		p := parameter{variadic: t.take("+") || t.take("*"), export: t.take("$"), name: t.next()}
		if t.take("=") {
			p.fallback = t.value()
		}
		r.params = append(r.params, p)
	}
	for list := &r.before; len(t) > 0; {
		switch {
		case t.take("&&"):
			list = &r.after
		case t.take("("):
			d := dependency{name: t.next()}
			for len(t) > 0 && !t.take(")") {
				arg := slices.Clone(t.value())
				for t.peek() == "+" || t.peek() == "/" {
					arg = append(append(arg, t.next()), t.value()...)
				}
				d.args = append(d.args, arg)
			}
			*list = append(*list, d)
		default:
			*list = append(*list, dependency{name: t.next()})
		}
	}
	has := func(attribute string) bool { _, ok := attributes[attribute]; return ok }
	forUnix := has("unix") || has("linux") || has("macos")
	if has("windows") && !forUnix {
		return
	}
	if forUnix {
		r.other = j.recipes[r.name]
	}
	j.recipes[r.name] = r
	if j.first == "" && j.depth == 1 || has("default") {
		j.first = r.name
	}
}
