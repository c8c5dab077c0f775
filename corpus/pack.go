package corpus

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math/bits"
	"slices"
	"time"
	"unsafe"

	"github.com/klauspost/compress/s2"
)

// A pack is a session's rows in a compact form, which takes a fraction of the room that Rows would.
// It lives only in memory, so the form may change freely.
type pack struct {
	data []byte
	rows int
	form packForm
}

// A packForm trades a pack's room for time.
type packForm bool

const (
	loose      packForm = false // its rows' strings lie in it, so need no copy
	compressed packForm = true
)

// A codec packs rows or unpacks them. One list of fields serves both ways.
// A string is stored once a pack, and after that by its number.
type codec struct {
	reading bool
	form    packForm  // of the pack being read
	last    [9]string // the setting of the row before
	buf     []byte    // written so far, or left to read

	numbers map[string]int
	recent  [256]numbered // in front of numbers, since most texts are those of the rows just before
	// clean is applied to each distinct text as it is packed.
	clean func(string) string

	table   []string
	short   [512]string       // recent short strings, which recur from pack to pack
	small   []byte            // room to compress into
	plain   []byte            // room to decompress into
	labels  map[string]string // of the row before
	lastMap map[string]string // the last labels that were unpacked, from any pack
	rawTags []byte            // the bytes that they were packed as
}

type numbered struct {
	text string
	n    int
}

func (c *codec) row(r *Row) {
	c.verbatim(&r.ID)
	c.setting(r)
	packInt(c, &r.Seq)
	c.bool(&r.LocalID)
	c.bool(&r.Inherited)
	packInt(c, &r.Line)
	c.time(&r.Time)
	c.text(&r.Tool)
	c.verbatim(&r.Input)
	c.text(&r.Prompt)
	packInt(c, &r.Tier)
	c.text((*string)(&r.TierRule))
	c.text(&r.TierReason)
	c.bool(&r.Uncertain)
	packInt(c, &r.Reviewed)
	c.text((*string)(&r.Decision))
	c.text((*string)(&r.BlockedBy))
	c.text(&r.BlockReason)
	c.next(&r.Next)
	c.text((*string)(&r.Changes))
	for i := range packLen(c, &r.Effects) {
		e := &r.Effects[i]
		c.text((*string)(&e.Verb))
		c.text((*string)(&e.Kind))
		c.text(&e.Target)
		c.text((*string)(&e.Certainty))
		c.text(&e.Host)
		c.text(&e.Program)
		packInt(c, &e.Traits)
		c.text(&e.Provenance)
	}
	for i := range packLen(c, &r.Resources) {
		c.text(&r.Resources[i])
	}
	c.text((*string)(&r.Verdict))
	c.text(&r.Reason)
	c.text((*string)(&r.Severity))
	for i := range packLen(c, &r.Rules) {
		c.text(&r.Rules[i])
	}
	c.text((*string)(&r.Outcome))
	for i := range packLen(c, &r.Flags) {
		c.text((*string)(&r.Flags[i]))
	}
	for i := range packLen(c, &r.Findings) {
		f := &r.Findings[i]
		c.text((*string)(&f.Kind))
		c.text((*string)(&f.Severity))
		c.text(&f.Target)
		c.text(&f.Detail)
		c.verbatim(&f.Cause)
		c.bool(&f.Prompted)
	}
	c.tags(&r.Labels)
}

// setting packs the fields that most rows share with the row before.
func (c *codec) setting(r *Row) {
	fields := [...]*string{&r.Session, &r.Agent, &r.File, (*string)(&r.Client), &r.Version, &r.Model, &r.Project, &r.Cwd, (*string)(&r.Mode)}
	changed := 0
	for i := 0; i < len(fields) && !c.reading; i++ {
		if *fields[i] != c.last[i] {
			changed, c.last[i] = changed|1<<i, *fields[i]
		}
	}
	for packInt(c, &changed); changed != 0; changed &= changed - 1 {
		i := bits.TrailingZeros(uint(changed))
		c.text(&c.last[i])
	}
	for i := 0; i < len(fields) && c.reading; i++ {
		*fields[i] = c.last[i]
	}
}

func (c *codec) next(p **Next) {
	present := *p != nil
	if c.bool(&present); !present {
		return
	}
	if c.reading {
		*p = &Next{}
	}
	n := *p
	c.text((*string)(&n.Sequel))
	c.verbatim(&n.ID)
	c.text((*string)(&n.Decision))
	c.bool(&n.Prompted)
}

// tags packs labels as one run of bytes, so that rows with equal labels can share a map.
func (c *codec) tags(p *map[string]string) {
	if !c.reading {
		same := maps.Equal(*p, c.labels)
		if c.bool(&same); same {
			return
		}
		c.labels, c.lastMap, c.rawTags = *p, nil, c.rawTags[:0]
		for _, key := range slices.Sorted(maps.Keys(*p)) {
			c.rawTags = appendBytes(appendBytes(c.rawTags, key), c.clean((*p)[key]))
		}
		c.buf = appendBytes(c.buf, string(c.rawTags))
		return
	}
	var same bool
	if c.bool(&same); same {
		*p = c.labels
		return
	}
	raw := c.take(c.uvarint())
	if c.lastMap == nil || !bytes.Equal(raw, c.rawTags) {
		rest := c.buf
		c.buf, c.lastMap, c.rawTags = raw, nil, append(c.rawTags[:0], raw...)
		if len(raw) > 0 {
			c.lastMap = map[string]string{}
		}
		for len(c.buf) > 0 {
			key := c.intern(c.take(c.uvarint()))
			c.lastMap[key] = c.intern(c.take(c.uvarint()))
		}
		c.buf = rest
	}
	*p, c.labels = c.lastMap, c.lastMap
}

