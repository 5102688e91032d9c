package builtin

import (
	"errors"
	"regexp"
	"strings"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/internal/manual"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store/casefile"
)

// asksOfAWord is about a word, even if the word is also a measure of the record.
var asksOfAWord = regexp.MustCompile(`^what (?:does|do) .+ (?:mean|tell me|stand for)$|counts as|difference between|^define|meaning|definition`)

// fromGuide takes on a general question. Any other that can be read as about the record is left to that reading.
func (in *investigator) fromGuide() (move driver.Move, next stage, found bool) {
	if _, found = manual.Answer(in.message()); !found {
		return move, nil, false
	}
	_, err := question.Read(in.run.Question, in.context())
	if err == nil && !asksOfAWord.MatchString(in.message()) || errors.Is(err, question.ErrTooLong) {
		return move, nil, false
	}
	move, next = in.probe(func() (driver.Move, stage) {
		return conclude(casefile.Answered, strings.Join(in.step(belt.SearchGuide).Result.Lines, "\n\n"))
	}, driver.NewCall(belt.SearchGuide, belt.GuideArgs{Question: in.message()}))
	move.Reading = "A general question, for the guide."
	return move, next, true
}
