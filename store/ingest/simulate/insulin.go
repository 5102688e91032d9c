package simulate

import (
	"time"

	"github.com/islet/islet/store/record"
)

const target = 115

// The minutes after which the device takes insulin and carbs to act fastest.
const assumedInsulinPeak, assumedCarbPeak = 65, 55

// device is the pump or pen, and what its calculator believes. It knows only
// what was logged, and nothing of the body.
type device struct {
	profile        record.Profile
	scheduled      float64 // U/h
	insulinOnBoard chain   // U beyond the schedule
	carbsOnBoard   chain   // g
	seen, trend    float64 // the last reading, and its change per step
	suspended      spell
	temp           spell // the loop's running rate in U/h, logged when it ends
	siteChanged    moment
	leak           spell // the share of insulin that never enters the body
}

func (d *device) isf() float64       { return d.profile.Sensitivity[0].Value }
func (d *device) carbRatio() float64 { return d.profile.CarbRatio[0].Value }

// correction is the units that would bring glucose to target once all on board has acted.
func (d *device) correction() float64 {
	return (d.seen-target)/d.isf() - d.insulinOnBoard.total() + d.carbsOnBoard.total()/d.carbRatio()
}

func (p *person) adopt(at moment, profile record.Profile) {
	profile.From = p.start.Add(at)
	p.profile = profile
	if p.log != nil {
		p.log.Profiles = append(p.log.Profiles, profile)
	}
}

// mealBolus covers the counted carbs, with a cautious share of any correction.
func (p *person) mealBolus(at moment, m meal) {
	units := p.counted(m) / p.carbRatio()
	if at-p.ate > 2*time.Hour {
		units += max(0.7*p.correction(), -0.25*units)
	}
	p.bolus(at, units)
}

func (p *person) bolus(at moment, units float64) {
	increment := 0.05
	if p.Therapy == Injections {
		increment = 0.5
	}
	if p.give(at, nearest(units, increment), false) {
		p.bolused = at
	}
}

func (p *person) give(at moment, units float64, automatic bool) (given bool) {
	if units <= 0 || p.suspended.covers(p.now) {
		return false
	}
	p.infuse(units)
	p.insulinOnBoard.first += units
	p.write(at, record.Event{Kind: record.Bolus, Amount: record.AmountOf(units), Automatic: automatic})
	return true
}

func (p *person) infuse(units float64) {
	if p.Therapy != Injections && p.now-p.siteChanged > 2*day {
		units *= 0.95 // A site absorbs less on its third day.
	}
	p.rapid.first += units * (1 - p.leak.flat(p.now))
}

func (p *person) changeSite(at moment) {
	p.siteChanged = at
	p.write(at, record.Event{Kind: record.SiteChange})
}

func (p *person) deliverBasal(at moment, reading record.Reading) {
	rate := p.scheduled
	switch {
	case p.suspended.covers(p.now):
		p.endTemp(p.now)
		rate = 0
	case p.Therapy == Loop && missing(reading):
		p.endTemp(at)
	case p.Therapy == Loop:
		rate = p.steer(at)
	}
	p.infuse(rate * stepHours)
	if p.Therapy == Loop {
		p.insulinOnBoard.first += (rate - p.scheduled) * stepHours
	}
	p.insulinOnBoard.drain(assumedInsulinPeak)
	p.carbsOnBoard.drain(assumedCarbPeak)
}

const (
	longestTemp = 30 * time.Minute
	// loopCaution is how far above the target the loop aims, in mg/dL.
	loopCaution = 15
)

// steer is one cycle of the closed loop. It returns the basal rate.
func (p *person) steer(at moment) float64 {
	needed := p.correction() + (2*p.trend-loopCaution)/p.isf()
	rate := nearest(min(max(p.scheduled+0.18*needed, 0), 1.3*p.scheduled), 0.05)
	switch {
	case p.seen+3*p.trend < 72:
		rate = 0
	case needed > 1 && p.seen > 160:
		p.give(at+2*time.Second, nearest(min(0.035*needed, 0.2*p.scheduled), 0.05), true)
	}
	if p.temp.to == 0 || rate != p.temp.strength || at+step/2 > p.temp.to {
		p.endTemp(at)
		p.temp = spell{at, at + longestTemp, rate}
	}
	return rate
}

func (p *person) endTemp(at moment) {
	if p.temp.to == 0 {
		return
	}
	p.write(p.temp.from, record.Event{
		Kind: record.Basal, Duration: min(at, p.temp.to) - p.temp.from,
		Amount: record.AmountOf(p.temp.strength), Automatic: true,
	})
	p.temp = spell{}
}
