package corpus

import "iter"

// Rows yields every call once: the sessions in order, and each one's calls in the order of its log.
// The Row is reused, so keep a copy and not the pointer.
func (c *Corpus) Rows() iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		stop := make(chan struct{})
		defer close(stop)
		// Unpacking costs more than most uses of a row, so two goroutines take the sessions by turns.
		var lanes [2]lane
		for i := range lanes {
			lanes[i] = lane{make(chan rowBatch, laneDepth), make(chan []Row, laneDepth), stop}
			go lanes[i].unpack(c.turns(), i, len(lanes))
		}
		for turn := 0; ; {
			l := lanes[turn%len(lanes)]
			b, more := <-l.full
			if !more {
				return
			}
			for i := range b.rows {
				if !yield(&b.rows[i]) {
					return
				}
			}
			if l.empty <- b.rows[:0]; b.last {
				turn++
			}
		}
	}
}

const (
	batchRows = 128
	laneDepth = 4 // batches that go back and forth
)

// turns yields the sessions in runs that fill a batch or more.
func (c *Corpus) turns() iter.Seq2[int, []stored] {
	return func(yield func(int, []stored) bool) {
		turn, start, rows := 0, 0, 0
		for i := range c.stored {
			if rows += c.stored[i].rows; rows < batchRows && i+1 < len(c.stored) {
				continue
			}
			if !yield(turn, c.stored[start:i+1]) {
				return
			}
			turn, start, rows = turn+1, i+1, 0
		}
	}
}

// A lane carries rows from the goroutine that unpacks them to their reader.
type lane struct {
	full  chan rowBatch
	empty chan []Row
	stop  chan struct{}
}

type rowBatch struct {
	rows []Row
	last bool // of its turn
}

// unpack sends the rows of every nth turn, from the first given.
func (l lane) unpack(turns iter.Seq2[int, []stored], first, n int) {
	defer close(l.full)
	for range laneDepth - 1 {
		l.empty <- nil
	}
	dec, row, rows := new(codec), new(Row), []Row(nil)
	send := func(last bool) bool {
		l.full <- rowBatch{rows, last}
		select {
		case rows = <-l.empty:
			return true
		case <-l.stop:
			return false
		}
	}
	add := func(r *Row) bool {
		if rows == nil {
			rows = make([]Row, 0, batchRows)
		}
		rows = append(rows, *r)
		return len(rows) < batchRows || send(false)
	}
	for turn, sessions := range turns {
		if turn%n != first {
			continue
		}
		for i := range sessions {
			if !sessions[i].each(dec, row, add) {
				return
			}
		}
		if !send(true) {
			return
		}
	}
}
