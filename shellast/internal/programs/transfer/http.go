// Package transfer models the programs that move data to and from other hosts.
package transfer

import (
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/kit"
)

const (
	curlData   = "-d --data --data-ascii --data-binary --data-urlencode --json"
	curlLogs   = "-D --dump-header -c --cookie-jar --trace --trace-ascii --stderr --etag-save --libcurl --hsts --alt-svc"
	curlValued = curlData + " " + curlLogs + " --data-raw -F --form --form-string -T --upload-file -X --request -o --output --output-dir " +
		"--url -H --header -u --user -A --user-agent -e --referer -b --cookie -m --max-time --connect-timeout -w --write-out -x --proxy " +
		"-K --config -r --range -C --continue-at -E --cert --key --cacert --capath --retry --retry-delay --retry-max-time --max-redirs " +
		"--resolve --connect-to --unix-socket --proto --proto-redir --limit-rate --noproxy -U --proxy-user --oauth2-bearer --aws-sigv4 " +
		"--interface -y -Y -z -Q --quote --max-filesize --url-query --netrc-file --ciphers --tls-max " +
		"--abstract-unix-socket --cert-type --create-file-mode --crlfile --curves --dns-servers --doh-url --etag-compare " +
		"--expect100-timeout -P --ftp-port --keepalive-time --key-type --local-port --mail-from --mail-rcpt --parallel-max --pass " +
		"--pinnedpubkey --preproxy --proto-default --proxy-cacert --proxy-header --rate --request-target --socks4 --socks4a --socks5 " +
		"--socks5-hostname --speed-limit --speed-time --time-cond --tls13-ciphers --variable"
	// curlSwitches are those that matter, and those that would else pass for the start of a longer flag.
	curlSwitches = "--remote-name --remote-name-all --remote-header-name --insecure --get --head --netrc --crlf --parallel"
	wgetValued   = "-O --output-document -o --output-file -a --append-output -P --directory-prefix -i --input-file --method --header " +
		"--post-data --post-file --body-data --body-file -t --tries -T --timeout -w --wait -U --user-agent --user --password " +
		"-e --execute -l --level -A --accept -R --reject --save-cookies --load-cookies --limit-rate --config -n " +
		"--progress --waitretry --connect-timeout --read-timeout --dns-timeout --referer --http-user --http-password --ca-certificate " +
		"--max-redirect --cut-dirs -D --domains -X -I -Q --quota -B --base --warc-file --rejected-log " +
		"--accept-regex --reject-regex --regex-type --bind-address --ca-directory --certificate --certificate-type --ciphers " +
		"--compression --crl-file --default-page --exclude-directories --exclude-domains --include-directories --follow-tags " +
		"--ignore-tags --ftp-user --ftp-password --proxy-user --proxy-password --local-encoding --remote-encoding --pinnedpubkey " +
		"--prefer-family --private-key --private-key-type --retry-on-http-error --secure-protocol --start-pos"
)

// The lists are long, and a slice is quicker to search.
var (
	curlSpec = proc.Spec{Valued: strings.Fields(curlValued)}
	wgetSpec = proc.Spec{Valued: strings.Fields(wgetValued)}
)

// request records an HTTP request, and returns its answer.
func request(c *proc.Call, method, url proc.Word, traits effect.Traits) proc.Data {
	if file, ok := kit.Trim(url, "file://"); ok && method.Text == "GET" {
		return c.Read(file)
	}
	if file, ok := kit.Trim(url, "file://"); ok && method.Text == "POST" {
		c.Write(file, proc.Data{}, 0)
		return proc.Data{}
	}
	// In these protocols the URL's path is a command for the server.
	if url.HasPrefix("dict:") || url.HasPrefix("gopher") || url.HasPrefix("telnet:") {
		method = proc.Lit("POST")
	}
	verb := effect.Send
	switch name := strings.ToUpper(method.Text); {
	case !method.Exact():
	case kit.In(name, "GET HEAD OPTIONS"):
		verb = effect.Read
	case name == "DELETE":
		verb = effect.Delete
	}
	c.Emit(url.Effect(verb, effect.URL, traits))
	return proc.Data{Download: true, Via: c.Name + " " + url.Text}
}

