package cloud

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// Azure is the model of az, whose verb is the last word before the flags.
func Azure(c *proc.Invocation) proc.Result {
	a := parse(c.Args, "-y --yes -h --help --debug --verbose --only-show-errors --force --dryrun --dry-run --what-if", 1)
	if len(a.Operands) == 0 || a.Has("-h --help --dryrun --dry-run --what-if") || argv.In(a.Text(0), "version find") {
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
	secret := argv.In(op, "get-access-token show-connection-string list-keys list-publishing-credentials") ||
		verb == effect.Read && argv.In(groups[strings.LastIndexByte(groups, '.')+1:], "keys credential") || groups == "keyvault.secret" && op == "show"
	switch {
	case !argv.AllExact(a.Operands) || strings.Contains(groups, "run-command") || groups == "aks.command" || argv.In(words[0], "ssh rest"):
		argv.Unlisted(c, a.At(0))
	case secret:
		readSecret(c, "azure/"+groups, names)
	case op == "get-credentials":
		configure(c, "kubeconfig")
	case op == "login" || verb != effect.Read && argv.In(words[0], "login logout account config configure extension"):
		configure(c, "az/"+words[0])
	case op == "download" && a.Has("-f --file"):
		argv.Output(c, a.Or("-f --file", a.At(0)))
	case op == "what-if":
	case !operate(c, "azure/"+groups, op, names, effect.If(a.On("--force"), effect.Force)):
		argv.Unlisted(c, a.Operands...)
	}
	return proc.Result{}
}
