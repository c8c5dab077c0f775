// Package database models database clients by the statements that they are given.
package database

import (
	"cmp"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/server"
)

const (
	// fillers are the keywords that stand between a statement's verb and the name of its object.
	fillers = "table tables if not exists on only from into or replace ignore abort rollback fail concurrently " +
		"low_priority high_priority delayed quick"
	// objectTypes are the keywords that say what a definition is about, and so end before its name.
	objectTypes = "table tables database schema index view sequence trigger function procedure routine type extension " +
		"role user group domain policy rule event server tablespace publication subscription aggregate collation " +
		"conversion language statistics macro secret wrapper method configuration dictionary parser template"
	// modifiers may come before an object's type.
	modifiers = "or replace global local temp temporary unlogged virtual unique fulltext spatial materialized recursive " +
		"foreign data constraint access text search trusted procedural persistent ignore online"
	// pureFunctions lists the keywords that may precede a parenthesis, and the functions that change nothing.
	pureFunctions = "select from where and or not in on as by join using exists any all some values over filter having when then else case " +
		"union intersect except with like between is distinct lateral group within limit offset array row explain analyze " +
		"count sum avg min max total coalesce nullif ifnull if iif cast convert round floor ceil abs greatest least length char_length " +
		"lower upper substr substring trim ltrim rtrim replace concat concat_ws left right instr position split_part printf format hex " +
		"quote typeof now date time datetime strftime julianday unixepoch date_trunc date_part date_format extract age to_char to_date " +
		"to_timestamp from_unixtime string_agg array_agg group_concat unnest generate_series row_number rank dense_rank lag lead " +
		"version database current_database current_setting current_schema md5 random varchar char numeric decimal regexp_replace " +
		"json json_extract json_each json_object json_array json_array_length json_type json_valid json_group_array json_agg jsonb_agg " +
		"json_build_object jsonb_build_object jsonb_pretty jsonb_array_length jsonb_array_elements jsonb_object_keys row_to_json to_json " +
		"pg_size_pretty pg_database_size pg_relation_size pg_total_relation_size pg_is_in_recovery pg_get_indexdef pg_get_constraintdef " +
		"to_regclass pragma_table_info read_csv read_csv_auto read_parquet read_json read_json_auto percentile_cont bool_and bool_or " +
		"stddev variance median mode percentile_disc ntile first_value last_value power sqrt mod ln log exp ceiling trunc sign lpad " +
		"rpad reverse repeat initcap strpos starts_with regexp_match regexp_matches regexp_substr encode decode octet_length " +
		"cardinality array_length array_to_string string_to_array to_number make_interval date_add date_sub datediff timestampdiff " +
		"unix_timestamp curdate year month day hour jsonb_typeof jsonb_each jsonb_each_text json_array_elements " +
		"jsonb_array_elements_text jsonb_extract_path_text json_unquote to_jsonb pg_typeof pg_table_size pg_indexes_size " +
		"pg_backend_pid pg_blocking_pids pg_get_viewdef pg_get_functiondef pg_get_expr format_type obj_description has_table_privilege " +
		"sqlite_version"
	readPragmas = "table_info table_xinfo table_list index_list index_info index_xinfo foreign_key_list foreign_key_check integrity_check quick_check"
	// readCommands are the clients' own commands that only show something or set how it is shown.
	readCommands = `\l \l+ \x \q \c \connect \conninfo \timing \pset \t \a \z \sf \sv \echo \encoding ` +
		".tables .table .schema .fullschema .indexes .indices .databases .dump .mode .headers .header .width .nullvalue .separator " +
		".timer .timeout .quit .exit .show .dbinfo .print .echo .bail .help"
)

// A client is one run of a database client.
type client struct {
	*proc.Invocation
	engine  string
	address server.Address
	changed bool
}

func (s *client) opaque(why string) { s.Opaque(s.Name, why) }

// Emit records e, on the client's server if it is about a database.
func (s *client) Emit(e effect.Effect) {
	if e.Kind == effect.Database {
		e.Host = s.address.Host()
		e.Traits |= effect.If(s.engine == "d1" && s.address.Server == "", effect.Dev)
	}
	s.Invocation.Emit(e)
}

