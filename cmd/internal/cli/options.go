package cli

import (
	"cmp"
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

// loadFiles reads the files that the shared flags name.
func (a *app) loadFiles() (err error) {
	a.reading.PaperTiers, a.reading.Stdin = a.tiers == "paper", a.stdin
	err = cmp.Or(a.loadMeta(), a.loadTriage(), checkSize(maxOracleMB, a.programs...), a.loadOracle(a.oracle))
	if err == nil {
		a.reading.Settings, err = a.loadSettings(a.settings)
	}
	if err == nil && len(a.programs) > 0 {
		a.reading.Resolver, err = shellast.NewResolver(a.programs...)
	}
	return err
}

// loadOracle makes the named oracle the one that judges, unless the name is empty.
func (a *app) loadOracle(name string) error {
	if err := checkSize(maxOracleMB, name); err != nil || name == "" {
		return err
	}
	o, err := oracle.Load(name)
	if err != nil {
		return err
	}
	a.oracle, a.reading.Oracle = name, o
	if prompt := a.reading.Prompt; prompt != "" && o.NeedsPrompt() {
		if _, known := o.Labels(prompt); !known {
			return fmt.Errorf("--prompt %q: the oracle %s has no such prompt", prompt, name)
		}
	}
	return nil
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
