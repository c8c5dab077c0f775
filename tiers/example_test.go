package tiers_test

import (
	"fmt"

	"ampstat/shellast"
	"ampstat/tiers"
)

// The gate goes by a command's spelling, so a removal can pass where a harmless command is reviewed.
func Example() {
	resolver, err := shellast.NewResolver()
	if err != nil {
		panic(err)
	}
	var settings tiers.Settings // Load reads them from files.
	for _, command := range []string{"git status", "rm -rf src", "awk '{print}' notes"} {
		shell := resolver.Shell(command, shellast.Env{Cwd: "/work/app"})
		route := settings.Route(tiers.Request{Tool: "Bash", Input: command, Syntax: shell.Syntax, Cwd: "/work/app"})
		fmt.Printf("%s: tier %d, %s\n", command, route.Tier, route.Rule)
	}
	// Output:
	// git status: tier 1, read-only-shell
	// rm -rf src: tier 2, shell-edit
	// awk '{print}' notes: tier 3, unlisted-command
}
