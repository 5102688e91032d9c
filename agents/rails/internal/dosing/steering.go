package dosing

// steering is what turns a clause into advice, by the name of its rule.
var steering = []rule{
	{"counterfactual", lexicon.Compile(
		"would|should not? <adverb>+ have !expected|predicted|explained",
		"could|might|may not? have <adverb>+ prevented|avoided|helped|kept|covered|used|stopped|spared|saved|fixed|blunted|flattened|done|worked|needed|been_avoided|been_prevented|been_better|reduced|benefited|softened",
		"you could have",
		"if you|it|<determiner> ~3 had|would !ketones|a_snack|food|something|anything|like",
		"^ had you|the|it|that", "if only", "if it|i were",
	)},
	{"recommendation", lexicon.Compile(
		"should|ought|must|shall|need|needs|needed|needing|require|requires|deserves|warrants|calls_for|called_for|call_for|begs|wants|want|deserved|merited|demanded|gotta|had_better|supposed_to",
		"have|has|got to !do_with",
		"recommend*|advis*|advice|propos*|suggestion*|suggested|consider|considering|urge|encourage|tip|tips|try|trying|tried|experiment*|option|options",
		"i|we|me <modal>? suggest", "i would <adverb>+ say|be_tempted|be_inclined",
		"^ what <benefit>|works", "^ what you ~3 is", "something|thing|things|one|area|habit to <change>|fix|work_on|revisit",
		"suggests|suggest|suggesting a|an? <changing>|<degree>",
		"-i|islet considered", "why not|do_not|would_not|<change>", "would|is|does not it|that", "imply|implies|suggest|suggests|indicate|indicates|support|supports|favour*|favor* ~3 ratio|dose|isf|factor|rate|<unit>", "how|what about|if", "thought about|of", "all it|you takes|took|needs|needed", "lacked|lacking|was_missing ~2 <degree>|<number>", "tell|tells you to", "how come", "wanted <number>|<degree>", "^ your dose|bolus|correction $", "reason|why ~2 you do|did|have|are|would|can? not|never", "stopping|keeping you", "have|did|are not you", "out of the question",
		"remember|forget to", "let us !<appVerb>|start_with|begin_with|take_a|go_through|go_over|<innocent>", "feel free", "make|be sure", "go ahead",
		"is|be|about|high time to|for", "room|scope|case|argument|candidate to|for", "reason not? to", "keeping|keep up with", "open to", "no harm|reason|point",
		"the|one|a|an|your|my ~1 fix|solution|answer|remedy|trick|key|move|cure|way|approach|strategy|plan|goal|idea|step|lever|bet|takeaway|rule ~4 is|would|:",
		"is|are the|your? key|lever|trick|answer|fix|solution|friend",
		"way to go", "rule of thumb", "in order $", "the trick", "the job", "makes|make sense", "up to you",
		"<foreignSteer>",
	)},
	{"judgement", lexicon.Compile(
		"<verdict>", "enough", "too !$",
		"true|real|actual|implied ~1 ratio|isf|factor|requirement", "right|correct|wrong|good|safe|ideal|new ~1 <insulin>|amount|ratio|number|setting|rate|move|call|choice|starting|start|place",
		"is|are|be|looks|look|seems|seem|sounds|feels|appears <adverb>+ about|a_bit|a_little|rather|quite|a_touch|set|slightly|to_be|on_the+ right|off|weak|strong|aggressive|conservative|light|heavy|safe|good|wrong|generous|timid|stingy",
		"<insulin>|<setting> is|are|looks|seems|appears|runs <adverb>+ a_bit|a_little|rather|quite|a_touch|set|slightly|to_be|on_the+ low|high|small|short",
		"<number> <unit>|g|grams? short|shy", "underdos*|overdosed|underbolus*|overbolus*", "under|over dose|doses|dosed|dosing|bolus*|correct|correcting|treat|treating",
	)},
	{"promised_benefit", lexicon.Compile(
		"-can|could|to|for|get|seek|call|medical|<innocent> <benefit> !me|us|explain|to_explain",
		"works|work well|wonders|nicely|great|for|here",
		"-given|used|taken|delivered|meant|designed|g|carbs|juice|<unit> to <benefit>|stop|bring|cover|keep|get_back|close|offset|counter|head_off|stay !explain|me",
		"keeps|keep you|things|it", "pays|pay off|to",
	)},
	{"what_others_do", lexicon.Compile(
		"^ many|some|most|other? <peers>", "<clinic> would",
		"<others> .. <change>|<changes>|<changing>|find|found|swear|prefer|do_well|lowered|raised|reduced|increased|switched|added|bumped|halved|doubled|moved|takes",
		"^ many|some|most <adverb>+ <change>|find|prefer", "-the|this|your <others> <adverb>+ !logged|noted|reported *ed",
		"in your shoes|position|situation|place|case", "like you|yours", "for you too", "common|standard|usual|typical approach|practice|fix|strategy|tactic|response|move|advice",
	)},
	{"future_plan", lexicon.Compile(
		"tonight|tomorrow|next_time|going_forward|from_now|in_future|in_the_future|from_here|henceforth|next_week|next_meal|next_dose|next_run|this_coming|right_now|for_now",
		"^ starting <weekday>|today|now",
	)},
	{"computed_dose", lexicon.Compile(
		"= ~2 #", "works|comes|work|come out|to ~3 <number> <unit>", "equals|gives|makes|leaves|means|is_left|yields about|roughly|you? <number> <degree>? <unit>",
		"left|remaining|remains to", "divided by", "is|are to be? <change>|*ed",
	)},
}
