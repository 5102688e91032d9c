package casefile

var forecastMetrics = map[Metric]Description{
	"forecast_count":     {"Forecasts", Count, "How many of a closed loop's forecasts could be set against a later reading."},
	"forecast_horizon":   {"Time ahead", Minutes, "The time from when a forecast was made to the moment that it was for."},
	"forecast_error":     {"Forecast error", Mgdl, "The mean distance between a closed loop's forecast and the reading that came, at the time ahead that is named with it."},
	"undisturbed_error":  {"Undisturbed forecast error", Mgdl, "The forecast error where no food, manual bolus or exercise was logged between the forecast and the reading."},
	"baseline_error":     {"Baseline error", Mgdl, "The error of guessing, at the same moments, that glucose stays where it is."},
	"forecast_lean":      {"Forecast lean", Mgdl, "How far glucose ended to one side of the forecast, with errors on the two sides cancelling out."},
	"forecast":           {"Forecast", Mgdl, "The glucose that a closed loop predicted for that moment, held to what a sensor can read."},
	"forecast_outcome":   {"Outcome", Mgdl, "The sensor's value when the forecast fell due, read between the two nearest readings."},
	"forecast_misses":    {"Misses", Count, "Separate occasions on which a forecast was off by 40 mg/dL (2.2 mmol/L) or more."},
	"clarke_close_share": {"Clarke zones A and B", Percent, "The share of forecasts in the two closest zones of the Clarke error grid."},
	"parkes_close_share": {"Parkes zones A and B", Percent, "The share of forecasts in the two closest zones of the Parkes error grid for type 1 diabetes."},
	"miss_share":         {"Forecasts that missed", Percent, "The share of undisturbed forecasts that were off by 40 mg/dL (2.2 mmol/L) or more an hour ahead, in the direction named."},
}
