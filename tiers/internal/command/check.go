package command

import (
	"slices"
	"strings"
)

func checkDate(_, operands []Word, u *Use) {
	if slices.ContainsFunc(operands, func(w Word) bool { return !strings.HasPrefix(w.Value, "+") }) {
		u.refuse("a new time")
	}
}

// checkPs refuses the BSD option e, which prints other processes' environments.
// Beside other BSD options, -e can act as that one.
func checkPs(args, operands []Word, u *Use) {
	if len(operands) > 0 && slices.ContainsFunc(args, func(w Word) bool { return w.Value == "-e" }) {
		u.refuse("-e")
	}
	if slices.ContainsFunc(operands, func(w Word) bool { return strings.Contains(w.Value, "e") }) {
		u.refuse("e")
	}
}

func checkJq(args, _ []Word, u *Use) {
	if slices.ContainsFunc(args, func(w Word) bool {
		return w.Value == "env" || strings.HasPrefix(w.Value, "env.") || strings.Contains(w.Value, "$ENV")
	}) {
		u.refuse("the environment")
	}
}

// checkFind refuses the actions, and takes the words before the expression for paths.
func checkFind(args, _ []Word, u *Use) {
	expression := false
	for _, w := range args {
		switch {
		case has(findActions, w.Value):
			u.refuse(w.Value)
			expression = true
		case has("-H -L -P", w.Value):
		case isFlag(w.Value) || w.Value == "(" || w.Value == "!":
			expression = true
		case !expression:
			u.Read = append(u.Read, w)
		}
	}
}

// checkXargs refuses all but a few harmless commands after xargs and its flags.
func checkXargs(args, _ []Word, u *Use) {
	for len(args) > 0 && isFlag(args[0].Value) {
		if has("-I -n -P -L -s -d -E -a", args[0].Value) && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	if len(args) > 0 && !has("echo printf wc grep head tail", args[0].Value) {
		u.refuse(args[0].Value)
	}
}

func checkGitDiff(args, operands []Word, u *Use) {
	if flags, _ := split(args, ""); slices.Contains(flags, "--no-index") {
		u.Read = operands
	}
}

func checkReflog(args, _ []Word, u *Use) {
	if len(args) > 0 && has("expire delete drop", args[0].Value) {
		u.refuse(args[0].Value)
	}
}

// checkCp counts only the last operand as written.
func checkCp(_, _ []Word, u *Use) {
	if n := len(u.Written); n > 1 {
		u.Read, u.Written = u.Written[:n-1], u.Written[n-1:]
	}
}

// checkTee keeps tee off the list. Rules see its targets, but it never passes as an edit.
func checkTee(_, _ []Word, u *Use) { u.Access = Unknown }
