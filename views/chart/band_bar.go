package chart

import (
	"github.com/islet/islet/store/record"
)

// BandBar is the five bands as one upright bar, each named beside it.
type BandBar struct {
	Shares [5]float64
	Labels [5]BandLabel
	// Below and Above sum up the two bands on each side of the range.
	Below, Above BandLabel
}

// BandLabel is what is written beside a band.
type BandLabel struct{ Name, Range, Share, Goal string }

// bandSizes shares out a length. A band with any time in it is thick enough to see.
func bandSizes(shares [5]float64, length float64) (sizes [5]float64) {
	const thinnest = 2.5
	total := 0.0
	for band, share := range shares {
		if share > 0 {
			sizes[band] = max(share/100*length, thinnest)
		}
		total += sizes[band]
	}
	for band := range sizes {
		sizes[band] *= length / max(total, 1)
	}
	return sizes
}

// Draw lays the bar out at a width.
func (b BandBar) Draw(width float64) Drawing {
	const height, barWidth, names = 206, 34, 54
	c := &canvas{Drawing: Drawing{Width: width}}
	figures, bracket := width-105, width-99
	rows := [5]float64{185, 147, 97, 47, 9}
	bottom := float64(height)
	for band, size := range bandSizes(b.Shares, height) {
		label := b.Labels[band]
		y, middle := rows[band]+3, bottom-size/2
		bottom -= size
		if size > 0 {
			c.add(Box{Y: bottom, Width: barWidth, Height: size, Style: "band " + BandStyle(record.Band(band))})
		}
		c.add(Line{[]Point{{barWidth + 1, middle}, {barWidth + 4, middle}, {names - 7, y - 4}, {names - 3, y - 4}}, "pointer"},
			Text{Point{names, y}, label.Name, Start, "strong"}, Text{Point{figures, y}, label.Share, End, "large"},
			Text{Point{names, y + 14}, label.Range, Start, "tick"}, Text{Point{figures, y + 14}, label.Goal, End, "tick"})
	}
	for i, label := range []BandLabel{b.Below, b.Above} {
		lower := []record.Band{record.VeryLow, record.High}[i]
		from, to := rows[lower+1]-7, rows[lower]+19
		x, y := bracket+9, (from+to)/2
		c.add(Line{[]Point{{bracket, from}, {bracket + 4, from}, {bracket + 4, to}, {bracket, to}}, "pointer"},
			Text{Point{x, y - 11}, label.Name, Start, "tick"}, Text{Point{x, y + 5}, label.Share, Start, "large"}, Text{Point{x, y + 19}, label.Goal, Start, "tick"})
	}
	return c.finish(height + 2)
}

// BandStrip is the five bands from left to right, for setting periods one over another.
type BandStrip [5]float64

// Draw lays the strip out at a width.
func (b BandStrip) Draw(width float64) Drawing {
	const height = 14
	c := &canvas{Drawing: Drawing{Width: width}}
	x := 0.0
	for band, size := range bandSizes(b, width) {
		if size > 0 {
			c.add(Box{X: x, Width: size, Height: height, Style: "band " + BandStyle(record.Band(band))})
		}
		x += size
	}
	percent := func(share float64) string { return record.Fixed(share, 1) + "%" }
	c.label(Text{Point{0, height + 13}, percent(b[record.VeryLow]+b[record.Low]) + " below", Start, "tick"})
	c.label(Text{Point{width, height + 13}, percent(b[record.VeryHigh]+b[record.High]) + " above", End, "tick"})
	c.label(Text{Point{width / 2, height + 13}, percent(b[record.InRange]) + " in range", Middle, "strong"})
	return c.finish(height + 17)
}
