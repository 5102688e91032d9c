package record

import "fmt"

// Band is one of the five consensus glucose bands, from lowest to highest.
type Band int

// The five bands.
const (
	VeryLow Band = iota
	Low
	InRange
	High
	VeryHigh
)

// The level 2 thresholds, which are the same for every target.
const (
	VeryLowBelow  Glucose = 54
	VeryHighAbove Glucose = 250
)

func (b Band) String() string {
	return [...]string{"Very low", "Low", "In range", "High", "Very high"}[b]
}

// Target is a target range of the 2019 consensus, with its goals as shares of
// time in per cent. The goals for below and above include the level 2 bands.
type Target struct {
	Name, Label string
	Low, High   Glucose

	InRangeOver, BelowUnder, AboveUnder float64
	// VeryLowUnder and VeryHighUnder are zero where the consensus sets no goal.
	VeryLowUnder, VeryHighUnder float64
}

// SteadyCV is the consensus goal for variability, in per cent, whatever the range.
const SteadyCV = 36

// The targets that a person can choose from.
var (
	Standard  = Target{"standard", "Standard", 70, 180, 70, 4, 25, 1, 5}
	HighRisk  = Target{"high_risk", "Older or high-risk", 70, 180, 50, 1, 50, 0, 10}
	Pregnancy = Target{"pregnancy", "Pregnancy", 63, 140, 70, 4, 25, 1, 0}
)

// Targets lists every target, the default first.
func Targets() []Target { return []Target{Standard, HighRisk, Pregnancy} }

// ParseTarget finds a target by its Name.
func ParseTarget(name string) (Target, error) {
	for _, target := range Targets() {
		if target.Name == name {
			return target, nil
		}
	}
	return Target{}, fmt.Errorf("%q is not a target range: use standard, high_risk or pregnancy", name)
}

// Band classifies a value. Both edges of the range are in range.
func (t Target) Band(g Glucose) Band {
	switch {
	case g < VeryLowBelow:
		return VeryLow
	case g < t.Low:
		return Low
	case g <= t.High:
		return InRange
	case g <= VeryHighAbove:
		return High
	default:
		return VeryHigh
	}
}
