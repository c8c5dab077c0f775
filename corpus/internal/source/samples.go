package source

import (
	"archive/zip"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"ampstat/parse"
)

// maxHeader is how much may come before the samples of a log that is read a sample at a time.
const maxHeader = 64 << 20

var (
	errOpenList = errors.New("cut short: the list of samples doesn't end")
	errChunked  = errors.New("the sample is stored in chunks, which ampstat doesn't read")
)

// chunkedSample matches the members of a sample that Inspect has cut into several.
var chunkedSample = regexp.MustCompile(`_epoch_\d+/(.*)`)

// evalHeaders are the members of an Inspect archive that describe it. The first is written only
// when the task ends.
var evalHeaders = []string{"header.json", "_journal/start.json"}

// evalHeader returns the head of a zip that is one log, with a member for each sample.
func evalHeader(zr *zip.Reader) (parse.Head, bool) {
	for _, name := range evalHeaders {
		for _, f := range slices.Backward(zr.File) {
			if f.Name != name {
				continue
			}
			if rc, err := f.Open(); err == nil {
				text, _ := io.ReadAll(io.LimitReader(rc, maxHeader)) // A damaged one may still do.
				_ = rc.Close()
				if head, _ := parse.Sniff(text); head.Preamble != "" {
					return head, true
				}
			}
		}
	}
	return parse.Head{}, false
}

// evalSamples makes an input of each sample in an archive. Of one that was written again, the
// last version counts.
func (sc *scan) evalSamples(archive item, zr *zip.Reader, header parse.Head) {
	seen := map[string]bool{}
	for _, f := range slices.Backward(zr.File) {
		if !strings.HasPrefix(f.Name, "samples/") || path.Ext(f.Name) != ".json" || seen[f.Name] {
			continue
		}
		m, _ := sc.member(archive, f.Name, false)
		if inChunks := chunkedSample.FindStringSubmatch(f.Name); inChunks != nil {
			if inChunks[1] == "sample.json" {
				sc.fail(m.Place, errChunked)
			}
			continue
		}
		in := &Input{
			Place: m.Place, onDisk: sc.file.Place, size: int64(f.UncompressedSize64), open: f.Open,
			ifNotLog: errNoRecord, preamble: header.Preamble, isRest: len(seen) > 0,
		}
		seen[f.Name] = true
		rc, err := f.Open()
		if err != nil {
			sc.fail(m.Place, err)
			continue
		}
		sc.linkSample(in, header, rc)
		_ = rc.Close()
		sc.logs = append(sc.logs, in)
		if sc.stopped() {
			return
		}
	}
}

// linkSample notes the session of the sample that r gives, which is named below its log's.
func (sc *scan) linkSample(in *Input, header parse.Head, r io.Reader) {
	p := &peeker{r: r}
	p.grow(firstHead)
	head, _, _ := sc.sniff(item{Place: in.Place}, p)
	if head.Session != "" && header.Preamble != "" {
		head.Session = header.Session + "/" + head.Session
	}
	in.link(head.Session)
}

// divideList cuts a JSON document into an input for each run in its list. The list is the member
// named key, or with no key the document itself. A small document stays whole, but a shard must
// know its sessions beforehand.
func (sc *scan) divideList(in *Input, at *io.SectionReader, key string) ([]*Input, error) {
	whole, small := []*Input{in}, at.Size() <= minSplit
	if small && sc.set.cfg.Shards <= 1 {
		return whole, nil
	}
	sc.set.progress.add(0, at.Size())
	r, finish := sc.set.progress.track(io.NewSectionReader(at, 0, at.Size()), at.Size())
	defer finish()
	list, err := findList(cancellable(sc.ctx, r), key)
	if err != nil || len(list.elements) == 0 || list.followed || list.elements[0].off > maxHeader {
		return whole, err
	}
	var header parse.Head
	if key != "" {
		start, err := io.ReadAll(io.NewSectionReader(at, 0, list.elements[0].off))
		if header, _ = parse.Sniff(start); err != nil || header.Preamble == "" {
			return whole, err
		}
	}
	var pieces []*Input
	for i, e := range list.elements {
		piece := &Input{
			Place: in.Place, onDisk: in.onDisk, at: at, extents: []extent{e}, size: e.size,
			preamble: header.Preamble, isRest: i > 0,
		}
		sc.linkSample(piece, header, io.NewSectionReader(at, e.off, e.size))
		in.link(piece.sessions...)
		pieces = append(pieces, piece)
	}
	if small {
		return whole, nil
	}
	sc.keepOpen = true
	if list.open {
		return pieces, errOpenList
	}
	return pieces, nil
}
