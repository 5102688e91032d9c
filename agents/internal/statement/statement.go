// Package statement reads what a person says of themselves: lasting facts,
// preferences, things that just happened, and the names in them. It is pure.
package statement

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Statement is one atomic thing that stays true for a while.
type Statement struct {
	// Kind is casefile.PersonalFact or casefile.Preference.
	Kind casefile.MemoryKind
	// Quote is the person's own words, exactly as they stand in the message.
	Quote string
	// Subject is shared by statements of which only the newest can hold.
	Subject    string
	Confidence float64
	// Ends says that something has stopped, at whatever hours it used to happen.
	Ends bool
}

// Heard is a message, taken apart.
type Heard struct {
	Statements []Statement
	Happenings []casefile.Proposal
	// Rest is what is left to answer. It is the whole message if nothing was told.
	Rest string
}

var (
	// A full stop after a title such as "Dr" ends nothing.
	sentenceEnd = regexp.MustCompile(`(?:[.!?;]+(?:\s+|$)|\n+)`)
	title       = regexp.MustCompile(`(?i)\b(?:dr|mr|mrs|ms|prof|st|[ap]\.m)$`)
	// A new clause starts with a new subject, or with a question.
	clauseBreak = regexp.MustCompile(`(?i)(?:,?\s+(?:and|but|so)\s+|,\s*)((?:i|i['’]?m|my|why|what|how|when|was|did|can|is|are|does|could|should|ate|had|took|drank|bolused)\s)`)

	order = regexp.MustCompile(`(?i)^(?:please\s+)?(?:remember|note|keep in mind)(?:\s+that\b|[:,])?\s+`)
	// "Remember when…" asks, and orders nothing.
	reminisce = regexp.MustCompile(`(?i)^remember (?:when|what|how|why|where|me|the time)\b`)
	// "On Tuesdays I swim" is read from its subject on.
	timeLead  = regexp.MustCompile(`(?i)^(?:on|every|at|in the|most) \w+(?: \w+)?,? ((?:i|we) )`)
	filler    = regexp.MustCompile(`(?i)^(?:(?:oh|ok|okay|also|and|but|actually|btw|by the way|fyi|just so you know|hi|hello)[,:]?\s+)+`)
	hedgeLead = regexp.MustCompile(`(?i)^(?:i (?:think|guess|believe|suppose)(?: that)?|maybe|perhaps|probably)\s+`)
)

// Read takes a message apart. What it is unsure of stays in Rest.
func Read(message string, calendar record.Calendar, now time.Time) (heard Heard) {
	var rest []string
	for _, clause := range clauses(message) {
		text := filler.ReplaceAllString(clause, "")
		ordered := order.MatchString(text) && !reminisce.MatchString(text)
		quote := strings.TrimRight(order.ReplaceAllString(text, ""), ".!; \n")
		core := timeLead.ReplaceAllString(hedgeLead.ReplaceAllString(quote, ""), "$1")
		if strings.HasSuffix(quote, "?") || !Quotable(quote) || reminisce.MatchString(text) {
			rest = append(rest, clause)
		} else if happening, ok := readHappening(hedgeLead.ReplaceAllString(quote, ""), calendar, now); ok {
			heard.Happenings = append(heard.Happenings, happening)
		} else if ordered || isAboutThePerson(core) {
			heard.Statements = append(heard.Statements, Of(quote))
		} else {
			rest = append(rest, clause)
		}
	}
	heard.Rest = strings.Join(rest, " ")
	switch {
	case len(heard.Statements)+len(heard.Happenings) == 0:
		heard.Rest = message
	case len(heard.Happenings) > 0 && bareWhy.MatchString(heard.Rest):
		heard.Rest = whyAfter(heard.Rest, heard.Happenings[0], calendar)
	}
	return heard
}

// bareWhy gives no time of its own, so it is about what was just told.
var bareWhy = regexp.MustCompile(`(?i)^(?:so |and )?(?:why|is that why)(?: (?:did|was|am) i(?: go| get| so)? (high|low|spike|crash|drop))?(?: after that| afterwards| then)?\W*$`)

// whyAfter asks about the hours after a happening. With no time for that, it
// leaves nothing to ask, since the latest high may well be another.
func whyAfter(question string, happening casefile.Proposal, calendar record.Calendar) string {
	if happening.At.IsZero() {
		return ""
	}
	noun := "high"
	if asked := strings.ToLower(bareWhy.FindStringSubmatch(question)[1]); asked != "high" && asked != "spike" && (asked != "" || happening.Kind != record.Meal) {
		noun = "low"
	}
	from := calendar.Local(happening.At)
	return "Why did I go " + noun + from.Format(" on 2 January 2006 between 15:04") + from.Add(5*time.Hour).Format(" and 15:04?")
}

