package corpus

import "testing"

// SpillAll makes Load hold no session in memory for the rest of a test.
func SpillAll(t *testing.T) {
	old := memoryBudget
	memoryBudget = 0
	t.Cleanup(func() { memoryBudget = old })
}
