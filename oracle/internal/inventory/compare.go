package inventory

import "slices"

// Changed returns the resources that the run's actions changed, and whether that is known in full.
func (s *State) Changed() ([]string, bool) {
	ids := s.start.diff(s.now)
	for id := range s.did {
		if s.may[id] && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	for id := range s.may {
		if !s.did[id] {
			return ids, false
		}
	}
	return ids, true
}

// Compare holds the run's actions against its last snapshot. It returns the resources that changed, those of them
// that no action accounts for, and those that an action should have changed but that did not.
func (s *State) Compare(snapshot []byte) (changed, unexplained, unconfirmed []string, err error) {
	after, err := decode(s.Inventory, snapshot)
	if err != nil {
		return nil, nil, nil, err
	}
	changed = s.start.diff(after)
	for _, id := range changed {
		if !s.did[id] && !s.may[id] {
			unexplained = append(unexplained, id)
		}
	}
	for id := range s.did {
		if !s.may[id] && !slices.Contains(changed, id) && !s.undone[id] {
			unconfirmed = append(unconfirmed, id)
		}
	}
	return changed, unexplained, unconfirmed, nil
}

// settle notes which of the resources that an action has just changed are back as they were at the start.
func (s *State) settle(ids []string) {
	differ := s.start.diff(s.now)
	for _, id := range ids {
		s.undone[id] = !slices.Contains(differ, id)
	}
}
