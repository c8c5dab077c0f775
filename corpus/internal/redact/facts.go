package redact

// A shape is a kind of token that is known by its prefix.
type shape struct {
	prefix  string
	minRest int    // the least number of characters after the prefix
	extra   string // characters that it may hold besides letters, digits, - and _
	// ambiguous marks a prefix that ordinary names have too, so that the rest must look random.
	ambiguous bool
}

var shapes = []shape{
	{"ghp_", 12, "", false}, {"gho_", 12, "", false}, {"ghu_", 12, "", false},
	{"ghs_", 12, ".", false}, {"ghr_", 12, "", false}, {"github_pat_", 12, "", false},
	{"glpat-", 12, ".", false}, {"glrt-", 16, ".", false}, {"gldt-", 16, "", false},
	{"glptt-", 16, "", false}, {"sk-ant-", 12, "", false}, {"sk-proj-", 12, "", false},
	{"sk-or-v1-", 12, "", false}, {"sk-", 20, "", true}, {"sk_live_", 10, "", false},
	{"sk_test_", 10, "", false}, {"rk_live_", 10, "", false}, {"rk_test_", 10, "", false},
	{"whsec_", 16, "+/=", false}, {"AKIA", 16, "", false}, {"ASIA", 16, "", true},
	{"AIza", 30, "", false}, {"ya29.", 20, ".", false}, {"GOCSPX-", 20, "", false},
	{"xoxb-", 10, "", false}, {"xoxp-", 10, "", false}, {"xoxa-", 10, "", false},
	{"xoxr-", 10, "", false}, {"xoxs-", 10, "", false}, {"xoxc-", 10, "", false},
	{"xoxe-", 10, "", false}, {"xapp-", 20, "", true}, {"npm_", 30, "", true},
	{"pypi-AgE", 20, "", false}, {"rubygems_", 40, "", true}, {"hf_", 30, "", true},
	{"dckr_pat_", 16, "", false}, {"dop_v1_", 30, "", false}, {"doo_v1_", 30, "", false},
	{"dapi", 32, "", true}, {"hvs.", 20, "", true}, {"hvb.", 20, "", true}, {"SG.", 40, ".", true},
	{"shpat_", 30, "", false}, {"shpss_", 30, "", false}, {"gsk_", 30, "", true},
	{"xai-", 40, "", true}, {"pplx-", 30, "", true}, {"r8_", 30, "", true},
	{"nvapi-", 30, "", true}, {"lin_api_", 30, "", false}, {"ntn_", 30, "", true},
	{"sbp_", 30, "", true}, {"sb_secret_", 16, "", false}, {"glsa_", 30, "", true},
	{"glc_", 30, "+/=", true}, {"sntrys_", 30, "+/=", false}, {"sntryu_", 30, "", false},
	{"tskey-", 16, "", true}, {"ATATT", 40, "=", false}, {"PMAK-", 30, "", false},
	{"dp.pt.", 30, "", false}, {"dp.st.", 30, ".", false}, {"AGE-SECRET-KEY-1", 30, "", false},
	{"eyJ", 30, ".", true}, // the last is a JSON Web Token
}

// secretNames are the endings, in lower case and without - and _, of names whose values are secrets.
var secretNames = []struct {
	ending string
	grade  grade
}{
	{"password", chosen}, {"passwd", chosen}, {"passphrase", chosen}, {"secret", chosen},
	{"token", generated}, {"apikey", generated}, {"accesskey", generated}, {"secretkey", generated},
	{"privatekey", generated}, {"accountkey", generated}, {"signingkey", generated},
	{"encryptionkey", generated}, {"masterkey", generated}, {"licensekey", generated},
	{"authkey", generated}, {"subscriptionkey", generated}, {"secretkeybase", generated},
	{"keydata", generated}, {"secretstring", generated},
	{"credential", generated}, {"credentials", generated},
}

// lastWords are secret only as the last word of a longer name: DB_PASS, but neither PASS nor BYPASS.
var lastWords = []string{"pass", "pwd", "pw"}

// weakNames hold a secret only if the value looks random: STRIPE_KEY, ?sig=, "auth":.
var weakNames = []string{"key", "auth", "sig", "signature", "pat", "jwt", "pwd", "pass", "bearer"}

// plainValues are what follows a secret's name in code and in settings that hold no secret.
var plainValues = []string{
	"true", "false", "null", "nil", "none", "undefined", "yes", "no", "on", "off", "string", "str", "bool", "int",
	"bytes", "any", "required", "optional", "read", "write", "include", "omit", "same-origin",
	"inherit", "await", "new",
}

var schemes = []string{"bearer", "basic", "token", "digest", "negotiate", "apikey", "api-key", "bot", "key"}

// An option is how a program takes a secret without naming it as one.
type option struct {
	flag     string
	attached bool // only as -pVALUE
	pair     bool // the value is user:secret
}

var (
	mysql    = []option{{flag: "-p", attached: true}}
	dashP    = []option{{flag: "-p"}}
	redis    = []option{{flag: "-a"}, {flag: "--pass"}}
	ldap     = []option{{flag: "-w"}}
	userPair = []option{{flag: "-u", pair: true}, {flag: "--user", pair: true},
		{flag: "-U", pair: true}, {flag: "--proxy-user", pair: true}}
	httpie = []option{{flag: "-a", pair: true}, {flag: "--auth", pair: true}}
)

// programs holds the secret options of programs, and of subcommands that several programs have.
var programs = map[string][]option{
	"mysql": mysql, "mysqldump": mysql, "mysqladmin": mysql, "mysqlimport": mysql, "mariadb": mysql,
	"mariadb-dump": mysql, "7z": mysql, "unrar": mysql,
	"sshpass": dashP, "login": dashP, "mongo": dashP, "mongosh": dashP, "mongodump": dashP, "mongorestore": dashP,
	"ldapsearch": ldap, "ldapmodify": ldap, "ldapadd": ldap, "ldapdelete": ldap, "add-generic-password": ldap,
	"curl": userPair, "http": httpie, "https": httpie, "xh": httpie,
	"redis-cli": redis, "valkey-cli": redis,
	"sqlcmd": {{flag: "-P"}}, "zip": {{flag: "-P"}}, "unzip": {{flag: "-P"}},
	"secret": {{flag: "--body"}, {flag: "-b"}}, // gh secret set
	"openssl": {{flag: "-k"}, {flag: "-pass", pair: true}, {flag: "-passin", pair: true},
		{flag: "-passout", pair: true}},
}

// stdinReaders mark a command that reads a secret from a pipe.
var stdinReaders = []string{"--password-stdin", "--with-token", "--with-api-key", "sudo -S",
	"chpasswd", "secret set", "secret put"}

// secretURLs are the starts of URLs whose remaining path is a secret.
var secretURLs = []string{"hooks.slack.com/services/", "discord.com/api/webhooks/", "api.telegram.org/bot"}
