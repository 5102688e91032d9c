package simulate

import (
	"math"

	"github.com/islet/islet/store/record"
)

const (
	forecastSteps = 3 * stepsPerHour
	// momentumSteps is how long the latest trend takes to give way to what is on board.
	momentumSteps = 6
)

// forecast logs what the device expects from the insulin and carbs that it knows of.
func (p *person) forecast(from record.Reading) {
	if p.log == nil || p.ForecastsFrom == 0 || p.calendar.Date(from.At) < p.ForecastsFrom {
		return
	}
	insulin, carbs, glucose := p.insulinOnBoard, p.carbsOnBoard, float64(from.Value)
	values := append(make([]record.Glucose, 0, forecastSteps+1), from.Value)
	for i := range forecastSteps {
		onBoard := (carbs.drain(assumedCarbPeak)/p.carbRatio() - insulin.drain(assumedInsulinPeak)) * p.isf()
		momentum := max(1-float64(i+1)/momentumSteps, 0)
		glucose += momentum*p.trend + (1-momentum)*onBoard
		values = append(values, record.Glucose(math.Round(glucose)))
	}
	p.log.Forecasts = append(p.log.Forecasts, record.Forecast{At: from.At, Source: source, Curve: record.LoopCurve, Values: values})
}
