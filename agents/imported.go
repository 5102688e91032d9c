package agents

import (
	"context"
	"fmt"
	"regexp"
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
var ownLabel = regexp.MustCompile(`^(?:` + strings.NewReplacer("SPAN", `[\d.]+ (?:min|h|days?)(?: \d+ (?:min|h))?`, "\n", "|").Replace(
	`(?:Bolus|Low|Slow rise) SPAN (?:after (?:breakfast|lunch|dinner|a snack|a meal|a bolus|exercise)|into the rise)
(?:\d+ boluses within|Insulin paused for|Basal far lower for) SPAN
Bolus with no food logged
If you use Loop, AAPS or Trio, three weeks of its forecasts\.
An earlier run used (?:\w+_\w+, |treatments, )*\w+_\w+\. It concluded: exercise\.
Boluses (?:after|ahead of) the meal
bolus (?:after|ahead of|with) the meal
A look at (?:basal delivery and settings|boluses) would best tell the open hypotheses apart\.`) + `)$`)

func (importGate) Advises(text string, prose bool) bool {
	if prose {
		return rails.Dosing(rails.WithoutReplies(text)) != nil
	}
	return !ownLabel.MatchString(text) && rails.Argument(text) != nil
}

func (importGate) NamesTreatment(text string) bool { return rails.NamesTreatment(text) }
