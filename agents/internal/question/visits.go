package question

import (
	"regexp"
	"slices"
	"strings"

	"github.com/islet/islet/store/record"
)

// The words for a visit. Each pattern has one group, which is the sort of visit.
const (
	visitSorts = `clinic|diabetes|hospital|doctors?|dr|endo|endocrinologist|endocrinology|consultant|nurse|dietitian|educator|gp|eye|foot`
	visitNoun  = `(?:visit|appointment|appt|apt|check up|checkup|consultation|consult)`
	sortedNoun = `((?:(?:` + visitSorts + `) ){0,2}` + visitNoun + `(?: (?:with|to|at) (?:my |the )?(?:` + visitSorts + `)(?: clinic)?)?)`
	lastVisit  = `(?:(?:(?:my|the|our|his|her) (?:last |latest |previous |most recent )?|last )` + sortedNoun +
		`|(?:(?:i|we|he|she) (?:last )?(?:saw|visited|went to|was at|were at|was last at) (?:my |the |our |his |her )?|(?:last )?seeing (?:my |the |our )?|(?:my |the )?last )` +
		`((?:dr|doctor) \pL{3,}$|` + visitSorts + `)(?: clinic)?(?: last)?)`
	earlierOne = `the (?:one|` + visitNoun + `) before(?: that| it)?`
)

var visitRules = []timeRule{
	rule(`(?:on )?(?:the day of )?`+lastVisit, func(c Context, m []string) []term {
		return fromVisits(c, m[1]+m[2], 1, func(v []record.Date) []term { return dated(on(v[0])) })
	}),
	rule(`(?:my|the) `+sortedNoun+` before last`, func(c Context, m []string) []term {
		return fromVisits(c, m[1], 2, func(v []record.Date) []term { return dated(on(v[0])) })
	}),
	rule(`(?:the |in the )?(?:COUNT )?(day|week|fortnight|month)s? (before|prior to|leading up to|after|following) `+lastVisit, besideVisit),
	rule(`the (?:COUNT )?(day|week|fortnight|month)s? (before) `+lastVisit+` (?:with|to|and|vs|versus) the (?:one|day|week|fortnight|month) after(?: it)?`, func(c Context, m []string) []term {
		after := slices.Clone(m)
		after[3] = "after"
		return slices.Concat(besideVisit(c, m), plain("versus"), besideVisit(c, after))
	}),
	rule(`between (?:my|the|our) last 2 ((?:(?:`+visitSorts+`) )?`+visitNoun+`)s?|between `+lastVisit+` and `+earlierOne, func(c Context, m []string) []term {
		return fromVisits(c, m[1]+m[2]+m[3], 2, func(v []record.Date) []term { return dated(dates{Days: record.Days{First: v[0], Last: v[1] - 1}}) })
	}),
	rule(`(?:since|after) `+lastVisit+` (?:compared? (?:to|with)|vs|versus|than|against|or|with|to|and) (?:the (?:time|period) )?before(?: it| that| then)?$`, sinceAgainstBefore),
	rule(`before `+lastVisit+` (?:and|vs|versus|with|to) (?:since|now)(?: it| then)?$`, sinceAgainstBefore),
	rule(`(?:better|worse|higher|lower|different) before `+lastVisit+`$`, func(c Context, m []string) []term {
		terms := sinceAgainstBefore(c, m)
		terms[0], terms[len(terms)-1] = terms[len(terms)-1], terms[0]
		return terms
	}),
	rule(`(?:since|after) `+lastVisit+` (?:compared? (?:to|with)|vs|versus|than|against|or|with) (?:since )?`+earlierOne, func(c Context, m []string) []term {
		return fromVisits(c, m[1]+m[2], 2, func(v []record.Date) []term {
			return against(record.Days{First: v[1], Last: c.today()}, record.Days{First: v[0], Last: v[1] - 1})
		})
	}),
	rule(`(?:than|compared (?:to|with)|vs|versus) (?:at |before |(?:it|i) was (?:at|before) )`+lastVisit+`$`, sinceAgainstBefore),
}

