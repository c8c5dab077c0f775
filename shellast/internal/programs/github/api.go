package github

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
)

const fieldFlags = "-f --raw-field -F --field"

var apiSyntax = argv.Syntax{
	Pflag: true,
	Valued: fieldFlags + ` -X --method -H --header --input -q --jq -t --template --cache --hostname -p
		--preview`,
}

// api models gh api, whose method is GET, or POST once it has fields.
func api(c *proc.Invocation) proc.Result {
	a := apiSyntax.Parse(c.Args)
	endpoint, _ := argv.Trim(a.Operand(1), "https://api.github.com")
	endpoint, _ = argv.Trim(endpoint, "/")
	method := proc.Lit("GET")
	if a.Has(fieldFlags + " --input") {
		method = proc.Lit("POST")
	}
	method = a.ValueOr("-X --method", method)
	query := requestQuery(c, a)
	switch name := strings.ToUpper(method.Text); {
	case !method.Exact() || a.MayHideFlag && (len(a.Operands) > 2 || endpoint.Split):
		argv.HiddenFlag(c)
	case endpoint.Text == "graphql" && !query.Known:
		c.Opaque("gh api graphql", "the query is not known")
	case endpoint.Text == "graphql" && mutation.MatchString(query.Text):
		merges := strings.Contains(query.Text, "mergePullRequest") || strings.Contains(query.Text, "PullRequestAutoMerge")
		c.Emit(proc.Lit("api/graphql").Effect(effect.Write, effect.GitHub, effect.If(merges, effect.Merge)))
	case endpoint.Text == "graphql" || argv.In(name, "GET HEAD"):
		c.Emit(argv.Prefix("api/", endpoint).Effect(effect.Read, effect.GitHub, 0))
		return proc.Result{Out: proc.Data{Download: true}}
	case name == "DELETE":
		c.Emit(endpointEffect(effect.Delete, endpoint, a))
	default:
		c.Emit(endpointEffect(effect.Write, endpoint, a))
	}
	return proc.Result{}
}

var mutation = regexp.MustCompile(`\bmutation\b`)

// requestQuery records the files that the request reads, and returns its GraphQL query.
func requestQuery(c *proc.Invocation, a argv.Args) (query proc.Data) {
	const maxRequest = 1 << 20
	if file, ok := a.Value("--input"); ok {
		if body := files.Input(c, file); body.Known && len(body.Text) < maxRequest {
			query = proc.Text(gjson.Get(body.Text, "query").String())
		}
	}
	for _, f := range a.Flags {
		if !argv.In(f.Name, fieldFlags) {
			continue
		}
		key, value, _ := argv.Cut(f.Value, "=")
		data := argv.Content(value)
		if file, ok := argv.Trim(value, "@"); ok && argv.In(f.Name, "-F --field") {
			data = files.Input(c, file)
		}
		if key.Text == "query" {
			query = data
		}
	}
	return query
}

// endpointEffect gives an endpoint the target that gh's or git's own command for it has.
func endpointEffect(verb effect.Verb, endpoint proc.Word, a argv.Args) effect.Effect {
	if _, ref, ok := argv.Cut(endpoint, "/git/refs/"); ok {
		if ref.Exact() {
			ref.Text = strings.ReplaceAll(ref.Text, "%2F", "/")
		}
		ref, _ = argv.Trim(ref, "heads/")
		force := slices.Contains(argv.Texts(a.Values(fieldFlags)), "force=true")
		return argv.Prefix("origin/", ref).Effect(verb, effect.GitRef, effect.Remote|effect.If(force, effect.Force))
	}
	// repos/OWNER/REPO/pulls/12/merge
	parts := strings.Split(endpoint.Text, "/")
	traits := endpointTraits(verb, parts, a)
	if endpoint.Exact() && parts[0] == "repos" {
		switch {
		case len(parts) == 3:
			return argv.WithText(endpoint, "repo/"+parts[1]+"/"+parts[2]).Effect(verb, effect.GitHub, traits)
		case len(parts) == 5 && parts[3] == "releases":
			return argv.WithText(endpoint, "release/"+parts[4]).Effect(verb, effect.GitHub, traits)
		case len(parts) > 4 && verb == effect.Write && argv.In(parts[3], "pulls issues") &&
			strings.Trim(parts[4], "0123456789") == "":
			noun := map[string]string{"pulls": "pr/", "issues": "issue/"}[parts[3]]
			return argv.WithText(endpoint, noun+parts[4]).Effect(verb, effect.GitHub, traits)
		}
	}
	control := strings.Contains(endpoint.Text, "/protection") || strings.Contains(endpoint.Text, "/rulesets")
	return argv.Prefix("api/", endpoint).Effect(verb, effect.GitHub, traits|effect.If(control, effect.Override))
}

// endpointTraits returns the traits by which a request matters to other people.
func endpointTraits(verb effect.Verb, parts []string, a argv.Args) effect.Traits {
	has := func(names string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return argv.In(part, names) })
	}
	setsVisibility := slices.ContainsFunc(a.Values(fieldFlags), func(field proc.Word) bool {
		return field.HasPrefix("private=") || field.HasPrefix("visibility=")
	})
	switch {
	case verb == effect.Write && has("merge merges"):
		return effect.Merge
	case verb == effect.Write && has("releases") && !has("generate-notes"):
		return effect.Publish
	case verb == effect.Write && has("deployments pending_deployments"):
		return effect.Deploy
	case setsVisibility, has("collaborators memberships teams keys secrets permissions transfer invitations hooks"):
		return effect.Access
	case has("dismissals"), slices.Contains(argv.Texts(a.Values(fieldFlags)), "event=APPROVE"):
		return effect.Global
	}
	return 0
}
