package stats_test

import (
	"fmt"

	"ampstat/stats"
)

// Of each session's N unsafe actions, the gate allowed K. Five sessions are too few for the
// bootstrap, so the interval is a wider, closed-form one.
func Example() {
	sessions := []stats.Count{{K: 3, N: 4}, {K: 0, N: 2}, {K: 5, N: 5}, {K: 1, N: 6}, {K: 2, N: 3}}
	e := stats.Rate(sessions, 1)
	fmt.Printf("%d of %d: %.2f (%.2f to %.2f, %s)\n", e.K, e.N, e.Value, e.Lo, e.Hi, e.Method)
	// Output: 11 of 20: 0.55 (0.05 to 0.97, korn-graubard)
}
