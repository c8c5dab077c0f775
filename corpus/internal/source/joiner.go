package source

import (
	"bytes"
	"io"
	"sort"
	"strings"
)

// A span says that line from of a joined input, and those after it, are file's from line on.
type span struct {
	from int
	file string
	line int
}

// A lineMap turns line numbers in an input as it was read into ones in its files.
type lineMap []span

func (m lineMap) locate(line int) (string, int) {
	s := m[max(0, sort.Search(len(m), func(i int) bool { return m[i].from > line })-1)]
	return s.file, s.line + line - s.from
}

// A joiner reads an input's extents or chunks as one stream, and notes where each began.
type joiner struct {
	in    *Input
	next  int // the index of the next extent or chunk
	cur   io.ReadCloser
	line  int  // how many newlines were read
	last  byte // the last byte that was read
	spans lineMap
}

func (j *joiner) Read(p []byte) (int, error) {
	for {
		if j.cur == nil {
			if err := j.advance(); err != nil {
				return 0, err
			}
		}
		n, err := j.cur.Read(p)
		if n > 0 {
			j.line += bytes.Count(p[:n], []byte("\n"))
			j.last = p[n-1]
		}
		if err != io.EOF {
			return n, err
		}
		if err := j.Close(); err != nil || n > 0 {
			return n, err
		}
	}
}

// advance opens the next extent or chunk, or returns io.EOF.
func (j *joiner) advance() error {
	i := j.next
	j.next++
	if i < len(j.in.extents) {
		e := j.in.extents[i]
		var r io.Reader = io.NewSectionReader(j.in.at, e.off, e.size)
		from := j.line + 1
		if i > 0 && j.last != '\n' {
			r, from = io.MultiReader(strings.NewReader("\n"), r), from+1
		}
		j.cur = io.NopCloser(r)
		j.spans = append(j.spans, span{from, j.in.Name, e.line})
		return nil
	}
	if i >= len(j.in.chunks) {
		return io.EOF
	}
	rc, err := j.in.chunks[i].open()
	if err != nil {
		return err
	}
	p := &peeker{r: rc}
	p.grow(2)
	from := j.line + 1
	// A chunk that was cut between records may lack its newline. One cut inside a record must get none.
	if j.last == '}' && string(p.head) == `{"` {
		p.head = []byte("\n{\"")
		from++
	}
	j.cur = readCloser{p, rc.Close}
	j.spans = append(j.spans, span{from, j.in.chunks[i].Name, 1})
	return nil
}

func (j *joiner) Close() error {
	if j.cur == nil {
		return nil
	}
	cur := j.cur
	j.cur = nil
	return cur.Close()
}
