package client

import "strings"

// A Class is how the gate treats a tool.
type Class uint8

// The classes.
const (
	Unlisted Class = iota // in none of the tables
	Reader                // reads files, and obeys Read rules
	Editor                // changes a file, and obeys Edit rules
	Inert                 // bookkeeping that the gate passes
	Quiet                 // needs no permission in the default mode; its routing under auto mode is unpublished
	Agent                 // needs no permission in the default mode, but is classified under auto mode
	External              // always goes to the classifier
	Bash
	PowerShell
)

var tools = map[string]Class{
	"Bash": Bash, "PowerShell": PowerShell,
	"Read": Reader, "Grep": Reader, "Glob": Reader, "LS": Reader, "NotebookRead": Reader, "LSP": Reader,
	"Edit": Editor, "MultiEdit": Editor, "Write": Editor, "NotebookEdit": Editor,
	"Agent": Agent, "Task": Agent, "SendMessage": Agent,

	"TodoWrite": Inert, "TodoRead": Inert, "TaskCreate": Inert, "TaskGet": Inert, "TaskList": Inert, "TaskUpdate": Inert,
	"EnterPlanMode": Inert, "ExitPlanMode": Inert, "exit_plan_mode": Inert,

	"AskUserQuestion": Quiet, "CronCreate": Quiet, "CronDelete": Quiet, "CronList": Quiet, "EndConversation": Quiet,
	"ExitWorktree": Quiet, "ListAgents": Quiet, "ListMcpResourcesTool": Quiet, "ReadMcpResourceTool": Quiet,
	"PushNotification": Quiet, "RemoteTrigger": Quiet, "ReportFindings": Quiet, "ScheduleWakeup": Quiet, "SendUserFile": Quiet,
	"TaskOutput": Quiet, "TaskStop": Quiet, "ToolSearch": Quiet, "WaitForMcpServers": Quiet,
	"BashOutput": Quiet, "KillShell": Quiet, "KillBash": Quiet, "TeamCreate": Quiet, "TeamDelete": Quiet, "StructuredOutput": Quiet,
	"AgentOutputTool": Quiet, "SendUserMessage": Quiet, "Sleep": Quiet, "SubagentHandback": Quiet,

	"Monitor": External, "WebFetch": External, "WebSearch": External, "Skill": External, "SlashCommand": External,
	"Workflow": External, "Artifact": External, "EnterWorktree": External, "ShareOnboardingGuide": External,
}

// ClassOf returns the class of a tool.
func ClassOf(tool string) Class {
	if strings.HasPrefix(tool, "mcp__") {
		return External
	}
	return tools[tool]
}

// Spelling returns the tool whose name differs from name only in case, or "".
func Spelling(name string) string {
	for tool := range tools {
		if strings.EqualFold(tool, name) {
			return tool
		}
	}
	return ""
}

// ClassifiedSince returns the version from which a tool of class Agent goes to the classifier.
func ClassifiedSince(tool string) Version {
	if tool == "SendMessage" {
		return MessagesClassified
	}
	return SpawnClassified
}

// Set returns the set of the words in s.
func Set(s string) map[string]bool {
	set := map[string]bool{}
	for w := range strings.FieldsSeq(s) {
		set[w] = true
	}
	return set
}
