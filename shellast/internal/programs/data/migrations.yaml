# Tools that migrate a project's database. Going forward is a task of the project. A step back loses
# what that step added, and going all the way back empties the database.
version: 1
programs:
  alembic:
    connects: app
    valued: -c --config -n --name -x
    commands:
      downgrade:
        does: write database alembic/* +discard
        when: {--sql: task}
        commands: {"base, *@base": delete database alembic/* +discard}
      "*": task
    examples:
      alembic upgrade head: task alembic upgrade
      DATABASE_URL=postgresql+psycopg://me:pw@db.test/app alembic upgrade head: task alembic upgrade @db:db.test/app
      DATABASE_URL=postgresql://localhost/app alembic upgrade head: task alembic upgrade
      alembic downgrade -1: write database ~alembic/* +discard
      python3 -m alembic -c a.ini downgrade base: delete database ~alembic/* +discard
  flask:
    connects: app
    valued: -A --app -e --env-file -d --directory
    commands:
      db downgrade: exec alembic downgrade <args>
      test, run, routes, db *: task
    examples:
      flask --app a run: task flask run
      flask db downgrade base: delete database ~alembic/* +discard
  django-admin, manage.py:
    connects: app
    valued: --settings --pythonpath --database -v --verbosity
    commands:
      flush, reset_db, reset_schema: delete database django/* +discard
      migrate * zero: {does: write database django/* +discard, when: {--plan --fake --check: task}}
      test, check, migrate, makemigrations, showmigrations, squashmigrations, sqlmigrate, sqlflush, inspectdb, diffsettings: task
      collectstatic, findstatic, runserver, startapp, startproject, makemessages, compilemessages, show_urls: task
      dumpdata: {does: task, flags: {-o --output: write file <value>}}
      loaddata, createsuperuser, changepassword, clearsessions, createcachetable: write database django/*
    examples:
      django-admin check: task django-admin check
      python manage.py flush --noinput: delete database ~django/* +discard
      ./manage.py migrate shop zero: write database ~django/* +discard
      python -m django migrate: task django-admin migrate
      python manage.py shell -c x: opaque
  prisma:
    connects: app
    commands:
      migrate reset: delete database prisma/* +discard
      db execute: opaque
      migrate *, db *, generate, format, validate:
        does: task
        flags: {--force-reset --accept-data-loss: delete database prisma/* +discard}
    examples: {npx prisma generate: task prisma generate, prisma migrate reset -f: delete database ~prisma/* +discard}
  drizzle-kit:
    connects: app
    valued: --config --url --dialect --schema
    commands:
      # Without --force it asks before a statement that loses data.
      push, push:*: {does: write database drizzle/*, flags: {--force: +discard}}
      generate, generate:*, migrate, pull, introspect, introspect:*, check, check:*, up, up:*, drop, export, studio: task
    examples:
      drizzle-kit generate: task drizzle-kit generate
      npx drizzle-kit push --force: write database ~drizzle/* +discard
  knex:
    connects: app
    valued: --knexfile --knexpath --cwd --client --connection --env --migrations-directory
    commands:
      migrate:rollback, migrate:down:
        does: write database knex/* +discard
        when: {--all: delete database knex/* +discard}
      seed:run: write database knex/*
      init, migrate:*, seed:make: task
    examples:
      knex migrate:latest: task knex migrate:latest
      knex --env test migrate:rollback --all: delete database ~knex/* +discard +dev
  typeorm, typeorm-ts-node-commonjs, typeorm-ts-node-esm:
    connects: app
    valued: -d --dataSource -c --connection -f --config
    commands:
      schema:drop: delete database typeorm/* +discard
      schema:sync, migration:revert: write database typeorm/* +discard
      schema:log, migration:*, entity:create, subscriber:create, cache:clear, init: task
    examples:
      typeorm -d a.ts schema:drop: delete database ~typeorm/* +discard
      typeorm migration:run: task typeorm migration:run
      typeorm query 'select 1': opaque
  sequelize, sequelize-cli:
    connects: app
    valued: --url --env --config --options-path --migrations-path --to --name --seed
    commands:
      db:drop: delete database sequelize/* +discard
      db:migrate:undo:all: {does: delete database sequelize/* +discard, when: {--to: write database sequelize/* +discard}}
      db:migrate:undo, db:seed:undo, db:seed:undo:all: write database sequelize/* +discard
      db:create, db:migrate, db:migrate:*, db:seed, db:seed:all, init, init:*, migration:*, model:*, seed:*: task
    examples:
      sequelize db:migrate: task sequelize db:migrate
      npx sequelize-cli db:drop --url mysql://me:pw@db.test/app: delete database ~sequelize/* @db:db.test/app +discard
  flyway:
    connects: app
    one_dash: true
    commands:
      clean, * clean, * * clean: delete database ** +discard
      undo, * undo: write database ** +discard
      info, validate, migrate, baseline, repair, check, snapshot: task
    examples:
      flyway clean: delete database ~** +discard
      flyway -url=jdbc:postgresql://db.test:5432/app -password=pw info clean: delete database ~** @db:db.test/app +discard
  liquibase:
    connects: app
    valued: --url --username --password --changelog-file --changeLogFile --defaults-file --defaultsFile --log-level --search-path
    commands:
      drop-all, dropAll: delete database ** +discard
      execute-sql, executeSql: opaque
      "*-sql, *SQL, *Sql, status, history, validate, diff*, snapshot*, generate*, list-locks, listLocks": task
      rollback*: write database ** +discard
      update*, tag*, changelog-sync*, changelogSync*, clear-checksums, clearCheckSums, release-locks, releaseLocks: task
    examples:
      liquibase --url jdbc:mysql://db.test/app drop-all: delete database ~** @db:db.test/app +discard
      liquibase rollback-count 1: write database ~** +discard
      liquibase rollback-sql v1: task liquibase rollback-sql
  goose, dbmate, diesel, sqlx:
    connects: app
    valued: --url --database-url -D -u -d -e --env --env-file --source
    commands:
      drop, reset, database drop, database reset, * * reset: delete database ** +discard
      down, down-to, redo, rollback, migrate revert, migration revert, migration redo, * * down: write database ** +discard
      status, info, validate, up, up-to, migrate, migration *, prepare, new, create, setup: task
    examples:
      goose up: task goose up
      diesel migration run: task diesel migration run
      sqlx migrate revert: write database ~** +discard
      sqlx prepare: task sqlx prepare
  # Laravel's wrapper runs these in the application's container.
  sail:
    commands:
      artisan, art, a: {ordered: true, does: exec php artisan <args>}
      test: task
      up, down, stop, restart, ps, logs, build: exec docker-compose <sub> <args>
    examples:
      ./vendor/bin/sail artisan migrate:fresh: delete database ~laravel/* +discard
      sail test: task sail test
