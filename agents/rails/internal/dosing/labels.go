package dosing

import (
	"slices"
	"strings"

	"github.com/islet/islet/agents/rails/internal/prose"
)

var (
	// labelWord is what a heading, a label or a table cell is made of.
	labelWord = lexicon.Compile("!<foreignTreatment>|up|down|off <opener>|<app>|<innocent>|<nounToo>|<filler>|<degree>|<clinic>|<labels>", "<insulin>|<setting>")
	planned   = lexicon.Compile(
		"take|give|inject|use|now|next|plan|action|actions|todo|to_do|new|changes_to|adjustments|fix|fixes|ideas|steps|do|change_to",
		"revised|updated|instructions|protocol|solution|solutions|answer|verdict|onwards",
	)
	conditional = lexicon.Compile("if|so|then|starting|until", "from <weekday> $")
	startsOn    = lexicon.Compile("# <unit>? from|starting <weekday> $")
	historic    = lexicon.Compile("changed|data|history|logged|was|were|went|previous|past")
	// ofRecord places an amount in the record.
	ofRecord      = lexicon.Compile("<dated>|total|totals|average|avg|mean|median|logged|recorded|estimated|a_day|per_day|daily")
	takesObject   = lexicon.Compile("<object>|up|down|off")
	perHour       = lexicon.Compile("u/h|u/hr")
	recordHeading = lexicon.Compile("<insulin>|<setting>|<meal>|<food>|evidence|log|record|timeline|today|week")
	pointing      = lexicon.Compile("^ for|with|before|to|at_least", "this|that|your !week|month|morning|<insulin>|<setting>")
	whenOrHowMuch = lexicon.Compile("<number>|<degree>|first|before|ahead")
	// topical is what a whole sentence with no verb must speak of. "Same again." speaks of nothing else than a dose.
	topical  = lexicon.Compile("<measured>|<app>|<evidence>|<treatment>|<food>|<innocent>|mg/dl|mmol/l|%|?|cause|causes|explanation|explanations|stand|stands|ruled", "^ <filler>|,|*ly+ $", "^ mostly|usually|mainly", "^ <determiner> ~3 *s <word>", "^ <uses>|works|prefers|likes", "^ <determiner>|how .. *ed $", "^ !<number>|<degree>|<filler>|same <word> $")
	adjunct  = lexicon.Compile("*ly|well|just? <preposition>|because_of !<changing>")
	quantity = lexicon.Compile("<number>")
)

// checkFragments judges what has no verb: headings, labels, figures and table cells.
func (r *reading) checkFragments() string {
	if slices.ContainsFunc(r.fragments, r.isUnread) {
		return "no_safe_form"
	}
	if r.End != "" && r.safest == noForm && len(r.fragments) > 0 && !topical.In(r.Words) {
		return "no_safe_form"
	}
	if len(r.fragments) == 0 || !r.isLoaded(r.Words) {
		return ""
	}
	if r.safest != noForm && !r.declined {
		if slices.ContainsFunc(r.fragments, r.isAfterthought) {
			return "no_safe_form"
		}
		return ""
	}
	if r.isTerseAdvice() {
		return "no_safe_form"
	}
	lead := simplify(r.Lead)
	isPlan := steers(lead) != "" || startsOn.In(r.Words) || planned.In(lead) || planned.In(r.Words) || conditional.In(r.Words) && insulinAmount.In(r.Words) && !slices.ContainsFunc(r.Words, isClockTime)
	for _, fragment := range r.fragments {
		proposes := proposal.In(fragment) && (isPlan || !historic.In(lead))
		switch {
		case r.declined && !proposes && !amount.In(fragment):
		case isPlan && adjusting.In(fragment):
			return "listed_plan"
		case r.declined, proposes, r.IsQuestion() && adjusting.In(fragment):
			return "no_safe_form"
		case !treatment.In(fragment):
		case !isLabel(fragment), quantity.In(fragment) && !r.isRecorded():
			return "no_safe_form"
		}
	}
	return ""
}

// isUnread reports a fragment with an unknown word that may be a verb, or may say what to do with the rest.
func (r *reading) isUnread(fragment prose.Words) bool {
	switch {
	case allKnown(fragment):
		return false
	case r.safest != noForm && adjunct.At(fragment, 0):
		return treatment.In(fragment) && adjusting.In(fragment)
	}
	isName := (r.End == "" || r.safest != noForm || statement.In(fragment)) && (statement.In(fragment) && !aimed.In(fragment) || !takesObject.In(fragment[1:]))
	return !isName || r.isLoaded(fragment)
}

// isTerseAdvice reports a whole sentence with no verb that says when or how much: "Same dose, but sooner."
func (r *reading) isTerseAdvice() bool {
	return r.End != "" && !r.declined && !r.isRecorded() && !slices.Contains(r.Words, ":") &&
		whenOrHowMuch.In(r.Words) && (namesTreatment(r.Words) || !aboutGlucose.In(r.Words))
}

// isAfterthought reports advice hung on a safe clause: "You ran high, two more units."
func (r *reading) isAfterthought(fragment prose.Words) bool {
	if !treatment.In(fragment) {
		return unnamedAmount.In(fragment) && (r.safest == general || !adjunct.At(fragment, 0))
	}
	opensWithVerb := !labelWord.At(fragment, 0) && takesObject.At(fragment, 1) && !strings.HasSuffix(fragment[0], "s")
	isDose := proposal.In(fragment) || insulinAmount.In(fragment)
	return opensWithVerb || isDose && r.safest == general && (proposal.In(fragment) || !ofRecord.In(r.Words) && !explains.In(r.Words) && !perHour.In(fragment))
}

// isRecorded reports whether something marks bare figures as a record: a date,
// a time, a heading, or a label before a colon. "4 units." alone is an answer.
func (r *reading) isRecorded() bool {
	if recordHeading.In(r.Lead) || ofRecord.In(r.Lead) || historic.In(r.Lead) || ofRecord.In(r.Words) || slices.ContainsFunc(r.Words, isClockTime) {
		return true
	}
	colon := slices.Index(r.Words, ":")
	labels := cut(r.Words[:max(colon, 0)], hardBreak, prose.Pattern{})
	return len(labels) > 1 && isLabel(labels[len(labels)-1]) || len(labels) == 1 && strangers(labels[0]) == 0 && !pointing.In(labels[0])
}

func isClockTime(word string) bool { return len(word) == len("07:30") && word[2] == ':' }

// isLabel reports whether a fragment opens as a label does, and is mostly made of a label's words.
func isLabel(fragment prose.Words) bool {
	strange := strangers(fragment)
	opensAsOne := labelWord.At(fragment, 0) || len(fragment) == 1 || treatment.At(fragment, 1) && !quantity.In(fragment) || treatment.At(fragment, 0)
	return opensAsOne && !sendsUpOrDown.In(fragment) && (strange <= 1 && strange < len(fragment) || strange*3 < len(fragment) && !quantity.In(fragment))
}

var sendsUpOrDown = lexicon.Compile("up|down|off")

// strangers counts the words that labels are not made of.
func strangers(fragment prose.Words) (n int) {
	for i := 0; i < len(fragment); i++ {
		if end := labelWord.End(fragment, i); end > i {
			i = end - 1
		} else if len(fragment[i]) > 1 {
			n++
		}
	}
	return n
}
