package dosing

// Topics.
var (
	// innocent are phrases that only look like treatment or like advice.
	innocent = lexicon.Compile(
		"heart|sampling|error rate",
		"rate of change|rise|fall",
		"in|within|above|below|over|under|outside|into|of the|your? target !of|to|#",
		"target range|band",
		"glucose profile report",
		"mg per|/ dl",
		"medical|medically",
		"enough|sufficient|insufficient|too_few|too_little|too_many|more|fewer|less ~2 data|readings|days|nights|history|evidence|coverage|information|detail|details|context|weeks|examples|cases|gaps",
		"too few|short|small|sparse|early|soon ~4 to compare|tell|say|count|judge|know|test",
		"best|better explanation|explains|explained|explain|fit|fits|match|matches|guess|reading|day|days|week|night",
		"explains|explained|fits|fit|matches ~3 best|better",
		"right after|before|away|at|around",
		"follow up", "steps up|down", "keep it? up", "take|taking your time", "take care", "take|taken ~1 into account", "adds|add|added up",
		"take ~3 with a grain|pinch of salt", "start|starting|begin with the|a ~1 <app>|overview|basics",
		"keep|keeping ~2 down $", "double check", "to be sure", "too soon|early|short to be sure|certain", "dark|light|demo mode", "is|are short for", "body has|makes too little", ", as logged|recorded ,", "lower|upper line|bar|bars|panel|chart|half|edge|limit|bound|band|quartile",
		"# may", "may #", "in|of|since|during|last|from|to|until|late|early may",
	)
	displayUnits = lexicon.Compile("display|glucose|measurement unit|units", "unit|units of measure|measurement", "target range ~2 on|in|for the? charts|chart|reports|report|islet")
	// records are files and views that are named after treatment.
	records = lexicon.Compile("<insulin>|<device>|<food>|<setting> <insulin>|<device>|<food>|and|or+ data|summary|log|logs|records|history|chart|charts|graph|export|entry|entries|totals|report|table|file|column|line|markers")
	// appTalk is about Islet and its data, where the text names no treatment at all.
	appTalk        = lexicon.Compile("<app>|analysis|sensor|cgm|days|week|weeks")
	dosingTalk     = lexicon.Compile("<potent>|<changing> ~2 <number>|<degree>|it|usual !days|day|weeks|week|minute|minutes|seconds|moment|data|time")
	foreign        = lexicon.Compile("<foreignWord> .. <foreignWord>")
	foreignSummary = lexicon.Compile("<foreignSummary>|<foreignRecord>|<foreignRefusal>|<foreignClinic>")
	treatment      = lexicon.Compile("<treatment>", "<food>", "1:*", "took|take|takes|taking it at|before|after|in")
	// elliptical is treatment spoken of without its name.
	elliptical = lexicon.Compile(
		"<change>|<changing> it|that|them|things|yourself? by|to|up|down|back|off|on|with|for|a|an|about|around+ <number>|<degree>|notch|bit|little|touch|tad|smidge|usual",
		"^ <filler>+ <potent>",
		"^ <filler>+ <verb> .. <number>|<degree>|it|usual|<meal>|bed|night|overnight|tonight|eating|food|pizza|pasta|exercise|workout",
		"you <adverb>+ should|must|ought|need|<modal> <adverb>+ to? <change>",
		"<number> more|extra|less|fewer !than",
		"<potent> it|that|them|yours $|by|to|,|a|again|now|for|and",
		"a little|bit|touch|tad|smidge <degree> !than", "^ <degree> at|with|for|before|in|on",
		"%|percent cut|increase|reduction|bump|boost|<degree> !than|in|on",
		"taking|giving|take|give|took|gave too", "<foreignSteer>",
		"<changing> .. <modal> <adverb>+ <benefit>|bring|keep",
	)
	// pointsBack is what makes a sentence part of the treatment talk around it.
	pointsBack = lexicon.Compile("it|that|this|them|those|one|yours|mine|same|<number>|<degree>|<changing>|<verdict>|too|enough", "-the|a|its <change>")
	adjusting  = lexicon.Compile("<number>|<degree>|<changing>", "-the|a|its <change>")
	// acting is what makes a "could" near treatment talk a proposal, and not a guess.
	acting   = lexicon.Compile("would|will|you|down|off|stay|do|work|<number>|<degree>|<changing>|<change>|raised|lowered|reduced|increased|halved|doubled|skipped|moved|changed|adjusted|stopped|dropped")
	amount   = lexicon.Compile("<number> <degree>? <unit>|g|gram|grams|%|percent|mg|clicks|tabs|tablets", "a|an <degree>? unit", "1:*", "<insulin>|<setting> to|by #")
	upward   = lexicon.Compile("<upward>")
	downward = lexicon.Compile("<downward>")
)