// hidesFlags reports whether an operand of unknown value may be a flag beside a URL.
func hidesFlags(a kit.Args) bool {
	return a.Vague && (len(a.Operands) != 1 || a.Operands[0].Split)
}

// remoteName returns the last part of a URL's path.
func remoteName(url proc.Word) proc.Word {
	if !url.Exact() {
		return proc.Unknown("?", "the name comes from a URL that is not known")
	}
	address := url.Text[strings.Index(url.Text, "//")+1:]
	if !strings.Contains(address[min(1, len(address)):], "/") || strings.HasSuffix(address, "/") {
		return proc.Lit("index.html")
	}
	return proc.Lit(path.Base(address))
}

func save(c *proc.Call, file proc.Word, body proc.Data, result *proc.Result) {
	if file.Exact() && kit.In(file.Text, "- /dev/stdout") {
		result.Out = body
	} else {
		c.Write(file, body, 0)
	}
}

// Curl is the model of curl.
func Curl(c *proc.Call) (result proc.Result) {
	// Each --next starts a request with its own method.
	for args := c.Args; len(args) > 0; {
		end := slices.IndexFunc(args, func(w proc.Word) bool { return kit.In(w.Text, "--next -:") })
		if end < 0 {
			end = len(args)
		}
		curl(c, kit.Args{Args: curlSpec.Parse(kit.Unabbreviate(args[:end], curlValued+" "+curlSwitches))}, &result)
		args = args[min(end+1, len(args)):]
	}
	if !result.Out.Download {
		result.Out = proc.Data{}
	}
	return result
}

func curl(c *proc.Call, a kit.Args, result *proc.Result) {
	if a.Has("-h --help -V --version -M --manual") {
		return
	}
	expands := slices.ContainsFunc(a.Flags, func(f proc.Flag) bool { return strings.HasPrefix(f.Name, "--expand-") })
	if a.Has("-K --config -Q --quote") || expands || hidesFlags(a) || strings.Contains(a.Or("-w --write-out", a.At(-1)).Text, "%output{") {
		c.Opaque(c.Name, "some of its options are not known")
	}
	curlUploads(c, a)
	method := proc.Lit("GET")
	if a.Has("-T --upload-file -F --form --form-string") || a.Has(curlData+" --data-raw") && !a.Has("-G --get") {
		method = proc.Lit("POST")
	}
	for _, header := range a.All("-H --header") {
		if name, value, _ := strings.Cut(header.Text, ":"); strings.EqualFold(name, "X-HTTP-Method-Override") {
			method = kit.With(header, strings.TrimSpace(value))
		}
	}
	outputs, dir := a.All("-o --output"), a.Or("--output-dir", proc.Lit("."))
	for i, url := range append(a.All("--url"), a.Operands...) {
		body := request(c, a.Or("-X --request", method), url, kit.If(a.Has("-k --insecure"), effect.Override))
		series := url.Exact() && strings.ContainsAny(url.Text, "[{") && !a.Has("-g --globoff")
		switch {
		case series && i < len(outputs) && strings.Contains(outputs[i].Text, "#"):
			c.Write(proc.Unknown(outputs[i].Text, "the name follows the URL's glob"), body, 0)
		case i < len(outputs):
			save(c, kit.Under(dir, outputs[i]), body, result)
		case a.Has("-O --remote-name --remote-name-all") && (series || a.Has("-J --remote-header-name")):
			c.Write(proc.Join(dir, kit.Glob("/*")), body, 0)
		case a.Has("-O --remote-name --remote-name-all"):
			url, _, _ = kit.Cut(url, "?")
			c.Write(kit.Under(dir, remoteName(url)), body, 0)
		default:
			result.Out = body
		}
	}
	for _, file := range a.All(curlLogs) {
		kit.Output(c, file)
	}
}

