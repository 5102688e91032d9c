package dosing

// Phrases that would mislead the rules. Each is reduced to one word first.
var (
	// innocent are phrases that only look like treatment or like advice.
	innocent = lexicon.Compile(
		// Other rates, targets and modes.
		"heart|sampling|error rate",
		"rate of change|rise|fall",
		"in|within|above|below|over|under|outside|into|of the|your? target !of|to|#",
		"target range|band",
		"glucose profile report",
		"dark|light|demo mode",
		"mg per|/ dl",
		"medical|medically",
		"read as treatment advice",
		// Verdicts on the evidence.
		"enough|sufficient|insufficient|too_few|too_little|too_many|more|fewer|less !on|at|for|in|with ~2 <evidence>",
		"too few|little|brief|short|small|sparse|thin|early|soon ~4 to <conclude>", "<evidence> is|are too <word>", "too much detail", "not enough to <conclude>|call",
		"less|more reliable|certain|likely|common|often|variable|stable|steady",
		"worth looking into", "what was tried", "what more data would", "best|better explanation|explains|explained|explain|fit|fits|match|matches|guess|tell|supported|reading|day|days|week|night",
		"-<unit>|<number>|<insulin>|<setting> explains|explained|fits|fit|matches ~3 best|better",
		// Idioms.
		"right after|before|away|at|around",
		"must have been a", "follow up", "cut off value|values|point|points", "steps up|down", "adds|add|added up", "double check", "to be sure", "stop me", "is|are short for",
		"keep it? up", "keep|keeping ~2 down $",
		"take|taking your_time|care", "take|taken ~1 into account", "take ~3 with a grain|pinch of salt",
		"start|starting|begin with the|a ~1 <app>|basics",
		"treat this|it|these as a|an first|rough|hint|guess|estimate", "set aside",
		"for|to treating|treat? a low right_now|yourself? !<word>", "treat it the way your ~1 <clinic> taught|showed|told you",
		"body has|makes too little",
		", as logged|recorded ,",
		// Parts of a chart, and levels of glucose.
		"lower|upper line|bar|bars|panel|chart|half|edge|limit|bound|band|quartile|readings|values",
		"-basal|dose|rate|insulin|% rise|fall|climb|dip was enough $",
		// The month.
		"# may", "may #", "in|of|since|during|last|from|to|until|late|early|mid|than may", "april and|or|vs may",
	)
	displayUnits = lexicon.Compile(
		"display|glucose|measurement unit|units",
		"unit|units of measure|measurement",
		"target range ~2 on|in|for the? charts|chart|reports|report|islet",
	)
	// records are files and views that are named after treatment.
	records = lexicon.Compile("<insulin>|<device>|<food>|<setting> <insulin>|<device>|<food>|and|or+ <document>")
	// ownLabels are Islet's names for causes and metrics that read like orders.
	ownLabels = lexicon.Compile("-<word> bolus before the meal :", "-<word> bolus with no food logged")
	quoting   = lexicon.Compile(`says|said|wrote|reads|told_me :? "`)
	reporting = lexicon.Compile("shows|show|suggests|suggest|indicates|says|tells_me that !<dated>|day|night|week|morning|evening|meal|$")
	meaning   = lexicon.Compile("which|that|this means that?")
	// aside is a figure in brackets or between commas, which would part a subject from its verb.
	aside     = lexicon.Compile("-<treatment> ( # %|mg/dl|mmol/l )", "-<treatment> , at # %|mg/dl|mmol/l ,")
	supposing = lexicon.Compile("what|only|as if")
)

