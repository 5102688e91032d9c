package metrics

// Row is one line of a report.
type Row struct {
	// Key is the figure's name in JSON.
	Key, Label string
	// Value is nil where the readings cannot give the figure.
	Value *float64
	// Unit is "mg/dL", "%", "min", or empty for counts and indices.
	Unit string
}

// Rows lists the report in reading order. A nil report has none.
func (r *Report) Rows() []Row {
	if r == nil {
		return nil
	}
	const mgdl, percent, minutes = "mg/dL", "%", "min"
	return []Row{
		{"n", "Readings", counted(&r.N), ""},
		{"active_percent", "Sensor coverage", r.ActivePercent, percent},
		{"mean", "Mean glucose", &r.Mean, mgdl},
		{"median", "Median glucose", &r.Median, mgdl},
		{"gmi", "GMI", &r.GMI, percent},
		{"ea1c", "Estimated A1c", &r.EA1c, percent},

		{"pct_above_250", "Time above 250 mg/dL", &r.Above250, percent},
		{"pct_above_180", "Time above 180 mg/dL", &r.Above180, percent},
		{"pct_70_180", "Time from 70 to 180 mg/dL", &r.InRange, percent},
		{"pct_70_140", "Time from 70 to 140 mg/dL", &r.InTight, percent},
		{"pct_below_70", "Time below 70 mg/dL", &r.Below70, percent},
		{"pct_below_54", "Time below 54 mg/dL", &r.Below54, percent},

		{"sd", "Standard deviation", r.SD, mgdl},
		{"cv", "Variability (CV)", r.CV, percent},
		{"iqr", "Interquartile range", &r.IQR, mgdl},
		{"mage", "MAGE (moving-average method)", r.MAGE, mgdl},
		{"modd", "Mean of daily differences", r.MODD, mgdl},
		{"conga_1", "CONGA, 1 hour", r.CONGA1, mgdl},
		{"conga_24", "CONGA, 24 hours", r.CONGA24, mgdl},
		{"j_index", "J-index", r.JIndex, ""},

		{"gri", "Glycemia risk index", &r.GRI, ""},
		{"lbgi", "Low glucose index", &r.LBGI, ""},
		{"hbgi", "High glucose index", &r.HBGI, ""},
		{"adrr", "Average daily risk range", &r.ADRR, ""},

		{"hypo_lv1_count", "Lows", counted(r.Lows), ""},
		{"hypo_lv1_mean_min", "Lows, mean length", r.LowMinutes, minutes},
		{"hypo_lv2_count", "Level 2 lows", counted(r.VeryLows), ""},
		{"hypo_lv2_mean_min", "Level 2 lows, mean length", r.VeryLowMinutes, minutes},
		{"hypo_extended_count", "Extended lows", counted(r.ExtendedLows), ""},
		{"hypo_extended_mean_min", "Extended lows, mean length", r.ExtendedLowMinutes, minutes},
		{"hyper_lv1_count", "Highs", counted(r.Highs), ""},
		{"hyper_lv1_mean_min", "Highs, mean length", r.HighMinutes, minutes},
		{"hyper_lv2_count", "Level 2 highs", counted(r.VeryHighs), ""},
		{"hyper_lv2_mean_min", "Level 2 highs, mean length", r.VeryHighMinutes, minutes},
		{"hyper_extended_count", "Extended highs", counted(r.ExtendedHighs), ""},
		{"hyper_extended_mean_min", "Extended highs, mean length", r.ExtendedHighMinutes, minutes},
	}
}

func counted(n *int) *float64 {
	if n == nil {
		return nil
	}
	return new(float64(*n))
}