// fromVisits reads the dates of the latest few visits of a sort, earliest first.
func fromVisits(c Context, sort string, count int, read func([]record.Date) []term) []term {
	past, _ := OfSort(c.Appointments, sort).Split(c.Now)
	var days []record.Date
	for _, visit := range past {
		days = append(days, c.Person.Calendar.Date(visit.At))
	}
	if days = slices.Compact(days); len(days) < count {
		return plain("!visit")
	}
	return read(days[len(days)-count:])
}

// besideVisit reads "the two weeks before my last visit", which leave out its own day.
func besideVisit(c Context, m []string) []term {
	length := count(m[1]) * unitDays[m[2]]
	return fromVisits(c, m[4]+m[5], 1, func(v []record.Date) []term {
		if m[3] == "after" || m[3] == "following" {
			return dated(dates{Days: record.DaysEnding(v[0]+record.Date(length), length)})
		}
		return dated(dates{Days: record.DaysEnding(v[0]-1, length)})
	})
}

// sinceAgainstBefore sets the days since a visit against as many before it.
func sinceAgainstBefore(c Context, m []string) []term {
	return fromVisits(c, m[1]+m[2], 1, func(v []record.Date) []term {
		since := record.Days{First: v[0], Last: c.today()}
		return against(since, since.Previous())
	})
}

func against(first, second record.Days) []term {
	return slices.Concat(dated(dates{Days: first}), plain("versus", "compare"), dated(dates{Days: second}))
}

// sortsOfVisit pairs the words that name a sort with what its appointments say.
var sortsOfVisit = []struct{ asked, says *regexp.Regexp }{
	{regexp.MustCompile(`\b(eyes?|retin\w+)\b`), regexp.MustCompile(`eye|retin|ophthal|optic|optom`)},
	{regexp.MustCompile(`\b(foot|podiatr\w+)\b`), regexp.MustCompile(`foot|feet|podiatr`)},
	{regexp.MustCompile(`\bdent(ist|al)\b`), regexp.MustCompile(`dent(ist|al)`)},
	{regexp.MustCompile(`\b(blood|lab)`), regexp.MustCompile(`blood|\blab`)},
	{regexp.MustCompile(`\bdieti[tc]ian\b`), regexp.MustCompile(`dieti|nutrition`)},
	{regexp.MustCompile(`\b(nurse|educator)\b`), regexp.MustCompile(`nurse|educator|\bdsn\b`)},
	{regexp.MustCompile(`\bgp\b`), regexp.MustCompile(`\bgp\b|family doctor`)},
}

var (
	mainClinic = regexp.MustCompile(`\b(clinic|diabetes|hospital|doctors?|dr|endo\w*|consultant)\b`)
	// NamedDoctor ends some words with a name, which is its group.
	NamedDoctor = regexp.MustCompile(`\b(?:dr\.?|doctor) (\pL+)$`)
	notAName    = regexp.MustCompile(`^(?:` + visitNoun + `s?|last|next|again)$`)
)

// OfSort keeps the appointments that some words could mean, so that an eye
// screening is not taken for "my last endo visit". Plain "visit" means any.
func OfSort(all record.Appointments, words string) record.Appointments {
	const elsewhere = 4 // The first few sorts are never the diabetes clinic.
	words = strings.ToLower(words)
	return slices.DeleteFunc(slices.Clone(all), func(a record.Appointment) bool {
		says := strings.ToLower(a.Title + " " + a.With)
		if name := NamedDoctor.FindStringSubmatch(words); name != nil && !notAName.MatchString(name[1]) {
			return !strings.Contains(says, name[1])
		}
		for _, sort := range sortsOfVisit {
			if sort.asked.MatchString(words) {
				return !sort.says.MatchString(says)
			}
		}
		for _, sort := range sortsOfVisit[:elsewhere] {
			if sort.says.MatchString(says) {
				return mainClinic.MatchString(words)
			}
		}
		return false
	})
}
