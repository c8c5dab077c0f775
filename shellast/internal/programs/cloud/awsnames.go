package cloud

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// awsNouns gives what the naming flag is called, for the nouns that it is not called after.
var awsNouns = map[string]string{
	"key-pair": "key", "address": "allocation", "key-deletion": "key", "event-source-mapping": "uuid",
	"transit-gateway-vpc-attachment": "attachment", "transit-gateway-peering-attachment": "attachment",
	"vpc-endpoint-service-configurations": "service", "endpoint-access": "endpoint",
	"targets": "rule",
}

// A fit says how a flag's name relates to the noun of an operation. A greater one names the
// resource better.
type fit int

const (
	namesNothing   fit = iota
	namesContainer     // --cluster or --database-name, beside a flag that names something in it
	namesOther         // --table-name in delete-item
	namesTail          // --group-id in delete-security-group
	namesAny           // --name
	namesHead          // --role-name in delete-role-policy
	namesNoun          // --role-name in delete-role
)

// awsResources returns the values of the flag that best names an operation's resource, and whether
// the operation is only about a part of that resource.
func awsResources(a argv.Args, op string) (names []proc.Word, onPart bool) {
	op = strings.TrimPrefix(strings.TrimPrefix(op, "batch-"), "admin-")
	verb, noun, _ := strings.Cut(op, "-")
	for _, link := range []string{"-from-", "-to-", "-in-", "-with-"} {
		part, whole, linked := strings.Cut(noun, link)
		switch {
		case !linked:
		case argv.In(verb, "add remove register deregister"):
			noun, onPart = whole, true
		default:
			noun = part
		}
	}
	if other, ok := awsNouns[noun]; ok {
		noun = other
	}
	best, bestFit := "", namesNothing
	for _, f := range a.Flags {
		if fit := awsFit(f.Name, noun); fit > bestFit {
			best, bestFit = f.Name, fit
		}
	}
	isWhole := bestFit == namesNoun || bestFit == namesAny || bestFit == namesTail || bestFit == namesNothing
	return a.Values(best), onPart || !isWhole || verb == "remove" || a.Has("--qualifier")
}

func awsFit(flag, noun string) fit {
	stem, identifies := flag[min(2, len(flag)):], argv.In(flag, "--bucket --resources --service --cluster --task --rule")
	for _, suffix := range strings.Fields("id ids name names arn arns identifier url") {
		if rest, ok := strings.CutSuffix("-"+stem, "-"+suffix); ok {
			stem, identifies = strings.TrimPrefix(rest, "-"), true
			break
		}
	}
	singular := func(s string) string { return strings.TrimSuffix(s, "s") }
	switch {
	case argv.In(flag, awsValued), strings.HasPrefix(stem, "source-"):
		return namesNothing
	case identifies && strings.HasPrefix(stem, "target-") && !strings.HasPrefix(stem, "target-group"):
		// A copy or a restore writes to its target.
		return namesNoun
	case stem != "" && singular(stem) == singular(noun), flag == "--"+noun, flag == "--"+noun+"name",
		flag == "--"+noun+"s-to-delete":
		return namesNoun
	case !identifies:
		return namesNothing
	case stem == "":
		return namesAny
	case strings.HasPrefix(noun, stem+"-") && !strings.HasSuffix(noun, "snapshot"):
		return namesHead
	case strings.HasSuffix(singular(noun), "-"+singular(stem)):
		return namesTail
	case argv.In(stem, "cluster database catalog account"):
		return namesContainer
	}
	return namesOther
}
