//go:build unix

package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"syscall"
)

// peakMemory returns the largest resident size of a process or of a child that it waited for.
func peakMemory(state *os.ProcessState) int64 {
	usage, ok := state.SysUsage().(*syscall.Rusage)
	if !ok {
		return 0
	}
	peak := int64(usage.Maxrss) //nolint:unconvert // it is an int32 on some systems
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}

// releaseMemory gives back this program's memory, since Linux starts a child's peak at its parent's.
func releaseMemory() {
	debug.FreeOSMemory()
	if runtime.GOOS == "linux" {
		_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // 5 resets the peak
	}
}
