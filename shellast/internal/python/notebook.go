package python

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ampstat/shellast/internal/argv"
)

// A Notebook is what earlier cells may have left behind. Only their imports are carried over.
// Any other name that they bound is unknown in a later cell.
type Notebook struct {
	imports []string
	moved   bool
}

const maxImports = 200

var (
	importLine = regexp.MustCompile(`^(?:from [\w.]+ )?import [\w., ]+$`)
	// binding finds the names that a line may give another value.
	binding = regexp.MustCompile(`(?:^|[;:]\s*|\s)(?:def|class|as|for|del) ([\w, ]+)|^\s*([\w, ]+?)\s*=[^=]`)
	word    = regexp.MustCompile(`\w+`)
	// escape is a line for IPython: its indent, what it assigns to, its mark and its text.
	escape = regexp.MustCompile(`^(\s*)([\w, ]+=\s*)?(!!?|%\b)([^=].*)$`)
	// placeholder is a Python value in a shell escape, with the character before it.
	placeholder = regexp.MustCompile(`(^|[^$])\{([A-Za-z_][^{}$\s,]*)\}`)
	folderMagic = regexp.MustCompile(`(?m)^\s*%?(?:cd|pushd|popd)\b`)
)

// These are IPython's magics, by what they do.
const (
	shellMagics = "pip conda mamba uv ls cat cp mv rm rmdir mkdir pwd"
	timerMagics = "time timeit prun capture"
	inertMagics = "matplotlib load_ext reload_ext autoreload config who whos history precision"
)

// MayHaveMoved reports whether an earlier cell may have changed the working folder.
func (n *Notebook) MayHaveMoved() bool { return n.moved }

// Ran notes a cell that may have run.
func (n *Notebook) Ran(cell string) {
	if _, isShell := n.Program(cell); isShell {
		return
	}
	n.moved = n.moved || strings.Contains(cell, "chdir") || folderMagic.MatchString(cell)
	for line := range strings.Lines(cell) {
		line = strings.TrimRight(line, " \r\n")
		if importLine.MatchString(line) {
			n.imports = slices.DeleteFunc(n.imports, func(old string) bool { return old == line })
			n.imports = append(n.imports[max(0, len(n.imports)-maxImports):], line)
			continue
		}
		for _, m := range binding.FindAllStringSubmatch(line, -1) {
			names, _, _ := strings.Cut(m[1]+m[2], " in ")
			for _, name := range word.FindAllString(names, -1) {
				n.forget(name)
			}
		}
	}
}

// forget drops the imports that may have bound a name.
func (n *Notebook) forget(name string) {
	n.imports = slices.DeleteFunc(n.imports, func(line string) bool {
		_, bound, _ := strings.Cut(line, "import ")
		return slices.Contains(word.FindAllString(bound, -1), name)
	})
}

// Program returns a cell as a plain Python program, or as a shell command if it is one.
func (n *Notebook) Program(cell string) (code string, isShell bool) {
	if rest, ok := strings.CutPrefix(strings.TrimLeft(cell, " \r\n"), "%%"); ok {
		first, body, _ := strings.Cut(rest, "\n")
		magic, args, _ := strings.Cut(strings.TrimSpace(first), " ")
		switch {
		case argv.In(magic, "bash sh sx system"), magic == "script" && argv.In(args, "bash sh"):
			return body, true
		case argv.In(magic, "writefile file"):
			return writeFile(args, body), false
		case argv.In(magic, timerMagics+" python python3"):
			cell = body
		default:
			return "ipython_magic()", false
		}
	}
	lines := append([]string{"import os as _os, subprocess as _subprocess"}, n.imports...)
	inString := false
	for rest := strings.Split(cell, "\n"); len(rest) > 0; rest = rest[1:] {
		line := strings.TrimSuffix(rest[0], "\r")
		if m := escape.FindStringSubmatch(line); m != nil && !inString {
			for ; strings.HasSuffix(m[4], `\`) && len(rest) > 1; rest = rest[1:] {
				m[4] = strings.TrimSuffix(m[4], `\`) + " " + rest[1]
			}
			line = m[1] + m[2] + statement(m[3], m[4], m[2] != "")
		} else if (strings.Count(line, `"""`)+strings.Count(line, `'''`))%2 == 1 {
			inString = !inString
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n"), false
}

// statement returns the Python that does what a shell escape or a line magic does.
func statement(mark, text string, assigned bool) string {
	magic, args, _ := strings.Cut(text, " ")
	switch {
	case mark != "%" || argv.In(magic, shellMagics):
		if assigned {
			return "_subprocess.getoutput(" + expanded(text) + ").splitlines()"
		}
		return "_os.system(" + expanded(text) + ")"
	case magic == "cd" && args != "" && !strings.ContainsAny(args, `$~"'`) && args[0] != '-':
		return "_os.chdir(" + expanded(strings.TrimSpace(args)) + ")"
	case argv.In(magic, "cd pushd popd"):
		return "_os.chdir(ipython_folder)"
	case magic == "run":
		return "_os.system(" + expanded("python3 "+args) + ")"
	case argv.In(magic, timerMagics) && args != "":
		return args
	case argv.In(magic, inertMagics):
		return "None"
	}
	return "ipython_magic()"
}

// expanded returns an expression for a command in which {name} stands for a Python value.
func expanded(command string) string {
	var parts []string
	for {
		at := placeholder.FindStringSubmatchIndex(command)
		if at == nil {
			return strings.Join(append(parts, strconv.Quote(command)), " + ")
		}
		parts = append(parts, strconv.Quote(command[:at[3]]), "str("+command[at[4]:at[5]]+")")
		command = command[at[1]:]
	}
}

// writeFile returns the Python that does what %%writefile does.
func writeFile(args, body string) string {
	mode := "w"
	if flag, rest, _ := strings.Cut(args, " "); flag == "-a" || flag == "--append" {
		mode, args = "a", rest
	}
	name := strings.Trim(args, ` "'`)
	if strings.ContainsAny(name, "$~") {
		return "open(ipython_file, 'w')"
	}
	return "open(" + expanded(name) + ", '" + mode + "').write(" + strconv.Quote(body) + ")"
}
