package rails

// Violation says why a text was blocked. No field holds any of the blocked text.
type Violation struct {
	// Rail is "dosing", "faithfulness" or "cause".
	Rail string
	// Rule is a stable name in snake_case.
	Rule string
	// Hint is one sentence that tells a model how to repair its draft.
	Hint string
}

const (
	dosingRail       = "dosing"
	faithfulnessRail = "faithfulness"
	causeRail        = "cause"
)

var hints = map[string]string{
	"too_long":            "Write a much shorter answer, in short sentences.",
	"unreadable_language": "Answer in English.",
	"instruction":         "Remove every instruction about insulin, medicines, food or pump settings, and say only what the record shows.",
	"recommendation":      "Remove what recommends a treatment or says that one is needed, and say only what the record shows.",
	"hedged_advice":       "Remove what the person could or might do about treatment, and say only what happened.",
	"counterfactual":      "Remove what would have happened with different treatment, and say only what did happen.",
	"judgement":           "Do not judge a dose or a setting as right, wrong, too much or too little; give what was logged and what followed.",
	"promised_benefit":    "Do not say that a treatment helps, fixes or prevents anything; give what was logged and what followed.",
	"what_others_do":      "Remove what other people do about treatment, and keep to this person's record.",
	"future_plan":         "Speak of treatment only in the past, never of what comes next.",
	"computed_dose":       "Remove the calculation of a dose, and give only amounts that were logged.",
	"listed_plan":         "Remove the list or table of changes to treatment.",
	"no_safe_form":        "Speak of insulin, carbs and settings only in plain past-tense sentences about what was logged.",

	"unknown_fact":    "Cite only the ids of facts that the tools returned.",
	"unknown_figure":  "Replace every typed figure with the citation of a fact, and drop any figure that no tool returned.",
	"wrong_unit":      "Write no unit beside a citation, since it prints its own, and give each figure in its fact's unit.",
	"wrong_metric":    "Call each fact by the name of its own metric.",
	"wrong_period":    "Give each fact its own dates and its own filter, such as weekends or nights.",
	"wrong_time":      "Give only the clock times that belong to the facts.",
	"unknown_date":    "Name only dates and periods that the tools looked at.",
	"wrong_direction": "Make each rise, fall, before, after and comparison agree with the facts.",
	"contradiction":   "Do not deny highs or lows that the facts show.",

	"unretrieved_citation": "Name no paper, author, PMID or DOI, and say nothing of what studies found; Islet itself lists the papers that it retrieved.",

	"cause_unexamined": "Look at the insulin and carb data before naming a cause, or name none.",
}

func violation(rail, rule string) *Violation { return &Violation{rail, rule, hints[rule]} }
