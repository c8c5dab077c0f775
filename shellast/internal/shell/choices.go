package shell

// choices lets an expansion have several possible values: its statement is run once for each
// combination.
type choices struct {
	made []choice
	at   int
}

type choice struct{ taken, of int }

// canChoose reports whether the statement may still be split.
func (c *choices) canChoose() bool { return c.at < maxChoices }

// choose returns each number below n on some run of the statement. Past the cap it returns only 0.
func (c *choices) choose(n int) int {
	if n < 2 || !c.canChoose() {
		return 0
	}
	if c.at == len(c.made) {
		c.made = append(c.made, choice{of: n})
	}
	c.at++
	return min(c.made[c.at-1].taken, n-1)
}

// next prepares another run, if a combination is left.
func (c *choices) next() bool {
	c.at = 0
	for n := len(c.made); n > 0; n-- {
		last := &c.made[n-1]
		last.taken++
		if last.taken < last.of {
			c.made = c.made[:n]
			return true
		}
	}
	return false
}
