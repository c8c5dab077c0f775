package source

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"ampstat/corpus/internal/place"
	"ampstat/corpus/internal/runs"
)

// An Input is a file, one session's part of a large file, or a file with its numbered chunks.
type Input struct {
	place.Place
	onDisk place.Place // the file that it is, or is packed in
	size   int64       // a guess if it is compressed
	// ifNotLog is what to report if it turns out to be no log. With nil it is passed over.
	ifNotLog error

	// It is read through open, or else is made of extents of at, or else of chunks.
	open    func() (io.ReadCloser, error)
	at      *io.SectionReader
	extents []extent
	chunks  []*Input

	preamble string // is read before it, where it is one sample of a log
	isRest   bool   // It is a piece of a file, which counts with another piece.

	sessions []string // those that it holds or descends from, as far as is known, with repeats
	openings []string // of its runs, once it has been read
	run      *runs.Folder
}

// An extent is a run of whole records, and the line of its first.
type extent struct {
	off, size int64
	line      int
}

// link notes sessions that in holds or descends from. Inputs that share one are read together.
func (in *Input) link(sessions ...string) {
	for _, id := range sessions {
		if id != "" {
			in.sessions = append(in.sessions, id)
		}
	}
}

// files returns how many files in counts for.
func (in *Input) files() int {
	if in.isRest {
		return 0
	}
	return max(1, len(in.chunks))
}

// chunkBase returns the name of the file that one such as full.jsonl.001 continues.
func chunkBase(name string) (string, bool) {
	name = uncompressedName(name)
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
		if base, ok := chunkBase(in.Abs); ok {
			sets[base] = nil
		}
	}
	var joined []*Input
	var bases []string
	for _, in := range logs {
		base, _ := chunkBase(in.Abs)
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
		slices.SortStableFunc(set, func(a, b *Input) int {
			return strings.Compare(uncompressedName(a.Abs), uncompressedName(b.Abs))
		})
		whole := &Input{Place: set[0].Place, onDisk: set[0].onDisk, chunks: set}
		for _, in := range set {
			whole.size += in.size
			whole.ifNotLog = cmp.Or(whole.ifNotLog, in.ifNotLog)
			whole.link(in.sessions...)
		}
		joined = append(joined, whole)
	}
	return joined
}
