# Coding agents and the trackers that they use.
version: 1
programs:
  claude:
    help: -v -h
    ordered: true
    does: opaque
    commands:
      mcp list, mcp get, plugin list: none
      mcp add, mcp add-json, mcp remove: write system claude/mcp
    flags: {--dangerously-skip-permissions: +override}
    examples: {claude mcp list: none, claude mcp remove x: write system claude/mcp, claude -p hi: opaque}
  codex, gemini, opencode, aider:
    help: -h
    does: opaque
    examples: {codex --version: none, codex exec review: opaque, gemini --help: none}
  bd:
    valued: >-
      -r --reason -s --status -p --priority -t --type -a --assignee -d --description -l --labels --title --notes --design
      --acceptance --parent --deps --actor --db --add-label --remove-label --append-notes
    dry_run: --dry-run
    help: -h
    commands:
      comments add, comment, dep add, dep remove, label add, label remove: write issue beads/<1>
      show, list, ready, blocked, search, stats, status, count, stale, prime, info, comments, dep tree, dep list, label list: none
      create: write issue beads/new +create
      update, close, reopen: write issue beads/<all>
      delete: delete issue beads/<all>
      sync, init, import: task
    examples:
      bd ready --json: none
      bd close a-1 --reason done: write issue beads/a-1
      bd doctor --fix: opaque
  apply_patch:
    model: apply_patch
    examples:
      "apply_patch '*** Delete File: a'": delete file /repo/a
      "printf '*** Update File: a\\n*** Move to: b' | apply_patch": write file /repo/a; delete file /repo/a +move; write file /repo/b +move
