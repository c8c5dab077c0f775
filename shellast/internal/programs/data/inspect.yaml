# Programs that look at files or at the machine.
version: 1
programs:
  ls, dir, vdir, exa, eza, lsd:
    valued: -I --ignore --hide -w --width --sort --time-style --format
    does: read file <all|=.> +metadata
    examples: {ls -la ~/.ssh: none, dir src: none, vdir: none, eza -l: none, lsd -a: none}
