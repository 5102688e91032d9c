package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/web"
)

type reportFlags struct {
	from, to, againstFrom, againstTo, paper string
	sections                                []string
}

func newReportCommand(env *environment) *cobra.Command {
	var flags reportFlags
	var name, out, now string
	cmd := &cobra.Command{
		Use:   "report --from DATE --to DATE --out FILE.pdf",
		Short: "Write the glucose profile, and any other sections, as a PDF",
		Long:  fmt.Sprintf("Report writes a PDF for a clinic visit, in the person's unit, for up to %d days.", casefile.LongestReport),
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			clock, clockErr := clockAt(now)
			options, err := flags.options()
			if err := cmp.Or(err, clockErr); err != nil {
				return err
			}
			return env.withPerson(cmd.Context(), name, func(s *store.Store, person record.Person) error {
				options.Paper = cmp.Or(options.Paper, casefile.UsualPaper(person))
				report, err := web.LoadReport(cmd.Context(), s.Scope(person), options, clock())
				if err != nil {
					return err
				}
				if !report.HasReadings {
					return noReadingsIn(cmd, s.Scope(person), report.Options.Days)
				}
				file, err := report.PDF()
				if err != nil {
					return err
				}
				return writeReport(cmd, out, file, report.Options.Days)
			})
		},
	}
	cmd.Flags().StringVar(&name, "person", "", "whose report it is")
	cmd.Flags().StringVar(&flags.from, "from", "", "first day, like 2026-03-01")
	cmd.Flags().StringVar(&flags.to, "to", "", "last day")
	cmd.Flags().StringVar(&out, "out", "", "file to write, or - for standard output")
	cmd.Flags().StringSliceVar(&flags.sections, "sections", []string{string(casefile.ProfileSection)}, "all, or some of profile, comparison, gri, causes, insulin and days")
	cmd.Flags().StringVar(&flags.againstFrom, "against-from", "", "first day to compare with (default as many days just before)")
	cmd.Flags().StringVar(&flags.againstTo, "against-to", "", "last day to compare with")
	cmd.Flags().StringVar(&flags.paper, "paper", "", "a4 or letter (default by the person's time zone)")
	cmd.Flags().StringVar(&now, "now", "", "read nothing after this time, in RFC 3339")
	cmd.MarkFlagsRequiredTogether("against-from", "against-to")
	for _, required := range []string{"from", "to", "out"} {
		_ = cmd.MarkFlagRequired(required) // It fails only for a flag that is not there.
	}
	return cmd
}

func (f reportFlags) options() (o casefile.ReportOptions, err error) {
	read := func(flag, text string) record.Date {
		date, problem := record.ParseDate(strings.TrimSpace(text))
		if problem != nil && err == nil {
			err = fmt.Errorf("--%s: %w", flag, problem)
		}
		return date
	}
	o.Days, o.Paper = record.Days{First: read("from", f.from), Last: read("to", f.to)}, casefile.Paper(strings.ToLower(f.paper))
	if f.againstFrom != "" || f.againstTo != "" {
		o.Against = record.Days{First: read("against-from", f.againstFrom), Last: read("against-to", f.againstTo)}
		o.Sections = append(o.Sections, casefile.ComparisonSection)
	}
	for _, section := range f.sections {
		if section = strings.ToLower(strings.TrimSpace(section)); section == "all" {
			o.Sections = append(o.Sections, casefile.ReportSections()...)
		} else {
			o.Sections = append(o.Sections, casefile.ReportSection(section))
		}
	}
	return o, err
}

func noReadingsIn(cmd *cobra.Command, data *store.Scope, days record.Days) error {
	holdings, err := data.Holdings(cmd.Context())
	switch {
	case err != nil:
		return err
	case holdings.Glucose.Empty():
		return errors.New("there are no sensor readings yet: add some with `islet import`")
	}
	return fmt.Errorf("there are no sensor readings for %s: choose --from and --to within %s", days, data.Person().Calendar.Days(holdings.Glucose))
}

func writeReport(cmd *cobra.Command, path string, file []byte, days record.Days) error {
	if path == "-" {
		_, err := cmd.OutOrStdout().Write(file)
		return err
	}
	if err := os.WriteFile(path, file, 0o600); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Wrote the report for %s to %s.\n", days, path)
	return nil
}
