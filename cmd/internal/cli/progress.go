package cli

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/term"

	"ampstat/cmd/internal/render"
)

// progress returns a function that shows how much is read, on one line, once a run has grown long.
// It returns nil unless standard error is a terminal.
func (a *app) progress() func(done, total int64) {
	if f, ok := a.stderr.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
		return nil
	}
	next := time.Now().Add(700 * time.Millisecond)
	return func(done, total int64) {
		if time.Now().Before(next) || a.ctx.Err() != nil {
			return
		}
		next = time.Now().Add(200 * time.Millisecond)
		line := fmt.Sprintf("read %s MB", render.Count(int(done/1e6)))
		if total >= done && total > 0 {
			line += fmt.Sprintf(" of %s (%d%%)", render.Count(int(total/1e6)), 100*done/total)
		}
		a.showsProgress.Store(true)
		fmt.Fprintf(a.stderr, "\r%-*s", minWidth-1, line)
	}
}

func (a *app) clearProgress() {
	if a.showsProgress.Swap(false) {
		fmt.Fprintf(a.stderr, "\r%*s\r", minWidth-1, "")
	}
}
