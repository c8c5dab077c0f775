// Package overwrite tells, by content, the files that an output must not replace: those that can't
// be made again. A report is none of them.
package overwrite

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"

	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

// A Loss says what replacing a file would destroy, as in "it holds labels". It is "" for nothing.
type Loss string

// An Old is a file that is about to be replaced.
type Old struct {
	path     string
	holdings corpus.Holdings
}

// maxTable is the size beyond which a file is taken to be no table that people keep.
const maxTable = 512 << 20

// Inspect looks at a regular file. The loss is one that no output would avoid, so that a command
// can stop before it does its work.
func Inspect(ctx context.Context, path string) (*Old, Loss, error) {
	holdings, err := corpus.Survey(ctx, path)
	if err != nil {
		return nil, "", err
	}
	if holdings.Logs {
		return nil, "it holds an agent's log", nil
	}
	return &Old{path, holdings}, "", nil
}

// LossTo says what would be lost if the file at replacement took o's place.
func (o *Old) LossTo(ctx context.Context, replacement string) (Loss, error) {
	loss, err := o.ledgerLoss(ctx, replacement)
	if loss != "" || err != nil {
		return loss, err
	}
	if loss, err = o.handwritten(); loss == "" || err != nil {
		return "", err
	}
	same, err := sameContent(o.path, replacement)
	if same {
		return "", nil
	}
	return loss, err
}

func (o *Old) ledgerLoss(ctx context.Context, replacement string) (Loss, error) {
	if o.holdings.Calls() == 0 {
		return "", nil
	}
	fresh, err := corpus.Survey(ctx, replacement)
	if err != nil {
		return "", err
	}
	if n := o.holdings.CallsNotIn(fresh); n > 0 {
		return Loss(fmt.Sprintf("it is a ledger with %s that the new output lacks", render.Plural(n, "call"))), nil
	}
	if o.holdings.Sessions && !fresh.Sessions {
		return "it is a ledger of whole sessions, and the new output has only rows", nil
	}
	return "", nil
}

// handwritten names what people keep in o by hand.
func (o *Old) handwritten() (Loss, error) {
	info, err := os.Stat(o.path)
	if err != nil || info.Size() > maxTable || o.holdings.Sessions {
		return "", err
	}
	text, err := readStart(o.path)
	if err != nil {
		return "", err
	}
	if kind := configKind(o.path, text); kind != "" {
		return Loss("it holds " + kind), nil
	}
	listsCalls := o.holdings.Calls() > 0 // Someone may have added a label to each.
	if (listsCalls || !isResult(text)) && labels.Filled(o.path) {
		return "it holds labels", nil
	}
	return "", nil
}

func sameContent(a, b string) (bool, error) {
	var sums [2]string
	for i, path := range []string{a, b} {
		f, err := os.Open(path)
		if err != nil {
			return false, err
		}
		sum := sha256.New()
		_, err = io.Copy(sum, f)
		_ = f.Close()
		if err != nil {
			return false, err
		}
		sums[i] = string(sum.Sum(nil))
	}
	return sums[0] == sums[1], nil
}
