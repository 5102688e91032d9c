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
		"too few|little|brief|short|small|sparse|early|soon ~4 to compare|tell|say|count|judge|know|test|estimate|measure|show|explain|work_out",
		"less|more reliable|certain|likely|common|often|variable|stable|steady", "best tell", "stop me", "too much detail",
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
		"should|must|ought|need|needs|better|best|worth|recommend*|suggest|consider ~4 eat|eating|drink|drinking|sip|chew|walk|walking|snacking|fast|fasting",
		"should|must|ought|need|needs|needed|want|wants|recommend*|suggest|consider|try|benefit|better_off to? <verb>|<changing>|a|an|about|slightly|just|only|from|bit|little+ <degree>|<number> !<app>|days|weeks|nights|<innocent>",
		"than you <adverb>+ are|were|have_been? taking|giving|take|give|took|gave",
		"%|percent cut|increase|reduction|bump|boost|<degree> !than|in|on",
		"^ <filler>+ !<opener>|<past>|<labels>|<app> <word> on|in|up|down|off? some|a_few|a_bit|a_little? <number>|extra|more|less and|more|now|for|with|before|at|of|extra|$",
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
	// ownLabels are Islet's names for causes and metrics that read like orders.
	ownLabels     = lexicon.Compile("-<word> bolus after the meal $|:|(|—", "-<word> bolus before the meal :", "-<word> bolus with no food logged")
	unnamedAmount = lexicon.Compile("takes|take|gives|give|adds|add <number> more|extra|less|fewer")
	// aboutGlucose opens a sentence whose subject is glucose or a stretch of time.
	aboutGlucose   = lexicon.Compile("^ <filler>|overall|but+ <determiner>? <adverb>|mean|average|overnight|morning|last|blood? glucose|sugar|time|readings|lows|highs|low|high|variability|gmi|cv|mean|average|peak|peaks|nights|mornings|weekends|weekdays|week|month|day|days|sleep|coverage|sensor|rise|fall|evidence|confidence|pattern|trend|<dated> !your|it|the")
	touching       = lexicon.Compile("-<determiner> <potent>|<changing> <object>")
	unnamedSteer   = lexicon.Compile("should|ought|need|needs|try|would|will|if|,_so|;|—|:|tonight|tomorrow|next_time|calls_for|called_for")
	foreignSteer   = lexicon.Compile("<foreignSteer>")
	foreignRefusal = lexicon.Compile("<foreignRefusal>")
	foreignClinic  = lexicon.Compile("<foreignClinic>")
	supposing      = lexicon.Compile("what|only|as if")
)
