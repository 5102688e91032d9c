package agents

import (
	"context"

	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/store/casefile"
)

// builtInSteps is more than the built-in investigator ever takes. A model's limit is its agent's.
const builtInSteps = 12

// drive is the one loop: probe, update, decide.
func (in *investigation) drive(ctx context.Context, d driver.Driver) (driver.Conclusion, error) {
	for in.journal.err == nil {
		move, err := d.Next(ctx, &in.view)
		if move.Reading != "" {
			in.journal.reading(ctx, move.Reading)
		}
		if move.Usage != nil {
			in.journal.usage(ctx, *move.Usage)
		}
		switch {
		case err != nil:
			return driver.Conclusion{}, err
		case move.Conclusion != nil:
			return *move.Conclusion, nil
		case in.view.MustConclude:
			return driver.Conclusion{}, &driver.Failure{Reason: "The model reached the step limit without an answer."}
		}
		round, err := in.play(ctx, move)
		if err != nil {
			return driver.Conclusion{}, err
		}
		if in.obstacle != "" {
			return driver.Conclusion{Outcome: casefile.NotUnderstood, Text: "I could not answer that. " + in.obstacle}, nil
		}
		in.view.Rounds, in.view.Belief = append(in.view.Rounds, round), in.belief.snapshot()
	}
	return driver.Conclusion{}, in.journal.err
}

// play runs a move's calls in order, and then advises on the next move.
func (in *investigation) play(ctx context.Context, move driver.Move) (driver.Round, error) {
	round := driver.Round{Move: move}
	before := in.progress()
	for i, call := range move.Calls {
		step, err := in.step(ctx, call, i)
		if err != nil {
			return round, err
		}
		if round.Steps = append(round.Steps, step); in.obstacle != "" {
			return round, nil
		}
	}
	limit := builtInSteps
	if in.model != nil {
		limit = in.agent.StepLimit
	}
	var advice casefile.Advice
	if in.view.MustConclude = len(in.view.Rounds)+1 >= limit; in.view.MustConclude {
		advice = casefile.Advice{Text: "That was the last step allowed. Answer now from what is known.", Stop: !in.pace.nudged}
	} else {
		advice = in.pace.advise(in.belief, in.progress() > before, in.unexamined())
	}
	if advice.Text != "" {
		in.journal.advice(ctx, advice)
	}
	round.Advice = advice.Text
	return round, nil
}

// progress grows with each new finding and each real change of belief.
func (in *investigation) progress() int { return in.ledger.findings() + in.belief.revisions }
