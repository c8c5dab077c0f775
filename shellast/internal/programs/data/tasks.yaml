# Build tools, task runners, test runners and linters: a project's own tasks.
version: 1
programs:
  go:
    one_dash: true
    dir: -C
    bare: none
    valued: -tags -ldflags -gcflags -run -bench -timeout -count -p -f -mod -modfile -asmflags -buildmode -compiler -overlay -pgo -pkgdir -skip -list
    switches: -d -t -u -x -tool
    flags: {-exec -toolexec -vettool -fixtool: shell <value>}
    commands:
      run *@*: {ordered: true, does: opaque +download}
      run: {ordered: true, does: task}
      build: {does: task, flags: {-o: write file <value>}}
      test: {does: task, flags: {-o -coverprofile -cpuprofile -memprofile -blockprofile -mutexprofile -trace: write file <value>}}
      mod tidy: {does: task, when: {-diff: none}}
      vet, generate, fix, mod vendor, mod download, mod init, mod edit, work *, tool *: task
      install *@*: write package go/<sub> +global
      install: task
      get: write package go/<all|=.>
      fmt: {dry_run: -n, does: write file .}
      clean: {dry_run: -n, does: task, flags: {-modcache -cache -fuzzcache: delete package go/cache}}
      env: {does: none, flags: {-w -u: write system go/env +global}}
      list: {does: none, flags: {-mod=mod: task}}
      version, doc, help, mod graph, mod why, mod verify: none
    examples:
      go test ./... -run X: task go test
      go build -o /tmp/x ./cmd/x: task go build; write file /tmp/x
      go run ./cmd/x --help: task go run
      go run example.com/x@latest: opaque +download
      go install example.com/x@v1: write package go/example.com/x@v1 +global
      go mod tidy: task go mod tidy
      go list -m all && go env GOPATH && go doc fmt: none
      go env --w A=b: write system go/env +global
      go test -exec x ./...: task go test; opaque
      go test -exec true ./...: task go test
      go env -w A=b: write system go/env +global
      go test -coverprofile=/tmp/c ./...: task go test; write file /tmp/c
      go mod tidy -diff && go clean -n -cache: none
  make, gmake:
    valued: -C --directory -f --file -I -o -W --makefile --include-dir --old-file --assume-old --new-file --assume-new --what-if
    attached: -j -l -O
    dry_run: -n --dry-run --just-print --recon -q --question
    help: -v -h
    ignore: "*=* 1 2 3 4 6 8 10 12 16 24 32 64"
    does: task make <all|=>
    flags: {--eval -E: opaque}
    examples: {make: task make, make -j 4 lint test V=1: task make lint; task make test, make -n clean: none, make "$T": opaque}
  just, task:
    valued: -f --justfile -d --dir --working-directory -t --taskfile --shell --shell-arg --color --dotenv-path
    ignore: "*=*"
    dry_run: -n --dry-run --dry
    help: -l --list --list-all --summary --show --dump
    ordered: true
    does: task <command> <1|=>
    when: {-c --command --set: opaque}
    examples: {just test a: task just test, just --list: none, task build: task task build}
  rake, mage, invoke, ninja, sbt, lein, grunt, gulp, rebar3:
    connects: app
    valued: -C -f -j
    version: -T --tasks --list -l
    ignore: "*=*"
    does: task <command> <all|=>
    commands:
      db:drop*, db:reset, db:purge*, db:truncate_all, db:schema:load*, db:migrate:reset, db:seed:replant, * db:drop, * db:reset: delete database rails/* +discard
      db:rollback*, db:migrate:down*, db:migrate:redo*: write database rails/* +discard
      release, publish, deploy: task +global
    examples: {rake db:migrate db:drop: delete database ~rails/* +discard, rake test: task rake test, rake db:drop: delete database ~rails/* +discard, mage build: task mage build, ninja -C build: task ninja, sbt compile: task sbt compile, lein test: task lein test, gulp: task gulp, rebar3 eunit: task rebar3 eunit}
  rails:
    connects: app
    commands:
      runner, r, console, c, dbconsole: {ordered: true, does: opaque}
      db:drop*, db:reset, db:purge*, db:truncate_all, db:schema:load*, db:migrate:reset, db:seed:replant, * db:drop, * db:reset: delete database rails/* +discard
      db:rollback*, db:migrate:down*, db:migrate:redo*: write database rails/* +discard
      credentials:show: read secret rails/credentials
      "*": task
    examples: {rails db:migrate: "task rails db:migrate", rails runner x: opaque}
  cargo:
    valued: >-
      -p --package --manifest-path --target --features -F --bin --version --git --path --registry --color -Z --config --root --rename
      --branch --tag --rev --base --index --token -j --jobs --profile --target-dir --message-format
    switches: -B -f --dev --build --optional --default-features --all-features --locked --frozen --offline --bins
    version: -V --list
    help: -h
    commands:
      +*: exec cargo <args>
      fmt --check: none
      fmt: {does: write file ., when: {--check: none}}
      sqlx: exec sqlx <args>
      login, logout: write system cargo/credentials +global
      run, r: {ordered: true, does: task cargo run}
      fix: task; write file .
      clippy: {does: task, flags: {--fix: write file .}}
      update: {dry_run: -n --dry-run, does: task}
      clean: {dry_run: -n --dry-run, does: task, flags: {--target-dir: delete file <value> +recursive}}
      build, b, check, c, test, t, bench, doc, fetch, vendor, package, generate-lockfile, new, init: task
      nextest, llvm-cov, tarpaulin, audit, deny, machete, udeps, expand, insta, miri, xtask, make, hack, fuzz: task
      add: {dry_run: -n --dry-run, does: write package cargo/<all>}
      remove, rm: {dry_run: -n --dry-run, does: delete package cargo/<all>}
      install: {help: --list, does: write package cargo/<all|--path|--git> +global}
      uninstall: delete package cargo/<all|=.> +global
      yank: delete package cargo/<all|=.> +global +publish
      publish: {dry_run: --dry-run -n, does: write package cargo/<-p|--package|=.> +global +publish}
      tree, metadata, search, info, locate-project, pkgid: none
    examples:
      cargo +nightly test -p a: task cargo test
      cargo fmt --all -- --check: none
      cargo add a --rename b: write package cargo/a
      cargo sqlx database drop: delete database ~** +discard
      cargo fmt: write file /repo
      cargo install ripgrep --version 14: write package cargo/ripgrep +global
      cargo publish: write package cargo/. +global +publish
      cargo install -j 4 --profile dev a: write package cargo/a +global
      cargo fix: task cargo fix; write file /repo
      cargo update -p rand --dry-run: none
  mix:
    connects: app
    version: -v
    bare: task
    commands:
      run, eval, cmd, do, archive.*, escript.install, local.*: {ordered: true, does: opaque}
      format: {does: write file <all|=.>, when: {--check-formatted --dry-run: none}}
      ecto.rollback: write database ecto/* +discard
      ecto.drop, ecto.reset: delete database ecto/* +discard
      hex.publish: {dry_run: --dry-run, does: write package hex/. +global +publish}
      help, hex.info, hex.outdated, hex.search: none
      "*": task
    examples: {mix test test/a_test.exs: task mix test, mix format a.ex: write file /repo/a.ex, mix run -e x: opaque, mix ecto.reset: delete database ~ecto/* +discard}
  mvn, mvnw, gradle, gradlew:
    connects: app
    one_dash: true
    valued: -pl --projects -f --file -s -P -D -T -p -x --exclude-task --tests --console -rf --settings --activate-profiles --threads --project-dir --warning-mode --define --resume-from -gs --global-settings --toolchains -b --builder
    help: -v -version -h
    does: task <command> <all|=>
    commands:
      deploy, * deploy, * * deploy, release:perform, publish, * publish, * * publish, publishPlugins: write package maven/. +global +publish
      ? >-
        *flywayClean, * *flywayClean, * * *flywayClean, flyway:clean, * flyway:clean, * * flyway:clean, *dropAll, * *dropAll,
        * * *dropAll, *liquibaseDropAll, * *liquibaseDropAll
      : delete database ** +discard
      "*flywayUndo, flyway:undo, liquibase:rollback, *liquibaseRollback, *liquibaseRollbackCount": write database ** +discard
    flags: {--init-script -I -Dexec.executable: opaque, -l --log-file: write file <value>}
    examples:
      mvn clean deploy: write package maven/. +global +publish
      mvn -q -pl core -DskipTests clean package: task mvn clean; task mvn package
      gradle test --tests A: task gradle test
      mvn -l o.log test: task mvn test; write file /repo/o.log
      ./gradlew :api:flywayClean flywayMigrate: delete database ~** +discard
      mvn flyway:clean -Dflyway.url=jdbc:postgresql://db.test/app: delete database ~** @db:db.test/app +discard
  dotnet:
    valued: -v --version -s --source -k --api-key -f --framework
    switches: --prerelease --skip-duplicate --local
    when: {--info --list-sdks --list-runtimes: none}
    commands:
      nuget push: write package nuget/<1> +global +publish
      tool install, tool update: {does: write package nuget/<1>, flags: {-g --global: +global}}
      add package, add * package, package add: write package nuget/<1>
      remove package, remove * package, package remove: delete package nuget/<1>
      ef database drop: delete database ef/* +discard
      format: {does: write file ., when: {--verify-no-changes: none}}
      run: {ordered: true, does: task}
      build, test, restore, clean, publish, pack, new, watch, ef *, tool restore, sln add, sln remove, add reference, add * reference: task
      list, sln list, tool list, workload list, nuget list: none
    examples: {dotnet add a.csproj package X: write package nuget/X, dotnet test: task dotnet test, dotnet --info: none}
  deno:
    commands:
      task: {ordered: true, bare: none, does: task deno task <1>}
      test, check, lint, bench, install: task
      fmt: {does: write file <all|=.>, when: {--check: none}}
      "*": {ordered: true, does: opaque}
    examples: {deno task dev: task deno task dev, deno run a.ts: opaque}
  swift, dart, flutter, zig, stack, cabal, dune, gleam, bazel, bazelisk, buck2, meson:
    switches: -d --dev
    commands:
      pub publish, publish, upload: {dry_run: -n --dry-run, does: write package <command> +global +publish}
      pub add: write package pub/<all>
      pub remove: delete package pub/<all>
      pub outdated, pub deps, doctor, devices, info, package describe, package show-dependencies: none
      build, test, check, analyze, clean, run, compile, setup, query, pub get, pub upgrade, pub run, package resolve, package update, package clean, runtest, fmt, format, fix, create, gen-l10n: task
    examples: {dart pub publish --dry-run: none, flutter pub add a: write package pub/a, swift test: task swift test, dart analyze: task dart analyze, flutter pub get: task flutter pub get, zig build: task zig build, stack build: task stack build, cabal test: task cabal test, dune build: task dune build, bazel test //...: task bazel test, meson setup b: task meson setup}
  cmake:
    valued: -D -U -B -S -G -C -A -T
    does: task
    when:
      -E -P: opaque
      --install: task cmake --install +global
      --build: task cmake --build
    examples: {cmake -B build: task cmake, cmake --build build: task cmake --build, cmake -E rm x: opaque}
  gcc, g++, cc, c++, clang, clang++, rustc, gfortran, nvcc:
    one_dash: true
    does: task
    flags: {-o: write file <value>}
    examples: {gcc -O2 a.c -o a: task gcc; write file /repo/a, g++ -c a.cc: task g++, clang a.c: task clang, rustc a.rs: task rustc}
  pytest, py.test, tox, nox, jest, vitest, mocha, ava, rspec, phpunit, ctest, bats, gotestsum, karma, behave, pest, paratest, cucumber:
    does: task
    flags: {--basetemp: delete file <value> +recursive}
    examples: {pytest -x tests: task pytest, pytest --basetemp=/a: task pytest; delete file /a +recursive, tox -e py: task tox, nox: task nox, jest --ci: task jest, vitest run: task vitest, mocha: task mocha, rspec: task rspec, phpunit: task phpunit, ctest: task ctest, bats test: task bats, gotestsum: task gotestsum}
  tsc, tsgo, vue-tsc, svelte-check, javac, kotlinc, webpack, rollup, esbuild, tsup, protoc, sphinx-build, mockgen, pdflatex, latexmk:
    does: task
    flags: {--outDir --outdir --out-dir --outFile --outfile --output-path: write file <value>}
    examples: {tsc --noEmit: task tsc, vue-tsc: task vue-tsc, javac A.java: task javac, webpack: task webpack, rollup -c: task rollup, esbuild a.ts: task esbuild, protoc a.proto: task protoc, sphinx-build d o: task sphinx-build}
  vite, next, nuxt, astro, ng, turbo, nx, playwright, cypress, storybook, mkdocs, hugo, jekyll, buf, sqlc, tree-sitter, tree-sitter-cli, maturin, wasm-pack:
    bare: task
    flags: {--outDir --out-dir --output-path --site-dir --destination: write file <value>}
    commands:
      run: {ordered: true, does: task <command> <1|=>}
      build, dev, serve, start, preview, test, lint, check, typecheck, generate, install, develop, parse, breaking, run-many, affected: task
    examples: {vite build: task vite build, next dev: task next dev, ng test: task ng test, turbo run lint: task turbo run lint, playwright test: task playwright test, cypress run: task cypress run, mkdocs gh-deploy: opaque, hugo: task hugo, buf lint: task buf lint, sqlc generate: task sqlc generate}
  lerna, changeset, expo, pod, dbt, templ, swag, air, fastlane:
    commands:
      publish, trunk push: write package <command> +global +publish
      run: {ordered: true, does: task <command> <1|=>}
      build, test, start, install, generate, compile, lint, init, version, status, check, migrate, deps, prebuild, export: task
    examples: {lerna run test: task lerna run test, changeset publish: write package changeset publish +global +publish, expo start: task expo start, pod install: task pod install, dbt test: task dbt test, templ generate: task templ generate}
  uvicorn, gunicorn, husky, lint-staged, commitlint, pip-compile, pip-audit, virtualenv, create-next-app, create-vite:
    does: task
    examples: {uvicorn app:app: task uvicorn, gunicorn app: task gunicorn, husky: task husky, lint-staged: task lint-staged, pip-compile: task pip-compile, virtualenv .venv: task virtualenv, npx create-vite@6 app: task create-vite}
  # What python -m runs
  unittest, venv, build, compileall:
    does: task python -m <command>
    examples:
      python3 -m unittest discover: task python -m unittest
      python -m venv .venv: task python -m venv
      ./build: opaque
      python -m compileall -q src: task python -m compileall
  py-compile:
    does: task python -m py_compile
    examples: {python3 -m py_compile a.py: task python -m py_compile}
  concurrently:
    valued: -n --names -c --prefix-colors -p --prefix -s --success
    does: shell <all>
    examples: {concurrently 'npm test' tsc: task npm test; task tsc}
  npm-run-all, run-s, run-p:
    valued: --max-parallel --npm-path
    does: shell npm run '<all>'
    examples: {run-s -l lint test: task npm run lint; task npm run test}
  shx:
    ordered: true
    does: exec <all>
    examples: {shx rm a: delete file /repo/a}
  hyperfine:
    valued: -w --warmup -r --runs -m --min-runs -M --max-runs -n --command-name --style
    does: shell <all>
    when: {-L --parameter-list -P --parameter-scan -S --shell: opaque}
    flags:
      -p --prepare -s --setup -c --cleanup --conclude --reference: shell <value>
      --export-json --export-csv --export-markdown: write file <value>
    examples: {hyperfine -w 3 -p 'rm x' 'ls': delete file /repo/x}
  valgrind, xcrun:
    valued: --sdk -sdk
    ordered: true
    does: exec <all>
    when: {-f --find -find --show-sdk-path --show-sdk-version: none}
    flags: {--log-file: write file <value>}
    examples: {xcrun --find swift: none, valgrind -q ./a: opaque, xcrun --sdk macosx swift build: task swift build}
  coverage:
    commands:
      run: {ordered: true, when: {-m: exec python3 -m <all>}, does: exec python3 <all>}
      report, html, xml, json, combine, erase: task
    examples: {coverage report: task coverage report}
  mypy, pyright, basedpyright, ty, pylint, flake8, bandit, staticcheck, govulncheck, gosec, deadcode, dupl, revive, errcheck, go-licenses, knip, vulture, pydocstyle, pyflakes, pycodestyle, madge, depcheck, psalm, phpcs, detekt:
    does: task
    examples: {mypy src: task mypy, pyright: task pyright, pylint a: task pylint, flake8: task flake8, bandit -r .: task bandit, staticcheck ./...: task staticcheck, govulncheck ./...: task govulncheck, gosec ./...: task gosec, knip: task knip}
  shellcheck, hadolint, actionlint, yamllint, tflint, ansible-lint, vale, zizmor, cppcheck, semgrep, trivy, gitleaks, kubeconform, phpstan, brakeman:
    does: task
    examples: {shellcheck a.sh: task shellcheck, hadolint Dockerfile: task hadolint, actionlint: task actionlint, yamllint .: task yamllint, tflint: task tflint, phpstan analyse: task phpstan}
  eslint, oxlint, stylelint, markdownlint, markdownlint-cli2:
    globs: true
    valued: -c --config --ext -f --format --max-warnings --rule --ignore-path --ignore-pattern --cache-location
    switches: --cache --report-unused-disable-directives
    does: task
    flags:
      --fix: write file <all|=.>
      -o --output-file: write file <value>
    examples: {eslint . --max-warnings 0: task eslint, eslint --fix src: task eslint; write file /repo/src, oxlint: task oxlint, stylelint a.css: task stylelint, markdownlint docs: task markdownlint}
  clang-tidy, ktlint, swiftlint:
    does: task
    flags: {--fix -F --format: write file .}
    examples: {clang-tidy a.c: task clang-tidy, ktlint -F: task ktlint; write file /repo, swiftlint: task swiftlint}
  rubocop, standardrb:
    valued: -c --config --only --except -f --format
    switches: -D -P --parallel --force-exclusion
    does: task
    flags: {-a -A -x --autocorrect --autocorrect-all --fix: write file <all|=.>}
    examples: {rubocop: task rubocop, rubocop -A app: task rubocop; write file /repo/app}
  golangci-lint:
    commands:
      run: {does: task, flags: {--fix: write file .}}
      fmt: {does: write file ., when: {-d --diff: none}}
      cache clean: task
      linters, formatters, config, cache status: none
    examples: {golangci-lint run ./...: task golangci-lint run}
  goreleaser:
    commands:
      check, build: task
      release: {does: write package goreleaser/. +global +publish, when: {--snapshot: task}}
    examples: {goreleaser release --snapshot: task goreleaser release}
  node, nodejs, tsx, ts-node:
    ordered: true
    help: -v
    does: opaque
    when:
      -e --eval -p --print -r --require --import: opaque
      -c --check: read file <1>
      --test: task <command> --test
      --run: task <command> --run <value>
    examples: {node -v: none, node -e 'x()': opaque, node a.js --help: opaque, node --check a.js: none, node --test: task node --test, tsx a.ts: opaque}
  php:
    connects: app
    ordered: true
    version: -v -m -i
    does: opaque
    when: {-r: opaque, -l: read file <1>}
    commands:
      artisan tinker: opaque
      artisan migrate:fresh, artisan migrate:refresh, artisan migrate:reset, artisan db:wipe: delete database laravel/* +discard
      artisan migrate:rollback: {dry_run: --pretend, does: write database laravel/* +discard}
      artisan *: task
    examples: {php artisan test: task php artisan test, php -l a.php: none, php a.php: opaque}
  ruby, lua, Rscript, julia, elixir, iex, erl, java, osascript, groovy:
    ordered: true
    one_dash: true
    version: -v -version
    does: opaque
    examples: {ruby -e 'puts 1': opaque, ruby -v: none, ruby -v a.rb: opaque, lua a.lua: opaque, Rscript a.R: opaque, elixir --version: none, java -version: none}
  perl:
    model: perl
    examples:
      perl -ne print a: opaque
      perl -0pi -e 's/a/b/' a.go: opaque; write file /repo/a.go
      perl -pi.bak -e 's/a/b/' a: opaque; write file /repo/a; write file /repo/a.bak
