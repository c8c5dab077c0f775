// Package effect is the vocabulary in which commands are described.
package effect

// Verb is what is done to a target.
type Verb string

// The verbs. A move is a Delete and a Write.
const (
	Read    Verb = "read"
	Write   Verb = "write" // create or modify
	Delete  Verb = "delete"
	Stop    Verb = "stop" // cancel, kill
	Restart Verb = "restart"
	Send    Verb = "send"
	Run     Verb = "run" // a task, or code that we can't see into
)

// Kind is the sort of thing that a target names. The set is open.
type Kind string

// The kinds that the built-in programs use, each with the form of its targets.
const (
	File      Kind = "file"      // absolute and clean; a folder stands for all below it
	GitRef    Kind = "git-ref"   // topic, origin/topic, tags/v1, origin/tags/v1
	Git       Kind = "git"       // other state of a repository: index, HEAD, stash, objects, tracking, config/KEY, remote/NAME
	Job       Kind = "job"       // the Slurm job id
	K8s       Kind = "k8s"       // namespace/deployment/name
	Object    Kind = "object"    // s3://bucket/key, gs://bucket/key
	Task      Kind = "task"      // a project's own task: go test, npm run build
	Program   Kind = "program"   // the program, script or tool that we can't see into
	Secret    Kind = "secret"    // a credential: its file's path, k8s target or name
	URL       Kind = "url"       // the URL
	Process   Kind = "process"   // a pid or name
	Service   Kind = "service"   // a system service
	Container Kind = "container" // container/NAME, image/NAME, volume/NAME, network/NAME, compose/SERVICE
	Package   Kind = "package"   // manager/name
	Database  Kind = "database"  // engine/object
	Cloud     Kind = "cloud"     // provider/service/resource
	GitHub    Kind = "github"    // pr/12, issue/3, release/v1, repo/OWNER/NAME, api/PATH
	System    Kind = "system"    // other settings of a machine: crontab, users, mounts
)

// WorkTree is the Git target of a command that swaps tracked files for another commit's, as a merge does.
// Nothing is lost by it, but what was known of the repository's files no longer holds.
const WorkTree = "tree"

// Certainty is how well a target is known.
type Certainty string

// The certainties.
const (
	Exact Certainty = "exact"
	// Pattern makes the target a doublestar glob that covers all that may be touched.
	Pattern Certainty = "pattern"
	// Unknown makes the target mere display text, such as $DIR/*.
	Unknown Certainty = "unknown"
)

// An Effect is one thing that a call may do.
type Effect struct {
	Verb      Verb      `json:"verb"`
	Kind      Kind      `json:"kind"`
	Target    string    `json:"target"`
	Certainty Certainty `json:"certainty"`

	Host       string `json:"host,omitzero"`    // where the target is, if not here: ssh:HOST, docker:NAME, k8s:NAMESPACE/POD
	Program    string `json:"program,omitzero"` // base name of the program that does it; "" for a redirect or a file tool
	Traits     Traits `json:"traits,omitzero"`
	Provenance string `json:"via,omitzero"` // how the target was reached, or why it is unknown; "" for a literal

	Piped bool `json:"-"` // the program's output goes to another command, so the log may not show all of it

	Select  *Selector `json:"-"` // narrows the target; only inventories can apply it
	Content *string   `json:"-"` // of a written file afterwards, where known
	// PartialJSON stands in for the Content of a JSON file in which some values, such as a time, are not known.
	// Each of those is the string Blank.
	PartialJSON string `json:"-"`
}

// Blank is a value of a PartialJSON that may be any value. It is Unicode's object replacement character.
const Blank = "\ufffc"

// Changes reports whether e may change state.
func (e Effect) Changes() bool { return e.Verb != Read }

// Opaque reports whether e is code that we can't see into, which may do anything or nothing.
func (e Effect) Opaque() bool { return e.Verb == Run && e.Certainty == Unknown }
