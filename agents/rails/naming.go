package rails

import (
	"github.com/islet/islet/agents/rails/internal/dosing"
	"github.com/islet/islet/agents/rails/internal/prose"
)

// NamesTreatment reports whether a text speaks of insulin, a medicine, a pump or
// a setting at all, in the dosing gate's own vocabulary. A longer text than MaxText does.
func NamesTreatment(text string) bool {
	return len(text) > MaxText || dosing.NamesTreatment(prose.Read(text))
}

// ResemblesTreatment reports whether a word in lower case could be a misspelt insulin or medicine.
func ResemblesTreatment(word string) bool { return dosing.ResemblesTreatment(word) }
