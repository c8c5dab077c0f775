package cloud

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/kit"
)

const gcloudSwitches = "-q --quiet -h --help --async --all --force --dry-run --validate-only --log-http --global --uri " +
	"--allow-unauthenticated --tunnel-through-iap --internal-ip --delete-tags --force-delete-tags --recursive"

// Gcloud is the model of gcloud.
func Gcloud(c *proc.Call) proc.Result {
	a := parse(c.Args, gcloudSwitches, 0)
	if kit.In(a.Text(0), "alpha beta") {
		a.Operands = a.From(1)
	}
	top := a.Text(0)
	switch {
	case len(a.Operands) == 0 || a.Has("-h --help") || a.Sure("--dry-run --validate-only") || kit.In(top, "help version info topic"):
	case top == "storage" && kit.In(a.Text(1), "ls du cat hash cp mv rm rsync"):
		googleStorage(c, c.Args[slices.IndexFunc(c.Args, func(w proc.Word) bool { return w.Text == "storage" })+1:])
	case top == "compute" && a.Text(1) == "ssh" && a.Has("--command"):
		return c.Exec(proc.Child{Script: a.Or("--command", a.At(2)), Host: "ssh:" + a.At(2).Text, Stdin: c.Stdin})
	case top == "auth" && strings.HasPrefix(a.Text(len(a.Operands)-1), "print-"):
		readSecret(c, "gcp/auth", nil)
	case top == "secrets" && a.Text(2) == "access":
		readSecret(c, "gcp/secrets", a.All("--secret"))
		for _, file := range a.All("--out-file") {
			kit.Output(c, file)
		}
	default:
		gcloudOperation(c, a)
	}
	return proc.Result{}
}

// gcloudOperation finds the verb, which comes after the groups and before the names.
func gcloudOperation(c *proc.Call, a kit.Args) {
	groups := a.Text(0)
	for i := 1; a.Text(i) != "" && groups != ""; i++ {
		op := a.Text(i)
		verb, _, known := classify(op)
		_, _, next := classify(a.Text(i + 1))
		switch group := next && strings.HasSuffix(op, "s"); {
		case !known || group:
			groups += "." + op
			continue
		case op == "get-credentials":
			configure(c, "kubeconfig")
		case verb != effect.Read && kit.In(a.Text(0), "config auth components"):
			configure(c, "gcloud/"+a.Text(0))
		default:
			operate(c, "gcp/"+groups, op, a.From(i+1), kit.If(a.On("--force"), effect.Force))
		}
		return
	}
	kit.Unlisted(c, a.Operands[:min(2, len(a.Operands))]...)
}

// Azure is the model of az, whose verb is the last word before the flags.
func Azure(c *proc.Call) proc.Result {
	a := parse(c.Args, "-y --yes -h --help --debug --verbose --only-show-errors --force --dryrun --dry-run --what-if", 1)
	if len(a.Operands) == 0 || a.Has("-h --help --dryrun --dry-run --what-if") || kit.In(a.Text(0), "version find") {
		return proc.Result{}
	}
	// Only the words before the first flag name the command.
	words := []string{a.Text(0)}
	for i := 1; i < len(a.Operands) && (c.Args[0].HasPrefix("-") || !c.Args[i].HasPrefix("-")); i++ {
		words = append(words, a.Text(i))
	}
	op, groups := words[len(words)-1], strings.Join(words[:len(words)-1], ".")
	verb, _, _ := classify(op)
	names := a.All("-n --name --ids --id")
	if groups == "group" && names == nil {
		names = a.All("-g --resource-group")
	}
	secret := kit.In(op, "get-access-token show-connection-string list-keys list-publishing-credentials") ||
		verb == effect.Read && kit.In(groups[strings.LastIndexByte(groups, '.')+1:], "keys credential") || groups == "keyvault.secret" && op == "show"
	switch {
	case !kit.AllExact(a.Operands) || strings.Contains(groups, "run-command") || groups == "aks.command" || kit.In(words[0], "ssh rest"):
		kit.Unlisted(c, a.At(0))
	case secret:
		readSecret(c, "azure/"+groups, names)
	case op == "get-credentials":
		configure(c, "kubeconfig")
	case op == "login" || verb != effect.Read && kit.In(words[0], "login logout account config configure extension"):
		configure(c, "az/"+words[0])
	case op == "download" && a.Has("-f --file"):
		kit.Output(c, a.Or("-f --file", a.At(0)))
	case op == "what-if":
	case !operate(c, "azure/"+groups, op, names, kit.If(a.On("--force"), effect.Force)):
		kit.Unlisted(c, a.Operands...)
	}
	return proc.Result{}
}
