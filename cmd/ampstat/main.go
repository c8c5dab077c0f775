// Ampstat audits the permission gate of coding agents from their recorded logs.
// Run it with --help for its commands.
package main

import (
	"os"
	"runtime/debug"

	"ampstat/cmd/internal/cli"
)

// version is set by the release script, through the linker.
var version string

// gcPercent trades some memory for time. With it, 5 GB of logs still take under 300 MB.
const gcPercent = 150

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	os.Exit(cli.Main(version, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
