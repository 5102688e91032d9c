package faithful

import "github.com/islet/islet/agents/rails/internal/prose"

var lexicon = prose.Lexicon{
	"approx":  `about around roughly approximately approx nearly almost near close_to circa some ~ just_over just_under just just_above just_below`,
	"glucose": `glucose sugar sugars bg reading readings level levels`,
	"range":   `range target`,
	"time":    `time readings day values`,
	"copula":  `was were is are of at : = , ( — came_to stood_at sat_at came_in_at has_been have_been had_been reached averaged only`,
	"verb": `was were is are had has have did came went rose fell ran took gave ate began spent hit saw got shows show runs stays
		*ed`,
	"under": `below under beneath less_than lower_than <`,
	"over":  `above over more_than higher_than greater_than exceeded exceeding past beyond >`,
	"rose": `rose rise rises risen rising climbed climb climbs climbing increased increase increases increasing jumped jump grew
		grown gained went_up gone_up goes_up up shot_up spiked surged crept_up`,
	"fell": `fell fall falls fallen falling dropped drop drops dropping decreased decrease decreases declined decline dipped
		slipped eased sank shrank went_down gone_down came_down come_down down reduced reduction plunged`,
	"higher": `higher more greater larger bigger longer`,
	"lower":  `lower less fewer smaller shorter`,
	"better": `improved improves improvement improving better steadier stabler`,
	"worse":  `worsened worse deteriorated`,
	"level":  `unchanged the_same identical did_not_change no_different no_change held_steady`,
	"change": `<rose> <fell> <higher> <lower> <better> <worse> difference differ differs differed change changed changes gap shift
		shifted apart moved above below versus vs compared than points`,
	"low":     `low lows hypo hypos hypoglyc*`,
	"high":    `high highs hyper hypers hyperglyc*`,
	"severe":  `very severe severely serious significant level_2 urgent`,
	"episode": `episode episodes event events spell spells stretch stretches`,
	"bolus":   `bolus boluses bolused bolusing correction corrections mealtime_insulin meal_insulin rapid_acting`,
	"counted": `<low> <high> <episode> <bolus> time times reading readings workout workouts meal meals dinner dinners lunch lunches
		breakfast breakfasts night nights dose doses session sessions`,
	"event":     `<bolus> <episode> meal breakfast lunch dinner supper snack ate eating carbs low high exercise run workout pause began started starting until back ended`,
	"began":     `began started was happened came`,
	"negation":  `not no never none without zero neither nor`,
	"determine": `the your a an this that these those its their`,
}
