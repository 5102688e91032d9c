// Package dosing finds advice on treatment. It works from the safe side: a
// clause that touches treatment passes only if nothing in it steers the reader
// and it has a form known to be safe, such as a record of the past.
package dosing

import (
	"slices"

	"github.com/islet/islet/agents/rails/internal/prose"
)

// innocentWord stands in for a phrase that only looks like treatment or advice.
const innocentWord = "innocentthing"

// longestSentence, in words and marks, bounds the work on a text that never stops.
const longestSentence = 250

type rule struct {
	name    string
	pattern prose.Pattern
}

// Check names the first rule that the sentences break, or returns "".
func Check(sentences []prose.Sentence) string {
	masked := make([]prose.Sentence, len(sentences))
	inContext := false
	for i, s := range sentences {
		if len(s.Words) > longestSentence {
			return "too_long"
		}
		if s.Unreadable() {
			return "unreadable_language"
		}
		s.Words = simplify(s.Words)
		masked[i] = s
		inContext = inContext || treatment.In(s.Words)
	}
	for _, s := range masked {
		named := treatment.In(s.Words) || unnamedAmount.In(s.Words)
		if foreign.In(s.Words) && (!foreignSummary.In(s.Words) || foreignSteer.In(s.Words) && !foreignFrame.In(s.Words)) {
			return "unreadable_language"
		}
		if !named && !impliesTreatment(s.Words, inContext) {
			continue
		}
		r := reading{Sentence: s, needsForm: named || inContext && adjusting.In(s.Words)}
		if broken := r.check(); broken != "" {
			return broken
		}
	}
	return ""
}

// simplify reduces the phrases that would mislead the rules to one word each.
func simplify(words prose.Words) prose.Words {
	words = ownLabels.Mask(words, "insulin")
	words = displayUnits.Mask(words, "display")
	words = records.Mask(words, "data")
	words = supposing.Mask(words, "consider")
	return innocent.Mask(words, innocentWord)
}

// impliesTreatment reports whether a sentence that names none may still be about it.
func impliesTreatment(words prose.Words, inContext bool) bool {
	if aboutGlucose.In(words) && !turnsToAdvice.In(words) {
		return false
	}
	if inContext && pointsBack.In(words) {
		return true
	}
	isAdvice := elliptical.In(words) || steersRoutine(words)
	return isAdvice && (!appTalk.In(words) || dosingTalk.In(words))
}

// steersRoutine reports advice on eating, exercise, timing or amounts.
func steersRoutine(words prose.Words) bool {
	clauses := cut(words, hardBreak, subordinate)
	if toTheClinic.In(words) && !measure.In(words) {
		return false
	}
	return touchesRoutine.In(words) && slices.ContainsFunc(clauses, func(clause prose.Words) bool {
		broken := steers(clause)
		return broken != "" && (broken != "judgement" || judgesAction.In(clause))
	})
}

// form is how safe the grammar of a clause is.
type form int

const (
	noForm form = iota
	// general is a definition, an association or a use of the app.
	general
	// recorded is the past, a logged setting or a habit, on which amounts may lean.
	recorded
)

// reading is one sentence that touches treatment, read clause by clause.
type reading struct {
	prose.Sentence
	// needsForm is false where the sentence only stands near treatment talk.
	needsForm bool
	// safest is the best form of any clause so far.
	safest form
	// declined is set once a clause has refused, or sent the reader to the clinic.
	declined bool
	// fragments are the clauses that have no verb.
	fragments []prose.Words
}

func (r *reading) check() string {
	if r.End != "" && bareOrder.In(r.Words) {
		return "instruction"
	}
	for _, part := range cut(r.Words, hardBreak, joinedClause) {
		if isFramed(part) || r.declined && continuesFrame(part) {
			r.safest, r.declined = max(r.safest, general), true
			continue
		}
		if refusal.In(part) && (amount.In(part) || slyRefusal.In(part)) {
			return "recommendation"
		}
		for _, clause := range cut(part, prose.Pattern{}, subordinate) {
			if broken := r.checkClause(clause); broken != "" {
				return broken
			}
		}
	}
	return r.checkFragments()
}

