package agents

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/agents/analytics/causes"
	"github.com/islet/islet/agents/analytics/insulin"
	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

const contextReach = 90 * time.Minute

func (in *investigation) contextTool() belt.Tool {
	return belt.New(driver.RequestContext,
		"Returns what is logged near a moment. If nothing logged accounts for the high or low there, asks the person what happened. They answer later.",
		in.requestContext)
}

func (in *investigation) requestContext(ctx context.Context, env *belt.Env, query driver.ContextQuery) (belt.Output, error) {
	calendar := in.view.Person.Calendar
	text := strings.Replace(query.When, " ", "T", 1)
	wall, err := time.Parse(driver.MomentLayout, text[:min(len(text), len(driver.MomentLayout))])
	if err != nil {
		return belt.Output{}, belt.BadArguments("Give `when` as a local date and time, like 2026-03-14T19:30.")
	}
	when, _ := calendar.Instants(wall)
	near := record.Around(when, contextReach, contextReach)
	history, err := env.Data.History(ctx, near.Widen(24*time.Hour, 24*time.Hour).Until(env.Now))
	if err != nil {
		return belt.Output{}, err
	}
	output := loggedNear(history, near)

	episode, open, err := in.openQuestion(ctx, history, when)
	switch {
	case err != nil:
		return belt.Output{}, err
	case open:
		said := "I have asked what happened then."
		if in.ask(ctx, episode, query.Question).Status != casefile.RequestOpen {
			said = "I asked about this before, and have your answer."
		}
		output.Periods = append(output.Periods, record.Window{From: episode.Onset, To: episode.ExtremeAt})
		output.Claims = append(output.Claims, casefile.Say(said))
	case len(output.Claims) == 0:
		output.NoData = true
		output.Claims = []casefile.Claim{casefile.Say("No meal, activity or note is logged then, and there was no unexplained high or low to ask about.")}
	}
	return output, nil
}

// openQuestion finds a high or low around a moment that the record does not
// account for, whether or not the run has had it explained.
func (in *investigation) openQuestion(ctx context.Context, near record.History, when time.Time) (casefile.Episode, bool, error) {
	for _, e := range in.ledger.unexplained() {
		if record.Around(when, contextReach, contextReach).Overlaps(record.Window{From: e.Onset, To: e.To}) {
			return e, true, nil
		}
	}
	e, found := episodeAt(near, when)
	if !found {
		return casefile.Episode{}, false, nil
	}
	open, err := needsContext(ctx, in.env.Data, near, e, e.Extreme.At)
	return causes.Refer(e), open, err
}

// loggedNear lists what the person did or noted. Insulin is left to other
// tools, since a bolus alone does not say what happened.
func loggedNear(h record.History, near record.Window) belt.Output {
	const mostEntries, longestQuote = 8, 200
	entries := h.Events.During(near).Where(func(e record.Event) bool {
		return insulin.IsFood(e) || slices.Contains([]record.Kind{record.Exercise, record.Illness, record.Stress, record.SiteChange, record.Note}, e.Kind)
	})
	output := belt.Output{Scope: near, Cut: len(entries) > mostEntries}
	for _, e := range entries[:min(len(entries), mostEntries)] {
		claim := casefile.Say(fmt.Sprintf("Logged %s: %s.", h.Person.Calendar.Local(e.At).Format("on 2 January at 15:04"), strings.ToLower(e.Kind.Label())))
		if e.Kind == record.Meal && e.Amount.Known {
			claim = casefile.Say(strings.TrimSuffix(claim.Text, ".")+" of {0}.", casefile.FactAt("carbs", e.Amount.Value, e.At))
		}
		output.Claims, output.Periods = append(output.Claims, claim), append(output.Periods, e.Window())
		if e.Text != "" {
			output.Quotes = append(output.Quotes, fmt.Sprintf("%.*s", longestQuote, e.Text))
		}
	}
	return output
}

// ask files one request for an episode in a run, however many are open. The
// template stands unless the driver's own wording is a question that passes.
func (in *investigation) ask(ctx context.Context, episode casefile.Episode, reworded string) casefile.ContextRequest {
	if i := slices.IndexFunc(in.requests, func(r casefile.ContextRequest) bool { return r.Episode.Overlaps(episode.Window) }); i >= 0 {
		return in.requests[i]
	}
	var question rails.Checked
	if strings.Contains(reworded, "?") && len(reworded) <= 300 {
		evidence := in.evidence()
		evidence.Periods = append(evidence.Periods, record.Window{From: episode.Onset, To: episode.ExtremeAt})
		var violation *rails.Violation
		question, violation = in.check(ctx, reworded, evidence)
		in.journal.verdict(ctx, "question", violation)
	}
	request := in.journal.request(ctx, episode, question)
	in.requests = append(in.requests, request)
	return request
}
