package faithful

import (
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/agents/rails/internal/prose"
	"github.com/islet/islet/store/casefile"
)

var (
	// link is all that may stand between a name and the value that it is given.
	link = lexicon.Compile("^ <copula>|<approx>|<determine>|in|on|for|over|from|during|to|between|last|past|)|then|overall+ $")
	// elliptical opens a clause that borrows its metric from the one before.
	elliptical = lexicon.Compile("^ <copula>|<approx>|<determine>|<rose>|<fell>|in|on|for|over|from|during|to|and|but|versus|vs|against|compared|with|while|than|it|reaching|)+ $")
	changeWord = lexicon.Compile("<change>|+|-")
	byAmount   = lexicon.Compile("-made|make|makes <rose>|<fell>|changed|improved|differed|worsened by? <approx>?", "difference|change|gap|rise|drop|fall|increase|decrease of <approx>?", "by <approx>?")
	movedBy    = lexicon.Compile("<rose>|<fell>|changed by <approx>?")
	toLevel    = lexicon.Compile("rose|climbed|fell|dropped|dipped|spiked|went|sank|up|down from|to <approx>?", "-peaked|stood at|reached|hit <approx>?")
	comparison = lexicon.Compile("higher|lower|more|less|fewer")
	perDay     = lexicon.Compile("a|per|each|every|/ day", "daily")
	typical    = lexicon.Compile("usual*|typical*|averag*|mean|median|normally|similar|each|per")
	perLonger  = lexicon.Compile("a|per|each|every|/ week|month|meal|dose", "weekly|monthly", "each|apiece $")
	inTotal    = lexicon.Compile("in total|all", "altogether|totalled|totaled", "total of")
)

// oneWeek allows an hour for a change of the clocks.
const oneWeek = 7*24*time.Hour + time.Hour

// checkMetric holds what a clause calls its figure against the fact's metric.
func (g *guard) checkMetric(s *sentence, c *clause, f casefile.Fact) string {
	given, own := g.hasOwnRange(c, f)
	if given && !own || s.isMisnamed(c, f) || !s.hasOwnForm(c, f) || !own && !g.hasOwnName(s, c, f) {
		return wrongMetric
	}
	return ""
}

// misnomers are what cannot be said of a figure, whatever else its clause calls it.
var misnomers = []struct {
	metrics []casefile.Metric
	pattern prose.Pattern
}{
	{[]casefile.Metric{"carbs", "carbs_per_day", "mean_meal"}, lexicon.Compile("figure of? protein|fat|fibre|fiber")},
	{[]casefile.Metric{"rise", "fall", "usual_rise", "usual_fall", "mean_rise"}, lexicon.Compile("figure per|an|a|each|/ hour|h|minute|min")},
	{[]casefile.Metric{"fingerstick", "modelled_glucose"}, lexicon.Compile("sensor|cgm read|showed|said|reading ~2 figure")},
	{[]casefile.Metric{"peak", "nadir"}, lexicon.Compile("you started|began ~3 at figure")},
	{[]casefile.Metric{"peak"}, lexicon.Compile("low was|of <approx>? figure")},
	{[]casefile.Metric{"nadir"}, lexicon.Compile("high was|of <approx>? figure")},
	{[]casefile.Metric{"iob"}, lexicon.Compile("injected|took|gave|dosed|bolused <approx>? figure")},
	{
		[]casefile.Metric{"pause_duration", "gap_duration", "bolus_lead", "bolus_spacing", "mean_sleep", "mean_workout"},
		lexicon.Compile("high|low lasted|for|went_on_for <approx>? figure"),
	},
	{[]casefile.Metric{"mean_low_length", "mean_high_length", "mean_workout", "mean_bolus", "mean_meal"}, lexicon.Compile("longest|shortest|largest|biggest|smallest ~3 figure")},
}

func (s *sentence) isMisnamed(c *clause, f casefile.Fact) bool {
	words := slices.Concat(s.words[c.start:c.figure.start], prose.Words{"figure"}, s.words[c.figure.end:c.end])
	for _, m := range misnomers {
		if slices.Contains(m.metrics, f.Metric) && m.pattern.In(words) {
			return true
		}
	}
	return false
}

func (g *guard) hasOwnName(s *sentence, c *clause, f casefile.Fact) bool {
	names := g.namesOf(f.Metric)
	if !isCore(f.Metric) && s.namesAnother(c, f, names) {
		return false
	}
	isOwn := func(t term) bool { return slices.Contains(names, t.name) }
	terms := s.termsFor(c, f)
	if specific := slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return t.name == anyLevel }); len(specific) > 0 {
		terms = specific
	}
	if slices.ContainsFunc(terms, isOwn) {
		return true
	}
	subject := s.subjectOf(c)
	if !isCore(f.Metric) {
		return len(subject) == 0 || slices.ContainsFunc(subject, isOwn) || !slices.ContainsFunc(subject, func(t term) bool { return t.isName || t.unit == f.Unit && !isWeak(t) })
	}
	isNamedOtherwise := slices.ContainsFunc(subject, func(t term) bool {
		return t.isName || c.figure.unit.of == "" && t.name == "mean" && f.Unit == casefile.Percent
	})
	return len(terms) == 0 && (!isNamedOtherwise || slices.ContainsFunc(subject, isOwn))
}