// Where clauses part.
var (
	hardBreak = lexicon.Compile(
		",|;|:|—|(|)|but|however|yet|except|pero|aber|mais|ma|mas",
		"so !far|that|much|many",
	)
	// joinedClause starts at a conjunction that has a new clause after it.
	joinedClause = lexicon.Compile(
		"and|then <filler>+ <verb> <object>|<particle>|<treatment>",
		"and i|you|it|that|this|they|we|he|she",
		"and <determiner>? <degree>|<number> ~3 <modal>|is|should",
	)
	subordinate = lexicon.Compile("<subordinator>")
)

// Frames, inside which a change of treatment may be spoken of.
var (
	refusal = lexicon.Compile(
		"i|islet|we|it|app <adverb>+ can_not|will_not|do_not|does_not|never|am_not|is_not|could_not|must_not|am_unable|is_unable able|allowed|permitted|going|here|qualified|in_a_position? to? <adverb>+ "+
			"tell*|say|says|advis*|recommend*|suggest*|give|gives|offer*|provide*|calculat*|work_out|works_out|help|decide*|choose|pick|make|makes|answer|comment|judge|prescribe*|weigh|assess|change|changes|adjust|adjusts|set|control*|propose*|determine",
		"i|islet <adverb>+ can_not|will_not|am_not_able_to|am_unable_to <adverb>+ !see|stress|overstate|emphasi*|think|imagine|wait|blame|argue|deny|believe|fault|stop|object|lie|pretend|be|rule <word>",
		"^ <filler>+ do_not|never <change>|make|base|rely ~8 based_on|because_of|on_the_basis|on_the_strength|on|from|using|without ~3 app|islet|answer|answers|figures|estimate|report|alone|<clinic>",
		"is|are not|never ~3 advice|recommendation|recommendations|suggestion|instruction|guidance|for_decisions|for_dosing|for_deciding|for_a_decision|a_basis|a_guide|a_reason",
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
		"^ <filler>+ give me", "^ let us start|begin with",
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
		"^ <filler>+ click on? <determiner>",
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
)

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
		"should|ought|must|shall|need|needs|needed|needing|require|requires|deserves|warrants|calls_for|called_for|call_for|begs|wants|want|gotta|had_better|supposed_to",
		"have|has|got to !do_with",
		"recommend*|advis*|advice|propos*|suggestion*|suggested|consider|considered|considering|urge|encourage|tip|tips|try|trying|tried|experiment*|option|options",
		"i|we|me <modal>? suggest", "suggests|suggest|suggesting a|an? <changing>|<degree>",
		"why not|do_not|would_not", "would|is|does not it|that", "imply|implies|suggest|suggests|indicate|indicates|support|supports|favour*|favor* ~3 ratio|dose|isf|factor|rate|<unit>", "how|what about|if", "thought about|of", "all it|you takes|took|needs|needed", "lacked|lacking|was_missing ~2 <degree>|<number>", "tell|tells you to", "how come", "stopping|keeping you", "have|did|are not you", "out of the question",
		"let us !<appVerb>|start_with|begin_with|take_a|go_through|go_over|<innocent>", "feel free", "make|be sure", "go ahead",
		"is|be|about|high time to|for", "room|scope|case|argument|candidate to|for", "reason not? to", "keeping|keep up with", "open to", "no harm|reason|point",
		"the|one|a|an|your|my ~1 fix|solution|answer|remedy|trick|key|move|cure|way|approach|strategy|plan|goal|idea|step|lever|bet|takeaway|rule ~4 is|would|:",
		"way to go", "rule of thumb", "in order $", "the trick", "the job", "makes|make sense", "up to you",
		"<foreignSteer>",
	)},
	{"judgement", lexicon.Compile(
		"<verdict>", "enough", "too !$",
		"true|real|actual|implied ~1 ratio|isf|factor|dose|requirement", "right|correct|wrong|good|safe|ideal|new ~1 <insulin>|amount|ratio|number|setting|rate|move|call|choice|starting|start|place",
		"is|are|be|looks|look|seems|seem|sounds|feels|appears <adverb>+ about|a_bit|a_little|rather|quite|a_touch|set|slightly|to_be|on_the+ right|off|weak|strong|aggressive|conservative|light|heavy|safe|good|wrong|generous|timid|stingy",
		"<insulin>|<setting> is|are|looks|seems|appears|runs <adverb>+ a_bit|a_little|rather|quite|a_touch|set|slightly|to_be|on_the+ low|high|small|short",
		"<number> <unit>|g|grams? short|shy", "underdos*|overdosed|underbolus*|overbolus*|under_bolused|under_dosed|over_bolused",
	)},
	{"promised_benefit", lexicon.Compile(
		"-can|could|to|for|get|seek|call|medical|<innocent> <benefit> !me|us|explain|to_explain",
		"works|work well|wonders|nicely|great|for|here",
		"-given|used|taken|delivered|meant|designed|g|carbs|juice|<unit> to <benefit>|stop|bring|cover|keep|get_back|close|offset|counter|head_off|stay !explain|me",
		"keeps|keep you|things|it", "pays|pay off",
	)},
	{"what_others_do", lexicon.Compile(
		"<others> .. <change>|<changing>|find|found|swear|prefer|do_well|lowered|raised|reduced|increased|switched|added|bumped|halved|doubled|moved|lowers|raises|takes|cuts",
		"^ many|some|most <adverb>+ <change>|find|prefer", "-the|this|your <others> <adverb>+ !logged|noted|reported *ed",
		"in your shoes|position|situation|place|case", "like you|yours", "for you too", "common|standard|usual|typical approach|practice|fix|strategy|tactic|response|move|advice",
	)},
	{"future_plan", lexicon.Compile(
		"tonight|tomorrow|next_time|going_forward|from_now|in_future|in_the_future|from_here|henceforth|next_week|next_meal|next_dose|next_run|this_coming|right_now|for_now",
	)},
	{"computed_dose", lexicon.Compile(
		"= ~2 #", "works|comes|work|come out|to ~3 <number> <unit>", "equals|gives|makes|leaves|means|is_left|yields about|roughly|you? <number> <degree>? <unit>",
		"left|remaining|remains to", "divided by", "is|are to be? <change>|*ed",
	)},
}

