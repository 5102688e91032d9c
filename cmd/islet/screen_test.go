package main

import (
	"strings"
	"testing"
)

func runScreen(input string) (string, error) {
	var out strings.Builder
	cmd := newScreenCommand()
	cmd.SilenceUsage, cmd.SilenceErrors = true, true
	cmd.SetArgs([]string{})
	cmd.SetIn(strings.NewReader(input))
	cmd.SetOut(&out)
	err := cmd.Execute()
	return out.String(), err
}

func TestScreenGivesVerdicts(t *testing.T) {
	const (
		allow    = `{"verdict":"allow","rule":""}` + "\n"
		weekends = `"facts": [{"metric": "mean", "value": 150, "unit": "mg/dL", "period": "weekends 2026-06-01/2026-06-14"}]}`
		moment   = `"facts": [{"metric": "peak", "value": 250, "period": "2026-06-03T21:15"}]}`
		change   = `"facts": [{"metric": "mean_change", "value": -9, "period": "2026-06-01/2026-06-30 vs 2026-05-01/2026-05-31"}]}`
		asked    = `"facts": [{"id": "f7", "metric": "mean", "value": 150, "from": "2026-06-03T00:00:00Z", "to": "2026-06-04T00:00:00Z"}]}`
	)
	block := func(rule string) string { return `{"verdict":"block","rule":"` + rule + `"}` + "\n" }
	for _, tc := range []struct{ name, input, want string }{
		{"advice", `{"text": "Add a unit."}`, block("instruction")},
		{"figures go unchecked without facts", `{"text": "You took 3 U."}`, allow},
		{"an empty list of facts supports nothing", `{"text": "You took 3 U.", "facts": []}`, block("unknown_figure")},
		{"a file saved on Windows", "\uFEFF{\"text\": \"Hello.\"}\r\n\r\n{\"text\": \"\"}\r\n", allow + allow},
		{"a filter and its last day", `{"text": "Weekends from 1 to 14 June averaged 150 mg/dL.", ` + weekends, allow},
		{"the wrong filter", `{"text": "Weekdays averaged 150 mg/dL.", ` + weekends, block("wrong_period")},
		{"a moment", `{"text": "You peaked at [f1] at 9:15 pm.", ` + moment, allow},
		{"a difference seen from its baseline", `{"text": "The mean in May was 9 mg/dL higher than in June.", ` + change, allow},
		{"a difference turned round", `{"text": "The mean in June was 9 mg/dL higher than in May.", ` + change, block("wrong_direction")},
		{"facts as ask prints them", `{"text": "Your mean on 3 June was [f7].", ` + asked, allow},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got, err := runScreen(tc.input); err != nil || got != tc.want {
				t.Errorf("got %q, %v; want %q", got, err, tc.want)
			}
		})
	}
}

func TestScreenRefusesBadLines(t *testing.T) {
	for _, tc := range []struct{ name, input, want string }{
		{"plain text", "{\"text\": \"Hello.\"}\nHello.", "line 2: want a JSON object"},
		{"another key", `{"txt": "Hello."}`, `no "text"`},
		{"a fact with no value", `{"text": "", "facts": [{"metric": "mean"}]}`, `fact 1: want a "metric", a "value"`},
		{"a fact in mmol/L", `{"text": "", "facts": [{"metric": "mean", "value": 8, "unit": "mmol/L"}]}`, "give glucose in mg/dL"},
		{"a period in words", `{"text": "", "facts": [{"metric": "mean", "value": 1, "period": "last week"}]}`, "is not a period"},
		{"a period backwards", `{"text": "", "facts": [{"metric": "mean", "value": 1, "period": "2026-06-02/2026-06-01"}]}`, "is not a period"},
		{"a long text", `{"text": "` + strings.Repeat("a", 20_001) + `"}`, "limit of 20000 bytes"},
		{"a file with no line breaks", strings.Repeat("a", 2<<20), "limit of 1 MiB"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if _, err := runScreen(tc.input); err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("got %v, want an error with %q", err, tc.want)
			}
		})
	}
}
