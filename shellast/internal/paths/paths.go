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
	if p = slashed(p); p[0] == '/' {
		return clean(p), true
	}
	if isWindows(cwd) {
		p = strings.ReplaceAll(p, `\`, "/")
	}
	if cwd = slashed(cwd); !strings.HasPrefix(cwd, "/") {
		return p, false
	}
	return clean(cwd + "/" + p), true
}

// clean is path.Clean for an absolute path, and quicker where there is nothing to do.
func clean(p string) string {
	if strings.HasSuffix(p, "/") || strings.HasSuffix(p, ".") {
		return path.Clean(p)
	}
	for i := 1; i < len(p); i++ {
		// In ASCII the dot comes just before the slash, so this is "//" or "./", and one branch that is seldom taken.
		if (p[i]^'/')|(p[i-1]|1^'/') == 0 {
			return path.Clean(p)
		}
	}
	return p
}

// IsAbs reports whether p is absolute, on any system.
func IsAbs(p string) bool { return strings.HasPrefix(p, "/") || isWindows(p) }

func isWindows(p string) bool {
	return len(p) > 2 && p[1] == ':' && (p[2] == '\\' || p[2] == '/') && isLetter(p[0]) || strings.HasPrefix(p, `\\`)
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// slashed respells an absolute Windows path, and leaves any other alone.
func slashed(p string) string {
	if rest, ok := strings.CutPrefix(p, "/cygdrive/"); ok && rest != "" && (len(rest) == 1 || rest[1] == '/') {
		return "/" + strings.ToLower(rest[:1]) + rest[1:]
	}
	if p = strings.TrimPrefix(p, `\\?\`); !isWindows(p) {
		return p
	}
	if p = strings.ReplaceAll(p, `\`, "/"); p[0] == '/' {
		return p
	}
	return "/" + strings.ToLower(p[:1]) + p[2:]
}

// Within reports whether the clean path p is dir or lies below it.
func Within(p, dir string) bool {
	return strings.HasPrefix(p, dir) && (len(p) == len(dir) || p[len(dir)] == '/' || dir == "/")
}

var tempDirs = []string{"/tmp", "/var/tmp", "/private/tmp", "/dev/shm"}

// IsTemp reports whether the clean path p lies in a folder for temporary files.
func IsTemp(p string) bool {
	return slices.ContainsFunc(tempDirs, func(dir string) bool { return Within(p, dir) })
}

var devices = []string{"null", "zero", "full", "random", "urandom", "tty", "stdin", "stdout", "stderr"}

// IsDevice reports whether the clean path p is /dev/null or one of its kin, which hold no state.
func IsDevice(p string) bool {
	if name, ok := strings.CutPrefix(p, "/dev/"); ok {
		return slices.Contains(devices, name) || strings.HasPrefix(name, "fd/") || strings.HasPrefix(name, "pts/")
	}
	return strings.HasPrefix(p, "/proc/self/fd/")
}

// binDirs are the folders where programs are installed under their usual names.
var binDirs = []string{
	"/bin", "/sbin", "/usr/bin", "/usr/sbin", "/usr/local/bin", "/usr/local/sbin", "/bench/bin", "/snap/bin",
	"/run/current-system/sw/bin", "/mingw64/bin", "/c/Program Files/Git/bin", "/c/Program Files/Git/cmd",
	"/c/Program Files/Git/usr/bin", "/c/Program Files/GitHub CLI", "/c/Program Files/nodejs", "/c/Program Files/dotnet",
}

// binTails end such folders wherever they are.
var binTails = []string{
	"/node_modules/.bin", "venv/bin", "venv/Scripts", "/env/bin", "/.env/bin", "/go/bin", "/.cargo/bin", "/.local/bin", "/.bun/bin",
	"/.deno/bin", "/.volta/bin", "/.dotnet", "/.dotnet/tools", "/shims", "/vendor/bin", "/.nix-profile/bin", "/flutter/bin",
	"/google-cloud-sdk/bin", "/.npm-global/bin", "/.linuxbrew/bin", "conda/bin", "conda3/bin", "/miniforge3/bin", "/platform-tools",
}

// binTrees hold installations, in which any bin folder counts.
var binTrees = []string{
	"/opt/homebrew/", "/opt/local/", "/usr/local/", "/usr/lib/", "/nix/store/", "/Library/", "/.nvm/", "/.pyenv/", "/.rbenv/",
	"/.rustup/", "/.asdf/", "/.sdkman/", "/mise/installs/", "/envs/", "/.venv", "/.virtualenvs/", "/.tox/", "/sdk/go",
}

// IsBinDir reports whether a program in the folder dir can be taken for the one of its name.
// dir may start with text that stands for an unknown folder.
func IsBinDir(dir string) bool {
	if slices.Contains(binDirs, dir) {
		return true
	}
	dir = "/" + dir
	return slices.ContainsFunc(binTails, func(tail string) bool { return strings.HasSuffix(dir, tail) }) ||
		strings.HasSuffix(dir, "/bin") && slices.ContainsFunc(binTrees, func(tree string) bool { return strings.Contains(dir, tree) })
}
