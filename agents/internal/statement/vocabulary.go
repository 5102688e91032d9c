package statement

import "regexp"

const (
	sports = "swim run jog cycle bike ride walk hike climb row lift train dance skate ski surf yoga pilates gym " +
		"football soccer tennis basketball volleyball hockey rugby golf squash badminton crossfit"
	clinicians = "doctor endocrinologist endo diabetologist nurse educator dietitian gp pediatrician paediatrician consultant"
	sensors    = "dexcom libre guardian eversense simplera g6 g7"
	pumps      = "omnipod tandem tslim mobi medtronic minimed ypsopump 780g dana"
	foods      = "pizza pasta rice bread toast cereal oatmeal porridge granola bagel pancakes sandwich burger fries chips curry sushi " +
		"noodles tacos burrito soup salad potatoes beans eggs cheese yoghurt yogurt milk fruit apple banana orange grapes berries " +
		"nuts peanuts chocolate cake cookie cookies biscuits sweets candy donut muffin popcorn juice soda cola coffee latte tea " +
		"beer wine fish shellfish chicken meat gluten dairy"
	drinks = "wine beer alcohol cider gin vodka whisky whiskey"
	days   = "monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays saturdays sundays " +
		"weekday weekdays weekend weekends daily"
	hours = "morning mornings afternoon afternoons evening evenings night nights day days early late pm"
	meals = "breakfast lunch dinner supper brunch snack dessert meal"
)

// The words by which a sentence is a lasting statement.
var (
	habits = setOf(sports + " work live study teach commute travel drive play go eat drink cook skip fast sleep wake get nap " +
		"use wear take change count exercise practise practice see attend speak works lives plays swims goes eats")
	liking     = setOf("prefer prefers like likes love loves enjoy hate hates dislike dislikes avoid avoids favourite favorite")
	diets      = setOf("vegetarian vegan pescatarian kosher halal keto")
	states     = setOf("allergic intolerant pregnant breastfeeding retired diagnosed coeliac celiac " + sensors + " " + pumps)
	conditions = setOf("coeliac celiac gastroparesis asthma allergy thyroid")
	roles      = setOf(clinicians + " coach teacher")
	family     = setOf("wife husband partner son daughter child kid kids children mum mom dad brother sister")
	changes    = setOf("stopped quit started switched moved changed")
	belongings = setOf("pump sensor cgm meter pen clinic hospital pharmacy school job shift shifts bedtime favourite favorite " +
		"ratio factor insulin gym practice training appointments dog " + sensors + " " + pumps)
	copulas = setOf("is are")
)

// The words that weaken a statement, or show that it is none.
var (
	mostly = setOf("usually often sometimes mostly normally generally typically occasionally tend")
	doubt  = setOf("maybe perhaps probably possibly might may unsure")
	// passing marks "I am a bit tired", which will not be true tomorrow.
	passing     = setOf("bit little lot today tonight thanks thank please")
	glucoseTalk = setOf("glucose sugar sugars bg high highs low lows hypo hypos hyper spike spikes spiking range tir average mean " +
		"gmi a1c cv readings reading coverage active data")
	questioning = setOf("question know why how what")
	ending      = setOf("not never stopped quit longer anymore")
)

// The words that carry no subject.
var (
	beforeVerb = setOf("do does not can never always really also still now no longer only just to anymore currently")
	grammar    = setOf("i we my our me am is are have has a an the on in at of for with from and or any every each " +
		"these those this that it them you so all too go goes play plays eat eats much very more about")
	asking        = setOf("what when where which who how days day time tell told say said you did remember name called kind")
	dayWords      = setOf(days)
	hourWords     = setOf(hours)
	calendarWords = setOf(days + " " + hours + " week weekly month year last once twice times shift shifts")
)

// slots are subjects that hold one value, however it is worded.
var slots = []struct {
	subject string
	pattern *regexp.Regexp
}{
	{"employer", regexp.MustCompile(`^ i [a-z ]*work (?:at|for) (?:[^n]|n[^i])`)},
	{"home", regexp.MustCompile(`^ (?:i|we) [a-z ]*(?:live in|moved to) `)},
	{"diet", regexp.MustCompile(`^ i [a-z ]*(?:vegetarian|vegan|pescatarian) `)},
	{"doctor", regexp.MustCompile(`^ my (?:new )?(?:endo|endocrinologist|diabetologist) is `)},
	{"sensor", regexp.MustCompile(` (?:use|wear|on|to|have|is) .*\b(?:` + alternatives(sensors) + `) `)},
	{"pump", regexp.MustCompile(` (?:use|wear|on|to|have|is) .*\b(?:` + alternatives(pumps) + `) `)},
}

// families are the field's synonyms. Asking with any of asked also finds narrower.
var families = []struct{ asked, narrower string }{
	{"low hypo hypoglycemia hypoglycaemia crash dip", ""},
	{"high hyper hyperglycemia hyperglycaemia spike", ""},
	{"bolus dose correction", ""},
	{"exercise workout sport activity training", sports},
	{"food meal eat diet", meals + " vegetarian vegan allergic"},
	{"doctor endocrinologist endo diabetologist", ""},
	{"appointment visit clinic", ""},
	{"work job shift", ""},
	{"sleep bedtime bed", ""},
	{"night overnight", ""},
	{"sensor cgm", sensors},
	{"pump", pumps},
	{"prefer like favourite favorite love enjoy", "hate dislike avoid"},
	{"allergy allergic", "intolerant"},
}
