package transfer

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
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
		"--socks5-hostname --speed-limit --speed-time --time-cond --tls13-ciphers --variable " +
		"--delegation --dns-interface --dns-ipv4-addr --dns-ipv6-addr --engine --ftp-account --ftp-method --hostpubmd5 " +
		"--happy-eyeballs-timeout-ms --hostpubsha256 --krb --login-options --mail-auth --proxy-capath --proxy-cert " +
		"--proxy-cert-type --proxy-ciphers --proxy-crlfile --proxy-key --proxy-key-type --proxy-pass --proxy-pinnedpubkey " +
		"--pubkey --sasl-authzid --service-name -t --telnet-option --tlsauthtype --tlspassword --tlsuser"
	curlSwitches = "-# -B -G -I -J -L -N -O -R -S -Z -a -f -g -i -j -k -l -n -p -s --remote-name --remote-name-all " +
		"--remote-header-name --remote-time --insecure --get --head --netrc --netrc-optional --crlf --parallel --location " +
		"--location-trusted --fail --fail-early --fail-with-body --show-error --include --show-headers --compressed " +
		"--globoff --progress-bar --create-dirs --http1.0 --http1.1 --http2 --http2-prior-knowledge --http3 --ipv4 --ipv6 " +
		"--tlsv1 --tlsv1.2 --tlsv1.3 --ssl --ssl-reqd --ssl-no-revoke --basic --digest --ntlm --negotiate --anyauth " +
		"--retry-all-errors --retry-connrefused --path-as-is --raw --remove-on-error --post301 --post302 --post303"
)

// Curl is the model of curl.
func Curl(c *proc.Invocation) (result proc.Result) {
	// Each --next starts a request with its own method.
	for args := c.Args; len(args) > 0; {
		end := slices.IndexFunc(args, func(w proc.Word) bool { return argv.In(w.Text, "--next -:") })
		if end < 0 {
			end = len(args)
		}
		request := argv.Unabbreviate(args[:end], curlValued+" "+curlSwitches)
		curl(c, argv.Syntax{Valued: curlValued, Switches: curlSwitches}.Parse(request).Targets(0), &result)
		args = args[min(end+1, len(args)):]
	}
	if !result.Out.Download {
		result.Out = proc.Data{}
	}
	return result
}

func curl(c *proc.Invocation, a argv.Args, result *proc.Result) {
	if a.Has("-h --help -V --version -M --manual") {
		return
	}
	expands := slices.ContainsFunc(a.Flags, func(f argv.Flag) bool { return strings.HasPrefix(f.Name, "--expand-") })
	if a.Has("-K --config -Q --quote") || expands || hidesFlags(a) ||
		strings.Contains(a.ValueOr("-w --write-out", a.Operand(-1)).Text, "%output{") {
		c.Opaque(c.Name, "some of its options are not known")
	}
	curlUploads(c, a)
	method := proc.Lit("GET")
	if a.Has("-T --upload-file -F --form --form-string") || a.Has(curlData+" --data-raw") && !a.Wins("-G --get", "--no-get") {
		method = proc.Lit("POST")
	}
	for _, header := range a.Values("-H --header") {
		if name, value, _ := strings.Cut(header.Text, ":"); strings.EqualFold(name, "X-HTTP-Method-Override") {
			method = argv.WithText(header, strings.TrimSpace(value))
		}
	}
	outputs, dir := a.Values("-o --output"), a.ValueOr("--output-dir", proc.Lit("."))
	for i, url := range append(a.Values("--url"), a.Operands...) {
		body := request(c, a.ValueOr("-X --request", method), url, effect.If(a.Has("-k --insecure"), effect.Override))
		series := url.Exact() && strings.ContainsAny(url.Text, "[{") && !a.Has("-g --globoff")
		switch {
		case series && i < len(outputs) && strings.Contains(outputs[i].Text, "#"):
			c.Write(proc.Unknown(outputs[i].Text, "the name follows the URL's glob"), body, 0)
		case i < len(outputs):
			save(c, argv.Under(dir, outputs[i]), body, result)
		case a.Has("-O --remote-name --remote-name-all") && (series || a.Has("-J --remote-header-name")):
			c.Write(proc.Join(dir, argv.Glob("/*")), body, 0)
		case a.Has("-O --remote-name --remote-name-all"):
			url, _, _ = argv.Cut(url, "?")
			c.Write(argv.Under(dir, remoteName(url)), body, 0)
		default:
			result.Out = body
		}
	}
	argv.Output(c, a.Values(curlLogs)...)
}

// curlUploads records the reads of the files that curl sends.
func curlUploads(c *proc.Invocation, a argv.Args) {
	for _, f := range a.Flags {
		file, named := f.Value, argv.In(f.Name, "-T --upload-file")
		switch {
		case argv.In(f.Name, "-F --form"):
			_, file, _ = argv.Cut(file, "=")
			file, named = file.Cut(1), file.HasPrefix("@") || file.HasPrefix("<")
			file, _, _ = argv.Cut(file, ";")
		case f.Name == "--data-urlencode" && !strings.Contains(file.Text, "="):
			_, file, named = argv.Cut(file, "@")
		case argv.In(f.Name, curlData+" -H --header"):
			file, named = argv.Trim(file, "@")
		}
		if named {
			files.Input(c, file)
		}
	}
}
