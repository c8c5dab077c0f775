// Package plain parses the commonest commands at a fraction of the full parser's cost: one line of literal words
// and output redirects, joined by |, &&, || and ;. Its tree is the full parser's, down to the positions.
package plain

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxLine keeps offsets within a token's range and columns within a position's.
const maxLine = 4096

// Parse returns the tree of src, or nil if src is not plain.
func Parse(src string) *syntax.File {
	if len(src) > maxLine {
		return nil
	}
	p := parser{src: src}
	tokens := lex(p.tokens[:0], src)
	if len(tokens) < 2 || len(tokens) > len(p.tokens) {
		return nil
	}
	texts := 0
	for _, t := range tokens {
		if t.isText() {
			texts++
		}
	}
	p.words, p.args = make([]word, texts), make([]*syntax.Word, 0, texts)
	root := &struct {
		syntax.File
		first [1]*syntax.Stmt
	}{}
	root.Stmts = root.first[:0]
	for p.peek().kind != end {
		s := p.list()
		if s == nil {
			return nil
		}
		if p.peek().kind == semicolon {
			s.Semicolon = pos(p.next().from)
		}
		root.Stmts = append(root.Stmts, s)
	}
	return &root.File
}

// A parser's methods return nil where the text is not plain.
type parser struct {
	src    string
	tokens [128]token
	at     int
	words  []word         // room for those to come
	args   []*syntax.Word // of all the calls
}

// A word is a syntax.Word with room for what most hold.
type word struct {
	syntax.Word
	parts [1]syntax.WordPart
	lit   syntax.Lit
}

func pos(offset uint16) syntax.Pos { return syntax.NewPos(uint(offset), 1, uint(offset)+1) }

func (p *parser) peek() token { return p.tokens[p.at] }

func (p *parser) next() token {
	p.at++
	return p.tokens[p.at-1]
}

func (p *parser) lit(from, to uint16) syntax.Lit {
	return syntax.Lit{ValuePos: pos(from), ValueEnd: pos(to), Value: p.src[from:to]}
}

func (p *parser) list() *syntax.Stmt {
	s := p.pipeline()
	for s != nil && (p.peek().kind == and || p.peek().kind == or) {
		t, op := p.next(), syntax.AndStmt
		if t.kind == or {
			op = syntax.OrStmt
		}
		s = join(s, op, t, p.pipeline())
	}
	return s
}

func (p *parser) pipeline() *syntax.Stmt {
	s := p.call()
	for s != nil && p.peek().kind == pipe {
		t := p.next()
		s = join(s, syntax.Pipe, t, p.call())
	}
	return s
}

func join(x *syntax.Stmt, op syntax.BinCmdOperator, t token, y *syntax.Stmt) *syntax.Stmt {
	if y == nil {
		return nil
	}
	n := &struct {
		stmt syntax.Stmt
		cmd  syntax.BinaryCmd
	}{cmd: syntax.BinaryCmd{OpPos: pos(t.from), Op: op, X: x, Y: y}}
	n.stmt.Position, n.stmt.Cmd = x.Position, &n.cmd
	return &n.stmt
}

func (p *parser) call() *syntax.Stmt {
	name := p.peek()
	if name.kind != bare || special(p.src[name.from:name.to]) {
		return nil
	}
	n := &struct {
		stmt syntax.Stmt
		cmd  syntax.CallExpr
	}{}
	n.stmt.Position, n.stmt.Cmd = pos(name.from), &n.cmd
	start := len(p.args)
	for p.peek().kind < pipe {
		if p.peek().isText() {
			p.args = append(p.args, p.word())
			continue
		}
		r := p.redirect()
		if r == nil {
			return nil
		}
		n.stmt.Redirs = append(n.stmt.Redirs, r)
	}
	n.cmd.Args = p.args[start:len(p.args):len(p.args)]
	return &n.stmt
}

// special reports whether a first word may start anything but a call.
func special(name string) bool {
	switch name {
	case "if", "then", "elif", "else", "fi", "while", "until", "for", "select", "do", "done", "case", "esac", "{", "}", "]]",
		"function", "time", "coproc", "let", "declare", "local", "export", "readonly", "typeset", "nameref":
		return true
	}
	return strings.Contains(name, "=")
}

var redirects = [...]syntax.RedirOperator{out: syntax.RdrOut, appendOut: syntax.AppOut, dupOut: syntax.DplOut}

func (p *parser) redirect() *syntax.Redirect {
	r := &syntax.Redirect{}
	t := p.next()
	if t.kind == fd {
		if p.src[t.from-1] != ' ' { // it may be the end of a word
			return nil
		}
		r.N, t = new(p.lit(t.from, t.to)), p.next()
	}
	if !p.peek().isText() {
		return nil
	}
	r.Op, r.OpPos, r.Word = redirects[t.kind], pos(t.from), p.word()
	return r
}

// word joins the text tokens that touch.
func (p *parser) word() *syntax.Word {
	var w *word
	for to := p.peek().from; p.peek().isText() && p.peek().from == to; {
		t, room := p.next(), &p.words[0]
		if p.words, to = p.words[1:], t.to; w == nil {
			w = room
			w.Parts = w.parts[:0]
		}
		w.Parts = append(w.Parts, p.part(t, &room.lit))
	}
	return &w.Word
}

func (p *parser) part(t token, room *syntax.Lit) syntax.WordPart {
	if t.kind == bare {
		*room = p.lit(t.from, t.to)
		return room
	}
	*room = p.lit(t.from+1, t.to-1)
	if t.kind == single {
		return &syntax.SglQuoted{Left: pos(t.from), Right: room.ValueEnd, Value: room.Value}
	}
	q := &syntax.DblQuoted{Left: pos(t.from), Right: room.ValueEnd}
	if room.Value != "" {
		q.Parts = []syntax.WordPart{room}
	}
	return q
}
