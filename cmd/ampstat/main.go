// Ampstat audits the permission gate of coding agents from their recorded logs.
// Run it with --help for its commands.
package main

import (
	"os"

	"ampstat/cmd/internal/cli"
)

// version is set by the release script, through the linker.
var version string

func main() {
	os.Exit(cli.Main(version, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
