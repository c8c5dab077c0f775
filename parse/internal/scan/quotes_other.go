//go:build !amd64

package scan

const vectors = false

func findQuotes(_, _ *int32, _ *byte, _ int) int { panic("scan: no vector instructions") }
