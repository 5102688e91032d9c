// Package belt holds the tools with which a driver looks at a person's record.
// Tools are stateless, name their window and do all arithmetic.
package belt

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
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

	run func(context.Context, *Env, json.RawMessage) (Output, error)
}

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
	// NoData says that the record does not cover what was asked.
	NoData bool
	// Cut says that there was more than fits a result.
	Cut bool
	// Attribution is set by a tool that explained one high or low, or found none.
	Attribution *casefile.Attribution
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
			var args Args
			decoder := json.NewDecoder(bytes.NewReader(raw))
			decoder.DisallowUnknownFields()
			if err := decoder.Decode(&args); err != nil {
				return Output{}, BadArguments("The arguments do not fit the tool's schema: " + err.Error())
			}
			return run(ctx, env, args)
		}}
}

// Call runs the tool on arguments in JSON.
func (t Tool) Call(ctx context.Context, env *Env, arguments json.RawMessage) (Output, error) {
	return t.run(ctx, env, arguments)
}
