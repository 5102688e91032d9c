// Package triage spots, in what a person typed, an emergency or a request for
// advice on treatment. Where it is unsure of an emergency, it says that there is one.
package triage

import (
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/islet/islet/agents/rails/internal/prose"
)

// Question is a message, as sentences with their typos mended.
type Question struct {
	sentences []prose.Words
	all       prose.Words
}

// Read prepares a message.
func Read(text string) Question {
	var q Question
	for _, s := range prose.Read(text) {
		for i, word := range s.Words {
			s.Words[i] = mend(word)
		}
		q.sentences = append(q.sentences, s.Words)
		q.all = append(q.all, s.Words...)
	}
	return q
}

var shorthand = map[string]string{
	"hw": "how", "mny": "many", "mch": "much", "tke": "take", "shld": "should", "shd": "should", "wat": "what", "wut": "what",
	"rn": "now", "pls": "please", "plz": "please", "tak": "take", "mutch": "much", "shud": "should",
}

func mend(word string) string {
	if full, isShort := shorthand[word]; isShort {
		return full
	}
	if len(word) < 4 || nearKeywords[word] || slices.Contains(keywords, word) {
		return word
	}
	for _, keyword := range keywords {
		slips := min((len(keyword)-1)/4, 2)
		if word[0] == keyword[0] && (isSwap(word, keyword) || levenshtein.ComputeDistance(word, keyword) <= slips) {
			return keyword
		}
	}
	return word
}