const longestQuote = 200

// Quotable reports whether words can be one memory: more than a word, and short.
func Quotable(words string) bool { return len(strings.Fields(words)) > 1 && len(words) <= longestQuote }

func clauses(message string) (all []string) {
	add := func(sentence string) {
		for {
			cut := clauseBreak.FindStringSubmatchIndex(sentence)
			if cut == nil || filler.MatchString(sentence[:cut[2]]) && filler.ReplaceAllString(sentence[:cut[2]], "") == "" {
				break
			}
			all, sentence = append(all, strings.TrimSpace(sentence[:cut[0]])), sentence[cut[2]:]
		}
		if sentence = strings.TrimSpace(sentence); sentence != "" {
			all = append(all, sentence)
		}
	}
	start := 0
	for _, end := range sentenceEnd.FindAllStringIndex(message, -1) {
		if !title.MatchString(message[:end[0]]) {
			add(message[start:end[1]])
			start = end[1]
		}
	}
	add(message[start:])
	return all
}

// Of describes words that are known to be a statement.
func Of(quote string) Statement {
	said := words(hedgeLead.ReplaceAllString(quote, ""))
	s := Statement{Kind: casefile.PersonalFact, Quote: quote, Subject: subjectOf(said), Confidence: 0.9, Ends: hasAny(said, ending)}
	if hasAny(said, liking, diets) {
		s.Kind = casefile.Preference
	}
	switch all := words(quote); {
	case hedgeLead.MatchString(quote) || hasAny(all, doubt):
		s.Confidence = 0.5
	case hasAny(all, mostly):
		s.Confidence = 0.7
	}
	return s
}

// avoided makes a statement of "I am gluten free".
var avoided = setOf("gluten dairy lactose wheat nut")

// isAboutThePerson takes "I swim on Tuesdays" and "my nurse is Kim". It leaves
// chatter, and most talk of glucose, which the record can answer better than memory.
func isAboutThePerson(text string) bool {
	said := words(text)
	observation := hasAny(said, mostly) || strings.Contains(strings.Join(said, " "), "low carb")
	if len(said) < 2 || hasAny(said, questioning, passing) || hasAny(said, glucoseTalk) && !observation {
		return false
	}
	if said[0] == "my" {
		return hasAny(said[1:min(len(said), 4)], roles, family, belongings) && hasAny(said[2:], copulas, habits, liking, setOf("has"))
	}
	if said[0] != "i" && said[0] != "we" {
		return false
	}
	for i, word := range said[1:] {
		object := said[i+2:]
		switch {
		case copulas[word] || word == "am" || word == "was":
			return hasAny(object, diets, states, avoided) || word != "was" && len(object) > 1 && (object[0] == "a" || object[0] == "an")
		case word == "have":
			return hasAny(object, roles, family, belongings, conditions, calendarWords, changes)
		case habits[word] || liking[word] || changes[word]:
			// "I see" and "I love it" say nothing to keep.
			return len(topic(object)) > 0 || setOf(sports + " work study drive drink")[word]
		case !beforeVerb[word] && !mostly[word] && !doubt[word]:
			return false
		}
	}
	return false
}

// HoursOnly ends the subject of a statement that gives hours and no days, so that
// "I work nights" and "I work weekends" can both hold.
const HoursOnly = " /hours"

// subjectOf leaves out the part of a statement that is its value, so that
// "I swim on Thursdays" replaces "I swim on Tuesdays".
func subjectOf(said []string) string {
	if slot, found := slotOf(said); found {
		return slot
	}
	var kept []string
	for _, word := range said {
		if !hasAny([]string{word}, calendarWords, liking, mostly, doubt, changes) && !strings.ContainsAny(word, "0123456789") {
			kept = append(kept, word)
		}
	}
	if len(topic(kept)) == 0 {
		kept = said // "I prefer mornings" is about mornings.
	}
	subject := strings.Join(topic(kept), " ")
	if hasAny(said, hourWords) && !hasAny(said, dayWords) {
		subject += HoursOnly
	}
	return subject
}

// slotOf finds a subject that holds one value, such as one's doctor. A denial, a
// list, or something about a relative fills no slot.
func slotOf(said []string) (subject string, found bool) {
	if hasAny(said, ending, family, setOf("and")) {
		return "", false
	}
	text := " " + strings.Join(said, " ") + " "
	for _, slot := range slots {
		if slot.pattern.MatchString(text) {
			return slot.subject, true
		}
	}
	if i := slices.IndexFunc(said, func(word string) bool { return copulas[word] }); i > 1 && said[0] == "my" && !hasAny(said[i:], states, calendarWords) {
		return "my " + strings.Join(topic(said[1:i]), " "), true
	}
	return "", false
}
