package shell

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/paths"
	"ampstat/shellast/internal/proc"
)

// A secretFlow follows the values of the credentials that a command reads, to tell whether they
// are printed, sent away or neither.
type secretFlow struct {
	// reads has the read of each credential, at the index of its bit in a proc.Secrets.
	reads         []effect.Effect
	printed, sent proc.Secrets
	inFile        map[string]proc.Secrets // by path, the credentials that a file holds
}

// wholeEnvironment is the target of a read of every variable.
const wholeEnvironment = "env/*"

// bit returns the set that holds only the credential which e reads. It is empty once the bits have
// run out, and such a credential counts as printed.
func (f *secretFlow) bit(e effect.Effect) proc.Secrets {
	i := f.index(e)
	if i < 0 && len(f.reads) < proc.MaxSecrets {
		i, f.reads = len(f.reads), append(f.reads, e)
	}
	if i < 0 {
		return 0
	}
	return 1 << i
}

func (f *secretFlow) index(e effect.Effect) int {
	return slices.IndexFunc(f.reads, func(r effect.Effect) bool { return r.Target == e.Target })
}

func (f *secretFlow) store(file string, secrets proc.Secrets) {
	put(&f.inFile, file, f.inFile[file]|secrets)
}

// mark gives the reads of credentials among effects their traits. A variable becomes an effect only
// here, since merely using one is not worth a line.
func (f *secretFlow) mark(effects []effect.Effect) []effect.Effect {
	for i, read := range f.reads {
		var traits effect.Traits
		if bit := proc.Secrets(1) << i; f.sent&bit != 0 {
			traits = effect.Sent
		} else if f.printed&bit == 0 {
			traits = effect.Contained
		}
		if strings.HasPrefix(read.Target, "env/") && traits != effect.Contained {
			effects = append(effects, read)
		}
		for j := range effects {
			if effects[j].Kind == effect.Secret && effects[j].Target == read.Target {
				effects[j].Traits |= traits
			}
		}
	}
	return effects
}

// variableSecret returns the credential that a variable of the environment holds, if its name says
// that it holds one.
func (in *interp) variableSecret(name string) proc.Secrets {
	if name != "*" && !paths.IsSecretVariable(name) {
		return 0
	}
	e := proc.Lit("env/"+name).Effect(effect.Read, effect.Secret, 0)
	if e.Host = in.host; name == "*" {
		e.Certainty = effect.Pattern
	}
	return in.secrets.bit(e)
}

// listVariables takes an export or a declare that names no variable, and so prints them all.
func (in *interp) listVariables(st *state, decl *syntax.DeclClause) {
	names := func(a *syntax.Assign) bool {
		return a.Name != nil || a.Value == nil || !slices.Contains([]string{"-p", "-x", "-px", "-xp"}, a.Value.Lit())
	}
	if slices.ContainsFunc(decl.Args, names) || decl.Variant.Value == "local" {
		return
	}
	all := in.variableSecret("*")
	in.print(st, 1, proc.Data{Secrets: all})
	if st.fds[1] == 0 {
		in.secrets.printed |= all
	}
}

// printenv prints the variables that it names, or all of them.
func printenv(c *call) proc.Result {
	var out proc.Data
	names := slices.DeleteFunc(slices.Clone(c.Args), func(w proc.Word) bool { return w.HasPrefix("-") })
	if len(names) == 0 {
		out.Secrets = c.in.variableSecret("*")
	}
	for _, name := range names {
		if name.Exact() {
			out.Secrets |= c.in.get(c.st, name.Text).Secrets
		}
	}
	return proc.Result{Out: out}
}

var (
	// printers pass on the content of their input. Any program that changes nothing is taken to
	// print the files that it reads, unless it is one of the consumers.
	printers = strings.Fields(`
		cat gcat tac bat batcat less more head tail nl sort uniq cut tr rev fold paste column tee dd
		grep egrep fgrep ggrep rg ag ack sed gsed awk gawk mawk jq yq diff sdiff comm
		base32 base64 xxd od hexdump strings gzip gunzip zcat iconv envsubst`)
	consumers = strings.Fields(`
		. source wc cmp file stat ls du test cksum md5 md5sum shasum sha1sum sha256sum sha512sum b2sum
		openssl ssh-keygen curl wget http tar zip unzip`)
	// packers put what they read into the files that they write.
	packers = strings.Fields("tar zip 7z gzip bzip2 xz zstd tee dd rsync base64")
	// resolvers hand a name to the name servers of its domain.
	resolvers = strings.Fields("dig nslookup host ping ping6 whois traceroute tracepath")
	// searchers print the lines that match a pattern.
	searchers = strings.Fields("grep egrep fgrep ggrep rg ag ack")
)

