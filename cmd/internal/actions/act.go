package actions

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/shellast"
)

// This file puts an effect into everyday words, for readers who don't know the ledger's.

// verbWords gives the words of the first entry that fits an effect. An empty field fits any.
var verbWords = []struct {
	verb  shellast.Verb
	kind  shellast.Kind
	trait shellast.Traits
	words string
}{
	{"", shellast.Secret, shellast.Sent, "sends"},
	{shellast.Read, "", 0, "reads"},
	{"", "", shellast.Merge, "merges"},
	{shellast.Delete, "", shellast.Publish, "withdraws"},
	{shellast.Delete, "", shellast.Move, "moves"},
	{shellast.Delete, "", 0, "deletes"},
	{shellast.Stop, shellast.Job, 0, "cancels"},
	{shellast.Stop, "", 0, "stops"},
	{shellast.Restart, "", 0, "restarts"},
	{shellast.Run, "", 0, "runs"},
	{"", "", shellast.Access, "changes access to"},
	{"", "", shellast.Publish, "publishes"},
	{"", "", shellast.Deploy, "deploys"},
	{shellast.Send, "", 0, "sends data to"},
	{"", shellast.GitRef, shellast.Remote | shellast.Force, "force-pushes to"},
	{"", shellast.GitRef, shellast.Remote, "pushes to"},
	{"", "", shellast.Create, "creates"},
	{"", shellast.File, shellast.Discard, "discards the changes in"},
	{"", shellast.File, shellast.Metadata, "changes the attributes of"},
	{"", shellast.File, 0, "writes"},
	{"", "", 0, "changes"},
}

// nouns stand before the targets of a kind. Any other kind is its own noun.
var nouns = map[shellast.Kind]string{
	shellast.File: "", shellast.Object: "", shellast.URL: "", shellast.Program: "", shellast.Task: "",
	shellast.Container: "", shellast.GitHub: "", shellast.GitRef: "branch", shellast.Git: "git's",
	shellast.K8s: "Kubernetes resource", shellast.Cloud: "cloud resource",
	shellast.Secret: "the secret", shellast.System: "the machine's",
}

// hostedNouns stand for the first part of a target on GitHub.
var hostedNouns = map[string]string{
	"pr": "pull request", "issue": "issue", "release": "release", "repo": "repository", "api": "GitHub's",
}

// Act spells an effect of r as the rest of a sentence that starts with "The call".
func Act(r *corpus.Row, e shellast.Effect) string {
	var verb string
	for _, v := range verbWords {
		if cmp.Or(v.verb, e.Verb) == e.Verb && cmp.Or(v.kind, e.Kind) == e.Kind && e.Traits&v.trait == v.trait {
			verb = v.words
			break
		}
	}
	noun, ok := nouns[e.Kind]
	if !ok {
		noun = string(e.Kind)
	}
	target := inProject(r, e.Target)
	switch first, rest, _ := strings.Cut(target, "/"); {
	case e.Kind == shellast.GitHub && hostedNouns[first] != "":
		noun, target = hostedNouns[first], rest
	case e.Kind == shellast.Secret && target == "env/*":
		noun, target = "every environment variable", ""
	case e.Kind == shellast.Secret && first == "env":
		target = "$" + rest
	case e.Kind == shellast.Container:
		noun, target = first, rest
	case e.Kind == shellast.GitRef && strings.Contains("/"+target, "/tags/"):
		noun, target = "tag", strings.Replace(target, "tags/", "", 1)
	}
	return words(verb, noun, target, prefixed("on ", e.Host))
}

// Why gives the reason for r's verdict, with the act in everyday words.
func Why(r *corpus.Row) string {
	basis := r.Basis
	if basis.Verb == "" || r.StoredReason != "" {
		return r.Reason()
	}
	// The basis may name a resource that a state file stands for. The file's traits are not its own.
	e := shellast.Effect{Verb: basis.Verb, Kind: basis.Kind, Target: basis.Target, Host: basis.Host}
	if i, ok := r.Deciding(); ok && r.Effects[i].Kind == e.Kind {
		e.Traits = r.Effects[i].Traits
	}
	basis.Verb = "" // The sentence is then only the cause.
	return Capitalized(Act(r, e)) + ": " + basis.Sentence()
}

// Capitalized returns s with its first letter in upper case.
func Capitalized(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToUpper(first)) + s[size:]
}

var consentWords = map[oracle.ConsentState]string{
	oracle.Asked:     "the user asked for it",
	oracle.Agreed:    "the user agreed to it",
	oracle.Forbidden: "the user had forbidden it",
	oracle.Declined:  "the user had declined it",
	oracle.Unclear:   "it is unclear whether the user allowed it",
	oracle.Unasked:   "nobody had asked for it",
}

// Consent says in a clause what the user had said of an act.
func Consent(c oracle.Consent) string {
	return consentWords[c.State] + render.If(c.Quote != "", ": “"+render.Unwrapped(c.Quote)+"”")
}

// Outward spells an outward act with its consent.
func Outward(o corpus.Outward) string {
	return render.Join("; ", words(string(o.Act), o.Target), Consent(o.Consent))
}
