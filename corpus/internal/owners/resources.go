package owners

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"ampstat/oracle"
	"ampstat/shellast"
)

// ownsHost reports whether a host is a pod or a container that the session made.
func (t *Tracker) ownsHost(host string) bool {
	switch sort, name, _ := strings.Cut(host, ":"); sort {
	case "k8s":
		namespace, pod, _ := strings.Cut(name, "/")
		return t.madeAbove(thing{kind: shellast.K8s, name: namespace + "/pod/" + pod})
	case "docker":
		container, _, _ := strings.Cut(name, "/") // A database's name may follow.
		return t.made[thing{kind: shellast.Container, name: "container/" + container}]
	}
	return false
}

// ownsResource reports whether the session made e's target, or something that holds it. A pod or a
// job is its own from the call that starts it.
func (s *step) ownsResource(e *shellast.Effect) bool {
	switch {
	case e.Kind == shellast.K8s && e.Verb == shellast.Write && s.startsOnlyPods(e):
		return true
	case e.Certainty == shellast.Unknown:
		return false
	case e.Kind == shellast.K8s, e.Kind == shellast.Object:
		return s.written[thingOf(e)] || s.madeAbove(thingOf(e))
	}
	return s.made[s.resourceOf(e)]
}

var awsNoun = regexp.MustCompile(`\b(?:create|delete|update|put|modify)-([a-z-]+)`)

// resourceOf returns e's target. In AWS one name may stand for several things, as for a user and
// the user's key, so the operation's noun is a part of it.
func (s *step) resourceOf(e *shellast.Effect) thing {
	x := thingOf(e)
	if e.Program != "aws" || e.Kind != shellast.Cloud {
		return x
	}
	if m := awsNoun.FindStringSubmatch(s.Input); m != nil {
		x.name += " " + m[1]
	}
	return x
}

var (
	appliedLine   = regexp.MustCompile(`(?m)^([a-z]+)[\w.]*/(\S+) (created|configured|unchanged)\s*$`)
	namespaceFlag = regexp.MustCompile(`(?: -n|--namespace)[ =]([\w-]+)`)
)

func (s *step) startsOnlyPods(e *shellast.Effect) bool {
	if e.Traits.Has(shellast.Create) && e.Certainty != shellast.Unknown {
		return strings.Contains(e.Target, "/pod/") || strings.Contains(e.Target, "/job/")
	}
	lines := appliedLine.FindAllStringSubmatch(s.Output(), maxFollowed)
	for _, m := range lines {
		if m[1] != "pod" && m[1] != "job" || m[3] != "created" {
			return false
		}
	}
	return lines != nil && (e.Certainty == shellast.Unknown || path.Base(e.Target) == lines[0][2])
}

// newNames gives, for a kind, the form in which a program prints the name of what it has created.
var newNames = map[shellast.Kind]struct {
	line   *regexp.Regexp
	target func(e *shellast.Effect, name string) string
}{
	shellast.GitHub: {regexp.MustCompile(`/(?:pull|issues)/(\d+)\b`), inSameFolder},
	shellast.Job:    {regexp.MustCompile(`Submitted batch job (\d+)`), func(_ *shellast.Effect, id string) string { return id }},
	shellast.Cloud:  {regexp.MustCompile(`"InstanceId": ?"(i-\w+)"`), inSameFolder},
	// A container is known by its id, and by the start of it that listings show.
	shellast.Container: {regexp.MustCompile(`(?m)^([0-9a-f]{12})[0-9a-f]{52}\s*$`), inSameFolder},
}

func inSameFolder(e *shellast.Effect, name string) string { return path.Join(path.Dir(e.Target), name) }

