package casefile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/islet/islet/store/record"
)

var reportMetrics = map[Metric]Description{
	"target_setting": {"Glucose target", Mgdl, "The logged setting for the glucose that a pump or calculator aims at."},
}

// LongestReport is the most days in either period of a report.
const LongestReport = 366

// ReportOptions is what a report covers. It is stored, so its JSON never changes.
type ReportOptions struct {
	Days record.Days `json:"days"`
	// Against is the other period of a comparison. Left out, it is the days just before.
	Against  record.Days     `json:"against,omitzero"`
	Sections []ReportSection `json:"sections"`
	Paper    Paper           `json:"paper"`
}

// ReportSection is a part of a report that can be chosen.
type ReportSection string

// The sections.
const (
	ProfileSection    ReportSection = "profile"
	ComparisonSection ReportSection = "comparison"
	RiskSection       ReportSection = "gri"
	CausesSection     ReportSection = "causes"
	InsulinSection    ReportSection = "insulin"
	DaysSection       ReportSection = "days"
)

// ReportSections lists them in the order in which they are printed.
func ReportSections() []ReportSection {
	return []ReportSection{ProfileSection, ComparisonSection, RiskSection, CausesSection, InsulinSection, DaysSection}
}

// Label is the section's heading. It is empty for an unknown one.
func (s ReportSection) Label() string {
	return map[ReportSection]string{
		ProfileSection: "Glucose profile", ComparisonSection: "Two periods compared", RiskSection: "Glycemia risk index",
		CausesSection: "Highs and lows by cause", InsulinSection: "Insulin and settings", DaysSection: "Daily logs",
	}[s]
}

// Paper is the size of a printed page.
type Paper string

// The sizes of paper.
const (
	A4     Paper = "a4"
	Letter Paper = "letter"
)

// UsualPaper guesses from the person's time zone.
func UsualPaper(p record.Person) Paper {
	region, city, _ := strings.Cut(p.Calendar.Home().String(), "/")
	onA4 := strings.HasPrefix(city, "Argentina/") || slices.Contains([]string{"Sao_Paulo", "Montevideo", "Lima", "Asuncion", "La_Paz"}, city)
	if region == "America" && !onA4 || region == "US" || region == "Canada" || city == "Honolulu" {
		return Letter
	}
	return A4
}

// Has reports whether a section was chosen.
func (o ReportOptions) Has(section ReportSection) bool { return slices.Contains(o.Sections, section) }

// Settled ends both periods by today and fills in the one to compare with. If the
// options make no report, problem says why, in a sentence for the person.
func (o ReportOptions) Settled(today record.Date) (settled ReportOptions, problem string) {
	if o.Days, problem = settleDays(o.Days, today, "The period"); problem != "" {
		return o, problem
	}
	if o.Against == (record.Days{}) || !o.Has(ComparisonSection) {
		o.Against = o.Days.Previous()
	} else if o.Against, problem = settleDays(o.Against, today, "The period to compare with"); problem != "" {
		return o, problem
	}
	unknown := slices.IndexFunc(o.Sections, func(s ReportSection) bool { return s.Label() == "" })
	switch {
	case o.Against.First <= o.Days.Last && o.Days.First <= o.Against.Last:
		return o, "The two periods overlap. Choose days to compare with that lie outside " + o.Days.String() + "."
	case len(o.Sections) == 0:
		return o, "Choose at least one section."
	case unknown >= 0:
		return o, fmt.Sprintf("There is no section called %.40q. Choose among profile, comparison, gri, causes, insulin and days.", o.Sections[unknown])
	case o.Paper != A4 && o.Paper != Letter:
		return o, "The paper is either a4 or letter."
	}
	return o, ""
}

func settleDays(days record.Days, today record.Date, name string) (settled record.Days, problem string) {
	switch settled = (record.Days{First: days.First, Last: min(days.Last, today)}); {
	case days.Last < days.First:
		return days, name + " ends before it starts."
	case days.First > today:
		return days, name + " starts after today."
	case settled.Count() > LongestReport:
		return days, fmt.Sprintf("%s is %d days long, and a report covers %d at most.", name, settled.Count(), LongestReport)
	}
	return settled, ""
}

// Change is one measure in two periods.
type Change struct {
	Metric      Metric
	This, Other float64
	// Tested is false where either period has too few well-observed days.
	Tested bool
	// Low and High bound the difference with 95% confidence.
	Low, High float64
	// BeyondNoise says that day-to-day variation is unlikely to account for the difference.
	BeyondNoise bool
}

// Difference is this period less the other.
func (c Change) Difference() float64 { return c.This - c.Other }

// ExcludesZero reports whether the interval lies wholly on one side of no difference.
func (c Change) ExcludesZero() bool { return c.Low > 0 || c.High < 0 }
