package casefile

import (
	"fmt"
	"slices"
	"strings"
)

// Citation is a paper that PubMed listed.
type Citation struct {
	PMID  int           `json:"pmid"`
	Topic ResearchTopic `json:"topic"`
	// Title is empty where it could be read as advice on treatment.
	Title string `json:"title,omitempty"`
	// Authors is the first one's surname, with "et al." if there are more.
	Authors string `json:"authors,omitempty"`
	Journal string `json:"journal,omitempty"`
	Year    int    `json:"year,omitempty"`
}

// Reference is the citation without its title.
func (c Citation) Reference() string {
	parts := []string{c.Authors, c.Journal, "", fmt.Sprint("PMID ", c.PMID)}
	if c.Year != 0 {
		parts[2] = fmt.Sprint(c.Year)
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// Address is the paper's page at PubMed.
func (c Citation) Address() string { return fmt.Sprintf("https://pubmed.ncbi.nlm.nih.gov/%d/", c.PMID) }

// Library is the citations that may be shown. It is empty for someone who has not turned literature on.
type Library map[ResearchTopic][]Citation

// On gives the citations for a PatternKind, a Cause or a BriefTopic.
func (l Library) On(subject string) []Citation {
	i := slices.IndexFunc(researchTopics, func(t topicEntry) bool { return slices.Contains(strings.Fields(t.subjects), subject) })
	if i < 0 {
		return nil
	}
	return l[researchTopics[i].topic]
}

// Current gives what the library now has on the topics of some earlier citations, any of which may since have been retracted.
func (l Library) Current(earlier []Citation) (current []Citation) {
	for i, c := range earlier {
		if i == 0 || c.Topic != earlier[i-1].Topic {
			current = append(current, l[c.Topic]...)
		}
	}
	return current
}

// ResearchTopic is one of the fixed topics that are all Islet ever asks PubMed about. The names are stored, so they never change.
type ResearchTopic string

type topicEntry struct {
	topic ResearchTopic
	// label follows "papers on", and search is in PubMed's syntax.
	label, search string
	// subjects are the kinds of pattern, causes and topics of a brief that it bears on.
	subjects string
}

var researchTopics = []topicEntry{
	{"time_in_range", "time in range", `"time in range"[ti]`, "time_in_range level_shift"},
	{"variability", "glucose variability", `"glycemic variability"[ti] OR "glucose variability"[ti]`, "variability"},
	{"lows", "lows", `hypoglycemia[ti] OR hypoglycaemia[ti]`, "lows"},
	{"night_lows", "lows at night", `"nocturnal hypoglycemia"[ti] OR "nocturnal hypoglycaemia"[ti]`, "night_lows"},
	{"highs", "highs", `hyperglycemia[ti] OR hyperglycaemia[ti]`, "highs"},
	{"rebounds", "rebounds after a low", `"rebound hyperglycemia"[tiab] OR "rebound hyperglycaemia"[tiab]`, "rebounds rebound_after_low"},
	{"dawn", "the dawn rise", `"dawn phenomenon"[tiab]`, "dawn_rise"},
	{"daily_rhythm", "daily rhythms", `circadian[ti] OR diurnal[ti]`, "time_of_day"},
	{"weekends", "weekends and weekdays", `weekend*[ti] OR weekday*[ti]`, "weekday_weekend"},
	{"exercise", "exercise", `exercise[ti] AND (hypoglycemia[tiab] OR hypoglycaemia[tiab])`, "after_exercise exercise"},
	{"sleep", "sleep", `sleep[ti] AND (glycemic[tiab] OR glycaemic[tiab])`, "short_sleep"},
	{"meals", "rises after meals", `postprandial[ti] OR "glycemic index"[ti]`, "particular_meal meal_rise"},
	{"fat_and_protein", "fat and protein", `(fat[ti] OR protein[ti]) AND postprandial[tiab]`, "slow_meal"},
	{"carb_counting", "carb counting", `"carbohydrate counting"[ti]`, "carbs_undercounted daily_carbs"},
	{"bolus_timing", "bolus timing", `timing[ti] AND (bolus[tiab] OR prandial[tiab])`, "bolus_timing late_bolus"},
	{"missed_boluses", "missed boluses", `missed[ti] AND bolus*[tiab]`, "missed_bolus"},
	{"stacking", "boluses close together", `"insulin stacking"[tiab] OR "insulin on board"[ti]`, "stacked_boluses correction_lows"},
	{"sensitivity", "insulin sensitivity", `"insulin sensitivity"[ti] AND variability[tiab]`, "sensitivity_shift"},
	{"infusion_sites", "infusion sites", `"infusion set"[ti] OR "infusion sets"[ti] OR lipohypertrophy[ti]`, "site_age site_failure"},
	{"menstrual_cycle", "the menstrual cycle", `"menstrual cycle"[ti]`, "cycle_phase"},
	{"illness", "illness", `"sick day"[tiab] OR "intercurrent illness"[tiab]`, "illness"},
	{"stress", "stress", `"psychological stress"[tiab] OR "daily stress"[tiab]`, "stress"},
	{"alcohol", "alcohol", `alcohol[ti] NOT fatty[ti]`, ""},
	{"sensors", "sensor wear and accuracy", `"continuous glucose"[ti] AND (accuracy[ti] OR wear[tiab] OR compression[tiab])`, "sensor_wear compression_low"},
	{"forecasts", "glucose forecasts", `"glucose prediction"[ti] OR "glucose forecasting"[ti]`, "forecast_misses"},
}

// ResearchTopics lists them all.
func ResearchTopics() []ResearchTopic {
	all := make([]ResearchTopic, len(researchTopics))
	for i, entry := range researchTopics {
		all[i] = entry.topic
	}
	return all
}

func (t ResearchTopic) entry() topicEntry {
	if i := slices.IndexFunc(researchTopics, func(e topicEntry) bool { return e.topic == t }); i >= 0 {
		return researchTopics[i]
	}
	return topicEntry{}
}

// Label follows "papers on". It is empty for what is not a topic.
func (t ResearchTopic) Label() string { return t.entry().label }

// Search is the topic's words in PubMed's syntax.
func (t ResearchTopic) Search() string { return t.entry().search }
