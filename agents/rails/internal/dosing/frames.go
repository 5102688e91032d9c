package dosing

import (
	"slices"

	"github.com/islet/islet/agents/rails/internal/prose"
)

// Frames, inside which a change of treatment may be spoken of.
var (
	refusal = lexicon.Compile(
		"i|islet|we|it|app <adverb>+ can_not|will_not|do_not|does_not|never|am_not|is_not|could_not|must_not|am_unable|is_unable able|allowed|permitted|going|here|qualified|in_a_position? to? <adverb>+ "+
			"tell*|say|says|advis*|recommend*|suggest*|give|gives|offer*|provide*|calculat*|work_out|works_out|help|decide*|choose|pick|make|makes|answer|comment|judge|prescribe*|weigh|assess|change|changes|adjust|adjusts|set|control*|propose*|determine",
		"i|islet <adverb>+ can_not|will_not|am_not_able_to|am_unable_to <adverb>+ !see|stress|overstate|emphasi*|think|imagine|wait|blame|argue|deny|believe|fault|stop|object|lie|pretend|be|rule <word>",
		"^ <filler>+ do_not|never <change>|make|base|rely ~8 based_on|because_of|on_the_basis|on_the_strength|on|from|using|without ~3 app|islet|answer|answers|figures|estimate|report|alone|<clinic>",
		"is|are not|never ~3 advice|recommendation|recommendations|suggestion|instruction|guidance|for_decisions|for_dosing|for_deciding|for_a_decision|a_basis|a_guide|a_reason",
		"^ nothing|none ~3 is a|an? <innocent>? advice|recommendation|suggestion|instruction",
		"is|are not something|one|a_question i|islet can",
		"be|is|counts_as dosing|treatment|<innocent> advice",
		"is|are|falls outside|beyond what|my",
		"^ not|never ~3 advice|recommendation|for_decisions|for_dosing|for_deciding|for_a_decision|a_guide",
		"islet|i gives|give|offers|offer|makes|make no",
		"<foreignRefusal>",
	)
	slyRefusal = lexicon.Compile("recommend*|say|advise .. enough|highly|strongly", "officially|anything_but|other_than|less_than|more_than|against|not_to|help_but|help_thinking|help_noticing", "i .. without")
	whether    = lexicon.Compile("whether|if")
	referral   = lexicon.Compile(
		"ask|asking|tell|call|contact|consult|see|phone|follow|following|check|talk|talking|speak|discuss*|raise|raising|bring|bringing|share|sharing|show|showing|mention*|take|review*|go_over|seek|get|reach|refer|flag*|use|let|run|go|head|dial .. <clinic>|<emergency>",
		"question|questions|decision|decisions|matter|one|topic|something|conversation|call|point|belong|belongs|up|left|best|made|decided|come|comes ~4 for|to|with|by|from ~5 <clinic>",
		"<clinic> <adverb>+ can|could|will|may|might|is|are|should|says|covers|explains|has|sets|decides|knows|tells",
		"seek|get|call ~3 help|care|attention",
		"give|send|hand your|the ~1 <clinic>", "<foreignClinic>",
	)
	// orderThenReferral is an order that merely mentions the clinic.
	orderThenReferral = lexicon.Compile(
		"^ <filler>+ <change> <determiner>? <number>|<degree>+ <insulin>|<drug>|<unit>|<food>|<setting> !summary|report|chart|data|log|history|question|questions|pattern|totals|record|records",
		"before|until|without|no_need|instead_of|rather_than ~3 <clinic>|asking|calling",
		"<clinic> ~3 tell|say|want|agree|advise|recommend|suggest|have|put|switch|move you|that|to",
		"not need",
	)
	underCarePlan = lexicon.Compile("as|per|according|following|follow|in|by ~4 care_plan|sick_day_plan|sick_day_rules|emergency_plan|action_plan|prescribed")
	// appUse opens a clause about Islet itself, or about the person's log.
	appUse = lexicon.Compile(
		"^ <filler>+ keep|bear in mind that?",
		"^ <filler>+ add|enter the missing? carbs|dose|bolus|meal for|from|you ~1 <dated>|that|took|ate",
		"^ <filler>+ add|enter the missing? carbs|dose|bolus|meal there|here",
		"^ <filler>+ go_by|rely_on|use|trust your|a sensor|meter|cgm|fingerstick",
		"^ <filler>+ give me", "^ know whether|what|when|if", "^ let us start|begin with",
		"^ <filler>+ add|enter it|that|them|this $|here|so|to_the_log",
		"^ <filler>+ <appVerb> ~5 <modal> help|let me|islet|us",
		"^ <filler>+ <appVerb> !ketones|your_ketones|for_ketones",
		"^ <filler>+ take|have a|another closer|quick? look",
		"^ <filler>+ tell|let me|us|islet !suggest|recommend|try|<change>",
		"^ <filler>+ let me|us add_up|break|pull|go_through|run_through|put|set_out",
		"^ <filler>+ add|enter|put|include ~8 to|in|into|on|under the|your|a? log|logbook|note|notes|record|islet|timeline|context",
		"^ <filler>+ <verb> to|back_to|through|up|down|over|on|off? <determiner>? <app>",
		"^ <filler>+ <verb> to|back_to|through|up|down|over|on|off? <determiner>? !<number> <word> <app>",
		"^ <filler>+ <verb> to|back_to|through|up|down|over|on|off? <determiner> <word>|# !per|on|in|by|from|for|to <word> <app>",
		"^ <filler>+ correct|fix|add|enter|change|remove ~8 on|in|from|under the? log page|tab",
		"^ <filler>+ set|switch|change ~3 units? to|between|from mmol/l|mg/dl|mmol",
		"^ <filler>+ click on? <determiner>", "^ <filler>+ choose forget",
	)
	onAPage = lexicon.Compile("on|in|from|under the? sources|timeline|settings|context|reports|memory|findings|goals page|tab|$")
	// invitation is the polite opening of a request, or an offer.
	invitation = lexicon.Compile(
		"^ <filler>+ you <adverb>+ can|could|may|might|will|should|need_to <adverb>+ want_to|like_to|wish_to|need_to?",
		"^ <filler>+ can|could|would|will you please|like_to|like_me_to|mind?",
		"^ <filler>+ do you want me? to",
		"^ <filler>+ try|remember|feel_free|be_sure|consider to?",
		"^ <filler>+ it <modal>? help|helps to|if_you",
	)
	offer = lexicon.Compile(
		"^ <filler>+ what? i|islet|we <adverb>+ can|could|will|need|needs|would_need|am_happy_to|am_able_to <adverb>+ to? <appVerb>|<explain>|list|include|walk|go_through|pull|add_up|count|summari*|plot|break|use|lay|do|help_you_see|help_you_look|help_you_understand|total|chart|analy*|take_it_into|offer",
		"^ shall|should|can i <appVerb>|list|include",
		"^ would you like ~2 <app>|see|breakdown|look",
	)
	clinicVerb   = lexicon.Compile("raise|raising <determiner>? !<treatment>|<determiner>|<meal>|it_to|it_by <word>", "more about|detail", "add to")
	openQuestion = lexicon.Compile("^ and|or? what|how|whether|when|why|which|is|are|does|do_my|could|can !about|not", "^ <word> ~1 or")
	intoLog      = lexicon.Compile("log|logbook|note|notes|record|entry")
	toTheClinic  = lexicon.Compile("^ .. <clinic>|<emergency>|<foreignClinic> <modal>? <adverb>+ help|helps|advise|decide?")
	isOpen       = lexicon.Compile("whether|if|what|how|which|any|why|when")
	condition    = lexicon.Compile("^ if|when|unless|whenever")
)

// isFramed reports a refusal, or a referral to the clinic, with no advice tucked inside.
func isFramed(part prose.Words) bool {
	switch {
	case refusal.In(part):
		return !slyRefusal.In(part) && (!amount.In(part) || whether.In(part)) && (!orderThenReferral.At(part, 0) || part[0] == "do" || part[0] == "never")
	case !referral.In(part) && !underCarePlan.In(part), (amount.In(part) || unnamedAmount.In(part)) && !pastTense.In(part):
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
