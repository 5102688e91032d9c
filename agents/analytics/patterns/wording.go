package patterns

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// wording is how a question speaks. In its sentences, {way} is more or less,
// {date} is the day of a shift, and {0} and {1} are the means of the two sides.
type wording struct {
	title, method string
	// this and other label the sides, and stand as the facts' filters.
	this, other string
	// finding states an association. Guess is its hypothesis, which has no figures.
	finding, guess string
	more, less     string
	// food is the person's name for {food}.
	food string
}

var plainName = regexp.MustCompile(`^\pL[\pL\pM '’-]*$`)

// say completes a sentence. A food's name is the person's own text, so one that
// could read as markup, a figure, a date or advice stays in the title.
func (t *trial) say(sentence string, facts ...casefile.Fact) casefile.Claim {
	way := t.more
	if t.effect < 0 {
		way = t.less
	}
	naming := func(food string) casefile.Claim {
		return casefile.Say(strings.NewReplacer("{way}", way, "{date}", t.step.Format("2 January 2006"), "{food}", food).Replace(sentence), facts...)
	}
	if plainName.MatchString(t.food) && rails.Dosing(t.food) == nil {
		text, cited := cite(naming(t.food))
		if _, violation := rails.Check(text, rails.Evidence{Facts: cited, Person: t.Person, Now: t.Window.To}); violation == nil {
			return naming(t.food)
		}
	}
	return naming("a food that you often log")
}

func (t *trial) headline() casefile.Claim {
	span := t.sample.span()
	this, other := t.fact(t.metric, t.sample.side(true).Mean, span, t.this), t.fact(t.metric, t.sample.side(false).Mean, span, t.other)
	if t.isShift {
		this = t.fact(t.metric, this.Value, record.Days{First: t.step, Last: span.Last}, "")
		other = t.fact(t.metric, other.Value, record.Days{First: span.First, Last: t.step - 1}, "")
	}
	return t.say(t.finding, this, other)
}

func (t *trial) difference(value float64) casefile.Fact {
	return t.fact(t.metric.Change(), value, t.sample.span(), "")
}

// shownDays bounds the days that a finding keeps for its chart, on each side.
const shownDays = 180

// write puts the trial down as a memory, in the status that its outcome calls for.
func (t *trial) write(since record.Date) casefile.Finding {
	side := func(this bool, label string) casefile.Side {
		s := t.sample.side(this)
		s.Label, s.Latest = label, s.Latest[max(len(s.Latest)-shownDays, 0):]
		return s
	}
	f := casefile.Finding{
		Memory: casefile.Memory{
			Kind: casefile.Found, Subject: t.subject(), Claim: direction(t.effect), Status: casefile.Active,
			Held: t.Person.Calendar.Window(t.sample.span()), LearnedAt: t.Window.To,
		},
		Pattern: casefile.Pattern{
			Kind: t.kind, Title: t.title, Method: t.method, Metric: t.metric, Days: t.sample.span(), Since: since, Step: t.step,
			This: side(true, t.this), Other: side(false, t.other), Strength: t.strength,
			Doubts: t.review.doubts, Survived: t.review.survived,
		},
	}
	switch t.outcome {
	case promising, recurring:
		f.Kind, f.Text = casefile.OpenHypothesis, t.say(t.guess).Text
	case overturned:
		f.Status, f.Reason = casefile.Rejected, t.review.reason
		fallthrough
	default:
		f.Text, f.Facts = cite(t.headline())
	}
	f.Confidence = confidence(f)
	return f
}

func direction(effect float64) string {
	if effect < 0 {
		return "lower"
	}
	return "higher"
}

// cite turns a claim into a text that cites its facts as a memory does.
func cite(claim casefile.Claim) (text string, facts casefile.Facts) {
	text = claim.Fill(func(f casefile.Fact) string {
		f.ID = fmt.Sprintf("f%d", len(facts)+1)
		facts = append(facts, f)
		return "[" + f.ID + "]"
	})
	return text, facts
}

// confidence ranks findings. It is not a probability.
func confidence(f casefile.Finding) float64 {
	if f.Kind != casefile.Found || f.Status == casefile.Rejected {
		return 0.3
	}
	p := f.Pattern
	score := 0.6 + 0.1*flag(p.Strength.Q < 0.01) + 0.15*flag(p.Strength.Q < 0.001) - 0.1*float64(min(len(p.Doubts), 2)) +
		0.1*flag(p.Retest.Verdict == casefile.HeldUp) - 0.15*flag(p.Retest.Verdict == casefile.Unclear)
	return math.Round(100*score) / 100
}
