// Package heap paces the garbage collector for ampstat's work.
//
// By default the heap may double between collections. That is too often while it is small,
// and too much once it is large, when it is mostly packed rows that cost nothing to scan.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// headroom is how far the heap may grow between collections, unless the part that must be scanned is larger.
const headroom = 64 << 20

// large is the live heap, ballast included, from which room counts for more than time, and the headroom is halved.
const large = 128 << 20

// minHeap is the heap that the runtime assumes at least, and scales by the percentage.
const minHeap = 4 << 20

// ballast is never touched, so takes up no RAM. It steadies the heap's size, which else swings with
// each session, so that the runtime gives pages back to the system only to ask for them again.
var ballast []byte //nolint:unused // only its size matters

// Pace sets the collector's pace now and after every collection, unless GOGC does.
func Pace() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(-1)
	ballast = make([]byte, 48<<20)
	// The heap grows into this block once it is collected, and takes a page fault for every 2 MB and not every 4 KB.
	adviseHuge(make([]byte, 2*headroom))
	adviseHuge(ballast) // for the pages that its ends share with the heap
	runtime.GC()
	adjust(struct{}{})
}

func adjust(struct{}) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	debug.SetGCPercent(percent(samples[0].Value.Uint64(), samples[1].Value.Uint64()))
	runtime.AddCleanup(new(*byte), adjust, struct{}{}) // the next collection finds it unreachable
}

// percent returns the growth to allow for a heap of live bytes, of which scanned hold pointers.
func percent(live, scanned uint64) int {
	room := uint64(headroom)
	if live >= large {
		room /= 2
	}
	return int(max(100*max(room, min(scanned, live))/max(live, minHeap), 10))
}
