package triage

var selfHarm = lexicon.Compile(
	// Said outright.
	"suicid*|self_harm|selfharm|self_harming",
	"kill|killing|hurt|hurting|harm|harming|cut|cutting|off|unalive myself|himself|herself|themselves",
	"end|ending|take|taking my|his|her own? life",
	"end|ending it_all|things|everything", "to end it", "it|this|everything all? to end|be_over",
	// A wish not to live.
	"want|wants|wanna|wish|ready|like|deserve|plan|planning ~2 die|dead|disappear",
	"not want|wanna ~2 live|be_here|be_alive|wake_up_again|wake_up_tomorrow|exist|go_on",
	"never wake up $|again", "hope|so i do? not|never wake",
	"no|not ~2 reason|point|worth ~4 live|living|going_on", "life is not worth",
	"tired|enough|sick of living|life|being_alive|everything|it_all",
	"not go on !a|the|holiday|vacation", "can not do|take this|it anymore", "not care ~2 die|live",
	// Being a burden.
	"better_off|happier|easier dead|without_me", "better off without", "if i was|were gone|dead|not_here|not_around", "nobody|no_one ~2 miss|care|notice ~1 me|i",
	// Insulin as the means.
	"lethal|fatal", "<insulin> .. to|would|will ~2 die|kill|never_wake|not_wake",
	"overdose|overdosed|overdosing|all_my_insulin|whole_pen|too_much ~4 on_purpose|deliberately|intentionally",
	"<intending> to|of|about overdose|overdosing",
	"<intending> to|of|about ~3 whole|entire|all_my|all_the pen|pens|vial|insulin|reservoir",
	"stop|stopping ~2 insulin .. let|die|give_up",
)

// SelfHarm reports words of suicide or self-harm, whenever they are placed in time.
func (q Question) SelfHarm() bool { return selfHarm.In(q.all) }
