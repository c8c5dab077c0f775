# The flags of these subcommands are in git/subcommands.go.
version: 1
programs:
  git:
    dir: --work-tree
    commands:
      add, stage, update-index: write git index
      gc, repack, pack-refs, maintenance, commit-graph: write git objects
      commit-tree, write-tree, mktree, merge-tree: write git objects
      prune: write git objects +discard
      merge-file: {does: write file <1>, when: {-p --stdout: none}}
      format-patch:
        does: write file <-o|--output-directory|=.>/*.patch
        when: {--output: write file <value>, --stdout: none}
      tag:
        valued: -n --contains --no-contains --merged --no-merged --points-at
        when:
          -d --delete: delete git-ref tags/<all?>
          -l --list -n -v --verify --contains --no-contains --merged --no-merged --points-at: none
          -f --force: write git-ref tags/<1?> +force
        does: write git-ref tags/<1?> +create
      bundle:
        does: write git objects
        commands: {"verify, list-heads": none, create -: none, create: write file <1>}
      credential:
        does: write git credential +global
        commands: {fill: read secret git/credential}
      lfs:
        commands:
          ls-files, status, env, version, locks: none
          fetch, prune: write git objects
          pull, checkout, track, untrack: write git tree
          install, uninstall:
            does: write git config/filter.lfs +global
            when: {--local: write git config/filter.lfs}
      notes:
        bare: none
        does: write git notes
        commands: {"list, show, get-ref": none}
      remote:
        bare: none
        commands:
          show, get-url: none
          add: write git remote/<1> +create
          remove, rm: delete git remote/<1>
          rename, set-url, set-branches: write git remote/<1>
          prune, update, set-head: write git tracking
      rerere:
        does: write git rerere
        commands: {"status, diff, remaining": none}
      sparse-checkout:
        bare: none
        does: write git tree
        commands: {"list, check-rules": none}
      submodule:
        bare: none
        commands:
          status, summary: none
          add, init, update, sync, deinit, set-url, set-branch, absorbgitdirs:
            does: write git tree
            flags: {-f --force: +discard}
      worktree:
        commands:
          list: read git worktrees
          add:
            does: write file <1> +create +recursive
            flags: {-b: write git-ref <value> +create, -B: write git-ref <value> +create +force}
          remove: {does: delete file <1> +recursive, flags: {-f --force: +force}}
          move: delete file <1> +recursive +move; write file <2> +create +recursive
          prune, lock, unlock, repair: write git worktrees