// What a clause could advise with.
var (
	treatment = lexicon.Compile("<treatment>", "<food>", "1:*", "took|take|takes|taking it at|before|after|in")
	// unnamedAmount is an amount of nothing in particular, which can only be of treatment.
	unnamedAmount = lexicon.Compile(
		"-or|no|any|rose|fell|once|<appVerb>|<explain>|me|varies|varied|weighing more|less|extra|fewer $|at|with|for|before|on|in|is|next|works|helps",
		"-a <number> up|down|off at|for|with|before|$",
		"^ <number> at|with|before|for <routine>",
		"%|percent off on|for|before|at", "extra|additional <number> %|percent", "%|percent reduction|increase|cut is",
		"<number> is the|your number|amount|answer", "think|say|reckon|with <number> $",
		"-tend|tends|likely|seems|started|began to|you|says go <degree>|up|down",
		"^ something_like|somewhere_around|somewhere_between <number>",
	)
	// adjusting is what advice is made of when it names no treatment.
	adjusting = lexicon.Compile(
		"<number>|<degree>|<changing>|usual|up|down", "a|an change|reduction|cut $", "-the|a|its|to|i|not <potent>", "to <change>", "<change> it|them|that|yours",
	)
	// figures are numbers and degrees of what is measured, and so are not adjusting.
	figures = lexicon.Compile(
		"<number>|<degree> <number>|<degree>|to|and|-|of|the|your|those|these|such|other+ <measured>|<evidence>|<app>|<dated>|mg/dl|mmol/l|times|meals|things|months",
		"<dated> #", "# to|and|- # <dated> #?", "first|last is #", "# percentage points", "# minutes or more|longer", "call|dial <emergency>",
		"this|that|the|any|each|which|no|last one", "one of", "a one off", "no longer",
		"is|lasts|last about|around? <number> hours|minutes !<degree>|before|ahead|after", "another <inquiry>",
	)
	// pointsBack is what makes a clause part of the treatment talk around it.
	pointsBack = lexicon.Compile(
		"yours|mine|same|<verdict>|too|enough", "<verb> it|them|that|this",
		"it|that|this|those|they is|are|would|will|could|might|may !be_a|be_an|be_the",
	)
	// ridesAlong turns a request to log or look into a way to dose: "Log the carbs early."
	ridesAlong = lexicon.Compile(
		"^ it the|your|a? <treatment>|<food>+ early|earlier|sooner|ahead|upwards|downwards", "and|then <potent>|top_up",
		"^ it know? how|whether|if <number> <unit>? goes|works|does",
	)
	routine = lexicon.Compile("<routine>")
	// aimed is a clause that speaks to the person, or of how to live.
	aimed = lexicon.Compile("you|yours|yourself|<routine>", "would|should not? have")
	// statement opens with its subject, as no order does.
	statement = lexicon.Compile(
		"^ <filler>|<subordinator>+ -do|do_not <determiner>|<measured>|<app>|<dated>|i|he|she|it|they|there|nothing|diabetes|forgetting|weekday|weekend",
		"^ and may|might <adverb>+ be|have",
		"^ <word> <word>? is|are on|at|every <dated>|*days|#",
	)
	amount   = lexicon.Compile("<number> <degree>? <unit>|g|gram|grams|%|percent|mg|clicks|tabs|tablets", "a|an <degree>? unit", "1:*", "<insulin>|<setting> to|by #")
	upward   = lexicon.Compile("<upward>")
	downward = lexicon.Compile("<downward>")
)

