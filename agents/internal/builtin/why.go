package builtin

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// How far before an episode's onset the log bears on it.
const (
	treatmentsReach = 4 * time.Hour
	activityReach   = 12 * time.Hour
)

func (in *investigator) episode() casefile.Episode { return *in.step(belt.FindEpisode).Output.Found }

// pointAt keeps the person's own moment, since a long high can have several rises.
func (in *investigator) pointAt(e casefile.Episode) belt.EpisodeArgs {
	return belt.EpisodeArgs{When: cmp.Or(in.when(), belt.MomentOf(in.calendar(), e.ExtremeAt)), Kind: episodes.Kind(e.Noun())}
}

// recollect asks how such highs or lows were worked out before.
func (in *investigator) recollect() (driver.Move, stage) {
	if in.step(belt.FindEpisode).Output.Found == nil {
		return in.report()
	}
	return in.probe(in.lookAround, driver.NewCall(driver.RecallPastReasoning, driver.ReasoningQuery{About: in.episode().Noun()}))
}

// lookAround opens the competing hypotheses, and looks at what was logged.
func (in *investigator) lookAround() (driver.Move, stage) {
	calls := []driver.Call{in.openHypotheses(episodes.Kind(in.episode().Noun())), driver.NewCall(belt.Treatments, in.leadUp(treatmentsReach))}
	return in.probe(in.weigh, append(calls, in.sideLooks(in.pastCauses())...)...)
}

func (in *investigator) leadUp(reach time.Duration) belt.Span {
	e := in.episode()
	return belt.SpanOf(in.calendar(), record.Window{From: e.Onset.Add(-reach), To: e.ExtremeAt.Add(time.Minute)})
}

// sideLooks are the probes that only some causes need, less those made already.
// With no causes to go by, that is all of them.
func (in *investigator) sideLooks(causes []casefile.Cause) (calls []driver.Call) {
	for _, look := range []struct {
		call  driver.Call
		shows []casefile.Cause
	}{
		{driver.NewCall(belt.BasalAndSettings, belt.SettingsArgs{When: belt.MomentOf(in.calendar(), in.episode().ExtremeAt)}),
			[]casefile.Cause{casefile.InsulinSuspended, casefile.SiteFailure, casefile.DawnRise}},
		{driver.NewCall(belt.ActivityAndSleep, in.leadUp(activityReach)), []casefile.Cause{casefile.Exercise, casefile.CompressionLow}},
	} {
		needed := len(causes) == 0 || slices.ContainsFunc(causes, func(c casefile.Cause) bool { return slices.Contains(look.shows, c) })
		if needed && in.step(look.call.Tool).Call.Tool == "" {
			calls = append(calls, look.call)
		}
	}
	return calls
}

// pastCauses is what earlier runs on this sort of episode came to, if there are enough to go by.
func (in *investigator) pastCauses() (causes []casefile.Cause) {
	const fewest = 3
	for _, round := range in.run.Rounds {
		for _, step := range round.Steps {
			for _, past := range step.Output.Recall.Past {
				if found := past.Answer.Attribution; found != nil && found.Episode != nil && found.Episode.Low == in.episode().Low {
					causes = append(causes, found.Cause)
				}
			}
		}
	}
	if len(causes) < fewest {
		return nil
	}
	return causes
}

func (in *investigator) weigh() (driver.Move, stage) {
	return in.probe(in.decide, driver.NewCall(belt.ExplainEpisode, in.pointAt(in.episode())))
}

// decide settles the hypotheses, and asks the person if none holds.
func (in *investigator) decide() (driver.Move, stage) {
	explained := in.step(belt.ExplainEpisode)
	found := explained.Output.Attribution
	if found == nil || found.Episode == nil {
		return in.report()
	}
	// A probe that experience put off is made now if this cause calls for it.
	calls := append(in.sideLooks([]casefile.Cause{found.Cause}), in.settleHypotheses(explained))
	if found.Cause == casefile.Unexplained {
		calls = append(calls, driver.NewCall(driver.RequestContext, driver.ContextQuery{When: belt.MomentOf(in.calendar(), found.Episode.Onset)}))
	}
	return in.probe(in.explain, calls...)
}

// These keep the answer short. The trace and the evidence graph have the rest.
const mostContributors, mostRuledOut = 2, 3

func (in *investigator) explain() (driver.Move, stage) {
	step := in.step(belt.ExplainEpisode)
	found := *step.Output.Attribution
	var d draft
	d.paragraph(slices.Concat([]string{"**" + lines(step, belt.Verdict)[0] + "**"}, lines(in.step(belt.FindEpisode), belt.Finding))...)
	d.paragraph(lines(step, belt.Leading, belt.Item)...)
	contributors := causesIn(step, belt.Contributing)
	for _, cause := range contributors[:min(len(contributors), mostContributors)] {
		evidence := slices.DeleteFunc(evidenceOn(step, cause, belt.Contributing), func(line string) bool { return slices.Contains(d.said, line) })
		d.paragraph(slices.Concat(evidenceOn(step, cause, belt.Verdict), evidence[:min(len(evidence), 2)])...)
	}
	d.paragraph(ruledOut(step, d.said)...)
	d.paragraph(append(lines(step, belt.Caveat), confidence(found), in.remembered(found))...)
	return conclude(casefile.Answered, d.String())
}

// ruledOut names what was ruled out, and then why, unless that has been said.
// Causes that the evidence so far already answers come first, as they cost no more words.
func ruledOut(step driver.Step, said []string) []string {
	var names, reasons []string
	for _, answered := range []bool{true, false} {
		for _, cause := range causesIn(step, belt.RuledOut) {
			why := evidenceOn(step, cause, belt.RuledOut)
			fresh := slices.DeleteFunc(slices.Clone(why), func(line string) bool { return slices.Contains(said, line) })
			if (len(fresh) == 0) == answered && len(names) < mostRuledOut && (answered || len(reasons) < 2) {
				names, reasons = append(names, belt.Reason(cause)), append(reasons, fresh...)
			}
		}
	}
	if len(names) == 0 {
		return nil
	}
	return append([]string{"I ruled out " + series(names) + "."}, reasons...)
}

func causesIn(step driver.Step, role belt.Role) (causes []casefile.Cause) {
	for i := range step.Result.Lines {
		if part := step.Output.Part(i); part.Role == role && part.Cause != "" && !slices.Contains(causes, part.Cause) {
			causes = append(causes, part.Cause)
		}
	}
	return causes
}

func evidenceOn(step driver.Step, cause casefile.Cause, role belt.Role) []string {
	return linesWhere(step, func(p belt.Part) bool { return p.Cause == cause && p.Role == role })
}

func series(items []string) string {
	last := len(items) - 1
	if last < 2 {
		return strings.Join(items, " and ")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

func confidence(found casefile.Attribution) string {
	switch {
	case found.Cause == casefile.Unexplained:
		return ""
	case found.Confidence >= 0.8:
		return "I am fairly sure of this."
	case found.Confidence >= 0.55:
		return "I am moderately sure of this."
	default:
		return "This is only the best fit, and I am far from sure of it."
	}
}

// remembered sets a conclusion beside the last one on the same episode.
func (in *investigator) remembered(found casefile.Attribution) string {
	for _, m := range in.run.Memories {
		if m.Kind != casefile.Conclusion || m.Subject != found.Episode.Noun() || !m.Held.To.Equal(found.Episode.ExtremeAt) {
			continue
		}
		if m.Claim == string(found.Cause) {
			return "It agrees with what I found before."
		}
		return "It differs from what I found before."
	}
	return ""
}
