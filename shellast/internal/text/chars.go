package text

import (
	"encoding/base64"
	"math"
	"slices"
	"strconv"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/text/regex"
)

var (
	trSyntax     = argv.Declare("-d|--delete -s|--squeeze-repeats -c|-C|--complement")
	base64Syntax = argv.Declare("-d|-D|--decode -w|--wrap= -b|--break= -i|--input -o|--output=")
)

func cut(in stream, a argv.Args) proc.Result {
	if !a.Only("-f -c -d -s --complement --output-delimiter") || !in.shouldCompute() {
		return in.unknown()
	}
	listed := parseList(a.TextOr("-f", a.TextOr("-c", "")))
	delim := a.TextOr("-d", "\t")
	if listed == nil || len(delim) != 1 || delim == "\n" ||
		a.Has("-c") && (!a.Only("-c --complement") || !regex.IsASCII(in.Text)) {
		return in.unknown()
	}
	if a.Has("-c") {
		delim = ""
	}
	complement, joiner := a.Has("--complement"), a.TextOr("--output-delimiter", delim)
	if len(joiner) > 16 {
		return in.unknown()
	}
	rows := in.lines()
	if a.Has("-s") {
		rows = slices.DeleteFunc(rows, func(line string) bool { return !strings.Contains(line, delim) })
	}
	for n, line := range rows {
		if !strings.Contains(line, delim) {
			continue
		}
		var kept []string
		for i, field := range strings.Split(line, delim) {
			if slices.ContainsFunc(listed, func(r [2]int) bool { return r[0] <= i+1 && i+1 <= r[1] }) != complement {
				kept = append(kept, field)
			}
		}
		rows[n] = strings.Join(kept, joiner)
	}
	return in.result(argv.Unlines(rows))
}

// parseList parses a list such as 1,3-5,7- into ranges. It returns nil if the list is wrong.
func parseList(list string) [][2]int {
	var ranges [][2]int
	for item := range strings.SplitSeq(list, ",") {
		lo, hi, isRange := strings.Cut(item, "-")
		if !isRange {
			hi = lo
		}
		r := [2]int{1, math.MaxInt}
		for i, bound := range []string{lo, hi} {
			if bound != "" {
				r[i], _ = strconv.Atoi(bound) // 0, and so refused, if it is no number
			}
		}
		if lo+hi == "" || r[0] < 1 || r[1] < r[0] {
			return nil
		}
		ranges = append(ranges, r)
	}
	return ranges
}

func tr(c *proc.Invocation) proc.Result {
	a := trSyntax.Parse(c.Args)
	in := open(c, nil)
	specs, ok := texts(a.Operands)
	del, squeeze := a.Has("-d"), a.Has("-s")
	translate := !del && len(specs) == 2
	if !ok || !a.Only("-d -s -c") || !c.WantOut || !in.Known ||
		len(specs) != 2 && (len(specs) != 1 || del == squeeze) || del && !squeeze && len(specs) == 2 ||
		!regex.IsASCII(in.Text) && (a.Has("-c") || strings.Contains(specs[0], "[:")) {
		return in.unknown()
	}
	sets := make([][]byte, len(specs))
	for i, spec := range specs {
		sets[i] = parseSet(spec)
		if len(sets[i]) == 0 {
			return in.unknown()
		}
	}
	if a.Has("-c") {
		sets[0] = asciiWhere(func(ch byte) bool { return !slices.Contains(sets[0], ch) })
	}
	var inFirst, inLast [256]bool
	var to [256]byte
	last := sets[len(sets)-1]
	for i, ch := range sets[0] {
		inFirst[ch], to[ch] = true, last[min(i, len(last)-1)]
	}
	for _, ch := range last {
		inLast[ch] = true
	}
	var out []byte
	for _, ch := range []byte(in.Text) {
		if inFirst[ch] && del {
			continue
		}
		if inFirst[ch] && translate {
			ch = to[ch]
		}
		if !squeeze || !inLast[ch] || len(out) == 0 || out[len(out)-1] != ch {
			out = append(out, ch)
		}
	}
	return in.result(string(out))
}

func asciiWhere(keep func(byte) bool) []byte {
	var set []byte
	for ch := range byte(128) {
		if keep(ch) {
			set = append(set, ch)
		}
	}
	return set
}

// parseSet expands a set of tr. It returns nil for the forms that are not supported.
func parseSet(spec string) []byte {
	s, ok := unescape(spec)
	if !ok || !regex.IsASCII(s) || strings.Contains(s, "[=") || strings.Contains(s, "*") && strings.Contains(s, "[") {
		return nil
	}
	var set []byte
	for s != "" {
		switch end := strings.Index(s, ":]"); {
		case strings.HasPrefix(s, "[:") && end > 0:
			re := regex.Compile("["+s[:end+2]+"]", false)
			if re == nil {
				return nil
			}
			set, s = append(set, asciiWhere(func(ch byte) bool { return re.Match([]byte{ch}) })...), s[end+2:]
		case len(s) > 2 && s[1] == '-':
			if s[2] < s[0] {
				return nil
			}
			set, s = append(set, asciiWhere(func(ch byte) bool { return s[0] <= ch && ch <= s[2] })...), s[3:]
		default:
			set, s = append(set, s[0]), s[1:]
		}
	}
	return set
}

// unescape decodes the backslash escapes that tr and paste share.
func unescape(s string) (string, bool) {
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] != '\\' || i+1 == len(s) {
			b.WriteByte(s[i])
			continue
		}
		i++
		octal := min(3, len(s[i:])-len(strings.TrimLeft(s[i:], "01234567")))
		if n, err := strconv.ParseUint(s[i:i+octal], 8, 8); err == nil {
			b.WriteByte(byte(n))
			i += octal - 1
		} else if k := strings.IndexByte(`ntrfv\"'`, s[i]); k >= 0 {
			b.WriteByte("\n\t\r\f\v\\\"'"[k])
		} else {
			return "", false
		}
	}
	return b.String(), true
}

func rev(in stream, a argv.Args) proc.Result {
	if !a.Only("") || !in.shouldCompute() || !regex.IsASCII(in.Text) || len(a.Operands) > 1 {
		return in.unknown()
	}
	all := strings.Split(in.Text, "\n")
	for i, line := range all {
		b := []byte(line)
		slices.Reverse(b)
		all[i] = string(b)
	}
	return in.result(strings.Join(all, "\n"))
}

func base64Model(c *proc.Invocation, a argv.Args) proc.Result {
	in := open(c, append(slices.DeleteFunc(a.Values("-i"), func(w proc.Word) bool { return w.Text == "" }), a.Operands...))
	in.needed = in.needed || a.Has("-o")
	r := in.unknown()
	width, err := strconv.Atoi(a.TextOr("-w", "76"))
	switch {
	case !a.Only("-d -w -o") || err != nil || width < 0 || !in.Known || in.Shuffled || !in.needed:
	case a.Has("-d"):
		if plain, err := base64.StdEncoding.DecodeString(in.Text); err == nil {
			r = in.result(string(plain))
		}
	case width == 0:
		r = in.result(base64.StdEncoding.EncodeToString([]byte(in.Text)))
	default:
		var rows []string
		for row := range slices.Chunk(base64.StdEncoding.AppendEncode(nil, []byte(in.Text)), width) {
			rows = append(rows, string(row))
		}
		r = in.result(argv.Unlines(rows))
	}
	return redirect(c, a, r)
}
