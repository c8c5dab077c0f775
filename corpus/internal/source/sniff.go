package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"ampstat/corpus/internal/runs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ampstat/parse"
)

// These are the causes to report for a file that should have been a log.
var (
	errNotLog   = errors.New("the file is no agent log or ledger")
	errNotText  = fmt.Errorf("%w: it is not UTF-8, or UTF-16 with a byte order mark", errNotLog)
	errNoRecord = errors.New("it starts like a log, but has no whole record")
)

// plainFile looks at an item that is no container, and keeps it if it is of use.
func (sc *scan) plainFile(it item, p *peeker) error {
	if name := uncompressedName(it.Name); runs.IsFile(name) || runs.IsTrialFile(name, p.head) {
		in, err := sc.input(&it, p)
		sc.runFiles = append(sc.runFiles, in)
		sc.hasTranscript = true
		return err
	}
	head, isLog, isLedger := sc.sniff(it, p)
	_, isChunk := chunkBase(it.Name)
	isBinary := bytes.IndexByte(decode(p.head[:min(len(p.head), 512)]), 0) >= 0
	var ifNotLog error
	switch {
	case !isLedger && !isChunk && head.Session == "" && isTextTranscript(it, p.head, isLog):
		return errTextFormat // Any JSON that it quotes is not all of it.
	case !isLog && !isLedger && looksLikeTranscript(it.Name, p.head):
		ifNotLog, sc.hasTranscript = errUnknownFormat, true
	case isBinary && !isLog && (it.named || hasLogExtension(it.Name)):
		ifNotLog = errNotText
	case it.named && len(p.head) > 0:
		ifNotLog = errNotLog
	case isLog:
		ifNotLog = errNoRecord
	}
	sc.hasTranscript = sc.hasTranscript || isLog
	// The reader has the last word on what the user named, and on a log whose start is all noise.
	doubtful := p.err == nil && namedLikeLog(it.Name) || it.named && len(p.head) > 0 && !isBinary
	if !isLog && !isLedger && !isChunk && !doubtful {
		return cmp.Or(notEOF(p.err), ifNotLog)
	}
	isList, divisible := shapeOf(p.head)
	listsRuns := head.RunList != "" || isList && head.Alone
	divisible = divisible && !isChunk && (listsRuns || !isList)
	if it.at == nil && (listsRuns || head.Alone || head.Mixed != nil) && (it.size > maxReopened || sc.set.cfg.Shards > 1) {
		it.open = nil // It is spooled, since it may hold more sessions than fit in memory.
	}
	in, err := sc.input(&it, p)
	in.ifNotLog = ifNotLog
	in.link(head.Session, head.Parent)
	switch {
	case isLedger:
		sc.ledgers = append(sc.ledgers, in)
	case divisible && listsRuns && it.at != nil:
		pieces, failed := sc.divideList(in, it.at, head.RunList)
		sc.logs, err = append(sc.logs, pieces...), cmp.Or(err, failed)
	case divisible && it.at != nil && err == nil:
		var pieces []*Input
		pieces, err = sc.divide(in, it.at, head.Mixed != nil)
		sc.logs = append(sc.logs, pieces...)
	default:
		sc.logs = append(sc.logs, in)
	}
	return err
}

// hasLogExtension is stricter than namedLikeLog: it leaves out what editors and macOS put beside a log.
func hasLogExtension(name string) bool {
	base := path.Base(uncompressedName(name))
	return base[0] != '.' && (path.Ext(base) == ".jsonl" || path.Ext(base) == ".ndjson")
}

// sniff tells a log or a ledger by its start, and reads further while that leaves it open.
func (sc *scan) sniff(it item, p *peeker) (head parse.Head, isLog, isLedger bool) {
	cfg := &sc.set.cfg
	for {
		start := decode(p.head)
		if cfg.IsLedger != nil && cfg.IsLedger(start, it.named) {
			return parse.Head{}, false, true
		}
		head, isLog = parse.Sniff(p.head)
		// Only its folder may name a subagent's parent, which shards must know beforehand.
		head.Parent = head.ParentOf(it.Abs)
		start = bytes.TrimSpace(start)
		likely := isLog || namedLikeLog(it.Name) || len(start) > 0 && (start[0] == '{' || start[0] == '[')
		// Process learns a log's sessions anyway, but too late to move it to another shard.
		enough := head.Session != "" || isLog && cfg.Shards <= 1 && (head.Alone || len(p.head) > firstHead)
		if enough || !likely || p.err != nil || len(p.head) >= lastHead {
			return head, isLog, false
		}
		p.grow(min(16*len(p.head), lastHead))
	}
}

// input makes an item readable again, by spooling r if need be. With an error the input holds the
// bytes that came before.
func (sc *scan) input(it *item, r io.Reader) (in *Input, err error) {
	if it.open == nil {
		var at *io.SectionReader
		at, err = sc.set.spool.keep(r)
		*it = it.storedIn(at)
	}
	return &Input{Place: it.Place, size: it.size, open: it.open, onDisk: sc.file.Place}, err
}

// A peeker reads ahead in a stream, and gives the whole stream afterwards.
type peeker struct {
	r    io.Reader
	head []byte
	err  error // what ended the stream within the head, io.EOF included
}

// grow reads on until the head has size bytes or the stream ends.
func (p *peeker) grow(size int) {
	buf := bytes.NewBuffer(p.head)
	buf.Grow(min(size, firstHead) + bytes.MinRead)
	_, p.err = io.CopyN(buf, p.r, int64(size-len(p.head)))
	p.head = buf.Bytes()
}

func (p *peeker) Read(b []byte) (n int, err error) {
	switch {
	case len(p.head) > 0:
		n = copy(b, p.head)
		p.head = p.head[n:]
	case p.err == nil:
		n, p.err = p.r.Read(b)
		err = p.err
	default:
		err = p.err
	}
	return n, err
}

func namedLikeLog(name string) bool {
	base := path.Base(name)
	return strings.Contains(base, ".jsonl") || strings.Contains(base, ".ndjson")
}

// decode returns the start of a file as UTF-8 with no byte order mark.
func decode(head []byte) []byte {
	// Bad code units are replaced, so there is no error.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), head)
	return text
}
