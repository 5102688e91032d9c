package casefile

var reportMetrics = map[Metric]Description{}
