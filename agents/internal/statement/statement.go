// Package statement reads what a person says of themselves: lasting facts,
// preferences, things that just happened, and the names in them. It is pure.
package statement

import (
	"regexp"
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
	clauseBreak = regexp.MustCompile(`(?i)(?:,?\s+(?:and|but|so)\s+|,\s*)((?:i|i['’]m|my|why|what|how|when|was|did|can)\s)`)

	order     = regexp.MustCompile(`(?i)^(?:please\s+)?(?:remember|note|keep in mind)(?:\s+that\b|[:,])?\s+`)
	filler    = regexp.MustCompile(`(?i)^(?:(?:oh|ok|okay|also|and|but|actually|btw|by the way|fyi|just so you know|hi|hello)[,:]?\s+)+`)
	hedgeLead = regexp.MustCompile(`(?i)^(?:i (?:think|guess|believe|suppose)(?: that)?|maybe|perhaps|probably)\s+`)
)

// Read takes a message apart. What it is unsure of stays in Rest.
func Read(message string, calendar record.Calendar, now time.Time) (heard Heard) {
	var rest []string
	for _, clause := range clauses(message) {
		text := filler.ReplaceAllString(clause, "")
		ordered := order.MatchString(text)
		quote := strings.TrimRight(order.ReplaceAllString(text, ""), ".!; \n")
		core := hedgeLead.ReplaceAllString(quote, "")
		if strings.HasSuffix(quote, "?") || !Quotable(quote) {
			rest = append(rest, clause)
		} else if happening, ok := readHappening(core, calendar, now); ok {
			heard.Happenings = append(heard.Happenings, happening)
		} else if ordered || isAboutThePerson(core) {
			heard.Statements = append(heard.Statements, Of(quote))
		} else {
			rest = append(rest, clause)
		}
	}
	heard.Rest = strings.Join(rest, " ")
	if len(heard.Statements)+len(heard.Happenings) == 0 {
		heard.Rest = message
	}
	return heard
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
	s := Statement{Kind: casefile.PersonalFact, Quote: quote, Subject: subjectOf(said), Confidence: 0.9}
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

// isAboutThePerson takes "I swim on Tuesdays" and "my nurse is Kim", and leaves
// anything about glucose, which the record can answer better than memory.
func isAboutThePerson(text string) bool {
	said := words(text)
	if len(said) < 2 || hasAny(said, glucoseTalk) && !strings.Contains(strings.Join(said, " "), "low carb") {
		return false
	}
	if said[0] == "my" {
		return hasAny(said[1:min(len(said), 4)], roles, belongings) && hasAny(said[2:], copulas, habits, liking)
	}
	if said[0] != "i" && said[0] != "we" {
		return false
	}
	for i, word := range said[1:] {
		switch {
		case word == "am" || word == "are":
			return hasAny(said[i+2:], diets, states) || i+2 < len(said) && (said[i+2] == "a" || said[i+2] == "an") && !hasAny(said, passing)
		case word == "have":
			return hasAny(said[i+2:], roles, belongings, conditions, calendarWords)
		case habits[word] || liking[word]:
			return true
		case !beforeVerb[word] && !mostly[word] && !doubt[word]:
			return false
		}
	}
	return false
}

// subjectOf leaves out the part of a statement that is its value, so that
// "I swim on Thursdays" replaces "I swim on Tuesdays".
func subjectOf(said []string) string {
	text := " " + strings.Join(said, " ") + " "
	for _, slot := range slots {
		if slot.pattern.MatchString(text) {
			return slot.subject
		}
	}
	if len(said) > 0 && said[0] == "my" {
		for i, word := range said {
			if copulas[word] {
				return strings.Join(topic(said[1:i]), " ")
			}
		}
	}
	var kept []string
	for _, word := range said {
		if !calendarWords[word] && !liking[word] && !mostly[word] && !doubt[word] && !strings.ContainsAny(word, "0123456789") {
			kept = append(kept, word)
		}
	}
	if len(topic(kept)) == 0 {
		kept = said // "I prefer mornings" is about mornings.
	}
	return strings.Join(topic(kept), " ")
}
