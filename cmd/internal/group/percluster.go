package group

import "slices"

// PerCluster holds a value for each cluster that was asked for. The zero PerCluster is empty.
type PerCluster[T any] struct {
	Values []T
	ids    []int // sorted; Clusters numbers them in rising order, so a new one nearly always goes last
}

// At returns the value of a cluster. The pointer holds until the next call.
func (p *PerCluster[T]) At(cluster int) *T {
	i, found := slices.BinarySearch(p.ids, cluster)
	if !found {
		var zero T
		p.ids, p.Values = slices.Insert(p.ids, i, cluster), slices.Insert(p.Values, i, zero)
	}
	return &p.Values[i]
}
