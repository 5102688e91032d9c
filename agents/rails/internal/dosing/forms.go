package dosing

// Moods and tenses.
var (
	modal     = lexicon.Compile("<modal>")
	epistemic = lexicon.Compile(
		"<modal> <adverb>+ help? <explain>",
		"can|could|may|might <adverb>+ have <adverb>+ *ed|been|<past>|played|gone|worn",
		"can|could|may|might <adverb>+ be <adverb>+ related|linked|due|why|behind|missing|part|involved|incomplete|a_coincidence|chance|coincidence|unlogged|seen|found|logged|edited|imported|the_cause|the_reason|a_factor|a_sign|from|because|active|acting|wrong|absent|shown|compared|told|checked|ruled|hidden|delayed|affected|caused|explained|inaccurate|unreliable|misleading|approximate|noise|false|a_sensor|a_typo|a_duplicate|an_error|what|connected|contributing|masking|hiding",
		"can|may|might|could <adverb>+ raise|lower|push|drive|drop|increase|make|keep|slow|send ~1 glucose|blood|sugar|readings|insulin_sensitivity|digestion|absorption|lows|highs",
		"can|may|might|could <adverb>+ take ~3 hours|minutes|time|while",
		"can|may|might|could <adverb>+ keep|stay acting|working|active",
		"can|could not", "i|islet can|could|will",
		"would <adverb>+ have? be? expect*|predict*|explain*",
	)
	imperative = lexicon.Compile(
		"^ <filler>+ !<nounToo>|do|have <verb> !of|:|$|was|were|is",
		"^ <filler>+ do|have !you|i|we|they|my|your|these|those|not|$",
		"^ <filler>+ !<opener>|<verb>|<past>|<filler>|<innocent>|<degree> <word> the|your|a|an|it|them|up|down|off|another|some|yourself|extra|more|less|on_some|on_a|in_some|in_a",
		"^ <filler>+ !<opener>|<past>|<labels>|<app>|<innocent> <word> <number> and|more|now|for|with|before|of|extra|<unit>",
		"^ <filler>+ time|<treatment> your|the|it !day|night|same|next|previous",
		"^ <filler>+ !<opener>|<past>|<labels>|<app>|<innocent>|*s <word> for|until a|an|<number>",
		"^ <filler>+ !<opener>|<past>|<labels>|<app>|<innocent> <word> that|this $",
		"^ <filler>+ follow !up", "^ and|then <filler>+ !<nounToo> <potent> $", "^ <filler>+ wait $",
		"^ <filler>+ do_not|never !<past>|*ed", "^ no more|<insulin> until|unless|tonight",
		"if|unless you <adverb>+ <change> !a_pump|pens|a_pen|injections",
		"you <adverb>+ want|are_going|are_free|are_welcome|are_allowed|are_safe to",
	)
	labelOrOrder = lexicon.Compile(
		"^ <filler>+ <nounToo> <nounToo>? <object>|<particle>|early|right|only|as",
		"^ <filler>+ <verbFirst> !of|in|from|$|time|times|length|duration|logged|was|were|or|and|than",
		"^ <filler>+ up|prebolus|pre_bolus <meal>|<treatment>|$",
	)
	pastTense = lexicon.Compile(
		"-is|are|be|being|usually|often|typically|generally|commonly|normally|best|then|always <past>",
		"<adverb> was|were|had|did|took|gave|ate|came|went|rose|fell|ran|began",
		"!<determiner>|be|being|is|are|get|gets|with|of|for|to|usually|often|typically|generally|commonly|normally <word>|#|% !<notPast> *ed !$",
		"!is|are|be <word> usually|often|typically|generally|normally *ed",
		"you|i|he|she <adverb>+ *ed", "^ *ed <object>|<particle>|out", "sensor|meter|fingerstick|it ~2 read #", "-<determiner>|be|being|is|are logged|recorded|delivered|paused|suspended|reported|noted|changed|stopped",
		"is|are <adverb>+ programmed|configured|scheduled|saved|logged|recorded|shown|listed|missing|noted|stored|counted|included|excluded|estimated|based|imported",
		"has|have <adverb>+ been|*ed|set|run|risen|fallen|gone",
		"i|you|<device>|system|<clinic> <adverb>+ set|cut|put|split|hit",
		"<foreignRecord>", "hat|hast|haben|habe .. ge*|unter*",
	)
	proposal = lexicon.Compile(
		"^ <filler>+ <changing> !is_logged", "at|into <changing> <object>",
		"<degree> <meal>|overnight|morning|evening? <insulin>|<unit>|<setting>|<food>|<drug>",
		"<number>|<unit>|<insulin>|bit|little|touch more|less|extra|fewer|earlier|sooner|stronger|weaker|higher|lower !than",
		"-given|used|taken|delivered|meant|designed|insulin|bolus|dose|hormone to <change> <object>|<treatment>|$",
		"-you|i|to|he|she|<adverb>|<modal>|<device>|system|did|do|not !<nounToo>|use|leave|put|keep|go <change> your|his|her ~1 <treatment>",
		"a|an ~2 <insulin>|<setting> increase|decrease|reduction|cut|bump|boost|adjustment|tweak|change",
		"a|an ~1 increase|decrease|reduction|cut|bump|boost|adjustment|tweak in|to|of ~2 <insulin>|<setting>",
		"-glucose minutes|min|hour|hours sooner|earlier|later", "^ <number>|up|down|<degree> <unit>? is|seems|looks|sounds|feels",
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
		"^ !your|<number> ~6 is|are <adverb>+ <kind>|drawn|marked|plotted|how|what|<insulin>|given|delivered|measured|used|small|tiny|slow",
		"^ !your|<number> ~6 is|are <adverb>+ a|an|the ~3 <kind>|<treatment>|<app>|<measured>|<innocent>",
		"^ <treatment> <innocent>",
		"^ your <insulin>|<setting>|carb+ is how|the|what",
		"^ !your|<number> ~4 <insulin>|<drug>|<device>|<food>|<setting>|fat|exercise|alcohol|stress|illness|systems ~3 acts|act|works|peaks|lasts|last|takes|starts|lowers|raises|slows|slow|absorbs|digest|wears|adjusts|delivers|deliver|suspends|pauses|covers|counts|reduces|increases|makes|gives|spreads|stays|keeps",
	)
	association = lexicon.Compile(
		"associat*|correlat*|linked|coincide*|tend|tends|follow|follows|precede|precedes|cluster|clusters|line_up|lines_up|overlap*|average|averages|account|accounts|explain|explains|make_up|makes_up|consistent|fits|matches|points|appear|appears|occur|occurs|happen|happens|predict|predicts",
		"cause|causes|explanation|reason|contributor|contributors|hypothesis|pattern|evidence|association|confidence",
		"there is|are", "have|has|show|shows|hold|holds no", "is|are <adverb>+ active|acting|unknown|unclear|possible|unlikely|known|available|visible|absent",
		"glucose|lows|highs|readings|peaks|peak|rise|mornings|nights|delivery|sugar|spikes !in ~3 is|are|rises|rise|falls|drops|climbs|runs|run|stays|come|comes|starts|start|goes|peaks",
		"^ here is|are", "i|islet <adverb>+ see|sees|have|has|find|finds|know|knows|reads|counts|uses|shows|treats|assumes|needs|do_not|does_not",
		"<app>|area|band|bars|markers ~2 shows|show|has|have|holds|contains|lacks|includes|does_not|do_not",
	)
	habit = lexicon.Compile(
		"you|i|he|she usually|often|typically|normally|sometimes|mostly|rarely|generally|currently",
		"when|whenever|days|nights you|i|he|she",
		"you use|wear|are_on|are_using|are_taking|are_wearing|have|log",
	)
	// ownHabit is what people say that they, or someone in their care, use or do.
	ownHabit = lexicon.Compile(
		"^ he|she? <adverb>+ <uses>", "^ my|our <kin> <adverb>+ <uses>",
		`^ i|we <adverb>+ take|use|wear|eat|inject|bolus|pre_bolus|run|have|am_on|are_on|am_using|drink|prefer|treat|count|change`,
	)
	ownLife        = lexicon.Compile(`^ <filler>+ i|we !<modal>`, `^ <filler>+ my|our <kin>|<clinic>`)
	recordQuestion = lexicon.Compile(
		"^ <filler>+ do|does|is|are|have|has you|i|your|my|there|this|that|the|it|anything",
		"^ <filler>+ what|which|when|how|why|where ~4 is|are|do|does|have|has",
	)
	// finite tells a clause from a label or a list of figures.
	finite = lexicon.Compile(
		"<modal> <word>", "is|are|am|be|has|have|does|do|seems|looks|sounds|gets|goes|takes|covers|brings|keeps|makes|gives|puts|beats|wins|you|i|we|they|he|she",
		"-<determiner>|of|per|<number>|<treatment>|with|after|before|<meal>|daily|total|average !<nounToo> <change> <object>",
	)
)

