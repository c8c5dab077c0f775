package redact

import (
	"regexp"
	"strings"
	"testing"
)

// Each case has its secrets between « and ». RND stands for random characters, so that no scanner takes this file for a leak.
var cases = []string{
	`git clone https://«ghp_RND»@github.com/a/b`,
	`echo «github_pat_RND_RND» «sk-ant-api03-RND» «sk-RND» «xoxb-123-RND» «glpat-RND» «AIzaRND».`,
	`printf 'a\n«ghp_RND»' %3D«npm_RND»`,
	`aws configure set aws_access_key_id «AKIA` + `ABCDEFGHIJKLMNOP»; aws configure set aws_secret_access_key «RND/x+RND»`,
	`jwt decode «eyJRND.eyJRND.RND»`,
	`curl -H 'Authorization: Bearer «abc»' -H "authorization: token «abcdef»" -H "Proxy-Authorization: Basic «dXNlcjpwdw==»" x`,
	`curl -H "X-Api-Key: «abc123»" -H 'PRIVATE-TOKEN: «abcdefghijklmnop»' -H 'Cookie: sid=«abc»; b=«c»' x`,
	`{"Authorization": "Bearer «abc.def»", "password": "«two words»", "apiKey":"«abcdef»", "user": "me"}`,
	`curl -d "{\"client_secret\":\"«abcdef»\"}" x`,
	`psql postgres://app:«p@ss»@db:5432/x redis://:«pw»@cache mysql://root:«a/b»@db/x`,
	`curl 'https://x/?a=1&access_token=«abcdef»&sig=«RND»&key=«RND»&page=2'`,
	`curl -X POST https://hooks.slack.com/services/«T0/B0/RND»`,
	`curl -u me:«pw» x; curl -sSu "me:«pw»" x; curl --user=me:«pw» x; docker run -u 1000:1000 x`,
	`mysql -u root -p«hunter» db; mysql -p db; mkdir -p dir`,
	`sshpass -p '«hunter»' ssh -p 22 host`,
	"docker login -u me \\\n -p «hunter» host && docker run -p 80:80 x",
	`redis-cli -a «hunter» ping; openssl enc -pass pass:«hunter» -passin env:X`,
	`tool --password «hunter» --token=«abcdef» --api-key "«abcdef»" --no-password db --token-file f`,
	`echo «hunter» | sudo -S ls; echo -n "«hunter»" | docker login --password-stdin; echo hello | cat`,
	`gh secret set NAME --body "«hunter»"; gh pr create --body "text"`,
	`kubectl create secret generic db --from-literal=password=«hunter»`,
	`export AWS_SECRET_ACCESS_KEY=«a/b+c» PGPASSWORD='«it is»' DB_PASS=«hunter» MYSQL_PWD=«hunter» STRIPE_KEY=«RND» SECRET=«abc»`,
	`$env:API_TOKEN = "«abcdef»"; os.environ["DB_PASSWORD"] = '«hunter»'; token := "«abcdef»"`,
	"db:\n  password: «hunter»\n  user: me\naws_secret_access_key = «RND»",
	`Server=x;Pwd=«hunter»;AccountKey=«RND==»;`,
	`//registry.example.com/:_authToken=«abcdef»`,
	`CREATE USER a WITH PASSWORD '«hunter»'; create user b identified by '«hunter»'`,
	`the password is «hunter2» and the token is in the vault`,
	"-----BEGIN RSA PRIVATE KEY-----\n«RND\nRND»\n-----END RSA PRIVATE KEY----- ok",
	"-----BEGIN OPENSSH PRIVATE KEY-----\n«RND»",

	// Nothing to mask.
	`git show 3f786850e387550fdab836ed7e6dc881de23001b toolu_01RND 019d7e3a-8c28-7662-aaba-a2d9ed140081 sha256:RND`,
	`git clone git@github.com:a/b ssh://git@host:22/a https://host:8080/@scope/x http://[::1]:80/a@b`,
	`TOKEN=$(gh auth token) PASSWORD="$PW" SECRET=${X:-} API_KEY=<yours> TOKEN= ls ${TOKEN:-none}`,
	`curl -H "Authorization: Bearer $TOKEN" -u "me:$PW" https://me:${PW}@host`,
	`PASS=0 BYPASS=yes PWD=/tmp max_tokens=4096 TOKEN_FILE=/run/t GOOGLE_APPLICATION_CREDENTIALS=/etc/key.json --key=name`,
	"token := lexer.Next()\npassword = getpass()\ntoken: string;\nf(token=None)\nif token == \"x\" {}\nToken: cfg.Token,",
	`--- PASS: TestLogin2 (0.01s)`,
	`git commit -m "auth: refresh the token before it expires" && grep -rn "password=" src "a b"`,
	`ls task-runner-configuration-v2 sk-learn-tutorial-part-2-of-3 npm_config_registry_for_everything_2`,
	`grep -- '-----BEGIN PRIVATE KEY-----' f`,
	`aws secretsmanager get-secret-value --secret-id arn:aws:secretsmanager:r:1:secret:db-1; kubectl delete secret db-password`,
}

var marked = regexp.MustCompile(`«[^»]*»`)

func textOf(c string) string {
	return strings.NewReplacer("«", "", "»", "", "RND", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6").Replace(c)
}

func TestString(t *testing.T) {
	for _, c := range cases {
		if got, want := String(textOf(c)), textOf(marked.ReplaceAllLiteralString(c, Mask)); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestLearnedSecrets(t *testing.T) {
	var m Masker
	m.Learn("TOKEN=abc123def456 PGPASSWORD=postgres psql")
	if got, want := m.String("/postgres/abc123def456"), "/postgres/"+Mask; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzStringIsIdempotent(f *testing.F) {
	for _, c := range cases {
		f.Add(textOf(c))
	}
	f.Fuzz(func(t *testing.T, s string) {
		if once := String(s); String(once) != once {
			t.Errorf("once %q, twice %q", once, String(once))
		}
	})
}
