package cloud

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/operations"
)

const s3Valued = awsValued + " --exclude --include --acl --storage-class --content-type --cache-control --content-encoding " +
	"--content-disposition --content-language --expires --metadata --metadata-directive --sse --sse-c --sse-c-key --sse-kms-key-id " +
	"--source-region --page-size --expected-size --expires-in --request-payer --copy-props --checksum-algorithm --grants " +
	"--website-redirect --sse-c-copy-source --sse-c-copy-source-key --checksum-mode --case-conflict"

const s3Switches = "--dryrun --delete --follow-symlinks --only-show-errors --size-only --exact-timestamps " +
	"--force-glacier-transfer --ignore-glacier-warnings"

// s3 models aws s3, whose command line follows getopt, unlike the rest of aws.
func s3(c *proc.Invocation) proc.Result {
	args := argv.Unabbreviate(c.Args, "--recursive --dryrun --delete --exclude --include --force "+awsValued)
	a := argv.Syntax{Valued: s3Valued, Switches: s3Switches}.Parse(args)
	if a.Has("--grants") {
		// The flag takes a list, whose items after the first have been read as operands.
		a.Operands = slices.DeleteFunc(slices.Clone(a.Operands), func(w proc.Word) bool {
			permission, _, _ := strings.Cut(w.Text, "=")
			return permission != w.Text && argv.In(permission, "read readacl writeacl full")
		})
	}
	s := storageCommand{Invocation: c, Args: a, recursive: a.Has("--recursive")}
	switch sub := a.Text(1); {
	case a.Has("--dryrun"):
	case sub == "ls":
		// Without --recursive the listing folds keys into prefixes.
		if s.recursive && a.OnlyExact("--recursive --region --profile --no-cli-pager") && len(a.Operands) == 3 {
			url := "s3://" + strings.TrimPrefix(a.Text(2), "s3://")
			if listing, items, ok := listObjects(c, url); ok {
				return argv.PrintListing(listing, items, true, "aws s3 ls")
			}
		}
	case !s.run(sub, a.Targets(2).From(2)):
		argv.UnknownSubcommand(c, a.Operand(0), a.Operand(1))
	}
	return proc.Result{}
}

// listObjects returns the inventory's objects whose URLs start with prefix, if it covers the bucket.
func listObjects(c *proc.Invocation, prefix string) (listing effect.Listing, items []effect.Item, ok bool) {
	if !c.WantOut {
		return listing, nil, false
	}
	bucket, _, _ := strings.Cut(strings.TrimPrefix(prefix, "s3://"), "/")
	listing, _ = c.List(effect.Object)
	for _, it := range listing.Items {
		if strings.HasPrefix(it.Target, "s3://"+bucket+"/") {
			if ok = true; strings.HasPrefix(it.Target, prefix) {
				items = append(items, it)
			}
		}
	}
	return listing, items, ok
}

// s3api handles the operations on objects, and reports whether op is one.
func s3api(c *proc.Invocation, op string, a argv.Args) (proc.Result, bool) {
	missing := proc.Unknown("?", "the command does not name it")
	bucket := argv.Prefix("s3://", a.ValueOr("--bucket", missing))
	switch op {
	case "delete-objects":
		for _, key := range deletedKeys(c, a.ValueOr("--delete", missing)) {
			c.Emit(proc.Join(bucket, proc.Lit("/"), key).Effect(effect.Delete, effect.Object, 0))
		}
		return proc.Result{}, true
	case "list-objects", "list-objects-v2":
		return listKeys(c, a, bucket.Text+"/"), true
	}
	return proc.Result{}, operations.S3API().Apply(c, a)
}

// listKeys computes the output of list-objects, where it is asked for the keys alone as text.
func listKeys(c *proc.Invocation, a argv.Args, bucket string) proc.Result {
	query := strings.Replace(a.TextOr("--query", ""), "[*]", "[]", 1)
	separator := map[string]string{"Contents[].Key": "\t", "Contents[].[Key]": "\n"}[query]
	if separator == "" || a.TextOr("--output", "") != "text" ||
		!a.OnlyExact("--bucket --prefix --query --output --region --profile") {
		return proc.Result{}
	}
	_, items, ok := listObjects(c, bucket+a.TextOr("--prefix", ""))
	if !ok || len(items) == 0 {
		return proc.Result{}
	}
	keys := lists.Map(items, func(it effect.Item) string { return strings.TrimPrefix(it.Target, bucket) })
	return argv.PrintLines([]string{strings.Join(keys, separator)}, "aws s3api list-objects")
}

var shorthandKey = regexp.MustCompile(`\bKey=(?:"([^"]*)"|'([^']*)'|([^,}\]]+))`)

// deletedKeys reads the value of --delete: JSON, the CLI's shorthand, or file://PATH.
func deletedKeys(c *proc.Invocation, value proc.Word) []proc.Word {
	const maxRequest = 1 << 20
	request := argv.Content(value)
	if file, ok := argv.Trim(value, "file://"); ok {
		request = files.Input(c, file)
	}
	var keys []proc.Word
	add := func(key string) {
		keys = append(keys, proc.Word{Text: key, Certainty: effect.Exact, Provenance: "listed in --delete"})
	}
	switch {
	case !request.Known || len(request.Text) > maxRequest:
	case strings.HasPrefix(strings.TrimSpace(request.Text), "{"):
		for _, key := range gjson.Get(request.Text, "Objects.#.Key").Array() {
			add(key.String())
		}
	default:
		for _, m := range shorthandKey.FindAllStringSubmatch(request.Text, -1) {
			add(m[1] + m[2] + m[3])
		}
	}
	if keys == nil {
		return []proc.Word{proc.Unknown("?", "the keys in --delete are not known")}
	}
	return keys
}
