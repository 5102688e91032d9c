package views

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

var fileApproval = casefile.Approval{Step: 1, Tool: "write_file", Arguments: json.RawMessage(`{"content":"A long and quiet week.","path":"a.md"}`)}

func TestACardWarnsThatAFileMayBeReplaced(t *testing.T) {
	card := NewApprovalCard("run", fileApproval, record.Person{Calendar: record.NewCalendar(time.UTC)})
	if !strings.Contains(card.Consequence, "replaced") || card.Arguments[0].Label != "path" {
		t.Errorf("the card is %+v", card)
	}
}

func TestATraceShowsACallAfterItsApproval(t *testing.T) {
	events := []casefile.Event{
		{Call: &casefile.Call{Step: 1, Tool: "write_file"}},
		{Approval: &fileApproval},
		{Decision: &casefile.Decision{Step: 1, Choice: casefile.Approve, By: casefile.ByPerson}},
	}
	for length, want := range map[int]string{2: "Not run yet", 3: "Running"} {
		steps := newTrace(events[:length], 0, &receipts{})
		if last := steps[len(steps)-1]; len(steps) != length || last.Tool != "write_file" || last.Detail != want {
			t.Errorf("after %d events: %+v", length, steps)
		}
	}
}
