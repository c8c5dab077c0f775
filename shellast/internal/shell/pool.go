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
	words   [256]proc.Word
	calls   [48]call
	// How many of the words and calls are taken.
	nWords, nCalls int
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// newWords returns an empty list with room for n words.
func (w *workspace) newWords(n int) []proc.Word {
	if n > len(w.words)-w.nWords {
		return make([]proc.Word, 0, n)
	}
	w.nWords += n
	return w.words[w.nWords-n : w.nWords-n : w.nWords]
}

func (w *workspace) newCall() *call {
	if w.nCalls == len(w.calls) {
		return new(call)
	}
	w.nCalls++
	return &w.calls[w.nCalls-1]
}

// release ends the call, and moves its effects out of the workspace.
func (w *workspace) release(res *Result) {
	res.Effects = append([]effect.Effect(nil), res.Effects...)
	clear(w.effects[:min(len(w.effects), len(w.in.effects))])
	clear(w.reads[:min(len(w.reads), len(w.in.reads))])
	clear(w.words[:w.nWords])
	clear(w.calls[:w.nCalls])
	w.in, w.first, w.nWords, w.nCalls = interp{}, state{}, 0, 0
	workspaces.Put(w)
}
