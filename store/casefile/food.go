package casefile

var foodMetrics = map[Metric]Description{}
