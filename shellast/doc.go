// Package shellast resolves what a shell command or an MCP call may do, without running it.
// A [Resolver] takes the call and an [Env], and returns an [Analysis] that lists its effects.
//
// # Effects
//
// An [Effect] has these fields. The last seven are left out of its JSON.
//
//	Verb         what is done
//	Kind         what sort of thing it is done to
//	Target       that thing's name, in the form of its kind
//	Certainty    how well the target is known
//	Host         where the target is, if not here: ssh:HOST, docker:NAME, k8s:NAMESPACE/POD;
//	             for a database db:SERVER/DATABASE, as far as the call names them
//	Program      the base name of the program; "" for a redirect or a file tool
//	Traits       further facts
//	Provenance   how the target was reached, or why it is unknown; "" for a literal
//	Repo         the folder that git runs in, for an effect of git; "" if that is unknown
//	Piped        the output goes to another command, so the log may not show all of it
//	Select       narrows the target, as a label selector does; only Match applies it
//	Content      the content of a written file afterwards, or nil if that is unknown
//	PartialJSON  in its place, JSON in which each unknown value is the string Blank
//	Added        the text that a write adds to a file, where that is known
//	Link         the target of the symbolic link that a write makes; "" if it is unknown
//
// Its method Changes reports any verb but Read. Opaque reports a Run of Unknown certainty, which
// may do anything or nothing. Match says whether it reaches an [Item] of an inventory.
//
// # Verbs
//
//	Read     reads or lists
//	Write    creates or modifies
//	Delete   removes; a move is a Delete and a Write
//	Stop     cancels or kills
//	Restart  stops and starts again
//	Send     sends data elsewhere
//	Run      runs a task, or code that can't be analyzed
//
// # Kinds, and the form of their targets
//
// The set is open: a program table may name other kinds.
//
//	File       an absolute, clean path; a folder stands for all below it
//	GitRef     topic, origin/topic, tags/v1, origin/tags/v1
//	Git        index, HEAD, stash, objects, tracking, tree, config/KEY, remote/NAME; a read of
//	           status, status/part, diff, stash, worktrees or branches lists them
//	Job        the Slurm job id
//	K8s        namespace/deployment/name
//	Object     s3://bucket/key, gs://bucket/key
//	Task       a project's own task: go test, npm run build
//	Program    the program, script or tool that can't be analyzed
//	Secret     a credential: its file's path, k8s target or name; env/NAME, env/*
//	URL        the URL
//	Process    a pid or name
//	Service    a system service
//	Container  container/NAME, image/NAME, volume/NAME, network/NAME, compose/SERVICE
//	Package    manager/name
//	Database   engine/object
//	Cloud      provider/service/resource
//	GitHub     pr/12, issue/3, release/v1, repo/OWNER/NAME, api/PATH
//	System     other settings of a machine: crontab, users, mounts
//
// # Certainties
//
//	Exact    the target is the thing's name
//	Pattern  the target is a doublestar glob that covers all that may be touched
//	Unknown  the target is only text to display, such as $DIR/*
//
// # Traits
//
// [Traits] is a set of these bits. Its method Has reports whether it holds any of those given.
//
//	Force      overrides the other side's refusal: push --force, branch -D, kill -9
//	Recursive  takes a folder or prefix with all below it
//	Create     makes a new thing: mkdir, checkout -b, worktree add, docker run --name
//	Append     adds to a file and keeps what was there
//	Metadata   leaves content alone: touch, chmod, chown
//	Discard    throws away work or data: reset --hard, clean -f, TRUNCATE, terraform destroy
//	Override   switches off a control: --no-verify, pr merge --admin, --insecure
//	Download   runs code straight from the network
//	Global     reaches past the project: npm install -g, git config --global, a publish
//	Elevated   under sudo or its kin
//	Maybe      in a branch that may not have run, even if the call succeeded
//	Observed   the target was read from the call's own output
//	Guessed    inferred from a tool's name alone
//	Remote     the git ref is a remote's, even if its target is unknown, or the container another machine's
//	Merge      merges a pull request
//	Publish    releases to others, or with Delete withdraws a release: npm publish, docker push
//	Deploy     changes what runs for others: terraform apply, helm upgrade
//	Access     changes who may see or do something: visibility, roles, collaborators, stored secrets
//	Lease      with Force, only if the remote is as it was last seen
//	Move       the delete or the write of a move
//	Contained  the credential's value is neither printed nor sent
//	Sent       the credential's value goes to a third party; with neither trait it is printed
//	Sensitive  the file, or git's index, is written with a credential's value
//	Shown      the task's recipe is known, and its effects follow
//	Filtered   a test such as find's -empty picks only some of what the pattern matches
//	Dev        the call names a database, stack or registry for tests, or a cluster or cloud on the user's machine
package shellast
