package agents

import (
	"context"
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/causes"
	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/record"
)

// InvestigateLatest asks why about the past week's latest marked highs and
// lows, one for each different cause, as a person trying Islet out would.
func (o *Orchestrator) InvestigateLatest(ctx context.Context, data *store.Scope, most int) error {
	week := record.Around(o.Now(), 7*24*time.Hour, 0)
	history, err := data.History(ctx, causes.Window(episodes.Episode{Window: week}).Until(week.To))
	if err != nil {
		return err
	}
	marked := slices.DeleteFunc(episodes.Find(history.Glucose.In(week), history.Person.Target), func(e episodes.Episode) bool {
		return e.CutStart || e.CutEnd || e.Duration() < 30*time.Minute
	})
	counts := causes.Tally(history, marked)
	for _, count := range counts[:min(len(counts), most)] {
		latest := causes.Refer(count.Cases[len(count.Cases)-1].Episode)
		if _, err := o.Ask(ctx, data, Question{Text: latest.Question(history.Person.Calendar)}); err != nil {
			return err
		}
	}
	return nil
}
