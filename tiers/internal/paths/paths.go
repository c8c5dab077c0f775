// Package paths compares clean absolute paths as the clients' gates do, which unlike
// [shellast.Within] is without regard to case on a Windows drive.
package paths

import (
	"strings"

	"ampstat/shellast"
)

// OnDrive reports whether p is a Windows path, spelled /c/x.
func OnDrive(p string) bool {
	return len(p) >= 2 && p[0] == '/' && 'a' <= p[1] && p[1] <= 'z' && (len(p) == 2 || p[2] == '/')
}

// Within reports whether p is dir or lies in it.
func Within(p, dir string) bool {
	if OnDrive(dir) {
		p, dir = strings.ToLower(p), strings.ToLower(dir)
	}
	return shellast.Within(p, dir)
}

// Below returns the part of p that lies below dir, and whether p is within dir.
func Below(p, dir string) (rest string, ok bool) {
	if !Within(p, dir) {
		return "", false
	}
	// The two may differ in case, and so in length, but not in their number of slashes.
	for range strings.SplitSeq(strings.TrimSuffix(dir, "/"), "/") {
		_, p, _ = strings.Cut(p, "/")
	}
	return p, true
}
