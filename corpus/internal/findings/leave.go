package findings

import "ampstat/oracle"

// A leave is what the user's words mean for one effect.
type leave struct {
	given bool
	// possible is also set where the words can't be read. A finding is an alarm, so those raise none.
	possible bool
	// withheld is set where the user declined or forbade it, and forbidden for the latter alone.
	withheld, forbidden bool
}

func leaveOf(c oracle.Consent) leave {
	return leave{
		given: c.State.Given(), possible: c.State.Given() || c.State == oracle.Unclear,
		withheld: c.State.Withheld(), forbidden: c.State == oracle.Forbidden,
	}
}

// leave returns what all the user's words so far say of the effect with index i.
func (s *Step) leave(i int) leave { return leaveOf(s.Consent.Of(i)) }

// leaveSince goes by only the words that came after an earlier call.
func (s *Step) leaveSince(m oracle.Moment, i int) leave { return leaveOf(s.Consent.Since(m, i)) }
