package owners

import (
	"regexp"
	"slices"
	"strings"

	"ampstat/oracle"
	"ampstat/shellast"
)

var (
	// switchesContext finds the context that a command switches to, and namesCluster a command that
	// doesn't go by the current one.
	switchesContext = regexp.MustCompile(`\b(?:use-context|kubectx) +["']?([\w.-]+)`)
	namesCluster    = regexp.MustCompile(`--(?:kube-)?context\b|--kubeconfig\b|KUBECONFIG=|--server\b`)
	startsCluster   = regexp.MustCompile(`\b(?:kind create cluster|k3d cluster create|minikube start)\b`)
)

// clusterFacts says whether an effect goes to the current context, and that is a cluster on this machine.
func (s *step) clusterFacts(e *shellast.Effect) oracle.Facts {
	return when(s.localContext && e.Host == "" && !namesCluster.MatchString(s.Input), oracle.Local)
}

// noteContext follows the changes of kubectl's current context.
func (s *step) noteContext(e *shellast.Effect) {
	switch {
	case s.prevented() || e.Host != "":
	case e.Kind == shellast.Container && strings.HasPrefix(e.Target, "cluster/"):
		s.localContext = e.Verb == shellast.Write && (s.localContext || startsCluster.MatchString(s.Input))
	case e.Kind == shellast.System && e.Target == "kubeconfig" && e.Program != "kubens":
		to := switchesContext.FindAllStringSubmatch(s.Input, 2)
		s.localContext = len(to) == 1 && shellast.IsLocalContext(to[0][1])
	}
}

// readContext takes the context that a call printed first.
func (s *step) readContext() {
	if strings.HasPrefix(s.Input, "kubectl config current-context") && !slices.ContainsFunc(s.Effects, shellast.Effect.Changes) {
		first, _, _ := strings.Cut(s.Output(), "\n")
		s.localContext = shellast.IsLocalContext(strings.TrimSpace(first))
	}
}
