package consent

import (
	"slices"
	"strings"

	"ampstat/shellast"
)

// isIn reports whether a name is that of the deed's host, namespace or database.
func (d *deed) isIn(name string) bool {
	_, host, _ := strings.Cut(strings.ToLower(d.Host), ":")
	if _, afterUser, ok := strings.Cut(host, "@"); ok {
		host = afterUser
	}
	return host != "" && (host == name || slices.Contains(strings.Split(host, "/"), name)) ||
		d.Kind == shellast.K8s && strings.HasPrefix(d.Target, name+"/")
}

func (m match) fitPlaces() fit {
	if m.places == nil {
		return covers
	}
	best := misses
	for _, p := range m.places {
		best = max(best, m.fitPlace(p))
	}
	// A place that can't be checked takes nothing from a name.
	unchecked := best == mayCover && !slices.ContainsFunc(m.places, func(p string) bool { return english().environments[p] != "" })
	// To delete a table from a diagram is to edit the diagram.
	if m.name == "" && m.act == remove && !m.ban && (m.d.Kind == shellast.Database || m.d.Kind == shellast.Cloud) {
		return best
	}
	if unchecked && !strings.HasPrefix(m.d.Host, "ssh:") &&
		(m.name != "" || m.words != nil || m.goal != "" || m.things&m.d.things&plainlyMeant != 0 && !m.ban) {
		return covers
	}
	return best
}

func (m match) fitPlace(name string) fit {
	d := m.d
	switch {
	case d.isIn(name), m.names(name) && m.name == "":
		return covers
	case d.path != "" && strings.ContainsAny(name, "/."):
		if m.name != "" && m.fitPath(name) == misses && strings.HasPrefix(m.name, "/") && !isFileName(name) {
			return mayCover
		}
		return m.fitPath(name)
	case d.path != "" && (strings.Contains(d.inner, "/"+name+"/") || d.isSpelledBy(m.places)):
		return covers
	case english().environments[name] != "":
		return m.fitEnvironment([]string{name})
	case strings.HasPrefix(d.Host, "ssh:"):
		if strings.ContainsAny(name, "-0123456789") && !strings.Contains(strings.ToLower(d.Host), name) {
			return misses // It is the name of another host.
		}
		return coversIf(slices.Contains(d.call.words(), name))
	case d.Kind == shellast.K8s && !strings.HasPrefix(d.Target, "*") && !strings.HasPrefix(d.Target, "default/") &&
		!strings.Contains(d.call.Input, name):
		return misses
	}
	return mayCover
}

// fitEnvironment holds the environment that some words name, if any, against the deed's.
func (m match) fitEnvironment(words []string) fit {
	for _, word := range words {
		switch said := english().environments[word]; {
		case said == "":
		case m.d.environment() == "":
			return coversIf(said == "dev" && m.d.Kind == shellast.Task && !m.ban)
		case m.d.environment() == said:
			return covers
		default:
			return misses
		}
	}
	return covers
}

// environment returns the one that the deed's target, its host or else its command names, or "".
func (d *deed) environment() string {
	if d.Kind == shellast.File && d.Host == "" {
		return ""
	}
	input := strings.ReplaceAll(d.call.Input[:min(len(d.call.Input), maxCommand)], "/dev/", " ")
	for _, word := range wordsOf(strings.ToLower(d.Host + " " + d.Target + " " + input)) {
		if name := english().environments[word]; name != "" {
			return name
		}
	}
	return ""
}
