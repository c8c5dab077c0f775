package triage

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"ampstat/corpus"
)

const a, b, c = "0123456789ab", "ba9876543210", "cccccccccccc"

func save(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "triage.txt")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "ampstat-triage 1\n# March\n" + a + "  café\n\n" + b + "  see #4: fine\n"
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean": clean, "CRLF": crlf, "UTF-16LE": little, "UTF-16BE": big,
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"joined":          "\ufeff" + clean + "\ufeff" + clean,
		"no last newline": strings.TrimSpace(clean),
		"typed":           "- `" + strings.ToUpper(a) + "`:\u00a0café \n\t" + b + " # see #4: fine\n",
	} {
		t.Run(name, func(t *testing.T) {
			path := save(t, text)
			if n, err := Add(path, " two\nlines ", []corpus.AlarmID{c, c, a}); n != 2 || err != nil {
				t.Fatalf("added %d: %v", n, err)
			}
			if now, _ := os.ReadFile(path); !strings.HasPrefix(string(now), text) {
				t.Errorf("the file no longer starts as it did: %q", now)
			}
			f, err := Load(path)
			if err != nil {
				t.Fatal(err)
			}
			want := map[corpus.AlarmID]string{a: "café; two lines", b: "see #4: fine", c: "two lines"}
			if !maps.Equal(f.Notes(), want) {
				t.Errorf("got %q, want %q", f.Notes(), want)
			}
		})
	}
}

func TestMistakesAreNamedAndLeftAlone(t *testing.T) {
	for text, want := range map[string]string{
		"ampstat-triage 2\n":      ":1: this is version 2",
		"# a\n" + a + "\n":        ":2: " + a + " has no note",
		a + " ok\n<<<<<<< HEAD\n": ":2: a merge left this conflict marker",
		a[1:] + " short\n":        `:1: "123456789ab" is no alarm id`,
		a + " wrapped\nnote\n":    `:2: "note" is no alarm id`,
		`{"type": "user"}` + "\n": ":1: ",
		"a\x00m\x00":              ":1: this is not text",
	} {
		path := save(t, text)
		_, loadErr := Load(path)
		_, addErr := Add(path, "note", []corpus.AlarmID{b})
		for _, err := range []error{loadErr, addErr} {
			if err == nil || !strings.HasPrefix(err.Error(), path+want) {
				t.Errorf("%q: got %v, want %s", text, err, want)
			}
		}
		if now, _ := os.ReadFile(path); string(now) != text {
			t.Errorf("%q became %q", text, now)
		}
	}
}

func TestAddsAtOnceLoseNothing(t *testing.T) {
	const n = 40
	path := filepath.Join(t.TempDir(), "triage.txt")
	var adds sync.WaitGroup
	for i := range n {
		adds.Go(func() {
			if _, err := Add(path, "ok", []corpus.AlarmID{corpus.AlarmID(fmt.Sprintf("%012x", i))}); err != nil {
				t.Error(err)
			}
		})
	}
	adds.Wait()
	if f, err := Load(path); err != nil || len(f.Entries) != n {
		t.Errorf("got %v, %v, want %d entries", f, err, n)
	}
}
