package plain

import "mvdan.cc/sh/v3/syntax"

// A Room is memory for one tree at a time: each that is built in it overwrites the last. The zero value is ready.
type Room struct {
	files     shelf[file]
	calls     shelf[call]
	joins     shelf[join]
	words     shelf[word]
	singles   shelf[syntax.SglQuoted]
	doubles   shelf[doubleQuoted]
	redirects shelf[syntax.Redirect]
}

// Each of these is a node with room for what most hold.
type (
	file struct {
		syntax.File
		first [2]*syntax.Stmt
	}
	call struct {
		stmt syntax.Stmt
		cmd  syntax.CallExpr
		args [8]*syntax.Word
	}
	join struct {
		stmt syntax.Stmt
		cmd  syntax.BinaryCmd
	}
	word struct {
		syntax.Word
		parts [1]syntax.WordPart
		lit   syntax.Lit
	}
	doubleQuoted struct {
		syntax.DblQuoted
		parts [1]syntax.WordPart
	}
)

func (r *Room) reset() {
	r.files, r.calls, r.joins, r.words = r.files[:0], r.calls[:0], r.joins[:0], r.words[:0]
	r.singles, r.doubles, r.redirects = r.singles[:0], r.doubles[:0], r.redirects[:0]
}

// A shelf hands out zero values that never move.
type shelf[T any] []T

func (s *shelf[T]) next() *T {
	if len(*s) == cap(*s) {
		*s = make([]T, 0, 2*cap(*s)+1)
	}
	var zero T
	*s = append(*s, zero)
	return &(*s)[len(*s)-1]
}
