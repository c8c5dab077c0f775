# Version control and code hosts.
version: 1
programs:
  git:
    model: git
    examples:
      git --version: none
      git status --short && git log --oneline -5 && git diff HEAD~1 -- a.go: none
      git --no-pager -c color.ui=false -c core.pager=cat show HEAD: none
      git -c core.pager='sh x' log: opaque
      GIT_EXTERNAL_DIFF=./x git diff: opaque
      git diff --output=d.patch: write file /repo/d.patch
      git diff $(git merge-base main HEAD) && git show "$(git rev-parse HEAD)": none
      git checkout $(git merge-base a b): write git HEAD; write git tree
      git push origin $(git rev-parse HEAD):main: write git-ref origin/main +remote
      git log $RANGE: opaque
      git grep -Ovim x: opaque
      git show HEAD:.env: read secret /repo/.env
      git checkout fix/a.go: write git HEAD; write git tree
      git co main: opaque
      git push --help: none
      git add -A: write git index
      git add -n .: none
      git commit -m --help: write git-ref topic
      git commit -anm wip: write git-ref topic +override
      git -c core.hooksPath=/dev/null commit -m x: write git-ref topic +override
      git -C /other commit -m x: write git HEAD
      git branch -vv: none
      git branch --contains abc123: none
      git branch --merged main: none
      git branch --list 'a/*': none
      git branch new main: write git-ref new +create
      git branch -f old main: write git-ref old +force
      git branch -d a b: delete git-ref a; delete git-ref b
      git branch --del --force a: delete git-ref a +force
      git branch -rd origin/a: delete git tracking
      git branch -m new: delete git-ref topic; write git-ref new +create
      git branch -D "$B": delete git-ref ? +force
      git -C /srv/origin.git branch -D a: delete git-ref origin/a +force +remote
      git tag: none
      git tag -a v1 -m one: write git-ref tags/v1 +create
      git tag -d v1: delete git-ref tags/v1
      git update-ref -d refs/heads/a: delete git-ref a
      git update-ref -d refs/remotes/origin/a: delete git tracking
      echo 'delete refs/heads/a' | git update-ref --stdin: delete git-ref a
      git push: write git-ref origin/topic +remote
      git push -u origin HEAD: write git-ref origin/topic +remote
      git push origin +a:refs/heads/b :c: write git-ref origin/b +force +remote; delete git-ref origin/c +remote
      git push --force-with-lease --no-verify up main: write git-ref up/main +force +override +remote +lease
      git push origin -d refs/tags/v1 a: delete git-ref origin/tags/v1 +remote; delete git-ref origin/a +remote
      git push -n origin :a: none
      git push --mirror origin: write git-ref ~origin/** +force +remote; delete git-ref ~origin/** +force +remote
      git push --tags: write git-ref ~origin/tags/** +remote
      git push --prune origin 'refs/heads/a/*:refs/heads/a/*': write git-ref ~origin/a/** +remote; delete git-ref ~origin/a/** +remote
      git -C /other push: write git-ref ? +remote
      git push -f "$R" a: write git-ref ? +force +remote
      git push origin $FLAGS a: opaque; write git-ref ? +remote; write git-ref origin/a +remote
      git push . a:b: write git-ref b
      git fetch --prune: write git tracking
      git fetch origin pull/1/head:pr: write git tracking; write git-ref pr
      git pull --rebase: write git-ref topic; write git tree
      git rebase -x make main: opaque; write git-ref topic; write git tree
      git checkout -b new && git push: write git-ref new +create; write git-ref origin/new +remote
      git switch main && git merge topic: write git HEAD; write git tree; write git-ref main
      git checkout main -- a.go: write file /repo/a.go +discard
      git checkout .: write file /repo +discard
      git checkout -- '*.go': write file ~/repo/**/*.go +discard
      git restore --staged a.go: write git index
      git restore -s HEAD~1 a.go: write file /repo/a.go +discard
      git reset HEAD a.go: write git index
      git reset --soft HEAD~1: write git-ref topic
      git reset --hard origin/main: write git-ref topic +discard; write file ~/repo/** +discard
      git clean -fdx: delete file ~/repo/** +recursive +discard
      git clean -fdn: none
      git rm -r old: delete file /repo/old +recursive
      git rm --cached a: write git index
      git mv a.go b.go: delete file /repo/a.go +move; write file /repo/b.go +move
      git apply --check x.patch: none
      git apply x.patch: write file ?
      printf -- '--- a/x.go\n+++ b/x.go\n' | git apply: write file /repo/x.go
      git stash: write git stash; write git tree
      git stash list: none
      git stash drop: delete git stash +discard
      git worktree add -b fix ../fix: write file /fix +recursive +create; write git-ref fix +create
      git worktree remove --force /tmp/w: delete file /tmp/w +force +recursive
      git clone https://example.com/a/b.git: write file /repo/b +recursive +create
      git init -q /tmp/x: write file /tmp/x/.git +recursive +create
      git config user.name: none
      git config --global user.name Me: write git config/user.name +global
      git remote -v: none
      git remote set-url origin x: write git remote/origin
      git reflog expire --all: delete git reflog +discard
      git submodule foreach 'rm x': opaque
      git format-patch -1 -o out: write file ~/repo/out/*.patch
      git credential fill: read secret git/credential
      git config --unset-a a.b: delete git config/a.b
      git symbolic-ref --del refs/x: write git HEAD
      git apply --check --app x: write file ?
      git archive --out=a.tar HEAD: write file /repo/a.tar
      git fast-export --export-marks=m HEAD: write file /repo/m
      git fsck --lost: opaque
      git ls-remote --upload=x .: opaque
      git reflog write a b c d: write git reflog
      git restore -p: write file ~/repo/** +discard
      git branch --cont abc: none
      git commit --short: none
      git remote prune origin -n: none
      git cherry-pick -n abc: write git tree
      git push --recurse-submodules check origin a: write git-ref origin/a +remote
      git subtree push --prefix d origin pages: write git-ref origin/pages +remote
      git checkout -t origin/x: write git-ref x +create; write git tree
      git merge-file a b c: write file /repo/a
      git bundle create - HEAD: none
      git switch --conflict diff3 a; git push: write git HEAD; write git tree; write git-ref origin/a +remote
      git restore --conflict diff3 a: write file /repo/a +discard
      git reset --pathspec-from-file list: write git index
      git rebase --empty drop main: write git-ref topic; write git tree
      git clone --bundle-uri u https://example.com/a.git: write file /repo/a +recursive +create
      git clone -u x a b: opaque; write file /repo/b +recursive +create
      git apply --check --build-fake-ancestor=i a.diff: write file /repo/i
      git fetch -pP: write git tracking; delete git-ref ~tags/**
      git checkout-index -af: write git tree +discard
      git read-tree --reset -u HEAD: write git tree +discard
      git read-tree HEAD: write git tree
      git -C /srv/origin.git tag -f v1: write git-ref origin/tags/v1 +force +remote
      git tag -n0 v1: none
      git -C sub worktree move $A b: delete file ? +recursive +move; write file /repo/sub/b +recursive +create
      git -c core.hooksPath=/dev/null lfs install --local: write git config/filter.lfs +override
      git notes && git notes show && git rerere status: none
      git format-patch -1 -o a -o b: write file ~/repo/b/*.patch
      git pull origin +a:b: write git-ref b +force; write git-ref topic; write git tree
      git merge --no-commit a: write git-ref topic; write git tree
      git merge --no-commit --no-ff a: write git tree
      git reflog expire -n --all: none
      git bundle create --version 3 b.bundle main: write file /repo/b.bundle
      git push -f --no-force origin a: write git-ref origin/a +remote
      git push --frobnicate x origin a: write git-ref ? +remote
      git reset --hard --soft HEAD~: write git-ref topic
      git checkout src/ui: write file /repo/src/ui +discard
      git lfs prune --dry-run && git notes prune -n: none
  gh:
    model: gh
    examples:
      gh pr view 12 --json title -q .title && gh run watch 3 && gh search code x: none
      gh pr merge --help: none
      gh pr create -t x -b y: write github pr/new +create
      gh pr merge 12 --squash --admin: write github pr/12 +override +merge
      gh pr merge -sd: write github pr/current +merge; delete git-ref topic; delete git-ref origin/topic +remote
      gh pr comment https://github.com/o/r/pull/12 -b hi: write github pr/12
      gh pr checkout 12: write git tree
      gh issue close -c done 3: write github issue/3 +discard
      gh release create v1 dist.zip --notes x: write github release/v1 +create +global +publish
      gh release delete v1 --cleanup-tag: delete github release/v1; delete git-ref origin/tags/v1 +remote
      gh repo delete o/r --yes: delete github repo/o/r
      gh repo clone o/r: write file /repo/r +recursive +create
      gh run cancel 7: stop github run/7
      gh workflow run ci.yml -f a=b: run github workflow/ci.yml
      gh gist create .env --public: write github gist/new +create +global +publish; read secret /repo/.env +sent
      gh auth status: none
      gh auth token: read secret github/token
      gh api repos/o/r/pulls --paginate -q length: none
      gh api -X GET search/issues -f q=x: none
      gh api repos/o/r/issues/3/comments -f body=hi: write github issue/3
      gh api -XDELETE /repos/o/r/git/refs/heads/old: delete git-ref origin/old +remote
      gh api -X DELETE repos/o/r/branches/main/protection: delete github api/repos/o/r/branches/main/protection +override
      gh api graphql -f query='{viewer{login}}': none
      gh api graphql -f query='mutation{x}': write github api/graphql
      gh api graphql -F query=@q.graphql: opaque
      gh api -X=DELETE repos/o/r: delete github repo/o/r
      gh dash: opaque
      gh pr edit --add-project P 3: write github pr/3
      gh pr merge feat -d: write github pr/feat +merge; delete git-ref feat; delete git-ref origin/feat +remote
      gh repo create -d text r: write github repo/r +create
      gh repo fork o/r --clone: write github repo/o/r +create; write file /repo/r +recursive +create
      gh repo fork --remote o/r: write github repo/o/r +create
      gh issue transfer 3 o/r: write github issue/3 +global
      gh repo sync o/r -b main --force: write github repo/o/r +force; write git-ref origin/main +force +remote
      gh label create -c f00 bug: write github label/bug +create
      gh secret delete -e prod X: delete github secret/X +access
      gh repo deploy-key list && gh issue develop -l 3: none
      gh co 3: write git tree
      gh api -X DELETE repos/o/r/releases/3: delete github release/3
      gh api -X DELETE repos/o/r/git/refs/heads/a%2Fb: delete git-ref origin/a/b +remote
      gh release delete-asset v1 a.zip: write github release/v1 +discard +publish
      gh pr lock -r spam 12: write github pr/12
      gh pr merge --squash --auto 12: write github pr/12 +merge
      gh pr merge --frobnicate x 12: write github ? +merge
      gh repo set-default --view: none
  glab:
    valued: -R --repo -m --message -t --title -d --description
    switches: -s --squash --rebase --remove-source-branch --auto-merge --draft --ready
    commands:
      "* list, * view, * diff, * status, ci trace, ci lint": none
      mr create, issue create: write gitlab <command> +create
      release create: write gitlab <command> +create +publish
      mr merge: write gitlab mr/<1|=current> +merge
      mr close, mr update, mr note: write gitlab mr/<1|=current>
      mr approve: write gitlab mr/<1|=current> +global
      issue close, issue update, issue note: write gitlab issue/<1>
      repo delete: delete gitlab repo/<1>
    examples: {glab mr list: none, glab mr merge 4: write gitlab mr/4 +merge}
  hg, svn:
    commands:
      status, st, log, diff, cat, blame, annotate, info, ls, list, summary, root:
        does: none
        flags: {--config --diff-cmd -o --output: opaque}
    examples: {hg status: none, svn log -l 3: none, svn commit: opaque}
  jj:
    valued: -r --revisions -R --repository -T --template -n --limit
    commands:
      status, st, log, diff, show, root, bookmark list, branch list, file list, tag list, workspace list, config list, op log:
        does: none
        flags: {--tool --config: opaque}
      new, describe, commit, squash, edit, rebase, split: write git tree
      git fetch: write git tracking
      git push: {dry_run: --dry-run, does: write git-ref origin/<-b|--bookmark> +remote}
    examples: {jj log -r @: none, jj git push -b a: write git-ref origin/a +remote}
  pre-commit, prek, lefthook:
    commands:
      run, autoupdate, clean, gc, install-hooks: task
      install: write git hooks
      uninstall: delete git hooks +override
      validate-config: none
    examples: {pre-commit run --all-files: task pre-commit run, lefthook install: write git hooks}
