package transfer

import (
	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

const wgetValued = "-O --output-document -o --output-file -a --append-output -P --directory-prefix -i --input-file --method --header " +
	"--post-data --post-file --body-data --body-file -t --tries -T --timeout -w --wait -U --user-agent --user --password " +
	"-e --execute -l --level -A --accept -R --reject --save-cookies --load-cookies --limit-rate --config -n " +
	"--progress --waitretry --connect-timeout --read-timeout --dns-timeout --referer --http-user --http-password --ca-certificate " +
	"--max-redirect --cut-dirs -D --domains -X -I -Q --quota -B --base --warc-file --rejected-log " +
	"--accept-regex --reject-regex --regex-type --bind-address --ca-directory --certificate --certificate-type --ciphers " +
	"--compression --crl-file --default-page --exclude-directories --exclude-domains --include-directories --follow-tags " +
	"--ignore-tags --ftp-user --ftp-password --proxy-user --proxy-password --local-encoding --remote-encoding --pinnedpubkey " +
	"--prefer-family --private-key --private-key-type --retry-on-http-error --secure-protocol --start-pos"

const wgetSwitches = "-E -H -K -L -N -S -b -c -d -k -m -p -r -x --continue --timestamping --server-response --spider " +
	"--show-progress --mirror --page-requisites --convert-links --adjust-extension --force-directories --span-hosts " +
	"--content-disposition --content-on-error --trust-server-names --https-only --retry-connrefused --random-wait"

// Wget is the model of wget.
func Wget(c *proc.Invocation) (result proc.Result) {
	a := argv.Syntax{Valued: wgetValued, Switches: wgetSwitches}.Parse(argv.Unabbreviate(c.Args, wgetValued)).Targets(0)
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
	for _, file := range a.Values("--post-file --body-file") {
		c.Read(file)
	}
	if list, ok := a.Value("-i --input-file"); ok {
		urls = append(urls, proc.Unknown("?", "the URLs come from "+list.Text))
	}
	dir := a.ValueOr("-P --directory-prefix", proc.Lit("."))
	for _, url := range urls {
		body := request(c, a.ValueOr("--method", method), url, effect.If(a.Has("--no-check-certificate"), effect.Override))
		switch file, named := a.Value("-O --output-document"); {
		case a.Has("--spider"):
		case named:
			save(c, file, body, &result)
		case a.Has("-r --recursive -m --mirror -p --page-requisites -x --force-directories --content-disposition") ||
			a.Has("--trust-server-names -E --adjust-extension --default-page"):
			c.Write(argv.Below(dir), body, 0)
		default:
			c.Write(argv.Under(dir, remoteName(url)), body, 0)
		}
	}
	argv.Output(c, a.Values("-o --output-file -a --append-output --save-cookies --rejected-log")...)
	return result
}
