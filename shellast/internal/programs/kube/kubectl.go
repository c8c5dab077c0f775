// Package kube models kubectl.
package kube

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/operations"
)

const valued = `-n --namespace --context --cluster --kubeconfig --user -s --server --token --as --as-group --as-uid -v --v
	--request-timeout --cache-dir --certificate-authority --client-certificate --client-key --tls-server-name
	-l --selector --field-selector -f --filename -k --kustomize -o --output -c --container -p --patch --patch-file --type
	--replicas --current-replicas --timeout --grace-period --image --port --target-port --name --to-revision --revision
	--from --from-file --from-literal --from-env-file --sort-by -L --label-columns --template --field-manager --raw
	--min --max --cpu-percent --env -e --limits --requests --restart --schedule --subresource --resource-version
	--pod-selector --for --chunk-size --labels --overrides --output-directory --cert --key --role --clusterrole --serviceaccount --verb --resource
	--username --password --profile --profile-output --vmodule --log-flush-frequency --cluster-ip --external-ip --load-balancer-ip
	--protocol --session-affinity --override-type --pod-running-timeout --keys --prefix --containers --prune-allowlist --retries
	--skip-wait-for-delete-timeout --aggregation-rule --annotation --annotations --audience --bound-object-kind
	--bound-object-name --bound-object-uid --class --default-backend --description --docker-email --docker-password
	--docker-server --docker-username --duration --external-name --group --hard --image-pull-policy --max-unavailable
	--min-available --node-port --non-resource-url --preemption-policy --resource-name --rule --scopes --tcp --value
	--clusterip -r`

// switches also has the flags that take a value only after =.
const switches = `-A -R -i -t --all-namespaces --allow-missing-template-keys --append-hash --attach --cascade --command
	--delete-emptydir-data --delete-local-data --disable-compression --disable-eviction --edit --expose --force-conflicts
	--global-default --ignore-daemonsets --ignore-not-found --insecure-skip-tls-verify --interactive --leave-stdin-open
	--match-server-version --now --openapi-patch --output-patch --overwrite --privileged --prune --record --resolve --rm
	--save-config --server-side --show-managed-fields --stdin --tty --validate --wait --warnings-as-errors`

type command struct {
	*proc.Invocation
	argv.Args
}

// Kubectl is the model of kubectl.
func Kubectl(c *proc.Invocation) proc.Result {
	k := &command{c, argv.Syntax{Valued: valued, Switches: switches, Pflag: true}.Parse(c.Args)}
	sub, second := k.Text(0), k.Text(1)
	if k.TextOr("--profile", "none") != "none" && sub != "debug" {
		k.Write(k.ValueOr("--profile-output", proc.Lit("profile.pprof")), proc.Data{}, 0)
	}
	switch {
	case len(k.Operands) == 0 || k.MayBeOn("--help -h") || k.IsOn("--dry-run") || k.IsOn("--local"):
	case sub == "get":
		return k.get()
	case sub == "exec":
		return k.exec()
	case operations.Kubectl().Apply(c, k.Args):
	case sub == "cp":
		k.Args = k.Targets(1)
		k.copy()
	default:
		k.Args = k.Targets(1)
		k.mutate(sub, second)
	}
	return proc.Result{}
}

