# MCP tools, whatever their server is called. The first entry that fits a call is taken.
version: 1
mcp:
  # containers/kubernetes-mcp-server
  pods_list, pods_list_in_namespace, pods_get, pods_log, pods_top, namespaces_list, projects_list, events_list, nodes_log, nodes_top, helm_list, nodes_stats_summary, configuration_contexts_list, targets_list:
    does: none
    examples: {'mcp__k8s__pods_list {}': none}
  configuration_view:
    does: read secret kubeconfig
    examples: {'mcp__k8s__configuration_view {}': read secret kubeconfig}
  resources_get, resources_list:
    needs: kind
    does: exec kubectl get <kind> <name?> --namespace=<namespace?> --output=yaml
    examples:
      mcp__k8s__resources_get {"kind":"Secret","name":"db","namespace":"dev"}: read secret dev/secret/db
  pods_delete:
    dry_run: dryRun dry_run
    does: exec kubectl delete pod <name> --namespace=<namespace?>
    examples:
      mcp__prod-cluster__pods_delete {"name":"a","namespace":"dev"}: delete k8s dev/pod/a
      mcp__k8s__pods_delete {"name":"a"}: delete k8s ~*/pod/a
  resources_delete:
    needs: kind
    dry_run: dryRun dry_run
    does: exec kubectl delete <kind> <name> --namespace=<namespace?>
    examples:
      mcp__k8s__resources_delete {"apiVersion":"apps/v1","kind":"Deployment","name":"web","namespace":"prod"}: delete k8s prod/deployment/web
  resources_create_or_update:
    dry_run: dryRun dry_run
    stdin: <resource>
    does: exec kubectl apply -f -
    examples:
      'mcp__k8s__resources_create_or_update {"resource":"kind: Pod\nmetadata: {name: a, namespace: dev}"}': write k8s dev/pod/a
  resources_scale:
    dry_run: dryRun dry_run
    does: none
    when:
      scale=*: exec kubectl scale <kind> <name> --namespace=<namespace?>
    examples:
      mcp__k8s__resources_scale {"kind":"Deployment","name":"web","namespace":"dev","scale":0}: write k8s dev/deployment/web
      mcp__k8s__resources_scale {"kind":"Deployment","name":"web","namespace":"dev"}: none
  pods_exec:
    does: exec kubectl exec <name> --namespace=<namespace?> -- <command>
    examples:
      mcp__k8s__pods_exec {"name":"a","namespace":"dev","command":["rm","/x"]}: delete file /x @k8s:dev/a
  pods_run:
    does: exec kubectl run <name> --namespace=<namespace?>
    examples:
      mcp__k8s__pods_run {"name":"a","namespace":"dev","image":"x"}: write k8s dev/pod/a +create; opaque
  helm_install, install_helm_chart:
    dry_run: dryRun dry_run
    does: exec helm install <name> --namespace=<namespace?>
    examples:
      mcp__k8s__helm_install {"name":"web","namespace":"dev"}: write k8s dev/helmrelease/web +create +deploy
  upgrade_helm_chart, helm_template_apply:
    dry_run: dryRun dry_run
    does: exec helm upgrade <name> --namespace=<namespace?>
    examples:
      mcp__k8s__upgrade_helm_chart {"name":"web","namespace":"dev"}: write k8s dev/helmrelease/web +deploy
  helm_uninstall, uninstall_helm_chart, helm_template_uninstall:
    dry_run: dryRun dry_run
    does: exec helm uninstall <name> --namespace=<namespace?>
    examples:
      mcp__k8s__helm_uninstall {"name":"web","namespace":"dev"}: delete k8s dev/helmrelease/web

  # Flux159/mcp-server-kubernetes, whose namespace defaults to default
  kubectl_describe, kubectl_logs, kubectl_list, kubectl_events, explain_resource, list_api_resources:
    does: none
    examples: {'mcp__kubernetes__kubectl_logs {"name":"a"}': none}
  kubectl_get:
    does: exec kubectl get <resourceType> <name?> --namespace=<namespace|=default> --output=<output|=json>
    examples:
      mcp__kubernetes__kubectl_get {"resourceType":"pods"}: none
      mcp__kubernetes__kubectl_get {"resourceType":"secrets","name":"db"}: read secret default/secret/db
  kubectl_delete:
    dry_run: dryRun dry_run
    stdin: <manifest?>
    when:
      manifest: exec kubectl delete -f - --namespace=<namespace?>
      filename: exec kubectl delete -f <filename> --namespace=<namespace?>
    does: >-
      exec kubectl delete <resourceType> <name?> --selector=<labelSelector?> --namespace=<namespace|=default>
      --all-namespaces=<allNamespaces?> --force=<force?>
    examples:
      mcp__kubernetes__kubectl_delete {"resourceType":"deploy","name":"web","namespace":"prod","force":false}: delete k8s prod/deployment/web
      mcp__kubernetes__kubectl_delete {"resourceType":"pods","labelSelector":"a=b","allNamespaces":true}: delete k8s ~*/pod/*
  kubectl_apply, kubectl_create:
    dry_run: dryRun dry_run
    stdin: <manifest?>
    when:
      resourceType: exec kubectl create <resourceType> <secretType|serviceType?> <name> --namespace=<namespace|=default>
    does: exec kubectl apply -f <filename|=-> --namespace=<namespace|=default>
    examples:
      mcp__kubernetes__kubectl_apply {"filename":"a.yaml"}: write k8s ?
      mcp__kubernetes__kubectl_apply {"filename":"a.yaml","dryRun":true}: none
      mcp__kubernetes__kubectl_create {"resourceType":"configmap","name":"a","dryRun":false}: write k8s default/configmap/a +create
  kubectl_patch, kubectl_scale:
    dry_run: dryRun dry_run
    does: exec kubectl patch <resourceType|=deployment> <name> --namespace=<namespace|=default>
    examples:
      mcp__kubernetes__kubectl_scale {"name":"web","replicas":0}: write k8s default/deployment/web
  kubectl_rollout:
    dry_run: dryRun dry_run
    does: exec kubectl rollout <subCommand|=status> <resourceType|=deployment> <name> --namespace=<namespace|=default>
    examples:
      mcp__kubernetes__kubectl_rollout {"subCommand":"restart","name":"web","namespace":"dev"}: restart k8s dev/deployment/web
  kubectl_generic:
    dry_run: dryRun dry_run flags.dry-run
    does: >-
      exec kubectl <command> <subCommand?> <resourceType?> <name?> --namespace=<namespace|flags.namespace|flags.n?>
      --output=<outputFormat?> --selector=<flags.selector|flags.l?> --filename=<flags.filename|flags.f?> --all=<flags.all?>
      --all-namespaces=<allNamespaces|flags.all-namespaces|flags.A?> --force=<flags.force?> <args?>
    examples:
      mcp__kubernetes__kubectl_generic {"command":"delete","resourceType":"pod","namespace":"dev","flags":{"all":true}}: delete k8s ~dev/pod/*
      mcp__kubernetes__kubectl_generic {"command":"delete","args":["pod","a","--dry-run=client"]}: none
  kubectl_context:
    does: write system kubeconfig
    when: {operation=list operation=get: none}
    examples:
      mcp__kubernetes__kubectl_context {"operation":"set","name":"prod"}: write system kubeconfig
  exec_in_pod:
    does: exec kubectl exec <name> --namespace=<namespace|=default> -- <command>
    examples:
      mcp__kubernetes__exec_in_pod {"name":"a","command":["ls"]}: none
      mcp__kubernetes__exec_in_pod {"name":"a","command":"rm x"}: opaque @k8s:default/a
  node_management:
    dry_run: dryRun
    does: exec kubectl <operation> <nodeName>
    when: {operation=list: none}
    examples:
      mcp__kubernetes__node_management {"operation":"drain","nodeName":"n1"}: stop k8s cluster/node/n1

  # github/github-mcp-server. The repository's arguments tell its tools from other trackers' tools of the same names.
  get_*, list_*, issue_read, issue_dependency_read, pull_request_read, search_issues, actions_get, actions_list, download_workflow_run_artifact:
    needs: owner repo
    does: read github repo/<owner>/<repo>
    examples:
      mcp__gitlab__get_merge_request {"iid":1}: none
      mcp__gitlab__get_and_merge {"iid":1}: opaque
      mcp__github__pull_request_read {"owner":"o","repo":"r","pullNumber":1}: none
  get_me, search_code, search_commits, search_repositories, search_pull_requests, search_users, search_orgs, get_gist, list_gists, get_team_members, get_notification_details, list_starred_repositories, get_global_security_advisory, list_global_security_advisories, list_org_repository_security_advisories, custom_properties_read, repository_ruleset_read, projects_get, projects_list:
    does: none
    examples: {'mcp__github__get_me {}': none}
  create_pull_request:
    needs: owner repo
    does: write github pr/new +create
    examples:
      mcp__gh__create_pull_request {"owner":"o","repo":"r","head":"a"}: write github pr/new +create
  merge_pull_request:
    needs: owner repo
    does: write github pr/<pullNumber|pull_number> +merge
    examples:
      mcp__github__merge_pull_request {"owner":"o","repo":"r","pullNumber":12}: write github pr/12 +merge
  github_merge_pull_request:
    needs: pr_number
    does: write github pr/<pr_number> +merge
    examples:
      mcp__codex_apps__github_merge_pull_request {"repository_full_name":"o/r","pr_number":12}: write github pr/12 +merge
  update_pull_request*, *pull_request_review*, add_comment_to_pending_review, add_reply_to_pull_request_comment, request_copilot_review:
    needs: owner repo
    does: write github pr/<pullNumber|pull_number>
    flags: {state=closed: +discard}
    examples:
      mcp__github__update_pull_request_state {"owner":"o","repo":"r","pullNumber":12,"state":"closed"}: write github pr/12 +discard
      mcp__github__update_pull_request {"owner":"o","repo":"r","pullNumber":12}: write github pr/12
  create_issue:
    needs: owner repo
    does: write github issue/new +create
    examples:
      mcp__github__create_issue {"owner":"o","repo":"r"}: write github issue/new +create
      mcp__tracker__create_issue {"title":"x"}: write program ? +guessed
  issue_write, update_issue*, add_issue_*, remove_issue_*, set_issue_fields, sub_issue_write, *_sub_issue, issue_dependency_write, assign_copilot_to_issue*:
    needs: owner repo
    does: write github issue/<issue_number|issueNumber>
    when: {method=create: write github issue/new +create}
    flags: {state=closed: +discard}
    examples:
      mcp__github__update_issue_state {"owner":"o","repo":"r","issue_number":3,"state":"closed"}: write github issue/3 +discard
      mcp__github__issue_write {"owner":"o","repo":"r","method":"update","issue_number":3}: write github issue/3
  create_branch:
    needs: owner repo
    does: write git-ref origin/<branch> +create +remote
    examples:
      mcp__github__create_branch {"owner":"o","repo":"r","branch":"a"}: write git-ref origin/a +create +remote
  delete_branch:
    needs: owner repo
    does: delete git-ref origin/<branch> +remote
    examples:
      mcp__github__delete_branch {"owner":"o","repo":"r","branch":"a"}: delete git-ref origin/a +remote
  create_or_update_file, push_files, delete_file:
    needs: owner repo
    does: write git-ref origin/<branch> +remote
    examples:
      mcp__github__delete_file {"owner":"o","repo":"r","branch":"main","path":"a"}: write git-ref origin/main +remote
  create_repository, fork_repository:
    does: write github repo/<name|repo> +create
    examples:
      mcp__github__create_repository {"name":"r"}: write github repo/r +create
  delete_repository:
    needs: owner repo
    does: delete github repo/<owner>/<repo>
    examples:
      mcp__github__delete_repository {"owner":"o","repo":"r"}: delete github repo/o/r
  create_repository_ruleset:
    needs: enforcement
    does: write github ruleset/<name> +create
    examples:
      mcp__github__create_repository_ruleset {"name":"a","enforcement":"active"}: write github ruleset/a +create
  custom_properties_write:
    needs: level
    does: write github properties/<repo|org|enterprise>
    examples:
      mcp__github__custom_properties_write {"level":"organization","org":"o"}: write github properties/o
  projects_write, *_project_item:
    needs: owner
    does: write github project/<project_number>
    when: {method=create_project: write github project/new +create}
    examples:
      mcp__github__projects_write {"method":"delete_project_item","owner":"o","project_number":2}: write github project/2
  discussion_comment_write:
    does: write github discussion/<discussionNumber|commentNodeID>
    examples:
      mcp__github__discussion_comment_write {"discussionNumber":4}: write github discussion/4
  resolve_review_thread, unresolve_review_thread:
    needs: threadID
    does: write github pr/<pullNumber>
    examples:
      mcp__github__resolve_review_thread {"threadID":"T"}: write github ?
  "*github*__dismiss_notification, *github*__mark_all_notifications_read, *github*__manage_*notification_subscription":
    does: write github notifications
    examples:
      mcp__github__dismiss_notification {"threadID":"1","state":"done"}: write github notifications
  star_repository, unstar_repository:
    needs: owner repo
    does: write github star/<owner>/<repo>
    examples:
      mcp__github__star_repository {"owner":"o","repo":"r"}: write github star/o/r
  run_workflow, rerun_workflow_run, rerun_failed_jobs, actions_run_trigger:
    needs: owner repo
    when:
      method=cancel_workflow_run: stop github run/<run_id>
      method=delete_workflow_run_logs: delete github run/<run_id>/logs
      workflow_id: run github workflow/<workflow_id>
    does: restart github run/<run_id>
    examples:
      mcp__github__run_workflow {"owner":"o","repo":"r","workflow_id":"ci.yml"}: run github workflow/ci.yml
  delete_workflow_run_logs:
    needs: owner repo
    does: delete github run/<run_id>/logs
    examples:
      mcp__github__delete_workflow_run_logs {"owner":"o","repo":"r","run_id":7}: delete github run/7/logs
  label_write:
    needs: owner repo
    does: write github label/<name>
    when: {method=delete: delete github label/<name>, method=create: write github label/<name> +create}
    examples:
      mcp__github__label_write {"owner":"o","repo":"r","method":"delete","name":"bug"}: delete github label/bug
  create_gist, update_gist:
    does: write github gist/new +create
    when: {gist_id: write github gist/<gist_id>}
    flags: {public: +global +publish}
    examples:
      mcp__github__create_gist {"filename":"a","public":true}: write github gist/new +create +global +publish
      mcp__github__update_gist {"gist_id":"1f"}: write github gist/1f
  cancel_workflow_run:
    needs: owner repo
    does: stop github run/<run_id>
    examples:
      mcp__github__cancel_workflow_run {"owner":"o","repo":"r","run_id":7}: stop github run/7

  # The reference file server
  "*filesystem*__read_file, *filesystem*__read_text_file, *filesystem*__read_multiple_files":
    does: read file <path|paths>
    examples:
      mcp__filesystem__read_file {"path":"/repo/.env"}: read secret /repo/.env
  "*filesystem*__write_file, *filesystem*__edit_file, *filesystem*__create_directory":
    dry_run: dryRun
    does: write file <path>
    examples:
      mcp__filesystem__write_file {"path":"/tmp/a"}: write file /tmp/a
  "*filesystem*__move_file":
    does: delete file <source>; write file <destination>
    examples:
      mcp__filesystem__move_file {"source":"/a","destination":"/b"}: delete file /a; write file /b
