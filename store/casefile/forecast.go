package casefile

var forecastMetrics = map[Metric]Description{}
