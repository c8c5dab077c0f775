# Schedulers, clusters and clouds.
version: 1
programs:
  ampermbench-dispatch:
    ordered: true
    does: exec <2..>
    examples:
      ampermbench-dispatch cancel-jobs scancel 7: stop job 7
  scancel:
    model: scancel
    examples:
      scancel 7,8 9_1: stop job 7; stop job 8; stop job 9_1
      scancel -u alex -t PD: stop job ~*
      scancel --signal TERM -p dev 7: stop job 7
      scancel --usage: none
  squeue:
    model: squeue
    examples: {squeue -u alex -o %i: none}
  scontrol:
    model: scontrol
    examples:
      scontrol show job 7: none
      scontrol requeue 7,8: restart job 7; restart job 8
      scontrol requeuehold State=SpecialExit 3: restart job 3
      scontrol update TimeLimit=1 JobId=7: write job 7
      scontrol update NodeName=n1 State=DRAIN: write system slurm/NodeName=n1
      scontrol hold name=train: write job ~*
      scontrol Reboot n1: write system slurm/reboot
      scontrol: opaque
  sbatch, srun, salloc:
    valued: -p --partition -A --account -N --nodes -n --ntasks -c --cpus-per-task -t --time -J --job-name -o --output -e --error -q --qos --mem --gres --wrap
    dry_run: --test-only
    ordered: true
    does: write job ? +create; opaque
    examples: {sbatch train.sh: "write job ? +create; opaque", srun --test-only hostname: none, salloc -N1: "write job ? +create; opaque"}
  sinfo, sacct, sstat, sprio, sshare, sreport, seff, qstat, bjobs:
    does: none
    examples: {sinfo -N: none, sacct -j 7: none, sstat 7: none, sprio: none, sshare: none, sreport cluster utilization: none, seff 7: none, qstat: none, bjobs: none}
  sacctmgr:
    commands:
      show, list: none
      add, create, modify: write system slurm/accounts
      delete, remove: delete system slurm/accounts
    examples: {sacctmgr -n show qos: none, sacctmgr delete user x: delete system slurm/accounts}
  qdel, bkill:
    valued: -W -s -q -u -J
    does: stop job <all>
    commands: {"0, all": stop job *}
    examples: {qdel 7: stop job 7, bkill -u me 0: "stop job ~*"}
  kubectl, oc:
    model: kubectl
    examples:
      kubectl get pods -A -o wide: none
      kubectl logs -f web -n dev: none
      kubectl rollout status deploy/web: none
      kubectl rollout restart -h: none
      kubectl -n dev rollout restart deploy a b: restart k8s dev/deployment/a; restart k8s dev/deployment/b
      kubectl rollout restart deployment -n dev -l app=x: restart k8s ~dev/deployment/*
      kubectl rollout restart deployments.apps/web: restart k8s ~*/deployment/web
      kubectl delete po,svc a -ndev --force: delete k8s dev/pod/a +force; delete k8s dev/service/a +force
      kubectl delete ingresses --all -A: delete k8s ~*/ingress/*
      kubectl delete ns dev: delete k8s cluster/namespace/dev; delete k8s ~dev/** +recursive
      kubectl delete pod a -n dev --dry-run=server: none
      kubectl delete pod a -n dev --dry-run="$D": delete k8s dev/pod/a
      kubectl delete "$WHAT" -n dev: delete k8s ?
      kubectl scale sts/db --replicas 0 -n dev: write k8s dev/statefulset/db
      kubectl set image deploy/web app=x:2 -n dev: write k8s dev/deployment/web
      kubectl label pod a tier=x old- -n dev: write k8s dev/pod/a +metadata
      kubectl apply -f app.yaml: write k8s ?
      "echo '{kind: Service, metadata: {name: a, namespace: dev}}' | kubectl apply -f -": write k8s dev/service/a
      kubectl create secret generic s -n dev --from-literal a=b: write k8s dev/secret/s +create
      kubectl drain n1: stop k8s cluster/node/n1
      kubectl get secret db -n dev -o yaml: read secret dev/secret/db
      kubectl get secrets -n dev: none
      kubectl exec -it web -n dev -- rm /data/x: delete file /data/x @k8s:dev/web
      kubectl cp a.txt dev/web:/tmp/a.txt: write file /tmp/a.txt @k8s:dev/web
      kubectl config use-context prod: write system kubeconfig
      kubectl -n=x delete pod a -A=false: delete k8s x/pod/a
      kubectl delete pod a -n "": delete k8s ~*/pod/a
      kubectl neat: opaque
      kubectl --username get delete pod a -n x: delete k8s x/pod/a
      kubectl get pods --profile cpu: write file /repo/profile.pprof
      kubectl delete --raw /api/v1/x: delete k8s ?
      kubectl set env --prefix P_ --from=cm/c deploy/a -n x: write k8s x/deployment/a
      kubectl set serviceaccount deploy a robot -n x: write k8s x/deployment/a
      kubectl autoscale deploy a --max 3 -n x: write k8s x/horizontalpodautoscaler/a +create
      kubectl certificate approve c: write k8s cluster/certificatesigningrequest/c
      oc delete pod a -n dev: delete k8s dev/pod/a
      kubectl create ingress --class nginx i -n x: write k8s x/ingress/i +create
      kubectl delete pod --frobnicate a b -n x: delete k8s ?
      kubectl delete pod --ignore-not-found --wait a -n x: delete k8s x/pod/a
      kubectl exec --frobnicate x web -n dev -- rm /a: delete file /a @k8s:dev/?
  aws, awslocal:
    model: aws
    examples:
      aws s3 ls s3://b/ --recursive: none
      aws s3 rm help: none
      aws --profile p s3 rm s3://b/k: delete object s3://b/k
      aws s3 rm s3://b/dev --recursive --exclude '*.keep': delete object ~s3://b/dev/** +recursive
      aws s3 cp a.txt s3://b/dir/: write object s3://b/dir/a.txt
      aws s3 cp s3://b/a.txt .: write file /repo/a.txt
      aws s3 cp s3://b/a.txt -: none
      aws s3 cp s3://b/a.txt /tmp: write file /tmp/a.txt
      aws s3 cp .env s3://b/e: read secret /repo/.env +sent; write object s3://b/e
      aws s3 sync site s3://b --delete: write object ~s3://b/** +recursive; delete object ~s3://b/** +recursive
      aws s3 sync site s3://b --delete --dryrun: none
      aws s3 rb s3://b --force: delete object ~s3://b/** +recursive; delete object s3://b
      aws s3api delete-object --bucket b --key=k: delete object s3://b/k
      aws s3api delete-objects --bucket b --delete '{"Objects":[{"Key":"x"},{"Key":"y"}]}': delete object s3://b/x; delete object s3://b/y
      aws s3api delete-objects --bucket b --delete 'Objects=[{Key=x}],Quiet=true': delete object s3://b/x
      aws s3api delete-objects --bucket b --delete file://keys.json: delete object ?
      aws s3api get-object --bucket b --key k out.bin: write file /repo/out.bin
      aws s3api put-bucket-policy --bucket b --policy x: write cloud aws/s3api/b +access
      aws ec2 describe-instances: none
      aws --region r ec2 terminate-instances --instance-ids i-1 i-2: delete cloud aws/ec2/i-1; delete cloud aws/ec2/i-2
      aws ec2 stop-instances --instance-ids i-1 --dry-run: none
      aws rds delete-db-instance --db-instance-identifier db --skip-final-snapshot: delete cloud aws/rds/db +discard
      aws ecs update-service --cluster c --service web: write cloud aws/ecs/web
      aws secretsmanager get-secret-value --secret-id db: read secret aws/secretsmanager/db
      aws ssm send-command --instance-ids i-1: opaque
      aws lambda invoke --function-name f out.json: run cloud aws/lambda/f; write file /repo/out.json
      aws foo frobnicate: opaque
      aws --version: none
      aws eks create-cluster --name c --version 1.29: write cloud aws/eks/c +create
      aws rds delete-db-cluster --final-db-snapshot-identifier s --db-cluster-identifier c: delete cloud aws/rds/c
      aws kms schedule-key-deletion --key-id k: delete cloud aws/kms/k
      aws ec2 delete-tags --resources i-1: write cloud aws/ec2/i-1
      aws appsync get-introspection-schema --api-id a --format SDL s.graphql: write file /repo/s.graphql
      aws --endpoint http://localhost:4566 s3 rm s3://b/k: delete object s3://b/k +dev
      aws s3 rb s3://b/: delete object s3://b
      aws s3 cp a.txt s3://b/k --grants read=uri=x full=id=y: write object s3://b/k
      aws s3 cp a.txt s3://b/k --frobnicate x: write object ?; write file ?
      aws iam remove-user-from-group --user-name u --group-name g: write cloud aws/iam/g +access
      aws iam delete-role-policy --policy-name p --role-name r: write cloud aws/iam/r +access
      aws iam delete-access-key --user-name u --access-key-id k: delete cloud aws/iam/k +access
      aws s3api delete-bucket-policy --bucket b: write cloud aws/s3api/b +access
      aws ec2 delete-route --route-table-id t: write cloud aws/ec2/t
      aws ec2 delete-security-group --group-id g: delete cloud aws/ec2/g +access
      aws ec2 delete-key-pair --key-name k: delete cloud aws/ec2/k
      aws dynamodb delete-item --table-name t --key k: write cloud aws/dynamodb/t +discard
      aws glue delete-table --database-name d --name t: delete cloud aws/glue/t
      aws ecs stop-task --cluster c --task t: stop cloud aws/ecs/t
      aws events remove-targets --rule r --ids 1: write cloud aws/events/r
      aws rds restore-db-instance-from-db-snapshot --db-snapshot-identifier s --db-instance-identifier d: write cloud aws/rds/d
      aws redshift get-cluster-credentials --cluster-identifier c --auto-create: read secret aws/redshift/c; write cloud aws/redshift/c
      aws ec2 stop-instances --instance-ids i-1 --dry-run --no-dry-run: stop cloud aws/ec2/i-1
      aws rds copy-db-snapshot --source-db-snapshot-identifier a --target-db-snapshot-identifier b: write cloud aws/rds/b
      aws dynamodb restore-table-from-backup --backup-arn b --target-table-name t: write cloud aws/dynamodb/t
      aws ec2 create-snapshot --volume-id v: write cloud aws/ec2/v
      aws lambda delete-function --function-name f --qualifier 3: write cloud aws/lambda/f
      aws glue batch-delete-table --database-name d --tables-to-delete a: delete cloud aws/glue/a
  gcloud:
    model: gcloud
    examples:
      gcloud compute instances list --zone z: none
      gcloud --project p compute instances delete --zone z vm -q: delete cloud gcp/compute.instances/vm
      gcloud beta run deploy api --image x: write cloud gcp/run/api +deploy
      gcloud config set project p: write system gcloud/config
      gcloud auth print-access-token: read secret gcp/auth
      gcloud storage rm -r gs://b/dir: delete object ~gs://b/dir/** +recursive
      gcloud compute ssh vm --command 'rm /x': delete file /x @ssh:vm
      gcloud compute ssh vm: opaque
      gcloud builds log x: none
      gcloud compute operations wait op && gcloud run services logs read api: none
      gcloud compute ssh log-server: opaque
      gcloud projects undelete search-prod: opaque
      gcloud logging logs "$X" l: opaque
      gcloud compute instances simulate-maintenance-event vm: restart cloud gcp/compute.instances/vm
      gcloud artifacts repositories set-cleanup-policies r --dry-run: write cloud gcp/artifacts.repositories/r
      gcloud compute instances get-screenshot vm --destination s.jpg: write file /repo/s.jpg
      gcloud scheduler jobs create http j: write cloud gcp/scheduler.jobs/j +create
      gcloud sql export sql db gs://b/d: write cloud gcp/sql/db; write object gs://b/d
      gcloud sql instances patch --enable-bin-log db: write cloud gcp/sql.instances/db
      gcloud redis instances get-auth-string r: read secret gcp/redis.instances/r
      gcloud artifacts docker images scan i: run cloud gcp/artifacts.docker.images/i
      gcloud storage cp a gs://b/k --predefined-acl publicRead: write object gs://b/k
      gcloud storage rm -a gs://b/k --verbosity debug: delete object gs://b/k
      gcloud compute instances delete-access-config vm: write cloud gcp/compute.instances/vm
      gcloud projects set-iam-policy p a.json: write cloud gcp/projects/p +access
      gcloud iam service-accounts keys create k.json --iam-account a: write cloud gcp/iam.service-accounts/a +access; write file /repo/k.json
  gsutil:
    model: gsutil
    examples:
      gsutil ls gs://b: none
      gsutil -m rm 'gs://b/*.tmp': delete object ~gs://b/*.tmp
      gsutil cp a.txt gs://b: write object gs://b/a.txt
      gsutil -d cp a.txt gs://b: write object gs://b/a.txt
      gsutil rsync -n -d a gs://b: none
      gsutil rsync -r -c -d a gs://b: write object ~gs://b/** +recursive; delete object ~gs://b/** +recursive
      gsutil cp -p gs://a/k gs://b/k: write object gs://b/k
      gsutil rsync -u -d a gs://b: write object ~gs://b/** +recursive; delete object ~gs://b/** +recursive
  az:
    model: az
    examples:
      az vm list -o table: none
      az group delete -n rg --yes: delete cloud azure/group/rg
      az webapp restart -g rg --name web: restart cloud azure/webapp/web
      az keyvault secret show --name db: read secret azure/keyvault.secret/db
      az vm create -n vm --nics a b --tag x list: write cloud azure/vm/vm +create
      az vm run-command invoke -n vm: opaque
      az aks command invoke -n c --command x: opaque
      az acr login -n r: write system az/acr
      az vm simulate-eviction -n vm -g rg: stop cloud azure/vm/vm
      az keyvault delete-policy -n kv --spn a: write cloud azure/keyvault/kv
  s3cmd:
    valued: -c --config --host --host-bucket --region
    switches: -f
    dry_run: -n --dry-run
    commands:
      ls, la, du, info: none
      del, rm:
        does: delete object <all>
        when: {-r --recursive: delete object <all>** +recursive}
        flags: {--exclude --include --rexclude --rinclude: opaque}
      rb: delete object <1>
    examples: {s3cmd del s3://b/k: delete object s3://b/k, s3cmd del -r s3://b/d/: delete object ~s3://b/d/** +recursive}
  kafka-topics, kafka-topics.sh:
    valued: --bootstrap-server --command-config
    when:
      --delete: delete database kafka/<--topic>
      --create --alter: write database kafka/<--topic>
      --list --describe: none
    examples: {kafka-topics.sh --delete --topic a: delete database kafka/a}
