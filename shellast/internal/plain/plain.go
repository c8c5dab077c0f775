// Package plain parses the commonest commands at a fraction of the full parser's cost: literal words, "$(…)",
// output redirects and literal here-documents, joined by |, &&, ||, ; and newlines.
// Its tree is the full parser's, down to the positions.
package plain

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxSource keeps offsets within a token's range and columns within a position's.
const maxSource = 16_000

// Parse returns the tree of src, or nil if src is not plain. It builds the tree in room, unless that is nil.
func Parse(src string, room *Room) *syntax.File {
	if len(src) > maxSource {
		return nil
	}
	p := parser{src: src, lineEnd: -1, room: room}
	if lex(p.tokens[:0], src) == nil {
		return nil
	}
	if room == nil {
		p.room = new(Room)
	}
	p.room.reset()
	root := p.room.files.next()
	if root.Stmts = p.stmts(root.first[:0], end); root.Stmts == nil {
		return nil
	}
	return &root.File
}

// A parser's methods return nil where the text is not plain.
type parser struct {
	src    string
	tokens [160]token
	at     int
	room   *Room
	hdoc   *syntax.Redirect // the last here-document

	line, lineStart, lineEnd int // of the last position
}

// pos returns the position of an offset, which must not lie on an earlier line than the last one did.
func (p *parser) pos(offset uint16) syntax.Pos {
	for int(offset) > p.lineEnd {
		p.nextLine()
	}
	return syntax.NewPos(uint(offset), uint(p.line), uint(int(offset)-p.lineStart+1))
}

func (p *parser) nextLine() {
	p.line, p.lineStart, p.lineEnd = p.line+1, p.lineEnd+1, len(p.src)
	if n := strings.IndexByte(p.src[p.lineStart:], '\n'); n >= 0 {
		p.lineEnd = p.lineStart + n
	}
}

func (p *parser) peek() token { return p.tokens[p.at] }

func (p *parser) next() token {
	p.at++
	return p.tokens[p.at-1]
}

func (p *parser) lit(from, to uint16) syntax.Lit {
	return syntax.Lit{ValuePos: p.pos(from), ValueEnd: p.pos(to), Value: p.src[from:to]}
}

// stmts appends one or more statements, up to a token of the kind last.
func (p *parser) stmts(stmts []*syntax.Stmt, last kind) []*syntax.Stmt {
	for p.newlines(); ; {
		s := p.list()
		if s == nil {
			return nil
		}
		if p.peek().kind == semicolon {
			s.Semicolon = p.pos(p.next().from)
		}
		stmts = append(stmts, s)
		if p.newlines(); p.peek().kind == last {
			return stmts
		}
	}
}

// newlines passes line ends, and the here-document after them.
func (p *parser) newlines() {
	for p.peek().kind == newline || p.peek().kind == body {
		if t := p.next(); t.kind == body {
			lit := p.lit(t.from, t.to)
			lit.Value = lit.Value[:strings.LastIndexByte(lit.Value, '\n')+1]
			p.hdoc.Hdoc = &syntax.Word{Parts: []syntax.WordPart{&lit}}
		}
	}
}

func (p *parser) list() *syntax.Stmt {
	s := p.pipeline()
	for s != nil && (p.peek().kind == and || p.peek().kind == or) {
		op := syntax.AndStmt
		if p.peek().kind == or {
			op = syntax.OrStmt
		}
		s = p.join(s, op, p.operator(), p.pipeline())
	}
	return s
}

func (p *parser) pipeline() *syntax.Stmt {
	s := p.call()
	for s != nil && p.peek().kind == pipe {
		s = p.join(s, syntax.Pipe, p.operator(), p.call())
	}
	return s
}

// operator passes one that a line may end after, and returns its position.
func (p *parser) operator() syntax.Pos {
	at := p.pos(p.next().from)
	p.newlines()
	return at
}

func (p *parser) join(x *syntax.Stmt, op syntax.BinCmdOperator, at syntax.Pos, y *syntax.Stmt) *syntax.Stmt {
	if y == nil {
		return nil
	}
	n := p.room.joins.next()
	n.cmd = syntax.BinaryCmd{OpPos: at, Op: op, X: x, Y: y}
	n.stmt.Position, n.stmt.Cmd = x.Position, &n.cmd
	return &n.stmt
}

func (p *parser) call() *syntax.Stmt {
	name := p.peek()
	if name.kind != bare || special(p.src[name.from:name.to]) {
		return nil
	}
	n := p.room.calls.next()
	n.stmt.Position, n.stmt.Cmd = p.pos(name.from), &n.cmd
	n.cmd.Args = n.args[:0]
	for p.peek().kind < pipe {
		if p.peek().isText() {
			w := p.word()
			if w == nil {
				return nil
			}
			n.cmd.Args = append(n.cmd.Args, w)
			continue
		}
		r := p.redirect()
		if r == nil {
			return nil
		}
		n.stmt.Redirs = append(n.stmt.Redirs, r)
	}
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

var redirects = [...]syntax.RedirOperator{out: syntax.RdrOut, appendOut: syntax.AppOut, dupOut: syntax.DplOut, heredoc: syntax.Hdoc}

func (p *parser) redirect() *syntax.Redirect {
	r := p.room.redirects.next()
	t := p.next()
	if t.kind == fd {
		if p.src[t.from-1] != ' ' { // it may be the end of a word
			return nil
		}
		r.N = &p.room.words.next().lit
		*r.N, t = p.lit(t.from, t.to), p.next()
	}
	if !p.peek().isText() {
		return nil
	}
	r.Op, r.OpPos, r.Word = redirects[t.kind], p.pos(t.from), p.word()
	if r.Word == nil || t.kind == heredoc && len(r.Word.Parts) > 1 {
		return nil
	}
	if t.kind == heredoc {
		p.hdoc = r
	}
	return r
}

// word joins the text tokens that touch.
func (p *parser) word() *syntax.Word {
	var w *word
	for w == nil || p.peek().isText() && p.peek().from == p.tokens[p.at-1].to {
		room := p.room.words.next()
		if w == nil {
			w = room
			w.Parts = w.parts[:0]
		}
		part := p.part(p.next(), &room.lit)
		if part == nil {
			return nil
		}
		w.Parts = append(w.Parts, part)
	}
	return &w.Word
}

func (p *parser) part(t token, room *syntax.Lit) syntax.WordPart {
	if t.kind == bare {
		*room = p.lit(t.from, t.to)
		return room
	}
	left := p.pos(t.from)
	if t.kind == open {
		subst := &syntax.CmdSubst{Left: p.pos(t.from + 1), Stmts: p.stmts(nil, closed)}
		if subst.Stmts == nil {
			return nil
		}
		t = p.next()
		subst.Right = p.pos(t.from)
		return &syntax.DblQuoted{Left: left, Right: p.pos(t.from + 1), Parts: []syntax.WordPart{subst}}
	}
	*room = p.lit(t.from+1, t.to-1)
	if t.kind == single {
		q := p.room.singles.next()
		q.Left, q.Right, q.Value = left, room.ValueEnd, room.Value
		return q
	}
	q := p.room.doubles.next()
	if q.Left, q.Right = left, room.ValueEnd; room.Value != "" {
		q.Parts = append(q.parts[:0], room)
	}
	return &q.DblQuoted
}