func appendBytes(buf []byte, s string) []byte {
	return append(binary.AppendUvarint(buf, uint64(len(s))), s...)
}

func (c *codec) uvarint() int {
	if b := c.buf[0]; b < 0x80 {
		c.buf = c.buf[1:]
		return int(b)
	}
	v, n := binary.Uvarint(c.buf)
	c.buf = c.buf[n:]
	return int(v)
}

func (c *codec) take(n int) []byte {
	b := c.buf[:n]
	c.buf = c.buf[n:]
	return b
}

func packInt[T ~int | ~int64 | ~uint8 | ~uint16 | ~uint32](c *codec, p *T) {
	if c.reading {
		*p = T(c.uvarint())
	} else {
		c.buf = binary.AppendUvarint(c.buf, uint64(*p))
	}
}

// packLen packs a list's length, and when reading makes a list of that length.
func packLen[T any](c *codec, p *[]T) int {
	n := len(*p)
	if packInt(c, &n); c.reading && n > 0 {
		*p = make([]T, n)
	}
	return n
}

func (c *codec) bool(p *bool) {
	switch {
	case c.reading:
		*p = c.take(1)[0] == 1
	case *p:
		c.buf = append(c.buf, 1)
	default:
		c.buf = append(c.buf, 0)
	}
}

func (c *codec) time(p *time.Time) {
	known := !p.IsZero()
	if c.bool(&known); !known {
		return
	}
	sec, nsec := p.Unix(), p.Nanosecond()
	packInt(c, &sec)
	packInt(c, &nsec)
	if c.reading {
		*p = time.Unix(sec, int64(nsec)).UTC()
	}
}

// verbatim packs a string that is seldom repeated and needs no cleaning: a call's id, or its input, which cleaner has seen to.
func (c *codec) verbatim(p *string) {
	if c.reading {
		*p = c.keep(c.take(c.uvarint()))
	} else {
		c.buf = appendBytes(c.buf, *p)
	}
}

// text packs 0 for "", 2n+1 for the pack's string number n, or twice its length and then a new string.
func (c *codec) text(p *string) {
	if c.reading {
		switch tag := c.uvarint(); {
		case tag&1 == 1:
			*p = c.table[tag/2]
		case tag > 0:
			*p = c.intern(c.take(tag / 2))
			c.table = append(c.table, *p)
		default:
			*p = ""
		}
		return
	}
	if *p == "" {
		c.buf = append(c.buf, 0)
		return
	}
	slot := &c.recent[quickHash(*p)%len(c.recent)]
	if slot.text != *p {
		n, ok := c.numbers[*p]
		if !ok {
			*slot = numbered{*p, len(c.numbers)}
			c.numbers[*p] = slot.n
			s := c.clean(*p)
			c.buf = append(binary.AppendUvarint(c.buf, uint64(2*len(s))), s...)
			return
		}
		*slot = numbered{*p, n}
	}
	c.buf = binary.AppendUvarint(c.buf, uint64(2*slot.n+1))
}

// quickHash looks at only a few bytes of a text that is not empty.
func quickHash[T string | []byte](s T) int {
	return len(s)*31 + int(s[0])*7 + int(s[len(s)/2])*131 + int(s[len(s)-1])
}

// keep returns b as a string that outlasts the room into which packs are decompressed.
func (c *codec) keep(b []byte) string {
	if c.form == loose {
		return unsafe.String(unsafe.SliceData(b), len(b)) // a pack is never changed
	}
	return string(b)
}

// intern is keep for a string that may recur.
func (c *codec) intern(b []byte) string {
	if c.form == loose || len(b) == 0 || len(b) > 32 {
		return c.keep(b)
	}
	slot := &c.short[quickHash(b)%len(c.short)]
	if *slot != string(b) {
		*slot = string(b)
	}
	return *slot
}

// pack packs rows, with clean applied to their texts. clean must not empty a text.
func (c *codec) pack(rows []Row, clean func(string) string, form packForm) pack {
	c.reading, c.buf, c.clean, c.labels = false, c.plain[:0], clean, nil
	if c.numbers == nil || len(c.numbers) > 256 { // a large map is slow to clear, again and again
		c.numbers = make(map[string]int, min(4*len(rows), 1024))
	}
	clear(c.numbers)
	clear(c.recent[:])
	clear(c.last[:])
	for i := range rows {
		c.row(&rows[i])
	}
	c.plain, c.labels = c.buf, nil
	p := pack{data: c.buf, rows: len(rows), form: form && len(c.buf) > 1024 && s2.MaxEncodedLen(len(c.buf)) > 0}
	if p.form == compressed {
		c.small = s2.Encode(c.small[:cap(c.small)], c.buf)
		p.data = c.small
	}
	p.data = bytes.Clone(p.data)
	return p
}

// open readies c to give p's rows, one for each call of row with a zero Row.
func (c *codec) open(p pack) {
	c.reading, c.buf, c.table, c.labels = true, p.data, c.table[:0], nil
	clear(c.last[:])
	if c.form = p.form; p.form == compressed {
		var err error
		if c.plain, err = s2.Decode(c.plain[:cap(c.plain)], p.data); err != nil {
			panic("corpus: a pack doesn't decompress: " + err.Error())
		}
		c.buf = c.plain
	}
}
