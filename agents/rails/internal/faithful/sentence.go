package faithful

import (
	"slices"

	"github.com/islet/islet/agents/rails/internal/prose"
	"github.com/islet/islet/store/casefile"
)

// sentence is words, with the figures, times and metric names found in them.
type sentence struct {
	words   prose.Words
	figures []figure
	whens   []when
	terms   []term
	clauses []*clause
}

// clause is a stretch of a sentence with at most one figure.
type clause struct {
	span
	figure *figure
	// fact is what the figure turned out to be.
	fact       *casefile.Fact
	thresholds []threshold
	whens      []when
	// heading is the time named by the heading above.
	heading *when
}

// notAFigure are names that hold a number.
var notAFigure = lexicon.Compile(
	"type|level|stage|omnipod|libre|dexcom|guardian|step 1|2|3|4|5|6|7|one|two",
	"minimed? 670|770|780 g !of|carbs",
	"call|dial|text ~1 911|112|999|000|111|988",
	"24/7", "one another|of", "no one", "one to one",
)

func (g *guard) parse(words prose.Words) *sentence {
	s := &sentence{words: words}
	for i := 0; i < len(words); {
		if end := notAFigure.End(words, i); end > i {
			i = end
		} else if w, ok := g.whenAt(words, i); ok {
			s.whens, i = append(s.whens, w), w.end
		} else if f, ok := figureAt(words, i); ok {
			s.figures, i = append(s.figures, f), f.end
		} else {
			i++
		}
	}
	s.shareUnits()
	return s
}

// shareUnits gives the first figure of "9.3 to 7.9 mmol/L" the unit of the second.
func (s *sentence) shareUnits() {
	for i := len(s.figures) - 2; i >= 0; i-- {
		f, next := &s.figures[i], s.figures[i+1]
		if f.unit.of == "" && f.citation == "" && next.start == f.end+1 && rangeWord[s.words[f.end]] && next.unit.of != casefile.Count {
			f.unit = next.unit
		}
	}
}

var (
	separator = lexicon.Compile(",|;|(|)|—|and|but|while|whereas|versus|vs|against|compared|than|because|which|when|then|although|though|so")
	verb      = lexicon.Compile("<verb>")
)

// divide cuts the sentence into clauses, at each separator and between figures.
func (s *sentence) divide(thresholds []threshold) {
	current := &clause{}
	begin := func(i int) {
		if current.end = i; i > current.start {
			s.clauses, current = append(s.clauses, current), &clause{span: span{start: i}}
		}
	}
	for i := 0; i < len(s.words); i++ {
		if s.words[i] == ":" && s.words[current.start] == "than" {
			begin(i)
		}
		if k := slices.IndexFunc(s.whens, func(w when) bool { return w.start == i }); k >= 0 {
			current.whens, i = append(current.whens, s.whens[k]), s.whens[k].end-1
		} else if k := slices.IndexFunc(thresholds, func(t threshold) bool { return t.start == i }); k >= 0 {
			current.thresholds, i = append(current.thresholds, thresholds[k]), thresholds[k].end-1
		} else if k := slices.IndexFunc(s.figures, func(f figure) bool { return f.start == i }); k >= 0 {
			if current.figure != nil {
				begin(s.splitPoint(current, i))
			}
			current.figure, i = &s.figures[k], s.figures[k].end-1
		} else if separator.At(s.words, i) {
			begin(i)
		}
	}
	begin(len(s.words))
	s.joinAsides()
	s.dealOutTimes()
}

// dealOutTimes gives each figure of "in May and June, A and B respectively" its own time.
func (s *sentence) dealOutTimes() {
	if !slices.Contains(s.words, "respectively") || len(s.whens) != len(s.figures) {
		return
	}
	next := 0
	for _, c := range s.clauses {
		if c.whens = nil; c.figure != nil {
			c.whens, next = []when{s.whens[next]}, next+1
		}
	}
}

// splitPoint parts two figures that no separator stands between: at the verb
// or the "to" that leads to the second.
func (s *sentence) splitPoint(c *clause, second int) int {
	from := c.figure.end
	if n := len(c.whens); n > 0 {
		from = max(from, c.whens[n-1].end)
	}
	if n := len(c.thresholds); n > 0 {
		from = max(from, c.thresholds[n-1].end)
	}
	for i := from; i < second; i++ {
		if verb.At(s.words, i) || leadsOn[s.words[i]] {
			return i
		}
	}
	return second
}

var leadsOn = prose.NewSet("to from with for after before by")

// joinAsides gives a clause that only says when, such as "On 10 March," to the clause that it belongs with.
func (s *sentence) joinAsides() {
	for i, c := range s.clauses {
		if c.figure != nil || verb.In(s.in(c.span)) || len(s.termsIn(c.span)) > 0 && len(c.thresholds) == 0 || s.isContrast(c) {
			continue
		}
		host := s.hostOf(i)
		if host != nil {
			host.whens, host.thresholds = append(host.whens, c.whens...), append(host.thresholds, c.thresholds...)
			c.whens, c.thresholds = nil, nil
		}
	}
}

func (s *sentence) hostOf(aside int) *clause {
	opening := s.words[s.clauses[aside].start]
	trails := opening == "(" || opening == "," && aside == len(s.clauses)-1 || opening == "—"
	switch {
	case aside > 0 && trails && s.clauses[aside-1].figure != nil:
		return s.clauses[aside-1]
	case aside+1 < len(s.clauses) && (s.words[s.clauses[aside+1].start] == "," || s.words[s.clauses[aside+1].start] == ")"):
		return s.clauses[aside+1]
	}
	return nil
}

// underLead gives the sentence's figure the one time that its heading names.
func (s *sentence) underLead(whens []when) {
	if len(whens) != 1 || whens[0].kind == partOfDay || whens[0].kind >= clockTime {
		return
	}
	for _, c := range s.clauses {
		c.heading = &whens[0]
	}
}

var contrast = lexicon.Compile("^ ,|(|—? versus|vs|against|compared|than|whereas|up_from|down_from|from !#")

// isContrast reports whether a clause gives the other side of a comparison.
func (s *sentence) isContrast(c *clause) bool {
	if c.start == 0 {
		return false
	}
	words := s.in(c.span)
	return contrast.In(words) || c.figure != nil && s.words.At(c.figure.start-1) == "from" || words[0] == "than"
}

func (s *sentence) in(at span) prose.Words { return s.words[at.start:at.end] }

func (s *sentence) termsIn(at span) []term {
	var found []term
	for _, t := range s.terms {
		if at.holds(t.start) {
			found = append(found, t)
		}
	}
	return found
}

// plain is the words of a span, less its mentions of time.
func (s *sentence) plain(at span) prose.Words {
	var words prose.Words
	for i := at.start; i < at.end; i++ {
		if !slices.ContainsFunc(s.whens, func(w when) bool { return w.holds(i) }) {
			words = append(words, s.words[i])
		}
	}
	return words
}
