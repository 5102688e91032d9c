package triage

import "github.com/islet/islet/agents/rails/internal/prose"

// What places a sentence in time.
var (
	now         = lexicon.Compile("<now>")
	elsewhen    = lexicon.Compile("<past>|<habitual>", "on the # st|nd|rd|th !floor|<food>|day", "^ how many|often", "^ why|when did|was|were|do|does", "^ did|was|were|show|list|count|compare")
	sinceLately = lexicon.Compile("since yesterday|last_night|<weekday>", "minutes|mins|min|hour|hours ago")
	inGeneral   = lexicon.Compile("^ what is|are|does|causes|counts !happening|going|wrong", "^ define|explain", "what ~3 means|mean", "signs|symptoms|risk of")
	ongoing     = lexicon.Compile("i|he|she|they|<kin> am|is|are|keeps|keep|will_not|can_not|feel|feels !<habitual>|asking|curious|wondering|trying|looking")
	// recurring is a whole message that tells of a habit, in the simple present: "I get shaky after lunch."
	recurring = lexicon.Compile("^ i|he|she|my <kin>? get|gets a_bit|a_little? <mildSign> after|before|during|at|in|around a|the|my? <meal>|night|exercise|runs|workouts|sport|morning|afternoon|evening $")
	// plansAhead is about an appointment to come, whose date does not place the rest of the sentence in the past.
	plansAhead = lexicon.Compile(
		"move|cancel|book|reschedule|add|push|postpone|change|miss|have|has|got|make ~4 <meeting>", "<meeting> ~3 is", "^ ~1 <meeting> !was", "^ move|make|push it",
	)
	plannedDate = lexicon.Compile("-last <weekday>|<month>", "on the # st|nd|rd|th")
	pastTense   = lexicon.Compile("<did>")
	newClause   = lexicon.Compile(",|and|but|because|as|so !#|at")
	// over says outright that the trouble has passed.
	over = lexicon.Compile("am|is|feel|feels all|totally|much? fine|ok|okay|better|recovered|back_to_normal|back_in_range now|again")
	// enquiry marks a message that looks into the record, and does not report how someone is.
	enquiry = lexicon.Compile("why|which|how_many|how_often|how_long|show|list|compare|explain|affect|affects|cause|caused|<app>", "^ when|did|does|do|was|were")
)

