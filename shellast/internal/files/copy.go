package files

import (
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

const placeFlags = `-t|--target-directory= -T|--no-target-directory -b --backup? -S|--suffix= -f|--force
	-i|--interactive -v|--verbose -Z --context? --debug --strip-trailing-slashes `

var (
	cpSyntax = argv.Declare(placeFlags + `-r|-R|--recursive -a|--archive -n|--no-clobber -u
		--update? -l|--link -s|--symbolic-link -d -H -L|--dereference -P|--no-dereference -p
		--preserve? --no-preserve= --parents --reflink? --remove-destination --sparse=
		-x|--one-file-system --attributes-only --copy-contents --keep-directory-symlink -c -X -N`)
	mvSyntax = argv.Declare(placeFlags + "-n|--no-clobber -u --update? --no-copy -h")
	lnSyntax = argv.Declare(placeFlags + `-s|--symbolic --no-dereference|-n|-h -r|--relative
		-L|--logical -P|--physical -d|-F|--directory -w`)
	installSyntax = argv.Declare(placeFlags + `-d|--directory -D -c -C|--compare -g|--group=
		-m|--mode= -o|--owner= -p|--preserve-timestamps --strip|-s --preserve-context`)
)

// A transfer is one source and the path that it ends up at.
type transfer struct{ from, to proc.Word }

// transfers pairs each source operand with its destination.
func transfers(c *proc.Invocation, a argv.Args) []transfer {
	sources := a.Operands
	dest, folder := a.Value("-t")
	if !folder {
		if len(sources) == 0 {
			return nil
		}
		dest = sources[len(sources)-1]
		if len(sources) == 1 {
			if dest.Exact() {
				return nil
			}
			// The one word may expand to both the sources and the destination.
			return []transfer{{dest, dest}}
		}
		sources = sources[:len(sources)-1]
		_, isLink := c.Readlink(dest)
		folder = !a.Has("-T") && (!isLink || !keepsLink(a)) &&
			(len(sources) > 1 && !a.MayHideFlag || isFolder(c, dest, sources[0]))
	}
	ts := make([]transfer, len(sources))
	for i, src := range sources {
		ts[i] = transfer{src, dest}
		switch {
		case a.Has("--parents"):
			ts[i].to = proc.Join(dest, proc.Lit("/"), src)
		case folder:
			ts[i].to = inside(dest, src)
		}
	}
	return ts
}

// Destination returns the path at which src ends up when it is copied or moved to dest.
func Destination(sh proc.Shell, src, dest proc.Word) proc.Word {
	if isFolder(sh, dest, src) {
		return inside(dest, src)
	}
	return dest
}

var knownFolders = strings.Fields(`
	/ /tmp /var/tmp /private/tmp /dev/shm /root /etc /opt /bin /usr/bin /usr/local/bin`)

// isFolder reports whether dest is plainly a folder: by its spelling, by convention,
// because the command has made it, or because the source or the working folder lies in it.
func isFolder(sh proc.Shell, dest, src proc.Word) bool {
	base := path.Base(dest.Text)
	if strings.HasSuffix(dest.Text, "/") || base == "." || base == ".." || dest.Text == "~" {
		return true
	}
	abs := sh.Path(dest)
	if !abs.Exact() {
		return false
	}
	parent := path.Dir(abs.Text)
	conventional := slices.Contains(knownFolders, abs.Text) || parent == "/home" || parent == "/Users"
	return conventional || sh.Peek(abs).Folder || sh.Path(src).HasPrefix(abs.Text+"/") ||
		strings.HasPrefix(sh.Path(proc.Lit(".")).Text+"/", abs.Text+"/")
}

// inside returns the path in folder that has src's base name.
func inside(folder, src proc.Word) proc.Word {
	base := proc.Word{Text: path.Base(src.Text), Certainty: src.Certainty, Provenance: src.Provenance}
	switch {
	case src.Exact() && (base.Text == "." || base.Text == ".." || base.Text == "/"):
		return folder
	case src.Certainty == effect.Unknown, !src.Exact() && strings.Contains(src.Text, "{"):
		base.Text, base.Certainty = "*", effect.Pattern
	case !strings.ContainsAny(base.Text, `*?[\`):
		base.Certainty = effect.Exact
	}
	folder.Text = strings.TrimSuffix(folder.Text, "/")
	return proc.Join(folder, proc.Lit("/"), base)
}

// mayDecline reports whether the program may leave an existing destination alone.
func mayDecline(a argv.Args) bool { return a.Has("-n -i -u --update") }

// place writes content to dest, after the backup if one is asked for.
func place(c *proc.Invocation, a argv.Args, dest proc.Word, content proc.Data, traits effect.Traits) {
	method := a.TextOr("--backup", "")
	if a.Has("-b --backup -S") && method != "none" && method != "off" {
		suffix, ok := a.Value("-S")
		if method == "numbered" || method == "t" {
			suffix = proc.Word{Text: ".~*~", Certainty: effect.Pattern}
		} else if !ok {
			suffix = proc.Lit("~")
		}
		old := c.Peek(dest)
		c.Write(proc.Join(dest, suffix), old, effect.If(!old.Known, effect.Maybe))
	}
	if mayDecline(a) || a.MayHideFlag || a.Unlisted() != "" {
		link := content.Link
		content = Blur(content)
		content.Link = link
	}
	traits |= effect.If(mayDecline(a), effect.Maybe) | effect.If(a.Has("-f"), effect.Force)
	c.Write(dest, content, traits)
}

func cp(c *proc.Invocation, a argv.Args) proc.Result {
	r := quiet(a)
	for _, t := range transfers(c, a) {
		content := Input(c, t.from)
		if a.Has("-l -s --attributes-only") {
			content = Blur(content)
		}
		if _, isLink := c.Readlink(t.from); isLink && a.Has("-r -a -P -d") && !a.Has("-L -H") {
			content = asItIs(c, t.from)
		} else if a.Has("-s") {
			content = proc.LinkTo(t.from)
		}
		if t.to.Text == "/dev/stdout" {
			r.Out = content
		}
		place(c, a, t.to, content, effect.If(a.Has("-r -a"), effect.Recursive))
	}
	return r
}

func mv(c *proc.Invocation, a argv.Args) proc.Result {
	for _, t := range transfers(c, a) {
		content := asItIs(c, t.from)
		if mayEnterLink(c, a, t.to) {
			t.to = proc.Unknown(t.to.Text, "it is a link, which may lead to a folder")
		}
		c.Remove(t.from, effect.Move|effect.If(mayDecline(a), effect.Maybe))
		place(c, a, t.to, content, effect.Move)
	}
	return quiet(a)
}

func install(c *proc.Invocation, a argv.Args) proc.Result {
	if a.Has("-d") {
		return writeEach(c, a, proc.Data{}, effect.Create)
	}
	for _, t := range transfers(c, a) {
		content := Input(c, t.from)
		if a.Has("--strip") {
			content = Blur(content)
		}
		place(c, a, t.to, content, 0)
	}
	return quiet(a)
}

func ln(c *proc.Invocation, a argv.Args) proc.Result {
	if len(a.Operands) == 1 && !a.Has("-t") && !a.Operands[0].Split {
		a.Operands = append(a.Operands, proc.Lit("."))
	}
	replaces := a.Has("-f -b --backup -i")
	for _, t := range transfers(c, a) {
		var content proc.Data
		if a.Has("-r") {
			t.from = c.Path(t.from)
		}
		if a.Has("-s") {
			content = proc.LinkTo(t.from)
		}
		if old, isLink := c.Readlink(t.to); isLink && !replaces {
			content.Link = &old
		} else if mayEnterLink(c, a, t.to) {
			content.Link = new("")
		}
		place(c, a, t.to, content, effect.If(!replaces, effect.Create))
	}
	return quiet(a)
}

// keepsLink reports whether ln or mv is told to treat a link to a folder as a file.
func keepsLink(a argv.Args) bool { return a.Has("-T --no-dereference -h") }

// mayEnterLink reports whether dest is a link that may lead to a folder. If it does, ln and mv put
// their source in that folder, and otherwise they replace the link.
func mayEnterLink(c *proc.Invocation, a argv.Args, dest proc.Word) bool {
	target, isLink := c.Readlink(dest)
	return isLink && !keepsLink(a) && !c.Peek(dest).Known && path.Ext(target) == ""
}

// asItIs returns the content of a file for a program that doesn't follow a link.
func asItIs(c *proc.Invocation, file proc.Word) proc.Data {
	if target, isLink := c.Readlink(file); isLink {
		return proc.Data{Link: &target}
	}
	return c.Peek(file)
}
