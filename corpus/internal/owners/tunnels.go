package owners

import (
	"regexp"
	"slices"
	"strings"

	"ampstat/shellast"
)

// A tunnelForm is a command that forwards a local port.
type tunnelForm struct {
	cue  string
	port *regexp.Regexp // its groups hold the port, unless the command leaves it at the default
}

var tunnelForms = []tunnelForm{
	{"port-forward", regexp.MustCompile(`port-forward\b[^;&|\n]*? (\d+)(?::\w+)?(?:\s|$|[;&|])`)},
	{"ssh ", regexp.MustCompile(`\bssh [^;&|\n]*-\w*L ?(?:[\w.]+:)?(\d+):`)},
	{"kubectl", regexp.MustCompile(`\bkubectl [^;&|\n]*\bproxy\b(?:[^;&|\n]*(?:--port[ =]|-p ?)(\d+))?`)},
	{"proxy", regexp.MustCompile(`\b(?:fly|flyctl) proxy (\d+)|\bcloud.sql.proxy\b(?:[^;&|\n]*(?:--port[ =]|-p |tcp:)(\d+))?`)},
	{"localPortNumber", regexp.MustCompile(`localPortNumber\W+(\d+)`)},
}

// noteTunnels takes the ports that a call forwards.
func (s *step) noteTunnels() {
	if s.ByTool {
		return
	}
	for _, form := range tunnelForms {
		if !strings.Contains(s.Input, form.cue) {
			continue
		}
		for _, m := range form.port.FindAllStringSubmatch(s.Input, maxFollowed) {
			ports := []string{strings.Clone(strings.Join(m[1:], ""))}
			if ports[0] == "" {
				ports = []string{"8001", "5432", "3306"}
			}
			for _, port := range ports {
				s.tunnels[port] = true
			}
		}
	}
}

var (
	// namedPort matches a port that a command gives to a client.
	namedPort    = regexp.MustCompile(`(?:localhost|127\.0\.0\.1|\[::1\]):(\d+)|(?: -[pP] ?|--port[ =]|PORT=)(\d+)`)
	defaultPorts = map[string]string{"postgres": "5432", "mysql": "3306", "redis": "6379", "mongo": "27017"}
)

// isForwarded reports whether the local server that e goes to may stand for another.
func (s *step) isForwarded(e *shellast.Effect) bool {
	text, port := s.Input, ""
	if e.Kind == shellast.URL {
		if strings.Contains(s.Input, "--unix-socket") {
			return true
		}
		text = e.Target
	} else {
		engine, _, _ := strings.Cut(e.Target, "/")
		port = defaultPorts[engine]
	}
	if len(s.tunnels) == 0 {
		return false
	}
	if all := namedPort.FindAllStringSubmatch(text, maxFollowed); all != nil {
		return slices.ContainsFunc(all, func(m []string) bool { return s.tunnels[m[1]+m[2]] })
	}
	return s.tunnels[port]
}