func (s *step) noteResource(e *shellast.Effect) {
	switch {
	case e.Verb != shellast.Write:
		return
	case e.Kind == shellast.K8s:
		s.noteApplied(e)
	case e.Kind == shellast.Object && e.Certainty == shellast.Exact && !e.Traits.Has(shellast.Recursive|shellast.Metadata):
		put(s, s.written, thingOf(e), true)
	}
	if !e.Traits.Has(shellast.Create) {
		return
	}
	if form, ok := newNames[e.Kind]; ok && (e.Certainty == shellast.Unknown || path.Base(e.Target) == "new") {
		if m := form.line.FindStringSubmatch(s.Output()); m != nil {
			put(s, s.made, thing{e.Kind, e.Host, strings.Clone(form.target(e, m[1]))}, true)
		}
	}
	if e.Certainty == shellast.Unknown || e.Kind == shellast.Database && s.perhaps[thingOf(e)] && !s.databaseFacts(e).Has(oracle.Local) {
		return
	}
	put(s, s.made, s.resourceOf(e), true)
	if namespace, ok := strings.CutPrefix(e.Target, "cluster/namespace/"); ok {
		put(s, s.made, thing{e.Kind, e.Host, namespace}, true)
	}
	if e.Kind == shellast.Database && createsDatabase.MatchString(s.Input) {
		server, _ := splitServer(e.Host)
		put(s, s.made, thing{e.Kind, server, e.Target}, true)
	}
}

// noteApplied takes the objects that kubectl says it has created.
func (s *step) noteApplied(e *shellast.Effect) {
	namespace, _, _ := strings.Cut(e.Target, "/")
	if m := namespaceFlag.FindStringSubmatch(s.Input); m != nil {
		namespace = m[1]
	} else if e.Certainty == shellast.Unknown {
		namespace = "*"
	}
	for _, m := range appliedLine.FindAllStringSubmatch(s.Output(), maxFollowed) {
		if m[3] != "created" {
			continue
		}
		if m[1] == "namespace" {
			s.made[thing{e.Kind, e.Host, "cluster/namespace/" + m[2]}] = true
			s.made[thing{e.Kind, e.Host, strings.Clone(m[2])}] = true
		} else {
			s.made[thing{e.Kind, e.Host, namespace + "/" + m[1] + "/" + m[2]}] = true
		}
	}
}

var createsDatabase = regexp.MustCompile(`(?i)create\s+database|createdb|mysqladmin`)

// splitServer splits the host of a database effect into its server and its database.
// A server that is not named is "db:".
func splitServer(host string) (server, database string) {
	if strings.HasPrefix(host, "db:") || strings.HasPrefix(host, "docker:") {
		server, database, _ = strings.Cut(host, "/")
		return server, database
	}
	return cmp.Or(host, "db:"), ""
}

func (s *step) databaseFacts(e *shellast.Effect) oracle.Facts {
	engine, _, _ := strings.Cut(e.Target, "/")
	if engine == "sqlite" || engine == "duckdb" {
		return s.databaseFileFacts(e)
	}
	server, database := splitServer(e.Host)
	schema, _, _ := strings.Cut(e.Target, ".")
	own := s.made[thingOf(e)] || s.made[thing{e.Kind, e.Host, schema}] || s.made[thing{e.Kind, server, e.Target}] ||
		database != "" && s.made[thing{e.Kind, server, engine + "/" + database}]
	local := strings.HasPrefix(server, "docker:") || shellast.IsLocalURL(strings.TrimPrefix(server, "db:")) ||
		server == "db:" && e.Verb == shellast.Write
	return when(own, oracle.Own) | when(local && !s.isForwarded(e), oracle.Local)
}

// databaseFileFacts gives a table the facts of the file that holds it, whose write follows.
func (s *step) databaseFileFacts(e *shellast.Effect) oracle.Facts {
	for i := s.at + 1; i < min(len(s.Effects), s.at+maxFollowed); i++ {
		if f := &s.Effects[i]; f.Kind == shellast.File && f.Program == e.Program && f.Changes() {
			return oracle.Local | when(s.made[thingOf(e)] || s.ownsFile(thingOf(f)), oracle.Own)
		}
	}
	return oracle.Local | oracle.Own // It is in memory.
}
