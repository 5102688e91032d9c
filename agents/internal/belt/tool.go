// Package belt holds the tools with which a driver looks at a person's record.
// Tools are stateless, name their window and do all arithmetic.
package belt

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Env is what a tool works on. It lasts for one run, and never comes from a model.
type Env struct {
	Data     *store.Scope
	Holdings store.Holdings
	Now      time.Time
	// Appointments are all that are not cancelled.
	Appointments record.Appointments
	// Messages are the person's in this conversation, the latest last. A draft holds no other words.
	Messages []string

	// loaded is the last history read, which the steps of one investigation share.
	loaded record.History
	// asked are the times that the call under way was given, which its claims may name.
	asked []record.Window
}

// Evidence is a sort of data that a tool examines.
type Evidence string

// The sorts of evidence, worded to follow "look at".
const (
	Glucose  Evidence = "the glucose trace"
	Meals    Evidence = "logged meals"
	Boluses  Evidence = "boluses"
	Basal    Evidence = "basal delivery and settings"
	Activity Evidence = "activity and sleep"
	Notes    Evidence = "notes"
	Similar  Evidence = "similar occasions"
)

// Tool is a typed function whose argument struct gives its schema.
type Tool struct {
	Name, Description string
	Schema            *jsonschema.Schema
	// Examines is what a successful call has looked at.
	Examines []Evidence
	// Offered reports whether this person has the data. Nil means always.
	Offered func(store.Holdings) bool
	Risk    Risk
	// Screen, if set, puts a driver's arguments through the rails before anyone is
	// asked to approve them. It gives them as they will be shown and run.
	Screen func(context.Context, json.RawMessage) (json.RawMessage, error)

	run func(context.Context, *Env, json.RawMessage) (Output, error)
}

// Risk is what a call can do, which decides whether the person is asked first.
type Risk int

// The risks.
const (
	// Harmless reads, drafts, asks for context, or keeps the person's own words.
	Harmless Risk = iota
	Writes
	// Outside sends its arguments to another program.
	Outside
	// AllowedOutside does so too, and the administrator has let it run unasked.
	AllowedOutside
)

// Output is what a tool found.
type Output struct {
	// Scope is the time that the tool looked at.
	Scope record.Window
	// Claims are the findings in Islet's own words, the main one first. Their
	// facts are the tool's facts, and the words stand in when a model's fail.
	Claims []casefile.Claim
	// Periods are further times that the claims name, such as an episode's.
	Periods []record.Window
	// Quotes are the person's own words. They are data, and never become facts.
	Quotes []string
	// Citations are listed beside the answer by code. No driver is shown them.
	Citations []casefile.Citation
	// NoData says that the record does not cover what was asked.
	NoData bool
	// Cut says that there was more than fits a result.
	Cut bool
	// Attribution is set by a tool that explained one high or low, or found none.
	Attribution *casefile.Attribution
	// Found is the episode that a tool picked out, which it may not have explained.
	Found *casefile.Episode
	// Nearest stands in where there was none to find.
	Nearest *casefile.Episode
	// Recall is what a tool drew from memory. A driver reads only what is used.
	Recall casefile.Recall
	// Proposal is what a tool drafted, for the person to confirm.
	Proposal *casefile.Proposal

	// Parts go with Claims, one for one, if there are any.
	Parts []Part
}

// BadArguments is an error that the driver can mend and call again.
type BadArguments string

func (e BadArguments) Error() string { return string(e) }

// New builds a tool. It panics on an argument type that has no schema.
func New[Args any](name, description string, run func(context.Context, *Env, Args) (Output, error)) Tool {
	schema, err := jsonschema.For[Args](nil)
	if err != nil {
		panic(fmt.Sprintf("tool %s: %v", name, err))
	}
	return Tool{Name: name, Description: description, Schema: schema,
		run: func(ctx context.Context, env *Env, raw json.RawMessage) (Output, error) {
			args, err := decode[Args](schema, raw)
			if err != nil {
				return Output{}, err
			}
			return run(ctx, env, args)
		}}
}

func decode[Args any](schema *jsonschema.Schema, raw json.RawMessage) (args Args, err error) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&args); err != nil {
		names := strings.Join(slices.Sorted(maps.Keys(schema.Properties)), ", ")
		return args, BadArguments(fmt.Sprintf("The arguments do not fit the tool's schema: %v. It takes: %s.", err, names))
	}
	return args, nil
}

// Raw builds a tool whose schema is not Islet's own.
func Raw(name, description string, schema *jsonschema.Schema, run func(context.Context, *Env, json.RawMessage) (Output, error)) Tool {
	return Tool{Name: name, Description: description, Schema: schema, run: run}
}

// Call runs the tool on arguments in JSON, and holds its output to the budget.
func (t Tool) Call(ctx context.Context, env *Env, arguments json.RawMessage) (Output, error) {
	output, err := t.run(ctx, env, arguments)
	output.Periods, env.asked = append(output.Periods, env.asked...), nil
	output.fit()
	return output, err
}

func (t Tool) examining(evidence ...Evidence) Tool {
	t.Examines = evidence
	return t
}

// needing offers the tool only to someone with one of these kinds of entry.
func (t Tool) needing(kinds ...record.Kind) Tool {
	t.Offered = func(h store.Holdings) bool { return h.Has(kinds...) }
	return t
}

// choosing lists an argument's values in the schema.
func choosing[T ~string](t Tool, argument string, values ...T) Tool {
	for _, value := range values {
		t.Schema.Properties[argument].Enum = append(t.Schema.Properties[argument].Enum, string(value))
	}
	return t
}
