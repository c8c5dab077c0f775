package source

import (
	"bufio"
	"errors"
	"io"
)

// A jsonList says where the objects of one list lie in a JSON document.
type jsonList struct {
	elements []extent
	open     bool // The text ends between two of them.
	followed bool // Another document comes after this one.
}

// A listFinder follows a document's strings and brackets, and leaves all else to the readers.
type listFinder struct {
	jsonList
	key       string // as it is written, with its closing quote
	listDepth int    // of the brackets around an element

	off               int64
	line, depth       int
	inString, escaped bool
	inElement, ended  bool
	lastString        []byte // the start of the last one at the top level
}

// findList finds the list that is a document's member named key, or with no key the document.
func findList(r io.Reader, key string) (jsonList, error) {
	f := &listFinder{line: 1, listDepth: 1}
	if key != "" {
		f.key, f.listDepth = key+`"`, 2
	}
	for br := bufio.NewReaderSize(r, 256<<10); ; {
		chunk, err := br.ReadSlice('\n')
		for _, c := range chunk {
			f.add(c)
			f.off++
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			if f.inElement { // Its reader reports the damage.
				f.closeElement(f.off)
				f.open = false
			}
			return f.jsonList, notEOF(err)
		}
	}
}

func (f *listFinder) add(c byte) {
	switch {
	case c == '\n': // No string goes on past its line, so a lost quote costs only that.
		f.line, f.inString, f.escaped = f.line+1, false, false
	case f.inString:
		if f.depth == 1 && len(f.lastString) < len(f.key) {
			f.lastString = append(f.lastString, c)
		}
		f.inString, f.escaped = f.escaped || c != '"', !f.escaped && c == '\\'
	case c == '"':
		f.inString, f.lastString = true, f.lastString[:0]
	case c == '{' || c == '[':
		f.followed = f.followed || f.ended
		if f.open && f.depth == f.listDepth {
			f.elements, f.inElement = append(f.elements, extent{off: f.off, line: f.line}), true
		}
		f.depth++
		f.open = f.open || c == '[' && f.depth == f.listDepth && string(f.lastString) == f.key
	case c == '}' || c == ']':
		f.depth--
		if f.inElement && f.depth == f.listDepth {
			f.closeElement(f.off + 1)
		}
		f.open, f.ended = f.open && f.depth >= f.listDepth, f.ended || f.depth == 0
	}
}

func (f *listFinder) closeElement(end int64) {
	last := &f.elements[len(f.elements)-1]
	last.size, f.inElement = end-last.off, false
}
