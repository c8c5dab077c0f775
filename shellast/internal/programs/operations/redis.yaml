# Redis commands, in lower case.
version: 1
programs:
  redis-cli:
    commands:
      get, mget, getrange, strlen, exists, type, ttl, pttl, keys, scan, dump, randomkey: none
      hget, hmget, hgetall, hkeys, hvals, hlen, hexists, hscan, lrange, llen, lindex, lpos: none
      smembers, sismember, scard, sscan, sinter, sunion, sdiff, object, json.get: none
      zrange, zrevrange, zrangebyscore, zrevrangebyscore, zcard, zcount, zscore, zrank, zscan: none
      xrange, xrevrange, xlen, xinfo, xread, xpending, monitor, subscribe, psubscribe, pubsub: none
      dbsize, info, ping, echo, time, select, auth, lastsave, role, command, multi, exec, quit: none
      config get, client list, client info, memory usage, memory stats, memory doctor: none
      slowlog get, slowlog len, cluster info, cluster nodes, cluster slots: none
      acl whoami, acl list, latency latest: none
      set, setex, psetex, setnx, getset, getex, append, setrange, setbit: write database redis/<1>
      incr, incrby, incrbyfloat, decr, decrby, json.set, restore: write database redis/<1>
      expire, pexpire, expireat, pexpireat, persist, pfadd, geoadd: write database redis/<1>
      hset, hmset, hsetnx, hdel, hincrby, hincrbyfloat: write database redis/<1>
      lpush, rpush, lpop, rpop, lset, lrem, ltrim, linsert: write database redis/<1>
      sadd, srem, spop, xadd, xdel, xtrim, xack, zadd, zrem, zincrby: write database redis/<1>
      zremrangebyscore, zremrangebyrank, zpopmin, zpopmax: write database redis/<1>
      del, unlink, getdel: delete database redis/<all?>
      rename, renamenx: delete database redis/<1>; write database redis/<2>
      flushall, flushdb: delete database redis/** +discard
      publish: send database redis/<1>
      save, bgsave, bgrewriteaof: write database redis/storage +metadata
      config set, config rewrite: write database redis/settings
      shutdown: stop service redis
