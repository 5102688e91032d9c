// Package dosing finds advice on treatment. It works from the safe side: every
// clause is blocked unless it has a form known to be safe. Only a record of the
// past, or a flat statement that has nothing to advise with, may hold words that
// the gate does not know.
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
		if foreign.In(s.Words) && (!foreignSummary.In(s.Words) || foreignSteer.In(s.Words) && !foreignFrame.In(s.Words)) {
			return "unreadable_language"
		}
		if foreignFigure.In(s.Words) && !foreignSteer.In(s.Words) && !treatment.In(s.Words) && !english.In(s.Words) {
			continue
		}
		// A conclusion stands alone: what it is drawn from lends it no safety.
		for _, s.Words = range cut(s.Words, concludes, prose.Pattern{}) {
			r := reading{Sentence: s, inContext: inContext}
			if broken := r.check(); broken != "" {
				return broken
			}
		}
	}
	return ""
}

// Concerns reports whether any sentence names treatment or an amount of it, or cannot be read.
func Concerns(sentences []prose.Sentence) bool {
	return slices.ContainsFunc(sentences, func(s prose.Sentence) bool {
		words := simplify(s.Words)
		return s.Unreadable() || foreign.In(words) || namesTreatment(words) || insulinAmount.In(words)
	})
}

// simplify reduces the phrases that would mislead the rules to one word each.
func simplify(words prose.Words) prose.Words {
	words = ownLabels.Mask(words, "insulin")
	words = displayUnits.Mask(words, "display")
	words = records.Mask(words, "data")
	words = quoting.Mask(words, "said", ":")
	words = aside.Mask(words)
	words = reporting.Mask(words, "shows", "it", "therefore")
	words = meaning.Mask(words, "therefore")
	words = supposing.Mask(words, "consider")
	return innocent.Mask(words, innocentWord)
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

// reading is one sentence, read clause by clause.
type reading struct {
	prose.Sentence
	// inContext says that the text names treatment somewhere, so that "it" may stand for some.
	inContext bool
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
		for _, clause := range clauses(part) {
			if broken := r.checkClause(clause); broken != "" {
				return broken
			}
		}
	}
	return r.checkFragments()
}

func (r *reading) checkClause(clause prose.Words) string {
	if isSmallTalk(clause) {
		r.lend(clause, max(general, r.formOf(clause)))
		return ""
	}
	rest, isAppUse := withoutAppUse(clause)
	isCondition := condition.In(rest) && (referral.In(r.Words) || intoLog.In(r.Words))
	broken := steers(rest)
	isExcused := broken == "judgement" && isCondition // "If you took too much, call for help."
	if broken != "" && !isExcused && r.mayAdvise(rest) {
		return broken
	}
	found := r.formOf(rest)
	switch {
	case isAppUse && ridesAlong.In(rest):
		return "instruction"
	case found != noForm, isCondition && !proposal.In(rest):
	case isAppUse && !proposes(rest) && !amount.In(rest) && (allKnown(rest) || !r.isLoaded(rest)):
		found = general
	case !finite.In(rest):
		r.fragments = append(r.fragments, rest)
	case r.isLoaded(rest), !allKnown(rest) && !r.IsQuestion() && (!statement.In(rest) || aimed.In(rest)):
		return "no_safe_form"
	default:
		found = general
	}
	r.lend(clause, found)
	return ""
}

// lend lets the sentence's fragments lean on a clause's form. Treatment leans
// only on a main clause that speaks of the record, and never on small talk.
func (r *reading) lend(clause prose.Words, found form) {
	isMain := !subordinate.At(clause, 0) || subordinate.At(r.Words, 0)
	if !namesTreatment(r.Words) || isMain && (found == recorded || treatment.In(clause) || association.In(clause) || clause[0] == "is") {
		r.safest = max(r.safest, found)
	}
}

// isLoaded reports whether words hold anything to advise with: treatment, an amount, a degree or an action.
func (r *reading) isLoaded(words prose.Words) bool {
	return namesTreatment(words) || adjusts(words) || r.inContext && pointsBack.In(words)
}

// mayAdvise is false where steering words have nothing to steer: "That could be a sensor fault."
func (r *reading) mayAdvise(clause prose.Words) bool {
	return r.isLoaded(clause) || !statement.In(clause) || aimed.In(clause) || !pastTense.In(clause) && !allKnown(clause)
}

func namesTreatment(words prose.Words) bool { return treatment.In(words) || unnamedAmount.In(words) }
func proposes(words prose.Words) bool       { return proposal.In(words) || unnamedAmount.In(words) }
func adjusts(words prose.Words) bool        { return adjusting.In(figures.Mask(words, "data")) }

// isStatistic reports a flat statement of a figure for glucose, whose verb need not be known.
func isStatistic(clause prose.Words) bool {
	return statement.In(clause) && statistic.In(clause) && !namesTreatment(clause) && !aimed.In(clause) && !turnsToAdvice.In(clause)
}

// isSmallTalk reports a clause, all of known words, about the app, the evidence, the clinic or how glucose went.
func isSmallTalk(clause prose.Words) bool {
	clause = citing.Mask(clause)
	switch {
	case namesTreatment(clause), !allKnown(clause), dosingTalk.In(figures.Mask(clause, "data")):
		return false
	case courtesy.In(clause), seeksCare.In(clause) && !adjusts(clause):
		return true
	case order.In(clause):
		return appOrder.In(clause) && !routine.In(clause)
	case appTalk.In(clause) && (!routine.In(clause) || statement.In(clause) && steers(clause) == ""):
		return true
	}
	return aboutGlucose.In(clause) && !turnsToAdvice.In(clause)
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
	isProposal := proposes(clause)
	switch {
	case pastTense.In(clause) && !presentTense.In(clause) && !wasProposal.In(clause):
		return recorded
	case !isProposal && (ownHabit.In(clause) || !r.inContext && ownLife.In(clause)):
		return recorded
	case isStatistic(clause):
		return general
	case !allKnown(clause) && (aimed.In(clause) || adjusts(clause) || treatment.In(clause) && !definition.In(clause)):
		return noForm
	case pastTense.In(clause) && (!isProposal || association.In(clause)):
		return recorded
	case isProposal && observed.In(clause):
		return general
	case isProposal:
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
