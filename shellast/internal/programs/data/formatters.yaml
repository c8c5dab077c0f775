# Formatters: they write their files, or in check mode only read them.
version: 1
programs:
  gofmt, gofumpt, goimports:
    one_dash: true
    valued: -r -local -lang
    switches: -d -e -l -s -extra -format-only
    does: read file <all>
    when: {-w: write file <all>}
    flags: {-cpuprofile: write file <value>}
    examples: {gofmt --w a.go: write file /repo/a.go, gofmt -l .: none, gofmt -s -w a.go b.go: write file /repo/a.go; write file /repo/b.go, gofumpt -d .: none, goimports -local x -w a.go: write file /repo/a.go}
  shfmt:
    one_dash: true
    valued: -i --indent -ln
    switches: -bn -ci -d -fn -kp -l -s -sr
    does: read file <all>
    when: {-w --write: write file <all>}
    examples: {shfmt -i 2 -w a.sh: write file /repo/a.sh}
  prettier:
    globs: true
    ignore: "!*"
    valued: >-
      --config --ignore-path --log-level --loglevel --parser --plugin --print-width --tab-width --trailing-comma --end-of-line
      --arrow-parens --prose-wrap --quote-props --cache-location --cache-strategy --stdin-filepath --config-precedence
    switches: -c -l -u --cache --check --list-different --ignore-unknown --single-quote --use-tabs
    does: read file <all>
    when: {-w --write: write file <all>}
    examples: {prettier -w --end-of-line lf 'src/**/*.ts': write file ~/repo/src/**/*.ts, prettier --check .: none, prettier --write src: write file /repo/src}
  biome:
    switches: --unsafe --staged --changed
    commands:
      check, lint, ci: {does: task, flags: {--write --fix --apply --apply-unsafe: write file <all|=.>}}
      migrate: task
      format: {does: none, when: {--write --fix: write file <all|=.>}}
    examples: {biome check --write src: task biome check; write file /repo/src, biome format .: none}
  ruff:
    valued: --config --select --ignore --extend-select --exclude --line-length --target-version --output-format --extend-ignore --extend-exclude --cache-dir --stdin-filename --color --extension --range --fixable --unfixable --extend-fixable --per-file-ignores
    switches: >-
      -n -s --preview --unsafe-fixes --show-fixes --statistics --exit-zero --isolated --force-exclude --diff
    commands:
      check: {does: task, flags: {--fix --fix-only --add-noqa: write file <all|=.>, -o --output-file: write file <value>}}
      format: {does: write file <all|=.>, when: {--check --diff: none}}
      clean: task
      rule, linter, config: none
    examples:
      ruff check .: task ruff check
      ruff format --check: none
      ruff format a.py: write file /repo/a.py
      ruff format --range 1-5 a.py: write file /repo/a.py
  black:
    valued: -l --line-length -t --target-version --config --exclude --extend-exclude --include --force-exclude -W --workers --required-version --stdin-filename -c --code --line-ranges --python-cell-magics
    switches: -C -S --fast --safe --preview --skip-string-normalization --skip-magic-trailing-comma
    does: write file <all>
    when: {--check --diff -c --code: none}
    examples: {black -l 100 a.py: write file /repo/a.py, black --check .: none, black --line-ranges 1-5 a.py: write file /repo/a.py}
  isort:
    valued: --profile -l --line-length --settings-path --sp -s --skip --skip-glob -p --project -m --multi-line --src -w
    switches: --atomic --float-to-top
    does: write file <all>
    when: {-c --check --check-only --diff -d --stdout: none}
    examples: {isort --profile black .: write file /repo}
  autopep8, yapf, autoflake:
    valued: --style --max-line-length --exclude --select --ignore -j -e
    switches: -a -p -r --aggressive --remove-all-unused-imports --remove-unused-variables
    does: read file <all>
    when: {-i --in-place: write file <all>}
    examples: {autopep8 -aai a.py: write file /repo/a.py, yapf -d a.py: none}
  clang-format:
    valued: -style -assume-filename
    one_dash: true
    dry_run: -n -dry-run
    does: read file <all>
    when: {-i: write file <all>}
    examples: {clang-format -style=file a.c: none, clang-format -i a.c: write file /repo/a.c}
  rustfmt, stylua, mdformat, nixfmt:
    valued: --edition --config --config-path --emit --wrap --style-edition --print-config
    switches: -l
    bare: none
    does: write file <all>
    when: {--check --emit=stdout: none}
    examples: {rustfmt --edition 2021 a.rs: write file /repo/a.rs, stylua --check .: none, mdformat a.md: write file /repo/a.md}
  dprint, taplo:
    commands:
      fmt, format: {does: write file <all|=.>, when: {--check: none}}
      check, lint: none
    examples: {dprint fmt: write file /repo, taplo fmt --check: none}
  codespell, typos:
    valued: -L -S --skip --config
    switches: -f -H
    does: task
    flags: {-w --write-changes: write file <all|=.>}
    examples: {codespell: task codespell, typos -w: task typos; write file /repo}
  swiftformat, pint:
    valued: --config --swiftversion --exclude --rules --disable --enable --preset
    switches: --dirty --parallel
    does: write file <all|=.>
    when: {--lint --dryrun --dry-run --test: none}
    examples: {swiftformat Sources: write file /repo/Sources, pint --test: none}
  php-cs-fixer:
    valued: --config --rules
    commands:
      fix: {dry_run: --dry-run, does: write file <all|=.>}
      check: none
    examples: {php-cs-fixer fix src: write file /repo/src}
  sqlfluff:
    valued: -d --dialect -r --rules -e --exclude-rules -t --templater --config
    switches: -f
    commands: {lint: task, "fix, format": write file <all|=.>}
    examples: {sqlfluff fix -d ansi a.sql: write file /repo/a.sql}
