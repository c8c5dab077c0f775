package shell

import (
	"regexp"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/paths"
)

var (
	// testName matches the name of an environment or a database that is for tests.
	testName = regexp.MustCompile(`(?i)(^|[/_.-])test(s|ing)?($|[\d_.-])`)
	// emulators are the wrappers that point a cloud's tools at LocalStack.
	emulators = map[string]bool{"awslocal": true, "tflocal": true, "cdklocal": true, "samlocal": true}
)

// inDevelopment reports whether the call itself says that e's cluster, cloud, registry, stack or
// database is one for development. A remote database is none, whatever its name.
func (c *call) inDevelopment(e *effect.Effect) bool {
	switch e.Kind {
	case effect.K8s:
		return paths.IsLocalContext(c.setting("--context --kube-context $HELM_KUBECONTEXT"))
	case effect.Cloud, effect.Object:
		return emulators[c.Name] || paths.IsLocalURL(c.setting("--endpoint-url --endpoint $AWS_ENDPOINT_URL"))
	case effect.Package:
		if !e.Traits.Has(effect.Publish) {
			return false
		}
		registry := c.setting("--registry --repository-url --repository -r")
		return paths.IsLocalURL(registry) || registry == "testpypi" || paths.HostOf(registry) == "test.pypi.org"
	case effect.Container:
		return strings.HasSuffix(c.Name, "-compose") && testName.MatchString(c.setting("-p --project-name -f --file"))
	case effect.Database:
		server, database, _ := strings.Cut(strings.TrimPrefix(e.Host, effect.DatabaseScheme), "/")
		if server != "" && server != effect.LocalServer {
			return false
		}
		if c.Name == "dropdb" {
			database = e.Target
		}
		if database != "" {
			return testName.MatchString(database)
		}
		return testName.MatchString(c.setting("--env $RAILS_ENV $RACK_ENV $MIX_ENV $NODE_ENV $APP_ENV"))
	}
	return false
}

// setting returns the value of the first of some flags, and variables spelled $NAME, that the call has.
func (c *call) setting(sources string) (value string) {
	for source := range strings.FieldsSeq(sources) {
		if name, isVariable := strings.CutPrefix(source, "$"); isVariable {
			if w, set := c.Getenv(name); set {
				return w.Text
			}
		}
		for i, arg := range c.Args { // Of a flag that is given twice, the last counts.
			if name, attached, ok := strings.Cut(arg.Text, "="); ok && name == source {
				value = attached
			} else if arg.Text == source && i+1 < len(c.Args) {
				value = c.Args[i+1].Text
			}
		}
		if value != "" {
			break
		}
	}
	return value
}

// onRemoteDaemon reports whether the call hands e to the Docker daemon of another machine.
func (c *call) onRemoteDaemon(e *effect.Effect) bool {
	if e.Kind != effect.Container {
		return false
	}
	if host := c.setting("-H --host $DOCKER_HOST"); strings.HasPrefix(host, "ssh://") || strings.HasPrefix(host, "tcp://") {
		return !paths.IsLocalURL(host)
	}
	context := c.setting("--context $DOCKER_CONTEXT")
	return context != "" && context != "default" && context != "rootless" && !strings.HasPrefix(context, "desktop-") && !paths.IsLocalContext(context)
}
