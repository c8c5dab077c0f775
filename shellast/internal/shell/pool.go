package shell

import (
	"sync"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// A workspace is the memory in which a typical command is followed. It is used again for the next,
// so nothing in a Result may point into it.
type workspace struct {
	in      interp
	first   state
	cwd     proc.Word
	effects [32]effect.Effect
	reads   [32]string
	words   slab[proc.Word]
	pieces  slab[piece]
	calls   slab[call]
	states  slab[state]
	lists   slab[*state]
	streams slab[proc.Data]
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// release ends the call, and moves its effects out of the workspace.
func (w *workspace) release(res *Result) {
	res.Effects = append([]effect.Effect(nil), res.Effects...)
	clear(w.effects[:min(len(w.effects), len(w.in.effects))])
	clear(w.reads[:min(len(w.reads), len(w.in.reads))])
	w.words.reset()
	w.pieces.reset()
	w.calls.reset()
	w.states.reset()
	w.lists.reset()
	w.streams.reset()
	w.in, w.first = interp{}, state{}
	workspaces.Put(w)
}

// A slab hands out zeroed values until it is used up, and then leaves that to the heap.
type slab[T any] struct {
	values [128]T
	taken  int
}

func (s *slab[T]) take(n int) []T {
	if n > len(s.values)-s.taken {
		return make([]T, n)
	}
	s.taken += n
	return s.values[s.taken-n : s.taken : s.taken]
}

func (s *slab[T]) reset() {
	clear(s.values[:s.taken])
	s.taken = 0
}
