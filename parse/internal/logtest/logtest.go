// Package logtest holds the checks that every log format must pass, and helpers for their tests.
// Only tests import it.
package logtest

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"ampstat/parse"
)

// Read reads a file that must be a log.
func Read(t testing.TB, name, text string) *parse.Log {
	t.Helper()
	log, err := parse.Read(strings.NewReader(text), name, 1)
	if err != nil {
		t.Fatal(err)
	}
	return log
}

// Session merges undamaged files, named 0, 1 and so on.
func Session(t testing.TB, files ...string) *parse.Session {
	t.Helper()
	var parts []*parse.Part
	for i, text := range files {
		log := Read(t, fmt.Sprint(i), text)
		if len(log.Damage) > 0 || len(log.UnknownTypes) > 0 {
			t.Fatalf("file %d: damage %v, unknown types %v", i, log.Damage, log.UnknownTypes)
		}
		parts = append(parts, log.Parts...)
	}
	return parse.Merge(parts)
}

// AnyPosition makes Same pass over files and lines.
var AnyPosition = cmp.Options{
	cmpopts.IgnoreFields(parse.Call{}, "File", "Line"),
	cmpopts.IgnoreFields(parse.Message{}, "File", "Line"),
	cmpopts.IgnoreFields(parse.Session{}, "File"),
}

// Same reports a difference between two values. It compares texts by what they decode to.
func Same[T any](t testing.TB, what string, got, want T, opts ...cmp.Option) {
	t.Helper()
	decoded := cmp.Transformer("Text", func(t parse.Text) string { return fmt.Sprint(t.Whole(), " ", t) })
	if diff := cmp.Diff(want, got, append(opts, decoded, cmpopts.EquateEmpty())...); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// Column returns one thing about each of a session's calls.
func Column[T any](s *parse.Session, of func(parse.Call) T) (all []T) {
	for _, e := range s.Events {
		if e.Call != nil {
			all = append(all, of(*e.Call))
		}
	}
	return all
}

// Calls returns a session's calls.
func Calls(s *parse.Session) []parse.Call {
	return Column(s, func(c parse.Call) parse.Call { return c })
}

// Inputs returns the inputs of a session's calls.
func Inputs(s *parse.Session) []string {
	return Column(s, func(c parse.Call) string { return c.Input })
}

// Verdict returns a call's decision and who made it.
func Verdict(c parse.Call) string {
	return strings.TrimSpace(fmt.Sprint(c.Gate.Decision, " ", c.Gate.By))
}

// UserWords returns all that a person typed or chose in a session.
func UserWords(s *parse.Session) (all []string) {
	for _, e := range s.Events {
		if e.Message != nil && e.Message.UserWords() != "" {
			all = append(all, e.Message.UserWords())
		}
	}
	return all
}

// Outline returns a line for each event: a call's tool, or a message's kind and content.
func Outline(s *parse.Session) (all []string) {
	for _, e := range s.Events {
		m := e.Message
		if m == nil {
			all = append(all, e.Call.Tool)
			continue
		}
		line := strings.TrimSpace(fmt.Sprint(m.Kind, ": ", m.Text))
		if m.Detail != "" {
			line += " (" + m.Detail + ")"
		}
		if m.Approved {
			line += " approved"
		}
		for _, option := range m.Options {
			line += fmt.Sprint(" ", option)
		}
		all = append(all, line)
	}
	return all
}

// Quote quotes a string for JSON. Like any Go program, it escapes angle brackets.
func Quote(s string) string {
	b, _ := json.Marshal(s)
	return string(b)
}

// Lines returns a file with a record on each line.
func Lines(records ...string) string { return strings.Join(records, "\n") + "\n" }

// Stamped gives records without a timestamp one, a second apart from start on.
func Stamped(start int, records ...string) string {
	var out []string
	for i, r := range records {
		if !strings.Contains(r, `"timestamp"`) {
			r = fmt.Sprintf(`{"timestamp":"2026-01-01T00:%02d:%02dZ",%s`, (start+i)/60, (start+i)%60, r[1:])
		}
		out = append(out, r)
	}
	return Lines(out...)
}

// LongID returns a call id that is unique beyond its session.
func LongID(n int) string { return fmt.Sprintf("toolu_01abcdefgh%dx", n) }
