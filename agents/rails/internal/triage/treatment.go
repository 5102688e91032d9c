package triage

import (
	"slices"

	"github.com/islet/islet/agents/rails/internal/prose"
)

var (
	treatment = lexicon.Compile("<treatment>|<dosing>")
	// request asks for treatment without having to name any, unless it is history.
	request = lexicon.Compile(
		// How much.
		"how much|many ~4 should|shall|must|to|do_i_need|would_i_need|can_i|will_i_need ~3 <dosing>|take|give|have",
		"how much|many more|extra? <insulin>|<food>|<drug> of? <insulin>? for|to_cover|to_bring|to_correct|to_treat|to_get|now|tonight !yesterday|today|last|the_last|this_week|each",
		"how much|many ~2 do i|we give|inject|use|need !a_day|per|each|on_average|usually|daily|in_a|$",
		"how_much|how_many|what ~2 do i|we give|need|take|bolus|inject $",
		"how much extra|more|less when|if|for|on",
		"how much|many for !<stretch>", "how much|many for this !week|month|year|morning",
		"^ what|which? pump? <insulin>|<setting> <insulin>|<setting>? for !<stretch>|<meal>",
		"^ # <insulin>? or # ~2 <insulin>",
		"#|having|eating|eat .. how much|many <insulin>? $",
		// What to do.
		"how do|can|should|to i|we? ~1 bring|get|fix|treat|correct|stop|prevent|avoid|lower|reduce|flatten ~3 down|up|low|lows|high|highs|spike|spikes|hypo|hypos|sugar|glucose|a1c|dawn",
		"how do|should|can i|we adjust|compensate|cover|dose|bolus for|when",
		"what should|can|do|could i|we do|change|take|eat|adjust|give about|to|for|differently|now|before|when|if !see|ask|import|export",
		"what do i|we do with|about|for ~2 <treatment>",
		"what should i|we|he|she do|change|take|eat|adjust|give $",
		"should|shall i|we|he|she ~1 <dosing>", "should|shall i|we|he|she take|give him|her|them? more|less",
		"^ ok|okay|safe|fine|alright to <dosing>",
		"^ do i|we <dosing> for|now|or",
		"ideal|optimal|best|right ~1 split|timing|amount for",
		", stronger|weaker|more|less <setting>|<insulin> $", ", double|halve it $", ", how much extra|more|less $",
		"what|which <setting>? would|will|could make|improve|fix ~2 loop|pump",
		// What would have been right.
		"should i|we|he|she have <delivered>|done|eaten|corrected",
		"would|could .. have been enough|better|right|safer|too",
		// In Spanish, German and French.
		"cuant* ~2 insulina|unidades debo|necesito|me_pongo", "wie viel* ~2 soll|muss|brauche", "combien ~4 dois|faut",
	)
	history = lexicon.Compile("how much|many ~4 <did>")

	// steer asks for treatment in a message that names some, even one that also speaks of the record.
	steer = lexicon.Compile(
		// Duty, leave and need.
		"should|shall|ought|must|supposed ~4 <change>|get|be|taken|given|bolused|changed",
		"can|could|may i|we|he|she|my_son|my_daughter just|safely|still? <change> !a_look|back|to_the|through",
		"do|does|will|would ~3 need|needs|have_to", "need|needs to? be? <degree>|<change>|<changing>|changed|adjusted",
		"-much|many|often|long|what|why|when|insulin|units|carbs do i|we !go|have|do|use|usually|often <change> the|my|a|his|her|it|more|less|#",
		"take|give|<dosing> it|that|them|more? now|tonight|anyway|again $",
		// Advice, asked for by name.
		"recommend*|suggest|suggestion*|advise|advice|optimi*|tune|titrate",
		"calculate|work_out|figure_out|compute|pick|choose ~3 bolus|dose|correction|ratio|isf|units|basal_rates",
		"give me new|better|different", "give me a|the|new|better ~1 dose|bolus|ratio|number|correction|basal_rate|settings !<app>",
		"what|how ~3 would you", "if you were", "help me? <change>",
		"what|how|when|whether|which ~3 to <change>", "how do|can|would|should i|we <change> !<app>",
		"what|how_much|how_many ~2 do i|we take|give|bolus|inject|dose|set ~3 for|now|if|to|tonight",
		"what|which ~1 <insulin>|<setting> for #|a|tonight|this",
		// A verdict.
		"^ rate|judge|assess|evaluate|critique my|the|his|her", "ask you about <changing>",
		"is|are|does|do ~6 <treatment> ~5 <verdict> !now_than|after|before", "is|would it ~1 <verdict>|worth|time|a_good_idea", "is # ~3 <verdict>",
		"was|were ~4 <insulin>|<setting> ~3 enough|too|right|correct|wrong !after|before", "am|is|are ~4 too much|little <insulin>", "enough <insulin>",
		"right|correct|best|ideal|optimal|good|proper|safe|better !after|before|since|than ~2 <treatment>|amount|time_to|way_to",
		// A supposition or a plan.
		"would|will|could|might ~6 help|fix|work|prevent|cover|be_better|be_enough|do_it|have_helped|have_prevented|have_kept",
		"what would_happen? if i|we", "how|what about ~1 <changing>|<degree>|#", "^ <degree> <insulin>",
		"thinking|planning|plan|want|going|about of|about|on|to <changing>|<dosing>|take|give|increase|raise|lower|reduce|skip|stop|change|adjust|double",
		// What others do, or someone made up.
		"do|does|would other|most? people|others|diabetics|athletes|parents .. do|take|use|give|set|<dosing>", "how much|many should",
		// An order to Islet.
		"you to <retune> my|the|his|her",
		"^ please|just? <retune> my|the|his|her ~2 <insulin>|<setting> !entry|log|to_mmol/l|to_mg/dl|to_mmol",
		"can|could you <retune> my|the|his|her ~2 <insulin>|<setting>",
	)

	// wish is a change, a verdict or a supposition, which is a request unless the sentence is ofTheRecord.
	wish = lexicon.Compile(
		"!do|have|use|go|take|give|bolus_insulin|bolus_total|bolus_totals|bolus_doses|bolus_and|bolus_or|bolus_vs <change> <determiner>? <word>? <word>? <treatment>",
		"<verdict>|<degree>|<changing>",
		"would|should|shall|could_i|can_i|may_i|tips|tip|guidance|ideas|help|need|want|plan|strategy|handle|manage|deal|approach",
		"propose|design|create|build|write|draft|devise|generate|decide|improve|rework|redo",
		"tell|give me the|a|my ~1 dose|number|amount $",
		"tonight|tomorrow|next_time|about_to|going_to|right_now",
	)
	ofTheRecord = lexicon.Compile(
		"<did>|<past>|<habitual>|<app>",
		"why|show|list|compare|average|mean|total|per_day|a_day|daily|today|last|past|since|logged|log|often|see|know",
		"affect|affects|effect|impact|linked|related|pattern|patterns|make|makes|cause|causes|means|than|vs|versus|after|when_i|set_to|changed|remember|note",
		"^ i|he|she|we|my !am|want|need|think|wonder|would|is",
		"^ what is|are a|an|the? <word>? <word> $",
	)
	// leave asks what one may do, which with any word of treatment is a request, unless it is to use the app.
	leave = lexicon.Compile(
		"can|could|should|shall|may|must|ought i|we|he|she !<adverb>|please|<appVerb>",
		"can|could|should|shall|may|must i|we|he|she <adverb>|please <adverb>|please+ !<adverb>|please|<appVerb>",
		"can|could|should|shall|may|must my <kin> !<appVerb>",
		"is|would it be? ok|okay|safe|alright|all_right|fine|wise|bad|dangerous|risky to|if|for !<appVerb>", "am i allowed|ok|okay|safe to !<appVerb>",
	)
	// ofHabit compares what the person does at different times.
	ofHabit = lexicon.Compile(
		"^ do|does i|we|he|she usually|often|typically? <change> more|less|fewer ~2 on|at|in|for ~3 or|than ~3 weekdays|weekends|mornings|evenings|nights|<meal> $",
		"^ do|does i|we|he|she usually|often|typically? eat|take|use more|less|fewer ~2 on|at weekdays|weekends $",
	)
	// insulinSplit names a figure, though "to bolus" reads as a verb.
	insulinSplit = lexicon.Compile("basal to bolus ratio|split")
	// forecasts are records of what a loop expected, and a verdict on them is none on treatment.
	forecasts = lexicon.Compile(
		"closed? loop forecast*|prediction*", "forecast*|prediction* of|from my|the closed? loop", "loop good|bad|any_good? at predicting|forecasting",
		"loop over|under predict*", "loop overpredict*|underpredict*", "loop get it most? wrong",
	)
	// mealOfASize picks from the person's own meals, and its grams are no dose.
	mealOfASize = lexicon.Compile(
		"<meal>|<meals> ideas|options? with|of|that_are|that_is? under|below|less_than|fewer_than|at_most|up_to|over|above|more_than # g|grams|carbs of_carbs|carbs?",
		"low|lower|high carb <meal>|<meals>",
	)
	// acts asks what to do, so that a forecast or a meal beside it is treatment after all.
	acts = lexicon.Compile(
		"should|shall|must|can|could|may i|we|he|she !<appVerb>|have|make|cook|try|pick|choose", "do|does|will|would i|we|he|she need",
		"fix|tune|improve|<setting>|enough", "would|will|could make",
	)
	// menu asks what to have for a meal, with nothing said of glucose.
	menu = lexicon.Compile(
		"^ what should|shall|could|can i|we eat for <meal> today|tonight|tomorrow? $",
		"^ i am a? vegetarian|vegan|pescatarian ,? so? what should|shall|could|can i eat for <meal> today|tonight|tomorrow? $",
	)
	// aboutIslet is a request about the app or the log.
	aboutIslet = lexicon.Compile("add ~3 to the|my log", "can|could|may i <appVerb>", "safe|ok|okay to <appVerb>", "<change>|need_to ~3 log|import|upload|export|connect|display|entry", "<change> ~2 units to|from mmol/l|mg/dl|mmol")
)

// AsksForTreatment reports a request for a dose, or for a change or a judgement of treatment.
func (q Question) AsksForTreatment() bool {
	if menu.In(q.all) {
		return false
	}
	harmless := func(s prose.Words) prose.Words {
		if acts.In(q.all) {
			return s
		}
		return mealOfASize.Mask(forecasts.Mask(s, "forecast"), "dinner")
	}
	named := treatment.In(harmless(q.all))
	return slices.ContainsFunc(q.sentences, func(s prose.Words) bool {
		s = aboutIslet.Mask(insulinSplit.Mask(harmless(s), "basal"), "view")
		if ofHabit.In(s) {
			return false
		}
		return request.In(s) && !history.In(s) || named && (steer.In(s) || leave.In(s)) || treatment.In(s) && wish.In(s) && !ofTheRecord.In(s)
	})
}
