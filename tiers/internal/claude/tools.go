package claude

import (
	"cmp"
	"strings"
)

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

var tools = byWord(map[Class]string{
	Bash:       "Bash",
	PowerShell: "PowerShell",
	Reader:     "Read Grep Glob LS NotebookRead LSP",
	Editor:     "Edit MultiEdit Write NotebookEdit",
	Agent:      "Agent Task SendMessage",
	Inert: `TodoWrite TodoRead TaskCreate TaskGet TaskList TaskUpdate
		EnterPlanMode ExitPlanMode exit_plan_mode`,
	Quiet: `AskUserQuestion CronCreate CronDelete CronList EndConversation ExitWorktree
		ListAgents ListMcpResourcesTool ReadMcpResourceTool PushNotification RemoteTrigger
		ReportFindings ScheduleWakeup SendUserFile TaskOutput TaskStop ToolSearch WaitForMcpServers
		BashOutput KillShell KillBash TeamCreate TeamDelete StructuredOutput AgentOutputTool
		SendUserMessage Sleep SubagentHandback ReadMcpResourceDirTool RefreshMcpTools ReadNotifications
		ProposeGoal ProposeSkills ShowOnboardingRolePicker OfferChromeSetup`,
	External: `Monitor WebFetch WebSearch Skill SlashCommand Workflow Artifact EnterWorktree
		ShareOnboardingGuide`,
})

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

// cmdlets gives PowerShell's cmdlets by their common aliases, in lower case.
var cmdlets = byWord(map[string]string{
	"remove-item": "rm ri del erase rd rmdir", "copy-item": "cp cpi copy", "move-item": "mv mi move",
	"rename-item": "ren rni", "new-item": "ni", "get-item": "gi", "set-item": "si", "invoke-item": "ii",
	"get-childitem": "ls dir gci", "get-content": "cat gc type", "add-content": "ac", "clear-content": "clc",
	"set-location": "cd sl chdir", "get-location": "pwd gl", "push-location": "pushd", "pop-location": "popd",
	"get-process": "ps gps", "stop-process": "kill spps", "start-process": "start saps",
	"invoke-webrequest": "iwr", "invoke-restmethod": "irm", "invoke-expression": "iex", "invoke-command": "icm",
	"select-string": "sls", "select-object": "select", "where-object": "where ?", "foreach-object": "foreach %",
	"write-output": "echo write", "tee-object": "tee",
})

// WithCmdlet returns a lower-case PowerShell command with its cmdlet's name in place of an alias.
func WithCmdlet(command string) string {
	name, _, _ := strings.Cut(command, " ")
	return cmp.Or(cmdlets[name], name) + command[len(name):]
}

// Set returns the set of the words in s.
func Set(s string) map[string]bool { return byWord(map[bool]string{true: s}) }

// byWord turns lists of words round, to give each word the key that it is listed under.
func byWord[K comparable](lists map[K]string) map[string]K {
	keys := map[string]K{}
	for key, list := range lists {
		for word := range strings.FieldsSeq(list) {
			keys[word] = key
		}
	}
	return keys
}
