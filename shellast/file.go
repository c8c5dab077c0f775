package shellast

import (
	"strings"

	"ampstat/shellast/internal/paths"
	"ampstat/shellast/internal/tasks"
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
	if ok && len(env.Links) > 0 {
		e = throughLinks(e, env.Links)
	}
	effects := []Effect{e}
	holdsSecret := env.HoldsSecret != nil && env.HoldsSecret(e.Target) || paths.IsSecret(e.Target)
	if verb == Read && (holdsSecret || paths.IsSecret(target)) {
		e.Kind = Secret
		if !holdsSecret {
			e.Target = target
		}
		effects = append(effects, e)
	}
	return effects
}

// throughLinks returns e with the target that its path leads to. A delete takes a link itself.
func throughLinks(e Effect, known Links) Effect {
	way := e.Target
	if e.Verb != Delete {
		way += "/"
	}
	if target, link, ok := known.Resolve(way); !ok {
		e.Certainty, e.Provenance = Unknown, "where the link "+link+" leads is unknown"
	} else if link != "" {
		e.Target, e.Provenance = target, "the link "+link
	}
	return e
}

// Within reports whether the clean path p is dir or lies below it. Nothing is within "".
func Within(p, dir string) bool { return paths.Within(p, dir) }

// IsLocalURL reports whether a URL, or a bare host, names the machine that the call ran on.
func IsLocalURL(url string) bool { return paths.IsLocalURL(url) }

// HoldsRecipes reports whether a file's name is that of a Makefile, a justfile or a package.json.
func HoldsRecipes(path string) bool { return tasks.HoldsRecipes(path) }

// IsLocalContext reports whether a context of kubectl's is, by its name, a cluster on the user's machine.
func IsLocalContext(name string) bool { return paths.IsLocalContext(name) }
