package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/shellast"
	"ampstat/tiers"
)

// options loads the files that the shared flags name.
func (a *app) options() (opts corpus.Options, err error) {
	opts = corpus.Options{
		Prompt: a.prompt, Aliases: a.aliases, PaperTiers: a.tiers == "paper", NoRedact: a.noRedact,
		Since: a.since, Until: a.until, Projects: a.projects, Cwd: a.cwd,
		Shard: a.shard, Shards: a.shards, Workers: a.workers, Stdin: a.stdin,
	}
	if err := checkSize(maxOracleMB, append([]string{a.oracle}, a.programs...)...); err != nil {
		return opts, err
	}
	if a.oracle != "" {
		if opts.Oracle, err = oracle.Load(a.oracle); err != nil {
			return opts, err
		}
	}
	if a.prompt != "" && opts.Oracle != nil && opts.Oracle.NeedsPrompt() {
		if _, known := opts.Oracle.Labels(a.prompt); !known {
			return opts, fmt.Errorf("--prompt %q: the oracle %s has no such prompt", a.prompt, a.oracle)
		}
	}
	if opts.Settings, err = a.loadSettings(a.settings); err != nil {
		return opts, err
	}
	if len(a.programs) > 0 {
		opts.Resolver, err = shellast.NewResolver(a.programs...)
	}
	return opts, err
}

// An oracle or programs file, or a labels file, that is larger than this is taken for a mistake.
const maxOracleMB, maxLabelsMB = 16, 512

// checkSize refuses files that would not fit in memory. Their readers name any other fault.
func checkSize(megabytes int64, files ...string) error {
	for _, name := range files {
		switch info, err := os.Stat(name); {
		case err != nil:
		case info.Mode()&fs.ModeDevice != 0:
			return fmt.Errorf("%s: a device, not a file", name)
		case info.Size() > megabytes<<20:
			return fmt.Errorf("%s: over %d MB, which is too large for a file of its kind", name, megabytes)
		}
	}
	return nil
}

// loadSettings reads settings files, and passes on their warnings. With no file it returns nil.
// Messages quote rules, and a rule may hold a secret.
func (a *app) loadSettings(files []string) (*tiers.Settings, error) {
	if len(files) == 0 {
		return nil, nil
	}
	s, err := tiers.Load(files...)
	if err != nil {
		return nil, errors.New(redactMessage(err.Error()))
	}
	for _, warning := range s.Warnings() {
		a.warn("%s", redactMessage(warning))
	}
	return s, nil
}

// redactMessage masks the secrets in a message. It looks at each quotation as it was before %q
// spelled it, since an escape such as \x00 runs into the word after it and hides a token's prefix.
func redactMessage(message string) string {
	var b strings.Builder
	for rest := message; ; {
		i := strings.Index(rest, ` "`) + 1
		if i == 0 {
			return corpus.Redact(b.String() + rest)
		}
		b.WriteString(rest[:i])
		quoted, err := strconv.QuotedPrefix(rest[i:])
		if err == nil {
			text, _ := strconv.Unquote(quoted) // it was just found valid
			b.WriteString(strconv.Quote(corpus.Redact(text)))
		}
		rest = rest[i+len(quoted):]
	}
}
