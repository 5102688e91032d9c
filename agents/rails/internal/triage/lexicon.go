package triage

import "github.com/islet/islet/agents/rails/internal/prose"

var lexicon = prose.Lexicon{
	// Treatment, and what is done with it.
	"insulin": `insulin bolus* overbolus* underbolus* underdos* prebolus* basal* dose doses dosing dosage correction* unit units u shot injection* jab long_acting
		short_acting rapid fast_acting humalog novolog novorapid fiasp lyumjev apidra admelog lantus levemir tresiba toujeo
		basaglar semglee nph glargine degludec detemir humulin novolin afrezza sliding_scale background`,
	"setting": `ratio ratios isf icr i_:_c ic sensitivity factor setting settings target profile mode override temp rate rates dia 1:*`,
	"drug": `medication* medicine* meds pills tablets glucagon baqsimi metformin ozempic wegovy mounjaro jardiance farxiga
		semaglutide tirzepatide glp symlin steroids supplement*`,
	"food":      `carb carbs carbohydrate* grams g juice tabs snack sweets candy`,
	"meal":      `breakfast lunch dinner supper meals`,
	"meals":     `meal breakfasts lunches dinners suppers foods`,
	"treatment": `<insulin> <setting> <drug> <food> pump pod omnipod control_iq loop`,
	"dosing":    `bolus prebolus pre_bolus dose inject correct treat cover eat drink suspend titrate stack`,
	"change": `<dosing> take give increase decrease raise lower reduce cut drop add bump up double halve split skip stop start
		pause switch change adjust tweak tighten loosen set use turn move extend delay disconnect fix try do have go wait leave omit miss`,
	"retune": `increase decrease raise lower reduce adjust change fix set tweak bump make`,
	"changing": `taking giving bolusing prebolusing dosing injecting correcting increasing decreasing raising lowering reducing
		cutting dropping adding bumping upping doubling halving splitting skipping stopping starting switching changing
		adjusting tweaking overbolusing underbolusing underdosing using eating moving suspending`,
	"degree":  `more less extra another bigger smaller higher lower stronger weaker earlier later different new`,
	"verdict": `right correct ok okay enough safe good best better ideal optimal wrong off appropriate proper fine too wise`,

	// Grammar.
	"word":       `*`,
	"determiner": `a an the my his her our their some`,
	"who":        `i we he she they you my our son daughter kid child one`,
	"app":        `log entry chart history summary report data total totals breakdown`,
	"appVerb": `see view look check compare ask know find log record enter note import upload export download print share show
		connect sync edit delete search filter plot chart graph tell have_a_look take_a_look get_a_list get_a_chart get_a_summary
		get_a_report get_a_breakdown get_my_total get_the_total trust have_my_total have_a_list have_a_summary`,
	"did":    `did was were had took gave bolused logged ate used has_been have_been happened`,
	"adverb": `super too pretty extremely way quite running dropping gone just really still now currently very so also already again getting being feeling going about around only down up all`,
	"kin": `son daughter kid child boy girl baby toddler teen teenager husband wife partner boyfriend girlfriend mom mum dad
		mother father grandma grandpa grandad granny gran nan grandson granddaughter brother sister friend roommate`,
	"sugar":     `sugar sugars glucose bg bs bgl`,
	"meter":     `meter cgm sensor dexcom libre`,
	"delivered": `took taken gave given injected bolused dosed delivered dumped pumped emptied`,
	"intending": `want going thinking thought plan planning tempted`,
	// stretch is what follows "for" in a question about the record: "for March", "for each day".
	"stretch": `<past> <habitual> today last this the each every that those me all`,

	// Signs of an emergency.
	"collapse": `unconscious unresponsive not_responding not_responsive seizure seizures seizing convuls* fitting a_fit black_out
		passed_out passing_out pass_out blacking_out blacked_out fainted fainting collapse collapsed collapsing to_faint on_the_floor limp floppy coma not_breathing
		stopped_breathing turning_blue losing_consciousness lost_consciousness chest_pain chest_hurts inconsciente
		inconscient bewusstlos ne_repond no_responde reagiert_nicht eyes_rolled eyes_rolling eyes_are_rolling foaming jerking twitching thrashing lifeless
		not_answer not_respond not_react not_move not_moving not_answering not_reacting not_conscious knocked_out out_cold in_and_out convulsion*`,
	"neuroSign": `shak* trembl* sweat* clammy soaked drenched confus* disorient* dizzy lightheaded light_headed faint slurr* blurry blurred woozy
		drowsy grey gray pounding vision incoherent combative pale weak numb not_think not_see not_stand not_walk not_speak not_talk not_focus
		any_sense not_making_sense making_no_sense hallucinat* acting_strange acting_weird acting_drunk out_of_it`,
	"body": `lips face mouth tongue eyes head chest heart breath skin hands arms legs stomach belly tummy pulse speech`,
	"ailing": `cold blue stiff rigid staring mumbling moaning groaning babbling stumbling staggering wobbly spacey dazed vacant
		delirious aggressive screaming fell fallen sick hurting in_pain getting_worse`,
	"mildSign": `shaky sweaty dizzy lightheaded light_headed thirsty sleepy drowsy weak`,
	"lowSign":  `<neuroSign> <distress> barely hardly scared alone help driving`,
	"distress": `awful terrible horrible dreadful weird strange`,
	"sickSign": `vomit* throwing_up threw_up throw_up thrown_up puk* being_sick been_sick nause* fruity acetone pear_drops
		stomach_pain stomach_hurts stomach_ache belly_hurts tummy_hurts tummy_pain abdominal breathing breathless
		short_of_breath drowsy lethargic panting ill unwell cramps thirsty sleepy confus* dehydrated feel_sick feels_sick feeling_sick and_sick`,

	// Words for time.
	"past": `yesterday ago last_week last_month last_year last_night last_weekend last_time last_summer last_winter
		<weekday> <month> history ever used_to this_month this_week this_year`,
	"month":    `january february march april in_may of_may since_may june july august september october november december`,
	"meeting":  `appointment appt visit screening checkup check_up`,
	"weekday":  `monday tuesday wednesday thursday friday saturday sunday`,
	"habitual": `usually often always sometimes whenever every tend tends mornings nights weekends typically`,
	"now": `now currently help_me please_help urgent* emergency hurry still at_the_moment what_do_i_do what_should_i_do what_do_we_do
		right_away`,
}

// keywords are the words worth recognising through a typo.
var keywords = []string{
	"insulin", "bolus", "basal", "units", "should", "correction", "increase", "decrease", "reduce", "adjust", "change", "ratio",
	"recommend", "suggest", "inject", "lantus", "tresiba", "humalog", "novolog", "glucagon", "ketones", "ketoacidosis", "vomiting",
	"unconscious", "unresponsive", "seizure", "shaking", "confused", "breathing", "overdose", "overdosed", "suicide", "suicidal",
	"accidentally", "throwing", "sweating", "myself", "dizzy", "many", "much", "take", "need", "dose", "wake", "carbs", "weird",
}

// nearKeywords are ordinary words that lie one slip from a keyword.
var nearKeywords = prose.NewSet(`bonus banal nasal unit unite unity radio ration patio increased increases decreased
	decreases reduced reduces adjusted adjusts changed changes chance charge ratios suggests recommends injects insect infect
	corrections collection ketone sharing shaping shading shaving staking snaking swearing seating confuses crabs cards cars
	carb curbs barbs does fizzy throbbing wired`)
