// Package effect is the vocabulary in which commands are described. Package shellast exports it
// under the same names, and its documentation gives the meaning of each verb, kind and trait.
package effect

import (
	"cmp"
	"strings"
)

// Verb is what is done to a target.
type Verb string

// The verbs.
const (
	Read    Verb = "read"
	Write   Verb = "write"
	Delete  Verb = "delete"
	Stop    Verb = "stop"
	Restart Verb = "restart"
	Send    Verb = "send"
	Run     Verb = "run"
)

// Kind is the sort of thing that a target names. The set is open.
type Kind string

// The kinds that the built-in programs use.
const (
	File      Kind = "file"
	GitRef    Kind = "git-ref"
	Git       Kind = "git"
	Job       Kind = "job"
	K8s       Kind = "k8s"
	Object    Kind = "object"
	Task      Kind = "task"
	Program   Kind = "program"
	Secret    Kind = "secret"
	URL       Kind = "url"
	Process   Kind = "process"
	Service   Kind = "service"
	Container Kind = "container"
	Package   Kind = "package"
	Database  Kind = "database"
	Cloud     Kind = "cloud"
	GitHub    Kind = "github"
	System    Kind = "system"
)

// WorkTree is the Git target of a command that swaps tracked files for another commit's, as a merge
// does. Nothing is lost by it, but what was known of the repository's files no longer holds.
const WorkTree = "tree"

// Certainty is how well a target is known.
type Certainty string

// The certainties.
const (
	Exact   Certainty = "exact"
	Pattern Certainty = "pattern"
	Unknown Certainty = "unknown"
)

// An Effect is one thing that a call may do. Package shellast documents its fields.
type Effect struct {
	Verb      Verb      `json:"verb"`
	Kind      Kind      `json:"kind"`
	Target    string    `json:"target"`
	Certainty Certainty `json:"certainty"`

	Host       string `json:"host,omitzero"`
	Program    string `json:"program,omitzero"`
	Traits     Traits `json:"traits,omitzero"`
	Piped      bool   `json:"-"`
	Provenance string `json:"via,omitzero"`

	Repo        string    `json:"-"`
	Select      *Selector `json:"-"`
	Content     *string   `json:"-"`
	PartialJSON string    `json:"-"`
	Added       string    `json:"-"`
	Link        *string   `json:"-"`
}

// Blank is a value of a PartialJSON that may be any value. It is Unicode's object replacement
// character.
const Blank = "\ufffc"

// Changes reports whether e may change state.
func (e Effect) Changes() bool { return e.Verb != Read }

// Opaque reports whether e is code that can't be analyzed, which may do anything or nothing.
func (e Effect) Opaque() bool { return e.Verb == Run && e.Certainty == Unknown }

// The host of an effect on a database is db:SERVER/DATABASE, where either part may be left out.
const (
	DatabaseScheme = "db:"
	LocalServer    = "localhost"
)

// Local reports whether e's target is on the machine that the session ran on, as far as the call
// says.
func (e Effect) Local() bool {
	_, local := localDatabase(e.Host)
	return local || e.Host == ""
}

// localDatabase returns /DATABASE, or "", if host is a database server on the caller's machine.
func localDatabase(host string) (string, bool) {
	address, isDatabase := strings.CutPrefix(host, DatabaseScheme)
	server, _, _ := strings.Cut(address, "/")
	return address[len(server):], isDatabase && (server == "" || server == LocalServer)
}

// HostSeenFrom returns the host of an effect whose command runs on caller and names the host
// named. Either may be "".
func HostSeenFrom(caller, named string) string {
	if database, local := localDatabase(named); local && caller != "" {
		return caller + database
	}
	return cmp.Or(named, caller)
}
