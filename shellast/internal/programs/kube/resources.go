package kube

import (
	"errors"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
)

var shortNames = map[string]string{
	"po": "pod", "deploy": "deployment", "svc": "service", "ns": "namespace", "no": "node", "cm": "configmap",
	"sts": "statefulset", "ds": "daemonset", "rs": "replicaset", "rc": "replicationcontroller", "cj": "cronjob",
	"ing": "ingress", "pv": "persistentvolume", "pvc": "persistentvolumeclaim", "sa": "serviceaccount", "ep": "endpoints",
	"hpa": "horizontalpodautoscaler", "pdb": "poddisruptionbudget", "netpol": "networkpolicy", "sc": "storageclass",
	"crd": "customresourcedefinition", "crds": "customresourcedefinition", "ev": "event", "quota": "resourcequota",
	"limits": "limitrange", "pc": "priorityclass", "csr": "certificatesigningrequest", "endpoints": "endpoints",
}

// clusterKinds belong to no namespace. Their targets start with cluster/.
const clusterKinds = "namespace node persistentvolume storageclass clusterrole clusterrolebinding customresourcedefinition " +
	"priorityclass ingressclass certificatesigningrequest mutatingwebhookconfiguration validatingwebhookconfiguration apiservice"

// fullKind returns a resource type singular and in full, without its API group.
func fullKind(name string) string {
	name, _, _ = strings.Cut(strings.ToLower(name), ".")
	switch full := shortNames[name]; {
	case full != "":
		return full
	case strings.HasSuffix(name, "ies"):
		return strings.TrimSuffix(name, "ies") + "y"
	case strings.HasSuffix(name, "sses") || strings.HasSuffix(name, "statuses"):
		return strings.TrimSuffix(name, "es")
	case strings.HasSuffix(name, "ss") || strings.HasSuffix(name, "us"):
		return name
	}
	return strings.TrimSuffix(name, "s")
}

// A resource is one object, or with the name * all those of a kind.
type resource struct {
	kind      proc.Word
	name      proc.Word
	namespace string // from a manifest
}

// kindOf returns the full name of a resource type, or for all a pattern over the types that it
// covers.
func kindOf(w proc.Word) proc.Word {
	switch {
	case !w.Exact():
		return w
	case w.Text == "all":
		return argv.Glob("{pod,service,deployment,replicaset,statefulset,daemonset,job,cronjob,replicationcontroller,horizontalpodautoscaler}")
	}
	return argv.WithText(w, fullKind(w.Text))
}

// resources reads TYPE NAME..., TYPE/NAME... and manifests. With every set, a type alone stands for
// all its objects.
func (k *command) resources(words []proc.Word, every bool) []resource {
	all := k.manifests()
	if len(words) == 0 {
		return all
	}
	if _, _, slashed := argv.Cut(words[0], "/"); slashed || !words[0].Exact() {
		for _, w := range words {
			kind, name, _ := argv.Cut(w, "/")
			all = append(all, resource{kind: kindOf(kind), name: name})
		}
		return all
	}
	names := words[1:]
	if len(names) == 0 && (every || k.MayBeOn("--all") || k.Has("-l --selector --field-selector")) {
		names = []proc.Word{argv.Glob("*")}
	}
	for kind := range strings.SplitSeq(words[0].Text, ",") {
		for _, name := range names {
			all = append(all, resource{kind: kindOf(proc.Lit(kind)), name: name})
		}
	}
	return all
}

// manifests returns the objects in the files of -f and -k. An unknown file gives one unknown
// object.
func (k *command) manifests() []resource {
	var all []resource
	for _, file := range k.Values("-f --filename -k --kustomize") {
		var content proc.Data
		if !strings.Contains(file.Text, "://") && !k.Has("-k --kustomize") {
			content = files.Input(k.Invocation, file)
		}
		found, ok := decode(content)
		if !ok {
			found = []resource{{kind: proc.Unknown("?", "the content of "+file.Text+" is not known"), name: file}}
		}
		all = append(all, found...)
	}
	return all
}