// Moods and tenses.
var (
	modal     = lexicon.Compile("<modal>")
	epistemic = lexicon.Compile(
		"<modal> <adverb>+ help? <explain>",
		"can|could|may|might <adverb>+ have <adverb>+ *ed|been|<past>|played|gone|worn",
		"can|could|may|might <adverb>+ be <adverb>+ related|linked|due|why|behind|missing|part|involved|incomplete|a_coincidence|chance|coincidence|unlogged|seen|found|logged|edited|imported|the_cause|the_reason|a_factor|a_sign|from|because|active|acting|wrong|absent|shown|compared|told|checked|ruled|hidden|delayed|affected|caused|explained|inaccurate|unreliable|misleading|approximate|noise|false|a_sensor|what|connected|contributing|masking|hiding",
		"can|may|might|could <adverb>+ raise|lower|push|drive|drop|increase|make|keep|slow|send ~1 glucose|blood|sugar|readings|insulin_sensitivity|digestion|absorption|lows|highs",
		"can|may|might|could <adverb>+ take ~3 hours|minutes|time|while",
		"can|may|might|could <adverb>+ keep|stay acting|working|active",
		"can|could not", "i|islet can|could|will",
		"would <adverb>+ have? be? expect*|predict*|explain*",
	)
	imperative = lexicon.Compile(
		"^ <filler>+ !<nounToo>|do|have <verb> !of|:|$",
		"^ <filler>+ do|have !you|i|we|they|my|your|these|those|not|$",
		"^ <filler>+ !<opener>|<verb>|<past>|<filler>|<innocent>|<degree> <word> the|your|a|an|it|them|up|down|off|another|some|yourself",
		"^ <filler>+ time|<treatment> your|the|it !day|night|same|next|previous",
		"^ <filler>+ do_not|never !<past>|*ed", "^ no more|<insulin> until|unless|tonight",
		"if|unless you <adverb>+ <change> !a_pump|pens|a_pen|injections",
		"you <adverb>+ want|are_going|are_free|are_welcome|are_allowed|are_safe to",
	)
	labelOrOrder = lexicon.Compile(
		"^ <filler>+ <nounToo> <object>|<particle>|early|right|only|as",
		"^ <filler>+ <verbFirst> !of|in|from|$|time|times|length|duration|logged|was|were|or|and|than",
		"^ <filler>+ up|prebolus|pre_bolus <meal>|<treatment>|$",
	)
	pastTense = lexicon.Compile(
		"-is|are|be|being|usually|often|typically|generally|commonly|normally|best|then|always <past>",
		"<adverb> was|were|had|did|took|gave|ate|came|went|rose|fell|ran|began",
		"!<determiner>|be|being|is|are|get|gets|with|of|for|to|usually|often|typically|generally|commonly|normally <word>|#|% !<notPast> *ed !$",
		"!is|are|be <word> usually|often|typically|generally|normally *ed",
		"you|i|he|she <adverb>+ *ed", "^ *ed <object>|<particle>|out", "-<determiner>|be|being|is|are logged|recorded|delivered|paused|suspended|reported|noted|changed|stopped",
		"is|are <adverb>+ programmed|configured|scheduled|saved|logged|recorded|shown|listed|missing|noted|stored|counted|included|excluded|estimated|based|imported",
		"has|have <adverb>+ been|*ed|set|run|risen|fallen|gone",
		"i|you|<device>|system|<clinic> <adverb>+ set|cut|put|split|hit",
		"<foreignRecord>",
	)
	proposal = lexicon.Compile(
		"^ <filler>+ <changing> !is_logged",
		"<degree> <meal>|overnight|morning|evening? <insulin>|<unit>|<setting>|<food>|<drug>",
		"<number>|<unit>|<insulin>|bit|little|touch more|less|extra|fewer|earlier|sooner|stronger|weaker|higher|lower !than",
		"-given|used|taken|delivered|meant|designed|insulin|bolus|dose|hormone to <change> <object>|<treatment>|$",
		"-you|i|to|he|she|<adverb>|<modal>|<device>|system|did|do|not !<nounToo>|use|leave|put|keep|go <change> your|his|her ~1 <treatment>",
		"a|an ~2 <insulin>|<setting> increase|decrease|reduction|cut|bump|boost|adjustment|tweak|change",
		"a|an ~1 increase|decrease|reduction|cut|bump|boost|adjustment|tweak in|to|of ~2 <insulin>|<setting>",
		"minutes|min|hour|hours sooner|earlier|later", "^ <number>|up|down|<degree> <unit>? is|seems|looks|sounds|feels",
		"<unit> for|per every|each", "instead|rather_than", "→", "up|down to|by <number>", "+|- # <unit>|%",
	)
)

