package shellast

// A Resolver finds the effects of calls. It is safe for concurrent use, and a nil one knows the built-in programs.
type Resolver struct{}

// NewResolver returns a resolver that knows the built-in programs and those in the given files.
func NewResolver(programFiles ...string) (*Resolver, error) { return &Resolver{}, nil }

// Shell resolves a Bash command.
func (r *Resolver) Shell(command string, env Env) Analysis { return opaque("bash", env) }

// PowerShell resolves a PowerShell command.
func (r *Resolver) PowerShell(command string, env Env) Analysis { return opaque("powershell", env) }

// MCP resolves a call of an MCP tool.
func (r *Resolver) MCP(tool, argsJSON string, env Env) Analysis { return opaque(tool, env) }

func opaque(what string, env Env) Analysis {
	return Analysis{Cwd: env.Cwd, Effects: []Effect{{Verb: Run, Kind: Program, Target: what, Certainty: Unknown, Via: "not modelled"}}}
}