func decode(content proc.Data) (all []resource, ok bool) {
	const maxManifest = 1 << 20
	if !content.Known || len(content.Text) > maxManifest {
		return nil, false
	}
	in := yaml.NewDecoder(strings.NewReader(content.Text))
	for {
		var doc *struct {
			Kind     string
			Metadata struct{ Name, Namespace string }
		}
		switch err := in.Decode(&doc); {
		case errors.Is(err, io.EOF):
			return all, len(all) > 0
		case err == nil && doc == nil:
		case err != nil || doc.Kind == "" || doc.Metadata.Name == "":
			return nil, false
		default:
			name := proc.Word{Text: doc.Metadata.Name, Certainty: effect.Exact, Provenance: "named in the manifest"}
			all = append(all, resource{proc.Lit(fullKind(doc.Kind)), name, doc.Metadata.Namespace})
		}
	}
}

// effect returns the effect of verb on r, with the call's namespace and selectors.
func (k *command) effect(verb effect.Verb, r resource, traits effect.Traits) effect.Effect {
	sel := k.selector()
	namespace, given := k.Value("-n --namespace")
	switch {
	case argv.In(r.kind.Text, clusterKinds):
		namespace, given = proc.Lit("cluster"), true
	case k.MayBeOn("-A --all-namespaces"):
		namespace, given = argv.Glob("*"), true
	case r.namespace != "":
		namespace, given = proc.Lit(r.namespace), true
	case !given || namespace.Text == "":
		given = false
		namespace = proc.Word{Text: "*", Certainty: effect.Pattern, Provenance: "the namespace is the context's, which is not known"}
	}
	e := proc.Join(namespace, proc.Lit("/"), r.kind, proc.Lit("/"), r.name).Effect(verb, effect.K8s, traits)
	if !given {
		if only, ok := k.soleMatch(e); ok && r.name.Exact() {
			e.Target, e.Certainty = only, effect.Exact
			e.Provenance = "no namespace is given, and the inventory has that name in one only"
		} else {
			sel.Partial = true
		}
	}
	// An empty selector says that all are meant, and not just some that the pattern bounds.
	if sel.Partial || sel.Where != nil || r.name == argv.Glob("*") {
		e.Select = &sel
	}
	return e
}

// soleMatch returns the target of the inventory's object that e reaches, if there is just one.
func (k *command) soleMatch(e effect.Effect) (string, bool) {
	listing, _ := k.List(effect.K8s)
	if items, _ := argv.Select(listing, e); len(items) == 1 {
		return items[0].Target, true
	}
	return "", false
}

// selector reads -l: a=b, a!=b, a in (b,c), a notin (b,c), a and !a, joined by commas.
func (k *command) selector() effect.Selector {
	text, given := k.Value("-l --selector")
	s := effect.Selector{Partial: k.Has("--field-selector") || given && !text.Exact()}
	if !text.Exact() {
		return s
	}
	inSet := false
	for term := range strings.FieldsFuncSeq(text.Text, func(r rune) bool {
		inSet = r == '(' || inSet && r != ')'
		return r == ',' && !inSet
	}) {
		words := strings.FieldsFunc(term, func(r rune) bool { return strings.ContainsRune(" (),=!", r) })
		switch {
		case len(words) == 0 || strings.ContainsAny(term, "<>"):
			s.Partial = true
		case strings.Contains(term, "(") && len(words) > 2:
			s.Where = append(s.Where, effect.Cond{Attr: words[0], Values: words[2:], Not: words[1] == "notin"})
		case strings.Contains(term, "="):
			value := append(words, "")[1:2] // a= asks for the empty value
			s.Where = append(s.Where, effect.Cond{Attr: words[0], Values: value, Not: strings.Contains(term, "!=")})
		default:
			s.Where = append(s.Where, effect.Cond{Attr: words[0], Not: strings.Contains(term, "!")})
		}
	}
	return s
}

// withoutSettings drops the operands that are key=value or key-.
func withoutSettings(words []proc.Word) []proc.Word {
	return slices.DeleteFunc(slices.Clone(words), func(w proc.Word) bool {
		return strings.Contains(w.Text, "=") && w.Text[0] != '$' || w.Exact() && strings.HasSuffix(w.Text, "-")
	})
}

// Target returns an object's target, or "" if it needs a namespace and none is given.
func Target(namespace, kind, name string) string {
	kind = fullKind(kind)
	switch {
	case argv.In(kind, clusterKinds):
		namespace = "cluster"
	case namespace == "":
		return ""
	}
	return namespace + "/" + kind + "/" + name
}
