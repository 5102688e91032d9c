// Package agents works out why. One loop runs every question, whether the
// built-in investigator or a model drives it, and writes each step to a durable log.
package agents

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/islet/islet/agents/internal/outside"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/prompts"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
)

// LongestQuestion is the limit on a question, in characters.
const LongestQuestion = 2000

const (
	mostRunsAtOnce = 4 // for one person
	heartbeat      = time.Second
)

// ErrBusy is for a question beyond those that one person can have under way.
const ErrBusy = store.Invalid("4 questions are being worked on already. Wait for one, or cancel it.")

// Config sets up an Orchestrator. The zero value works.
type Config struct {
	// Model, if it has a name, takes the place of the one chosen in the app.
	Model store.ModelSettings
	// BuiltInOnly uses no model, whatever is set.
	BuiltInOnly bool
	Prompts     prompts.Registry
	// AgentsDir, if set, is a folder of agents in YAML.
	AgentsDir string
	// Now is the clock. Nil is the real one.
	Now func() time.Time
}

// Orchestrator runs questions. It is safe for concurrent use, and keeps nothing
// that another process would need.
type Orchestrator struct {
	store  *store.Store
	config Config
	// servers holds only connections, which any process can make again.
	servers outside.Pool

	closing context.Context
	close   context.CancelFunc
	running sync.WaitGroup
}

// New starts nothing until it is asked a question.
func New(s *store.Store, config Config) *Orchestrator {
	if config.Now == nil {
		config.Now = time.Now
	}
	o := &Orchestrator{store: s, config: config}
	o.closing, o.close = context.WithCancel(context.Background())
	return o
}

// Now reads the orchestrator's clock.
func (o *Orchestrator) Now() time.Time { return o.config.Now() }

// Question is what a person asks.
type Question struct {
	Text string
	// ConversationID is empty for a new conversation.
	ConversationID string
	// Agent is for a new conversation, and is empty for the default one.
	Agent string
	// Attended says that someone is there to approve a call. Otherwise one that needs it is rejected at once.
	Attended bool
	// File is the path of an attached text in the lasting store. Image is an attached picture, which is never stored.
	File  string
	Image []byte
}

// Ask answers a question, and returns the run once it has ended or waits for an approval.
func (o *Orchestrator) Ask(ctx context.Context, data *store.Scope, q Question) (casefile.Run, error) {
	run, err := o.open(ctx, data, q)
	if err != nil {
		return run, err
	}
	in := o.newInvestigation(data, run)
	in.asked = q
	if err := o.work(ctx, in); err != nil {
		return run, err
	}
	return data.Run(ctx, run.ID)
}

// Start opens a run and returns at once. The run outlives ctx; follow it
// through its events.
func (o *Orchestrator) Start(ctx context.Context, data *store.Scope, q Question) (casefile.Run, error) {
	underWay, err := data.RunsUnderWay(ctx)
	if err != nil {
		return casefile.Run{}, err
	}
	if underWay >= mostRunsAtOnce && !rails.Triage(q.Text).Urgent() {
		return casefile.Run{}, ErrBusy
	}
	run, err := o.open(ctx, data, q)
	if err == nil {
		in := o.newInvestigation(data, run)
		in.asked = q
		o.launch(in)
	}
	return run, err
}

func (o *Orchestrator) launch(in *investigation) {
	o.running.Go(func() {
		if err := o.work(o.closing, in); err != nil && o.closing.Err() == nil {
			slog.Error("A run failed.", "run", in.record.ID, "error", err)
		}
	})
}

// Shutdown waits for the runs under way until ctx ends, and then interrupts them. It ends the MCP servers that it started.
func (o *Orchestrator) Shutdown(ctx context.Context) {
	defer context.AfterFunc(ctx, o.close)()
	o.running.Wait()
	o.servers.Disconnect("")
}

func tidyQuestion(typed string) (string, error) {
	text := strings.TrimSpace(typed)
	if text == "" {
		return "", store.Invalid("Type a question first.")
	}
	if utf8.RuneCountInString(text) > LongestQuestion {
		return "", store.Invalid(fmt.Sprintf("A question can be at most %d characters long.", LongestQuestion))
	}
	return text, nil
}

func (o *Orchestrator) open(ctx context.Context, data *store.Scope, q Question) (run casefile.Run, err error) {
	text, err := tidyQuestion(q.Text)
	if err != nil {
		return run, err
	}
	if rails.Triage(text).Urgent() {
		return o.openUrgent(ctx, data, q.ConversationID, text)
	}
	if err := o.checkImage(ctx, q.Image); err != nil {
		return run, err
	}
	if q.ConversationID != "" {
		if err := data.CheckOpen(ctx, q.ConversationID); err != nil {
			return run, err
		}
		return data.NewRun(ctx, q.ConversationID, text, o.Now())
	}
	if q.Agent != "" {
		if _, err := o.agentCalled(ctx, data, q.Agent); err != nil {
			return run, err
		}
	}
	err = data.WithRoom(ctx, func(tx *store.Scope) (err error) {
		if run, err = tx.NewRun(ctx, "", text, o.Now()); err != nil || q.Agent == "" {
			return err
		}
		return tx.BindConversation(ctx, run.ConversationID, q.Agent)
	})
	return run, err
}

// openUrgent finds an emergency a place whatever else is wrong with the request:
// past the cap, in a conversation that has ended, or in place of one that is gone.
func (o *Orchestrator) openUrgent(ctx context.Context, data *store.Scope, conversationID, text string) (casefile.Run, error) {
	run, err := data.NewRun(ctx, conversationID, text, o.Now())
	if errors.Is(err, store.ErrNotFound) {
		return data.NewRun(ctx, "", text, o.Now())
	}
	return run, err
}

// errCancelled ends the work on a run that the person cancelled, from any process.
var errCancelled = errors.New("the run was cancelled")

// work investigates, and sees to it that the run ends in one status or another, or is paused.
func (o *Orchestrator) work(outer context.Context, in *investigation) (err error) {
	data, run := in.env.Data, in.record
	ctx, stop := context.WithCancelCause(outer)
	var beating sync.WaitGroup
	beating.Go(func() { keepAlive(ctx, data, run.ID, stop) })
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("panic: %v\n%s", problem, debug.Stack())
		}
		cancelled := errors.Is(context.Cause(ctx), errCancelled) || errors.Is(err, errCancelled)
		stop(nil)
		beating.Wait()
		switch {
		case err == nil || cancelled || errors.Is(err, errPaused):
			err = nil
		case errors.Is(err, errDiverged):
			err = data.EndRun(context.WithoutCancel(ctx), run.ID, casefile.Interrupted)
		case outer.Err() != nil:
			err = errors.Join(err, data.EndRun(context.WithoutCancel(ctx), run.ID, casefile.Interrupted))
		default:
			err = errors.Join(err, data.EndRun(outer, run.ID, casefile.Failed))
		}
	}()
	return in.investigate(ctx)
}

func keepAlive(ctx context.Context, data *store.Scope, runID string, stop context.CancelCauseFunc) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(heartbeat):
			if errors.Is(data.KeepRunAlive(ctx, runID), store.ErrNotFound) {
				stop(errCancelled)
			}
		}
	}
}