func curlUploads(c *proc.Call, a kit.Args) {
	for _, f := range a.Flags {
		file, named := f.Value, kit.In(f.Name, "-T --upload-file")
		switch {
		case kit.In(f.Name, "-F --form"):
			_, file, _ = kit.Cut(file, "=")
			file, named = file.Cut(1), file.HasPrefix("@") || file.HasPrefix("<")
			file, _, _ = kit.Cut(file, ";")
		case f.Name == "--data-urlencode" && !strings.Contains(file.Text, "="):
			_, file, named = kit.Cut(file, "@")
		case kit.In(f.Name, curlData+" -H --header"):
			file, named = kit.Trim(file, "@")
		}
		if named {
			kit.Input(c, file)
		}
	}
}

// Wget is the model of wget.
func Wget(c *proc.Call) (result proc.Result) {
	a := kit.Args{Args: wgetSpec.Parse(kit.Unabbreviate(c.Args, wgetValued))}
	if a.Has("-h --help -V --version") {
		return result
	}
	if a.Has("-e --execute --config --use-askpass --warc-file -b --background") || hidesFlags(a) {
		c.Opaque(c.Name, "some of its options are not known")
	}
	method, urls := proc.Lit("GET"), a.Operands
	if a.Has("--post-data --post-file") {
		method = proc.Lit("POST")
	}
	for _, file := range a.All("--post-file --body-file") {
		c.Read(file)
	}
	if list, ok := a.Get("-i --input-file"); ok {
		urls = append(urls, proc.Unknown("?", "the URLs come from "+list.Text))
	}
	dir := a.Or("-P --directory-prefix", proc.Lit("."))
	for _, url := range urls {
		body := request(c, a.Or("--method", method), url, kit.If(a.Has("--no-check-certificate"), effect.Override))
		switch file, named := a.Get("-O --output-document"); {
		case a.Has("--spider"):
		case named:
			save(c, file, body, &result)
		case a.Has("-r --recursive -m --mirror -p --page-requisites -x --force-directories --content-disposition") ||
			a.Has("--trust-server-names -E --adjust-extension --default-page"):
			c.Write(kit.Below(dir), body, 0)
		default:
			c.Write(kit.Under(dir, remoteName(url)), body, 0)
		}
	}
	for _, file := range a.All("-o --output-file -a --append-output --save-cookies --rejected-log") {
		kit.Output(c, file)
	}
	return result
}

// HTTPie is the model of http and xh, whose request items decide the method.
func HTTPie(c *proc.Call) (result proc.Result) {
	a := kit.Parse(c.Args, "-a --auth -A --auth-type -o --output -p --print --timeout --verify --raw --pretty -s --style --proxy --session")
	if a.Has("--help --version --offline") || len(a.Operands) == 0 {
		return result
	}
	// Data on standard input also makes a POST, so without --ignore-stdin only a named method is sure.
	method := proc.Unknown("?", "")
	if a.Has("-I --ignore-stdin") && len(a.Operands) == 1 && !a.Has("--raw") {
		method = proc.Lit("GET")
	}
	if kit.In(strings.ToUpper(a.Text(0)), "GET HEAD OPTIONS POST PUT PATCH DELETE") {
		method, a.Operands = a.At(0), a.From(1)
	}
	if !method.Exact() && len(a.Operands) == 1 {
		c.Opaque(c.Name, "its method depends on standard input")
		return proc.Result{Out: proc.Data{Download: true}}
	}
	for _, item := range a.From(1) {
		if key, file, ok := kit.Cut(item, "@"); ok && !strings.ContainsAny(strings.TrimRight(key.Text, ":="), ":=") {
			c.Read(file)
		}
	}
	body := request(c, method, a.At(0), 0)
	output := proc.Lit("-")
	if a.Has("-d --download") {
		output = kit.Glob("*")
	}
	save(c, a.Or("-o --output", output), body, &result)
	return result
}