func (k *command) mutate(sub, second string) {
	force := effect.If(k.MayBeOn("--force"), effect.Force)
	switch {
	case k.Has("--raw"):
		verb := effect.Write
		if sub == "delete" {
			verb = effect.Delete
		}
		k.Emit(proc.Unknown(k.ValueOr("--raw", k.Operand(0)).Text, "it is a raw API path").Effect(verb, effect.K8s, 0))
	case sub == "delete":
		k.change(effect.Delete, force, k.resources(k.From(1), false)...)
	case sub == "rollout" && second == "restart":
		k.change(effect.Restart, 0, k.resources(k.From(2), true)...)
	case sub == "rollout" && argv.In(second, "undo pause resume"):
		k.change(effect.Write, 0, k.resources(k.From(2), true)...)
	case sub == "set" && argv.In(second, "serviceaccount sa") && len(k.Operands) > 2:
		k.change(effect.Write, 0, k.resources(k.Operands[2:len(k.Operands)-1], false)...)
	case sub == "apply" && argv.In(second, "edit-last-applied set-last-applied"),
		sub == "auth" && second == "reconcile":
		k.change(effect.Write, 0, k.resources(k.From(2), false)...)
	case sub == "certificate" && argv.In(second, "approve deny"):
		k.change(effect.Write, 0, k.resources(append(argv.Lits("csr"), k.From(2)...), false)...)
	case sub == "set":
		if !k.MayBeOn("--list") {
			k.change(effect.Write, 0, k.resources(withoutSettings(k.From(2)), false)...)
		}
	case argv.In(sub, "label annotate taint"):
		if !k.MayBeOn("--list") {
			k.change(effect.Write, effect.Metadata, k.resources(withoutSettings(k.From(1)), false)...)
		}
	case argv.In(sub, "apply replace patch edit scale"):
		k.change(effect.Write, force, k.resources(k.From(1), sub == "edit")...)
		if k.MayBeOn("--prune") {
			k.change(effect.Delete, 0, resource{kind: proc.Unknown("?", "--prune deletes what the manifests leave out"), name: argv.Glob("*")})
		}
	case sub == "create":
		k.create()
	case argv.In(sub, "expose autoscale"):
		made := "service"
		if sub == "autoscale" {
			made = "horizontalpodautoscaler"
		}
		for _, r := range k.resources(k.From(1), false) {
			k.change(effect.Write, effect.Create, resource{kind: proc.Lit(made), name: k.ValueOr("--name", r.name)})
		}
	case sub == "run":
		k.change(effect.Write, effect.Create, resource{kind: proc.Lit("pod"), name: k.Operand(1)})
		k.Opaque(k.Name+" run", "it runs an image's code")
	case argv.In(sub, "cordon uncordon drain"):
		verb := effect.Write
		if sub == "drain" {
			verb = effect.Stop
		}
		k.change(verb, force, k.resources(append(argv.Lits("node"), k.From(1)...), false)...)
	default:
		argv.UnknownSubcommand(k.Invocation, k.Operand(0))
	}
}

func (k *command) change(verb effect.Verb, traits effect.Traits, all ...resource) {
	for _, r := range all {
		access := effect.If(argv.In(r.kind.Text, "role rolebinding clusterrole clusterrolebinding"), effect.Access)
		k.Emit(k.effect(verb, r, traits|access))
		if verb == effect.Delete && r.kind.Text == "namespace" {
			e := argv.Below(r.name).Effect(verb, effect.K8s, traits|effect.Recursive)
			e.Select = &effect.Selector{Partial: k.Has("-l --selector --field-selector")}
			k.Emit(e)
		}
	}
}

func (k *command) create() {
	r := resource{kind: kindOf(k.Operand(1)), name: k.Operand(2)}
	switch {
	case len(k.Operands) == 1:
		k.change(effect.Write, effect.Create, k.manifests()...)
		return
	case r.kind.Text == "token":
		k.Emit(argv.Prefix("k8s/token/", r.name).Effect(effect.Read, effect.Secret, 0))
		return
	case argv.In(r.kind.Text, "secret service"):
		r.name = k.Operand(3)
	}
	k.change(effect.Write, effect.Create, r)
}

func (k *command) host(pod proc.Word) string {
	name := strings.TrimPrefix(strings.TrimPrefix(pod.Text, "pod/"), "pods/")
	return "k8s:" + k.ValueOr("-n --namespace", argv.Glob("*")).Text + "/" + name
}

func (k *command) exec() proc.Result {
	command := k.From(2)
	if k.Dashes >= 0 {
		command = k.From(k.Dashes)
	}
	if len(command) == 0 {
		argv.UnknownSubcommand(k.Invocation, k.Operand(0))
		return proc.Result{}
	}
	pod := k.Targets(1).Operand(1)
	if k.Operand(1).Exact() && !pod.Exact() {
		pod.Text = "?"
	}
	return k.Exec(proc.Child{Args: command, Stdin: k.Stdin, Host: k.host(pod), WantOut: k.WantOut})
}

func (k *command) copy() {
	if _, _, remote := argv.Cut(k.Operand(1), ":"); !remote {
		k.Read(k.Operand(1))
	}
	pod, file, remote := argv.Cut(k.Operand(2), ":")
	if !remote {
		k.Write(k.Operand(2), proc.Data{}, 0)
		return
	}
	host := k.host(pod)
	if strings.Contains(pod.Text, "/") {
		host = "k8s:" + pod.Text
	}
	argv.Remote(k.Invocation, host, effect.Write, file, 0)
}