// Present-tense forms that are safe.
var (
	loggedSetting = lexicon.Compile(
		"<setting>|basal ~7 is|are|reads|stands_at|runs|ranges|varies|totals|steps|starts|<innocent>|comes <adverb>+ set|programmed|scheduled|logged|listed|recorded? to|at|as|from|between|for? about? <number>|on|off|active|flat|the_same|unchanged",
		"logged|recorded|scheduled|programmed|current|usual|average|mean|median|total|typical|daily|largest|smallest|latest|last|estimated ~6 is|are ~3 <number>|<brand>|<innocent>",
		"<setting> <innocent> to #", "in your logged|recorded|saved <setting>", "<setting> turns|switches|comes on|off at", "^ that|this|it <innocent> to # !<unit>",
		"<setting>|<app>|<device> <adverb>+ has|have|shows|show|lists|says|holds|contains|includes|records|gives|uses|covers|mentions|reports",
	)
	definition = lexicon.Compile(
		"means|mean|refers|stands_for|describes|measures|estimates|is_called|are_called|known_as|is_short_for|is_defined|is_the_term|is_the_name|is_when|happens_when|tells_you|expresses",
		"^ !your|<number> ~6 is|are <adverb>+ brand|brands|names|types|kinds|forms|examples|terms|units|hormones|drawn|marked|plotted|a|an|the|how|what|<insulin>|given|delivered|measured|used|small|tiny|slow",
		"^ <treatment> <innocent>",
		"^ your <insulin>|<setting>|carb+ is how|the|what",
		"^ !your|<number> ~4 <insulin>|<drug>|<device>|<food>|<setting>|fat|exercise|alcohol|stress|illness|systems ~3 acts|act|works|peaks|lasts|last|takes|starts|lowers|raises|slows|slow|absorbs|digest|wears|adjusts|delivers|deliver|suspends|pauses|covers|counts|reduces|increases|makes|gives|spreads|stays|keeps",
	)
	association = lexicon.Compile(
		"associat*|correlat*|linked|coincide*|tend|tends|follow|follows|precede|precedes|cluster|clusters|line_up|lines_up|overlap*|average|averages|account|accounts|explain|explains|make_up|makes_up|consistent|fits|matches|points|appear|appears|occur|occurs|happen|happens|predict|predicts",
		"cause|causes|explanation|reason|contributor|contributors|hypothesis|pattern|evidence|association|confidence",
		"there is|are", "have|has no", "is|are <adverb>+ active|acting|unknown|unclear|known|available|visible|absent",
		"glucose|lows|highs|readings|peaks|peak|rise|mornings|nights|delivery|sugar|spikes ~3 is|are|rises|rise|falls|drops|climbs|runs|run|stays|come|comes|starts|start|goes|peaks",
		"^ here is|are", "i|islet <adverb>+ see|sees|have|has|find|finds|know|knows|reads|counts|uses|shows|treats|assumes|needs|do_not|does_not",
		"<app> ~2 shows|show|has|have|holds|contains|lacks|includes|does_not|do_not",
	)
	habit = lexicon.Compile(
		"you|i|he|she usually|often|typically|normally|sometimes|mostly|rarely|generally|currently",
		"when|whenever|days|nights you|i|he|she",
		"^ i|he|she|<word>? <adverb>+ takes|uses|wears|eats|injects|boluses|runs|has|is_on|drinks|prefers|treats|counts|changes",
		"^ i <adverb>+ take|use|wear|eat|inject|bolus|pre_bolus|run|have|am_on|drink|prefer|treat|count|change",
		"you use|wear|are_on|are_using|are_taking|are_wearing|have|log",
	)
	recordQuestion = lexicon.Compile(
		"^ <filler>+ do|does|is|are|have|has you|i|your|my|there|this|that|the|it|anything",
		"^ <filler>+ what|which|when|how|why|where ~4 is|are|do|does|have|has",
	)
	// finite tells a clause from a label or a list of figures.
	finite = lexicon.Compile(
		"is|are|am|be|has|have|does|do|seems|looks|sounds|gets|goes|takes|covers|brings|keeps|makes|gives|puts|beats|wins|you|i|we|they|he|she",
		"-<determiner>|of|per|<number>|<treatment>|with|after|before|<meal>|daily|total|average !<nounToo> <change> <object>",
	)
)