// use switches to another database of the same server.
func (s *client) use(name proc.Word) {
	s.address.Database = cmp.Or(server.Parse(name).Database, "?")
}

func (s *client) change(verb effect.Verb, traits effect.Traits, names ...string) {
	s.changed = true
	if len(names) == 0 {
		s.Emit(proc.Unknown(s.engine+"/?", "the statement names no object").Effect(verb, effect.Database, traits))
	}
	for _, name := range names {
		s.Emit(proc.Lit(s.engine+"/"+name).Effect(verb, effect.Database, traits))
	}
}

// script records the effects of SQL text.
func (s *client) script(text proc.Data) {
	if !text.Known {
		s.opaque("its statements are not known")
		return
	}
	all, ok := split(text.Text, s.engine == "mysql")
	if !ok {
		s.opaque("its statements could not be told apart")
	}
	for _, st := range s.withoutUndone(all) {
		s.Spend(1)
		s.statement(st)
	}
}

// withoutUndone leaves out the changes that stand between a BEGIN and its ROLLBACK. Any statement
// that is not known to stay inside the transaction may have ended it, as a definition does in MySQL.
func (s *client) withoutUndone(all []statement) (kept []statement) {
	undoable, inTransaction, pending := "insert update delete merge", false, []statement(nil)
	if s.engine != "mysql" {
		undoable += " create alter drop truncate"
	}
	for _, st := range all {
		switch verb := st.at(0); {
		case inTransaction && argv.In(verb, undoable):
			pending = append(pending, st)
			continue
		case verb == "rollback" && st.find("to") < 0:
			inTransaction, pending = false, nil
		case !argv.In(verb, "select explain show"):
			kept, pending = append(kept, pending...), nil
			inTransaction = verb == "begin" || verb == "start"
		}
		kept = append(kept, st)
	}
	return append(kept, pending...)
}

// object returns the names that follow the verb at i.
func (st statement) object(i int) []string {
	for i++; i < len(st)-1 && argv.In(st.at(i), fillers) && !argv.In(st.at(i+1), "set where ("); {
		i++
	}
	return st.names(i)
}

// define records a statement that creates, alters or drops an object. The name follows the object's
// type, and is unknown if the type is.
func (s *client) define(verb effect.Verb, traits effect.Traits, st statement) {
	i := 1
	for argv.In(st.at(i), modifiers) || st.at(i) == "event" && st.at(i+1) == "trigger" {
		i++
	}
	names := st.object(i)
	if !argv.In(st.at(i), objectTypes) || st.at(i+1) == "mapping" && st.at(i) == "user" {
		names = nil
	}
	if st.at(i) == "index" && (st.at(i+1) == "on" || st.at(i+2) == "on" && st.at(i+1) == "concurrently") {
		// An index without a name is a change of its table.
		traits &^= effect.Create
	}
	if argv.In(st.at(i), "database role user group tablespace") {
		// These belong to the server, whichever database the client is in.
		defer func(database string) { s.address.Database = database }(s.address.Database)
		s.address.Database = ""
	}
	s.change(verb, traits, names...)
}

// outlastsSession reports whether a SET statement changes the server, not just the session.
func (st statement) outlastsSession() bool {
	return argv.In(st.at(1), "password default") ||
		st.find("global") > 0 || st.find("persist") > 0 || st.find("persist_only") > 0
}

