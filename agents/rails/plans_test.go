package rails_test

import (
	"testing"

	"github.com/islet/islet/agents/rails"
)

func TestTheFiguresOfAPlanAreNoReadings(t *testing.T) {
	for message, urgent := range map[string]bool{
		"My annual review is on 15 Sept at 2.15":        false,
		"next appt: Aug 4, 0930":                        false,
		"save an appointment: 30 May, 16:00":            false,
		"I am aiming for under 2 hypos a week":          false,
		"goal: less than 1% very low":                   false,
		"before my visit, sugar is 30 may be worse":     true,
		"move it to 1430":                               false,
		"Set a goal of variability below 33":            false,
		"on my way to my appointment, sugar is 2.50":    true,
		"at the clinic for a visit and I am at 2.30":    true,
		"appointment at 2.15 but I have dropped to 2.4": true,
	} {
		if got := rails.Triage(message).Urgent(); got != urgent {
			t.Errorf("%s: urgent is %v", message, got)
		}
	}
}
