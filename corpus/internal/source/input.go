package source

import (
	"bytes"
	"io"
	"slices"
	"sort"
	"strings"
)

// An Input is a file, a session's share of a large one, or a file with its numbered chunks.
type Input struct {
	Name   string
	key    string
	onDisk place // the file that it is, or is packed in
	size   int64
	sized  bool // size is exact
	named  bool // by the user
	sure   bool // its start showed it to be a log

	// It is read through open, or else is made of extents of at, or else of chunks.
	open    func() (io.ReadCloser, error)
	at      *io.SectionReader
	extents []extent
	chunks  []*Input

	sessions []string // that it holds or descends from, as far as is known
	run      *runFolder
}

// An extent is a run of whole records, and the line of its first.
type extent struct {
	off, size int64
	line      int
}

func (in *Input) link(sessions ...string) {
	for _, id := range sessions {
		if id != "" { // repeats do no harm
			in.sessions = append(in.sessions, id)
		}
	}
}

// files returns how many files in counts for. A split file counts with its first piece.
func (in *Input) files() int {
	if in.at != nil && in.extents[0].off > 0 {
		return 0
	}
	return max(1, len(in.chunks))
}

// chunkBase returns the name of the file that one such as full.jsonl.001 continues.
func chunkBase(name string) (string, bool) {
	name = bare(name)
	dot := len(name) - len(".001")
	if dot <= 0 || name[dot] != '.' || strings.Trim(name[dot+1:], "0123456789") != "" {
		return name, false
	}
	return name[:dot], true
}

// joinChunks makes one input of each file and its chunks, since a chunk may name no session, and
// a call and its result may lie on either side of a cut.
func joinChunks(logs []*Input) []*Input {
	sets := map[string][]*Input{}
	for _, in := range logs {
		if base, ok := chunkBase(in.key); ok {
			sets[base] = nil
		}
	}
	if len(sets) == 0 {
		return logs
	}
	var joined []*Input
	var bases []string
	for _, in := range logs {
		base, _ := chunkBase(in.key)
		set, chunked := sets[base]
		if !chunked || in.at != nil {
			joined = append(joined, in)
			continue
		}
		if set == nil {
			bases = append(bases, base)
		}
		sets[base] = append(set, in)
	}
	for _, base := range bases {
		set := sets[base]
		slices.SortStableFunc(set, func(a, b *Input) int { return strings.Compare(bare(a.key), bare(b.key)) })
		whole := &Input{Name: set[0].Name, key: set[0].key, onDisk: set[0].onDisk, named: set[0].named, chunks: set}
		for _, in := range set {
			whole.size += in.size
			whole.sure = whole.sure || in.sure
			whole.link(in.sessions...)
		}
		joined = append(joined, whole)
	}
	return joined
}

// A span says where the lines that were read from a given one on really are.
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
	next  int
	cur   io.ReadCloser
	line  int
	last  byte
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
		j.cur, j.spans = io.NopCloser(r), append(j.spans, span{from, j.in.Name, e.line})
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
	cur := j.cur
	if j.cur = nil; cur == nil {
		return nil
	}
	return cur.Close()
}
