package casefile

var goalMetrics = map[Metric]Description{}
