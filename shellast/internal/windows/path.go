package windows

import (
	"path"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/paths"
	"ampstat/shellast/internal/proc"
)

// slashed returns a path with forward slashes.
func slashed(p proc.Word) proc.Word {
	separator := `\`
	if p.Certainty == effect.Pattern {
		separator = `\\`
	}
	p.Text = strings.ReplaceAll(p.Text, separator, "/")
	p.Prefix = strings.ReplaceAll(p.Prefix, `\`, "/")
	return p
}

// drive returns the start of an absolute path that names its drive, such as /c, or "".
func drive(p proc.Word) string {
	if head := p.Head() + "/"; len(head) > 2 && head[0] == '/' && head[2] == '/' {
		return head[:2]
	}
	return ""
}

var hives = strings.NewReplacer("HKEY_CURRENT_USER", "HKCU", "HKEY_LOCAL_MACHINE", "HKLM",
	"HKEY_CLASSES_ROOT", "HKCR", "HKEY_USERS", "HKU")

// Provider returns the name, in upper case, of the PowerShell drive that a path starts with, such
// as HKCU or ENV, and the rest of the path. The name is "" for a file.
func Provider(p proc.Word) (name string, rest proc.Word) {
	before, rest, found := argv.Cut(slashed(p), ":")
	if !found || len(before.Text) < 2 || strings.ContainsAny(before.Text, "/.") {
		return "", p
	}
	if strings.EqualFold(before.Text, "registry") {
		before, rest, _ = argv.Cut(rest.Cut(1), "/")
	}
	rest, _ = argv.Trim(rest, "/")
	return hives.Replace(strings.ToUpper(before.Text)), rest
}

// Path makes a path absolute and clean. One on a PowerShell drive keeps that drive's name.
func (s *Shell) Path(p proc.Word) proc.Word {
	p, _ = argv.Trim(p, `\\?\`)
	backslashFirst := strings.HasPrefix(p.Text, `\`)
	p = slashed(p)
	head := p.Head()
	fromRoot := backslashFirst && p.HasPrefix("/") && !p.HasPrefix("//")
	provider, _ := Provider(p)
	switch {
	case provider != "":
		return p
	case p.Exact() && (p.Text == "" || strings.EqualFold(p.Text, "nul")):
		return proc.Lit("/dev/null")
	case strings.Index(head, ":/") == 1:
		p = argv.Prefix("/"+strings.ToLower(head[:1]), p.Cut(2))
	case strings.Index(head, ":") == 1, fromRoot && s.OnWindows && drive(s.Dir) == "":
		return proc.Unknown(p.Text, "the working folder on its drive is unknown")
	case fromRoot && strings.Contains(head, ":"):
		return proc.Unknown(p.Text, "no file can have this name")
	case fromRoot:
		p = argv.Prefix(drive(s.Dir), p)
	case p.Text == "~" || strings.HasPrefix(head, "~/"):
		home, _ := s.Shell.Getenv("HOME")
		p = proc.Join(home, p.Cut(1))
	case !strings.HasPrefix(head, "/") && (head != "" || p.Certainty != effect.Unknown):
		p = proc.Join(s.Dir, proc.Lit("/"), p)
		if provider, _ := Provider(p); provider != "" {
			return p
		}
	}
	return s.Shell.Path(p)
}

// Spell returns an absolute path as a Windows program prints it, if it is known.
func (s *Shell) Spell(p proc.Word) proc.Word {
	if d := drive(p); d != "" && p.Exact() && s.OnWindows {
		p.Text = strings.ToUpper(d[1:]) + ":" + strings.ReplaceAll(path.Clean("/"+p.Text[2:]), "/", `\`)
	}
	return p
}

// Parent returns the folder that holds the file at a path.
func (s *Shell) Parent(p proc.Word) proc.Word {
	if p = s.Path(p); p.Certainty == effect.Unknown {
		return proc.Join(p, proc.Lit("/.."))
	}
	return s.Path(argv.WithText(p, path.Dir(p.Text)))
}

// Wildcards returns a path as a pattern, if it has any of the marks that make one.
func Wildcards(p proc.Word, marks string) proc.Word {
	p, _ = argv.Trim(p, `\\?\`)
	if !p.Exact() || !strings.ContainsAny(p.Text, marks) {
		return p
	}
	var glob strings.Builder
	for _, r := range p.Text {
		if strings.ContainsRune(marks, r) {
			glob.WriteRune(r)
		} else {
			glob.WriteString(effect.QuoteGlob(string(r)))
		}
	}
	// Two stars are no more than one, and *.* also matches a name with no dot.
	p.Text, p.Certainty = strings.NewReplacer("*.*", "*", "**", "*").Replace(glob.String()), effect.Pattern
	return p
}

// Anywhere returns the pattern for the files that have p's name, in its folder or in any below.
func (s *Shell) Anywhere(p proc.Word) proc.Word {
	p = proc.Join(argv.Glob(""), s.Path(p))
	if dir, name := path.Split(p.Text); p.Certainty == effect.Pattern {
		p.Text = dir + "**/" + name
	}
	return p
}

// Destination returns the path at which a file ends up when it is copied or moved to another.
func (s *Shell) Destination(from, to proc.Word) proc.Word {
	from, to = s.Path(from), slashed(to)
	if from.Certainty == effect.Pattern && path.Ext(to.Text) == "" {
		to = proc.Join(to, proc.Lit("/"))
	}
	return files.Destination(s, from, to)
}

// Move records that a file leaves one path for another.
func (s *Shell) Move(from, to proc.Word) {
	content := s.Peek(from)
	s.Remove(from, effect.Move)
	s.Write(to, content, effect.Move)
}

// Rename records that a file gets a new name in its folder.
func (s *Shell) Rename(file, name proc.Word) {
	name = slashed(name)
	if name.Certainty == effect.Unknown {
		name = proc.Word{Text: "*", Certainty: effect.Pattern, Provenance: name.Provenance}
	}
	s.Move(file, proc.Join(s.Parent(file), proc.Lit("/"), argv.WithText(name, path.Base(name.Text))))
}

// Link records the making of a link. A relative target is read from the link's folder, or from the
// working folder if fromHere is set, as for a junction.
func (s *Shell) Link(link, target proc.Word, fromHere bool) {
	if target = slashed(target); !fromHere && !paths.IsAbs(target.Head()) && target.Head() != "" {
		target = proc.Join(s.Parent(link), proc.Lit("/"), target)
	}
	s.Write(link, proc.LinkTo(s.Path(target)), effect.Create)
}
