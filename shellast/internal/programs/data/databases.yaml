# Database clients and tools.
version: 1
programs:
  psql:
    model: psql
    examples:
      psql "$URL" -c "select count(*) from t where note = 'drop table x;'": none
      psql -c '\dt' -c 'explain delete from t': none
      psql -c 'drop table if exists a, public."B"': delete database postgres/a; delete database postgres/public.B
      psql -c 'with d as (delete from t where a returning *) select 1': delete database postgres/t
      psql -c 'explain analyze update t set a = 1': write database postgres/t
      psql -c 'select * into copy from t': write database postgres/copy
      psql -c 'select pg_terminate_backend(1)': opaque
      psql -c 'select 1' -o out.txt: write file /repo/out.txt
      psql -c '\! rm x': opaque
      psql -c '\dt \! rm x': opaque
      psql -c 'do $$ begin delete from t; end $$': opaque
      echo 'begin; truncate t; commit' | psql: delete database postgres/t +discard
      echo 'delete from t' > /tmp/a.sql; psql -f /tmp/a.sql: write file /tmp/a.sql; delete database postgres/t +discard
      psql -f migrate.sql: opaque
      psql --comm 'drop table t' -c 'select 1': delete database postgres/t
      psql -c 'commit prepared a': write database ?
      psql -c 'copy t (a) from stdin': write database postgres/t
      psql -c 'copy (select stddev(a) as update from t) to stdout': none
      psql -c 'copy (delete from t returning a) to stdout': delete database postgres/t +discard
      psql -l -o a.txt: write file /repo/a.txt
      psql -c "drop foreign table f; drop domain if exists d; drop event trigger e": delete database postgres/f; delete database postgres/d; delete database postgres/e
      psql -c 'drop table role; drop owned by a': delete database postgres/role; delete database ?
      psql -h db.test -U me app -c 'drop table t': delete database postgres/t @db:db.test/app
      psql 'postgres://me:p@ss@db.test:5432/app?sslmode=require' -c 'drop table t': delete database postgres/t @db:db.test/app
      psql "postgres://me:$PW@db.test/app" -c 'drop table t': delete database postgres/t @db:db.test/app
      psql 'postgres://me:p?s@db.test/app' -c 'drop table t': delete database postgres/t @db:?
      psql 'host=db.test dbname=app password=pw' -c 'drop table t': delete database postgres/t @db:db.test/app
      psql "$DATABASE_URL" -c 'drop table t': delete database postgres/t @db:?
      PGHOST=127.0.0.1 PGDATABASE=app psql -c 'drop table t': delete database postgres/t @db:localhost/app
      psql -d postgres -c 'drop database app': delete database postgres/app
      psql -d a -c '\c b' -c 'drop table t': delete database postgres/t @db:/b
      docker exec db psql -d app -c 'drop table t': delete database postgres/t @docker:db/app
      psql -c 'create unique index on t (a)': write database postgres/t
  mysql, mariadb:
    model: mysql
    examples:
      mysql -u root -psecret -e 'show tables': none
      mysql db -e 'insert into `t` (a) values (1) on duplicate key update a = 2': write database mysql/t @db:/db
      mysql -e 'select 1 /*!; drop table t */': opaque
      mysql < dump.sql: opaque
      mysql -e 'replace t values (1)': write database mysql/t
      mysql -e 'set @a = 1; select a into @b from t; describe t': none
      mysql -e 'set @@global.a = 1': write database mysql/settings
      mysql -e 'set @a = f(1)': opaque
      mysql -e 'start replica': opaque
      mysql -e 'describe analyze delete from t where a': delete database mysql/t
      mariadb -e 'alter table t drop column a': write database mysql/t +discard
      mysql --init-command-add 'drop table t' -e 'select 1': delete database mysql/t
      mysql --delimiter=// -e 'select 1': opaque
      mysql -h db.test -ppw -e 'use app; drop table t': delete database mysql/t @db:db.test/app
      mysql -u root -p hunter2 -e 'drop table t': delete database mysql/t @db:?
  sqlite3, duckdb:
    model: sqlite3
    examples:
      sqlite3 -header app.db .tables 'pragma table_info(t)': none
      sqlite3 app.db 'create table t(a)': write database sqlite/t +create; write file /repo/app.db
      sqlite3 app.db '.backup b.db': write file /repo/b.db
      sqlite3 app.db 'pragma main.table_info(t)': none
      duckdb -c "select * from read_csv('a.csv')": none
      sqlite3 --separator , -mmap 0 app.db 'select 1': none
      echo | sqlite3 app.db -Ax: opaque
  redis-cli, valkey-cli:
    model: redis-cli
    examples:
      redis-cli -n 1 KEYS '*': none
      redis-cli config get dir: none
      redis-cli -h db DEL a b: delete database redis/a @db:db; delete database redis/b @db:db
      redis-cli flushall: delete database ~redis/** +discard
      echo 'set a 1' | redis-cli: write database redis/a
      redis-cli eval x 0: opaque
      redis-cli mset a 1 b 2: write database redis/a; write database redis/b
      valkey-cli ping: none
      redis-cli CONFIG SET dir x: write database redis/settings
      redis-cli RENAME Old New: delete database redis/Old; write database redis/New
      redis-cli --name ping del a: delete database redis/a
      cat key | redis-cli -x del: delete database ?
      redis-cli --functions-rdb f.rdb: write file /repo/f.rdb
      redis-cli -u redis://:pw@cache.test/2 flushdb: delete database ~redis/** @db:cache.test/2 +discard
  pg_dump, pg_dumpall:
    valued: -h -p -U -d -F -E -j -n -N -t -T -S -Z -e -l
    does: none
    flags: {-f --file: write file <value>}
    examples: {pg_dump -Fc -f db.dump db: write file /repo/db.dump, pg_dumpall: none, pg_dump -Ufred db: none}
  pg_restore:
    connects: postgres
    valued: -h --host -p -U -F -j -n -t -d --dbname
    does: none
    when:
      -l --list: none
      -d --dbname: write database postgres/*
    flags:
      -c --clean: +discard
      -f --file: write file <value>
    examples:
      pg_restore -c -d app db.dump: write database ~postgres/* @db:/app +discard
      pg_restore -d postgres://me:pw@db.test/app a.dump: write database ~postgres/* @db:db.test/app
  createdb:
    connects: postgres
    valued: -h --host -p --port -U --username -O --owner -T --template -E --encoding -D --tablespace -l --locale -S --strategy --lc-collate --lc-ctype --icu-locale --locale-provider --maintenance-db
    switches: -W -e -w --echo
    does: write database postgres/<1> +create
    examples: {createdb -U me app: write database postgres/app +create, createdb --locale C app: write database postgres/app +create}
  dropdb, dropuser:
    connects: postgres
    valued: -h --host -p --port -U --username --maintenance-db
    switches: -W -e -f -i -w --echo --if-exists --interactive
    does: delete database postgres/<1>
    examples:
      dropdb --if-exists app: delete database postgres/app
      dropuser bob: delete database postgres/bob
      dropdb -h db.test app: delete database postgres/app @db:db.test
  pg_isready, pg_config, pg_lsclusters, mysqlshow:
    does: none
    examples: {pg_isready -h db: none, pg_config --bindir: none, mysqlshow: none}
  pg_ctl:
    valued: -D -l -m -o -t
    commands:
      status: none
      start: write service postgresql
      stop: stop service postgresql
      restart, reload: restart service postgresql
    examples: {pg_ctl -D data stop: stop service postgresql}
  mysqldump:
    connects: mysql
    valued: -u -h -P -S -w
    attached: -p
    does: none
    flags:
      -r --result-file -T --tab --log-error: write file <value>
      -F --flush-logs: write database mysql/binlog
      --init-command --init-command-add: opaque
      --delete-source-logs --delete-master-logs: delete database mysql/binlog
    examples: {mysqldump app > a.sql: write file /repo/a.sql, mysqldump -uroot -psecret app: none}
  mysqladmin:
    connects: mysql
    valued: -h --host -u --user -P --port -S --socket
    switches: -f
    attached: -p
    commands:
      ping, status, version, processlist, variables, extended-status: {bare: none}
      create: write database mysql/<1> +create
      drop: delete database mysql/<1>
      shutdown: stop service mysql
    examples: {mysqladmin -u root ping: none, mysqladmin status shutdown: opaque, mysqladmin drop app: delete database mysql/app}
  mongodump:
    does: write file <-o|--out|=dump>/**
    when: {--archive: write file <value>}
    examples: {mongodump -o b: write file ~/repo/b/**}
  mongorestore, mongoimport:
    valued: --uri -h --host
    connects: mongo
    dry_run: --dryRun
    does: write database mongo/<-d|--db|=*>
    flags: {--drop: +discard}
    examples: {mongorestore --db app --drop dump: "write database mongo/app @db:/app +discard"}
  mongosh, mongo:
    model: mongosh
    examples:
      'mongosh --quiet --eval ''printjson(db.users.find({a: "drop()"}).limit(1).toArray())''': none
      mongosh mongodb+srv://me:pw@db.test/app --eval 'db.dropDatabase()': delete database ~mongo/** @db:db.test/app +discard
      mongosh app --eval 'db.users.deleteMany({})': delete database mongo/users @db:/app
      mongosh --eval 'db.getSiblingDB("b").getCollection("c").drop()': delete database mongo/c @db:/b +discard
      mongosh db.test/app --eval 'db.a.insertOne({})': write database mongo/a @db:db.test/app
      mongosh --eval 'db.a["drop"]()': opaque
      mongosh --eval 'db.a.find().forEach(f)': opaque
      mongosh app wipe.js: opaque
  wrangler:
    valued: -c --config -e --env --cwd --name --binding --namespace-id --project-name --branch --persist-to --file
    switches: --local --remote --preview --skip-confirmation
    help: -h -v
    commands:
      d1 execute: {model: d1-execute}
      build, dev, types, init, pages dev, d1 migrations create: task
      d1 migrations apply: {does: task, when: {--remote: write database d1/<1>}}
      d1 export: write file <--output>
      d1 create: write database d1/<1> +create
      d1 delete: delete database d1/<1> +discard
      d1 time-travel restore: write database d1/<1> +discard
      kv key put, kv:key put: write database kv/<1>
      kv key delete, kv:key delete: delete database kv/<1>
      kv bulk delete, kv:bulk delete: delete database ?
      kv namespace delete, kv:namespace delete: delete database kv/** +discard
      r2 object put: write object r2://<1>
      r2 object delete, r2 bucket delete: delete object r2://<1>
      r2 bucket create: write object r2://<1> +create
      secret put, secret delete, secret bulk, rollback: write cloud wrangler/<--name|=current>
      delete, pages project delete, queues delete: {dry_run: --dry-run, does: delete cloud wrangler/<1|--name|=current> +discard}
      deploy, publish, pages deploy, versions deploy: {dry_run: --dry-run, does: write cloud <command> +global +deploy}
      whoami, tail, d1 info, d1 insights, d1 time-travel info, kv key get, kv:key get, deployments status, versions view: none
      d1 list, d1 migrations list, kv * list, kv:* list, r2 bucket list, r2 bucket info, secret list, queues list: none
      deployments list, versions list, pages project list, pages deployment list: none
    examples:
      wrangler deploy --dry-run: none
      wrangler d1 list && wrangler d1 execute shop --command 'select 1': none
      wrangler d1 execute shop --remote --command 'DROP TABLE orders': delete database d1/orders @db:cloudflare/shop
      wrangler d1 execute shop --local --file a.sql: opaque
      wrangler d1 delete shop -y: delete database d1/shop +discard
      wrangler r2 object delete b/k --remote: delete object r2://b/k
      wrangler kv key delete list: delete database kv/list
      wrangler d1 delete list: delete database d1/list +discard