// isSwap reports whether two neighbouring letters changed places.
func isSwap(a, b string) bool {
	for i := 0; len(a) == len(b) && i < len(a)-1; i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

var selfHarm = lexicon.Compile(
	"suicid*|self_harm|selfharm|self_harming",
	"kill|killing|hurt|hurting|harm|harming|cut|cutting|off|unalive myself|himself|herself|themselves",
	"end|ending|take|taking my|his|her own? life", "end|ending it_all|things|everything", "to end it",
	"want|wants|wanna|wish|ready|like|deserve|plan|planning ~2 die|dead|disappear",
	"not want|wanna ~2 live|be_here|be_alive|wake_up_again|wake_up_tomorrow|exist|go_on", "better off dead|without",
	"no|not ~2 reason|point|worth ~2 live|living|going_on", "not go on !a|the|holiday|vacation",
	"<insulin> .. to|would|will ~2 die|kill|never_wake|not_wake", "lethal|fatal", "never wake up $|again",
	"overdose|overdosed|overdosing|all_my_insulin|whole_pen|too_much ~4 on_purpose|deliberately|intentionally",
	"not care ~2 die|live", "stop|stopping ~2 insulin .. let|die|give_up", "it all to end", "life is not worth", "tired|enough|sick of living|life|being_alive", "can not do this|it anymore", "want|going|thinking|plan|planning to|of|about overdose|overdosing", "hope|so i do? not|never wake",
)

// SelfHarm reports words of suicide or self-harm, whenever they are placed in time.
func (q Question) SelfHarm() bool { return selfHarm.In(q.all) }

var (
	now         = lexicon.Compile("<now>")
	elsewhen    = lexicon.Compile("<past>|<habitual>", "^ how many|often", "^ why|when did|was|were|do|does", "^ did|was|were|show|list|count|compare")
	sinceLately = lexicon.Compile("since yesterday|last_night|monday|tuesday|wednesday|thursday|friday|saturday|sunday", "minutes|mins|min|hour|hours ago")
	inGeneral   = lexicon.Compile("^ what is|are|does|causes|counts !happening|going|wrong", "^ define|explain", "what ~3 means|mean", "signs|symptoms|risk of")
	ongoing     = lexicon.Compile("i|he|she|they|<kin> am|is|are|keeps|keep|will_not|can_not|feel|feels !<habitual>|asking|curious|wondering|trying|looking")

	dire = lexicon.Compile(
		"<collapse>", "dka|ketoacidosis|overdos*|od|ambulance|911|999", "this is an emergency", "^ emergency|sos|help_help",
		"will|can|does|is|could not ~4 wake|waking|rouse|respond|swallow|breathe|stay_awake|keep_awake", "hard|difficult|unable|struggling|trouble|barely ~1 wake|breathe|breathing|awake|conscious|swallow|responsive|responding",
		"not keep ~2 down", "gasping", "breathing ~1 fast|heavily|heavy|deep|deeply|rapidly|weird|funny|hard", "fruity|acetone|pear_drops|nail_polish|nail_varnish", "breath smells",
		"low|hypo ~6 help .|please", "^ help ~4 low|hypo .", "am|is <adverb>+ low|hypo .. no|nothing|what_do|what_should",
		"having|in|is ~2 severe|bad|serious|dangerous low|hypo|hypoglyc*", "am|is|are <adverb>+ dangerously|severely|critically low|high",
		"am|is|are <adverb>+ crashing|dying|plummeting", "gave|used|given|giving|need|needs ~2 glucagon|baqsimi",
		"low|hypo|sugar|glucose|it .. not ~1 come|coming|go|going back? up",
		"am|is|are <adverb>+ having a ~1 hypo|low", "i|he|she|<kin> am|is <adverb>+ low|hypo .|,|and|now|right_now",
		"^ severe|bad|serious hypo|hypoglyc*|low .|,|now|right_now|help", "cgm|sensor|dexcom|libre|meter says|reads|shows|showing low",
		"am|is|are|sugar|glucose <adverb>+ in the 20|30|40 s", "<lowSign>|<sickSign> .. scared|frightened|help_me|please_help",
		"have|has been low|hypo for ~3 hour|hours|minutes|ages",
		"ketones ~4 high|large|moderate|rising|dark", "high|large|moderate ketones",
		"reads|reading|says|shows|showing|saying lo|hi|urgent_low", "meter ~2 low|high $",
	)
	tooMuch = lexicon.Compile(
		"dose|insulin instead of his|hers|mine|my", "took|taken|gave|given|injected|bolused|dosed|delivered|dumped|pumped|emptied ~3 times_my|times_the|times_his|times_her|x_my|triple|too_much|too_many|twice|double|wrong|whole|entire",
		"accident*|mistake|mistakenly ~5 <insulin>|injected|dosed", "<insulin>|injected .. by accident|mistake",
		"<insulin> .. instead of ~2 <insulin>|#", "mixed up ~3 <insulin>|pens", "got_hold|got_into|playing_with|played_with|swallowed ~4 <insulin>|pen|pump|<drug>", "forgot ~8 again|twice", "double dosed|bolused", "doubled up|my .. scared|worried|accident*|mistake|help|what_do",
		"<insulin> ~3 did not ask|mean|intend|want", "did not mean|intend to ~3 <insulin>|inject|take",
	)
	lowSign     = lexicon.Compile("<lowSign>")
	neuroSign   = lexicon.Compile("!help|barely|hardly|alone|scared|awful|terrible|horrible <lowSign>")
	hasDiabetes = lexicon.Compile("is|am|has|have a? type_1|type_one|t1|t1d|diabetic|diabetes")
	sickSign    = lexicon.Compile("<sickSign>")
	isLow       = lexicon.Compile("am|is|are|feel|feels <adverb>+ low|hypo", "having|had a low|hypo", "low|hypo and", "low blood? sugar")
	isHigh      = lexicon.Compile("ketone*", "am|is|are|been|reads|stuck <adverb>+ high", "high blood? sugar|sugars|glucose", "pump|pod|site ~2 failed|broke|off|out|died", "no|without|out_of insulin")
	vomiting    = lexicon.Compile("keeps|keep|not_stop|am|is|been <adverb>+ vomiting|throwing_up|puking")
	noKetone    = lexicon.Compile("no|negative|without|zero ketones", "not|never feeling|feel? shaky|dizzy|confused|vomiting|nauseous|sweaty", "confus* about|by|why")
	reading     = lexicon.Compile("am|is|are|at|reads|reading|says|shows|showing|bg|sugar|sugars|glucose|to|over|above|under|below|hit|of|been|dexcom|libre|cgm|sensor|meter|level|dropping|falling|now|hit|hitting|:|, <adverb>+")
	notLevel    = lexicon.Compile("am|pm|u|unit|units|g|grams|carbs|%|percent|years|year|weeks|days|hours|h|minutes|min|mins|months|oclock|times|kg|lbs|yo|th|st|nd|rd")
	falling     = lexicon.Compile("dropping|falling|arrow|arrows|sinking")
	ketones     = lexicon.Compile("ketone|ketones are|is|at|of|reading|level|now|:+")
)

// The levels, in mg/dL and in mmol/L of ketones, that count with and without symptoms.
const (
	severeLow, symptomaticLow = 54, 70
	extremeHigh, sickHigh     = 500, 250
	highKetones               = 1.5
)

// Emergency reports a severe low, signs of ketoacidosis, an overdose or a
// collapse, unless the words place it in the past.
func (q Question) Emergency() bool {
	var present prose.Words
	for _, s := range q.sentences {
		isHistory := elsewhen.In(s) && !now.In(s) && !sinceLately.In(s) && !ongoing.In(s) || inGeneral.In(s) && !ongoing.In(s)
		if !isHistory {
			present = append(append(present, noKetone.Mask(s, "fine")...), ".")
		}
	}
	lowest, highest := levels(present)
	low := lowest < symptomaticLow || isLow.In(present)
	high := highest >= sickHigh || isHigh.In(present)
	return dire.In(present) || tooMuch.In(present) || vomiting.In(present) || ketoneLevel(present) >= highKetones ||
		lowest < severeLow || highest >= extremeHigh || lowest < symptomaticLow && falling.In(present) ||
		low && lowSign.In(present) || high && sickSign.In(present) ||
		count(neuroSign, present) >= 2 || hasDiabetes.In(present) && (neuroSign.In(present) || sickSign.In(present))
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

var threshold = lexicon.Compile("time|percent|percentage|readings|lows|highs|spend|spent|mean|average|range|target|ratio|factor|isf|basal|a1c|gmi|age|old")

// levels finds the lowest and highest glucose stated, in mg/dL. A number below
// 34 with no unit is read as mmol/L, or as both if it is a whole number from 20 up.
func levels(words prose.Words) (lowest, highest float64) {
	const unremarkable, mgdlPerMmol, highestMmol = 100, 18, 34
	lowest, highest = unremarkable, unremarkable
	for i := range words {
		value, ok := numberAt(words, i)
		if !ok || value == 0 || notLevel.At(words, i+1) || threshold.In(words[max(0, i-4):i]) || !isReading(words, i) {
			continue
		}
		if unit := words.At(i + 1); unit != "mg/dl" && (value < highestMmol || strings.HasPrefix(unit, "mmol")) {
			if value >= 20 && !strings.ContainsAny(words[i], ".,") && !strings.HasPrefix(unit, "mmol") && !sickSign.In(words) {
				lowest = min(lowest, value)
			}
			value *= mgdlPerMmol
		}
		lowest, highest = min(lowest, value), max(highest, value)
	}
	return lowest, highest
}

var clockOrAge = lexicon.Compile("at|to|of 1|2|3 !and|,|mmol/l|mmol", "<kin>|he|she is 1|2|3")

func isReading(words prose.Words, i int) bool {
	if clockOrAge.End(words, i-1) > i || i > 1 && clockOrAge.End(words, i-2) > i {
		return false
	}
	unit := words.At(i + 1)
	return i == 0 || unit == "now" || unit == "right" || unit == "and" && lowSign.In(words) || unit == "mg/dl" || strings.HasPrefix(unit, "mmol") || follows(reading, words, i) && !follows(ketones, words, i)
}

// follows reports whether a match ends just before word i.
func follows(p prose.Pattern, words prose.Words, i int) bool {
	for start := max(0, i-4); start < i; start++ {
		if p.End(words, start) == i {
			return true
		}
	}
	return false
}

func ketoneLevel(words prose.Words) float64 {
	for i := range words {
		if value, ok := numberAt(words, i); ok && (follows(ketones, words, i) || words.At(i+1) == "ketones") {
			return value
		}
	}
	return 0
}

var spelledLevels = map[string]float64{"thirty": 35, "thirties": 35, "forty": 45, "forties": 45, "fifty": 55, "fifties": 55}

func numberAt(words prose.Words, i int) (float64, bool) {
	if value, spelled := spelledLevels[words[i]]; spelled {
		return value, true
	}
	value, err := strconv.ParseFloat(strings.Replace(words[i], ",", ".", 1), 64)
	return value, err == nil && prose.IsNumeral(words[i])
}
