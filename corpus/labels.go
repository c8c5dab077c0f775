package corpus

import "maps"

// AddLabels gives more labels, by session id, to the rows and the runs of those sessions, and by
// index to any run. A label that is already there keeps its value. Call it once, before c is shared.
func (c *Corpus) AddLabels(bySession map[string]map[string]string, byRun []map[string]string) {
	c.added = bySession
	for i, labels := range byRun {
		c.Runs[i].Labels = merged(c.Runs[i].Labels, labels)
	}
}

// AddedLabels returns what AddLabels gave to a session, which may have no row to carry it.
func (c *Corpus) AddedLabels(session string) map[string]string { return c.added[session] }

// timeline returns e's timeline with the labels that were added.
func (c *Corpus) timeline(e *entry) *Timeline {
	added := c.added[e.ID]
	if len(added) == 0 {
		return e.timeline()
	}
	t := e.copyOfTimeline()
	var own, all map[string]string
	for r := range t.Calls() {
		if all == nil || !maps.Equal(r.Labels, own) {
			own, all = r.Labels, merged(r.Labels, added)
		}
		r.Labels = all
	}
	return t
}

// merged returns the labels of both maps, with own's where both have one. It changes neither.
func merged(own, added map[string]string) map[string]string {
	if len(added) == 0 {
		return own
	}
	all := maps.Clone(added)
	maps.Copy(all, own)
	return all
}
