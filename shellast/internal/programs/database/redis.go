package database

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/operations"
	"ampstat/shellast/internal/programs/server"
)

var redisSyntax = argv.Syntax{
	Ordered: true,
	Valued: `-h -p -a -n -u -s -r -i -d -t --user --pass --pattern --count --cacert --cert
		--key --sni --rdb --eval --cluster -D -X --name --cacertdir --tls-ciphers
		--tls-ciphersuites --show-pushes --functions-rdb --pipe-timeout --quoted-pattern
		--memkeys-samples --keystats-samples --cursor --top`,
}

// Redis is the model of redis-cli.
func Redis(c *proc.Invocation) {
	a := redisSyntax.Parse(c.Args)
	if a.Has("-x") {
		a.Operands = append(slices.Clip(a.Operands), proc.Unknown("?", "the last argument comes from standard input"))
	}
	s := &client{Invocation: c, engine: "redis", address: server.Conventions["redis"].Find(c, argv.Args{Flags: a.Flags})}
	switch {
	case a.Has("--eval --cluster --pipe --lru-test -X"):
		s.opaque("its commands are not known")
	case a.Has("--rdb --functions-rdb"):
		argv.Output(c, a.ValueOr("--rdb --functions-rdb", a.Operand(0)))
	case a.Has("--help -v --version --scan --bigkeys --memkeys --hotkeys --keystats --stat --latency --latency-history --latency-dist"):
	case len(a.Operands) > 0:
		s.redis(a)
	case !c.Stdin.Known || strings.ContainsAny(c.Stdin.Text, `\`):
		s.opaque("its commands are not known")
	default:
		for line := range strings.Lines(c.Stdin.Text) {
			var command argv.Args
			for _, field := range strings.Fields(line) {
				w := proc.Lit(strings.Trim(field, `"'`))
				if len(field)-len(w.Text) == 1 {
					w = proc.Unknown(field, "the quoted text has spaces")
				}
				command.Operands = append(command.Operands, w)
			}
			if command.Operands != nil {
				s.redis(command)
			}
		}
	}
}

// redisGroups are the commands whose second word is a subcommand, and so may be in either case too.
const redisGroups = "config client memory slowlog cluster acl latency"

func (s *client) redis(a argv.Args) {
	name := strings.ToLower(a.Text(0))
	command := append(argv.Lits(name), a.From(1)...)
	if argv.In(name, redisGroups) {
		command = argv.Lits(name, strings.ToLower(a.Text(1)))
	}
	if name == "select" {
		s.use(a.Operand(1))
	}
	if argv.In(name, "mset msetnx") {
		for pair := range slices.Chunk(a.From(1), 2) {
			s.Emit(argv.Prefix("redis/", pair[0]).Effect(effect.Write, effect.Database, 0))
		}
	} else if !operations.Redis().Apply(&proc.Invocation{Shell: s, Name: s.Name}, argv.Args{Operands: command}) {
		argv.UnknownSubcommand(s.Invocation, a.Operand(0))
	}
}
