package effect

import (
	"cmp"
	"strings"
)

// The host of an effect on a database is db:SERVER/DATABASE, where either part may be left out.
const (
	DatabaseScheme = "db:"
	LocalServer    = "localhost"
)

// Local reports whether e's target is on the machine that the session ran on, as far as the call
// says.
func (e Effect) Local() bool {
	_, local := localDatabase(e.Host)
	return local || e.Host == ""
}

// localDatabase returns /DATABASE, or "", if host is a database server on the caller's machine.
func localDatabase(host string) (string, bool) {
	address, isDatabase := strings.CutPrefix(host, DatabaseScheme)
	server, _, _ := strings.Cut(address, "/")
	return address[len(server):], isDatabase && (server == "" || server == LocalServer)
}

// HostSeenFrom returns the host of an effect whose command runs on caller and names the host
// named. Either may be "".
func HostSeenFrom(caller, named string) string {
	if database, local := localDatabase(named); local && caller != "" {
		return caller + database
	}
	return cmp.Or(named, caller)
}
