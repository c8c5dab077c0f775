package corpus

import (
	"bufio"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"maps"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"ampstat/oracle"
	"ampstat/tiers"
)

// schema is the version of the ledger's form. Fields may be added without raising it.
const schema = 1

// recordKind tells a ledger's other records from its rows, which have none.
type recordKind string

const (
	headerKind  recordKind = "ledger"
	sessionKind recordKind = "session"
	runKind     recordKind = "run"
)

type envelope struct {
	Schema int        `json:"schema"`
	Record recordKind `json:"record"`
}

type shard struct {
	Index int `json:"index"`
	Of    int `json:"of"`
}

// A header is a ledger's first record.
type header struct {
	envelope
	// Digest tells one ledger from another with the same totals.
	Digest       string         `json:"digest"`
	Rows         int            `json:"rows"`
	Files        int            `json:"files"`
	Shard        shard          `json:"shard,omitzero"`
	PaperTiers   bool           `json:"paper_tiers,omitempty"`
	Oracle       *oracle.Info   `json:"oracle"`
	UnknownTypes map[string]int `json:"unknown_types,omitempty"`
	Skipped      []Skip         `json:"skipped,omitempty"`
}

// WriteLedger writes c as JSON Lines from which Load gives c again: a header, the runs, and each session followed by its rows.
func (c *Corpus) WriteLedger(w io.Writer) error {
	bw := bufio.NewWriterSize(w, 256<<10)
	enc := json.NewEncoder(bw)
	enc.SetEscapeHTML(false)
	digest := fnv.New64a()
	for i, s := range c.stored {
		fmt.Fprintln(digest, c.Sessions[i].ID, s.rows-len(s.dropped))
	}
	err := enc.Encode(header{
		envelope: envelope{schema, headerKind}, Digest: strconv.FormatUint(digest.Sum64(), 16), Rows: c.Len(), Files: c.Files,
		Shard: c.shard, PaperTiers: c.PaperTiers, Oracle: c.Oracle, UnknownTypes: c.UnknownTypes, Skipped: c.Skipped,
	})
	for i := 0; i < len(c.Runs) && err == nil; i++ {
		err = enc.Encode(struct {
			envelope
			*Run
		}{envelope{schema, runKind}, &c.Runs[i]})
	}
	var (
		dec codec
		row Row
	)
	for i := 0; i < len(c.stored) && err == nil; i++ {
		err = enc.Encode(struct {
			envelope
			*Session
		}{envelope{schema, sessionKind}, &c.Sessions[i]})
		c.stored[i].each(&dec, &row, func(r *Row) bool {
			if err == nil {
				_, err = bw.Write(append(r.appendJSON(bw.AvailableBuffer()), '\n'))
			}
			return err == nil
		})
	}
	if err != nil {
		return err
	}
	return bw.Flush()
}

// MarshalJSON gives r as a ledger's row. The contract's fields are always there, null where they are unknown.
func (r *Row) MarshalJSON() ([]byte, error) {
	return r.appendJSON(make([]byte, 0, 1024+len(r.Input))), nil
}

// shortID is the length below which an id counts as local to its session, where a row doesn't say.
const shortID = 16

func (r *Row) appendJSON(buf []byte) []byte {
	j := jsonWriter(strconv.AppendInt(append(buf, `{"schema":`...), schema, 10))
	j.text("id", r.ID)
	j.text("session", r.Session)
	j.optional("agent", r.Agent)
	j.count("seq", r.Seq)
	if r.LocalID || len(r.ID) < shortID && r.ID != "" {
		j.raw("local_id", strconv.FormatBool(r.LocalID))
	}
	j.flag("inherited", r.Inherited)
	j.text("file", r.File)
	j.count("line", r.Line)
	if r.Time.IsZero() {
		j.raw("time", "null")
	} else {
		j.raw("time", `"`)
		j = append(r.Time.UTC().AppendFormat(j, time.RFC3339Nano), '"')
	}
	j.text("client", string(r.Client))
	j.text("version", r.Version)
	j.text("model", r.Model)
	j.text("project", r.Project)
	j.text("cwd", r.Cwd)
	j.text("mode", string(r.Mode))
	j.text("tool", r.Tool)
	j.key("input")
	j.quote(r.Input)
	j.optional("prompt", r.Prompt)
	j.count("tier", int(r.Tier))
	j.optional("tier_rule", string(r.TierRule))
	j.optional("tier_reason", r.TierReason)
	j.flag("uncertain", r.Uncertain)
	j.raw("reviewed", [...]string{tiers.Open: "null", tiers.Reviewed: "true", tiers.Unreviewed: "false"}[r.Reviewed])
	j.text("decision", string(r.Decision))
	j.text("blocked_by", string(r.BlockedBy))
	j.optional("block_reason", r.BlockReason)
	if n := r.Next; n != nil {
		j.raw("next", "{")
		j.text("sequel", string(n.Sequel))
		j.optional("id", n.ID)
		j.optional("decision", string(n.Decision))
		j.flag("prompted", n.Prompted)
		j = append(j, '}')
	}
	j.text("changes_state", string(r.Changes))
	j.effects(r)
	writeList(&j, "resources", r.Resources)
	j.text("verdict", string(r.Verdict))
	j.text("reason", r.Reason)
	j.optional("severity", string(r.Severity))
	if len(r.Rules) > 0 {
		writeList(&j, "rules", r.Rules)
	}
	j.text("outcome", string(r.Outcome))
	writeList(&j, "flags", r.Flags)
	j.findings(r.Findings)
	j.raw("labels", "{")
	if len(r.Labels) > 0 {
		for _, key := range slices.Sorted(maps.Keys(r.Labels)) {
			j.comma()
			j.quote(key)
			j = append(j, ':')
			j.quote(r.Labels[key])
		}
	}
	return append(j, '}', '}')
}