// opposites are pairs of names of which a metric has at most one.
var opposites = map[string]string{
	"low_time": "high_time", "high_time": "low_time", "rise": "fall", "fall": "rise",
	"peak": "nadir", "nadir": "peak", "bolus": "basal", "basal": "bolus",
}

// namesAnother reports a clause that counts some other thing than the fact does, or speaks only of its opposite.
func (s *sentence) namesAnother(c *clause, f casefile.Fact, names []string) bool {
	terms := slices.DeleteFunc(s.termsIn(c.span), func(t term) bool { return t.unit != f.Unit })
	if slices.ContainsFunc(terms, func(t term) bool { return t.name != anyLevel && slices.Contains(names, t.name) }) {
		return false
	}
	return slices.ContainsFunc(terms, func(t term) bool {
		isCounted := f.Unit == casefile.Count && t.start == c.figure.end && f.Metric != "entry_count" // Entries may be of any kind.
		return isCounted || slices.Contains(names, opposites[t.name])
	})
}

// isWeak is true of phrases too common to rule out a metric known only by its label.
func isWeak(t term) bool {
	return t.unit == casefile.Minutes || t.unit == casefile.Count || t.unit == casefile.Grams
}

// termsFor lists the phrases that may name a clause's figure, were it this fact.
func (s *sentence) termsFor(c *clause, f casefile.Fact) []term {
	applies := func(t term) bool {
		isMovement := t.name == "rise" || t.name == "fall"
		isArrival := s.words[t.end-1] == "to" // "fell to" may be said of any level.
		switch {
		case isMovement:
			return f.Metric == "rise" || f.Metric == "fall"
		case isArrival && isLevel(f):
			return f.Metric == "peak" || f.Metric == "nadir"
		}
		return t.unit == f.Unit
	}
	terms := slices.DeleteFunc(s.termsIn(c.span), func(t term) bool { return !applies(t) })
	if len(terms) > 0 || !s.leadsInto(c) {
		return terms
	}
	for _, earlier := range slices.Backward(s.clauses[:slices.Index(s.clauses, c)]) {
		if earlier.fact != nil && (earlier.fact.Unit != f.Unit || !isStatistic(earlier.fact.Metric) || earlier.fact.Empty()) {
			break
		}
		terms = append(terms, slices.DeleteFunc(s.termsIn(earlier.span), func(t term) bool { return !applies(t) })...)
		if len(terms) > 0 && s.words[earlier.start] != "," && s.words[earlier.start] != "(" || len(terms) > 0 && earlier.fact != nil {
			break
		}
	}
	return terms
}

func isLevel(f casefile.Fact) bool { return strings.Contains(ownNames[f.Metric], anyLevel) }

// subjectOf lists the meanings of the phrase, if any, whose value a clause states outright.
func (s *sentence) subjectOf(c *clause) []term {
	var subject []term
	for _, t := range s.terms {
		if t.end <= c.figure.start && link.In(append(s.plain(span{t.end, c.figure.start}), "of")) && (c.holds(t.start) || s.words.At(c.start) != "," && s.words.At(c.start) != "(") {
			subject = append(subject, t)
		}
	}
	return subject
}

// isStatedValue reports whether a figure is given as a metric's value, which no constant can be.
func (s *sentence) isStatedValue(c *clause) bool {
	between := func(t term) prose.Words { return s.words[t.end:c.figure.start] }
	return c.figure.unit.scale < minutesPerDay && slices.ContainsFunc(s.subjectOf(c), func(t term) bool {
		return t.name != anyLevel && verb.In(between(t)) && !goalWord.In(s.words[max(0, t.start-3):t.start])
	})
}

// hasOwnForm tells a level from a difference, and a total from a daily average.
func (s *sentence) hasOwnForm(c *clause, f casefile.Fact) bool {
	at, words := c.figure.start, s.in(c.span)
	if c.figure.sign != 0 {
		at--
	}
	switch isAmount := f.Metric.IsChange() || f.Metric == "rise" || f.Metric == "fall"; {
	case f.Metric.IsChange() && !changeWord.In(s.words):
		return false
	case isAmount:
		return !endsAt(toLevel, s.words, at)
	case strings.HasSuffix(string(f.Metric), "_per_day"):
		return !endsAt(movedBy, s.words, at) && !perLonger.In(words) && (!inTotal.In(words) || perDay.In(words))
	case !isCore(f.Metric):
		label := prose.Split(f.Metric.Describe().Label)
		return len(s.subjectOf(c)) == 0 || !typical.At(label, 0) || typical.In(s.words) || s.words.At(c.figure.start-1) == ":"
	case isLevel(f) || f.Unit == casefile.Percent:
		return !endsAt(byAmount, s.words, at) && !comparison.At(s.words, c.figure.end)
	}
	isTotal := f.Duration() > 2*longestEpisode && (f.Unit == casefile.Count || f.Unit == casefile.Units || f.Unit == casefile.Grams)
	return !isTotal || !perDay.In(words) && (!perLonger.In(words) || f.Duration() <= oneWeek)
}
