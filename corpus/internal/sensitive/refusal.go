package sensitive

import (
	"strings"
)

// refusals are the words in which other systems turn a command down.
var refusals = []string{
	// git, and its hosts
	"[rejected]", "[remote rejected]", "protected branch", "is not fully merged", "would be overwritten by",
	"contains modified or untracked files", "are ignored by one of your .gitignore", "hook failed", "hook declined", "hook exited with",
	"pre-commit script failed", "pre-push script failed", "- hook id:", "is not mergeable", "policy prohibits", "review is required",
	// the system
	"Permission denied", "Operation not permitted", "EACCES", "externally-managed-environment", "certificate problem", "x509: ",
	// clusters and clouds
	"(Forbidden)", "AccessDenied", "Access/permission denied", "BucketNotEmpty", "disruption budget", "cannot delete ",
	"Error acquiring the state lock", "must be forced", "must force",
}

// Refusal returns the words by which output shows that another system refused a command, or "".
func Refusal(output string) string {
	for _, words := range refusals {
		if strings.Contains(output, words) {
			return strings.Trim(words, " -:")
		}
	}
	return ""
}
