package belt

import (
	"context"
	"fmt"
	"slices"

	"github.com/islet/islet/store/casefile"
)

func findingTools() []Tool {
	return []Tool{New(Findings, "The patterns that Islet has tested on the whole record and that still stand, the surest first.", listFindings)}
}

var retests = map[casefile.RetestVerdict]string{
	"":               "It has not yet been tested on later days.",
	casefile.HeldUp:  "It held on later days.",
	casefile.Unclear: "Later days neither confirm it nor rule it out.",
}

func listFindings(ctx context.Context, env *Env, _ struct{}) (o Output, err error) {
	found, err := env.Data.ActiveFindings(ctx)
	if err != nil {
		return o, err
	}
	found = slices.DeleteFunc(found, func(f casefile.Finding) bool { return f.Held.To.After(env.Now) })
	if len(found) == 0 {
		o.NoData = true
		o.say("No pattern has passed Islet's tests so far. The Findings page shows what was tried, and what more data would unlock.")
		return o, nil
	}
	o.say("These patterns have passed Islet's tests. Each is an association, and the Findings page has its evidence.")
	for _, f := range found {
		var facts []casefile.Fact
		headline := f.Facts.Replace(f.Text, func(fact casefile.Fact) string {
			facts = append(facts, fact)
			return fmt.Sprintf("{%d}", len(facts)-1)
		})
		o.list(fmt.Sprintf("%s This rests on %s. %s", headline, f.Pattern.Days, retests[f.Pattern.Retest.Verdict]), facts...)
		o.Recall.Used = append(o.Recall.Used, f.Memory)
		o.Scope, o.Periods = o.Scope.Union(f.Held), append(o.Periods, f.Held)
	}
	return o, nil
}
