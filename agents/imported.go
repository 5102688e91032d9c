package agents

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store"
)

// ImportExport brings an export into a person who has no data, and tells the person what to know of it.
// Anyone can edit a zip, so what it gives as Islet's words passes the dosing gate again.
func (o *Orchestrator) ImportExport(ctx context.Context, data *store.Scope, export *store.Exported) (remarks string, err error) {
	withheld, err := data.ImportExport(ctx, export, importGate{}, o.Now())
	remarks = "The export of " + export.Person.Calendar.Local(export.MadeAt).Format("2 January 2006") + " is imported. " +
		"Connections, tokens, sharing, notices and literature do not come with it, so set up again any that you use."
	if withheld > 0 {
		remarks += fmt.Sprintf(" Texts left out, because they could be read as advice on treatment: %d.", withheld)
	}
	return remarks, err
}

type importGate struct{}

// ownLabel matches the labels of Islet's own that the gate, made for sentences, would take for commands.
var ownLabel = regexp.MustCompile(`^(?:` + strings.NewReplacer(
	"SPAN", `[\d.]+ (?:min|h|days?)(?: \d+ (?:min|h))?`, "HEADING", `[A-Za-z_.]{1,30}(?: ?\([A-Za-z/]{1,6}\))?`, "\n", "|").Replace(
	`(?:Bolus|Low|Slow rise) SPAN (?:after (?:breakfast|lunch|dinner|a snack|a meal|a bolus|exercise)|into the rise)
(?:\d+ boluses within|Insulin paused for|Basal far lower for) SPAN
Bolus with no food logged
The share of the loop's forecasts made (?:from \d\d:00 to \d\d:00|in the two hours after logged food|during logged exercise or in the three hours after it) `+
		`that glucose was (?:above|below) by 40 mg/dL \(2\.2 mmol/L\) or more an hour later, against its other forecasts\. `+
		`Those followed by logged food, exercise or a manual bolus are left out\.
a (?:basal rate|carb ratio|sensitivity|target) in the profile is not plausible
The column "HEADING" does not say which insulin it holds\. Its doses count as boluses: correct any that were long-acting or basal\.
The column "HEADING" was not read\. Islet takes insulin from one column, named bolus or insulin\.
An earlier run used (?:\w+_\w+, |treatments, )*\w+_\w+\. It concluded: exercise\.
Boluses (?:after|ahead of) the meal
bolus (?:after|ahead of|with) the meal
A look at (?:basal delivery and settings|boluses) would best tell the open hypotheses apart\.`) + `)$`)

// ownNotes are Islet's notes on a record, and its reasons for rejecting a row, that the gate would not let by.
var ownNotes = []string{
	"Corrections in the log on six days or more, over three weeks.",
	"Four weeks with both basal and bolus insulin in the record.",
	"If you use Loop, AAPS or Trio, three weeks of its forecasts.",
	"Basal and bolus insulin on the days that show both, before and after the likeliest date of a change, within the latest six months.",
	"Bolus after the forecast",
	"The file does not always say which insulin a dose was. Such doses count as boluses: correct any that were long-acting.",
	"Some meals are in servings or exchanges, and the file does not say how many grams one is. They are kept without an amount.",
	"The basal column was not read, because such tables do not say whether it is a rate or an amount.",
	"its default profile is not among its profiles",
	"the temporary basal has no rate",
}

func (importGate) Advises(text string, prose bool) bool {
	if prose {
		return rails.Dosing(rails.WithoutReplies(text)) != nil
	}
	return !slices.Contains(ownNotes, text) && !ownLabel.MatchString(text) && rails.Argument(text) != nil
}

func (importGate) NamesTreatment(text string) bool { return rails.NamesTreatment(text) }
