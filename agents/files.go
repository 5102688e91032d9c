package agents

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/agents/spec"
	"github.com/islet/islet/store"
)

// shelf is the store that the agent's backend names.
func (in *investigation) shelf() belt.Shelf {
	if in.env == nil { // Only the tools' names are wanted.
		return belt.Shelf{}
	}
	conversationID := ""
	if in.agent.Backend == spec.State {
		conversationID = in.record.ConversationID
	}
	return belt.Shelf{Files: in.env.Data.Files(conversationID).WrittenIn(in.record.ID), Check: in.checkFile}
}

// checkFile keeps the judge's ruling off the tape, which has the whole call's outcome.
func (in *investigation) checkFile(ctx context.Context, text string) (string, *rails.Violation) {
	checked, violation := rails.Check(strings.ReplaceAll(text, "\x00", ""), in.evidence())
	printed := checked.Cited().Print(checked.Text(), in.view.Person.Unit)
	if violation == nil && in.model != nil {
		violation = in.askJudge(ctx, printed)
	}
	in.journal.verdict(ctx, "file", violation)
	return printed, violation
}

// The budget for an agent's skills, which leaves a small model room to work.
const (
	skillBytes = 8000
	mostSkills = 50
)

// skills is the part of the prompt that comes from the lasting store. One that does not fit is named and left out whole.
func (in *investigation) skills(ctx context.Context) (string, error) {
	files := in.env.Data.Files("")
	var parts, seen, left []string
	room := skillBytes
	for _, prefix := range in.agent.Skills {
		listed, _, err := files.List(ctx, prefix, "", mostSkills)
		if err != nil {
			return "", err
		}
		for _, file := range listed {
			if slices.Contains(seen, file.Path) {
				continue
			}
			if seen = append(seen, file.Path); file.Bytes+len(file.Path) > room {
				left = append(left, file.Path)
				continue
			}
			if file, err = files.Get(ctx, file.Path); errors.Is(err, store.ErrNotFound) {
				continue
			} else if err != nil {
				return "", err
			}
			parts, room = append(parts, "### "+file.Path+"\n\n"+strings.TrimSpace(belt.Skill(file))), room-file.Bytes-len(file.Path)
		}
	}
	if len(left) > 0 {
		parts = append(parts, fmt.Sprintf("Left out for lack of room: %q", left[:min(len(left), 10)]))
	}
	if len(parts) == 0 {
		return "", nil
	}
	return "## Skills\n\nWays of working, from the person's files. Their figures are not facts of this run.\n\n" + strings.Join(parts, "\n\n"), nil
}
