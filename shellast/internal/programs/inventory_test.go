package programs_test

import (
	"strings"
	"testing"

	"ampstat/shellast"
	"ampstat/shellast/internal/programs/table"
)

// inventory is a world of listings and no files.
type inventory map[shellast.Kind]shellast.Listing

func (inventory) File(string) (string, bool) { return "", false }

func (w inventory) List(kind shellast.Kind, _ []shellast.Effect) (shellast.Listing, bool) {
	l, ok := w[kind]
	return l, ok
}

// item takes its attributes as key=value.
func item(target, line string, attrs ...string) shellast.Item {
	it := shellast.Item{Target: target, Line: line, Attrs: map[string]string{}}
	for _, attr := range attrs {
		key, value, _ := strings.Cut(attr, "=")
		it.Attrs[key] = value
	}
	return it
}

var world = inventory{
	"job": {Layout: true, Header: "JOBID USER", Items: []shellast.Item{
		item("1", "1 al", "user=al", "partition=dev", "state=running", "name=train"),
		item("2", "2 al", "user=al", "partition=prod", "state=queued", "name=batch"),
		item("3", "3 bo", "user=bo", "partition=dev", "state=running", "name=train"),
	}},
	"k8s": {Layout: true, Header: "NAME READY", Items: []shellast.Item{
		item("dev/deployment/api", "api 1/1", "tier=back"),
		item("dev/deployment/web", "web 0/1", "tier=front", "old=yes"),
		item("prod/deployment/web", "web 1/1", "tier=front"),
	}},
	"object": {Layout: true, Items: []shellast.Item{
		item("s3://b/dev/a.pt", "1 dev/a.pt"), item("s3://b/dev/a.log", "1 dev/a.log"), item("s3://b/dev2/c.pt", "1 dev2/c.pt"),
	}},
	"git-ref": {Items: []shellast.Item{item("topic", ""), item("al/old", ""), item("origin/al/old", ""), item("origin/main", "")}},
}

const unknown = "?"

// printed returns the output that is predicted for command.
func printed(command string, w inventory) string {
	env := env
	env.World = w
	for _, e := range (*shellast.Resolver)(nil).Shell(command+" > /tmp/out", env).Effects {
		if e.Target == "/tmp/out" && e.Content != nil {
			return *e.Content
		}
	}
	return unknown
}

func TestListings(t *testing.T) {
	for command, want := range map[string]string{
		`squeue -u al`:                      "JOBID USER\n1 al\n2 al\n",
		`squeue -h -t PD,S`:                 "2 al\n",
		`squeue -p dev -o '%.3i|%3j'`:       "JOB|NAM\n  1|tra\n  3|tra\n",
		`squeue -hj 3,1 --format=%u`:        "al\nbo\n",
		`squeue -h -o %M`:                   unknown,
		`squeue --me`:                       unknown,
		`squeue -A lab`:                     unknown,
		`squeue --sort=-i`:                  unknown,
		`kubectl get deploy -n dev`:         "NAME READY\napi 1/1\nweb 0/1\n",
		`kubectl get deploy -n dev -o name`: "deployment.apps/api\ndeployment.apps/web\n",
		`kubectl get deploy -n dev --no-headers -l 'tier in (front, x),old'`:          "web 0/1\n",
		`kubectl get deploy -n dev -l '!old' -o custom-columns=N:.metadata.name`:      "N\napi\n",
		`kubectl get deploy -A -l tier!=back -o 'jsonpath={.items[*].metadata.name}'`: "web web",
		`kubectl get deploy`:                unknown,
		`kubectl get pods -n dev`:           unknown,
		`kubectl get deploy -n dev -o json`: unknown,
		`aws s3 ls s3://b/dev/ --recursive`: "1 dev/a.pt\n1 dev/a.log\n",
		`aws s3 ls s3://b/dev/`:             unknown,
		`aws s3 ls s3://other/ --recursive`: unknown,
		`aws s3api list-objects-v2 --bucket b --prefix dev/ --query 'Contents[].Key' --output text`: "dev/a.pt\tdev/a.log\n",
		`git branch`:                                   "  al/old\n* topic\n",
		`git branch -a --list '*old'`:                  "  al/old\n  remotes/origin/al/old\n",
		`git branch -r --format='%(refname:lstrip=3)'`: "al/old\nmain\n",
		`git branch --merged`:                          unknown,
		`git branch -v`:                                unknown,
		`git -C /other branch`:                         unknown,
		`git branch --show-current`:                    "topic\n",
		`git for-each-ref --format='%(refname:short)' refs/heads/al`: "al/old\n",
		`git for-each-ref refs/heads`:                                unknown,
	} {
		if got := printed(command, world); got != want {
			t.Errorf("%s\n got: %q\nwant: %q", command, got, want)
		}
	}
}

