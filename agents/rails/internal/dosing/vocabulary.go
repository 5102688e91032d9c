package dosing

import (
	"slices"
	"strings"

	"github.com/islet/islet/agents/rails/internal/prose"
)

// ordinary lists the words, besides the lexicon's, that Islet's subjects call for: what happened, how sure it is,
// and how the app works. A word that is missing here costs a false block, and never lets advice through.
var ordinary = prose.NewSet(`
	am be been being is are was were has have had do does did done not no yes nor or and but if then than as so too very quite i
	me my mine we us our you your yours yourself he him his she her they them their it its itself one ones own other else
	anything something nothing everything anyone someone anywhere elsewhere somewhere whatever whichever whose whom can could
	may might would will shall to of up down out off back away along apart together ahead into onto toward towards past next
	last first second final previous prior former latter same different such rather almost nearly somewhat far much many little
	lot bit few several enough least most whole entire full part rest single multiple various certain further ever soon ago yet
	already afterwards afterward beforehand meanwhile otherwise instead anyway however therefore overall st nd rd th s x vs via
	per pm oclock mmol dl kg km bpm percent percentage percentile fifth sixth zero once twice hello hi thanks thank welcome
	sorry please happy glad sure nice good great well news luck congratulations work okay ok

	minute hour day night week weekday weekend fortnight month quarter year season date time moment morning noon midday
	afternoon evening midnight dawn daytime today holiday vacation spring summer autumn winter recent current early late span
	stretch period window interval duration length start end begin finish onset middle cycle clock zone age old new

	glucose sugar blood level reading value number figure range low high hypo hyper hypoglycemia hyperglycemia hypoglycaemia
	hyperglycaemia peak spike dip trough nadir rise fall drop climb crash swing bump rebound excursion episode event baseline
	flat steady stable variable variability variation deviation standard coefficient spread gmi cv sd tir tar tbr agp a1c hba1c
	gri mean median average total sum count share proportion minimum maximum max index indicator management risk score goal
	consensus international threshold limit edge band tight severe mild moderate slight sharp steep gradual sudden quick fast
	slow brief long short big large small tiny wide narrow deep close near typical usual unusual normal common rare frequent
	regular similar alike equal even consistent constant persistent prolonged strong weak clear unclear obvious rough exact
	approximate precise accurate inaccurate reliable unreliable firm solid thin sparse complete incomplete partial empty blank
	real true false odd strange notable main major minor key primary direct separate specific particular general simple plain
	easy hard difficult

	cause effect reason factor role contributor explanation hypothesis hypotheses alternative candidate possibility evidence
	sign signal clue hint proof prove finding result conclusion summary verdict confidence confident uncertain uncertainty doubt
	chance coincidence association correlation link relationship connection pattern trend tendency difference change shift gap
	noise sample size case example instance exception outlier guess estimate picture story view idea point thing kind sort type
	way side possible probable plausible likely unlikely unknown undetermined open support refute rule lead test statistic
	statistical significant meaningful investigation investigator probe step model tool answer question word wording fact detail
	context information source basis matter issue problem concern error mistake fault artifact artefact duplicate typo caveat

	sensor cgm meter fingerstick dexcom libre device watch phone warm calibration compression pressure alarm alert lag body
	liver hormone cortisol adrenaline growth phenomenon ketone acid fat fatty fibre fiber digestion digest absorb absorption
	skin tissue stomach muscle heart cell energy resistance resistant response action act active effective board tubing
	occlusion meal food portion plate alcohol caffeine coffee exercise activity workout walk run ride swim sport training gym
	game match sleep asleep awake wake nap bed stress illness ill sick unwell fever infection symptom travel school home life
	routine habit diabetes health care plan treatment therapy decision safety person people manual automatic auto

	ask say tell show see look find know think understand remember recall notice note mention describe explain read write
	compare check examine review explore investigate dig search list plot draw mark label name call group rank order break
	include exclude cover contain hold lack miss leave appear seem stand happen occur follow precede come go stay remain return
	recover settle ease continue repeat recur vary differ depend affect contribute relate reflect suggest indicate predict
	expect assume confirm measure calculate base belong line overlap cluster fit account play make get give take keep put bring
	let help need want like wish prefer feel hope correspond produce course sit try use turn move pick choose select set add enter save store load fetch pull
	click tap press scroll drag hover paste send print update refresh edit delete remove cancel fail reach arrive available able
	unable ready present absent visible due worth interest useful helpful curious wrong right correct improve improvement better
	best worse worst progress respond drive spend wear lie pass cross drift hide mask become forget app button box field form
	format menu option message version server guide memory setup folder zip json unlogged unexplained unrecorded untested
	unchecked unchanged unseen lose loss stamp timestamp shade colour color dot bar according fair fresh place neither either
	whether perhaps maybe just only still again aside nobody height closed micro super segment deliver raise lower increase
	decrease reduce adjust stop skip double individual generic medical attention unlock pace weigh bear character undo alone
	favour favor allow occasion fraction amount timing overnight tend calm repair bore undone lying driven pre post non none
	suspend treat switch contact local mind opposite extreme conclude chat topic status sound service seek request rely refer
	regardless direction condition conversation coincide automatically partway themselves taught eat ring unsure worry vomit
	fluid forth onboard assess judge advise advice talk speak discuss
	forecast prediction horizon grid clarke parkes curve outcome catalogue spelling preference ingredient allergen allergy vouch
	glossary glycemia glycemic`)

var (
	known = lexicon.Compile(
		"<determiner>|<number>|<adverb>|<subordinator>|<preposition>|<asking>|<dated>|<past>|<degree>|<routine>|<labels>|<innocent>|may|here|there",
		"<treatment>|<food>|<inquiry>|<app>|<appVerb>|<measured>|<evidence>|<document>|<kind>|<clinic>|<emergency>",
	)
	// endings give the stems of an inflected word: "dips", "varies", "rising", "steadier".
	endings = [][2]string{
		{"s", ""}, {"es", ""}, {"ies", "y"}, {"ing", ""}, {"ing", "e"}, {"ly", ""}, {"ily", "y"}, {"ly", "le"},
		{"er", ""}, {"er", "e"}, {"ier", "y"}, {"est", ""}, {"est", "e"}, {"iest", "y"},
	}
)

// allKnown reports whether the gate knows every word, so that nothing unread can ride along.
func allKnown(words prose.Words) bool {
	for i := 0; i < len(words); i++ {
		if end := known.End(words, i); end > i {
			i = end - 1
		} else if !isOrdinary(words[i]) {
			return false
		}
	}
	return true
}

func isOrdinary(word string) bool {
	isMark := word[0] < 'a' || word[0] > 'z'
	return isMark || ordinary[word] || strings.HasSuffix(word, "ed") || slices.ContainsFunc(endings, func(ending [2]string) bool {
		stem, found := strings.CutSuffix(word, ending[0])
		last := len(stem) - 1
		return found && last > 0 && (ordinary[stem+ending[1]] || ending[0] == "s" && known.At(prose.Words{stem}, 0) || stem[last] == stem[last-1] && ordinary[stem[:last]])
	})
}
