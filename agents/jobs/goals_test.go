package jobs_test

import (
	"testing"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/store/storetest"
)

func TestGoalsAreCheckedWithNoNewData(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	data := s.Scope(must(s.AddPerson(t.Context(), 0, record.Person{Name: "Idle", Unit: record.Mgdl, Target: record.Standard})))
	must(data.AddGoal(t.Context(), casefile.Aim{Gauge: casefile.Gauge{Metric: "lows"}, Limit: 2}, time.Now().AddDate(0, 0, -15)))
	work(t, s)
	var goal casefile.Goal
	eventually(t, "the goal had its two weeks, and the four before", func() bool {
		goal = must(data.Goals(t.Context()))[0]
		return len(goal.Checkpoints) == 6
	})
	if _, judged := goal.Score(); judged > 0 {
		t.Errorf("%d weeks with no readings were judged", judged)
	}
}
