package cloud

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

var azureSyntax = argv.Syntax{
	ValuedByDefault: true,
	ListsAfter:      1,
	Switches: `-y --yes -h --help --debug --verbose --only-show-errors --force --dryrun
		--dry-run --what-if`,
}

// Azure is the model of az, whose verb is the last word before the flags.
func Azure(c *proc.Invocation) {
	a := azureSyntax.Parse(c.Args)
	if len(a.Operands) == 0 || a.Has("-h --help --dryrun --dry-run --what-if") || argv.In(a.Text(0), "version find") {
		return
	}
	// Only the words before the first flag name the command.
	n := len(a.Operands)
	if len(a.Flags) > 0 && a.Flags[0].Position > 0 {
		n = a.Flags[0].Position
	}
	words := argv.Texts(a.Operands[:n])
	op, groups := words[len(words)-1], strings.Join(words[:len(words)-1], ".")
	verb, _, _ := classify(op)
	names := a.Values("-n --name --ids --id")
	if groups == "group" && names == nil {
		names = a.Values("-g --resource-group")
	}
	lastGroup := groups[strings.LastIndexByte(groups, '.')+1:]
	if groups == "acr.repository" {
		// Here --name is the registry.
		names = a.Values("-t --image --repository")
	}
	onPart := op == "remove" || strings.Contains(op, "-") && op != "delete-batch" || a.Has("--setting-names")
	secret := argv.In(op, "get-access-token show-connection-string list-keys list-publishing-credentials") ||
		verb == effect.Read && argv.In(lastGroup, "keys credential") || groups == "keyvault.secret" && op == "show"
	switch {
	case !argv.AllExact(a.Operands) || strings.Contains(groups, "run-command") ||
		groups == "aks.command" || argv.In(words[0], "ssh rest bicep"):
		argv.UnknownSubcommand(c, a.Operand(0))
	case secret:
		readSecret(c, "azure/"+groups, names)
	case op == "get-credentials":
		changeSettings(c, "kubeconfig")
	case op == "login" || verb != effect.Read && argv.In(words[0], "login logout account config configure extension"):
		changeSettings(c, "az/"+words[0])
	case op == "download" && a.Has("-f --file"):
		argv.Output(c, a.ValueOr("-f --file", a.Operand(0)))
	case op == "what-if":
	case !(operation{"azure/" + groups, op, names, effect.If(a.MayBeOn("--force"), effect.Force), onPart}).record(c):
		argv.UnknownSubcommand(c, a.Operands...)
	}
}
