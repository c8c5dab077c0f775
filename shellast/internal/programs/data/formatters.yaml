# Formatters: they write their files, or in check mode only read them.
version: 1
programs:
  gofmt, gofumpt, goimports:
    one_dash: true
    valued: -r -local -lang
    does: read file <all>
    when: {-w: write file <all>}
    examples: {gofmt -l .: none, gofmt -s -w a.go b.go: write file /repo/a.go; write file /repo/b.go, gofumpt -d .: none, goimports -local x -w a.go: write file /repo/a.go}
  shfmt:
    one_dash: true
    valued: -i --indent -ln
    does: read file <all>
    when: {-w --write: write file <all>}
    examples: {shfmt -i 2 -w a.sh: write file /repo/a.sh}
  prettier:
    valued: --config --ignore-path --log-level --parser --plugin --print-width --tab-width --trailing-comma
    does: read file <all>
    when: {-w --write: write file <all>}
    examples: {prettier --check .: none, prettier --write src: write file /repo/src}
  biome:
    commands:
      check, lint, ci: {does: task, flags: {--write --fix --apply --apply-unsafe: write file <all|=.>}}
      format: {does: none, when: {--write --fix: write file <all|=.>}}
    examples: {biome check --write src: task biome check; write file /repo/src, biome format .: none}
  ruff:
    valued: --config --select --ignore --extend-select --exclude --line-length --target-version --output-format
    commands:
      check: {does: task, flags: {--fix --fix-only --add-noqa: write file <all|=.>}}
      format: {does: write file <all|=.>, when: {--check --diff: none}}
      rule, linter, config: none
    examples: {ruff check .: task ruff check, ruff format --check: none, ruff format a.py: write file /repo/a.py}
  black:
    valued: -l --line-length -t --target-version --config --exclude --extend-exclude --include
    does: write file <all>
    when: {--check --diff -c --code: none}
    examples: {black -l 100 a.py: write file /repo/a.py, black --check .: none}
  isort:
    valued: --profile -l --line-length --settings-path -s --skip
    does: write file <all>
    when: {-c --check --check-only --diff -d --stdout: none}
    examples: {isort --profile black .: write file /repo}
  autopep8, yapf, autoflake, clang-format:
    valued: --style --max-line-length
    one_dash: true
    does: read file <all>
    when: {-i --in-place -ir -ri: write file <all>}
    examples: {autopep8 -i a.py: write file /repo/a.py, yapf -d a.py: none, clang-format -style=file a.c: none, clang-format -i a.c: write file /repo/a.c}
  rustfmt, stylua, mdformat, nixfmt:
    valued: --edition --config --config-path --emit --wrap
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
    does: task
    flags: {-w --write-changes: write file <all|=.>}
    examples: {codespell: task codespell, typos -w: task typos; write file /repo}
