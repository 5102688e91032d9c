package statement

import (
	"regexp"
	"slices"
	"strings"

	"github.com/islet/islet/store/casefile"
)

// properName is one to four capitalised words.
const properName = `\p{Lu}[\p{L}'’-]+(?: \p{Lu}[\p{L}'’-]+){0,3}`

// mentionPatterns capture a name. An earlier one wins where two overlap.
var mentionPatterns = []struct {
	kind    casefile.MentionKind
	pattern *regexp.Regexp
}{
	{casefile.Device, pattern(`\b((?:(?:` + alternatives(sensors+" "+pumps) + `|t:slim|freestyle)\b ?)+(?:\d\b|dash|x2)?)`)},
	{casefile.Organisation, regexp.MustCompile(`\b((?:St\.? )?` + properName + ` (?:Clinic|Hospital|School|University|Pharmacy|Centre|Center|Club))\b`)},
	{casefile.Organisation, regexp.MustCompile(`\b(?:work (?:at|for)|(?:clinic|hospital|school|pharmacy|gym) is) (?:the )?(` + properName + `)`)},
	{casefile.Someone, regexp.MustCompile(`\b((?:Dr|Mr|Mrs|Ms|Prof)\.? ` + properName + `)`)},
	{casefile.Someone, regexp.MustCompile(`\b(?:(?:` + alternatives(clinicians) + `|wife|husband|partner|son|daughter|coach|friend)(?: is| is called|,)?|with) (` + properName + `)`)},
	{casefile.Place, regexp.MustCompile(`\b(?:in|to|near|at) (?:the )?(` + properName + `)`)},
	{casefile.Food, pattern(`\b(` + alternatives(foods) + `)\b`)},
}

// Mentions finds the people, organisations, places, foods and devices in a text.
func Mentions(text string) (mentions []casefile.Mention) {
	var taken [][2]int
	for _, m := range mentionPatterns {
		for _, at := range m.pattern.FindAllStringSubmatchIndex(text, -1) {
			from, to := at[2], at[3]
			name := strings.TrimSpace(text[from:to])
			overlaps := slices.ContainsFunc(taken, func(t [2]int) bool { return from < t[1] && t[0] < to })
			if overlaps || hasAny(words(name), calendarWords) || dateSaid.MatchString(name) || name == strings.ToUpper(name) && m.kind != casefile.Device {
				continue
			}
			if m.kind == casefile.Food {
				name = strings.ToLower(name)
			}
			if taken = append(taken, [2]int{from, to}); !slices.Contains(mentions, casefile.Mention{Kind: m.kind, Name: name}) {
				mentions = append(mentions, casefile.Mention{Kind: m.kind, Name: name})
			}
		}
	}
	return mentions
}
