package database

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
)

// maySplit reports whether an operand may stand for several arguments, and so for more statements.
func maySplit(a argv.Args) bool {
	return slices.ContainsFunc(a.Operands, func(w proc.Word) bool { return w.Split })
}

// Psql is the model of psql.
func Psql(c *proc.Invocation) {
	const valued = "-c --command -f --file -d --dbname -h --host -p --port -U --username -v --set --variable " +
		"-o --output -L --log-file -F --field-separator -R --record-separator -P --pset -T --table-attr"
	a := argv.Parse(argv.Unabbreviate(c.Args, valued), valued)
	if a.Has("-? --help -V --version") {
		return
	}
	s := &client{Invocation: c, engine: "postgres"}
	for _, f := range a.Flags {
		switch f.Name {
		case "-c", "--command":
			s.script(argv.Content(f.Value))
		case "-f", "--file":
			s.script(files.Input(c, f.Value))
		case "-o", "--output", "-L", "--log-file":
			argv.Output(c, f.Value)
		}
	}
	if !a.Has("-c --command -f --file -l --list") {
		s.script(c.Stdin)
	}
	if !s.changed && maySplit(a) {
		argv.HiddenFlag(c)
	}
}

// MySQL is the model of mysql.
func MySQL(c *proc.Invocation) {
	a := argv.Syntax{
		Valued:   "-e --execute --init-command --init-command-add -h --host -u --user -P --port -D --database -S --socket --tee",
		Optional: "-p",
	}.Parse(argv.Unabbreviate(c.Args, "--execute --init-command --tee --pager"))
	if a.Has("-? -I --help -V --version") {
		return
	}
	s := &client{Invocation: c, engine: "mysql"}
	for _, text := range a.Values("--init-command --init-command-add -e --execute") {
		s.script(argv.Content(text))
	}
	if !a.Has("-e --execute") {
		s.script(c.Stdin)
	}
	for _, file := range a.Values("--tee") {
		c.Write(file, proc.Data{}, effect.Append)
	}
	if !s.changed && (maySplit(a) || a.Has("--pager --delimiter")) {
		argv.HiddenFlag(c)
	}
}

// SQLite is the model of sqlite3, and of duckdb, which has the same command line.
func SQLite(c *proc.Invocation) {
	a := argv.Syntax{
		Valued: "-cmd --cmd -init --init -separator --separator -newline --newline -nullvalue --nullvalue " +
			"-vfs --vfs -maxsize -mmap -nonce -c -s -f",
		OneDash: true,
	}.Parse(c.Args)
	if a.Has("-help --help -version --version") {
		return
	}
	s := &client{Invocation: c, engine: strings.TrimSuffix(c.Name, "3")}
	for _, f := range a.Flags {
		if strings.HasPrefix(strings.TrimLeft(f.Name, "-"), "A") {
			s.opaque("-A packs or unpacks files")
			return
		}
	}
	for _, file := range a.Values("-init --init -f") {
		s.script(c.Read(file))
	}
	for _, text := range append(a.Values("-cmd --cmd -c -s"), a.From(1)...) {
		s.script(argv.Content(text))
	}
	if len(a.Operands) < 2 && !a.Has("-c -s -f") {
		s.script(c.Stdin)
	}
	switch file := a.Operand(0); {
	case len(a.Operands) == 0 || file.Text == ":memory:":
	case s.changed && !a.Has("-readonly --readonly"):
		c.Write(file, proc.Data{}, 0)
	default:
		c.Read(file)
	}
}