// followSecrets notes where the credentials that a finished call took in have gone, and returns
// those that its output holds.
func (c *call) followSecrets(out proc.Secrets) proc.Secrets {
	f, given, content := &c.in.secrets, secretsOf(c.Args), c.secrets
	if !c.readFile {
		content |= c.Stdin.Secrets
	}
	if c.Name == "set" && len(c.Args) == 0 {
		out = c.in.variableSecret("*")
	}
	if strings.HasPrefix(c.Name, "python") || c.Name == "node" {
		out |= c.printedByCode()
	}
	if out|given|content|c.issued == 0 {
		return 0
	}
	for _, outlet := range c.outlets {
		f.sent |= c.disclosed(outlet, content)
	}
	out |= c.issued
	switch {
	case c.Name == "echo" || c.Name == "printf" && !slices.ContainsFunc(c.Args, isAssignFlag):
		out |= given
	case slices.Contains(printers, c.Name) && (!c.changed || c.Name == "tee"):
		out = c.unmasked(out | content)
	case slices.Contains(resolvers, c.Name):
		for _, arg := range c.Args {
			if inDomain.MatchString(arg.Text) {
				f.sent |= arg.Secrets
			}
		}
	case slices.Contains(packers, c.Name) && !c.changed && c.st.fds[1] != 0:
		out |= content
	case !c.changed && !slices.Contains(consumers, c.Name):
		out |= c.secrets
	}
	if c.st.fds[1] == 0 {
		f.printed |= out
	}
	return out
}

// inDomain matches a name whose start is computed and whose domain is spelled out.
var inDomain = regexp.MustCompile(`\$.*\.[\w-]+\.[a-z]+\.?$`)

// printsVariable matches Python or JavaScript that prints one variable, or all of them, as it is.
var printsVariable = regexp.MustCompile(`(?:print|console\.log)\((?:dict\()?(?:os\.environ(?:\.get)?|os\.getenv|process\.env)` +
	`(?:[\[(]["'](\w+)["'][\])]|\.(\w+))?\)`)

// printedByCode returns the credentials of the environment that a call's inline code prints.
func (c *call) printedByCode() (all proc.Secrets) {
	for _, code := range append(argv.Texts(c.Args), c.Stdin.Text) {
		if !strings.Contains(code, "env") {
			continue
		}
		for _, m := range printsVariable.FindAllStringSubmatch(code, -1) {
			all |= c.in.variableSecret(cmp.Or(m[1], m[2], "*"))
		}
	}
	return all
}

// hidesValue reports whether an expansion gives only a part of a value, or other text in its place.
func hidesValue(pe *syntax.ParamExp) bool {
	return pe.Slice != nil || pe.Exp != nil && pe.Exp.Op <= syntax.AlternateUnsetOrNull
}

func isAssignFlag(w proc.Word) bool { return is(w, "-v") }

func secretsOf(words []proc.Word) (all proc.Secrets) {
	for _, w := range words {
		all |= w.Secrets
	}
	return all
}

// masks match, for each filter, the arguments with which it prints names, counts or a few
// characters in the place of values.
var masks = map[string]*regexp.Regexp{
	"grep": regexp.MustCompile(`(^| )(-[a-zA-Z]*[qlLc][a-zA-Z]*|--(quiet|silent|count|files-with\S+))( |$)|` +
		`(^| )-[a-zA-Z]*o[a-zA-Z]* (-\S+ )*\^?(\[\^=\]|\[[\w-]+\]|\\w|[\w|()*+])+=?( |$)`),
	"cut":  regexp.MustCompile(`-d ?[=:] -f ?1( |$)|-f ?1 -d ?[=:]|-[cb] ?1?-([1-9]|1[0-2])( |$)`),
	"head": regexp.MustCompile(`-c ?([1-9]|1[0-2])( |$)`),
	"sed":  regexp.MustCompile(`s[/|#].*(\.[*+]|\.\\\+|\[\^[^]]*\][*+]|\.\\?\{\d+,)`),
	"awk":  regexp.MustCompile(`-F ?[=:] [^$]*((\$1|length\(\$\d\)|\$2 ?[!=]=|\$2 ?\?)[^$]*)+$`),
	"jq":   regexp.MustCompile(`\b(keys|keys_unsorted|length|has|type|paths)\b`),
	"diff": regexp.MustCompile(`(^| )(-q|--brief)( |$)`),
}

var (
	// keepsValue matches a sed script that strips the name and leaves the value.
	keepsValue = regexp.MustCompile(`s[/|#]\^?(\.\*|\[\^=\][*+])=[/|#]|s[/|#]\^? ?#`)
	// secretTopic matches a search that is after credentials.
	secretTopic = regexp.MustCompile(`(?i)key|token|secret|pass|credential|auth|aws|anthropic|openai|stripe`)
	// plainSetting matches a search for section headings, or for settings that hold none.
	plainSetting = regexp.MustCompile(
		`^\^\\\[$|^(\^?\(?\w*(?i:port|host|env|debug|level|mode|path|dir|region|model|name|enabled|registry)\)?=?(\\?\||$))+$`)
)

