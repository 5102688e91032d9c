package chart

import (
	"math"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Progress is a goal's checkpoints, as a bar for each week against a line for its limit.
type Progress struct {
	Goal casefile.Goal
	Unit record.Unit
}

const progressTop, progressBottom = 22.0, 142.0

func (p Progress) shown(value float64) float64 {
	if p.Goal.Measure().Unit == casefile.Mgdl {
		return record.Glucose(value).In(p.Unit)
	}
	return value
}

// Draw lays out as many of the latest weeks as fit.
func (p Progress) Draw(width float64, mostWeeks int) Drawing {
	const leastSlots, inset, dateWidth = 8, 30.0, 52
	c := &canvas{}
	c.Width = width
	weeks := p.Goal.Checkpoints[max(0, len(p.Goal.Checkpoints)-mostWeeks):]
	right := width - marginRight
	y := p.scale(c, weeks, inset, right)
	slot := (right - inset) / float64(max(len(weeks), leastSlots))
	for i, week := range weeks {
		middle := inset + slot*(float64(i)+0.5)
		p.bar(c, week, Box{X: middle - slot*0.32, Width: slot * 0.64, Radius: 2}, y(week.Value))
		if (len(weeks)-1-i)%int(math.Ceil(dateWidth/slot)) == 0 {
			c.label(Text{Point{middle, progressBottom + 15}, week.First.Format("2 Jan"), Middle, "tick"})
		}
	}
	limit := y(p.Goal.Limit)
	c.add(Line{[]Point{{inset, progressBottom}, {right, progressBottom}}, "axis"}, Line{[]Point{{inset, limit}, {right, limit}}, "goal-line"})
	key := Text{Point{right, progressTop - 11}, "Goal: " + p.Goal.Side() + " " + p.Goal.FormatLimit(p.Unit), End, "side"}
	left := key.bounds().X
	c.add(Line{[]Point{{left - 26, key.Y - 4}, {left - 3, key.Y - 4}}, "goal-line"})
	c.label(key)
	return c.finish(progressBottom + 20)
}

// scale draws an axis from zero, and gives the height of a value on it.
func (p Progress) scale(c *canvas, weeks []casefile.Checkpoint, left, right float64) func(float64) float64 {
	const mostTicks = 5
	utmost := max(p.shown(p.Goal.Limit), 1)
	if p.Goal.Measure().Unit == casefile.Count {
		utmost++ // The line is never the top of the chart.
	}
	for _, week := range weeks {
		if p.Goal.Judge(week) != casefile.Thin {
			utmost = max(utmost, p.shown(week.Value))
		}
	}
	var tick float64
	for _, tick = range []float64{1, 2, 5, 10, 20, 50, 100} {
		if utmost/tick <= mostTicks {
			break
		}
	}
	utmost = math.Ceil(utmost/tick) * tick
	along := func(shown float64) float64 { return progressBottom - shown/utmost*(progressBottom-progressTop) }
	for value := 0.0; value <= utmost; value += tick {
		c.add(Line{[]Point{{left, along(value)}, {right, along(value)}}, "grid"})
		c.label(Text{Point{left - 5, along(value) + 4}, record.Trimmed(value, 0), End, "tick"})
	}
	name := map[casefile.Unit]string{casefile.Mgdl: string(p.Unit), casefile.Percent: "%", casefile.Count: p.Goal.Measure().Label}[p.Goal.Measure().Unit]
	c.label(Text{Point{0, progressTop - 11}, name + ", each week", Start, "tick"})
	return func(value float64) float64 { return along(p.shown(value)) }
}

// bar gives a week with too few readings a whole empty column, so that it cannot pass for zero.
func (p Progress) bar(c *canvas, week casefile.Checkpoint, box Box, top float64) {
	const leastHeight = 3
	box.Y, box.Style = min(top, progressBottom-leastHeight), "not-met"
	box.Tip = week.String() + ": " + p.Goal.Format(week.Value, p.Unit)
	switch standing := p.Goal.Judge(week); {
	case standing == casefile.Thin:
		box.Y, box.Style, box.Tip = progressTop, "unseen-week", week.String()+": not enough data"
	case week.First < p.Goal.Start:
		box.Style = "before"
	case standing == casefile.Met:
		box.Style = "met"
	}
	box.Height = progressBottom - box.Y
	c.add(box)
}
