// Package driver is the contract between the loop and whatever steers it: the
// built-in investigator or a model.
package driver

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/plan"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Driver decides, from the run so far, to call tools or to conclude. One
// Driver serves one run.
type Driver interface {
	Next(ctx context.Context, run *Run) (Move, error)
}

// Run is the run so far. Drivers only read it.
type Run struct {
	Person   record.Person
	Holdings store.Holdings
	Now      time.Time
	Question string
	// Attached is what came with the question. It is data.
	Attached []string
	// Prompt is the agent's own instructions, and Format the JSON Schema of its answer, if it has one.
	Prompt, Format string
	// Appointments are all that are not cancelled.
	Appointments record.Appointments
	// Plan is the appointment, goal or experiment that Islet read in the question, if any.
	Plan plan.Reading
	// Earlier is the conversation before this question, oldest first.
	Earlier []casefile.Run
	// Memories are the active ones that recall found.
	Memories []casefile.Memory
	// Heard is the parts of the question that have been remembered, or drafted as entries.
	Heard []string
	// Tools are those on offer, the loop's own included.
	Tools []belt.Tool
	// Seeds are open hypotheses from earlier work, with which Belief starts.
	Seeds  []casefile.Hypothesis
	Belief casefile.Belief
	// Rounds are this driver's moves and what came of them.
	Rounds []Round
	// Declined says that the question asks for treatment advice. The loop
	// words the refusal, and the driver adds the relevant history.
	Declined bool
	// MustConclude says that the step limit is reached, and no call will be run.
	MustConclude bool
}

// Move is a driver's turn: Calls, or else a Conclusion.
type Move struct {
	// Reading says how the question was understood. It is shown, so it is never a model's text.
	Reading    string
	Usage      *casefile.Usage
	Calls      []Call
	Conclusion *Conclusion
}

// Call asks for a tool.
type Call struct {
	// ID is the driver's own, for matching the result to the call.
	ID        string
	Tool      string
	Arguments json.RawMessage
	// Opaque is what a model's server sent with the call, and insists on seeing again.
	Opaque Opaque
}

// Opaque is carried unread.
type Opaque struct {
	ExtraContent     json.RawMessage `json:"extra_content,omitempty"`
	ReasoningDetails json.RawMessage `json:"reasoning_details,omitempty"`
}

// NewCall builds a call from a tool's argument struct.
func NewCall(tool string, arguments any) Call {
	raw, err := json.Marshal(arguments)
	if err != nil {
		panic(err) // Argument structs hold nothing that cannot be marshalled.
	}
	return Call{Tool: tool, Arguments: raw}
}

// Conclusion is a draft answer, which has yet to pass the rails.
type Conclusion struct {
	// Outcome may be left empty, for the loop to judge from the tools' results.
	Outcome casefile.Outcome
	// Text is Markdown that cites facts as [f1].
	Text string
	// Suggestions are questions that Islet can answer. They are never a model's text.
	Suggestions []string
}

// Round is one move and its consequences.
type Round struct {
	Move Move
	// Steps answer Move.Calls, one for one.
	Steps []Step
	// Advice is the loop's word after the steps, or why it refused the Conclusion.
	Advice string
}

// Step is a call and what came of it. Result.Lines are Output.Claims, one for
// one, with their facts numbered.
type Step struct {
	Call   Call
	Result casefile.Result
	Output belt.Output
}

// The loop's own tools, which never count as probes.
const (
	UpdateBelief   = "update_belief"
	RequestContext = "request_context"
	Delegate       = "delegate"

	Remember            = "remember"
	TrackPreference     = "track_preference"
	ProposeEntry        = "propose_entry"
	GetUserProfile      = "get_user_profile"
	SearchMemory        = "search_memory"
	RecallPastReasoning = "recall_past_reasoning"
	Diagnostics         = "diagnostics"
)

// IsProbe reports whether a tool looks at the record for evidence.
func IsProbe(tool string) bool {
	return !slices.Contains([]string{
		UpdateBelief, RequestContext, Delegate, Remember, TrackPreference, ProposeEntry, GetUserProfile, SearchMemory, RecallPastReasoning, Diagnostics, belt.SearchGuide,
		belt.ProposeAppointment, belt.ProposeGoal, belt.ProposeExperiment, belt.ListFiles, belt.ReadFile, belt.SearchFiles, belt.WriteFile, belt.DeleteFile,
	}, tool)
}

// Telling is the arguments of Remember and TrackPreference.
type Telling struct {
	Quote string `json:"quote" jsonschema:"one statement, copied exactly from the person's latest message"`
	Topic string `json:"topic,omitempty" jsonschema:"one or two words; a statement replaces the earlier one on its topic"`
}

// Happening is the arguments of ProposeEntry.
type Happening struct {
	Quote string      `json:"quote" jsonschema:"the words that tell of it, copied exactly from the person's latest message"`
	Kind  record.Kind `json:"kind" jsonschema:"meal, bolus, long_acting, exercise, sleep, illness, stress, site_change, sensor_change or note"`
}

// MemoryQuery is the arguments of SearchMemory.
type MemoryQuery struct {
	Query string `json:"query,omitempty" jsonschema:"words for the topic"`
	When  string `json:"when,omitempty" jsonschema:"words for when earlier questions were asked, such as last week"`
}

// ReasoningQuery is the arguments of RecallPastReasoning.
type ReasoningQuery struct {
	About string `json:"about" jsonschema:"a few words for the sort of question, such as high or low"`
}

// BeliefUpdate is the arguments of UpdateBelief. What is left out stays as it was.
type BeliefUpdate struct {
	Hypotheses []HypothesisUpdate `json:"hypotheses,omitempty" jsonschema:"competing explanations to add or revise"`
	Evidence   []string           `json:"evidence,omitempty" jsonschema:"short sentences to add, citing facts as [f1]"`
	Gaps       []string           `json:"gaps,omitempty" jsonschema:"what the record cannot show; replaces the earlier list"`
	Confidence *float64           `json:"confidence,omitempty" jsonschema:"from 0 to 1, in the leading explanation"`
	Summary    string             `json:"summary,omitempty" jsonschema:"one sentence on where things stand"`
}

// HypothesisUpdate adds a hypothesis, or revises the one with its ID or statement.
type HypothesisUpdate struct {
	ID        string                    `json:"id,omitempty" jsonschema:"of the hypothesis to revise; leave out for a new one"`
	Statement string                    `json:"statement,omitempty" jsonschema:"what may have happened, in one past-tense sentence"`
	Status    casefile.HypothesisStatus `json:"status,omitempty" jsonschema:"open, supported, refuted or undetermined"`
	Note      string                    `json:"note,omitempty" jsonschema:"why it has that status, citing facts as [f1]"`
}

// ContextQuery is the arguments of RequestContext.
type ContextQuery struct {
	When     string `json:"when" jsonschema:"local date and time, like 2026-03-14T19:30"`
	Question string `json:"question,omitempty" jsonschema:"optional wording of the question to the person"`
}

// Delegation is the arguments of Delegate.
type Delegation struct {
	Agent string `json:"agent"`
	Task  string `json:"task" jsonschema:"a question that stands alone, with its dates: the subagent sees nothing else of the conversation"`
}

// MomentLayout is how tools' arguments give a local date and time.
const MomentLayout = "2006-01-02T15:04"

// Failure is a driver's error whose text is fit to show: it is written by
// code, and holds neither a secret nor a server's own words.
type Failure struct {
	Reason string
	Err    error
}

func (f *Failure) Error() string { return f.Reason }

func (f *Failure) Unwrap() error { return f.Err }
