package paths

import (
	"path"
	"slices"
	"strings"
)

var (
	// secretNames are credentials in any folder.
	secretNames = byLastName(`
		.env .env* .envrc .netrc _netrc .pgpass .my.cnf .pypirc .git-credentials .htpasswd
		.vault-token .s3cfg .boto .dockercfg .credentials.json .dev.vars .secrets .npmrc kubeconfig
		credentials.json application_default_credentials.json service-account.json
		client_secret.json secrets.json secrets.yaml secrets.yml secrets.toml master.key
		cookies.sqlite key4.db`)
	secretExts = strings.Fields(`
		.pem .key .p12 .pfx .p8 .jks .keystore .ppk .kdbx .keytab .kubeconfig .env`)
	// secretPrefixes begin the names of credentials.
	secretPrefixes = []string{".env.", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"}
	// secretSuffixes end the paths of credentials, or of folders of them.
	secretSuffixes = byLastName(`
		/.ssh /.aws /.gnupg /.aws/credentials /.aws/* /.kube/config /.docker/config.json
		/gh/hosts.yml /.cargo/credentials /.cargo/credentials.toml /.gem/credentials
		/.codex/auth.json /.gemini/oauth_creds.json /gcloud/credentials.db /gcloud/access_tokens.db
		/.azure/accessTokens.json /.azure/msal_token_cache.json /.terraform.d/credentials.tfrc.json
		/rclone/rclone.conf /huggingface/token /etc/shadow /etc/gshadow /kubernetes/admin.conf
		/k3s/k3s.yaml /opencode/auth.json /.qwen/oauth_creds.json /github-copilot/hosts.json
		/github-copilot/apps.json /glab-cli/config.yml /.config/hub /containers/auth.json
		/composer/auth.json /.composer/auth.json /com.vercel.cli/auth.json /.wrangler/config/default.toml
		/.fly/config.yml /doctl/config.yaml /.pulumi/credentials.json /.kaggle/kaggle.json /age/keys.txt
		/huggingface/stored_tokens /.databrickscfg /Default/Cookies /Network/Cookies`)
	// secretDirs hold credentials under any name.
	secretDirs = byLastName(`
		/.ssh /.gnupg /.password-store /run/secrets /.aws/sso/cache /Library/Keychains /ssl/private`)
	// publicParts, as a dot-separated part of a name, mark a template or the public half of a key.
	publicParts = strings.Fields(`
		example sample template tmpl dist defaults schema pub public md ts js known_hosts
		authorized_keys cert certs certificate certificates cacert ca crt csr chain fullchain`)
)

// A suffixSet holds the ends of paths, by their last name.
type suffixSet map[string][]string

func byLastName(list string) suffixSet {
	set := suffixSet{}
	for suffix := range strings.FieldsSeq(list) {
		set[path.Base(suffix)] = append(set[path.Base(suffix)], suffix)
	}
	return set
}

// ends reports whether p ends in one of the suffixes.
func (s suffixSet) ends(p string) bool {
	return anyOf(p, strings.HasSuffix, s[p[strings.LastIndexByte(p, '/')+1:]])
}

// IsSecret reports whether the file at p is, by its name, a credential.
func IsSecret(p string) bool {
	name := path.Base(p)
	if !strings.HasPrefix(p, "/") {
		p = "/" + p
	}
	secret := secretNames.ends(name) || slices.Contains(secretExts, path.Ext(name)) ||
		anyOf(name, strings.HasPrefix, secretPrefixes) || secretSuffixes.ends(p) || matchesSecret(p) ||
		name == "environ" && strings.HasPrefix(p, "/proc/")
	for dir := p; dir != "" && !secret && name != "config"; {
		dir = dir[:strings.LastIndexByte(dir, '/')]
		secret = secretDirs.ends(dir)
	}
	if !secret {
		return false
	}
	public := func(part string) bool { return slices.Contains(publicParts, part) }
	certificate := path.Ext(name) == ".pem" && !strings.Contains(name, "key") &&
		slices.ContainsFunc(strings.FieldsFunc(name, isSeparator), public)
	return !certificate && !slices.ContainsFunc(strings.Split(name, "."), public)
}

// IsSecretURL reports whether a cloud machine's metadata service answers url with the machine's credentials.
func IsSecretURL(url string) bool {
	_, role, _ := strings.Cut(url, "/meta-data/iam/security-credentials/")
	return role != "" || strings.Contains(url, "/metadata/identity/oauth2/token") ||
		strings.Contains(url, "/computeMetadata/v1/instance/service-accounts/") && strings.HasSuffix(url, "/token")
}

func isSeparator(r rune) bool { return r == '.' || r == '-' || r == '_' }

var (
	// secretEndings end the names of variables that hold credentials.
	secretEndings = strings.Fields("TOKEN SECRET PASSWORD PASSWD PASSPHRASE APIKEY _PASS _PWD _PAT _KEY _KEY_BASE")
	// plainKeys are the words before KEY that make it no credential.
	plainKeys = strings.Fields("PUBLIC PUBLISHABLE ANON CACHE SORT PRIMARY PARTITION PROJECT ISSUE OBJECT S3 SSH HOST")
)

// IsSecretVariable reports whether a variable of the environment holds, by its name, a credential.
func IsSecretVariable(name string) bool {
	if !anyOf(name, strings.HasSuffix, secretEndings) {
		return false
	}
	before, isKey := strings.CutSuffix(name, "_KEY")
	isPlain := isKey && anyOf(before, strings.HasSuffix, plainKeys)
	return !isPlain && !strings.Contains(name, "PUBLIC_")
}

// matchesSecret reports whether the last part of p is a glob that picks out a credential, as in
// .aws/cred* and .en?. One that takes in a whole folder does not.
func matchesSecret(p string) bool {
	dir, glob := path.Split(p)
	literal := strings.IndexAny(glob, "*?[")
	if literal <= 0 {
		return false
	}
	matches := func(name string) bool {
		ok, _ := path.Match(glob, name)
		return ok
	}
	if literal >= len(".en") && slices.ContainsFunc([]string{".env", ".netrc", ".pgpass"}, matches) {
		return true
	}
	for name, suffixes := range secretSuffixes {
		inFolder := func(suffix string) bool { return suffix != "/"+name && strings.HasSuffix(dir+name, suffix) }
		if name != "*" && matches(name) && slices.ContainsFunc(suffixes, inFolder) {
			return true
		}
	}
	return false
}
