// Package powershell describes the plainest PowerShell commands: read-only cmdlets and well-known
// programs, with literal arguments. All else is opaque.
package powershell

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/proc"
)

var (
	// readers print the files that their operands name.
	readers = strings.Fields("get-content gc cat type select-string sls import-csv")
	// harmless cmdlets change nothing, given no script block.
	harmless = strings.Fields(`
		get-childitem gci ls dir get-item gi get-itemproperty test-path resolve-path split-path
		join-path get-location gl pwd get-process ps get-service get-command gcm get-date
		get-filehash get-member get-nettcpconnection select-object select sort-object sort
		where-object where ? measure-object measure group-object group compare-object format-table
		ft format-list fl format-hex out-string out-null out-host write-output echo write-host
		convertfrom-json convertto-json start-sleep sleep`)
	// folderChangers set the working folder.
	folderChangers = strings.Fields("set-location sl cd chdir")
	// programs are native ones that PowerShell has no alias for.
	programs = strings.Fields(`git gh rg go cargo dotnet npm pnpm yarn pytest kubectl docker
		helm aws az gcloud terraform`)
)

// Describe tells sh what a command does, and returns the working folder afterwards, or "" if that
// is unknown.
func Describe(sh proc.Shell, command string) string {
	commands, ok := split(command)
	if !ok {
		sh.Opaque("powershell", "only plain PowerShell commands are modelled")
		return ""
	}
	dir := sh.Path(proc.Lit("."))
	for _, words := range commands {
		name, args := strings.TrimSuffix(strings.ToLower(words[0]), ".exe"), words[1:]
		switch {
		case slices.Contains(harmless, name) && !strings.EqualFold(words[0], "sort.exe"):
			// Unlike the cmdlet, sort.exe can write a file.
		case slices.Contains(readers, name):
			for _, file := range pathArgs(name, args) {
				sh.Read(resolve(sh, dir, file))
			}
		case slices.Contains(folderChangers, name):
			if to := pathArgs(name, args); len(to) == 1 {
				dir = resolve(sh, dir, to[0])
			} else {
				dir = proc.Unknown("$PWD", "the working folder is unknown")
			}
		case slices.Contains(programs, name):
			child := proc.Child{Args: []proc.Word{proc.Lit(name)}, Dir: &dir}
			for _, arg := range args {
				child.Args = append(child.Args, nativeArg(arg))
			}
			sh.Exec(child)
		default:
			sh.Opaque(words[0], "this PowerShell command is not modelled")
			dir = proc.Unknown("$PWD", "an unknown command may have changed the working folder")
		}
	}
	if !dir.Exact() {
		return ""
	}
	return dir.Text
}

// nativeArg returns a program's argument. One with a backslash may be a path, which only the
// program can read.
func nativeArg(arg string) proc.Word {
	w := proc.Lit(arg)
	if i := strings.IndexByte(arg, '\\'); i >= 0 {
		w = proc.Unknown(arg, "it may be a Windows path")
		w.Prefix = arg[:max(i, 1)]
	}
	return w
}

// valued are the parameters of readers that take something other than a path.
var valued = strings.Fields(`-pattern -encoding -totalcount -head -first -tail -last -context
	-erroraction -delimiter -include -exclude -filter`)

// pathArgs returns the paths among a cmdlet's arguments.
func pathArgs(name string, args []string) []string {
	var paths []string
	wantsPattern := name == "select-string" || name == "sls"
	named := false
	for i := 0; i < len(args); i++ {
		switch arg := strings.ToLower(args[i]); {
		case slices.Contains(valued, arg):
			wantsPattern = wantsPattern && arg != "-pattern"
			i++
		case strings.HasPrefix(arg, "-"):
			named = strings.HasSuffix(arg, "path")
		case wantsPattern && !named:
			wantsPattern = false
		default:
			paths, named = append(paths, args[i]), false
		}
	}
	return paths
}

// resolve returns the absolute path for an argument, if PowerShell takes it literally.
func resolve(sh proc.Shell, dir proc.Word, path string) proc.Word {
	path = strings.ReplaceAll(path, `\`, "/")
	switch {
	case strings.ContainsAny(path, "*?[,") || strings.HasPrefix(path, "~") || strings.IndexByte(path, ':') > 1:
		return proc.Unknown(path, "PowerShell expands it")
	case strings.HasPrefix(path, "/") || strings.Contains(path, ":"):
		return sh.Path(proc.Lit(path))
	}
	return sh.Path(proc.Join(dir, proc.Lit("/"+path)))
}
