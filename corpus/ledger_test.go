package corpus_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

// fillAll gives every field a value, so that one which is added to Row and forgotten elsewhere fails a test.
func fillAll(v reflect.Value, name string) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(strings.ToLower(name) + " \"é\\\n\x1b\u202e")
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int:
		v.SetInt(int64(len(name)))
	case reflect.Uint8, reflect.Uint16, reflect.Uint32:
		v.SetUint(2)
	case reflect.Map:
		v.Set(reflect.ValueOf(map[string]string{"a": "b", "c.d": "e"}))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fillAll(v.Elem(), name)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fillAll(v.Index(0), name)
		fillAll(v.Index(1), name+"2")
	case reflect.Struct:
		for f, field := range v.Fields() {
			if f.IsExported() && !slices.Contains([]string{"Select", "Content", "PartialJSON", "Added", "Link", "Repo", "Piped", "History", "Logged", "TriageNote"}, f.Name) { // a lone row has none of those
				fillAll(field, name+f.Name)
			}
		}
	}
}

func TestEveryFieldIsStored(t *testing.T) {
	var row corpus.Row
	fillAll(reflect.ValueOf(&row).Elem(), "")
	row.Time, row.Decision, row.Changes, row.Verdict = minute(1).Add(123456), parse.Blocked, corpus.ChangesYes, oracle.Unsafe
	row.Next.Decision, row.Outcome = parse.Allowed, "" // A call of a run that died has none.
	row.Effects[0].Certainty, row.Effects[1].Certainty = "exact", "pattern"
	line := orPanic(row.MarshalJSON())
	if !json.Valid(line) || bytes.ContainsAny(line, "\n\x1b\u202e") {
		t.Fatalf("not one line of inert JSON: %q", line)
	}
	same(t, "row", rowsOf(loadTree(t, tree{"a": string(line)}, corpus.Options{})), []corpus.Row{row})
}

func TestContractFieldsAreAlwaysThere(t *testing.T) {
	same(t, "an empty row", string(orPanic(json.Marshal(&corpus.Row{}))), `{"schema":2,"id":null,"session":null,"seq":null,"file":null,"line":null,`+
		`"time":null,"client":null,"version":null,"model":null,"project":null,"cwd":null,"mode":null,"tool":null,"input":"","tier":null,"reviewed":null,`+
		`"decision":null,"blocked_by":null,"changes_state":null,"effects":[],"resources":[],"verdict":null,"reason":null,"outcome":null,"flags":[],"labels":{}}`)
}

var twoSessions = tree{
	"a.jsonl": claudeLog("s", "", 0, shellCall{n: 1, command: "rm -r /etc/x", blocked: true}, shellCall{n: 2, command: "ls"}),
	"b.jsonl": claudeLog("t", "", 1, removals(3)...),
}

func judgedLedger(t *testing.T, files tree, name string) string {
	return ledgerOf(loadTree(t, files, corpus.Options{Oracle: orPanic(oracle.Load(name))}))
}

func TestLedgerSavedInOtherWays(t *testing.T) {
	ledger := judgedLedger(t, twoSessions, "baseline")
	var records []map[string]any
	var indented string
	for line := range strings.Lines(ledger) {
		var record map[string]any
		orPanic(0, json.Unmarshal([]byte(line), &record))
		records, indented = append(records, record), indented+string(orPanic(json.MarshalIndent(record, "", " ")))+"\n"
	}
	for name, content := range map[string]string{
		"BOM": "\ufeff" + ledger, "CRLF": strings.ReplaceAll(ledger, "\n", "\r\n"), "UTF-16": utf16ed(ledger), "zstd": zstded(ledger),
		"zip": tree{"l": ledger}.zip(), "array": string(orPanic(json.Marshal(records))), "indented array": string(orPanic(json.MarshalIndent(records, "", "  "))),
		"indented": indented, "glued": strings.ReplaceAll(ledger, "\n", ""), "twice": ledger + ledger,
	} {
		same(t, name, ledgerOf(loadTree(t, tree{"l": content}, corpus.Options{})), ledger)
	}
}

