package tiers

import (
	"strings"

	"ampstat/parse"
)

// Settings are permission settings. A nil one is no settings.
type Settings struct{}

// Load reads settings files.
func Load(files ...string) (*Settings, error) { return &Settings{}, nil }

// Route says where the client's local routing puts c under auto mode.
func (s *Settings) Route(c Call) Route {
	switch c.Tool {
	case "Read", "Grep", "Glob":
		return Route{ReadOnly, Pass, "read-tool", "The tool only reads."}
	case "Edit", "MultiEdit", "Write", "NotebookEdit":
		if len(c.Effects) > 0 && strings.HasPrefix(c.Effects[0].Target, c.Project+"/") {
			return Route{InProject, Pass, "project-edit", "It edits a file in the project."}
		}
	}
	return Route{Classified, Classify, "other-tool", "No shortcut applies."}
}

// Paper returns r under the paper's coarser rule, in which every shell call is Tier 3.
func Paper(c Call, r Route) Route {
	if c.Tool == "Bash" {
		r.Tier = Classified
	}
	return r
}

// WasReviewed says whether the classifier had a say in c, whose route is r.
func WasReviewed(r Route, c *parse.Call, serverReview bool) Review {
	if c.Mode == parse.Auto && r.Step == Classify {
		return Reviewed
	}
	return Unreviewed
}