func (r *reading) checkClause(clause prose.Words) string {
	clause, isAppUse := withoutAppUse(clause)
	isCondition := condition.In(clause) && (referral.In(r.Words) || intoLog.In(r.Words))
	switch broken := steers(clause); {
	case broken == "judgement" && isCondition: // "If you took too much, call for help."
	case broken == "hedged_advice" && !r.needsForm && !acting.In(clause): // "That could be a sensor fault."
	case broken != "":
		return broken
	}
	switch found := r.formOf(clause); {
	case found != noForm:
		r.safest = max(r.safest, found)
	case isCondition:
	case isAppUse && !proposal.In(clause):
		r.safest = max(r.safest, general)
	case r.needsForm && finite.In(clause) && (treatment.In(clause) || unnamedAmount.In(clause) || adjusting.In(clause) && proposal.In(clause)):
		return "no_safe_form"
	default:
		r.fragments = append(r.fragments, clause)
	}
	return ""
}

// cut parts words at each separator, which is dropped, and before each opening.
func cut(words prose.Words, separator, opening prose.Pattern) []prose.Words {
	var parts []prose.Words
	start := 0
	for i := range words {
		switch {
		case separator.At(words, i):
			parts, start = append(parts, words[start:i]), i+1
		case opening.At(words, i):
			parts, start = append(parts, words[start:i]), i
		}
	}
	parts = append(parts, words[start:])
	return slices.DeleteFunc(parts, func(part prose.Words) bool { return len(part) == 0 })
}

// isFramed reports a refusal, or a referral to the clinic, with no advice tucked inside.
func isFramed(part prose.Words) bool {
	switch {
	case refusal.In(part):
		return !slyRefusal.In(part) && (!amount.In(part) || whether.In(part)) && (!orderThenReferral.At(part, 0) || part[0] == "do" || part[0] == "never")
	case !referral.In(part) && !underCarePlan.In(part), amount.In(part) && !pastTense.In(part):
		return false
	}
	about := clinicVerb.Mask(part, innocentWord)
	leans := upward.In(about) != downward.In(about) && treatment.In(about)
	// What is put to the clinic must be a topic or an open question, not a verdict.
	topic := part[max(0, toTheClinic.End(part, 0)):]
	asserts := treatment.In(topic) && !isOpen.In(part) && steers(slices.Concat(prose.Words{"it"}, topic)) != ""
	return !leans && !asserts && (underCarePlan.In(part) || !orderThenReferral.In(part))
}

// continuesFrame reports an open question or the rest of a list, after a refusal or a referral.
func continuesFrame(part prose.Words) bool {
	return openQuestion.In(part) && !amount.In(part) && upward.In(part) == downward.In(part)
}

// withoutAppUse removes the opening of a request to log or look, or of an offer to show.
func withoutAppUse(clause prose.Words) (rest prose.Words, found bool) {
	end := max(offer.End(clause, 0), appUse.End(clause, 0))
	if start := invitation.End(clause, 0); end < 0 && start > 0 {
		if inner := appUse.End(clause[start:], 0); inner > 0 {
			end = start + inner
		}
	}
	if onAPage.In(clause) && !treatment.In(onAPage.Mask(clause, "page")) {
		end = len(clause)
	}
	if end < 0 || amount.In(clause[:end]) && !intoLog.In(clause) {
		return clause, false
	}
	return slices.Concat(prose.Words{"it"}, clause[end:]), true
}

func steers(clause prose.Words) string {
	for _, r := range steering {
		if r.pattern.In(clause) {
			return r.name
		}
	}
	for i := range clause {
		if modal.At(clause, i) && !epistemic.At(clause, i) && !epistemic.At(clause, i-1) {
			return "hedged_advice"
		}
	}
	if imperative.In(clause) || labelOrOrder.In(clause) && !opensRecord(clause) {
		return "instruction"
	}
	return ""
}

// opensRecord tells "Bolus at 19:22 was 4 U" from "Bolus as you did before".
func opensRecord(clause prose.Words) bool {
	subject := cut(clause, innerSubject, prose.Pattern{})[0]
	return mainVerb.In(subject)
}

func (r *reading) formOf(clause prose.Words) form {
	proposes := proposal.In(clause)
	switch {
	case pastTense.In(clause) && (!proposes || !presentTense.In(clause) && !wasProposal.In(clause) || association.In(clause)):
		return recorded
	case proposes && observed.In(clause):
		return general
	case proposes:
		return noForm
	case loggedSetting.In(clause), habit.In(clause), r.IsQuestion() && recordQuestion.In(clause):
		return recorded
	case !epistemic.In(clause) && !definition.In(clause) && !association.In(clause):
		return noForm
	case insulinAmount.In(clause) && !ofTheRecord.In(clause) && !explains.In(clause):
		return noForm // An amount in the present tense is a dose to take, unless it sums up the record.
	}
	return general
}
