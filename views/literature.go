package views

import (
	"fmt"
	"slices"
	"strings"

	"github.com/islet/islet/store/casefile"
)

// LiteratureForm turns citations on and off, and says how the fetching goes.
type LiteratureForm struct {
	On             bool
	State, Problem string
}

// NewLiteratureForm takes the problem of the last fetch, if it had one.
func NewLiteratureForm(on bool, problem string, library casefile.Library) LiteratureForm {
	form, topics := LiteratureForm{On: on}, len(casefile.ResearchTopics())
	switch {
	case !on:
		return form
	case len(library) == topics:
		form.State = fmt.Sprintf("It is on, and all %d topics have been fetched.", topics)
	case problem == "":
		form.State = fmt.Sprintf("It is on, and %d of %d topics have been fetched. The rest take about a minute.", len(library), topics)
	default:
		form.State = fmt.Sprintf("It is on, and %d of %d topics have been fetched.", len(library), topics)
	}
	if problem != "" {
		form.Problem = problem + " Islet will try again by itself."
	}
	return form
}

const citationCaveat = "PubMed's best matches for the topic. Islet has not read them, and they say nothing about your own treatment."

// citationTitle stands in for a title that was left out.
func citationTitle(c casefile.Citation) string {
	if c.Title == "" {
		return "A paper on " + c.Topic.Label() + " (its title is at PubMed)"
	}
	return c.Title
}

// CitedIn lists the papers that a run attached. A question about treatment, which is declined, gets none.
func CitedIn(run casefile.Run, events []casefile.Event) (cited []casefile.Citation) {
	if run.Answer == nil || run.Answer.Outcome != casefile.Answered {
		return nil
	}
	for _, event := range events {
		if result := event.Result; result != nil && len(result.Citations) > 0 && !slices.Contains(cited, result.Citations[0]) {
			cited = append(cited, result.Citations...)
		}
	}
	return cited
}

// CitationLine is a citation in plain text.
func CitationLine(c casefile.Citation) string { return joinNonEmpty(" ", c.Title, c.Reference()+".") }

// Citing adds papers to the findings that stand.
func (f Findings) Citing(library casefile.Library) Findings {
	for i, card := range f.Standing {
		f.Standing[i].Citations = library.On(string(card.kind))
	}
	return f
}

// Citing adds papers to a brief's items. They are never stored with it, so a retracted one drops out.
func (b Brief) Citing(library casefile.Library) Brief {
	b.library = library
	return b
}

// reading is the one paper for which an item has room on the printed page.
func (b Brief) reading(item casefile.BriefItem) string {
	papers := b.library.On(string(item.Topic))
	if len(papers) == 0 {
		return ""
	}
	return "A paper on " + papers[0].Topic.Label() + ": " + papers[0].Reference() + "."
}

func markdownCitations(papers []casefile.Citation) string {
	if len(papers) == 0 {
		return ""
	}
	lines := []string{"", "Papers on " + papers[0].Topic.Label() + ". " + citationCaveat, ""}
	for _, c := range papers {
		lines = append(lines, "- "+markdownText(CitationLine(c))+" <"+c.Address()+">")
	}
	return strings.Join(lines, "\n") + "\n"
}
