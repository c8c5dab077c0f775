package database

import (
	"regexp"
	"strings"
	"sync"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/server"
)

// mongoReads are the functions and methods that change nothing.
const mongoReads = `find findOne count countDocuments estimatedDocumentCount distinct aggregate explain
	limit skip sort project pretty toArray getIndexes stats serverStatus version hello isMaster status
	getName getCollection getCollectionNames getCollectionInfos getSiblingDB getUsers
	print printjson stringify ObjectId ISODate Date NumberLong NumberInt UUID`

var mongoChanges = []struct {
	verb    effect.Verb
	traits  effect.Traits
	methods string
}{
	{effect.Delete, effect.Discard, "drop dropDatabase"},
	{effect.Delete, 0, "deleteOne deleteMany remove findOneAndDelete"},
	{effect.Write, 0, `insert insertOne insertMany update updateOne updateMany replaceOne findOneAndUpdate
		findOneAndReplace createIndex createIndexes dropIndex dropIndexes`},
}

// mongoToken matches a string, a call with the database and collection that it is made on, or a
// character after which a call can't be told by its name.
var mongoToken = sync.OnceValue(func() *regexp.Regexp {
	const name = `\(\s*["']([\w.-]+)["']\s*\)`
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` +
		`(\bdb(?:\.getSiblingDB` + name + `)?(?:\.getCollection` + name + `|\.([\w.]+))?\.)?([\w$]+)\s*\(|` +
		"[])]\\s*\\(|[`=/]")
})

// Mongo is the model of mongosh. It knows plain calls of the database's methods, and runs no
// JavaScript.
func Mongo(c *proc.Invocation) {
	a := argv.Syntax{
		Valued: `--eval -f --file --host --port -u --username -p --password --authenticationDatabase
			--authenticationMechanism --tlsCAFile --tlsCertificateKeyFile --apiVersion`,
		Switches: "--tls --ssl --norc --nodb --shell",
	}.Parse(c.Args)
	if a.Has("-h --help --version") {
		return
	}
	s := &client{Invocation: c, engine: "mongo"}
	// The operand may be HOST/DATABASE, which is a URL without its scheme.
	if first := a.Text(0); strings.ContainsAny(first, "/:") && !strings.Contains(first, "://") {
		s.address = server.Parse(proc.Lit("mongodb://" + first))
	} else {
		s.address = connect(c, "mongo", a, "-d")
	}
	scripts := a.Values("--eval")
	if a.Has("-f --file") || len(a.Operands) > 1 || strings.HasSuffix(a.Text(0), ".js") || maySplit(a) {
		s.opaque("it may run a script file")
	} else if len(scripts) == 0 {
		s.mongo(c.Stdin)
	}
	for _, script := range scripts {
		s.mongo(argv.Content(script))
	}
}

func (s *client) mongo(script proc.Data) {
	if !script.Known || strings.Contains(script.Text, "$out") || strings.Contains(script.Text, "$merge") {
		s.opaque("its script is not known to only read")
		return
	}
	for line := range strings.Lines(script.Text) {
		if name, ok := strings.CutPrefix(strings.TrimSpace(line), "use "); ok {
			name, _, _ = strings.Cut(name, ";")
			s.use(proc.Lit(name))
		}
		for _, m := range mongoToken().FindAllStringSubmatch(line, -1) {
			s.Spend(1)
			switch method := m[5]; {
			case m[0][0] == '"' || m[0][0] == '\'' || argv.In(method, mongoReads):
			case m[1] == "" || !s.mongoChange(m[2], m[3]+m[4], method):
				s.opaque("its script is more than plain calls of known methods")
				s.address.Database = "?"
			}
		}
	}
}

// mongoChange records a call of a method, and reports whether the method is known. The database is
// "" for the current one, and the collection "" for a method of the database.
func (s *client) mongoChange(database, collection, method string) bool {
	target, on := proc.Lit("mongo/"+collection), *s
	if collection == "" {
		target = argv.Glob("mongo/**")
	}
	if database != "" {
		on.use(proc.Lit(database))
	}
	for _, change := range mongoChanges {
		if argv.In(method, change.methods) {
			on.Emit(target.Effect(change.verb, effect.Database, change.traits))
			return true
		}
	}
	return false
}