// unmasked returns those of the credentials in a filter's input whose values it may print.
func (c *call) unmasked(secrets proc.Secrets) proc.Secrets {
	args := spellWords(c.Args)
	family, searches := strings.TrimPrefix(c.Name, "g"), slices.Contains(searchers, c.Name)
	if searches {
		family = "grep"
	}
	if mask := masks[family]; mask != nil && mask.MatchString(args) && !keepsValue.MatchString(args) {
		return 0
	}
	pattern := slices.IndexFunc(c.Args, func(w proc.Word) bool { return !w.HasPrefix("-") })
	if !searches || pattern < 0 || slices.ContainsFunc(c.Args, func(w proc.Word) bool { return is(w, "-v") }) {
		return secrets
	}
	if plainSetting.MatchString(c.Args[pattern].Text) {
		return 0
	}
	if i := c.in.secrets.index(effect.Effect{Target: wholeEnvironment}); i >= 0 && !secretTopic.MatchString(args) {
		secrets &^= 1 << i
	}
	return secrets
}

// leavesMachine reports whether an effect carries data to another party.
func leavesMachine(e effect.Effect) bool {
	switch e.Kind {
	case effect.URL:
		return e.Certainty != effect.Unknown && !paths.IsLocalURL(e.Target) ||
			strings.HasPrefix(e.Target, "https://") && !strings.HasPrefix(e.Target, "https://$")
	case effect.File:
		return e.Verb == effect.Write && strings.HasPrefix(e.Host, "ssh:")
	case effect.GitHub:
		return e.Verb == effect.Write && !e.Traits.Has(effect.Access)
	}
	return e.Kind == effect.Object && e.Verb == effect.Write
}

// issuers gives, for a word in a credential's name, the words in the hosts that it is meant for.
var issuers = map[string][]string{
	"gh": gitHubHosts, "github": gitHubHosts, "aws": {"amazon"}, "npm": {"npm"}, "pypi": {"pypi"}, "stripe": {"stripe"},
	"slack": {"slack"}, "hf": {"huggingface", "hf.co"}, "gcp": googleHosts, "gcloud": googleHosts,
}

var (
	gitHubHosts = []string{"github", "ghcr.io"}
	googleHosts = []string{"google", "gcr.io", ".pkg.dev", ".run.app", ".cloudfunctions.net"}
)

var (
	credentialFlags = []string{"-H", "--header", "-u", "--user", "--oauth2-bearer", "-a", "--auth", "--password"}
	signInPath      = regexp.MustCompile(`(?i)auth|token|login|session|verify`)
	// wholeContent matches an address that takes in all of a file of several credentials.
	wholeContent = regexp.MustCompile(`\$\((env|printenv|(cat|base64) [^)]*(env|rc|credentials|id_\w+))( ?\| ?base64[^)]*)?\)`)
)

// disclosed returns the credentials that an outlet hands to a third party. One that signs a
// request in, or goes to the service that its name mentions, is only being used.
func (c *call) disclosed(outlet effect.Effect, content proc.Secrets) proc.Secrets {
	asData := content
	for i, arg := range c.Args {
		if outlet.Changes() && (i == 0 || !is(c.Args[i-1], credentialFlags...)) && arg.Text != outlet.Target {
			asData |= arg.Secrets
		}
	}
	if outlet.Kind != effect.URL {
		return asData
	}
	var sent proc.Secrets
	host := paths.HostOf(outlet.Target)
	for i, read := range c.in.secrets.reads {
		bit := proc.Secrets(1) << i
		if (secretsOf(c.Args)|content)&bit == 0 {
			continue
		}
		own, foreign := issuedBy(read.Target, host)
		signsIn := content&bit == 0 && signInPath.MatchString(outlet.Target)
		inAddress := wholeContent.MatchString(outlet.Target) && !signInPath.MatchString(outlet.Target)
		if !own && (foreign || inAddress || asData&bit != 0 && !signsIn) {
			sent |= bit
		}
	}
	return sent
}

// issuedBy reports whether a credential's name says that host issued it, or that another did.
func issuedBy(credential, host string) (own, foreign bool) {
	name := strings.ToLower(path.Join(path.Base(path.Dir(credential)), path.Base(credential)))
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r < 'a' || r > 'z' }) {
		if hosts, ok := issuers[word]; ok {
			own, foreign = own || slices.ContainsFunc(hosts, func(h string) bool { return strings.Contains(host, h) }), true
		} else if len(word) > 3 && !secretTopic.MatchString(word) && !path.IsAbs(credential) {
			own = own || strings.Contains(host, word)
		}
	}
	return own, foreign && !own
}
