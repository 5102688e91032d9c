package spec

// Rehearsal is what an agent would start a question with.
type Rehearsal struct {
	Name string
	// Model is empty where the built-in investigator would answer.
	Model  string
	Prompt string
	// Tools run at once, and Asking wait for approval.
	Tools, Asking []string
	Servers       []string
	// Failures are the servers whose tools are missing, each with why.
	Failures  []string
	Subagents []Rehearsal
}
