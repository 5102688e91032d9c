package faithful

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

type match struct {
	fact  casefile.Fact
	typed bool
}

// Matches are the facts behind a text's figures, in the text's order.
type Matches []match

// Facts lists each fact once.
func (ms Matches) Facts() casefile.Facts {
	var facts casefile.Facts
	for _, m := range ms {
		if _, seen := facts.Find(m.fact.ID); !seen {
			facts = append(facts, m.fact)
		}
	}
	return facts
}

// Cite turns a typed figure into its citation where that prints the very same
// text, and nothing else in the text could be meant.
func (ms Matches) Cite(text string, unit record.Unit) string {
	unit = cmp.Or(unit, record.Mgdl)
	for _, m := range ms {
		printed := m.fact.Format(unit)
		hasRival := slices.ContainsFunc(ms, func(other match) bool {
			return other.fact.ID != m.fact.ID && other.fact.Format(unit) == printed
		})
		hasUnit := strings.ContainsAny(printed, " %")
		if m.typed && m.fact.ID != "" && hasUnit && !hasRival && strings.Count(text, printed) == 1 {
			alone := regexp.MustCompile(`(^|[\s(*])` + regexp.QuoteMeta(printed) + `($|[\s.,;:)*])`)
			text = alone.ReplaceAllString(text, "${1}["+m.fact.ID+"]${2}")
		}
	}
	return text
}
