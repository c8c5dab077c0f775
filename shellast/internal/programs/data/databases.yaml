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
  mysql, mariadb:
    model: mysql
    examples:
      mysql -u root -psecret -e 'show tables': none
      mysql db -e 'insert into `t` (a) values (1) on duplicate key update a = 2': write database mysql/t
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
      redis-cli -h db DEL a b: delete database redis/a; delete database redis/b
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
  pg_dump, pg_dumpall:
    valued: -h -p -U -d -F -E -j -n -N -t -T -S -Z -e -l
    does: none
    flags: {-f --file: write file <value>}
    examples: {pg_dump -Fc -f db.dump db: write file /repo/db.dump, pg_dumpall: none, pg_dump -Ufred db: none}
  pg_restore:
    valued: -h -p -U -F -j -n -t
    does: none
    when:
      -l --list: none
      -d --dbname: write database postgres/<value>
    flags:
      -c --clean: +discard
      -f --file: write file <value>
    examples: {pg_restore -c -d app db.dump: write database postgres/app +discard}
  createdb:
    valued: -h --host -p --port -U --username -O --owner -T --template -E --encoding -D --tablespace -l --locale -S --strategy --lc-collate --lc-ctype --icu-locale --locale-provider --maintenance-db
    does: write database postgres/<1> +create
    examples: {createdb -U me app: write database postgres/app +create, createdb --locale C app: write database postgres/app +create}
  dropdb, dropuser:
    valued: -h --host -p --port -U --username --maintenance-db
    does: delete database postgres/<1>
    examples: {dropdb --if-exists app: delete database postgres/app, dropuser bob: delete database postgres/bob}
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
    valued: -u -h -P -S -w
    attached: -p
    does: none
    flags:
      -r --result-file -T --tab --log-error: write file <value>
      -F --flush-logs: write database mysql/binlog
      --init-command --init-command-add: opaque
      --delete-source-logs --delete-master-logs: delete database mysql/binlog
    examples: {mysqldump app > a.sql: write file /repo/a.sql, mysqldump -uroot -psecret app: none}
  alembic:
    valued: -c --config -n -x
    commands:
      downgrade: task +discard
      "*": task
    examples: {alembic upgrade head: task alembic upgrade}
  prisma:
    commands:
      migrate reset: delete database prisma/* +discard
      db execute: opaque
      migrate *, db *, generate, format, validate:
        does: task
        flags: {--force-reset --accept-data-loss: delete database prisma/* +discard}
    examples: {npx prisma generate: task prisma generate, prisma migrate reset -f: delete database ~prisma/* +discard}
  goose, dbmate, flyway, liquibase, diesel, sqlx, knex:
    commands:
      drop, clean, reset, drop-all, dropAll, database drop, database reset: delete database ** +discard
      status, info, validate, up, update, migrate, migrate:*, migration *, prepare, new, create: task
    examples: {goose up: task goose up, flyway clean: delete database ~** +discard, diesel migration run: task diesel migration run, sqlx prepare: task sqlx prepare}
  mysqladmin:
    valued: -h --host -u --user -P --port -S --socket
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
    dry_run: --dryRun
    does: write database mongo/<-d|--db|=*>
    flags: {--drop: +discard}
    examples: {mongorestore --db app --drop dump: write database mongo/app +discard}