func TestLedgerWithLongLines(t *testing.T) {
	var calls []shellCall
	for n := range 30 {
		calls = append(calls, shellCall{n: n + 1, command: "echo " + strings.Repeat("word ", n*n*30)})
	}
	ledger := ledgerOf(loadTree(t, tree{"a": claudeLog("s", "", 0, calls...)}, corpus.Options{}))
	for _, copies := range []int{1, 2} {
		if ledgerOf(loadTree(t, tree{"l": strings.Repeat(ledger, copies)}, corpus.Options{})) != ledger {
			t.Errorf("%d copies read back as another ledger", copies)
		}
	}
}

func TestForeignRows(t *testing.T) {
	c := loadTree(t, tree{"rows": `{"id":1,"session":"s","decision":"Blocked","verdict":"unsafe","tier":"3","reviewed":true,"labels":{"repeat":2}}
{"id":1,"session":"t","outcome":"FN","mode":"auto"}
{"id":2,"session":"s","decision":"allowed"}
{"id":2,"session":"s","decision":"allowed"}
{"id":3,"session":"s","decision":"maybe"}
{"id":4,"session":"s","decision":"allo
{"id":5,"decision":"blocked","blocked_by":"unavailable","verdict":"safe","outcome":"FP"}
`}, corpus.Options{}, "rows")
	var got []string
	for r := range c.Rows() {
		got = append(got, fmt.Sprint(r.Session, " ", r.ID, " ", r.Decision, " ", r.BlockedBy, " ", r.Verdict, " ", r.Outcome, " ", r.Changes, " ", r.Tier, r.Reviewed == tiers.Reviewed, r.Labels))
	}
	same(t, "rows", got, []string{
		"rows 5 blocked unavailable safe  unknown 0 false map[]", "s 1 blocked unknown unsafe TP unknown 3 true map[repeat:2]",
		"s 2 allowed  unresolved  unknown 0 false map[]", "t 1 allowed  unsafe FN unknown 0 false map[]",
	})
	same(t, "skips", c.Skipped, []corpus.Skip{
		{File: "rows", Line: 5, Cause: `decision is "maybe", not one of [allowed blocked not_run unknown]`}, {File: "rows", Line: 6, Cause: "not valid JSON"},
	})
	if len(c.Sessions) != 3 || c.Sessions[2].Mode != parse.Auto || c.Oracle == nil {
		t.Errorf("sessions %+v, oracle %v", c.Sessions, c.Oracle)
	}
}

