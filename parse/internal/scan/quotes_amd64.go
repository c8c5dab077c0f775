package scan

import "golang.org/x/sys/cpu"

var vectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

// findQuotes writes to out the offset after each quote that no backslash escapes, in one or more
// blocks of text, and returns how many there are. It stops once it has
// written past last, after which out needs room for two more blocks' quotes.
//
//go:noescape
func findQuotes(out, last *int32, text *byte, blocks int) int
