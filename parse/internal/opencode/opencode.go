// Package opencode reads OpenCode's exports and the events of opencode run --format json, as
// versions 1 and 2 write them.
package opencode

import (
	"cmp"
	"strings"
	"time"

	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// Client declares OpenCode's logs.
var Client = reader.Client{
	Name:    "opencode",
	Formats: []reader.Format{{Match: match, Open: reader.EachAlone(read), Document: true}},
}

func match(rec scan.Record) (reader.Head, bool) {
	if session := rec.Get("sessionID").Str; session != "" { // This is an event of opencode run.
		return reader.Head{Session: session}, rec.Member("part").IsObject() ||
			rec.Has("error") && rec.Has("timestamp") && strings.HasPrefix(session, "ses_")
	}
	h := reader.Head{Session: rec.Get("info.id").Str, Parent: rec.Get("info.parentID").Str}
	message := rec.First("messages")
	return h, h.Session != "" && rec.Has("info.directory", "info.location.directory") ||
		message.Has("info") && message.Member("parts").IsArray()
}

// A sessionReader reads one export, or one event.
type sessionReader struct {
	p        *reader.Part
	version  string
	cwd      string
	forkTime time.Time // A fork's messages from before this are copies.

	// These describe the message being read.
	messageID, model string
	at               time.Time
}

func read(f *reader.File, rec scan.Record) {
	h, _ := match(rec)
	p := f.Part(h.Session)
	p.Stream, p.Project = !rec.Has("info"), cmp.Or(p.Project, firstFolder(rec))
	p.SetParent(h.Parent)
	s := sessionReader{p: p, version: rec.Get("info.version").Str, cwd: p.Project}
	s.at = p.Advance(rec, rec.Get("info.time.created", "timestamp"), false)
	if origin := rec.Get("info.fork.sessionID").Str; origin != "" {
		p.ForkedFrom, s.forkTime = origin, s.at
	}
	s.messageID = rec.Get("part.messageID").Str
	s.piece(rec.Member("part"))
	for message := range rec.Items("messages") {
		s.message(message)
	}
}

// firstFolder returns the folder that a session began in. Its header has the one it moved to last.
func firstFolder(export scan.Record) string {
	for message := range export.Items("messages") {
		if message.Get("type").Str == "location-switched" {
			return message.Get("previous.location.directory").Str
		}
	}
	return export.Get("info.directory", "info.location.directory").Str
}

func (s *sessionReader) inherited() bool { return !s.at.IsZero() && s.at.Before(s.forkTime) }

// message reads a message. Version 1 keeps its details under "info", and version 2 at the top.
func (s *sessionReader) message(message scan.Record) {
	info := message
	if message.Has("info") {
		info = message.Member("info")
	}
	s.messageID, s.model = info.Get("id").Str, info.Get("modelID", "model.id").Str
	s.at = reader.TimeOf(info.Get("time.created"))
	s.p.Advance(message, info.Get("time.created"), s.inherited())
	switch info.Get("role", "type").Str {
	case "user":
		words := []string{reader.WithoutMachineText(message.Get("text").Str)}
		for piece := range message.Items("parts") {
			if isText(piece) {
				words = append(words, reader.WithoutMachineText(piece.Get("text").Str))
			}
		}
		s.prompt(strings.Join(words, "\n"))
	case "shell": // The user ran a command.
		s.prompt(message.Get("command").Str)
	case "location-switched":
		s.cwd = message.Get("location.directory").Str
		s.p.AddDir(s.cwd)
	default:
		for piece := range message.Items("parts", "content") {
			s.piece(piece)
		}
	}
}

func (s *sessionReader) prompt(text string) {
	if s.p.Parent == "" {
		s.p.Prompt(s.messageID, strings.TrimSpace(text))
	}
}

func isText(piece scan.Record) bool {
	return piece.Get("type").Str == "text" && !piece.Get("synthetic").Bool()
}

// piece reads what OpenCode calls a part of the agent's message: a text or a tool call.
func (s *sessionReader) piece(piece scan.Record) {
	switch {
	case isText(piece) && s.p.Parent == "":
		s.p.AgentText(cmp.Or(s.messageID, piece.Get("id").Str), piece.Get("text").Str)
	case piece.Member("state").IsObject() && piece.Member("tool", "name").IsString():
		s.call(piece)
	}
}