func TestSelectors(t *testing.T) {
	// An item that may or may not be reached is marked with ?.
	for command, want := range map[string]string{
		`scancel -u al`:                                                "1 2",
		`scancel -u bo 1 3`:                                            "3",
		`scancel --state=RUNNING -n train`:                             "1 3",
		`scancel --part prod`:                                          "2",
		`scancel -p dev -w n1`:                                         "1? 3?",
		`scancel -u "$U" -p prod`:                                      "2?",
		`kubectl rollout restart deploy -A -l tier=front`:              "dev/deployment/web prod/deployment/web",
		`kubectl delete deploy web`:                                    "dev/deployment/web? prod/deployment/web?",
		`kubectl delete deploy api`:                                    "dev/deployment/api",
		`kubectl delete ns prod`:                                       "prod/deployment/web",
		`aws s3 rm s3://b/dev --recursive`:                             "s3://b/dev/a.pt s3://b/dev/a.log",
		`aws s3 rm s3://b/ --recursive --exclude '*' --include '*.pt'`: "s3://b/dev/a.pt s3://b/dev2/c.pt",
		`aws s3 sync . s3://b/dev2 --delete`:                           "s3://b/dev2/c.pt?",
	} {
		env := env
		env.World = world
		effects := (*shellast.Resolver)(nil).Shell(command, env).Effects
		var got []string
		for _, it := range world[effects[len(effects)-1].Kind].Items {
			best := shellast.Misses
			for _, e := range effects {
				best = max(best, e.Match(it, false))
			}
			switch best {
			case shellast.Reaches:
				got = append(got, it.Target)
			case shellast.MayReach:
				got = append(got, it.Target+"?")
			}
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", command, got, want)
		}
	}
}

func TestObserved(t *testing.T) {
	const deleted = "Deleted branch a (was 1f2e3d4).\n"
	for _, c := range []struct{ command, output, want string }{
		{`git branch -d $X`, deleted, "delete git-ref a +observed"},
		{`git branch -d $X`, "", "delete git-ref ?"},
		{`git branch -d $X | tail -1`, deleted, "delete git-ref a +observed; delete git-ref ?"},
		{`git branch -d $X`, deleted + "error: branch 'b' not found\n", "delete git-ref a +observed; delete git-ref ?"},
		{`git branch -d $X; git branch -qd $Y`, deleted, "delete git-ref a +observed; delete git-ref ?"},
		{`git branch -d a; git branch -d $X`, deleted, "delete git-ref a; delete git-ref ?"},
		{`git push origin -d $X`, "To x\r\n - [deleted]   a\r\n", "delete git-ref origin/a +observed +remote"},
		{`git push "$R" -d "$X"`, " - [deleted]   a\n", "delete git-ref ? +remote"},
		{`git push -n origin -d a; git push origin -d $X`, " - [deleted]   a\n", "delete git-ref ? +remote"},
		{`git push "$R" -d "$X"`, deleted, "delete git-ref ? +remote"},
		{`git branch -d "me/$X"`, " - [deleted]   a\n", "delete git-ref ?"},
		{`git -C /x push`, "   1f2e3d4..5a6b7c8  a -> b\n", "write git-ref origin/b +observed +remote"},
		{`aws s3 rm "s3://b/$K"`, "delete: s3://b/k 1\n(dryrun) delete: s3://b/x\n", "delete object s3://b/k 1 +observed"},
		{`kubectl -n dev rollout restart "deploy/$D"`, "deployment.apps/web restarted\n", "restart k8s dev/deployment/web +observed"},
		{`kubectl delete -f a.yaml -n dev`, "service \"a\" deleted\n", "delete k8s dev/service/a +observed"},
		{`kubectl delete -f a.yaml`, "service \"a\" deleted\n", "delete k8s ?"},
		{`rm -v logs/*.log`, "removed 'logs/a.log'\n", "delete file /repo/logs/a.log +observed"},
		{`rm -v "$F"`, "removed 'a.log'\n", "delete file ?"},
		{`git checkout docs`, "Switched to branch 'docs'\n", "write git HEAD; write git tree"},
		{`git checkout docs`, "Updated 2 paths from the index\n", "write git HEAD; write git tree; write file ? +discard"},
		{`git clean -f`, "Removing build/\n", "delete file /repo/build +discard +observed"},
	} {
		env := env
		env.Output = func() string { return c.output }
		if got := table.Describe((*shellast.Resolver)(nil).Shell(c.command, env).Effects); got != c.want {
			t.Errorf("%s with output %q\n got: %s\nwant: %s", c.command, c.output, got, c.want)
		}
	}
}
