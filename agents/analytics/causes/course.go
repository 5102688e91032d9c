package causes

import (
	"math"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// course is one meal's part in a rise, set against this person's similar meals.
type course struct {
	Meal
	// start is the reading at the meal, and top the highest before the next meal or the peak.
	start, top record.Reading
	// part grades, from 0 to 1, how much of the swing came while this meal led.
	part float64
	// prompt grades how soon after the meal the swing began.
	prompt float64
	// firstWave is how far glucose had come down, in mg/dL, between the meal and the swing.
	firstWave float64
	// excess is the rise beyond the expected one, and spread how much similar
	// meals differ among themselves, both in mg/dL.
	expected, excess, spread float64
	// early grades how much of the excess came in the first two hours. One that
	// came only later points away from this meal's carbs.
	early  float64
	others []Response
}

const (
	mealReach = 7 * time.Hour
	// earlyPhase is when most of a meal's own effect shows.
	earlyPhase = 2 * time.Hour
	// A meal begun higher rises less, by about this share of a moderate difference.
	settling = 0.4
	// With no meals to compare, a bolused meal is taken to lift glucose by this
	// share of what its carbs alone could, give or take unknownSpread.
	uncovered     = 0.3
	unknownSpread = 45.0
)

func (c course) rise() float64 { return float64(c.top.Value - c.start.Value) }

// courses follows each meal that came before the peak.
func (s *scene) courses() []course {
	var all []course
	for _, m := range s.mealsIn(s.leadUp(mealReach + contextReach).Until(s.Extreme.At.Add(-5 * time.Minute))) {
		if c, ok := s.follow(m); ok {
			all = append(all, c)
		}
	}
	return all
}

func (s *scene) follow(m Meal) (course, bool) {
	w := record.Window{From: m.At, To: s.until(m, mealReach).Add(15 * time.Minute)}.Until(s.Extreme.At.Add(time.Second))
	// Food still acts for a while after the next is eaten.
	if least := m.At.Add(shortestResponse); w.To.Before(least) {
		w = record.Window{From: m.At, To: least}.Until(s.Extreme.At.Add(time.Second))
	}
	after := s.Glucose.In(w)
	if len(after) == 0 || !w.To.After(s.Onset.At) {
		return course{}, false
	}
	c := course{Meal: m, start: after[0], top: furthest(after, episodes.High)}
	if start, ok := s.Glucose.Nearest(m.At, 15*time.Minute); ok {
		c.start = start
	} else if before := s.Glucose.In(record.Around(m.At, episodes.LongestHidden, 0)); len(before) > 0 {
		c.start = before[len(before)-1]
	}
	from := s.Onset
	if m.At.After(from.At) {
		from = c.start
	}
	if during := after[after.Index(from.At):]; len(during) > 0 {
		c.top = furthest(during, episodes.High)
		c.part = ramp(float64(c.top.Value-from.Value)/max(s.Size(), 1), 0.15, 0.55) * s.weightAmongNeighbours(m)
	}
	c.prompt = ramp(s.Onset.At.Sub(m.At), 150*time.Minute, 75*time.Minute)
	if since := s.Onset.At.Sub(m.At); since > time.Hour {
		c.firstWave = s.climb(m.At.Add(30*time.Minute), s.Onset, since-30*time.Minute)
		c.prompt *= ramp(c.firstWave, 90, 40)
	}
	if s.Size() < float64(noise) { // The rise itself is hidden, by a gap or the edge of the data.
		c.part = ramp(s.Extreme.At.Sub(m.At), mealLasts, earlyPhase)
		c.prompt = c.part
	}
	s.compare(&c)
	return c, true
}

// weightAmongNeighbours keeps a nibble from being blamed for the meal beside it.
func (s *scene) weightAmongNeighbours(m Meal) float64 {
	total := 0.0
	for _, other := range s.mealsIn(record.Around(m.At, shortestResponse, shortestResponse).Until(s.Extreme.At)) {
		total += other.Carbs.Value
	}
	if !m.Carbs.Known || total == 0 {
		return 1
	}
	return ramp(m.Carbs.Value/total, 0.1, 0.4)
}

func (s *scene) compare(c *course) {
	lasts := max(c.top.At.Sub(c.At)+15*time.Minute, earlyPhase)
	c.others = s.similar(c.Meal, lasts)
	var expectedEarly float64
	if len(c.others) < fewest {
		c.others, c.expected, c.spread = nil, max(uncovered*c.Carbs.Value*s.perGram, float64(ownSwing)), unknownSpread
		expectedEarly = c.expected
	} else {
		c.expected, c.spread = s.expect(*c, lasts)
		expectedEarly, _ = s.expect(*c, earlyPhase)
	}
	// Carbs taken for a low just before, or a smaller helping after, add their own rise.
	for _, other := range s.mealsIn(record.Window{From: c.At.Add(-time.Hour), To: c.top.At}) {
		if !other.At.Equal(c.At) && len(other.Boluses) == 0 {
			c.expected += other.Carbs.Value * s.perGram / 2
		}
	}
	c.excess, c.early = c.rise()-c.expected, 1
	if c.top.At.Sub(c.At) > earlyPhase+30*time.Minute && c.excess > 0 {
		c.early = ramp((s.climb(c.At, c.start, earlyPhase)-expectedEarly)/c.excess, 0.1, 0.35)
	}
}

// expect is the median rise of similar meals within a time, each adjusted to
// this meal's size and start, with a robust standard deviation.
func (s *scene) expect(c course, within time.Duration) (rise, spread float64) {
	rises := make([]float64, len(c.others))
	for i, other := range c.others {
		rises[i] = float64(other.Rise())
		if other.Peak.At.Sub(other.At) > within {
			rises[i] = s.climb(other.At, other.Start, within)
		}
		if c.Carbs.Value > 0 {
			rises[i] *= math.Sqrt(c.Carbs.Value / other.Carbs.Value)
		}
		rises[i] = max(0, rises[i]-settling*float64(min(c.start.Value-other.Start.Value, 30)))
	}
	rise = median(rises)
	for i := range rises {
		rises[i] = math.Abs(rises[i] - rise)
	}
	return rise, 1.48 * median(rises)
}

// climb is the highest that glucose stood above a starting reading within a time of t.
func (s *scene) climb(t time.Time, start record.Reading, within time.Duration) float64 {
	after := s.Glucose.In(record.Around(t, 0, within))
	if len(after) == 0 {
		return 0
	}
	return float64(furthest(after, episodes.High).Value - start.Value)
}

// unusual grades how far the rise went beyond this person's similar meals.
func (c course) unusual() float64 {
	usualError := max(min(c.spread, unknownSpread), 0.2*c.expected, 17)
	return ramp(c.excess/usualError, 1, 3)
}

// usualRise is the median of the similar meals, as they were.
func (c course) usualRise() float64 {
	rises := make([]float64, len(c.others))
	for i, other := range c.others {
		rises[i] = float64(other.Rise())
	}
	return median(rises)
}

// sayRise gives the rise after the meal, and that of similar meals if there are enough.
func (s *scene) sayRise(c course) []casefile.Claim {
	if c.rise() < s.Size()/4 || c.rise() <= 0 {
		return []casefile.Claim{s.saySwing()}
	}
	claims := []casefile.Claim{say(facts(between("rise", c.rise(), c.start.At, c.top.At)),
		"Glucose rose by {0} between %s and %s.", s.clock(c.start.At), s.clock(c.top.At))}
	span := record.Window{From: c.At, To: c.At}
	for _, other := range c.others {
		span = span.Widen(max(span.From.Sub(other.At), 0), max(other.Peak.At.Sub(span.To), 0))
	}
	if usual := c.usualRise(); usual > 0 {
		claims = append(claims, casefile.Say("Across {0} similar meals, the usual rise was {1}.",
			casefile.NewFact("meal_count", float64(len(c.others)), span), casefile.NewFact("usual_rise", usual, span)))
	}
	return claims
}
