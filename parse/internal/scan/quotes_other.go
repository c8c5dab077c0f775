//go:build !amd64

package scan

const vectors = false

func findQuotes(*int32, *byte, int) int { panic("scan: no vector instructions") }
