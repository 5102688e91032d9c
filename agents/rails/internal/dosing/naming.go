package dosing

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/islet/islet/agents/rails/internal/prose"
)

var therapy = lexicon.Compile("<treatment>")

// NamesTreatment reports whether any word is for insulin, a medicine, a device or a setting.
func NamesTreatment(sentences []prose.Sentence) bool {
	return slices.ContainsFunc(sentences, func(s prose.Sentence) bool { return therapy.In(s.Words) })
}

// ResemblesTreatment reports whether a word could be a slip for one of insulin or a medicine.
func ResemblesTreatment(word string) bool {
	return slices.ContainsFunc(strings.Fields("insulin correction "+lexicon["insulin"]+" "+lexicon["brand"]+" "+lexicon["drug"]), func(known string) bool {
		known = strings.Trim(known, "*")
		return len(known) > 4 && levenshtein.ComputeDistance(word, known) <= 1+len(known)/7
	})
}
