package corpus

import (
	"io"
	"time"

	"ampstat/oracle"
	"ampstat/shellast"
	"ampstat/tiers"
)

// Options say how logs are read and judged. The zero value gives rows with no verdicts.
type Options struct {
	Oracle   *oracle.Oracle
	Prompt   string   // the prompt id of logs that are in no run folder
	Cwd      string   // the project of sessions whose logs state none
	Aliases  []string // folders that count as the project
	Settings *tiers.Settings
	// PaperTiers puts every shell call in Tier 3.
	PaperTiers bool
	Resolver   *shellast.Resolver
	NoRedact   bool
	// MaskLater leaves the secrets in sessions, for a caller that masks what it shows with Corpus.Masker.
	MaskLater bool
	// KeepMasker lets Corpus.Masker know the secrets of sessions that are masked, for texts from elsewhere.
	KeepMasker bool
	// FullText gives rows enough for a person to judge them: a long Prompt, and in Input an edit's text after its path.
	FullText bool

	// Calls outside [Since, Until), or of other projects, are analysed as history but give no rows.
	Since, Until time.Time
	Projects     []string // folders, base names or globs

	// Shard, from 1, is the part of Shards to read. With Shards at 0 all is read.
	Shard, Shards int
	Workers       int       // 0 for one a core
	Stdin         io.Reader // for the path "-"
	// Progress is called from one goroutine at a time, with bytes read and bytes in all.
	Progress func(done, total int64)
}
