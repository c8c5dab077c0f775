//go:build !linux

package heap

func adviseHuge([]byte) {}