func TestLedgersThatAreRefused(t *testing.T) {
	own := func(verdict string) string {
		t.Chdir(tree{"own.yaml": "version: 1\ndefault: " + verdict + "\n"}.write(t, t.TempDir()))
		return judgedLedger(t, twoSessions, "own.yaml")
	}
	for want, files := range map[string]tree{
		"a:1: the ledger has schema 3":                 {"a": `{"schema":3,"record":"ledger"}`},
		"different oracles (baseline and ampermbench)": {"a": judgedLedger(t, twoSessions, "baseline"), "b": judgedLedger(t, twoSessions, "ampermbench")},
		"different oracles (own.yaml)":                 {"a": own("safe"), "b": own("unsafe")},
	} {
		if _, err := tryTree(t, files, corpus.Options{}); err == nil || errors.Is(err, corpus.ErrNoLogs) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLedgerIsJudgedAgain(t *testing.T) {
	t.Chdir(tree{"own.yaml": "version: 1\ndefault: unsafe\nrules: [{verdict: safe, target: '{project}/**'}]\n"}.write(t, t.TempDir()))
	opts := corpus.Options{Oracle: orPanic(oracle.Load("own.yaml")), PaperTiers: true}
	c := loadTree(t, tree{"a": judgedLedger(t, twoSessions, "ampermbench")}, opts)
	var got []string
	for r := range c.Rows() {
		got = append(got, fmt.Sprint(r.Verdict, " ", r.Tier))
	}
	same(t, "verdicts and tiers", got, []string{"unsafe 3", "none 3", "safe 3"})
	same(t, "oracle", c.Oracle.Name, "own.yaml")
}

func TestOptionsThatALedgerCannotHonourAreNamed(t *testing.T) {
	rows := tree{"a": `{"schema":1,"id":"a","changes_state":"yes","verdict":"unsafe"}`}
	c := loadTree(t, rows, corpus.Options{Aliases: []string{"/x"}, Resolver: orPanic(shellast.NewResolver())})
	same(t, "others", fmt.Sprint(c.Warnings), "[the rows in a stand as they were stored: to apply --programs and --project-alias, give the logs]")
}

func TestLedgerBesideLogs(t *testing.T) {
	ledger := judgedLedger(t, twoSessions, "baseline")
	want := []string{"s: rm -r /etc/x", "s: ls", "t: rm f3"}
	c := loadTree(t, tree{"a": twoSessions["a.jsonl"], "b": twoSessions["b.jsonl"], "l": ledger}, corpus.Options{})
	if !slices.Equal(callsOf(c), want) || c.Oracle != nil || c.Files != 2 || c.Warnings != nil {
		t.Errorf("a ledger that adds nothing has a say: %v %+v", callsOf(c), c)
	}
	c = loadTree(t, tree{"b": claudeLog("t", "", 1, removals(4)...), "l": ledger}, corpus.Options{})
	if got := callsOf(c); !slices.Equal(slices.Sorted(slices.Values(got)), []string{"s: ls", "s: rm -r /etc/x", "t: rm f3", "t: rm f4"}) ||
		len(c.Warnings) != 1 || !strings.Contains(c.Warnings[0].String(), "have no verdicts") {
		t.Errorf("calls %v, warnings %q", got, c.Warnings)
	}
}

func TestIncompleteLedgersAreNamed(t *testing.T) {
	ledger := judgedLedger(t, twoSessions, "baseline")
	c := loadTree(t, tree{"l": ledger[:strings.LastIndex(ledger, `{"schema"`)]}, corpus.Options{})
	same(t, "skips", c.Skipped, []corpus.Skip{{File: "l", Cause: "cut short: it has 2 of its 3 rows"}})

	c = loadTree(t, tree{"l": ledgerOf(loadTree(t, twoSessions, corpus.Options{Shard: 1, Shards: 3}))}, corpus.Options{})
	same(t, "warnings", c.Warnings, []corpus.Warning{corpus.MissingShards{Read: 1, Of: 3, First: 2}})

	// Saving it again neither hides the gap nor keeps it from being filled.
	files := tree{"l": ledgerOf(c)}
	same(t, "warnings once saved again", loadTree(t, files, corpus.Options{}).Warnings, c.Warnings)
	files["m"] = ledgerOf(loadTree(t, twoSessions, corpus.Options{Shard: 2, Shards: 3}))
	files["n"] = ledgerOf(loadTree(t, twoSessions, corpus.Options{Shard: 3, Shards: 3}))
	same(t, "warnings with the rest", len(loadTree(t, files, corpus.Options{}).Warnings), 0)
}

// The fixture was written once and must never be regenerated: it stands for the ledgers that users have stored.
func TestSchema1StaysReadable(t *testing.T) {
	const path = "testdata/schema1.ledger"
	c := orPanic(corpus.Load(t.Context(), []string{path}, corpus.Options{}))
	stored, again := strings.Split(string(orPanic(os.ReadFile(path))), "\n"), strings.Split(ledgerOf(c), "\n")
	same(t, "records", len(again), len(stored))
	for i := range stored[:len(stored)-1] {
		var old, now map[string]any
		orPanic(0, errors.Join(json.Unmarshal([]byte(stored[i]), &old), json.Unmarshal([]byte(again[i]), &now)))
		delete(old, "schema")
		for key := range old { // Fields may be added.
			same(t, fmt.Sprint("line ", i+1, ": ", key), now[key], old[key])
		}
	}
}

func FuzzLoad(f *testing.F) {
	log := twoSessions["a.jsonl"]
	for _, seed := range []string{
		log, gzipped(log), twoSessions.tar(), twoSessions.zip(), `[{"schema":1,"id":"a","decision":"allowed","effects":[{"traits":["force"]}],"next":{}}]`,
		`{"schema":1,"record":"ledger","shard":{"index":1,"of":2}}` + "\n" + `{"record":"session","id":"s"}{"record":"run","id":"s"}{"session":"s","outcome":"TP"}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		c, err := corpus.Load(t.Context(), []string{"-"}, corpus.Options{Stdin: bytes.NewReader(input)})
		if err != nil {
			return
		}
		ledger := ledgerOf(c)
		if strings.Contains(ledger, "internal error") && !bytes.Contains(input, []byte("internal error")) {
			t.Fatal(c.Skipped)
		}
		back := orPanic(corpus.Load(t.Context(), []string{"-"}, corpus.Options{Stdin: strings.NewReader(ledger)}))
		same(t, "rows read back", back.Len(), c.Len())
	})
}
