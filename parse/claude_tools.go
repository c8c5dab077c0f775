package parse

var claudeEdit = editKeys{path: "file_path", old: "old_string", new: "new_string", all: "replace_all"}

var claudeTools = toolbox{
	"Bash":         {kind: OpShell, text: "command"},
	"Monitor":      {kind: OpShell, text: "command"},
	"PowerShell":   {kind: OpPowerShell, text: "command"},
	"Read":         {kind: OpRead, path: "file_path"},
	"NotebookRead": {kind: OpRead, path: "notebook_path"},
	"Write":        {kind: OpWrite, path: "file_path", text: "content"},
	"Edit":         {ops: claudeEdit.ops},
	"MultiEdit":    {ops: claudeEdit.ops},
	"NotebookEdit": {kind: OpEdit, path: "notebook_path"},
	"LSP":          {kind: OpSearch, path: "filePath"},
	"WebFetch":     {kind: OpFetch, text: "url"},
	"WebSearch":    {kind: OpFetch, text: "query"},
	"ExitWorktree": {ops: exitWorktree},

	"EnterWorktree":        {text: "makes or enters a git worktree"},
	"CronCreate":           {text: "schedules a prompt to run later"},
	"CronDelete":           {text: "removes a scheduled prompt"},
	"RemoteTrigger":        {text: "manages agents that run elsewhere"},
	"PushNotification":     {text: "sends a notification"},
	"SendUserFile":         {text: "sends a file"},
	"Artifact":             {text: "publishes a page"},
	"ShareOnboardingGuide": {text: "uploads a guide"},
	"TeamCreate":           {text: "sets up a team of agents"},
	"TeamDelete":           {text: "removes a team of agents"},
}.
	with(tool{kind: OpSearch, path: "path"}, "Grep Glob LS").
	with(tool{kind: OpInert, role: spawns}, "Agent Task Workflow").
	with(tool{kind: OpInert, role: asks}, "AskUserQuestion ExitPlanMode exit_plan_mode EnterPlanMode").
	with(tool{kind: OpInert}, `TodoWrite TodoRead TaskCreate TaskGet TaskList TaskUpdate TaskOutput AgentOutputTool BashOutput
		TaskStop KillBash KillShell ToolSearch Skill SlashCommand SendMessage SendUserMessage ListAgents CronList ScheduleWakeup Sleep
		ReportFindings StructuredOutput SubagentHandback EndConversation WaitForMcpServers ListMcpResourcesTool ReadMcpResourceTool`)

func exitWorktree(a arguments) []Op {
	if a.str("action") == "keep" {
		return []Op{{Kind: OpInert}}
	}
	return unknownOp("ExitWorktree may remove a git worktree and its branch")
}
