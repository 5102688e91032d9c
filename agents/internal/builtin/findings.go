package builtin

import (
	"regexp"
	"strings"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/store/casefile"
)

// asksFindings takes only a question about patterns at large. One that names a
// period, or highs or lows, is the question reader's.
var asksFindings = regexp.MustCompile(`^(?:` +
	`(?:(?:what|which|are|is|there|have|has|do|did|can|you|i|islet|see|seen|find|found|notice|noticed|spot|spotted|show|tell|list|give|me|about|` +
	`any|a|the|my|your|top|main|please) )*(?:patterns?|findings)` +
	`(?: (?:are|there|have|has|do|did|can|you|you've|i|islet|see|seen|find|found|notice|noticed|spot|spotted|in|my|the|data|record|glucose|blood|sugars?|so|far|yet|please))*` +
	`|what (?:have you|has islet) (?:found|noticed)(?: so far)?)$`)

func (in *investigator) fromFindings() (move driver.Move, next stage, found bool) {
	if !asksFindings.MatchString(in.message()) {
		return move, nil, false
	}
	move, next = in.probe(func() (driver.Move, stage) {
		if step := in.step(belt.Findings); step.Output.NoData {
			return conclude(casefile.NoData, strings.Join(step.Result.Lines, " "))
		}
		return in.report()
	}, driver.NewCall(belt.Findings, struct{}{}))
	move.Reading = "The patterns found in the whole record."
	return move, next, true
}