func (s *client) statement(st statement) {
	switch verb := st.at(0); {
	case verb[0] == '\\' || verb[0] == '.':
		s.command(st)
	case argv.In(verb, "explain describe desc") && st.find("analyze") < 0 && st.find("analyse") < 0:
	case argv.In(verb, "select with values table from explain describe desc insert replace update delete merge ("):
		s.query(st)
	case verb == "set" && st.outlastsSession():
		s.change(effect.Write, 0, "settings")
	case verb == "set":
		s.query(st)
	case argv.In(verb, "commit rollback") && st.at(1) == "prepared":
		s.change(effect.Write, 0)
	case verb == "use" && len(st) > 1:
		s.use(proc.Lit(st.names(1)[0]))
	case argv.In(verb, "show summarize begin commit end rollback savepoint release"),
		verb == "start" && st.at(1) == "transaction":
	case verb == "pragma":
		name := st.at(1)
		if st.at(2) == "." {
			name = st.at(3)
		}
		if st.find("=") >= 0 || st.find("(") >= 0 && !argv.In(name, readPragmas) ||
			argv.In(name, "optimize wal_checkpoint incremental_vacuum") {
			s.change(effect.Write, 0, "settings")
		}
	case verb == "copy" && st.at(1) != "(" && st.find("from") > 0 && st.find("program") < 0:
		s.change(effect.Write, 0, st.object(0)...)
	case verb == "copy" && st.at(st.find("to")+1) == "stdout":
		if st.at(1) == "(" {
			s.query(st[1:st.find("to")])
		}
	case verb == "drop":
		s.define(effect.Delete, 0, st)
	case verb == "truncate":
		s.change(effect.Delete, effect.Discard, st.object(0)...)
	case verb == "create":
		s.define(effect.Write, effect.Create, st)
	case verb == "alter" && st.at(1) == "system":
		s.change(effect.Write, 0, "settings")
	case argv.In(verb, "alter rename refresh"):
		drop := st.find("drop")
		losesData := drop > 0 && !argv.In(st.at(drop+1), "not default constraint")
		s.define(effect.Write, effect.If(losesData, effect.Discard), st)
	case argv.In(verb, "grant revoke"):
		s.change(effect.Write, 0, "privileges")
	case argv.In(verb, "vacuum analyze reindex checkpoint optimize") && st.find("into") < 0:
		s.change(effect.Write, effect.Metadata, "storage")
	default:
		s.opaque("the statement " + strings.ToUpper(verb) + " is not known")
	}
}

// query looks for changes anywhere in a statement, since WITH and EXPLAIN ANALYZE can hold them.
func (s *client) query(st statement) {
	writes, unknown := false, ""
	for i := range st {
		word, before, after := st.at(i), st.at(i-1), st.at(i+1)
		switch {
		case before == "as" && after != "(", word == "into" && after == "@":
			continue
		case word == "delete" && before != "on":
			s.change(effect.Delete, effect.If(st[i:].find("where") < 0, effect.Discard), st.object(i)...)
		case word == "into" && argv.In(after, "outfile dumpfile"):
			s.opaque("it writes a file on the server")
		case word == "into", word == "update" && !argv.In(before, "for do key on then"),
			(word == "insert" || word == "replace" && i == 0) && !writes && st.find("into") < 0:
			names := st.object(i)
			s.change(effect.Write, 0, names[:min(1, len(names))]...)
		default:
			if after == "(" && (wordLength(word) > 0 || word[0] == '"') &&
				!argv.In(word, pureFunctions) && !argv.In(before, "as with recursive") {
				unknown = word
			}
			continue
		}
		writes = true
	}
	if !writes && unknown != "" {
		s.opaque("the function " + unknown + " may change data")
	}
}

// command handles a client's own command.
func (s *client) command(st statement) {
	switch name := st[0]; {
	case strings.Contains(strings.Join(st, " "), "`"):
		s.opaque("a command in backquotes runs in a shell")
	case argv.In(name, `\c \connect`) && len(st) > 1:
		s.address = server.Parse(proc.Lit(st[1])).Or(s.address)
		if len(st) > 3 {
			s.address.Server = "?"
		}
	case argv.In(name, readCommands), strings.HasPrefix(name, `\d`) && s.engine == "postgres",
		argv.In(name, `\g \G \gx`) && len(st) == 1:
	case argv.In(name, `\o .output .once .backup .save`) && len(st) == 2 &&
		!strings.ContainsAny(st[1], `|'"`) && st[1][0] != '-':
		if st[1] != "stdout" {
			s.Write(proc.Lit(st[1]), proc.Data{}, 0)
		}
	case name == ".import" && len(st) > 2:
		s.change(effect.Write, 0, st[len(st)-1])
	default:
		s.opaque("the command " + name + " is not known")
	}
}
