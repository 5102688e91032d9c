// Package faithful checks that the figures of a text are the facts' own.
package faithful

import (
	"strings"
	"time"

	"github.com/islet/islet/agents/rails/internal/prose"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Evidence is what a text may rest on.
type Evidence struct {
	Facts   casefile.Facts
	Person  record.Person
	Now     time.Time
	Periods []record.Window
	Quotes  []string
}

// Matches are the facts that a text cites.
type Matches []casefile.Fact

// Facts lists each fact once.
func (m Matches) Facts() casefile.Facts { return casefile.Facts(m) }

// Cite returns the text.
func (m Matches) Cite(text string, _ record.Unit) string { return text }

// Check so far checks only that each citation names a fact.
func Check(sentences []prose.Sentence, ev Evidence) (Matches, string) {
	var m Matches
	for _, s := range sentences {
		for _, word := range s.Words {
			if strings.HasPrefix(word, "[f") {
				f, ok := ev.Facts.Find(strings.Trim(word, "[]"))
				if !ok {
					return nil, "unknown_fact"
				}
				if _, seen := m.Facts().Find(f.ID); !seen {
					m = append(m, f)
				}
			}
		}
	}
	return m, ""
}
