# Package managers, and the programs that run a command in a project's environment.
version: 1
programs:
  npm:
    valued: >-
      --prefix -w --workspace --registry --tag --access --omit --loglevel --cache --otp --location --before --include
      --install-strategy --save-prefix --userconfig --scope --cpu --os --libc --only --script-shell --node-options
    switches: >-
      -D -E -O -P -B -S -f -s --save --save-dev --save-exact --save-optional --save-peer --save-prod --save-bundle
      --legacy-peer-deps --strict-peer-deps --ignore-scripts --foreground-scripts --package-lock-only --prefer-offline
      --prefer-online --prefer-dedupe --offline --production --workspaces --include-workspace-root --install-links
      --provenance --audit --fund
    help: -v -h
    commands:
      run, run-script: {bare: none, does: task npm run <1>}
      ci, pack, prune, dedupe, audit fix: {dry_run: --dry-run, does: task}
      test, t, start, stop, restart, rebuild, init, create, clean-install, install-test, it, tst, cache verify: task
      exec, x: {does: exec npx <args>, when: {-w --workspace --workspaces: "exec env -C ? npx <args>"}}
      install, i, in, add, update, up, upgrade:
        dry_run: --dry-run
        bare: task npm install
        does: write package npm/<all>
      uninstall, remove, rm, r, un, unlink: {dry_run: --dry-run, does: delete package npm/<all>}
      link: write package npm/<1|=.> +global
      publish: {dry_run: --dry-run, does: write package npm/<1|=.> +global +publish}
      unpublish: {dry_run: --dry-run, does: delete package npm/<1|=.> +global +publish}
      deprecate, dist-tag add, dist-tag rm: write package npm/<1> +global +publish
      version: {bare: none, does: task npm version}
      pkg set, pkg delete: write file package.json
      config set, config delete, set, login, logout: write system npm/config +global
      cache clean: delete package npm/cache
      ls, list, ll, view, info, show, v, outdated, search, why, explain, root, prefix, bin, whoami, ping, fund, query, sbom, diff: none
      la, s, se, find, help, help-search, completion, cache ls, cache npx ls, cache npx info, find-dupes, audit signatures: none
      audit: {does: none, flags: {--fix: task}}
      doctor: task
      token create, token revoke, owner add, owner rm, access set, access grant, access revoke: write package npm/access +global +access
      config get, config list, config ls, get, pkg get, dist-tag ls, owner ls, token list: none
      c get, c list, c ls, dist-tag list, dist-tags ls, owner list, access list, access get, profile get, org ls, team ls, stars: none
    flags: {-g --global --location=global: +global}
    examples:
      npm run build -- --watch: task npm run build
      npm --prefix web test: task npm test
      npm run "$X": opaque
      npm i: task npm install
      npm install -g left-pad: write package npm/left-pad +global
      npm publish --dry-run: none
      npm view react version: none
      npm publish a.tgz --dry-run false: write package npm/a.tgz +global +publish
      npm audit --fix: task npm audit
      npm unlink a: delete package npm/a
      npm exec -w web -- rimraf dist: delete file ? +recursive
      npm version patch: task npm version
      npm team create x: opaque
      npm install --before 2024-01-01: task npm install
      npm install --frobnicate 1 a: write package ?
      npm i -D --legacy-peer-deps a: write package npm/a
      npm publish --dry-run --no-dry-run: write package npm/. +global +publish
      npm --no-dry-run publish --dry-run: none
      npm i -g --no-global a: write package npm/a
      npm cache ls && npm access list packages && npm profile get: none
      npm prune --dry-run: none
  npx, bunx, pnpx:
    valued: -p --package -w --workspace --registry --prefix --cache
    ordered: true
    does: exec <all>
    when: {-c --call: shell <value>, -w --workspace --workspaces: "exec env -C ? <all>"}
    commands:
      "@biomejs/biome*": {ordered: true, does: exec biome <args>}
      "@playwright/test*": {ordered: true, does: exec playwright <args>}
      "@angular/cli*": {ordered: true, does: exec ng <args>}
    examples: {npx -y prettier@3 --write a.ts: write file /repo/a.ts, bunx tsc --noEmit: task tsc, npx @biomejs/biome ci: task biome ci, npx some-tool: opaque}
  pnpm:
    dir: -C --dir
    valued: >-
      -F --filter --filter-prod --registry --tag --access --reporter --loglevel --store-dir --virtual-store-dir --save-catalog-name
      --test-pattern --changed-files-ignore-pattern --package --allow-build
    switches: >-
      -D -E -O -P -L -r -w -s -i --save --save-dev --save-exact --save-optional --save-peer --save-prod --save-catalog
      --workspace --workspace-root --latest --dev --prod --frozen-lockfile --lockfile-only --ignore-scripts
      --ignore-workspace --offline --prefer-offline --shamefully-hoist
    version: -v -h
    bare: task pnpm install
    commands:
      run: {ordered: true, bare: none, does: task <command> <1>}
      exec, dlx: {ordered: true, does: exec <all>, when: {-F --filter --filter-prod -r --recursive -w: "exec env -C ? <all>", -c --shell-mode: opaque}}
      add, install, i, update, up, upgrade: {bare: task, does: write package npm/<all>}
      remove, rm, uninstall: delete package npm/<all>
      link: write package npm/<all|=.> +global
      publish: {dry_run: --dry-run, does: write package npm/. +global +publish}
      unpublish: delete package npm/<1|=.> +global +publish
      list, ls, why, info, view, outdated, licenses, root, bin, config get, config list, store path, store status: none
      ll, la, show, v, search, whoami, ping, help, doctor, get, pkg get, prefix, dist-tag ls, owner ls, env list, env ls: none
      cache list, cache list-registries, cache view, cat-file, cat-index, find-hash, ignored-builds, peers check: none
      audit: {does: none, flags: {--fix --ignore --ignore-unfixable: task}}
      config, login, logout, set, setup, env, self-update: write system npm/config +global
      cache clean, cache delete, store prune: delete package npm/cache
      # A name that is no script runs the program. These may reach past the project.
      prisma, wrangler, vercel, netlify, firebase, supabase, cdk, serverless, sls, knex, changeset, lerna: {ordered: true, does: exec <sub> <args>}
      node, create, npm, owner, deprecate, dist-tag, rimraf, tsx, ts-node: opaque
      "*": {ordered: true, does: task}
    flags: {-g --global: +global}
    examples:
      pnpm -F web exec rm -r dist: delete file ? +recursive
      pnpm -C web exec rm a: delete file /repo/web/a
      pnpm prisma migrate reset: delete database ~prisma/* +discard
      pnpm -F web run test: task pnpm run test
      pnpm add -D vite --loglevel warn: write package npm/vite
      pnpm exec eslint .: task eslint
      pnpm dlx --package typescript tsc: task tsc
      pnpm audit --ignore-unfixable: task pnpm audit
      pnpm publish --dry-run: none
      pnpm whoami && pnpm env list && pnpm cache list: none
  yarn:
    dir: --cwd
    valued: --registry --tag --access --otp --mode --require --network-timeout
    switches: >-
      -D -E -O -P -T -C -W -R -i -s --dev --exact --optional --peer --tilde --caret --latest
      --ignore-workspace-root-check --ignore-engines --ignore-scripts --frozen-lockfile --immutable --offline
      --prefer-offline
    version: -v -h
    bare: task yarn install
    commands:
      run: {ordered: true, bare: none, does: task <command> <1>}
      exec, dlx: {valued: -p --package, ordered: true, does: exec <all>}
      workspace *: exec env -C ? yarn <args>
      add, install, up, upgrade: {bare: task, does: write package npm/<all>}
      remove: delete package npm/<all>
      global add, link: write package npm/<all|=.> +global
      global remove: delete package npm/<all> +global
      # Yarn 1 has no dry run, and publishes in spite of the flag.
      publish: write package npm/. +global +publish
      npm publish: {dry_run: -n --dry-run, does: write package npm/. +global +publish}
      list, why, info, outdated, licenses, bin, audit, config get, config list, workspaces list, npm info, npm audit, npm whoami: none
      versions, help, explain, workspaces info, global list, global dir, global bin, cache dir, cache list, plugin list, npm tag list: none
      config, login, logout, set: write system npm/config +global
      cache clean: delete package npm/cache
      prisma, wrangler, vercel, netlify, firebase, supabase, cdk, serverless, sls, knex, changeset, lerna: {ordered: true, does: exec <sub> <args>}
      node, create, global, npm, owner, tag, plugin, stage, workspaces, rimraf, tsx, ts-node: opaque
      "*": {ordered: true, does: task}
    examples:
      yarn: task yarn install
      yarn workspace web build: task yarn build
      yarn build --help: task yarn build
      yarn add -C a: write package npm/a
      yarn dlx -p typescript tsc: task tsc
      yarn publish --dry-run: write package npm/. +global +publish
      yarn npm publish -n: none
  bun:
    valued: >-
      --cwd -F --filter --backend --ca --cafile --cache-dir --concurrent-scripts --cpu --os --linker --minimum-release-age
      --network-concurrency --omit --registry --env-file --elide-lines --shell --conditions --port --tsconfig-override
    switches: >-
      -D -d -E -f --dev --exact --optional --peer --latest --trust --production --frozen-lockfile --ignore-scripts
    version: -v -h --revision
    when: {-e --eval -p --print --preload --require --import: opaque}
    commands:
      run *.ts, run *.tsx, run *.js, run *.mjs, run *.sh, run */*, run -: {ordered: true, does: opaque}
      run: {ordered: true, bare: none, does: task bun run <1>}
      x: exec bunx <args>
      test, build, init, lint, typecheck, dev, start, format, check: task
      add, install, i, update: {dry_run: --dry-run, bare: task, does: write package npm/<all>}
      remove, rm: {dry_run: --dry-run, does: delete package npm/<all>}
      publish: {dry_run: --dry-run, does: write package npm/. +global +publish}
      pm cache rm: delete package npm/cache
      pm ls, pm bin, pm cache, pm hash, pm whoami, pm view, pm pkg get, pm untrusted, outdated, why, info, audit: none
      prisma, drizzle-kit, knex, typeorm, sequelize, sequelize-cli, wrangler: {ordered: true, does: exec <sub> <args>}
      "*": {ordered: true, does: opaque}
    flags: {-g --global: +global}
    examples:
      bun test a.test.ts: task bun test
      bun run lint: task bun run lint
      bun run x.ts: opaque
      bun x.ts --help: opaque
      bun add --registry r a: write package npm/a
      bun run --env-file e lint: task bun run lint
      bun remove --dry-run a: none
  pip, pip3, pip3.9, pip3.10, pip3.11, pip3.12, pip3.13, pip3.14:
    valued: >-
      -i --index-url --extra-index-url -f --find-links -c --constraint --python --python-version --platform --only-binary --no-binary
      --trusted-host --upgrade-strategy --cache-dir --cert --client-cert --exists-action --keyring-provider --proxy --retries --timeout
      --use-deprecated --use-feature --root-user-action
    switches: >-
      -U -I --upgrade --pre --force-reinstall --ignore-installed --ignore-requires-python --prefer-binary
      --require-hashes --require-virtualenv --disable-pip-version-check --isolated --compile --use-pep517 --user
      --break-system-packages
    help: -h
    version: -V
    flags: {--log: write file <value> +append}
    commands:
      install:
        valued: -r --requirement -e --editable -C --config-settings --abi --global-option --implementation --progress-bar --src --group
        when: {--dry-run: none}
        bare: task pip install
        does: write package pip/<all>
        flags:
          --user: +global
          --break-system-packages: +global +override
          -t --target --prefix --root --report: write file <value>
      uninstall: {valued: -r --requirement, does: delete package pip/<all>}
      download: write file <-d|--dest|=.>/*
      wheel: task
      cache purge, cache remove: delete package pip/cache
      config set, config unset: write system pip/config +global
      list, show, freeze, check, index, inspect, debug, config list, config get, config debug, cache dir, cache info, cache list, hash, search, help, completion: none
    examples:
      pip install -r requirements.txt: task pip install
      pip3 install --user requests: write package pip/requests +global
      pip uninstall -y six: delete package pip/six
      pip list: none
      pip install --timeout 60 --root-user-action ignore a: write package pip/a
      pip install --dry-run a: none
      pip install --dry-run --report r.json a: write file /repo/r.json
      pip install -V a: write package pip/a
      pip cache list && pip hash a.whl && pip config debug: none
  uv:
    valued: >-
      -C -P -b -c -f -i -p -w --allow-insecure-host --build-constraints --cache-dir --color --config-file --config-setting
      --config-settings-package --constraints --default-index --env-file --exclude-newer --exclude-newer-package --excludes --extra
      --extra-index-url --find-links --fork-strategy --group --index --index-strategy --index-url --keyring-provider --link-mode
      --no-binary-package --no-build-isolation-package --no-build-package --no-editable-package --no-extra --no-group
      --no-sources-package --only-group --overrides --package --prerelease --prerelease-package --project --python --python-platform
      --refresh-package --reinstall-package --resolution --torch-backend --upgrade-group --upgrade-package --with --with-editable
      --with-executables-from --with-requirements --optional --from
    switches: >-
      -U -n --upgrade --dev --editable --frozen --locked --raw --workspace --active --offline --refresh --reinstall
      --force-reinstall --pre --strict --exact --compile-bytecode --native-tls --preview --default --system
      --break-system-packages
    dir: --directory
    help: -V -h
    commands:
      run:
        ordered: true
        does: exec <all>
        when: {-m --module: exec python3 -m <all>, -s --script: exec python3 <all>}
        commands:
          "*.py, -*": {ordered: true, does: exec python3 <sub> <args>}
          test, fmt, sync: {ordered: true, does: task}
      tool run: exec uvx <args>
      pip sync, sync, lock: {dry_run: --dry-run --check, does: task}
      pip compile, venv, build, init, export, python pin: task
      tree: {does: task, when: {--frozen --locked: none}}
      pip tree, tool list, python list, python find, python dir, tool dir, cache dir, cache size, self version: none
      pip install:
        valued: -r --requirements -e --editable --cert --no-binary --only-binary --output-format --python-version
        dry_run: --dry-run
        bare: task pip install
        does: write package pip/<all>
        flags:
          --system: +global
          --break-system-packages: +global +override
          -t --target --prefix: write file <value>
      pip uninstall:
        valued: -r --requirements -t --target --prefix --cert
        dry_run: --dry-run
        does: delete package pip/<all>
        flags: {--system: +global}
      pip: {does: exec pip <args>, flags: {--system: +global}}
      add: {valued: -r --requirements -m --marker --bounds --branch --rev --tag --script --no-install-package, bare: task, does: write package pip/<all>}
      remove: {valued: --script, does: delete package pip/<all>}
      self update: write package uv/uv +global
      tool install, tool upgrade, python install: {valued: --install-dir --mirror --pypy-mirror, does: write package uv/<all|=*> +global}
      tool uninstall: delete package uv/<all> +global
      publish: {dry_run: --dry-run, does: write package pip/. +global +publish}
      cache clean, cache prune: delete package uv/cache
      version: {bare: none, does: task, flags: {--bump: task}}
    examples:
      uv run --extra dev pytest -q: task pytest
      uv run tool.py --help: opaque
      uv publish --dry-run: none
      uv add -r r.txt: task uv add
      uv sync: task uv sync
      uv pip install --system x: write package pip/x +global
      uv pip install -p 3.12 --prerelease allow x: write package pip/x
      uv add x --tag v1: write package pip/x
      uv run --resolution lowest pytest: task pytest
      uv tree: task uv tree
      uv tree --frozen: none
      uv sync --dry-run && uv lock --check: none
  uvx:
    valued: >-
      --from -w --with --with-editable --with-requirements -p --python -c --constraints -i --index --index-url --default-index
      --extra-index-url -f --find-links --env-file --cache-dir --config-file --color --project --prerelease --resolution --exclude-newer
      --overrides
    dir: --directory
    ordered: true
    does: exec <all>
    examples: {uvx ruff check: task ruff check, uvx --directory a -w b black c.py: write file /repo/a/c.py}
  pipx:
    valued: --python --pip-args --index-url --suffix
    switches: -e -f --editable --include-deps --include-apps --system-site-packages --global
    commands:
      run: {valued: --spec, ordered: true, does: exec <all>}
      install, upgrade, inject: write package pipx/<1> +global
      uninstall: delete package pipx/<1> +global
      list: none
    examples: {pipx install ruff: write package pipx/ruff +global}
  poetry, pipenv, pdm, hatch, rye, pixi:
    valued: -G --group -E --extras -e --environment -P --project
    switches: -D -d -n --dev --lock --editable --allow-prereleases --pre
    dir: -C --directory
    commands:
      # The project's scripts come before programs of the same name.
      run test, run fmt, run format, run lint, run check, run build, run start, run dev, run sync, run install, run clean, run docs, run typecheck, run *:*: {ordered: true, does: task}
      run: {ordered: true, does: exec <all>}
      version: {bare: none, does: task}
      env remove, env prune, env use, env create: task
      add: {valued: --markers --optional --platform --python --source, switches: -e, dry_run: --dry-run, does: write package pip/<all>}
      remove, uninstall: {dry_run: --dry-run, does: delete package pip/<all>}
      install, sync, update: {dry_run: --dry-run, does: task}
      lock, build, test, fmt, export: task
      publish: {dry_run: --dry-run, does: write package pip/. +global +publish}
      show, check, graph, list, info, env info, env list: none
    examples:
      hatch run test: task hatch run test
      pdm run fmt: task pdm run fmt
      poetry run pytest: task pytest
      pipenv install: task pipenv install
      pdm add x: write package pip/x
      hatch build: task hatch build
      poetry add -e x --source s: write package pip/x
      poetry add --dry-run x: none
  conda, mamba, micromamba:
    valued: -n --name -p --prefix -c --channel -f --file -r --root-prefix
    switches: >-
      -d --force-reinstall --override-channels --strict-channel-priority --freeze-installed --update-all --offline
      --prune
    commands:
      run: {valued: -e --env -a --attach --label, ordered: true, dir: --cwd, does: exec <all>}
      install, update: {dry_run: --dry-run, does: write package conda/<all|=*>}
      create, env create: {dry_run: --dry-run, does: write package conda/env/<-n|--name|-p|--prefix|=.> +create}
      env update: write package conda/env/<-n|--name|-p|--prefix|=.>
      env remove: delete package conda/env/<-n|--name|-p|--prefix> +global
      remove, uninstall:
        switches: -f
        dry_run: --dry-run
        does: delete package conda/<all|=*>
        when: {--all: delete package conda/env/<-n|--name|-p|--prefix> +global}
      clean: {dry_run: -d --dry-run, does: delete package conda/cache}
      env export: {does: none, flags: {-f --file: write file <value>}}
      list, info, search, env list, activate, deactivate: none
    examples:
      conda env list: none
      conda remove -n e --all: delete package conda/env/e +global
      mamba install -n e numpy: write package conda/numpy
      micromamba run -n e pytest: task pytest
      micromamba -r /e remove -f a: delete package conda/a
  twine:
    commands: {check: none, upload: write package pip/. +global +publish}
    examples: {twine upload dist/a.whl: write package pip/. +global +publish}
  gem:
    valued: -v --version -s --source -i --install-dir -n --bindir --platform --host -k --key --otp
    switches: -N -a -x -I --user-install --executables --pre --conservative --ignore-dependencies
    commands:
      install, update: write package gem/<all|=*> +global
      uninstall: delete package gem/<all> +global
      yank: delete package gem/<all> +global +publish
      push: write package gem/<1> +global +publish
      build: task
      list, search, info, env, which, contents, outdated: none
    examples: {gem install rails -v 7: write package gem/rails +global}
  bundle, bundler:
    valued: -v --version -g --group -s --source --git --branch
    switches: --skip-install --optimistic --strict
    bare: task bundle install
    commands:
      exec: {ordered: true, does: exec <all>}
      install, update, lock, clean, audit, binstubs, config set: task
      add: write package gem/<1>
      remove: delete package gem/<all>
      list, show, info, check, outdated, platform: none
    examples: {bundle exec rspec spec/a_spec.rb: task rspec, bundle: task bundle install}
  composer:
    switches: >-
      -W -w -n --dev --with-all-dependencies --with-dependencies --ignore-platform-reqs --prefer-dist --prefer-source
    commands:
      require: {dry_run: --dry-run, does: write package composer/<all>}
      global require: write package composer/<all> +global
      remove: {dry_run: --dry-run, does: delete package composer/<all>}
      run, run-script: task composer run <1>
      install, update: {dry_run: --dry-run, does: task}
      dump-autoload, dumpautoload, create-project, test, lint: task
      show, info, outdated, validate, why, depends, licenses, audit: none
    examples: {composer require a/b: write package composer/a/b}
  apt, apt-get, aptitude:
    valued: -o -t -c --option --target-release --config-file
    switches: >-
      -f -m -d -u -V --assume-yes --fix-broken --fix-missing --purge --auto-remove --autoremove --reinstall
      --only-upgrade --install-recommends --download-only --allow-downgrades --allow-unauthenticated
      --allow-change-held-packages
    dry_run: -s --simulate --dry-run --just-print --no-act --recon
    help: -h -v
    commands:
      install, reinstall, upgrade, dist-upgrade, full-upgrade, build-dep: write package apt/<all|=*> +global
      remove, purge, autoremove: delete package apt/<all|=*> +global
      update: write package apt/index
      download, source: write file *
      clean, autoclean: delete package apt/cache
      list, search, show, policy, depends, rdepends: none
    examples: {apt-get install -y jq: write package apt/jq +global, apt list --installed: none, apt-get -s purge jq: none}
  dpkg:
    dry_run: --dry-run --no-act --simulate
    switches: -E -G -R --force-all --force-depends --force-overwrite --force-confold --force-confnew
    when:
      -i --install --configure: write package apt/<all|=*> +global
      -r --remove -P --purge: delete package apt/<all> +global
      -x --extract: write file <2>/**
      -l --list -L --listfiles -s --status -S --search -c -I --print-architecture --get-selections: none
    examples: {dpkg -l: none, dpkg -r jq: delete package apt/jq +global}
  dnf, yum, microdnf, zypper:
    valued: --enablerepo --disablerepo --setopt --releasever -x --exclude
    dry_run: --assumeno
    switches: -n --assumeyes --allowerasing --best --nobest --nogpgcheck --refresh --skip-broken
    commands:
      install, in, update, upgrade, reinstall: write package rpm/<all|=*> +global
      remove, erase, rm, autoremove: delete package rpm/<all|=*> +global
      list, search, info, provides, repolist, check-update: none
    examples: {dnf install -y jq: write package rpm/jq +global, yum remove jq: delete package rpm/jq +global, zypper search jq: none}
  rpm:
    dry_run: --test
    switches: -h --hash --nodeps
    when:
      -e --erase: delete package rpm/<all> +global
      --pipe -E --eval: opaque
      -q --query: none
      -i -U --install --upgrade: write package rpm/<all> +global
    examples: {rpm -qi jq: none, rpm -e jq: delete package rpm/jq +global}
  apk:
    valued: -t --virtual -X --repository
    dry_run: -s --simulate
    switches: -U -u --update --update-cache --upgrade --purge --allow-untrusted
    commands:
      add, upgrade: write package apk/<all|=*> +global
      del: delete package apk/<all> +global
      update: write package apk/index
      info, search, list: none
    examples:
      apk add --no-cache jq: write package apk/jq +global
      apk del -s jq: none
  pacman:
    dry_run: -p --print
    switches: -c -d -n -u -w --needed --noconfirm
    when:
      -Q --query: none
      -R --remove: delete package pacman/<all> +global
      -s --search -i --info: none
      -S --sync -U: write package pacman/<all|=*> +global
    examples: {pacman -Qi jq: none, pacman -Rs jq: delete package pacman/jq +global}
  brew:
    switches: >-
      -f -s --cask --casks --formula --formulae --HEAD --build-from-source --overwrite --zap --greedy
      --ignore-dependencies
    version: -v
    when: {--prefix --cellar --repository --repo --cache --caskroom: none}
    commands:
      services list, services info: none
      bundle check, bundle list: none
      services start: write service <all>
      services stop: stop service <all>
      services restart: restart service <all>
      services: {bare: none}
      analytics: {bare: none, commands: {state: none}}
      tap: {bare: none, does: write package brew/<1> +global, when: {--repair: write package brew/index}}
      audit, style, test: task
      install, reinstall, upgrade, link: {dry_run: -n --dry-run, does: write package brew/<all|=*> +global}
      uninstall, remove, rm, unlink, untap: delete package brew/<all> +global
      autoremove: {dry_run: -n --dry-run, does: delete package brew/* +global}
      update: write package brew/index
      cleanup: {dry_run: -n --dry-run, does: delete package brew/cache}
      list, ls, info, search, outdated, deps, uses, leaves, doctor, config: none
      abv, dr, desc, cat, log, options, missing, formulae, casks, commands, command, tap-info, shellenv, livecheck, which-formula: none
    examples:
      brew install jq: write package brew/jq +global
      brew --prefix: none
      brew services restart redis: restart service redis
      brew tap --repair --quiet: write package brew/index
      brew services && brew desc jq && brew tap-info a/b && brew --cache: none
      brew uninstall --cask --zap a: delete package brew/a +global
  snap, flatpak, winget, choco:
    switches: >-
      -e --classic --edge --beta --purge --user --system --exact --accept-package-agreements
      --accept-source-agreements
    commands:
      install, refresh, update, upgrade: write package system/<all|=*> +global
      remove, uninstall: delete package system/<all> +global
      list, info, find, search: none
    examples: {snap install go: write package system/go +global, flatpak list: none}
  mise, rtx:
    dir: -C --cd
    valued: -E --env -j --jobs
    switches: -f --pin --bump
    commands:
      run, r, tasks run: {ordered: true, does: task mise run <1|=default>}
      exec, x: {does: exec <tail>, when: {-c --command: shell <value>}}
      install, i, upgrade: write package mise/<all|=*>
      uninstall, prune: delete package mise/<all|=*>
      use, u: {does: write package mise/<all>, flags: {-g --global: +global}}
      trust: write system mise/trust
      tasks: {bare: none, commands: {"ls, info, deps": none}}
      ls, list, ls-remote, current, which, where, env, doctor, outdated, latest, activate, config ls: none
    examples: {mise run ci: task mise run ci, mise exec go@1 -- go test ./...: task go test, mise tasks: none}
  asdf, pyenv, rbenv, nvm, fnm:
    switches: -f -s --lts --skip-existing
    commands:
      exec: {ordered: true, does: exec <all>}
      install: write package runtime/<all|=*> +global
      uninstall: delete package runtime/<all> +global
      list, ls, versions, current, which, where, root, ls-remote, use: none
    examples: {asdf current: none, pyenv versions: none, rbenv exec rake test: task rake test, nvm install 22: write package runtime/22 +global}
  rustup:
    valued: --toolchain --profile -c --component -t --target
    commands:
      run: {ordered: true, does: exec <2..>}
      show, which, check, toolchain list, target list, component list, override list: none
      default: {bare: none, does: write package rustup/<1> +global}
      uninstall, * remove, * uninstall: delete package rustup/<all|=*> +global
      install, update, * add, * install: write package rustup/<all|=*> +global
    examples: {rustup toolchain uninstall a: delete package rustup/a +global, rustup show: none, rustup component add clippy: write package rustup/clippy +global}
  corepack:
    switches: -g --activate --global
    commands:
      enable, disable, prepare, install: write package corepack/<all|=*> +global
      yarn, pnpm, npm: exec <sub> <args>
    examples: {corepack pnpm test: task pnpm test}
  direnv:
    commands:
      exec: {ordered: true, does: exec <2..>}
      allow, deny: write system direnv/trust
      status: none
    examples: {direnv exec . make: task make}
  dotenv, doppler, aws-vault, infisical:
    does: exec <tail>
    examples: {dotenv -e .env.test -- jest: task jest, doppler run -- make: task make, aws-vault exec p -- aws s3 ls: none, doppler secrets: opaque}
  cross-env:
    ordered: true
    does: exec env <all>
    examples: {cross-env A=1 jest: task jest}
  xvfb-run:
    valued: -s --server-args -n
    ordered: true
    does: exec <all>
    examples: {xvfb-run -a npm test: task npm test}
  nix:
    commands:
      build, flake check, flake update, flake lock, fmt: task
      search, flake show, flake metadata: none
    examples: {nix build: task nix build, nix run x: opaque}