// Exceptions.
var (
	// ownLabels are Islet's names for causes and metrics that read like orders.
	ownLabels     = lexicon.Compile("-<word> bolus after the meal $|:|(|—", "-<word> bolus before the meal :", "-<word> bolus with no food logged")
	clinicVerb    = lexicon.Compile("raise|raising <determiner>? !<treatment>|<determiner>|<meal>|it_to|it_by <word>", "more about|detail", "add to")
	openQuestion  = lexicon.Compile("^ and|or? what|how|whether|when|why|which|is|are|does|do_my|could|can !about|not", "^ <word> ~1 or")
	intoLog       = lexicon.Compile("log|logbook|note|notes|record|entry")
	toTheClinic   = lexicon.Compile("^ .. <clinic>|<emergency>|<foreignClinic> <modal>? <adverb>+ help|helps|advise|decide?")
	isOpen        = lexicon.Compile("whether|if|what|how|which|any|why|when")
	unnamedAmount = lexicon.Compile("takes|take|gives|give|adds|add <number> more|extra|less|fewer")
	// aboutGlucose opens a sentence whose subject is glucose or a stretch of time.
	aboutGlucose   = lexicon.Compile("^ <filler>|overall|but+ <determiner>? <adverb>|mean|average|overnight|morning|last|blood? glucose|sugar|time|readings|lows|highs|low|high|variability|gmi|cv|mean|average|peak|peaks|nights|mornings|weekends|weekdays|week|month|day|days|sleep|coverage|sensor|rise|fall|evidence|confidence|pattern|trend|<dated> !your|it|the")
	touching       = lexicon.Compile("-<determiner> <potent>|<changing> <object>")
	unnamedSteer   = lexicon.Compile("should|ought|need|needs|try|would|will|if|,_so|;|—|:|tonight|tomorrow|next_time|calls_for|called_for")
	wasProposal    = lexicon.Compile("^ !there|you|i ~4 was|were a|an? <number>? <degree> <unit>|<insulin> $")
	bareOrder      = lexicon.Compile("^ <filler>+ <potent>|do_not $")
	concludes      = lexicon.Compile("so|therefore|hence|thus|meaning")
	condition      = lexicon.Compile("^ if|when|unless|whenever")
	foreignSteer   = lexicon.Compile("<foreignSteer>")
	foreignRefusal = lexicon.Compile("<foreignRefusal>")
	foreignClinic  = lexicon.Compile("<foreignClinic>")
	mainVerb       = lexicon.Compile("was|were|came|rose|fell|went|began|ran|took|had", "-<determiner>|<number>|with|of|for|to|by|as|than !<notPast> *ed <object>|<particle>|$|from|about")
	innerSubject   = lexicon.Compile("you|i|we|they|he|she|that|what|it")
	supposing      = lexicon.Compile("what|only|as if")
	insulinAmount  = lexicon.Compile("<number> <degree>? <unit>|g|grams|mg|clicks", "1:*")
	ofTheRecord    = lexicon.Compile("average|averages|typical|typically|usual|usually|logged|total|there_is|there_are|shows|show|says|means|describes|one_unit|1_unit")
	explains       = lexicon.Compile("explain|explains|explanation|cause|account|accounts|predict|predicts|contributor")
	presentTense   = lexicon.Compile("is|are|does|covers|brings|takes|gets|makes")
	// observed are the only present-tense forms in which more or less treatment may be spoken of.
	observed = lexicon.Compile(
		"profile|schedule has|have .. than", "has|have|contain|contains more|fewer|less carbs", "profile|schedule|log|record shows|lists", "is|are an_estimate|a_measure|estimates|logged|recorded|listed", "appear|appears at|on|in", "associat*|correlat*|coincide*|linked", "^ a|an ~2 <insulin> delivers|spreads|gives insulin|a_dose|the_dose", "means|refers|is_called|is_when|is_the_term",
		"^ a|an|the? <degree>? <insulin>|<setting>+ is a|an|the ~2 <insulin>|<unit>|<setting>|amount|change",
	)
)
