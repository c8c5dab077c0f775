// Package cloud models the command lines of AWS, Google Cloud and Azure, by the verbs of their operations.
package cloud

import (
	"regexp"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// verbs classify an operation by its first word.
var verbs = []struct {
	verb   effect.Verb
	traits effect.Traits
	words  string
}{
	{effect.Read, 0, "describe list get show head ls search lookup scan query select filter wait read tail validate estimate simulate exists check logs log"},
	{effect.Delete, 0, "delete terminate remove deregister destroy release rm uninstall"},
	{effect.Delete, effect.Discard, "purge flush"},
	{effect.Stop, 0, "stop cancel abort suspend pause deallocate halt"},
	{effect.Restart, 0, "reboot restart redeploy failover"},
	{effect.Send, 0, "send publish"},
	{effect.Run, 0, "invoke execute call submit trigger exec"},
	{effect.Write, effect.Create, "create run allocate register clone"},
	{effect.Write, 0, "put update modify set unset add attach detach associate disassociate enable disable tag untag start resume " +
		"deploy apply patch replace import export copy move restore reset resize scale upgrade rollback rotate renew regenerate " +
		"authorize revoke grant assign change promote upload write edit swap sync install activate accept reject receive " +
		"login logout configure transact schedule request ack pull up build " +
		"purchase confirm deactivate complete initiate merge provision disconnect retry post subscribe unsubscribe transfer " +
		"unassign deprecate archive unarchive"},
}

// verbOverrides are the operations whose first word gives the wrong verb.
var verbOverrides = map[string]effect.Verb{
	"simulate-maintenance-event": effect.Restart, "schedule-key-deletion": effect.Delete,
	"simulate-eviction": effect.Stop, "start-query": effect.Read,
	"check-in-license": effect.Write,
	"delete-tags":      effect.Write,
}

// access matches the services and operations that say who may do what.
var access = regexp.MustCompile(`\b(iam|role|acl|permissions?|firewall|security-group|public-access|bucket-policy)\b`)

// classify returns what an operation such as delete-stack does.
func classify(op string) (verb effect.Verb, traits effect.Traits, ok bool) {
	if verb, ok := verbOverrides[op]; ok {
		return verb, 0, true
	}
	for _, prefix := range []string{"batch-", "admin-", "force-"} {
		op = strings.TrimPrefix(op, prefix)
	}
	first, _, _ := strings.Cut(op, "-")
	for _, v := range verbs {
		if argv.In(first, v.words) {
			return v.verb, v.traits, true
		}
	}
	return "", 0, false
}

// An operation is one call of a service such as aws/ec2.
type operation struct {
	service, name string
	resources     []proc.Word
	traits        effect.Traits
	// onPart is set where the operation is about a part of the resources, such as a policy or an
	// item. Removing a part is a write to the whole.
	onPart bool
}

// dataParts are the parts whose removal loses data, where that of others changes a setting.
const dataParts = "item items message messages instances version revision partition file rows records datapoints material"

// record records the operation, and reports whether its verb is known.
func (o operation) record(c *proc.Invocation) bool {
	verb, own, ok := classify(o.name)
	if !ok {
		return false
	}
	if verb == effect.Delete && o.onPart {
		isData := slices.ContainsFunc(strings.Split(o.name, "-"), func(word string) bool { return argv.In(word, dataParts) })
		verb, own = effect.Write, own|effect.If(isData, effect.Discard)
	}
	if o.onPart {
		// The whole was there before, so the session has not created it.
		own &^= effect.Create
	}
	names := o.resources
	if verb == effect.Read {
		c.Emit(proc.Lit(o.service).Effect(verb, effect.Cloud, 0))
		return true
	}
	if len(names) == 0 {
		names = []proc.Word{proc.Unknown("?", o.name+" names no resource that we can pick out")}
	}
	own |= effect.If(access.MatchString(o.service+" "+o.name), effect.Access) |
		effect.If(strings.HasSuffix(o.name, "deploy") || argv.In(o.name, "update-function-code create-deployment"), effect.Deploy)
	for _, name := range names {
		c.Emit(argv.Prefix(o.service+"/", name).Effect(verb, effect.Cloud, own|o.traits))
	}
	return true
}

func readSecret(c *proc.Invocation, service string, names []proc.Word) {
	target := proc.Lit(service)
	if len(names) > 0 {
		target = argv.Prefix(service+"/", names[0])
	}
	c.Emit(target.Effect(effect.Read, effect.Secret, 0))
}

// changeSettings records a change of a program's own settings on this machine.
func changeSettings(c *proc.Invocation, what string) {
	c.Emit(proc.Lit(what).Effect(effect.Write, effect.System, 0))
}
