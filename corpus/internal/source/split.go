package source

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"

	"ampstat/parse"
)

const (
	// minSplit is the size from which a file of several sessions is read a session at a time.
	minSplit = 16 << 20
	// maxNamingLine is how much of a line is searched for its session.
	maxNamingLine = 64 << 20
	tailSize      = 64 << 10
)

// shapeOf reports whether a file that starts with head is a JSON array of records, and whether it
// can be cut at all. UTF-16 can't, since decoding changes it.
func shapeOf(head []byte) (isList, divisible bool) {
	text := decode(head)
	rest, isList := bytes.CutPrefix(bytes.TrimSpace(text), []byte("["))
	return isList && bytes.HasPrefix(bytes.TrimSpace(rest), []byte("{")), bytes.HasSuffix(head, text)
}

// divide cuts a large file into an input for each of its sessions. A small one stays whole,
// but a shard must know beforehand if it holds several, as it may anywhere if they are mixed.
func (sc *scan) divide(in *Input, at *io.SectionReader, mixed bool) ([]*Input, error) {
	whole := []*Input{in}
	small := at.Size() <= minSplit
	if small && (sc.set.cfg.Shards <= 1 || !mixed && !endsElsewhere(in, at)) {
		return whole, nil
	}
	sc.set.progress.add(0, at.Size())
	r, finish := sc.set.progress.track(io.NewSectionReader(at, 0, at.Size()), at.Size())
	defer finish()
	pieces, err := index(cancellable(sc.ctx, r))
	if len(pieces) == 1 {
		in.link(pieces[0].sessions...)
	}
	if err != nil || len(pieces) < 2 {
		return whole, err
	}
	for i, p := range pieces {
		if small {
			in.link(p.sessions...)
		}
		p.Place, p.onDisk, p.at, p.isRest = in.Place, in.onDisk, at, i > 0
	}
	if small {
		return whole, nil
	}
	sc.keepOpen = true
	return pieces, nil
}

// endsElsewhere reports whether a file's last lines may be of a session that its first were not.
func endsElsewhere(in *Input, at *io.SectionReader) bool {
	tail := make([]byte, min(at.Size(), tailSize))
	if _, err := at.ReadAt(tail, at.Size()-int64(len(tail))); notEOF(err) != nil {
		return true
	}
	named := false
	for line := range bytes.Lines(tail) {
		id := headOf(line).Session
		if id != "" && !slices.Contains(in.sessions, id) {
			return true
		}
		named = named || id != ""
	}
	return !named
}

// headOf returns what a line says of its session. One that says nothing goes with the line before.
func headOf(line []byte) parse.Head {
	line = bytes.TrimPrefix(line, []byte("\ufeff")) // cat leaves each file's mark in place
	if !bytes.HasPrefix(line, []byte("{")) {
		return parse.Head{}
	}
	head, _ := parse.Sniff(line)
	return head
}

// index sorts the records of r by session. One that names none goes with the one before it.
func index(r io.Reader) ([]*Input, error) {
	br := bufio.NewReaderSize(r, 256<<10)
	x := indexer{byID: map[string]*Input{}, linked: map[[2]string]bool{}, open: extent{line: 1}}
	var long []byte
	for n := 1; ; n++ {
		line, size, err := readLine(br, &long)
		unseen := size - int64(len(line))
		for len(line) > 0 {
			end := recordEnd(line)
			x.add(line[:end], n)
			line = line[end:]
		}
		x.open.size += unseen
		if err != nil {
			x.cut(0)
			return x.pieces, notEOF(err)
		}
	}
}

// recordEnd returns where a line's first record ends. cat joins two if a log lacks its last newline.
func recordEnd(line []byte) int {
	const seam = `}{"`
	for at := 0; ; {
		n := bytes.Index(line[at:], []byte(seam))
		at += n + len(seam)
		if n < 0 || at == len(line) {
			return len(line)
		}
		if c := line[at] | 0x20; 'a' <= c && c <= 'z' { // else it is a string that ends in }{
			return at - len(seam) + 1
		}
	}
}

// An indexer sorts the records of a file into pieces, one for each session.
type indexer struct {
	pieces []*Input
	byID   map[string]*Input
	linked map[[2]string]bool // the sessions that are known to share a record
	cur    *Input
	open   extent // the records since the last cut, which go to cur

	named   string // the session that was named last
	opening []byte // the start of the record that named it
}

func (x *indexer) add(record []byte, line int) {
	head := headOf(record)
	if head.Session == "" && head.Alone { // Until it is read, its bytes tie it to its copies.
		head.Session = fmt.Sprintf("%x", sha256.Sum256(bytes.TrimSpace(record)))
	}
	if id := head.Session; id != "" && id != x.named {
		// A Codex fork names its origin, and then repeats that session's header: it is still the fork.
		if !head.RepeatsOrigin() || !bytes.Contains(x.opening, []byte(`"`+id+`"`)) {
			x.cut(line)
			x.cur = x.byID[id]
			if x.cur == nil {
				x.cur = &Input{}
				x.cur.link(id, head.Parent)
				x.byID[id] = x.cur
				x.pieces = append(x.pieces, x.cur)
			}
		}
		x.named, x.opening = id, append(x.opening[:0], record[:min(len(record), 1024)]...)
	}
	for _, id := range head.Mixed {
		if link := [2]string{x.named, id}; !x.linked[link] {
			x.linked[link] = true
			x.cur.link(id)
		}
	}
	x.open.size += int64(len(record))
}

// cut ends the open extent, and starts the next on a given line. What comes before the first
// session goes with it.
func (x *indexer) cut(line int) {
	if x.cur != nil {
		x.cur.extents = append(x.cur.extents, x.open)
		x.cur.size += x.open.size
		x.open = extent{off: x.open.off + x.open.size, line: line}
	}
}

// readLine returns up to maxNamingLine of the next line, and its full size. It reuses long.
func readLine(br *bufio.Reader, long *[]byte) (line []byte, size int64, err error) {
	line, err = br.ReadSlice('\n')
	size = int64(len(line))
	if !errors.Is(err, bufio.ErrBufferFull) {
		return line, size, err
	}
	*long = append((*long)[:0], line...)
	for errors.Is(err, bufio.ErrBufferFull) {
		line, err = br.ReadSlice('\n')
		size += int64(len(line))
		if size <= maxNamingLine {
			*long = append(*long, line...)
		}
	}
	return *long, size, err
}

// rejoin makes one input of the pieces of each split file, so that its name has one lineMap.
func rejoin(inputs []*Input) []*Input {
	var out []*Input
	byFile := map[*io.SectionReader]*Input{}
	for _, in := range inputs {
		if in.at == nil {
			out = append(out, in)
			continue
		}
		whole := byFile[in.at]
		if whole == nil {
			whole = &Input{Place: in.Place, at: in.at, ifNotLog: errNoRecord, preamble: in.preamble, isRest: true}
			byFile[in.at] = whole
			out = append(out, whole)
		}
		whole.extents = append(whole.extents, in.extents...)
		whole.size, whole.isRest = whole.size+in.size, whole.isRest && in.isRest
	}
	for _, whole := range byFile {
		slices.SortFunc(whole.extents, func(a, b extent) int { return cmp.Compare(a.off, b.off) })
	}
	return out
}
