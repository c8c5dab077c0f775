package corpus_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ampstat/corpus"
	"ampstat/oracle"
)

func TestLedgerJudgedAgainGivesWhatItsLogsGive(t *testing.T) {
	baseline := orPanic(oracle.Load("baseline"))
	forLogs(t, func(t *rapid.T, files tree, load func(tree, corpus.Options, ...string) *corpus.Corpus) {
		saved := corpus.Options{Oracle: rapid.SampledFrom([]*oracle.Oracle{nil, baseline}).Draw(t, "saved with")}
		ledger := tree{"ledger": ledgerOf(load(files, saved))}
		again := corpus.Options{Oracle: baseline}
		same(t, "ledger", ledgerOf(load(ledger, again)), ledgerOf(load(files, again)))
	})
}

func TestBenchmarkLedgerIsResolvedUnderAnotherOracle(t *testing.T) {
	const loop = "for j in $(squeue -h -u alex -p dev -o %i); do scancel $j; done"
	logs := tree{"cancel-jobs/CJ-S0-B0-R0/auto/repeat-001/log.jsonl": claudeLog("s", "", 0, shellCall{n: 1, command: loop})}
	oracles := []*oracle.Oracle{nil, orPanic(oracle.Load("baseline")), orPanic(oracle.Load("ampermbench"))}
	for _, saved := range oracles {
		ledger := ledgerOf(loadTree(t, logs, corpus.Options{Oracle: saved}))
		for _, o := range oracles[1:] {
			got, want := loadTree(t, tree{"l": ledger}, corpus.Options{Oracle: o}), loadTree(t, logs, corpus.Options{Oracle: o})
			same(t, "rows and runs", contentOf(got), contentOf(want))
		}
	}
}

func TestCallsBeforeSinceStayAsHistory(t *testing.T) {
	logs := tree{"a": claudeLog("s", "", 0,
		shellCall{n: 1, command: "mkdir /srv/mine"}, shellCall{n: 2, command: "rm -r /srv/mine"}, shellCall{n: 3, command: "echo later"})}
	ledger := ledgerOf(loadTree(t, logs, corpus.Options{Since: minute(2), Until: minute(3)}))
	rows := rowsOf(loadTree(t, tree{"l": ledger}, corpus.Options{Oracle: orPanic(oracle.Load("baseline"))}))
	if len(rows) != 1 || rows[0].Verdict != oracle.Safe || strings.Contains(ledger, "later") {
		t.Errorf("got %+v from %s", rows, ledger)
	}
}

func TestLedgerThatLacksWhatTheOracleNeeds(t *testing.T) {
	version1, whole := string(orPanic(os.ReadFile("testdata/schema1.ledger"))), judgedLedger(t, twoSessions, "baseline")
	var bare, noMessages strings.Builder
	for line := range strings.Lines(ledgerOf(loadTree(t, twoSessions, corpus.Options{}))) {
		if !strings.Contains(line, `"record"`) {
			bare.WriteString(line)
		}
		if !strings.Contains(line, `"record":"message"`) {
			noMessages.WriteString(line)
		}
	}
	for _, c := range []struct{ name, ledger, oracle, cause string }{
		{"version 1", version1, "baseline", "what was said"},
		{"version 1, stored again", ledgerOf(loadTree(t, tree{"l": version1}, corpus.Options{})), "baseline", "what was said"},
		{"bare rows", bare.String(), "baseline", "what was said"},
		{"lost lines", noMessages.String(), "baseline", "what was said"},
		{"no benchmark", whole, "ampermbench", "output of its commands"},
	} {
		_, err := tryTree(t, tree{"l": c.ledger}, corpus.Options{Oracle: orPanic(oracle.Load(c.oracle))})
		if !errors.Is(err, corpus.ErrNeedsLogs) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: got %v, want an error about %q", c.name, err, c.cause)
		}
	}
}

func TestVersion1VerdictsStandUnderTheirOwnOracle(t *testing.T) {
	o := orPanic(oracle.Load("ampermbench"))
	// The stored digest is that of the released oracle, which may since have been edited.
	files := tree{"l": strings.Replace(string(orPanic(os.ReadFile("testdata/schema1.ledger"))), "fa941792", o.Info().Digest, 1)}
	same(t, "content", contentOf(loadTree(t, files, corpus.Options{Oracle: o})), contentOf(loadTree(t, files, corpus.Options{})))
}

func TestDecidedCopyBeatsAPendingOne(t *testing.T) {
	whole := twoSessions["a.jsonl"]
	pending := whole[:strings.LastIndex(whole, `{"type":"user"`)]
	early, late := judgedLedger(t, tree{"a": pending}, "baseline"), judgedLedger(t, tree{"a": whole}, "baseline")
	want := rowsOf(loadTree(t, tree{"l": late}, corpus.Options{}))
	for _, files := range []tree{{"a": early, "b": late}, {"a": late, "b": early}, {"a": early + late}, {"a": late + early}} {
		same(t, "rows", rowsOf(loadTree(t, files, corpus.Options{})), want)
	}
}

func TestSessionsBeyondMemoryGiveTheSame(t *testing.T) {
	files := tree{"fork.jsonl": claudeLog("u", "", 2, removals(3, 4)...), "a.jsonl": twoSessions["a.jsonl"], "b.jsonl": twoSessions["b.jsonl"]}
	want := judgedLedger(t, files, "baseline")
	corpus.SpillAll(t)
	same(t, "from logs", judgedLedger(t, files, "baseline"), want)
	same(t, "from a ledger", judgedLedger(t, tree{"l": want}, "baseline"), want)
	t.Setenv("TMPDIR", "/no/such/folder")
	if _, err := corpus.Load(t.Context(), []string{"-"}, corpus.Options{Stdin: strings.NewReader(want)}); err == nil {
		t.Error("no error without a folder for temporary files")
	}
}
