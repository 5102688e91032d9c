package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/islet/islet/agents/requests"
	"github.com/islet/islet/agents/summaries"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/ingest"
	"github.com/islet/islet/store/ingest/formats"
	"github.com/islet/islet/store/record"
)

type importFlags struct {
	fileFlags
	person     string
	samePerson bool
}

func newImportCommand(env *environment) *cobra.Command {
	var flags importFlags
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Import device exports, or Islet's own: all of them, or none",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			collectSeldom()
			return env.withStore(cmd.Context(), func(s *store.Store) error {
				if found, err := importExport(cmd, s, paths, flags.person); found || err != nil {
					return err
				}
				return importFiles(cmd, s, paths, flags)
			})
		},
	}
	cmd.Flags().StringVar(&flags.person, "person", "", "whose data it is; created if new")
	cmd.Flags().BoolVar(&flags.samePerson, ingest.SamePerson, false, "the files are this person's, though their name or their readings differ from earlier imports or each other")
	flags.register(cmd, "time zone of the files' clock, and of a new person (default: the person's, a profile's, or this computer's)")
	return cmd
}

func importFiles(cmd *cobra.Command, s *store.Store, paths []string, flags importFlags) error {
	ctx := cmd.Context()
	person, err := findPerson(ctx, s, flags.person)
	isNew := errors.Is(err, errNoSuchPerson)
	if isNew {
		person = record.Person{Name: cmp.Or(strings.TrimSpace(flags.person), "Me"), Target: record.Standard, Calendar: record.NewCalendar(machineZone())}
	} else if err != nil {
		return err
	}
	options, err := flags.options(person.Calendar)
	if err != nil {
		return err
	}
	if flags.samePerson {
		options.Subject = cmp.Or(options.Subject, ingest.SamePerson)
	}
	options, err = ingest.OptionsFor(ctx, s.Scope(person), options)
	if err != nil {
		return err
	}
	options.Spool = &formats.Spool{}
	defer options.Spool.Close()
	upload, err := flags.read(cmd, paths, options)
	if err != nil {
		return fmt.Errorf("%w\nNothing was imported", err)
	}
	if isNew {
		person.Calendar, person.Unit = options.Calendar, displayUnit(upload.Report)
		if zone, found := upload.Zone(); found && flags.zone == "" {
			person.Calendar = record.NewCalendar(zone)
		}
		if person, err = s.AddPerson(ctx, store.FirstAccount, person); err != nil {
			if _, missing := findPerson(ctx, s, person.Name); missing == nil && store.IsInvalid(err) {
				return importFiles(cmd, s, paths, flags) // Another import made them meanwhile, perhaps in another zone.
			}
			return err
		}
	}

	data := s.Scope(person)
	stored, err := storeUpload(cmd, data, upload, flags.samePerson)
	switch {
	case err != nil && isNew:
		return errors.Join(err, discardIfEmpty(context.WithoutCancel(ctx), data))
	case err != nil:
		return err
	case isNew:
		fmt.Fprintf(cmd.OutOrStdout(), "Created %s (%s, %s).\n", person.Name, person.Calendar.Home(), person.Unit)
	}
	printImport(cmd.OutOrStdout(), upload.Names, stored.Report, person)
	unanswered, err := data.UnansweredDoses(ctx)
	if err != nil {
		return err
	}
	askAboutInsulin(cmd.ErrOrStderr(), unanswered)
	return errors.Join(requests.Refresh(ctx, data, time.Now()), summaries.Renew(ctx, data, time.Now()))
}

// discardIfEmpty takes back a person just made, unless another import has already used them.
func discardIfEmpty(ctx context.Context, data *store.Scope) error {
	return data.Atomically(ctx, func(tx *store.Scope) error {
		if imports, err := tx.Imports(ctx); err != nil || len(imports) > 0 {
			return err
		}
		return tx.DeletePerson(ctx)
	})
}

// storeUpload checks and stores in one turn, so that it sees an import that ran beside it.
func storeUpload(cmd *cobra.Command, data *store.Scope, upload ingest.Upload, samePerson bool) (stored store.Import, err error) {
	ctx, shown := cmd.Context(), len(upload.Report.Warnings)
	err = data.Atomically(ctx, func(tx *store.Scope) error {
		mismatch, err := ingest.Mismatch(ctx, tx, upload)
		if err != nil {
			return err
		}
		if mismatch != "" && !samePerson {
			return fmt.Errorf("%s\nNothing was imported: say whose it is with --person, or add --%s", mismatch, ingest.SamePerson)
		}
		stored, err = ingest.Store(ctx, tx, upload, time.Now())
		return err
	})
	if err == nil {
		printWarnings(cmd.ErrOrStderr(), stored.Report.Warnings[shown:])
	}
	return stored, err
}

// displayUnit takes a new person to read the unit that their device exports.
func displayUnit(report record.ImportReport) (unit record.Unit) {
	for _, file := range report.Files {
		if file.Format != "tidepool" { // Tidepool holds everyone's values in mmol/L.
			unit = cmp.Or(unit, file.Unit)
		}
	}
	return cmp.Or(unit, record.Mgdl)
}

func printImport(w io.Writer, paths []string, report record.ImportReport, person record.Person) {
	rejected := 0
	for i, file := range report.Files {
		rejected += file.Rejected
		fmt.Fprintf(w, "%s: %s\n", paths[i], describeFile(file, person.Calendar))
	}
	for _, sort := range []struct {
		name   string
		counts record.Counts
	}{
		{"Readings", report.Written.Readings}, {"Entries", report.Written.Events},
		{"Profiles", report.Written.Profiles}, {"Forecasts", report.Written.Forecasts},
	} {
		if sort.counts != (record.Counts{}) {
			fmt.Fprintf(w, "%s: %d added, %d already present or repeated\n", sort.name, sort.counts.Added, sort.counts.Present)
		}
	}
	fmt.Fprintf(w, "Rows rejected: %d\n", rejected)
}

func describeFile(file record.FileReport, calendar record.Calendar) string {
	parts := []string{file.Format}
	if file.Unit != "" {
		parts = append(parts, string(file.Unit))
	}
	if !file.Contents.Period.Empty() {
		parts = append(parts, calendar.Days(file.Contents.Period).String())
	}
	return strings.Join(parts, ", ")
}
