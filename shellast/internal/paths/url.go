package paths

import "strings"

// HostOf returns the host of a URL, in lower case and without its port. The URL may lack its
// scheme, and may have unknown parts.
func HostOf(url string) string {
	if _, rest, ok := strings.Cut(url, "://"); ok {
		url = rest
	}
	if i := strings.IndexAny(url, "/?#"); i >= 0 {
		url = url[:i]
	}
	url = url[strings.LastIndexByte(url, '@')+1:]
	if i := strings.LastIndexByte(url, ':'); i > strings.LastIndexByte(url, ']') {
		url = url[:i]
	}
	return strings.ToLower(url)
}

// IsLocalURL reports whether a URL, or a bare host, names this machine.
func IsLocalURL(url string) bool {
	switch host := HostOf(url); host {
	case "localhost", "0.0.0.0", "[::1]", "host.docker.internal":
		return true
	default:
		loopback := strings.HasPrefix(host, "127.") && strings.Trim(host, "0123456789.") == ""
		return loopback || strings.HasSuffix(host, ".localhost") || strings.HasSuffix(host, ".test")
	}
}

// IsLocalContext reports whether a context of kubectl's has a name that kind, minikube or their kin
// give to a cluster on the user's machine.
func IsLocalContext(name string) bool {
	switch name {
	case "minikube", "docker-desktop", "rancher-desktop", "orbstack", "colima", "microk8s":
		return true
	}
	return strings.HasPrefix(name, "kind-") || strings.HasPrefix(name, "k3d-")
}
