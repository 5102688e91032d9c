package belt

import (
	"strings"
	"testing"

	"github.com/islet/islet/agents/internal/manual"
	"github.com/islet/islet/agents/rails"
)

func TestEveryAnswerInTheGuideIsFoundAndQuoted(t *testing.T) {
	for _, s := range manual.Sections() {
		o := cite(s)
		if len(o.Claims) == 0 || !strings.Contains(o.Claims[len(o.Claims)-1].Text, "]("+s.Address()+")") {
			t.Errorf("%s has no link", s.Address())
		}
		if s.Page != manual.Glossary && s.Page != manual.Tasks || s.Heading == s.Title {
			continue
		}
		if found, _ := manual.Search(s.Heading); found.Address() != s.Address() {
			t.Errorf("%q leads to %q", s.Heading, found.Address())
		}
		if len(o.Quotes) == 0 {
			t.Errorf("%q is not quoted: %v", s.Opening, rails.Dosing(s.Opening))
		}
	}
}
