package simulate

import "time"

// physique is what differs from one body to another.
type physique struct {
	sensitivity float64 // mg/dL per U
	carbRise    float64 // mg/dL per g
	basalNeed   float64 // the U/h that balance the liver
	insulinPeak float64 // minutes from a dose to its fastest absorption
}

// chain is two compartments in a row: what enters the first leaves the second
// fastest after peak minutes.
type chain struct{ first, second float64 }

func steadyChain(perMinute, peak float64) chain { return chain{perMinute * peak, perMinute * peak} }

// drain moves one step on, and returns what left.
func (c *chain) drain(peak float64) float64 {
	share := stepMinutes / (peak + stepMinutes/2)
	moved := c.first * share
	c.first -= moved
	left := (c.second + moved/2) * share
	c.second += moved - left
	// Left to dwindle, the amounts would turn subnormal, which processors handle slowly.
	if total := c.total(); total*total < 1e-18 {
		*c = chain{}
	}
	return left
}

func (c *chain) total() float64 { return c.first + c.second }

// pace is how quickly a food digests.
type pace int

const (
	mixed pace = iota
	sugary
	fatty
)

var digestionPeak = [...]float64{mixed: 39, sugary: 18, fatty: 105}

const (
	stepMinutes    = float64(step / time.Minute)
	stepsPerHour   = int(time.Hour / step)
	stepHours      = stepMinutes / 60
	longActingPeak = 14 * 60
	restingGlucose = 120
	renalThreshold = 180
	// counterThreshold is where the liver starts to defend against a low.
	counterThreshold = 68
)

// body is a compartment model in the manner of Bergman's and Hovorka's.
type body struct {
	gut          [len(digestionPeak)]chain // g
	rapid, depot chain                     // U under the skin
	action       float64                   // U per step at work in the tissues
	plasma       float64                   // mg/dL
	interstitial float64                   // mg/dL, where the sensor sits
	exertion     float64                   // follows effort within minutes
	afterglow    float64                   // follows effort over hours
}

// strain is what bears on the body during a step.
type strain struct {
	resistance float64 // the insulin needed, as a multiple of the usual
	hormones   float64 // extra output from the liver, mg/dL per minute
	effort     float64 // 1 is a steady run
}

func (b *body) advance(of physique, under strain) {
	var carbs float64
	for pace := range b.gut {
		carbs += b.gut[pace].drain(digestionPeak[pace])
	}
	absorbed := b.rapid.drain(of.insulinPeak) + b.depot.drain(longActingPeak)
	b.action += (absorbed - b.action) * stepMinutes / 25
	b.exertion += (under.effort - b.exertion) * stepMinutes / 15
	b.afterglow += (under.effort - b.afterglow) * stepMinutes / 480
	if b.exertion < 1e-9 {
		b.exertion = 0
	}

	level := b.plasma / restingGlucose
	sensitivity := of.sensitivity * (1 + 0.6*b.exertion + 1.5*b.afterglow) / under.resistance
	uptake := b.action * sensitivity * (0.7 + 0.3*level)
	liver := of.basalNeed*of.sensitivity/60 + under.hormones + 0.05*max(counterThreshold-b.plasma, 0)
	muscles := 0.95 * b.exertion * level
	selfRegulation := 0.001 * (b.plasma - restingGlucose)
	kidneys := 0.003 * max(b.plasma-renalThreshold, 0)

	b.plasma += carbs*of.carbRise - uptake + (liver-muscles-selfRegulation-kidneys)*stepMinutes
	b.plasma = max(b.plasma, 25)
	b.interstitial += (b.plasma - b.interstitial) * stepMinutes / 12
}

// spell is an influence that lasts for a while.
type spell struct {
	from, to moment
	strength float64
}

func (s spell) covers(now moment) bool { return s.from <= now && now < s.to }

// flat is the full strength throughout.
func (s spell) flat(now moment) float64 {
	if !s.covers(now) {
		return 0
	}
	return s.strength
}

// arch swells to the full strength halfway, and fades again.
func (s spell) arch(now moment) float64 {
	if !s.covers(now) {
		return 0
	}
	part := float64(now-s.from) / float64(s.to-s.from)
	return 4 * part * (1 - part) * s.strength
}