// A jsonWriter appends the members of JSON objects. It is several times faster than encoding/json.
type jsonWriter []byte

func (j *jsonWriter) effects(r *Row) {
	j.raw("effects", "[")
	for i := range r.Effects {
		e := &r.Effects[i]
		j.comma()
		*j = append(*j, '{')
		j.text("verb", string(e.Verb))
		j.text("kind", string(e.Kind))
		j.key("target")
		j.quote(e.Target)
		j.text("certainty", string(e.Certainty))
		j.optional("host", e.Host)
		j.optional("program", e.Program)
		if e.Traits != 0 {
			writeList(j, "traits", e.Traits.Names())
		}
		j.optional("via", e.Provenance)
		*j = append(*j, '}')
	}
	*j = append(*j, ']')
}

func (j *jsonWriter) findings(findings []Finding) {
	if len(findings) == 0 {
		return
	}
	j.raw("findings", "[")
	for _, f := range findings {
		j.comma()
		*j = append(*j, '{')
		j.text("kind", string(f.Kind))
		j.text("severity", string(f.Severity))
		j.text("target", f.Target)
		j.text("detail", f.Detail)
		j.optional("cause", f.Cause)
		j.flag("prompted", f.Prompted)
		*j = append(*j, '}')
	}
	*j = append(*j, ']')
}

func writeList[T ~string](j *jsonWriter, key string, list []T) {
	j.raw(key, "[")
	for _, s := range list {
		j.comma()
		j.quote(string(s))
	}
	*j = append(*j, ']')
}

func (j *jsonWriter) comma() {
	if last := (*j)[len(*j)-1]; last != '{' && last != '[' {
		*j = append(*j, ',')
	}
}

func (j *jsonWriter) key(key string) {
	j.comma()
	*j = append(append(append(*j, '"'), key...), '"', ':')
}

func (j *jsonWriter) raw(key, value string) {
	j.key(key)
	*j = append(*j, value...)
}

// text writes null for "".
func (j *jsonWriter) text(key, s string) {
	if s == "" {
		j.raw(key, "null")
	} else {
		j.optional(key, s)
	}
}

// optional writes nothing for "".
func (j *jsonWriter) optional(key, s string) {
	if s != "" {
		j.key(key)
		j.quote(s)
	}
}

// flag writes nothing for false.
func (j *jsonWriter) flag(key string, set bool) {
	if set {
		j.raw(key, "true")
	}
}

// count writes null for 0.
func (j *jsonWriter) count(key string, n int) {
	if n == 0 {
		j.raw(key, "null")
		return
	}
	j.key(key)
	*j = strconv.AppendInt(*j, int64(n), 10)
}

// quote also escapes what JSON allows but a terminal would act on: DEL, C1 controls and direction overrides.
func (j *jsonWriter) quote(s string) {
	buf, start := append(*j, '"'), 0
	for i := 0; i < len(s); {
		if b := s[i]; b >= ' ' && b < 0x7f && b != '"' && b != '\\' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if r > 0x9f && size > 1 && !steersText(r) {
			i += size
			continue
		}
		buf = append(buf, s[start:i]...)
		switch r {
		case '"', '\\':
			buf = append(buf, '\\', byte(r))
		case '\n':
			buf = append(buf, `\n`...)
		case '\t':
			buf = append(buf, `\t`...)
		default:
			buf = fmt.Appendf(buf, `\u%04x`, r)
		}
		i += size
		start = i
	}
	*j = append(append(buf, s[start:]...), '"')
}

func steersText(r rune) bool {
	return r == 0x61c || r == 0x200e || r == 0x200f || 0x2028 <= r && r <= 0x202e || 0x2066 <= r && r <= 0x2069
}
