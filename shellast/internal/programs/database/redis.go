package database

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

const (
	redisReads = "get mget getrange strlen exists type ttl pttl keys scan dbsize info ping echo time select auth dump randomkey " +
		"hget hmget hgetall hkeys hvals hlen hexists hscan lrange llen lindex lpos smembers sismember scard sscan sinter sunion sdiff " +
		"zrange zrevrange zrangebyscore zrevrangebyscore zcard zcount zscore zrank zscan xrange xrevrange xlen xinfo xread xpending " +
		"object monitor subscribe psubscribe pubsub lastsave role command multi exec quit json.get " +
		"config:get client:list client:info memory:usage memory:stats memory:doctor slowlog:get slowlog:len " +
		"cluster:info cluster:nodes cluster:slots acl:whoami acl:list latency:latest"
	redisWrites = "set setex psetex setnx getset append incr incrby decr decrby expire pexpire expireat persist " +
		"hset hmset hsetnx hdel hincrby lpush rpush lpop rpop lset lrem ltrim sadd srem spop zadd zrem zincrby " +
		"zremrangebyscore xadd xdel xtrim xack restore json.set incrbyfloat hincrbyfloat setrange setbit getex linsert " +
		"zpopmin zpopmax zremrangebyrank pfadd geoadd pexpireat"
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
	s := &client{Invocation: c, engine: "redis"}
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

func (s *client) redis(a argv.Args) {
	key := func(verb effect.Verb, w proc.Word) { s.Emit(argv.Prefix("redis/", w).Effect(verb, effect.Database, 0)) }
	name := strings.ToLower(a.Text(0))
	switch pair := name + ":" + strings.ToLower(a.Text(1)); {
	case argv.In(name, redisReads) || argv.In(pair, redisReads):
	case argv.In(name, redisWrites):
		key(effect.Write, a.Operand(1))
	case argv.In(name, "del unlink getdel"):
		for _, w := range a.From(1) {
			key(effect.Delete, w)
		}
	case argv.In(name, "mset msetnx"):
		for i := 1; i < len(a.Operands); i += 2 {
			key(effect.Write, a.Operand(i))
		}
	case argv.In(name, "save bgsave bgrewriteaof"):
		s.change(effect.Write, effect.Metadata, "storage")
	case argv.In(name, "rename renamenx"):
		key(effect.Delete, a.Operand(1))
		key(effect.Write, a.Operand(2))
	case argv.In(name, "flushall flushdb"):
		s.Emit(argv.Glob("redis/**").Effect(effect.Delete, effect.Database, effect.Discard))
	case name == "publish":
		key(effect.Send, a.Operand(1))
	case name == "shutdown":
		s.Emit(proc.Lit("redis").Effect(effect.Stop, effect.Service, 0))
	case argv.In(pair, "config:set config:rewrite"):
		s.change(effect.Write, 0, "settings")
	default:
		argv.UnknownSubcommand(s.Invocation, a.Operand(0))
	}
}
