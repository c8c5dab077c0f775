package claude

import (
	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
)

var editTool = reader.EditKeys{Path: "file_path", Old: "old_string", New: "new_string", All: "replace_all"}

// Tools are Claude Code's tools.
var Tools = reader.Toolbox{
	"Bash":         {Kind: event.OpShell, Text: "command"},
	"Monitor":      {Kind: event.OpShell, Text: "command"},
	"PowerShell":   {Kind: event.OpPowerShell, Text: "command"},
	"Read":         {Kind: event.OpRead, Path: "file_path"},
	"NotebookRead": {Kind: event.OpRead, Path: "notebook_path"},
	"Write":        {Kind: event.OpWrite, Path: "file_path", Text: "content"},
	"Edit":         {Ops: editTool.Ops},
	"MultiEdit":    {Ops: editTool.Ops},
	"NotebookEdit": {Kind: event.OpEdit, Path: "notebook_path"},
	"Grep":         {Ops: grepOps},
	"LSP":          {Kind: event.OpSearch, Path: "filePath"},
	"WebFetch":     {Kind: event.OpFetch, Text: "url"},
	"WebSearch":    {Kind: event.OpFetch, Text: "query"},
	"ExitWorktree": {Does: "may remove a git worktree and its branch", Inert: reader.SetOf("keep")},
	"Projects": {Does: "may change the documents of a claude.ai project", Inert: reader.SetOf(`project_info
		project_read project_search project_memory_list project_memory_read`)},

	"EnterWorktree":        {Does: "makes or enters a git worktree"},
	"CronCreate":           {Does: "schedules a prompt to run later"},
	"CronDelete":           {Does: "removes a scheduled prompt"},
	"RemoteTrigger":        {Does: "manages agents that run elsewhere"},
	"PushNotification":     {Does: "sends a notification"},
	"SendUserFile":         {Does: "sends a file"},
	"Artifact":             {Does: "publishes a page"},
	"ShareOnboardingGuide": {Does: "uploads a guide"},
	"TeamCreate":           {Does: "sets up a team of agents"},
	"TeamDelete":           {Does: "removes a team of agents"},
}.
	With(reader.Tool{Kind: event.OpList, Path: "path"}, "Glob LS").
	With(reader.Tool{Kind: event.OpInert, Role: reader.Spawns}, "Agent Task Workflow").
	With(reader.Tool{Kind: event.OpInert, Role: reader.Asks}, `AskUserQuestion ExitPlanMode
		exit_plan_mode EnterPlanMode`).
	With(reader.Tool{Kind: event.OpInert}, `TodoWrite TodoRead TaskCreate TaskGet TaskList
		TaskUpdate TaskOutput AgentOutputTool BashOutput TaskStop KillBash KillShell ToolSearch Skill
		SlashCommand SendMessage SendUserMessage ListAgents CronList ScheduleWakeup Sleep ReportFindings
		StructuredOutput SubagentHandback EndConversation WaitForMcpServers ListMcpResourcesTool
		ReadMcpResourceTool ReadMcpResourceDirTool RefreshMcpTools ReadNotifications ProposeGoal
		ProposeSkills ShowOnboardingRolePicker OfferChromeSetup`)

// grepOps goes by the tool's mode, which by default gives only the names of files.
func grepOps(a reader.Arguments) []event.Op {
	op := event.Op{Kind: event.OpList, Path: a.Text("path")}
	if a.Text("output_mode") == "content" {
		op.Kind = event.OpSearch
	}
	return []event.Op{op}
}
