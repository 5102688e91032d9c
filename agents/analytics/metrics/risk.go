package metrics

import (
	"math"

	"github.com/islet/islet/store/record"
)

const riskScale = 22.77

// symmetric is Kovatchev's scale, on which equal distances from zero carry equal risk.
func symmetric(g record.Glucose) float64 {
	return math.Pow(math.Log(max(float64(g), 1)), 1.084) - 5.381
}

func lowRisk(g record.Glucose) float64 {
	f := min(symmetric(g), 0)
	return riskScale * f * f
}

func highRisk(g record.Glucose) float64 {
	f := max(symmetric(g), 0)
	return riskScale * f * f
}

// adrr averages each day's worst low risk plus its worst high risk.
func adrr(s record.Series, cal record.Calendar) float64 {
	sum, days := 0.0, 0.0
	for len(s) > 0 {
		end := max(1, s.Index(cal.Day(cal.Date(s[0].At)).To))
		lowest, highest := s[0].Value, s[0].Value
		for _, r := range s[:end] {
			lowest, highest = min(lowest, r.Value), max(highest, r.Value)
		}
		sum += lowRisk(lowest) + highRisk(highest)
		days++
		s = s[end:]
	}
	return sum / days
}
