package kit

import (
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// Patch records what a unified diff changes in dir, with strip leading parts dropped from its paths.
func Patch(c *proc.Call, dir proc.Word, diff proc.Data, strip int) {
	found := false
	file := func(header string, strip int) proc.Word {
		name, _, _ := strings.Cut(strings.TrimRight(header, "\r\n"), "\t")
		parts := strings.SplitN(name, "/", strip+1)
		found = true
		if strings.HasPrefix(name, `"`) {
			return proc.Unknown(name, "the patch quotes the name")
		}
		return Under(dir, proc.Word{Text: parts[len(parts)-1], Certainty: effect.Exact, Via: "named in the patch"})
	}
	previous := ""
	renames := false // git has said that the current file gets a new name
	awaited := false // git has said that it is made or deleted, which for an empty file is all that it says
	for line := range strings.Lines(diff.Text) {
		old, paired := strings.CutPrefix(previous, "--- ")
		switch name, header := strings.CutPrefix(line, "+++ "); {
		case header && paired && strings.HasPrefix(name, "/dev/null"):
			c.Remove(file(old, strip), 0)
			awaited = false
		case header && paired:
			// Of x and x.new, it is x that gets patched.
			target := file(name, strip)
			if before := file(old, strip); !renames && before.Text != "" && !strings.HasPrefix(old, "/dev/null") && strings.HasPrefix(target.Text, before.Text) {
				target = before
			}
			c.Write(target, proc.Data{}, 0)
			awaited = false
		case strings.HasPrefix(line, "rename from "):
			c.Remove(file(line[len("rename from "):], 0), 0)
		case strings.HasPrefix(line, "rename to ") || strings.HasPrefix(line, "copy to "):
			_, name, _ := strings.Cut(line, " to ")
			c.Write(file(name, 0), proc.Data{}, 0)
			renames = true
		case strings.HasPrefix(line, "diff --git "):
			diff.Known, renames = diff.Known && !awaited, false
		case strings.HasPrefix(line, "new file mode ") || strings.HasPrefix(line, "deleted file mode "):
			awaited = true
		case strings.HasPrefix(line, "GIT binary patch") || strings.HasPrefix(line, "old mode "):
			diff.Known = false
		}
		previous = line
	}
	if !found || !diff.Known || awaited {
		c.Write(proc.Unknown("?", "the files that the patch changes are not known"), proc.Data{}, 0)
	}
}
