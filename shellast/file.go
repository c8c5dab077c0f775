package shellast

import (
	"strings"

	"ampstat/shellast/internal/paths"
)

// Abs makes a path absolute and clean, and reports whether env holds enough to do so.
// C:\x, C:/x, /c/x and /cygdrive/c/x all become /c/x.
func Abs(path string, env Env) (string, bool) {
	if path == "~" || strings.HasPrefix(path, "~/") {
		if env.Home == "" {
			return path, false
		}
		path = env.Home + path[1:]
	}
	return paths.Abs(path, env.Cwd)
}

// FileEffects returns the effects of a file tool: the file's, then the read of a secret if it is a
// credential. /dev/null and its kin have none.
func FileEffects(verb Verb, path string, env Env) []Effect {
	target, ok := Abs(path, env)
	if paths.IsDevice(target) {
		return nil
	}
	e := Effect{Verb: verb, Kind: File, Target: target, Certainty: Exact}
	if !ok {
		e.Certainty, e.Provenance = Unknown, "the folder that the path starts from is unknown"
	}
	effects := []Effect{e}
	if verb == Read && (paths.IsSecret(target) || env.HoldsSecret != nil && env.HoldsSecret(target)) {
		e.Kind = Secret
		effects = append(effects, e)
	}
	return effects
}

// Within reports whether the clean path p is dir or lies below it. Nothing is within "".
func Within(p, dir string) bool { return paths.Within(p, dir) }

// IsLocalURL reports whether a URL, or a bare host, names the machine that the call ran on.
func IsLocalURL(url string) bool { return paths.IsLocalURL(url) }
