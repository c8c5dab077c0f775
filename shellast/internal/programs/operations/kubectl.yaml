# The subcommands that change no object of a cluster.
version: 1
programs:
  kubectl:
    commands:
      describe, logs, top, explain, diff, wait, events, port-forward, proxy: none
      version, api-resources, api-versions, completion, options, help, plugin list: none
      rollout status, rollout history, auth can-i, auth whoami, apply view-last-applied: none
      cluster-info: {does: none, flags: {--output-directory: write file <value>}}
      kustomize:
        valued: -o --output
        does: none
        when: {-o --output --enable-exec --enable-alpha-plugins --enable-helm: opaque}
      config view: {does: none, when: {--raw --flatten: read secret kubeconfig}}
      config current-context, config get-*: none
      config: write system kubeconfig
