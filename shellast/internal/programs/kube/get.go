package kube

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/proc"
)

var apiGroups = map[string]string{
	"deployment": ".apps", "statefulset": ".apps", "daemonset": ".apps", "replicaset": ".apps",
	"job": ".batch", "cronjob": ".batch", "pod": "", "service": "", "configmap": "", "secret": "",
}

func (k *command) get() proc.Result {
	var wanted []effect.Effect
	all := k.resources(k.From(1), true)
	for _, r := range all {
		e := k.effect(effect.Read, r, 0)
		wanted = append(wanted, e)
		if r.kind.Text == "secret" && (k.Has("--template") || !showsNoValues.MatchString(k.TextOr("-o --output", "name"))) {
			e.Kind = effect.Secret
		}
		k.Emit(e)
	}
	const flags = "-n --namespace -l --selector -o --output --no-headers -A --all-namespaces"
	if !k.WantOut || !k.OnlyExact(flags) || len(all) != 1 {
		return proc.Result{}
	}
	listing, _ := k.List(effect.K8s)
	kind := all[0].kind.Text
	// An inventory that has no object of the kind says nothing about it.
	covered := slices.ContainsFunc(listing.Items, func(it effect.Item) bool { return path.Base(path.Dir(it.Target)) == kind })
	items, decided := argv.Select(listing, wanted...)
	if !covered || !decided {
		return proc.Result{}
	}
	output, custom := k.Value("-o --output")
	switch {
	case custom:
		return k.printNames(strings.ReplaceAll(output.Text, "'", `"`), kind, items, all[0].name.Exact())
	case k.MayBeOn("-A --all-namespaces"):
		return proc.Result{}
	}
	return argv.PrintListing(listing, items, len(items) > 0 && !k.MayBeOn("--no-headers"), "kubectl get")
}

// printNames gives the outputs that consist of the objects' names.
func (k *command) printNames(output, kind string, items []effect.Item, single bool) proc.Result {
	const via = "kubectl get"
	names := lists.Map(items, func(it effect.Item) string { return path.Base(it.Target) })
	group, grouped := apiGroups[kind]
	column, isColumn := strings.CutPrefix(output, "custom-columns=")
	heading, field, _ := strings.Cut(column, ":")
	switch {
	case output == "name" && grouped:
		for i := range names {
			names[i] = kind + group + "/" + names[i]
		}
	case isColumn && strings.TrimPrefix(field, ".") == "metadata.name":
		if !k.MayBeOn("--no-headers") {
			names = slices.Insert(names, 0, heading)
		}
	case single && output == "jsonpath={.metadata.name}",
		!single && argv.In(output, "jsonpath={.items[*].metadata.name} jsonpath={.items..metadata.name}"):
		return proc.Result{Out: proc.Data{Text: strings.Join(names, " "), Known: true, Provenance: via}}
	case !single && output == `jsonpath={range .items[*]}{.metadata.name}{"\n"}{end}`:
	default:
		return proc.Result{}
	}
	return argv.PrintLines(names, via)
}

// showsNoValues matches the forms of output that give a secret's name or metadata alone. Its
// annotations may hold the whole of it.
var showsNoValues = regexp.MustCompile(`^(name|wide|jsonpath=\{(\.items\[\*\])?\.(type|metadata\.(name|namespace|labels|creationTimestamp))\})$`)
