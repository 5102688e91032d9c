package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/islet/islet/agents/analytics/metrics"
	"github.com/islet/islet/store/ingest"
	"github.com/islet/islet/store/record"
)

func newStatsCommand() *cobra.Command {
	var flags fileFlags
	var asJSON, asCSV bool
	cmd := &cobra.Command{
		Use:   "stats FILE...",
		Short: "Print the metrics of device exports, with no database",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			options, err := flags.options(record.Calendar{})
			if err != nil {
				return err
			}
			upload, err := readFiles(cmd, paths, options)
			if err != nil {
				return err
			}
			stats := newFileStats(upload, options.Calendar)
			for _, overlap := range stats.overlaps[:min(len(stats.overlaps), 5)] {
				fmt.Fprintf(cmd.ErrOrStderr(), "warning: two sensors overlap for %s from %s; the metrics use the one that covers more of the day\n",
					record.FormatDuration(overlap.Duration()), options.Calendar.Local(overlap.From).Format("2006-01-02 15:04"))
			}
			switch {
			case asJSON:
				return json.NewEncoder(cmd.OutOrStdout()).Encode(stats)
			case asCSV:
				return stats.writeCSV(cmd.OutOrStdout())
			default:
				return stats.writeTable(cmd.OutOrStdout(), displayUnit(upload.Report), options.Calendar)
			}
		},
	}
	flags.register(cmd, "time zone of the files' clock, and of days (default UTC)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON, unrounded and in mg/dL")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print CSV, unrounded and in mg/dL")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	return cmd
}

type fileStats struct {
	Format string `json:"format"`
	Read   struct {
		Glucose    int        `json:"glucose"`
		Mean       *float64   `json:"mean_mgdl"`
		First      *time.Time `json:"first"`
		Last       *time.Time `json:"last"`
		BolusUnits float64    `json:"bolus_units"`
		CarbGrams  float64    `json:"carbs_g"`
		Rejected   int        `json:"rejected"`
	} `json:"read"`
	Metrics *metrics.Report `json:"metrics"`
	// Sufficient is the consensus minimum: 14 days with 70% of the readings.
	Sufficient bool `json:"sufficient"`

	overlaps []record.Window
}

func newFileStats(upload ingest.Upload, calendar record.Calendar) (stats fileStats) {
	var names []string
	for _, file := range upload.Report.Files {
		names = append(names, file.Format)
		stats.Read.Rejected += file.Rejected
	}
	slices.Sort(names)
	stats.Format = strings.Join(slices.Compact(names), ",")

	read := upload.Contents()
	stats.Read.Glucose, stats.Read.BolusUnits, stats.Read.CarbGrams = read.Readings, read.BolusUnits, read.CarbGrams
	if read.Readings > 0 {
		stats.Read.Mean, stats.Read.First, stats.Read.Last = new(float64(read.Mean)), new(read.First.UTC()), new(read.Last.UTC())
	}
	var series record.Series
	series, stats.overlaps = record.Choose(upload.Traces)
	stats.Metrics = metrics.NewReport(series, calendar)
	stats.Sufficient = metrics.Sufficient(series, record.Window{From: read.First, To: read.Last})
	return stats
}

func (s fileStats) writeCSV(w io.Writer) error {
	number := func(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
	rows := [][]string{{"metric", "value", "unit"}}
	for _, row := range s.Metrics.Rows() {
		value := ""
		if row.Value != nil {
			value = number(*row.Value)
		}
		rows = append(rows, []string{row.Key, value, row.Unit})
	}
	rows = append(rows, []string{"bolus_units", number(s.Read.BolusUnits), "U"}, []string{"carbs_g", number(s.Read.CarbGrams), "g"})
	return csv.NewWriter(w).WriteAll(rows)
}

func (s fileStats) writeTable(w io.Writer, unit record.Unit, calendar record.Calendar) error {
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "Format\t%s\n", s.Format)
	if s.Metrics == nil {
		fmt.Fprintf(table, "Sensor readings\tnone\n")
	} else {
		fmt.Fprintf(table, "Period\t%s to %s\n", calendar.Local(*s.Read.First).Format(time.DateTime), calendar.Local(*s.Read.Last).Format(time.DateTime+" MST"))
	}
	fmt.Fprintf(table, "Bolus insulin logged\t%s U\nCarbs logged\t%s g\n", record.Trimmed(s.Read.BolusUnits, 2), record.Trimmed(s.Read.CarbGrams, 1))
	for _, row := range s.Metrics.Rows() {
		fmt.Fprintf(table, "%s\t%s\n", row.Label, printRow(row, unit))
	}
	if s.Metrics != nil && !s.Sufficient {
		fmt.Fprintln(table, "\nThis is less than the 14 days at 70% coverage that the consensus asks for before judging a period.")
	}
	return table.Flush()
}

func printRow(row metrics.Row, unit record.Unit) string {
	switch {
	case row.Value == nil:
		return "not available"
	case row.Unit == string(record.Mgdl):
		return record.Glucose(*row.Value).Format(unit)
	case row.Unit == "%":
		return record.Fixed(*row.Value, 1) + "%"
	default:
		return strings.TrimSpace(record.Trimmed(*row.Value, 1) + " " + row.Unit)
	}
}
