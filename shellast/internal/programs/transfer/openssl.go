package transfer

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// TLSClient is the model of openssl s_client, given the arguments after s_client. It sends its
// input to the server, so with none it only looks at the connection.
func TLSClient(c *proc.Invocation) {
	const outputs = "-sess_out -keylogfile -msgfile"
	a := argv.Syntax{Valued: "-connect -servername -starttls -CAfile " + outputs, OneDash: true}.Parse(c.Args)
	verb := effect.Send
	if input := strings.TrimSpace(c.Stdin.Text); c.Stdin.Known && (input == "" || argv.In(input, "Q QUIT")) {
		verb = effect.Read
	}
	c.Emit(a.ValueOr("-connect", a.Targets(0).Operand(0)).Effect(verb, effect.URL, 0))
	argv.Output(c, a.Values(outputs)...)
}
