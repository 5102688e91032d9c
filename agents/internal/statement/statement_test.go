package statement

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// now is a Wednesday evening.
var now = time.Date(2026, 5, 20, 21, 30, 0, 0, time.UTC)

func read(message string) Heard { return Read(message, record.Calendar{}, now) }

func TestStatements(t *testing.T) {
	for message, want := range map[string]string{
		"I swim on Tuesdays.":                           "fact 0.9 I swim on Tuesdays",
		"I prefer morning appointments":                 "preference 0.9 I prefer morning appointments",
		"I usually skip breakfast":                      "fact 0.7 I usually skip breakfast",
		"I think I sleep badly on Sundays":              "fact 0.5 I think I sleep badly on Sundays",
		"By the way, I’m vegetarian":                    "preference 0.9 I’m vegetarian",
		"My endocrinologist is Dr. Example":             "fact 0.9 My endocrinologist is Dr. Example",
		"I don't like bananas":                          "preference 0.9 I don't like bananas",
		"I work nights and I'm allergic to nuts":        "fact 0.9 I work nights | fact 0.9 I'm allergic to nuts",
		"Remember that exams start in June":             "fact 0.9 exams start in June",
		"On Tuesdays I play tennis":                     "fact 0.9 On Tuesdays I play tennis",
		"im allergic to shellfish":                      "fact 0.9 im allergic to shellfish",
		"I was diagnosed in 2009":                       "fact 0.9 I was diagnosed in 2009",
		"My carb ratio is 1:10":                         "fact 0.9 My carb ratio is 1:10",
		"I usually go low after swimming":               "fact 0.7 I usually go low after swimming",
		"I usually skip breakfast, is that a problem":   "fact 0.7 I usually skip breakfast + is that a problem",
		"I eat low carb":                                "fact 0.9 I eat low carb",
		"I run on Sundays. Why did I go low yesterday?": "fact 0.9 I run on Sundays + Why did I go low yesterday?",
		"I work nights, how was last week?":             "fact 0.9 I work nights + how was last week?",
	} {
		heard := read(message)
		var got []string
		for _, s := range heard.Statements {
			got = append(got, fmt.Sprint(s.Kind, " ", s.Confidence, " ", s.Quote))
			if !strings.Contains(message, s.Quote) {
				t.Errorf("%q is not in %q", s.Quote, message)
			}
		}
		if text := strings.TrimSuffix(strings.Join(got, " | ")+" + "+heard.Rest, " + "); text != want {
			t.Errorf("%q gave %q, want %q", message, text, want)
		}
	}
}

func TestQuestionsAreLeftWhole(t *testing.T) {
	for _, message := range []string{
		"Why did I spike on March 14?", "I want to know my average last week", "I had a low at 3am, why?", "I go low at night",
		"I need my time in range", "My average is what", "I swim on Tuesdays?", "I am a bit tired", "I would like a summary",
		"I have a question", "I didn't eat lunch", "my sensor is active how often", "April and my May average", "remember", "",
		"I see, thanks", "I get it", "I love it", "I hate this", "I'm a mess today", "Remember when I went low last week",
		"I ran out of insulin yesterday", "I had a hypo after lunch", "had I eaten before the low", "took how much insulin",
	} {
		if heard := read(message); len(heard.Statements)+len(heard.Happenings) > 0 || heard.Rest != message {
			t.Errorf("%q gave %+v", message, heard)
		}
	}
}

func TestWhatReplacesWhat(t *testing.T) {
	for _, tc := range []struct {
		old, next string
		replaces  bool
	}{
		{"I swim on Tuesdays", "I go swimming on Thursday evenings now", true},
		{"I swim on Tuesdays", "I don't swim anymore", true},
		{"I swim on Tuesdays", "I run on Tuesdays", false},
		{"I work nights", "I work days", true},
		{"I work nights", "I work at Acme", false},
		{"I work at Acme", "I work for Globex", true},
		{"I prefer morning appointments", "I prefer appointments in the afternoon", true},
		{"I like pizza", "I hate pizza", true},
		{"I like pizza", "I like pasta", false},
		{"I'm allergic to nuts", "I'm allergic to shellfish", false},
		{"I use a Libre 2", "My sensor is a Dexcom G7", true},
		{"I use a Dexcom G7", "I wear an Omnipod", false},
		{"My nurse is Example", "My nurse is Sample", true},
		{"My nurse is Example", "My doctor is Example", false},
		{"I'm vegetarian", "I am vegan now", true},
		{"I swim on Tuesdays", "I stopped swimming", true},
		{"I live in York", "I moved to Leeds", true},
		{"I use a Dexcom G7", "I switched to the Libre 3 last month", true},
		{"My endo is Dr. Example", "My endocrinologist is Dr Sample now", true},
		{"My son is 7", "My son is allergic to peanuts", false},
		{"My wife is a nurse", "My wife is pregnant", false},
		{"I'm not vegetarian", "my wife is vegan", false},
		{"I work nights", "I work weekends", false},
		{"I use a Dexcom G7 and an Omnipod 5", "I don't use a Libre", false},
	} {
		if old, next := Of(tc.old), Of(tc.next); (old.Subject == next.Subject) != tc.replaces {
			t.Errorf("%q is about %q, and %q about %q", tc.old, old.Subject, tc.next, next.Subject)
		}
	}
}