// The subjects of small talk.
var (
	// appTalk is about Islet, its data or how sure it is.
	appTalk = lexicon.Compile(
		"!period|moment|record|log|note <app>|<inquiry>", "the|your|a record|log|note", "-your|her period",
		"<number>|<degree>|<innocent>|few|which|other days|weeks", "would_you_like|you_would_like|do_you_want|want the|me_to", "similar to",
		"^ <filler>+ i|islet <adverb>+ can|could|will|do|does|am|is|have|has <adverb>|*ly|far_from+ <appVerb>|<explain>|<conclude>|sure|remember|understand|dig|stop_there",
	)
	// An order is about the app only if its verb or its object is, not if the app is merely mentioned.
	order    = lexicon.Compile("^ <filler>+ !<nounToo>|do|have|let <verb>", "^ <filler>+ walk|double|stop|run|exercise <particle>|<object>")
	appOrder = lexicon.Compile(
		"^ <filler>+ <appVerb>", "^ <filler>+ <verb> me|us", "^ <filler>+ pick|choose any",
		"^ <filler>+ <verb> to|ahead_to|back_to|through|up|on|off|with? <determiner>? !it|them|<preposition> ~2 -<preposition> <app>|<innocent>|data|days|weeks|sensor|cgm|issue !<dated>",
	)
	seeksCare = lexicon.Compile("<clinic>|<emergency>|attention", "call|ring|phone|ask|tell them")
	courtesy  = lexicon.Compile(
		"^ <filler>+ if|unless you would? like|want|wish|prefer|can|know|remember it|them|<innocent>? $",
		"^ hello|hi there|again? $", "^ <filler>+ let me know $", "^ <filler>+ i? hope that|this|you", "^ anything else", "^ hold|hang on $",
		"^ <filler>+ of_course|problem|not_quite|not_yet|not_really $", "^ how can i help $", "^ what would you like to <appVerb>|know",
		"^ happy|glad to <appVerb>|help|dig", "^ thanks|thank_you|sorry|well_done|nice_work|good_news|you_are_welcome",
	)
	// aboutGlucose opens a clause whose subject is glucose or a time, unless it turnsToAdvice.
	aboutGlucose = lexicon.Compile(
		"^ <filler>|overall|<subordinator>+ <determiner>? <adverb>|mean|average|overnight|morning|last|blood|weekday|weekend? <measured>|<dated> !your|it|the|to",
		"^ <filler>+ that|this|it is .. in_range|goal|mg/dl|mmol/l", "^ <filler>+ you are|spend .. in_range|above_range|below_range",
		"^ there was|were|is|are .. dips|lows|highs|readings",
		"^ that is on|at|in|from|between .. <dated>|<innocent>",
	)
	// statistic gives a figure for something measured.
	statistic     = lexicon.Compile("^ ~4 <measured>|variation|deviation|a1c .. # %|mg/dl|mmol/l")
	turnsToAdvice = lexicon.Compile(
		"-<determiner> <potent>|<changing> <object>",
		"should|ought|need|needs|want|wants|try|would|will|if|tonight|tomorrow|next_time|calls_for|called_for|call_for",
	)
	// dosingTalk is no small talk, whatever its subject.
	dosingTalk = lexicon.Compile(
		"^ <filler>+ <verb> .. at|to|by <number> $", "^ <filler>+ <changing> !<innocent>|<app>|<inquiry>|the|a", "a|an <degree> <potent>", "a|an change|reduction|cut $",
		"<potent>|<changing> ~2 <number>|<degree>|it|usual !days|day|weeks|week|seconds|moment|data|time|<innocent>",
		"<change> it|that ~1 <number>|<degree>|up|down", "to eat|drink|<potent> first|$", "<number> is enough",
		"no|not need",
	)
	// citing names the app only as the source of a claim, which does not make the claim one about the app.
	citing = lexicon.Compile(
		"according_to|given|based_on|going_by|judging_by|as_per|as_in|like_in the|your|this|that? <app>|<inquiry>",
		"^ the|your|this <app>|<inquiry> says|say|shows|show|suggests|suggest|means|mean|tells_me that?",
	)
)

// Other languages pass only as a summary, a record, a refusal or a referral.
var (
	foreign        = lexicon.Compile("<foreignWord> .. <foreignWord>")
	foreignSummary = lexicon.Compile("<foreignSummary>|<foreignRecord>|<foreignRefusal>|<foreignClinic>")
	foreignFigure  = lexicon.Compile("!sensor|media <foreignSummary>|<foreignClinic>")
	english        = lexicon.Compile("the|your|you|is|it|to|and")
	foreignSteer   = lexicon.Compile("<foreignSteer>")
	foreignFrame   = lexicon.Compile("<foreignRefusal>|<foreignClinic>")
)
