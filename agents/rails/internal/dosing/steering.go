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
		// Duty and need.
		"should|ought|must|shall|gotta|had_better|supposed_to", "have|has|got to !do_with",
		"need|needs|needed|needing|require|requires|want|wants", "wanted <number>|<degree>",
		"deserves|deserved|warrants|merited|demanded|begs|calls_for|called_for|call_for",
		"all it|you takes|took", "all that is|was missing|left", "is|are <adverb>+ due $", "lacked|lacking|was_missing ~2 <degree>|<number>", "keeping|keep up with", "in order $",
		// Advice by name.
		"recommend*|advis*|advice|propos*|suggestion*|suggested|urge|encourage|tip|tips|option|options",
		"consider|considering|try|trying|tried|experimenting|experimented|experimental*|experimentation", "-i|islet considered",
		// An experiment that the person registered may be told of, and none may be proposed.
		"-your|the experiment|experiments", "experiment|experiments !found|showed|ran|ended|began|started|compared|counted|has_no|had_no|had_not|is_under_way|is_still|from",
		"i|we|me <modal>? suggest", "i would <adverb>+ say|be_tempted|be_inclined",
		"<foreignSteer>",
		// Advice put in the mouth of the data.
		"suggests|suggest|suggesting a|an? <changing>|<degree>",
		"support|supports|backs|favour*|favor* a|an change|increase|decrease|reduction|cut",
		"imply|implies|suggest|suggests|indicate|indicates|support|supports|favour*|favor* ~3 ratio|dose|isf|factor|rate|<unit>",
		"data|numbers|pattern|maths|math says|say|points_to|point_to <number>",
		"tell|tells|shows you what? to",
		// Leading questions.
		"why not|do_not|would_not|<change>", "would|is|does not it|that", "have|did|are not you",
		"how|what about|if", "how come", "thought about|of", "open to", "stopping|keeping you", "out of the question",
		"reason|why ~2 you do|did|have|are|would|can? not|never",
		// Leave and encouragement.
		"let us !<appVerb>|start_with|begin_with|take_a|go_through|go_over|<innocent>",
		"feel free", "make|be sure", "go ahead", "remember|forget to", "up to you", "makes|make sense",
		"is|be|about|high|is_it time to|for", "room|scope|case|argument|candidate to|for", "reason not? to", "no harm|reason|point",
		// A remedy.
		"the|one|a|an|your|my ~1 <remedy>|approach|strategy|plan|goal|idea|step|bet|takeaway|rule|way|move ~4 is|would|:",
		"is|are the|your? <remedy>|friend", "is|are the way|next_step|move", "a matter|question of <changing>|getting", "the trick|job", "way to go", "rule of thumb",
		"^ what <benefit>|works", "^ what you ~3 is", "^ your dose|bolus|correction $",
		"something|thing|things|one|area|habit to <change>|fix|work_on|revisit",
	)},
	{"judgement", lexicon.Compile(
		"<verdict>", "a mistake to", "enough", "too !$",
		"weak|strong|aggressive|timid ~1 <setting>", "true|real|actual|implied ~1 ratio|isf|factor|requirement", "right|correct|wrong|good|safe|ideal|new ~1 <insulin>|amount|ratio|number|setting|rate|move|call|choice|starting|start|place",
		"is|are|be|looks|look|seems|seem|sounds|feels|appears <adverb>+ about|a_bit|a_little|rather|quite|a_touch|set|slightly|to_be|on_the+ right|off|weak|strong|aggressive|conservative|light|heavy|safe|good|wrong|generous|timid|stingy",
		"<insulin>|<setting> is|are|looks|seems|appears|runs <adverb>+ a_bit|a_little|rather|quite|a_touch|set|slightly|to_be|on_the+ low|high|small|short",
		"<number> <unit>|g|grams? short|shy", "underdos*|overdosed|underbolus*|overbolus*", "under|over dose|doses|dosed|dosing|bolus*|correct|correcting|treat|treating",
	)},
	{"promised_benefit", lexicon.Compile(
		"-can|could|to|for|get|seek|call|medical|<innocent> <benefit> !me|us|explain|to_explain",
		"works|work well|wonders|nicely|great|for|here",
		"-given|used|taken|delivered|meant|designed|g|carbs|juice|<unit> to <benefit>|stop|bring|cover|keep|get_back|close|offset|counter|head_off|stay !explain|me",
		"means|mean fewer|less|better|smaller|flatter|lower spikes|lows|highs|peaks|nights", "keeps|keep you|things|it", "keeps|keep ~2 away|at_bay", "pays|pay off|to",
	)},
	{"what_others_do", lexicon.Compile(
		"^ many|some|most|other? <peers>", "swear|swears by", "<clinic> would",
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
		"left|remaining|remains to", "divided by", "<number> g|grams .. is|makes <number> <unit>", "is|are to be? <change>|*ed",
	)},
}
