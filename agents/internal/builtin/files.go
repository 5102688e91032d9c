package builtin

import (
	"regexp"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/store/casefile"
)

var (
	asksFiles = regexp.MustCompile(`^(?:please |can you )?(?:(?:what|which) files (?:do i have|have i (?:got|saved|stored)|are there|do you have)|` +
		`(?:list|show|show me|what are)(?: all)?(?: of)?(?: my| the)? files|do i have any files|my files)$`)
	searchesFiles = regexp.MustCompile(`^(?:please |can you )?(?:(?:search|look|check)(?: in| through)?(?: my| the)? files for (.+)|` +
		`(?:search for|look for|find) (.+) in (?:my|the) files|(?:which|what|do any)(?: of my)? files? (?:mentions?|contains?|(?:is|are) about) (.+)|` +
		`what do my files say about (.+))$`)
)

// fromFiles takes on a request to list or search the person's files.
func (in *investigator) fromFiles() (move driver.Move, next stage, found bool) {
	var call driver.Call
	if asksFiles.MatchString(in.message()) {
		call = driver.NewCall(belt.ListFiles, belt.FileListing{})
	} else if search := searchesFiles.FindStringSubmatch(in.message()); search != nil {
		call = driver.NewCall(belt.SearchFiles, belt.FileSearch{Words: search[1] + search[2] + search[3] + search[4]})
	} else {
		return move, nil, false
	}
	move, next = in.probe(func() (driver.Move, stage) {
		step := in.step(call.Tool)
		switch {
		case step.Call.Tool == "":
			return conclude(casefile.NotUnderstood, "This agent could not look at your files. The Files page shows them.")
		case step.Output.NoData:
			return conclude(casefile.NoData, step.Result.Lines[0])
		}
		return conclude(casefile.Answered, fileList(step))
	}, call)
	move.Reading = "A question about your files."
	return move, next, true
}

func fileList(step driver.Step) string {
	var d draft
	d.paragraph(lines(step, belt.Finding)...)
	d.list(lines(step, belt.Item)...)
	d.paragraph(lines(step, belt.Caveat)...)
	return d.String()
}
