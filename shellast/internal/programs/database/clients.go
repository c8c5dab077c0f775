package database

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/server"
)

// maySplit reports whether an operand may stand for several arguments, and so for more statements.
func maySplit(a argv.Args) bool {
	return slices.ContainsFunc(a.Operands, func(w proc.Word) bool { return w.Split })
}

// connect returns the address of a client whose first operand stands for the flag that names the
// database.
func connect(c *proc.Invocation, convention string, a argv.Args, flag string) server.Address {
	if len(a.Operands) > 0 {
		operand := argv.Flag{Name: flag, Value: a.Targets(0).Operand(0)}
		a = argv.Args{Flags: append([]argv.Flag{operand}, a.Flags...)}
	}
	return server.Conventions[convention].Find(c, a)
}

// Psql is the model of psql.
func Psql(c *proc.Invocation) {
	const valued = "-c --command -f --file -d --dbname -h --host -p --port -U --username -v --set --variable " +
		"-o --output -L --log-file -F --field-separator -R --record-separator -P --pset -T --table-attr"
	const switches = "-0 -1 -A -E -H -S -W -X -a -b -e -l -n -s -t -w -x -z --csv --echo-all --expanded " +
		"--password --single-transaction --tuples-only"
	a := argv.Syntax{Valued: valued, Switches: switches}.Parse(argv.Unabbreviate(c.Args, valued))
	if a.Has("-? --help -V --version") {
		return
	}
	s := &client{Invocation: c, engine: "postgres", address: connect(c, "postgres", a, "-d")}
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
		Optional: "-p --password",
		Switches: "-A -B -C -E -G -H -N -X -b -c -f -i -n -r -s -t --batch --raw --skip-column-names --table --vertical",
	}.Parse(argv.Unabbreviate(c.Args, "--execute --init-command --tee --pager"))
	if a.Has("-? -I --help -V --version") {
		return
	}
	for i, f := range a.Flags {
		// The word after a bare -p is the database, but is often a password typed in the wrong place.
		if argv.In(f.Name, "-p --password") && f.Value.Text == "" && f.Position == 0 {
			a.Flags[i].MayTakeOperand = true
		}
	}
	s := &client{Invocation: c, engine: "mysql", address: connect(c, "mysql", a, "-D")}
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
		Switches: "-ascii -bail -batch -box -column -csv -echo -header -noheader -html -json -line -list " +
			"-markdown -quote -readonly -safe -table -tabs --bail --csv --header --readonly",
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
	switch file := a.Targets(0).Operand(0); {
	case len(a.Operands) == 0 || file.Text == ":memory:":
	case s.changed && !a.Has("-readonly --readonly"):
		c.Write(file, proc.Data{}, 0)
	default:
		c.Read(file)
	}
}

// D1 is the model of wrangler d1 execute, given the arguments after execute.
func D1(c *proc.Invocation) {
	a := argv.Syntax{
		Valued:   "--command --file -c --config -e --env --cwd --persist-to",
		Switches: "--local --remote --preview",
	}.Parse(c.Args)
	if a.Has("-h --help") {
		return
	}
	s := &client{Invocation: c, engine: "d1"}
	s.use(a.Targets(0).Operand(0))
	if a.MayBeOn("--remote") {
		s.address.Server = "cloudflare"
	}
	text := argv.Content(a.ValueOr("--command", a.Operand(-1)))
	if file, ok := a.Value("--file"); ok {
		text = c.Read(file)
	}
	s.script(text)
}