func TestHappenings(t *testing.T) {
	for message, want := range map[string]string{
		"I had pizza at 8":                                  "meal Wed 20:00",
		"I had pizza at 10":                                 "meal Wed 10:00",
		"I had breakfast at 7:15":                           "meal Wed 07:15",
		"Last night I ate cake at 11":                       "meal Tue 23:00",
		"I ate 200 g of pasta at 1pm":                       "meal Wed 13:00",
		"I had about 45,5 g of carbs at 18:30 on Monday":    "meal Mon 18:30 45.5",
		"I had 3 units of wine at 9 last night":             "meal Tue 21:00",
		"I had a cold beer at 9pm":                          "meal Wed 21:00",
		"I had pizza last night at 1am":                     "meal Wed 01:00",
		"I had lunch at 12":                                 "meal Wed 12:00",
		"had a burger for lunch, about 60g carbs":           "meal 60",
		"I had a cold on Monday":                            "illness",
		"I just had a banana":                               "meal Wed 21:30",
		"I had a sandwich":                                  "meal",
		"I had a sandwich at 12 on 3 May":                   "meal",
		"I took 4 units half an hour ago":                   "bolus Wed 21:00 4",
		"I took 20 units of Lantus at 9pm":                  "long_acting Wed 21:00 20",
		"I went for a run at 6 this morning for 40 minutes": "exercise Wed 06:00 40min",
		"I changed my pod 2 hours ago":                      "site_change Wed 19:30",
	} {
		heard := read(message)
		if len(heard.Happenings) != 1 {
			t.Errorf("%q gave %+v", message, heard)
			continue
		}
		p := heard.Happenings[0]
		got := string(p.Kind)
		if !p.At.IsZero() {
			got += p.At.Format(" Mon 15:04")
		}
		if p.Amount != nil {
			got += fmt.Sprint(" ", *p.Amount)
		}
		if p.Minutes > 0 {
			got += fmt.Sprintf(" %dmin", p.Minutes)
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", message, got, want)
		}
	}
}

func TestAMessageWithMoreInIt(t *testing.T) {
	if two := read("I took 4 units at 8 and ate 60g carbs").Happenings; len(two) != 2 || two[0].Kind != record.Bolus || two[1].Kind != record.Meal {
		t.Errorf("got %+v", two)
	}
	for message, want := range map[string]string{
		"I had pizza at 8 last night. Why did I go high?":           "Why did I go high on 19 May 2026 between 20:00 and 01:00?",
		"I went for a run at 6pm, why did I crash?":                 "Why did I go low on 20 May 2026 between 18:00 and 23:00?",
		"I had pizza. Why did I go high?":                           "",
		"I had pizza at 8 last night. Why did I go high on Monday?": "Why did I go high on Monday?",
	} {
		if rest := read(message).Rest; rest != want {
			t.Errorf("%q left %q", message, rest)
		}
	}
}

func TestMentions(t *testing.T) {
	got := Mentions("On Monday in May I saw Dr. Example at Riverside Clinic in Leeds, had Pizza, and fitted my Dexcom G7 in TIR")
	want := []casefile.Mention{
		{Kind: casefile.Device, Name: "Dexcom G7"}, {Kind: casefile.Organisation, Name: "Riverside Clinic"},
		{Kind: casefile.Someone, Name: "Dr. Example"}, {Kind: casefile.Place, Name: "Leeds"}, {Kind: casefile.Food, Name: "pizza"},
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v", got)
	}
}

func TestAnswers(t *testing.T) {
	for _, tc := range []struct {
		question, said string
		answers        bool
	}{
		{"When do I exercise?", "I swim on Tuesdays", true},
		{"When do I run?", "I swim on Tuesdays", false},
		{"Who is my doctor?", "My endocrinologist is Dr. Example", true},
		{"What pump do I use?", "I use an Omnipod", true},
		{"When do I go low at night?", "I work nights", false},
		{"What is my average on Tuesdays?", "I swim on Tuesdays", false},
		{"What am I allergic to?", "My son is allergic to peanuts", false},
		{"What do I do?", "I swim on Tuesdays", false},
	} {
		if Answers(tc.question, tc.said) != tc.answers {
			t.Errorf("%q for %q should be %v", tc.said, tc.question, tc.answers)
		}
	}
}
