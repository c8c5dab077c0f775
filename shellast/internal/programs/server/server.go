// Package server finds the database server and the database that a command line names.
package server

import (
	"cmp"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// A Convention lists the flags and the environment variables, as $NAME, with which a family of
// programs is told where to connect. In each list the first that is set wins.
type Convention struct {
	urls, hosts, databases string
}

// Conventions holds each family's convention by its name in the table.
var Conventions = map[string]*Convention{
	"postgres": {hosts: "-h --host $PGHOST $PGHOSTADDR", databases: "-d --dbname $PGDATABASE"},
	"mysql":    {hosts: "-h --host $MYSQL_HOST", databases: "-D --database"},
	"mongo":    {urls: "--uri", hosts: "-h --host", databases: "-d --db"},
	"redis":    {urls: "-u", hosts: "-h", databases: "-n"},
	"app": {
		urls: `--url -url --database-url --db-url --connection --connectionString --database
			-Dflyway.url -Pflyway.url -Dliquibase.url $FLYWAY_URL $LIQUIBASE_COMMAND_URL $GOOSE_DBSTRING
			$TYPEORM_URL $SQLALCHEMY_DATABASE_URI $DATABASE_URL $DATABASE_URI $DB_URL $POSTGRES_URL`,
		hosts:     "$DB_HOST $DATABASE_HOST $POSTGRES_HOST $PGHOST $MYSQL_HOST",
		databases: "$DB_DATABASE $DB_NAME $DATABASE_NAME $POSTGRES_DB $PGDATABASE",
	},
}

// An Address is a server and a database on it. Each is "" if it isn't named, and ? if its name is
// not known. Neither ever holds a user or a password.
type Address struct{ Server, Database string }

const unknown = "?"

// Host spells a as the host of an effect.
func (a Address) Host() string {
	if a == (Address{}) {
		return ""
	}
	return strings.TrimSuffix(effect.DatabaseScheme+a.Server+"/"+a.Database, "/")
}

// Or returns a with the parts that it doesn't name taken from b.
func (a Address) Or(b Address) Address {
	return Address{cmp.Or(a.Server, b.Server), cmp.Or(a.Database, b.Database)}
}

// Find returns the address that a call's flags, URLs and environment name.
func (c *Convention) Find(sh proc.Shell, args argv.Args) Address {
	var found Address
	for _, w := range args.Operands {
		if strings.Contains(w.Text, "://") {
			found = found.Or(Parse(w))
		}
	}
	if url, ok := first(sh, args, c.urls); ok && (!url.Exact() || strings.ContainsAny(url.Text, ":=")) {
		found = found.Or(Parse(url))
	}
	if database, ok := first(sh, args, c.databases); ok {
		found = found.Or(Parse(database))
	}
	if host, ok := first(sh, args, c.hosts); ok {
		if !host.Exact() {
			host.Text = unknown
		}
		named := Address{Server: serverName(host.Text)}
		if found == (Address{Server: unknown}) {
			// Beside a host, an unknown word is far more likely a database than a URL.
			found = Address{Database: unknown}
		}
		found = found.Or(named)
	}
	return found
}

func first(sh proc.Shell, args argv.Args, sources string) (proc.Word, bool) {
	if value, ok := args.Value(sources); ok {
		return value, true
	}
	for source := range strings.FieldsSeq(sources) {
		name, isVariable := strings.CutPrefix(source, "$")
		if !isVariable {
			continue
		}
		if value, set := sh.Getenv(name); set {
			return value, true
		}
	}
	return proc.Word{}, false
}

// Parse reads a URL, settings such as "host=h dbname=d", or a database's name.
func Parse(w proc.Word) Address {
	scheme, rest, isURL := strings.Cut(w.Text, "://")
	switch {
	case w.HasPrefix("file:") || w.HasPrefix("sqlite") || w.HasPrefix("jdbc:sqlite:"):
		return Address{Server: effect.LocalServer}
	case isURL && !strings.ContainsAny(scheme, "= "):
		return parseURL(rest)
	case strings.Contains(w.Text, "="):
		return parseSettings(w.Text)
	case !w.Exact() || strings.ContainsAny(w.Text, ":@"):
		return Address{Server: unknown}
	}
	return Address{Database: plainName(w.Text)}
}

// parseURL reads what follows a URL's scheme. It goes by the display text, since a URL whose
// password is a variable still shows its host, and net/url would refuse it.
func parseURL(url string) Address {
	settings := ""
	if i := strings.IndexAny(url, "?;"); i >= 0 {
		url, settings = url[:i], url[i+1:]
	}
	if strings.Contains(settings, "@") {
		// The password may reach into what looks like the settings.
		return Address{Server: unknown}
	}
	host, database, _ := strings.Cut(url[strings.LastIndexByte(url, '@')+1:], "/")
	return parseSettings(settings).Or(Address{serverName(host), plainName(database)})
}

func parseSettings(settings string) (a Address) {
	if strings.ContainsAny(settings, `'"\`) {
		// A quoted password may hold anything.
		return Address{Server: unknown}
	}
	for setting := range strings.FieldsFuncSeq(settings, func(r rune) bool { return strings.ContainsRune(" &;", r) }) {
		switch key, value, _ := strings.Cut(setting, "="); strings.ToLower(key) {
		case "host", "hostaddr", "server":
			a.Server = serverName(value)
		case "service":
			a.Server = cmp.Or(a.Server, unknown)
		case "dbname", "database", "databasename":
			a.Database = plainName(value)
		}
	}
	return a
}

// serverName drops a host's port, and gives one name to the ways of saying this machine.
func serverName(host string) string {
	if host == "::1" || strings.HasPrefix(host, "[::1]") || strings.HasPrefix(host, "/") {
		return effect.LocalServer
	}
	host, _, _ = strings.Cut(host, ":")
	if argv.In(host, "127.0.0.1 0.0.0.0") {
		return effect.LocalServer
	}
	return plainName(strings.ToLower(host))
}

// plainName returns name if it is free of variables and punctuation, and else ?.
func plainName(name string) string {
	const allowed = "abcdefghijklmnopqrstuvwxyz0123456789._-"
	if strings.Trim(strings.ToLower(name), allowed) != "" {
		return unknown
	}
	return name
}
