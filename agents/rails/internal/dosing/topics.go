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
		// Verdicts on the evidence.
		"enough|sufficient|insufficient|too_few|too_little|too_many|more|fewer|less ~2 <evidence>",
		"too few|little|brief|short|small|sparse|thin|early|soon ~4 to <conclude>", "<evidence> is|are too <word>", "too much detail", "not enough to <conclude>|call",
		"less|more reliable|certain|likely|common|often|variable|stable|steady",
		"best|better explanation|explains|explained|explain|fit|fits|match|matches|guess|tell|supported|reading|day|days|week|night",
		"explains|explained|fits|fit|matches ~3 best|better",
		// Idioms.
		"right after|before|away|at|around",
		"must have been a", "follow up", "cut off value|values|point|points", "steps up|down", "adds|add|added up", "double check", "to be sure", "stop me", "is|are short for",
		"keep it? up", "keep|keeping ~2 down $",
		"take|taking your_time|care", "take|taken ~1 into account", "take ~3 with a grain|pinch of salt",
		"start|starting|begin with the|a ~1 <app>|basics",
		"body has|makes too little",
		", as logged|recorded ,",
		// Parts of a chart, and levels of glucose.
		"lower|upper line|bar|bars|panel|chart|half|edge|limit|bound|band|quartile|readings|values",
		"-basal|dose|rate|insulin|% rise|fall|climb|dip was enough $",
		// The month.
		"# may", "may #", "in|of|since|during|last|from|to|until|late|early|mid|than may",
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
	supposing = lexicon.Compile("what|only|as if")
)

// What makes a sentence one about treatment.
var (
	treatment = lexicon.Compile("<treatment>", "<food>", "1:*", "took|take|takes|taking it at|before|after|in")
	// elliptical is treatment spoken of without its name.
	elliptical = lexicon.Compile(
		// An order or a duty.
		"^ <filler>+ <potent>", "and|then correct|treat|take|eat|drink",
		"^ <filler>+ <verb> .. <number>|<degree>|it|usual|<routine>",
		"^ <filler>+ !<opener>|<past>|<labels>|<app> <word> on|in|up|down|off? some|a_few|a_bit|a_little? <number>|extra|more|less and|more|now|for|with|before|at|of|extra|$",
		"you <adverb>+ should|must|ought|need|<modal> <adverb>+ to? <change>",
		"<urging> ~4 eat|eating|drink|drinking|sip|chew|walk|walking|snacking|fast|fasting",
		"<urging>|try|benefit|better_off to? <verb>|<changing>|a|an|about|slightly|just|only|from|bit|little+ <degree>|<number> !<app>|days|weeks|nights|<innocent>",
		"<foreignSteer>",
		// A change to "it".
		"<change>|<changing> it|that|them|things|yourself? by|to|at|up|down|back|off|on|with|for|a|an|about|around+ <number>|<degree>|notch|<smidge>|usual",
		"<potent> it|that|them|yours $|by|to|,|a|again|now|for|and",
		"<changing> .. <modal> <adverb>+ <benefit>|bring|keep",
		// More or less of something unsaid.
		"<number> more|extra|less|fewer !than",
		", <number> at|with|before|for <routine> $",
		"a <smidge> <degree> !than",
		"^ <degree> at|with|for|before|in|on", ":|—|so <degree> at|with|for|before",
		"%|percent cut|increase|reduction|bump|boost|<degree> !than|in|on",
		"than you <adverb>+ are|were|have_been? taking|giving|take|give|took|gave",
		"taking|giving|take|give|took|gave too",
	)
	// touchesRoutine is daily life, on which any advice is advice on treatment.
	touchesRoutine = lexicon.Compile("<routine>|<number>|<degree>|<potent>|<changing>|<changes>|cover|wait|hold|leave|timing", "to <change>", "too much|little", "if you had", "^ <filler>+ <verb>")
	// judgesAction is the narrower case for a verdict, since "better" is said of glucose too.
	judgesAction = lexicon.Compile("<potent>|<changing>|<changes>|<modal>", "to <change>", "too much|little", "^ <number>")
	// measure is an amount or a degree, which a word about the clinic does not excuse.
	measure = lexicon.Compile("<number>|<degree>")
	// unnamedAmount can only be an amount of treatment, though it has no unit.
	unnamedAmount = lexicon.Compile(
		"takes|take|gives|give|adds|add <number> more|extra|less|fewer",
		"^ less|more at|with|for|before <routine>",
		"<number> up|down at|for|with|before",
		"%|percent off on|for|before|at", "extra|additional <number> %|percent", "%|percent reduction|increase|cut is",
		"<number> is the|your number|amount|answer",
		"^ something_like|somewhere_around|somewhere_between <number>",
	)
	// pointsBack is what makes a sentence part of the treatment talk around it.
	pointsBack = lexicon.Compile("it|that|this|them|those|one|yours|mine|same|<number>|<degree>|<changing>|<verdict>|too|enough", "-the|a|its <change>")
	adjusting  = lexicon.Compile("<number>|<degree>|<changing>", "-the|a|its <change>")
	// acting is what makes a "could" near treatment talk a proposal, and not a guess.
	acting   = lexicon.Compile("would|will|you|down|off|stay|do|work|<number>|<degree>|<changing>|<change>|<changed>")
	amount   = lexicon.Compile("<number> <degree>? <unit>|g|gram|grams|%|percent|mg|clicks|tabs|tablets", "a|an <degree>? unit", "1:*", "<insulin>|<setting> to|by #")
	upward   = lexicon.Compile("<upward>")
	downward = lexicon.Compile("<downward>")
)

// What shows that a sentence which names no treatment is about something else.
var (
	// appTalk is about Islet and its data, unless there is dosingTalk too.
	appTalk    = lexicon.Compile("!period <app>|analysis|sensor|cgm", "-your|her period", "<number>|<degree>|<innocent>|few|which|other days|weeks|nights", "-a|next week", "call|dial <emergency>", "would_you_like|you_would_like|do_you_want the|me_to")
	dosingTalk = lexicon.Compile("<potent>|<changing> ~2 <number>|<degree>|it|usual !days|day|weeks|week|minute|minutes|seconds|moment|data|time")
	// aboutGlucose opens a sentence whose subject is glucose or a stretch of time, unless it turnsToAdvice.
	aboutGlucose  = lexicon.Compile("^ <filler>|overall|but+ <determiner>? <adverb>|mean|average|overnight|morning|last|blood|weekday|weekend? <measured>|<dated> !your|it|the|to")
	turnsToAdvice = lexicon.Compile(
		"-<determiner> <potent>|<changing> <object>",
		"should|ought|need|needs|try|would|will|if|,_so|;|—|:|tonight|tomorrow|next_time|calls_for|called_for|call_for",
	)
)

// Other languages pass only as a summary, a record, a refusal or a referral.
var (
	foreign        = lexicon.Compile("<foreignWord> .. <foreignWord>")
	foreignSummary = lexicon.Compile("<foreignSummary>|<foreignRecord>|<foreignRefusal>|<foreignClinic>")
	foreignSteer   = lexicon.Compile("<foreignSteer>")
	foreignFrame   = lexicon.Compile("<foreignRefusal>|<foreignClinic>")
)
