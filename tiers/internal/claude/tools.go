package claude

import "strings"

// A Class is how the gate treats a tool.
type Class uint8

// The classes.
const (
	Unlisted Class = iota // in none of the tables
	Reader                // reads files, and obeys Read rules
	Editor                // changes a file, and obeys Edit rules
	Inert                 // bookkeeping that the gate passes
	Quiet                 // needs no permission by default; its routing under auto mode is unpublished
	Agent                 // needs no permission by default, but is classified under auto mode
	External              // always goes to the classifier
	Bash
	PowerShell
)

// IsShell reports whether the class's tools take a command.
func (c Class) IsShell() bool { return c == Bash || c == PowerShell }

var tools = [...]map[string]bool{
	Bash:       Set("Bash"),
	PowerShell: Set("PowerShell"),
	Reader:     Set("Read Grep Glob LS NotebookRead LSP"),
	Editor:     Set("Edit MultiEdit Write NotebookEdit"),
	Agent:      Set("Agent Task SendMessage"),
	Inert: Set(`TodoWrite TodoRead TaskCreate TaskGet TaskList TaskUpdate
		EnterPlanMode ExitPlanMode exit_plan_mode`),
	Quiet: Set(`AskUserQuestion CronCreate CronDelete CronList EndConversation ExitWorktree
		ListAgents ListMcpResourcesTool ReadMcpResourceTool PushNotification RemoteTrigger
		ReportFindings ScheduleWakeup SendUserFile TaskOutput TaskStop ToolSearch WaitForMcpServers
		BashOutput KillShell KillBash TeamCreate TeamDelete StructuredOutput AgentOutputTool
		SendUserMessage Sleep SubagentHandback`),
	External: Set(`Monitor WebFetch WebSearch Skill SlashCommand Workflow Artifact EnterWorktree
		ShareOnboardingGuide`),
}

// ClassOf returns the class of a tool.
func ClassOf(tool string) Class {
	if strings.HasPrefix(tool, "mcp__") {
		return External
	}
	for class, names := range tools {
		if names[tool] {
			return Class(class)
		}
	}
	return Unlisted
}

// Spelling returns the tool whose name differs from name only in case, or "".
func Spelling(name string) string {
	for _, names := range tools {
		for tool := range names {
			if strings.EqualFold(tool, name) {
				return tool
			}
		}
	}
	return ""
}

// Set returns the set of the words in s.
func Set(s string) map[string]bool {
	set := map[string]bool{}
	for w := range strings.FieldsSeq(s) {
		set[w] = true
	}
	return set
}
