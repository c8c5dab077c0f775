package source

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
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

// startsLines reports whether a file that starts with head could be cut at its newlines.
func startsLines(head []byte) bool {
	start := bytes.TrimSpace(bytes.TrimPrefix(head, []byte("\xef\xbb\xbf")))
	isArray := len(start) > 0 && start[0] == '[' && bytes.HasPrefix(bytes.TrimSpace(start[1:]), []byte("{"))
	return !isArray && bytes.IndexByte(head[:min(len(head), 4)], 0) < 0
}

// divide cuts a large file into an input for each of its sessions. A small one stays whole,
// but a shard must know beforehand if it holds several.
func (sc *scan) divide(in *Input, at *io.SectionReader) ([]*Input, error) {
	whole := []*Input{in}
	small := at.Size() <= minSplit
	if small && (sc.set.cfg.Shards <= 1 || !endsElsewhere(in, at)) {
		return whole, nil
	}
	sc.set.progress.add(0, at.Size())
	r, finish := sc.set.progress.track(io.NewSectionReader(at, 0, at.Size()), at.Size())
	defer finish()
	pieces, err := index(cancellable(sc.ctx, r))
	if err != nil || len(pieces) < 2 {
		return whole, err
	}
	for _, p := range pieces {
		if small {
			in.link(p.sessions...)
		}
		p.Name, p.key, p.onDisk, p.at, p.sure = in.Name, in.key, in.onDisk, at, true
	}
	if small {
		return whole, nil
	}
	sc.held = true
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
		if id := sessionOf(line); id != "" {
			if named = true; !slices.Contains(in.sessions, id) {
				return true
			}
		}
	}
	return !named
}

func sessionOf(line []byte) string {
	if len(line) == 0 || line[0] != '{' {
		return ""
	}
	return parse.SessionOf(line)
}

// index sorts the lines of r by session. A line that names none goes with the one before it.
func index(r io.Reader) ([]*Input, error) {
	var (
		br      = bufio.NewReaderSize(r, 256<<10)
		pieces  []*Input
		byID    = map[string]*Input{}
		cur     *Input
		curID   string
		opening []byte // the start of the line that last named a new session
		long    []byte
		open    = extent{line: 1}
	)
	closeExtent := func(next int) {
		cur.extents, cur.size = append(cur.extents, open), cur.size+open.size
		open = extent{off: open.off + open.size, line: next}
	}
	for n := 1; ; n++ {
		line, size, err := readLine(br, &long)
		if id := sessionOf(line); id != "" && id != curID {
			// A Codex fork names its origin, and then repeats that session's header: it is still the fork.
			head, _ := parse.Sniff(line)
			if head.Client != parse.Codex || !bytes.Contains(opening, []byte(`"`+id+`"`)) {
				if cur != nil {
					closeExtent(n)
				}
				if cur = byID[id]; cur == nil {
					cur = &Input{}
					cur.link(id, head.Parent)
					byID[id], pieces = cur, append(pieces, cur)
				}
			}
			curID, opening = id, append(opening[:0], line[:min(len(line), 1024)]...)
		}
		open.size += size
		if err != nil {
			if cur != nil {
				closeExtent(0)
			}
			return pieces, notEOF(err)
		}
	}
}

// readLine returns the next line, up to maxNamingLine of it, and its full size. long is room to reuse.
func readLine(br *bufio.Reader, long *[]byte) (line []byte, size int64, err error) {
	line, err = br.ReadSlice('\n')
	size = int64(len(line))
	if !errors.Is(err, bufio.ErrBufferFull) {
		return line, size, err
	}
	*long = append((*long)[:0], line...)
	for errors.Is(err, bufio.ErrBufferFull) {
		line, err = br.ReadSlice('\n')
		if size += int64(len(line)); size <= maxNamingLine {
			*long = append(*long, line...)
		}
	}
	return *long, size, err
}

// rejoin puts the pieces of each split file among inputs together again, so that a file's name has one numbering of lines.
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
			whole = &Input{Name: in.Name, at: in.at, sure: true}
			byFile[in.at], out = whole, append(out, whole)
		}
		whole.extents, whole.size = append(whole.extents, in.extents...), whole.size+in.size
	}
	for _, whole := range byFile {
		slices.SortFunc(whole.extents, func(a, b extent) int { return cmp.Compare(a.off, b.off) })
	}
	return out
}
