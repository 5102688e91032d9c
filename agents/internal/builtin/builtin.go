// Package builtin is the investigator that needs no model.
package builtin

import (
	"context"

	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/store/casefile"
)

// New gives a driver for one run.
func New() driver.Driver { return &investigator{} }

type investigator struct{}

func (*investigator) Next(context.Context, *driver.Run) (driver.Move, error) {
	return driver.Move{Conclusion: &driver.Conclusion{Outcome: casefile.NotUnderstood, Text: "I could not work out that question."}}, nil
}
