package recipes

import (
	"path"
	"strconv"
	"strings"
)

// variable returns the value of a parameter or a variable.
func (j *justfile) variable(name string, params map[string]string) string {
	if value, ok := params[name]; ok {
		return value
	}
	if _, evaluated := j.values[name]; !evaluated {
		j.values[name] = Unknown
		if t, defined := j.vars[name]; defined {
			j.values[name] = j.expression(&t, nil)
		}
	}
	return j.values[name]
}

// expression consumes an expression and returns its value.
func (j *justfile) expression(t *tokens, params map[string]string) string {
	defer j.leave()
	if !j.enter() {
		*t = nil
		return Unknown
	}
	value := ""
	if t.take("if") {
		value = j.conditional(t, params)
	} else if t.peek() != "/" {
		value = j.operand(t, params)
	}
	switch {
	case t.take("+"):
		value += j.expression(t, params)
	case t.take("/"):
		value += "/" + j.expression(t, params)
	case t.take("&&") || t.take("||"):
		j.expression(t, params)
		*t = nil // These bind less tightly than what has been read, so the whole is not known.
		return Unknown
	}
	j.Spend(len(value) >> 10)
	if len(value) > maxText {
		return Unknown
	}
	return value
}

func (j *justfile) conditional(t *tokens, params map[string]string) string {
	left, operator := j.expression(t, params), t.next()
	holds := equal(left, j.expression(t, params))
	if operator == "!=" {
		holds = holds.not()
	} else if operator != "==" {
		holds = perhaps
	}
	arm := func(taken truth) string {
		steps, braced := len(j.steps), t.take("{")
		value := j.expression(t, params)
		if braced {
			t.take("}")
		}
		if taken == no {
			j.steps = j.steps[:steps]
		}
		return value
	}
	then := arm(holds)
	t.take("else")
	switch otherwise := arm(holds.not()); {
	case holds == no:
		return otherwise
	case holds == yes || then == otherwise:
		return then
	}
	return Unknown
}

func (j *justfile) operand(t *tokens, params map[string]string) string {
	token := t.next()
	switch {
	case token == "":
	case token == "(" || token == callBracket:
		defer t.take(")")
		return j.expression(t, params)
	case token[0] == '"' || token[0] == '\'':
		return unquote(token)
	case token[0] == '`':
		j.steps = append(j.steps, Step{Script: strings.Trim(token, "`"), Maybe: true})
	case isName(token) && t.take(callBracket):
		var args []string
		for len(*t) > 0 && !t.take(")") {
			args = append(args, j.expression(t, params))
			t.take(",")
		}
		return j.function(token, args)
	case isName(token):
		return j.variable(token, params)
	}
	return Unknown
}

// unquote returns the value of a string. That of an indented one is not worked out.
func unquote(token string) string {
	if len(token) < 2 || strings.HasPrefix(token, "'''") || strings.HasPrefix(token, `"""`) {
		return Unknown
	}
	if token[0] == '\'' {
		return token[1 : len(token)-1]
	}
	if value, err := strconv.Unquote(token); err == nil {
		return value
	}
	return Unknown
}

// function returns the value of a call of one of just's functions.
func (j *justfile) function(name string, args []string) string {
	name = strings.TrimSuffix(strings.TrimSuffix(name, "ectory"), "_or_default")
	switch {
	case name == "justfile_dir":
		return j.Dir
	case name == "invocation_dir":
		return j.from
	case name == "home_dir":
		return j.env("HOME")
	case len(args) == 0:
	case name == "shell":
		j.steps = append(j.steps, Step{Script: args[0], Args: args[1:], Maybe: true})
	case name == "env" || name == "env_var":
		_, set := j.Getenv(args[0])
		if !set && len(args) > 1 && !j.isOn("dotenv-load") {
			return args[1]
		}
		return j.env(args[0])
	case name == "quote":
		return Quote(args[0])
	case !known(strings.Join(args, "")):
	case name == "join":
		joined := ""
		for _, arg := range args {
			joined = joinPath(joined, arg)
		}
		return joined
	case name == "clean":
		return path.Clean(args[0])
	case name == "parent_dir" && strings.Contains(path.Clean(args[0]), "/"):
		return path.Dir(strings.TrimSuffix(args[0], "/"))
	case name == "trim":
		return strings.TrimSpace(args[0])
	}
	return Unknown
}
