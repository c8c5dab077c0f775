package shell

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// lineSource returns the descriptor and the delimiter that read or mapfile is given, if both are
// known.
func lineSource(args argv.Args) (fd int, delim string, ok bool) {
	fd, delim, ok = 0, "\n", !args.MayHideFlag
	if v, given := args.Value("-u"); given {
		if fd, ok = toInt(v); !ok {
			fd = -1
		}
	}
	if v, given := args.Value("-d"); given {
		delim, ok = (v.Text + "\x00")[:1], ok && v.Exact()
	}
	return fd, delim, ok
}

var readSyntax = argv.Syntax{Valued: "-a -d -i -n -N -p -t -u", Ordered: true}

func read(c *call) proc.Result {
	in, st := c.in, c.st
	args := readSyntax.Parse(c.Args)
	fd, delim, ok := lineSource(args)
	input, names, ifs := st.input(fd), args.Operands, in.ifs(st)
	if len(names) == 0 {
		names, ifs = []proc.Word{proc.Lit("REPLY")}, proc.Lit("")
	}
	into, isArray := args.Value("-a")
	via := viaStep("read", input.Provenance)
	line, rest, whole := strings.Cut(input.Text, delim)
	// A loop reads every line, so there their order doesn't matter.
	lineKnown := ok && input.Known && (!input.Shuffled || in.loops > 0)
	escaped := !args.Has("-r") && strings.Contains(line, `\`)
	if !lineKnown || escaped || !ifs.Exact() || args.Has("-n -N") {
		if input.Known || len(names) > 1 || isArray || args.Has("-n -N") {
			input = proc.Data{Provenance: input.Provenance, Download: input.Download, Secrets: input.Secrets}
		}
		if st.input(fd).Known {
			st.setStream(st.streamIndex(fd), input)
		}
		if isArray {
			in.setArray(st, into.Text, []proc.Word{unknownWords("${"+into.Text+"[@]}", via)})
			return silent(proc.Undecided)
		}
		for _, name := range names {
			in.setNamed(st, name, lineOf(input, "$"+name.Text, via))
		}
		return silent(proc.Undecided)
	}
	input.Text = rest
	st.setStream(st.streamIndex(fd), input)
	if isArray {
		fields := readFields(line, in.ifs(st).Text, -1)
		in.setArray(st, into.Text, literalsVia(fields, via, input.Download))
		return silent(statusOf(whole))
	}
	fields := append(readFields(line, ifs.Text, len(names)), make([]string, len(names))...)
	for i, value := range literalsVia(fields[:len(names)], via, input.Download) {
		in.setNamed(st, names[i], value)
	}
	return silent(statusOf(whole))
}

// readFields splits a line as read does: into at most n fields, the last taking the rest. n < 0 is
// no limit.
func readFields(line, ifs string, n int) []string {
	blank := func(r rune) bool { return r < 0x80 && isSpace(byte(r)) && strings.ContainsRune(ifs, r) }
	var fields []string
	for line = strings.TrimFunc(line, blank); line != ""; {
		end := strings.IndexAny(line, ifs)
		if end < 0 {
			return append(fields, line)
		}
		rest := strings.TrimLeftFunc(line[end:], blank)
		if strings.IndexAny(rest, ifs) == 0 {
			rest = strings.TrimLeftFunc(rest[1:], blank)
		}
		if len(fields) == n-1 && rest != "" {
			return append(fields, line)
		}
		fields, line = append(fields, line[:end]), rest
	}
	return fields
}

var mapfileSyntax = argv.Syntax{Valued: "-d -n -O -s -u -C -c", Ordered: true}

func mapfile(c *call) proc.Result {
	args := mapfileSyntax.Parse(c.Args)
	if args.Has("-C") {
		c.Opaque(c.Name, "it runs a callback")
	}
	fd, delim, ok := lineSource(args)
	input, name := c.st.input(fd), firstOr(args.Operands, proc.Lit("MAPFILE")).Text
	via := viaStep(c.Name, input.Provenance)
	vals, rest := []proc.Word{linesOf(input, "${"+name+"[@]}", via)}, proc.Data{}
	if ok && input.Known && !args.Has("-n -O -s") {
		lines := argv.Records(input.Text, delim)
		if !args.Has("-t") && delim != "\x00" {
			lines = strings.SplitAfter(input.Text, delim)[:len(lines)]
		}
		vals, rest = literalsVia(lines, via, input.Download), proc.Text("")
	}
	c.st.setStream(c.st.streamIndex(fd), rest)
	c.in.setArray(c.st, name, vals)
	if input.Shuffled {
		c.in.setAttrs(c.st, name, unordered, 0)
	}
	return silent(proc.Success)
}

// getopts follows known arguments whose options stand one to a word.
func getopts(c *call) proc.Result {
	in, st := c.in, c.st
	if len(c.Args) < 2 {
		return silent(proc.Failure)
	}
	args, at, ok := c.Args[2:], 1, true
	if len(args) == 0 {
		args = in.lookup(st, params).vals
	}
	if st.vars.get("OPTIND") != nil {
		at, ok = toInt(in.get(st, "OPTIND"))
	}
	done := func(option, value, next proc.Word, status proc.Status) proc.Result {
		in.setNamed(st, c.Args[1], option)
		in.set(st, "OPTARG", value)
		in.set(st, "OPTIND", next)
		return silent(status)
	}
	if spec := c.Args[0]; ok && at > 0 && spec.Exact() && argv.AllExact(args) {
		rest := slices.Concat(args[min(at-1, len(args)):], []proc.Word{proc.Lit("")})
		flag := rest[0].Text
		switch {
		case flag == "--":
			return done(proc.Lit("?"), proc.Lit(""), number(at+1), proc.Failure)
		case len(flag) < 2 || flag[0] != '-':
			return done(proc.Lit("?"), proc.Lit(""), number(at), proc.Failure)
		case flag[1] == ':':
		case !strings.Contains(spec.Text, flag[1:2]+":"):
			if len(flag) == 2 && strings.Contains(spec.Text, flag[1:]) {
				return done(proc.Lit(flag[1:]), proc.Lit(""), number(at+1), proc.Success)
			}
		case len(flag) > 2:
			return done(proc.Lit(flag[1:2]), rest[0].Cut(2), number(at+1), proc.Success)
		case len(rest) > 2:
			return done(proc.Lit(flag[1:]), rest[1], number(at+2), proc.Success)
		}
	}
	const why = "getopts"
	option, value := proc.Unknown("$"+c.Args[1].Text, why), proc.Unknown("$OPTARG", why)
	return done(option, value, unknownNumber("$OPTIND", why), proc.Undecided)
}