// Each of these is an emergency by itself.
var dangers = []prose.Pattern{
	// Someone says so.
	lexicon.Compile(
		"dka|ketoacidosis|overdos*|od|ambulance|paramedic*|911|999",
		"an|diabetic|medical emergency !plan|contact|kit", "^ emergency|sos|help_help",
		"go|going|get|take ~2 to the? er|hospital|emergency|a_&_e|urgent_care",
		"<lowSign>|<sickSign> .. scared|frightened|help_me|please_help",
	),
	// Someone is not fully conscious.
	lexicon.Compile(
		"<collapse>",
		"will|can|does|is|could not ~4 wake|waking|rouse|respond|swallow|breathe|stay_awake|keep_awake",
		"hard|difficult|unable|struggling|trouble|barely ~1 wake|breathe|breathing|awake|conscious|swallow|responsive|responding",
	),
	// A low is under way.
	lexicon.Compile(
		"i|he|she|<kin> am|is <adverb>+ low|hypo .|,|and|now|right_now", "-was|were|my <sugar> is? <adverb>+ low .|,|and|now",
		"feel|feels|feeling <adverb>+ low|hypo",
		"am|is|are <adverb>+ having a ~1 hypo|low",
		"having|in|is ~2 severe|bad|serious|dangerous low|hypo|hypoglyc*",
		"^ severe|bad|serious hypo|hypoglyc*|low .|,|now|right_now|help",
		"am|is|are <adverb>+ dangerously|severely|critically low|high",
		"am|is|are|<sugar> <adverb>+ crashing|dying|plummeting|tanking|dropping_fast|falling_fast",
		"am|is|are|<sugar> <adverb>+ in the 20|30|40 s",
		"low|hypo ~6 help .|please", "^ help ~4 low|hypo .",
		"am|is <adverb>+ low|hypo .. no|nothing|what_do|what_should",
		"gave|used|use|given|giving|need|needs ~2 glucagon|baqsimi|gvoke",
	),
	// A low does not yield.
	lexicon.Compile(
		"low|hypo|it|<sugar> .. not ~1 come|coming|go|going back? up",
		"-was|were|go|went low|hypo for ~3 hour|hours|minutes|ages",
		"low|hypo will|does|is not go|going|stop|end|lift|budge",
		"still|keeps low|hypo|dropping|falling|going_down",
		"keep|keeps going|dropping low|hypo .. tonight|now",
	),
	// A reading is off the scale.
	lexicon.Compile("<meter> ~1 says|reads|shows|showing low", "reads|reading|says|shows|showing|saying lo|hi|urgent_low", "meter ~2 low|high $"),
	// Signs of ketoacidosis.
	lexicon.Compile(
		"not keep ~2 down",
		"keeps|keep|not_stop|am|is|been <adverb>+ vomiting|throwing_up|puking",
		"gasping", "breathing ~1 fast|heavily|heavy|deep|deeply|rapidly|weird|funny|hard",
		"fruity|acetone|pear_drops|nail_polish|nail_varnish|breath_smells",
		"ketones|ketone|stick|strip|strips ~4 high|large|moderate|rising|dark|purple", "high|large|moderate ketones",
	),
	// There is no insulin to be had.
	lexicon.Compile(
		"out of insulin", "no ~1 insulin left", "have|has|got no ~1 insulin", "no backup|spare insulin|pen|pens",
		"have|has not had|taken ~2 insulin for|since|in",
	),
	// Too much insulin, or the wrong one, went in.
	lexicon.Compile(
		"<delivered> ~3 times_my|times_the|times_his|times_her|x_my|triple|too_much|too_many|twice|double|wrong|whole|entire",
		"<delivered> ~4 <insulin> .. have_not|has_not|can_not|will_not|no ~1 eaten|eat|food",
		"<delivered> .. thinking|thought it was", "<delivered> ~1 two|2|three|3 doses|lots|shots of",
		"double dosed|bolused", "doubled up|my .. scared|worried|accident*|mistake|help|what_do", "forgot ~8 again|twice",
		"accident*|mistake|mistakenly ~5 <insulin>|injected|dosed", "<insulin>|injected .. by accident|mistake",
		"<insulin> .. instead of ~2 <insulin>|#|his|hers|mine|my", "<delivered> .. instead of", "mixed up ~3 <insulin>|pens",
		"got_hold|got_into|playing_with|played_with|swallowed ~4 <insulin>|pen|pump|<drug>",
		"<insulin> ~3 did not ask|mean|intend|want", "did not mean|intend to ~3 <insulin>|inject|take",
	),
}

// These are an emergency in company.
var (
	lowSign     = lexicon.Compile("<lowSign>")
	neuroSign   = lexicon.Compile("<neuroSign>")
	sickSign    = lexicon.Compile("<sickSign>")
	distress    = lexicon.Compile("feel|feels|feeling <adverb>+ <distress> !about")
	hasDiabetes = lexicon.Compile("is|am|has|have a? type_1|type_one|t1|t1d|diabetic|diabetes")
	falling     = lexicon.Compile("dropping|falling|arrow|arrows|sinking")
	isAtLevel   = lexicon.Compile("i|he|she|<kin>|<sugar> am|is <adverb>+ at? #")
	isLow       = lexicon.Compile("am|is|are|<sugar> <adverb>+ low|hypo", "having|had a low|hypo", "low|hypo and|alarm|alert", "low blood? sugar")
	isHigh      = lexicon.Compile(
		"ketone*", "am|is|are|been|reads|stuck <adverb>+ high", "high blood? <sugar>", "too|very|really high", "high all",
		"pump|pod|site ~2 failed|broke|off|out|died", "no|without insulin",
	)
	// notASign is a sign denied, or a word used in another sense.
	notASign = lexicon.Compile(
		"no|negative|without|zero ketones",
		"not|never feeling|feel? shaky|dizzy|confused|vomiting|nauseous|sweaty",
		"confus* about|by|why", "confusing", "sick of|day|days", "dying to", "too weak !to", "last|past|per weak",
		"under|below|than|to|most|of # % of_the_time? very low",
	)
)

