package views

import (
	"fmt"
	"net/url"
	"slices"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/views/internal/document"
)

// ReportForm is the choices for a report, as they were typed.
type ReportForm struct {
	From, To, AgainstFrom, AgainstTo string
	Sections, Papers                 []Option
	// Spans are the usual periods, with the other choices kept.
	Spans   []Link
	Problem string
	// Tabs is empty for someone who may not see the brief.
	Tabs []Link
	// MayShare says that the reader can make a link for a clinician.
	MayShare bool
}

// ReportQuery spells options as the form does.
func ReportQuery(o casefile.ReportOptions) url.Values {
	query := url.Values{"from": {o.Days.First.String()}, "to": {o.Days.Last.String()}, "paper": {string(o.Paper)}}
	if o.Against != (record.Days{}) && o.Against != o.Days.Previous() {
		query.Set("against_from", o.Against.First.String())
		query.Set("against_to", o.Against.Last.String())
	}
	for _, section := range o.Sections {
		query.Add("section", string(section))
	}
	return query
}

// NewReportForm shows a query. Latest is the last day with readings, and sinceVisit may be zero.
func NewReportForm(query url.Values, latest record.Date, sinceVisit record.Days) ReportForm {
	form := ReportForm{
		From: query.Get("from"), To: query.Get("to"), AgainstFrom: query.Get("against_from"), AgainstTo: query.Get("against_to"),
		Papers: paperOptions(casefile.Paper(query.Get("paper"))),
	}
	for _, section := range casefile.ReportSections() {
		form.Sections = append(form.Sections, Option{string(section), section.Label(), slices.Contains(query["section"], string(section))})
	}
	span := func(label string, days record.Days) {
		to := url.Values{"from": {days.First.String()}, "to": {days.Last.String()}, "section": query["section"], "paper": query["paper"]}
		form.Spans = append(form.Spans, Link{label, "/reports?" + to.Encode(), to.Get("from") == form.From && to.Get("to") == form.To})
	}
	for _, count := range []int{14, 30, 90} {
		span(fmt.Sprintf("%d days", count), record.DaysEnding(latest, count))
	}
	if sinceVisit != (record.Days{}) {
		span("Since last visit", sinceVisit)
	}
	return form
}

func paperOptions(chosen casefile.Paper) []Option {
	return []Option{{string(casefile.A4), "A4", chosen != casefile.Letter}, {string(casefile.Letter), "Letter", chosen == casefile.Letter}}
}

// ReportTabs leads between the reports and the brief.
func ReportTabs(onBrief bool) []Link {
	return []Link{{"Reports", "/reports", !onBrief}, {"Visit brief", "/reports/brief", onBrief}}
}

// figureChart lays a figure out for a room of some width, and again for a phone.
func figureChart(f document.Figure, width float64) *Chart {
	return &Chart{Wide: f.Draw(width), Narrow: f.Draw(narrowWidth), Alternative: f.Alternative}
}
