package shell

import (
	"math/big"

	"ampstat/shellast/internal/links"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/tasks"
)

// A state is the shell on one path through the command. Nothing that it points to is changed in
// place, so a shallow copy forks the path. A function that is given a state may change it.
type state struct {
	vars    table
	files   *fileHistory
	links   links.Table
	memory  *tasks.Memory
	cwd     *proc.Word
	branch  *checkout
	streams []proc.Data // the streams that something will read, innermost last
	fds     [10]int16   // for each descriptor, its index in streams plus one, or 0
	opts    options

	status proc.Status
	code   uint8 // $? after a failure, or 0 if that is unknown
	flow   flow
	levels int // loops that a break or continue has yet to leave

	done    bitset       // the effects that have happened on this path
	may     bitset       // the effects that may have happened on it
	failure *stepFailure // set if a step that is taken to succeed has failed on this path
	// refuted marks the path on which a cd succeeded although the output shows that it failed. It
	// is followed only where no other path goes, to find what the command attempted.
	refuted bool
}

// A checkout is the git branch that the command checked out in a folder.
type checkout struct{ dir, name proc.Word }

// flow says why a state skips the statements that follow.
type flow uint8

const (
	running flow = iota
	breaking
	continuing
	returning
	exiting
)

// A stepFailure marks a path on which a step that is taken to succeed, such as cd or mkdir, failed.
// The path is followed into the command's handling of that failure, and then dropped unless it has
// changed something.
type stepFailure struct {
	at  state      // the state just after the step
	dir *proc.Word // where cd was going; nil for other steps
}

func (st *state) clone() *state { return new(*st) }

func (st *state) setStatus(s proc.Status) { st.status, st.code = s, 0 }

// setTestStatus sets the status of a test, whose exit code after a failure is 1.
func (st *state) setTestStatus(s proc.Status) {
	st.setStatus(s)
	if s == proc.Failure {
		st.code = 1
	}
}

// forkFailure returns the path on which the step that st has just taken failed.
func (st *state) forkFailure(dir *proc.Word) *state {
	failed := st.clone()
	failed.setStatus(proc.Failure)
	if failed.failure == nil {
		failed.failure = &stepFailure{at: *st, dir: dir}
	}
	return failed
}

func one(st *state) []*state { return []*state{st} }

// splitByStatus sorts states into those that succeeded, those that failed, and those that have
// stopped running. A state whose status is undecided is copied into both of the first two.
func splitByStatus(states []*state) (yes, no, stopped []*state) {
	for _, st := range states {
		switch {
		case st.flow != running:
			stopped = append(stopped, st)
		case st.status == proc.Success:
			yes = append(yes, st)
		case st.status == proc.Failure:
			no = append(no, st)
		default:
			other := st.clone()
			st.setStatus(proc.Success)
			other.setStatus(proc.Failure)
			yes, no = append(yes, st), append(no, other)
		}
	}
	return yes, no, stopped
}

// withStatus sets the status of the states that are running, and returns all the states.
func withStatus(states []*state, status proc.Status) []*state {
	for _, st := range states {
		if st.flow == running {
			st.setStatus(status)
		}
	}
	return states
}

// exit ends st's shell. Only a trap can still see its variables, and without them more states
// merge.
func (st *state) exit() {
	st.flow = exiting
	if !st.hasTraps() {
		st.vars = nil
	}
}

func statusOf(ok bool) proc.Status {
	if ok {
		return proc.Success
	}
	return proc.Failure
}

// put sets a key in a map that is made when it is first needed, as most commands need none.
func put[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}

// These give the status of ! a, a || b and a && b.
func negate(a proc.Status) proc.Status    { return -a }
func either(a, b proc.Status) proc.Status { return max(a, b) }
func both(a, b proc.Status) proc.Status   { return min(a, b) }

// A bitset is an immutable set of indexes into the effects. The zero value is empty.
type bitset struct{ bits big.Int }

func (b bitset) has(i int) bool      { return b.bits.Bit(i) == 1 }
func (b bitset) with(i int) bitset   { return bitset{*new(big.Int).SetBit(&b.bits, i, 1)} }
func (b bitset) and(o bitset) bitset { return bitset{*new(big.Int).And(&b.bits, &o.bits)} }
func (b bitset) or(o bitset) bitset  { return bitset{*new(big.Int).Or(&b.bits, &o.bits)} }