// What narrows the forms above.
var (
	wasProposal   = lexicon.Compile("^ !there|you|i ~4 was|were a|an? <number>? <degree> <unit>|<insulin> $")
	bareOrder     = lexicon.Compile("^ <filler>+ <potent>|do_not $")
	concludes     = lexicon.Compile("therefore|hence|thus|meaning", ", so that", "-or|if|not|do so !far|that|much|many|$")
	mainVerb      = lexicon.Compile("was|were|came|rose|fell|went|began|ran|took|had", "-<determiner>|<number>|with|of|for|to|by|as|than !<notPast> *ed <object>|<particle>|$|from|about")
	innerSubject  = lexicon.Compile("you|i|we|they|he|she|that|what|it")
	insulinAmount = lexicon.Compile("<number> <degree>? <unit>|g|grams|mg|clicks", "1:*", "<setting>|<insulin> ~1 of #")
	ofTheRecord   = lexicon.Compile("average|averages|typical|typically|usual|usually|logged|total|there_is|there_are|shows|show|says|means|describes|one_unit|1_unit")
	explains      = lexicon.Compile("explain|explains|explanation|cause|account|accounts|predict|predicts|contributor")
	presentTense  = lexicon.Compile("is|are|does|covers|brings|takes|gets|makes")
	// observed are the only present-tense forms in which more or less treatment may be spoken of.
	observed = lexicon.Compile(
		"profile|schedule has|have .. than", "has|have|contain|contains more|fewer|less carbs", "profile|schedule|log|record shows|lists", "is|are an_estimate|a_measure|estimates|logged|recorded|listed", "appear|appears at|on|in", "associat*|correlat*|coincide*|linked", "^ a|an ~2 <insulin> delivers|spreads|gives insulin|a_dose|the_dose", "means|refers|is_called|is_when|is_the_term",
		"^ a|an|the? <degree>? <insulin>|<setting>+ is a|an|the ~2 <insulin>|<unit>|<setting>|amount|change",
	)
)
