// Package paths holds what is known of a file from its path alone.
package paths

import (
	"path"
	"slices"
	"strings"
)

// Abs makes p absolute and clean, and reports whether it could. cwd may be "".
// Windows paths take the form /c/x.
func Abs(p, cwd string) (string, bool) {
	if p == "" {
		return "", false
	}
	p, windows := slashed(p), onDrive(cwd)
	cwd = slashed(cwd)
	if windows {
		p = strings.ReplaceAll(p, `\`, "/")
	}
	if p[0] == '/' && windows {
		return inCaseOf(cwd, path.Clean(p)), true
	}
	if p[0] == '/' {
		return clean(p), true
	}
	if !strings.HasPrefix(cwd, "/") {
		return p, false
	}
	if p != "." {
		cwd += "/" + p
	}
	return clean(cwd), true
}

// clean is path.Clean for an absolute path. Most are clean already, which is quicker to test.
func clean(p string) string {
	if strings.Contains(p, "/.") || strings.Contains(p, "//") || strings.HasSuffix(p, "/") {
		return path.Clean(p)
	}
	return p
}

// IsAbs reports whether p is absolute, on any system.
func IsAbs(p string) bool { return strings.HasPrefix(p, "/") || isWindows(p) }

func isWindows(p string) bool {
	hasDrive := len(p) > 2 && isLetter(p[0]) && p[1] == ':' && (p[2] == '\\' || p[2] == '/')
	return hasDrive || strings.HasPrefix(p, `\\`)
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// slashed respells an absolute Windows path, and leaves any other alone.
func slashed(p string) string {
	rest, ok := strings.CutPrefix(p, "/cygdrive/")
	if ok && rest != "" && (len(rest) == 1 || rest[1] == '/') {
		return "/" + strings.ToLower(rest[:1]) + rest[1:]
	}
	p = strings.TrimPrefix(p, `\\?\`)
	if !isWindows(p) {
		return p
	}
	p = strings.ReplaceAll(p, `\`, "/")
	if p[0] == '/' {
		return p
	}
	return "/" + strings.ToLower(p[:1]) + p[2:]
}

// Within reports whether the clean path p is dir or lies below it. Nothing is within "".
func Within(p, dir string) bool {
	rest, ok := strings.CutPrefix(p, dir)
	return ok && dir != "" && (rest == "" || rest[0] == '/' || dir == "/")
}

var tempDirs = []string{"/tmp", "/var/tmp", "/private/tmp", "/dev/shm"}

// IsTemp reports whether the clean path p lies in a folder for temporary files.
func IsTemp(p string) bool {
	return anyOf(p, Within, tempDirs)
}

var devices = strings.Fields(`
	null zero full random urandom tty stdin stdout stderr`)

// IsDevice reports whether the clean path p is /dev/null or one of its kin, which hold no state.
func IsDevice(p string) bool {
	if name, ok := strings.CutPrefix(p, "/dev/"); ok {
		return slices.Contains(devices, name) ||
			strings.HasPrefix(name, "fd/") || strings.HasPrefix(name, "pts/")
	}
	return strings.HasPrefix(p, "/proc/self/fd/")
}

// binDirs are the folders where programs are installed under their usual names.
var binDirs = []string{
	"/bin", "/sbin", "/usr/bin", "/usr/sbin", "/usr/local/bin", "/usr/local/sbin", "/bench/bin",
	"/snap/bin", "/run/current-system/sw/bin", "/mingw64/bin", "/c/Program Files/Git/bin",
	"/c/Program Files/Git/cmd", "/c/Program Files/Git/usr/bin", "/c/Program Files/GitHub CLI",
	"/c/Program Files/nodejs", "/c/Program Files/dotnet",
}

// binSuffixes end the paths of such folders, wherever they are.
var binSuffixes = strings.Fields(`
	/node_modules/.bin venv/bin venv/Scripts /env/bin /.env/bin /go/bin /.cargo/bin /.local/bin
	/.bun/bin /.deno/bin /.volta/bin /.dotnet /.dotnet/tools /shims /vendor/bin /.nix-profile/bin
	/flutter/bin /google-cloud-sdk/bin /.npm-global/bin /.linuxbrew/bin conda/bin conda3/bin
	/miniforge3/bin /platform-tools`)

// binTrees hold installations, in which any bin folder counts.
var binTrees = strings.Fields(`
	/opt/homebrew/ /opt/local/ /usr/local/ /usr/lib/ /nix/store/ /Library/ /.nvm/ /.pyenv/ /.rbenv/
	/.rustup/ /.asdf/ /.sdkman/ /mise/installs/ /envs/ /.venv /.virtualenvs/ /.tox/ /sdk/go`)

// IsBinDir reports whether a program in the folder dir can be taken for the one of its name.
// dir may start with text that stands for an unknown folder.
func IsBinDir(dir string) bool {
	if slices.Contains(binDirs, dir) {
		return true
	}
	dir = "/" + dir
	return anyOf(dir, strings.HasSuffix, binSuffixes) ||
		strings.HasSuffix(dir, "/bin") && anyOf(dir, strings.Contains, binTrees)
}

// anyOf reports whether test(s, item) holds for any item of list.
func anyOf(s string, test func(s, item string) bool, list []string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return test(s, item) })
}

// onDrive reports whether the folder dir is on Windows. In the form /c/x only the usual letters
// count, since other systems have folders such as /n and /u.
func onDrive(dir string) bool {
	return isWindows(dir) || len(dir) > 2 && dir[0] == '/' && 'c' <= dir[1] && dir[1] <= 'h' && dir[2] == '/'
}

// inCaseOf spells the folders that the clean path p shares with dir as dir does, since Windows
// ignores case.
func inCaseOf(dir, p string) string {
	names, known := strings.Split(p, "/"), strings.Split(dir, "/")
	for i := 0; i < min(len(names), len(known)) && strings.EqualFold(names[i], known[i]); i++ {
		names[i] = known[i]
	}
	return strings.Join(names, "/")
}

// SlashedGlob respells a pattern over Windows paths as Abs does a path, and leaves any other alone.
func SlashedGlob(glob, cwd string) string {
	hasDrive := isWindows(glob) && glob[1] == ':'
	if hasDrive {
		glob = "/" + strings.ToLower(glob[:1]) + glob[2:]
	}
	if !hasDrive && !onDrive(cwd) {
		return glob
	}
	return inCaseOf(cwd, strings.ReplaceAll(glob, `\\`, "/"))
}
