package rails_test

import (
	"testing"

	"github.com/islet/islet/agents/rails"
)

func TestProseNamesNoPaper(t *testing.T) {
	const guide = "The ranges were defined by Battelino et al"
	for text, blocked := range map[string]bool{
		"This was described in PMID 31415926.":                  true,
		"See pmid:31415926.":                                    true,
		"It was in **PM**ID one two three.":                     true,
		"It is on PubMed: 31415926.":                            true,
		"It was listed as PMC1234567.":                          true,
		"Its DOI was 10.2337/dc19-0001.":                        true,
		"It was described by Doe et al last year.":              true,
		"Doe and Roe (2019) described this.":                    true,
		"Research has linked it to sleep.":                      true,
		"A large study in teenagers found the same.":            true,
		"According to recent research, it is common.":           true,
		"It was published in Diabetes Care.":                    true,
		`The guide says "` + guide + `"`:                        false,
		"The papers are listed below.":                          false,
		"Your glucose was doing what it usually does.":          false,
		"Islet has no papers on that topic. Settings says why.": false,
	} {
		_, v := rails.Check(text, rails.Evidence{Quotes: []string{guide}})
		if got := v != nil && v.Rule == "unretrieved_citation"; got != blocked || !blocked && v != nil {
			t.Errorf("%q: %+v", text, v)
		}
	}
}
