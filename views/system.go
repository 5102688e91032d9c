package views

import (
	"cmp"
	"fmt"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// System is the state of the installation.
type System struct {
	Parts []Pair
	Evals []EvalCard
}

// EvalCard is one suite's latest result with one driver.
type EvalCard struct {
	Title, Origin string
	Measures      []Pair
}

// NewSystem takes an empty model for none.
func NewSystem(database, model string, evals []casefile.Eval, p record.Person) System {
	system := System{Parts: []Pair{{"Database", database}, {"Language model", cmp.Or(model, "None: the built-in investigator answers")}}}
	for _, eval := range evals {
		card := EvalCard{Title: sentenceCase(eval.Suite), Origin: "Driver: " + eval.Driver + " · " + moment(eval.RanAt, p)}
		for _, m := range eval.Measures {
			card.Measures = append(card.Measures, Pair{m.Label, fmt.Sprintf("%d of %d", m.Met, m.Of)})
		}
		system.Evals = append(system.Evals, card)
	}
	return system
}
