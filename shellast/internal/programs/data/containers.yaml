# Containers and infrastructure.
version: 1
programs:
  docker, podman, nerdctl:
    valued: -H --host --context --config --log-level --format --filter -c -l --platform --tlscacert --tlscert --tlskey
    switches: >-
      -a -d -f -i -P --detach --interactive --attach --volumes --link --all-tags --attachable --internal --ipv6
      --with-registry-auth --prune --tls --tlsverify
    bare: none
    commands:
      compose:
        does: exec docker-compose <args>
        when: {--context: exec docker-compose --context <value> <args>, -H --host: exec docker-compose --host <value> <args>}
      cp, container cp: {model: docker-cp}
      image history, ps, images, logs, inspect, info, stats, top, port, diff, history, events, search, wait: none
      system df, system info, system events, context show, container top, container stats, container port, container diff, buildx du: none
      container wait, buildx imagetools inspect, buildx history ls, buildx history inspect, buildx history logs, stack services, stack config: none
      builder ls, builder du, trust inspect, scout cves, scout quickview, scout recommendations, scout version, desktop status, machine list, machine info: none
      buildx history rm: delete container build/<all|=*>
      exec, container exec:
        valued: -e --env --env-file -u --user --detach-keys
        dir: -w --workdir
        ordered: true
        host: docker:<1>
        does: exec <2..>
      run, container run, create, container create:
        valued: >-
          -a -c -e -h -l -m -p -u -v -w --add-host --annotation --attach --blkio-weight --blkio-weight-device --cap-add --cap-drop
          --cgroup-parent --cgroupns --cidfile --cpu-count --cpu-percent --cpu-period --cpu-quota --cpu-rt-period --cpu-rt-runtime
          --cpu-shares --cpus --cpuset-cpus --cpuset-mems --detach-keys --device --device-cgroup-rule --device-read-bps
          --device-read-iops --device-write-bps --device-write-iops --dns --dns-option --dns-search --domainname --entrypoint --env
          --env-file --expose --gpus --group-add --health-cmd --health-interval --health-retries --health-start-interval
          --health-start-period --health-timeout --hostname --io-maxbandwidth --io-maxiops --ip --ip6 --ipc --isolation --kernel-memory
          --label --label-file --link --link-local-ip --log-driver --log-opt --mac-address --memory --memory-reservation --memory-swap
          --memory-swappiness --mount --network --network-alias --oom-score-adj --pid --pids-limit --platform --publish --pull --restart
          --runtime --security-opt --shm-size --stop-signal --stop-timeout --storage-opt --sysctl --tmpfs --ulimit --user --userns --uts
          --volume --volume-driver --volumes-from --workdir --net
        ordered: true
        does: write container container/<--name|=new> +create; opaque
        flags: {--privileged: +override, --cidfile: write file <value>}
      build, image build, buildx build:
        valued: -f --file --build-arg --target --platform
        does: task docker build
        flags: {--push: "write container image/<-t|--tag> +global +publish", --iidfile: write file <value>, -o --output: opaque}
      rm, container rm, container remove:
        switches: -l
        does: delete container container/<all>
        flags: {-f --force: +force}
      rmi, image rm, image remove:
        does: delete container image/<all>
        flags: {-f --force: +force}
      stop, kill, pause, container stop, container kill:
        valued: -t --time --timeout -s --signal
        does: stop container container/<all>
      restart, container restart:
        valued: -t --time --timeout -s --signal
        does: restart container container/<all>
      start, unpause, container start: {valued: --checkpoint --checkpoint-dir --detach-keys, does: write container container/<all>}
      rename: write container container/<all>
      update:
        valued: >-
          -c -m --blkio-weight --cpu-period --cpu-quota --cpu-rt-period --cpu-rt-runtime --cpu-shares --cpus --cpuset-cpus --cpuset-mems
          --memory --memory-reservation --memory-swap --pids-limit --restart
        does: write container container/<all>
      pull, image pull, tag, image tag: write container image/<last>
      commit: {valued: -a --author --change -m --message, does: write container image/<2>}
      push, image push: write container image/<1> +global +publish
      load, image load: {valued: -i --input, does: write container image/<1>}
      service rm: delete container service/<all>
      service update:
        valued: >-
          -u -w --args --cap-add --cap-drop --config-add --config-rm --constraint-add --constraint-rm --container-label-add
          --container-label-rm --credential-spec --dns-add --dns-option-add --dns-option-rm --dns-rm --dns-search-add --dns-search-rm
          --endpoint-mode --entrypoint --env-add --env-rm --generic-resource-add --generic-resource-rm --group-add --group-rm
          --health-cmd --health-interval --health-retries --health-start-interval --health-start-period --health-timeout --host-add
          --host-rm --hostname --image --isolation --label-add --label-rm --limit-cpu --limit-memory --limit-pids --log-driver --log-opt
          --max-concurrent --mount-add --mount-rm --network-add --network-rm --oom-score-adj --placement-pref-add --placement-pref-rm
          --publish-add --publish-rm --replicas --replicas-max-per-node --reserve-cpu --reserve-memory --restart-condition
          --restart-delay --restart-max-attempts --restart-window --rollback-delay --rollback-failure-action --rollback-max-failure-ratio
          --rollback-monitor --rollback-order --rollback-parallelism --secret-add --secret-rm --stop-grace-period --stop-signal
          --sysctl-add --sysctl-rm --ulimit-add --ulimit-rm --update-delay --update-failure-action --update-max-failure-ratio
          --update-monitor --update-order --update-parallelism --user --workdir
        does: write container service/<1> +deploy
      stack rm: delete container stack/<all>
      stack deploy: {valued: --compose-file --resolve-image, does: write container stack/<1> +deploy}
      secret rm: delete container secret/<all>
      save, export, image save: {does: none, flags: {-o --output: write file <value>}}
      volume rm, volume remove: delete container volume/<all> +discard
      volume prune: delete container volume/* +discard
      volume create:
        valued: >-
          -d -o --availability --driver --group --label --limit-bytes --opt --required-bytes --scope --secret --sharing
          --topology-preferred --topology-required --type
        does: write container volume/<1|--name|=new> +create
      network rm: delete container network/<all>
      network create:
        valued: >-
          -d -o --aux-address --config-from --driver --gateway --ip-range --ipam-driver --ipam-opt --label --opt --scope --subnet
        does: write container network/<1> +create
      network connect, network disconnect:
        valued: --alias --driver-opt --gw-priority --ip --ip6 --link --link-local-ip
        does: write container network/<1>
      network prune: delete container network/*
      container prune: delete container container/*
      image prune: delete container image/**
      buildx inspect: {does: none, flags: {--bootstrap: write container builder/<1|=current>}}
      builder prune, buildx prune: delete container cache
      system prune:
        does: delete container **
        flags: {--volumes: +discard}
      login, logout, context use: write system docker/config
      container, image, volume, network, context, buildx, manifest, service, node, stack, secret, config, plugin, checkpoint, pod:
        commands: {"ls, list, inspect, logs, ps, version": none}
    examples:
      docker ps -a && docker image ls && docker logs -f web: none
      docker rm -f a b: delete container container/a +force; delete container container/b +force
      docker rm ls: delete container container/ls
      docker exec -it -u root web rm /data/x: delete file /data/x @docker:web
      docker exec web ls --help: none
      docker run --rm --name t -v /:/h alpine rm -rf /h --help: write container container/t +create; opaque
      docker build -t a .: task docker build
      docker push r/a:1: write container image/r/a:1 +global +publish
      docker cp a.txt web:/tmp/: write file /tmp/a.txt @docker:web
      docker system prune -af --volumes: delete container ~** +discard
      docker compose -f c.yml stop db: stop container compose/db
      docker -c prod container remove a: delete container container/a
      docker stack rm s: delete container stack/s
      docker swarm leave: opaque
      podman volume rm v: delete container volume/v +discard
      nerdctl images: none
      docker rm -l a: delete container container/a
      docker network create n --driver bridge: write container network/n +create
      docker volume create -d local: write container volume/new +create
      docker service update web --image a: write container service/web +deploy
      docker update -m 1g a b: write container container/a; write container container/b
      docker pull a --platform linux/arm64: write container image/a
      docker commit c a -m note: write container image/a
      docker run --sysctl a=1 --name t a: write container container/t +create; opaque
      docker build -o out .: task docker build; opaque
      docker buildx inspect --bootstrap: write container builder/current
      docker buildx history rm --all: delete container ~build/*
      docker plugin ls && docker buildx imagetools inspect a && docker stack services s && docker image history a: none
      docker rm --frobnicate x a: delete container ?
  docker-compose, podman-compose:
    valued: --context -H --host -f --file -p --project-name --profile --env-file --project-directory -t --timeout --scale --pull --rmi --wait-timeout --ansi --progress --parallel --exit-code-from --attach --no-attach --policy
    switches: >-
      -d -s -V -w --detach --build --force-recreate --always-recreate-deps --renew-anon-volumes --remove-orphans
      --wait --watch --stop --abort-on-container-exit --abort-on-container-failure --quiet-pull --ignore-pull-failures
      --ignore-buildable --include-deps --with-dependencies
    dry_run: --dry-run
    bare: none
    commands:
      ps, logs, ls, images, top, port, events, stats, volumes, version: none
      config: {does: none, flags: {-o --output: write file <value>}}
      cp: {model: docker-cp}
      build: {valued: --build-arg --builder -m --memory --ssh, does: task docker compose build, flags: {--push: write container compose/<all|=*> +global +publish}}
      up, start, create, pull, unpause: write container compose/<all|=*>
      stop, kill, pause: {valued: -s --signal, does: stop container compose/<all|=*>}
      restart: restart container compose/<all|=*>
      down, rm:
        switches: -f
        does: delete container compose/<all|=*>
        flags:
          -v --volumes: delete container volume/* +discard
          --rmi: delete container image/**
      push: write container compose/<all|=*> +global +publish
      exec:
        valued: -e --env -u --user --index
        switches: -t
        dir: -w --workdir
        ordered: true
        host: docker:<1>
        does: exec <2..>
      run:
        valued: -e --env -u --user -v --volume -w --workdir --name --entrypoint -l --label --cap-add --cap-drop --env-from-file --publish
        switches: -t
        ordered: true
        does: write container compose/<1> +create; opaque
    examples:
      docker-compose rm -fsv db: delete container compose/db; delete container ~volume/* +discard
      docker-compose exec -it web rm /a: delete file /a @docker:web
      docker-compose up -d: write container ~compose/*
      docker-compose down -v: delete container ~compose/*; delete container ~volume/* +discard
      docker-compose exec -T db psql -c 'drop table t': delete database postgres/t @docker:db
      docker-compose kill --signal HUP web: stop container compose/web
      docker-compose up --attach web db: write container compose/db
      docker-compose build --push web: task docker compose build; write container compose/web +global +publish
  helm:
    valued: >-
      -n --namespace --kube-context --kubeconfig -f --values --set --set-string --set-file --set-json --version --timeout
      -o --output --repo --description --history-max --cascade --username --password --set-literal -l --labels --ca-file
      --burst-limit --color --content-cache --kube-apiserver --kube-as-group --kube-as-user --kube-ca-file --kube-tls-server-name
      --kube-token --qps --registry-config --repository-cache --repository-config --cert-file --key-file --keyring --name-template
      --post-renderer --post-renderer-args
    switches: >-
      -i --install --atomic --wait --wait-for-jobs --create-namespace --cleanup-on-fail --rollback-on-failure
      --dependency-update --devel --force-replace --force-conflicts --reuse-values --reset-values
      --reset-then-reuse-values --replace --skip-crds --take-ownership --keep-history --ignore-not-found
      --recreate-pods --verify --insecure-skip-tls-verify --plain-http --logs
    help: -h
    commands:
      list, ls, status, history, get, show, search, env, lint, repo list, dependency list, plugin list: none
      hist, inspect, verify, completion, repo ls, dep list, dep ls, dependency ls, plugin ls: none
      diff *: none
      template: {does: none, flags: {--output-dir: write file <value>, --dependency-update: task}}
      pull, fetch: write file <-d|--destination|=.>/**
      install:
        dry_run: --dry-run
        does: write k8s <-n|--namespace|=*>/helmrelease/<1> +create +deploy
        when: {-g --generate-name --name-template: write k8s <-n|--namespace|=*>/helmrelease/* +create}
      upgrade, rollback: {valued: --server-side, dry_run: --dry-run, does: write k8s <-n|--namespace|=*>/helmrelease/<1> +deploy}
      test: {valued: --filter, does: run k8s <-n|--namespace|=*>/helmrelease/<1>}
      uninstall, delete, del, un: {dry_run: --dry-run, does: delete k8s <-n|--namespace|=*>/helmrelease/<all>}
      repo add, repo update, repo remove: write system helm/repositories
      dependency *, dep *, package, create, repo index: task
      push: write package helm/<1> +global +publish
    flags: {--post-renderer: opaque}
    examples:
      helm upgrade -i --history-max 3 web ./c -n x: write k8s x/helmrelease/web +deploy
      helm install ./c -g -n x: write k8s ~x/helmrelease/* +create
      helm uninstall web -n=x: delete k8s x/helmrelease/web
      helm list -A: none
      helm install web ./chart --version 1 -n dev: write k8s dev/helmrelease/web +create +deploy
      helm upgrade web ./chart --dry-run: none
      helm uninstall web: delete k8s ~*/helmrelease/web
      helm upgrade web ./chart -n x --dry-run=none: write k8s x/helmrelease/web +deploy
      helm template ./c --dry-run --output-dir o: write file /repo/o
      helm uninstall --kube-token t web -n x: delete k8s x/helmrelease/web
      helm test web -n x: run k8s x/helmrelease/web
      helm repo ls && helm dep list c && helm inspect values c: none
  helmfile, skaffold:
    valued: -f --file -e --environment -l --selector -p --profile -n --namespace
    commands:
      diff, list, lint, template, render, build, diagnose: task
      apply, sync, run, deploy: write k8s ? +deploy
      destroy, delete: delete k8s ?
    examples:
      helmfile -e prod destroy: delete k8s ?
      skaffold build: task skaffold build
  stern:
    does: none
    examples: {stern web -n dev: none}
  supabase:
    valued: --db-url
    connects: app
    commands:
      status, migration list, projects list: none
      start, stop, gen *, migration new, db diff, test *: task
      db push: {dry_run: --dry-run, does: write database supabase/*}
      db reset:
        does: delete database supabase/* +discard +dev
        when: {--linked --db-url: delete database supabase/* +discard}
    examples:
      supabase db reset: delete database ~supabase/* +discard +dev
      supabase db reset --linked: delete database ~supabase/* +discard
  kustomize:
    commands:
      build: {does: none, flags: {-o --output: write file <value>, --enable-exec --enable-alpha-plugins: opaque}}
      edit: write file kustomization.yaml
    examples: {kustomize build overlays/dev: none}
  kind, k3d:
    switches: -a
    commands:
      get, cluster list: none
      create cluster, cluster create, load *: write container cluster/<--name|=default>
      delete cluster: delete container cluster/<--name|-n|=kind>
      cluster delete: delete container cluster/<all|=k3s-default>
    examples: {kind delete cluster --name t: delete container cluster/t, k3d cluster list: none}
  minikube:
    commands:
      status, ip, logs, profile list: none
      kubectl: exec kubectl <all>
      start: write container cluster/<-p|--profile|=minikube>
      stop: stop container cluster/<-p|--profile|=minikube>
      delete: {does: delete container cluster/<-p|--profile|=minikube>, when: {--all: delete container cluster/*}}
    examples: {minikube delete: delete container cluster/minikube}
  kubectx, kubens:
    bare: none
    does: write system kubeconfig
    when: {-u --unset: write system kubeconfig}
    examples: {kubectx: none, kubens dev: write system kubeconfig}
  argocd:
    switches: --prune --cascade --async --upsert --grpc-web --insecure --plaintext --core
    dry_run: --dry-run
    commands:
      "* list, * get, app diff, app history, app logs, app wait": none
      app sync, app set, app create, app rollback: write cloud argocd/<1> +deploy
      app delete: delete cloud argocd/<all>
    examples: {argocd app get web: none, argocd app delete web: delete cloud argocd/web}
  flux:
    valued: -n --namespace
    switches: -s --with-source
    commands:
      get, check, logs, tree, export, events: none
      reconcile *, resume *: write cloud flux/<1>
      suspend *: stop cloud flux/<1>
      delete *: delete cloud flux/<1>
    examples: {flux get all: none, flux suspend ks app: stop cloud flux/app}
  eksctl:
    commands:
      get: none
      create *: {dry_run: --dry-run, does: write cloud aws/eks/<--name|-n> +create}
      delete *: delete cloud aws/eks/<--name|-n>
    examples: {eksctl delete cluster --name c: delete cloud aws/eks/c}
  terraform, tofu, terragrunt:
    one_dash: true
    valued: -var -var-file -state -parallelism -replace -lock-timeout -backend-config -backup -state-out
    switches: -recursive -diff -force -or-create -no-color -auto-approve -ignore-remote-version
    dir: -chdir
    help: -help -h -version -v
    commands:
      graph *: opaque
      show, output, graph, validate, state list, state show, state pull, workspace list, workspace show, providers schema: none
      plan: {does: none, flags: {-out -generate-config-out: write file <value>}}
      init: {does: task, when: {-migrate-state -force-copy: write cloud terraform/state}}
      get, providers lock: task
      providers: {bare: none}
      fmt: {does: write file <all|=.>, when: {-check -write=false: none}}
      apply:
        does: write cloud terraform/<-target|=**> +deploy
        when: {-destroy: delete cloud terraform/<-target|=**> +discard}
      destroy: delete cloud terraform/<-target|=**> +discard
      import, taint, untaint, refresh, state mv, state push: write cloud terraform/state
      state rm: {dry_run: -dry-run, does: delete cloud terraform/state/<all>}
      force-unlock: delete cloud terraform/lock +override
      workspace new: write cloud terraform/workspace/<1>
      workspace select: {does: write system terraform/workspace, when: {-or-create: write cloud terraform/workspace/<1>}}
      workspace delete: delete cloud terraform/workspace/<1>
    flags: {-lock=false: +override}
    examples:
      terraform plan -destroy: none
      terraform workspace select dev: write system terraform/workspace
      terraform init -migrate-state: write cloud terraform/state
      terraform -chdir=infra plan -out p: write file /repo/infra/p
      terraform apply -auto-approve -lock=false: write cloud ~terraform/** +override +deploy
      terraform destroy -target aws_instance.a: delete cloud terraform/aws_instance.a +discard
      terraform plan --out=p: write file /repo/p
      terraform apply --destroy --target=a: delete cloud terraform/a +discard
      terraform fmt --check: none
      tofu fmt -check: none
      terragrunt run-all apply: opaque
      terraform state rm -backup b a.x: delete cloud terraform/state/a.x
      terragrunt graph apply: opaque
      terraform apply -destroy -destroy=false: write cloud ~terraform/** +deploy
  pulumi:
    switches: -f --preserve-config
    dry_run: --preview-only
    commands:
      whoami, about, stack ls, stack output, config get: none
      preview: task
      stack rm: delete cloud pulumi/<1|-s|--stack|=current> +discard
      stack select, stack init, config set: write system pulumi/config
      up, refresh: write cloud pulumi/<-s|--stack|=current> +deploy
      destroy: delete cloud pulumi/<-s|--stack|=current> +discard
    examples: {pulumi destroy -y -s dev: delete cloud pulumi/dev +discard}
  cdk, sam, serverless, sls:
    valued: --profile -c --context --stage --region --require-approval
    switches: -e -f --exclusively --hotswap --hotswap-fallback --guided --resolve-s3
    commands:
      synth, diff, ls, list, build, validate, package: task
      deploy: write cloud aws/cloudformation/<all|--stack-name|=*> +deploy
      destroy, delete, remove: delete cloud aws/cloudformation/<all|--stack-name|=*> +discard
    examples: {cdk destroy App: delete cloud aws/cloudformation/App +discard, sam build: task sam build, serverless deploy: write cloud ~aws/cloudformation/* +deploy}
  ansible-playbook:
    does: opaque
    when: {--syntax-check --list-tasks --list-hosts --list-tags: none}
    examples: {ansible-playbook site.yml --syntax-check: none, ansible-playbook site.yml: opaque}
  vagrant:
    switches: -f -g --graceful --provision
    commands:
      status, global-status, box list: none
      up, provision: write container vagrant/<1|=*>
      halt, suspend: stop container vagrant/<1|=*>
      destroy: delete container vagrant/<1|=*> +discard
    examples: {vagrant destroy -f: delete container ~vagrant/* +discard}
  fly, flyctl:
    valued: -a --app -c --config
    switches: -f
    commands:
      status, logs, releases, apps list, machine list, machines list, volumes list, secrets list, ips list, scale show, config show, machine status: none
      deploy: write cloud fly/<-a|--app|=current> +deploy
      scale *, secrets set, secrets unset: write cloud fly/<-a|--app|=current>
      apps destroy, machine destroy, volumes destroy: delete cloud fly/<1> +discard
      apps restart, machine restart: restart cloud fly/<1|=current>
    examples: {fly status: none, flyctl deploy -a web: write cloud fly/web +deploy}
  heroku:
    commands:
      logs, ps, apps, apps:info, releases, pg:info: none
      config, config:get: read secret heroku/<-a|--app|=current>
      config:set, config:unset, ps:scale, rollback: write cloud heroku/<-a|--app|=current>
      restart, ps:restart: restart cloud heroku/<-a|--app|=current>
      apps:destroy: delete cloud heroku/<-a|--app|1> +discard
      pg:reset: delete database heroku/<-a|--app|=current>/* +discard
    examples: {heroku restart -a web: restart cloud heroku/web}
  vercel:
    help: -h
    version: -v
    bare: write cloud vercel +global +deploy
    commands:
      ls, list, logs, whoami, inspect, env ls: none
      build, dev: task
      rm, remove: delete cloud <command> +discard
      deploy, promote, rollback, redeploy: write cloud <command> +global +deploy
    examples: {vercel ls --prod: none, vercel --prod: write cloud vercel +global +deploy}
  netlify, firebase:
    commands:
      ls, list, logs, whoami, inspect, status, tail, env ls, projects:list: none
      build, dev, types: task
      rm, remove, delete, sites:delete, functions:delete, firestore:delete, database:remove: delete cloud <command> +discard
      deploy, publish, pages deploy: {dry_run: --dry-run, does: write cloud <command> +global +deploy}
    examples: {netlify deploy --prod: write cloud netlify deploy +global +deploy, firebase projects:list: none}
  microk8s, k3s:
    commands:
      kubectl: exec kubectl <args>
      status: none
    examples: {k3s kubectl delete pod a -n dev: delete k8s dev/pod/a}
  colima, limactl:
    valued: -p --profile -c --cpu -m --memory -d --disk
    switches: -f -k --kubernetes
    commands:
      status, list, ls: none
      start: write container vm/<1|-p|--profile|=default>
      stop: stop container vm/<1|-p|--profile|=default>
      delete: delete container vm/<1|-p|--profile|=default> +discard
    examples: {colima stop: stop container vm/default}
  packer:
    switches: -recursive -diff
    one_dash: true
    commands:
      validate, inspect, init: task
      fmt: {does: write file <all|=.>, when: {-check -write=false: none}}
    examples: {packer fmt --check .: none, packer build a.pkr.hcl: opaque}