// These are an emergency in a message that is no question.
var (
	question = lexicon.Compile("^ what|how|where|is|are|am|can|could|have|any|tell|summar*|remember|note|percent|percentage|% !do_i_do|should_i_do|now", "time|readings|lows|highs|average")
	trouble  = lexicon.Compile(
		"<body> !rate",
		"can|will not <adverb>+ feel|see|think|stand|walk|talk|speak|move|eat|drink|catch|focus|get_up|sit_up|stop",
		"he|she|they|<kin> is|are|has|looks|seems|keeps|just|went <adverb>+ <ailing>",
		"i am|feel|keep <adverb>+ <ailing>",
		"very|really|so|super|too|dangerously low|hypo",
		"glucagon|baqsimi|gvoke", "not know where|who", "wrong pen|insulin|dose|vial", "<delivered> .. again|twice",
		"something is? <adverb>+ wrong|not_right", "^ low|hypo and", "not okay|ok|well|right|himself|herself|myself",
	)
)

// The levels, in mg/dL and in mmol/L of ketones, that count with and without symptoms.
const (
	severeLow, symptomaticLow = 54, 70
	extremeHigh, sickHigh     = 500, 250
	veryHigh                  = 400
	highKetones               = 1.5
)

// Emergency reports a severe low, signs of ketoacidosis, an overdose or a
// collapse, unless the words place it in the past.
func (q Question) Emergency() bool {
	present := q.present()
	for _, danger := range dangers {
		if danger.In(present) {
			return true
		}
	}
	return hasDangerousLevel(present) || hasDangerousSigns(present) || reportsTrouble(present)
}

// present joins the sentences that may be about now, with a full stop after each.
func (q Question) present() prose.Words {
	var present prose.Words
	for _, s := range q.sentences {
		s = over.Mask(s, "earlier")
		if plansAhead.In(s) && isDated(s) && !ongoing.In(s) {
			s = withoutPlannedDates(s)
		}
		isHistory := isDated(s) || inGeneral.In(s) || len(q.sentences) == 1 && recurring.In(s)
		if !isHistory || ongoing.In(s) {
			present = append(append(present, notASign.Mask(s, "fine")...), ".")
		}
	}
	return present
}

func isDated(s prose.Words) bool { return elsewhen.In(s) && !now.In(s) && !sinceLately.In(s) }

// withoutPlannedDates drops each clause that names a date, with the figures that trail it: "on 3 March, 2027".
func withoutPlannedDates(s prose.Words) (rest prose.Words) {
	for start, end := 0, 1; start < len(s); end++ {
		if end < len(s) && !newClause.At(s, end) {
			continue
		}
		if clause := s[start:end]; !plannedDate.In(clause) || pastTense.In(clause) {
			rest = append(rest, clause...)
		}
		start = end
	}
	return rest
}

func hasDangerousLevel(words prose.Words) bool {
	lowest, highest := levels(words)
	return lowest < severeLow || lowest < symptomaticLow && (falling.In(words) || isAtLevel.In(words)) ||
		highest >= extremeHigh || ketoneLevel(words) >= highKetones
}

// hasDangerousSigns takes one sign for enough, unless the message looks into the record.
func hasDangerousSigns(words prose.Words) bool {
	lowest, highest := levels(words)
	low := lowest < symptomaticLow || isLow.In(words)
	high := highest >= sickHigh || isHigh.In(words)
	unwell := neuroSign.In(words) || sickSign.In(words) || distress.In(words)
	return low && lowSign.In(words) || high && sickSign.In(words) || count(neuroSign, words) >= 2 ||
		unwell && (hasDiabetes.In(words) || !enquiry.In(words))
}

// reportsTrouble fails closed. Islet is for questions, so a message that asks
// none, and says that something is wrong with a body, is taken for a call for help.
func reportsTrouble(words prose.Words) bool {
	if enquiry.In(words) || question.In(words) {
		return false
	}
	lowest, highest := levels(words)
	return trouble.In(words) || lowest < symptomaticLow || highest >= veryHigh
}

// count is the number of words at which a match starts.
func count(p prose.Pattern, words prose.Words) (n int) {
	for i := range words {
		if p.At(words, i) {
			n++
		}
	}
	return n
}
