package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

var errNothingToHarvest = usagef("nothing to harvest: give a URL, or list sources in acta.yaml")

func harvestCommand(a *program) *cobra.Command {
	var (
		selection app.Selection
		options   app.HarvestOptions
		delay     string
		asJSON    bool
	)
	cmd := &cobra.Command{
		Use:   "harvest [URL…]",
		Short: "Fetch, extract, refine, analyse and index",
		Long: "A list's URL means that list, with its further pages and its items; a home page means the whole site.\n" +
			"Each URL becomes a remembered source. With no URL, every known source is brought up to date.",
		Example: "  acta harvest https://example.org/policies/index.html --region 成都\n  acta harvest\n  acta harvest --source example.org-policies --full",
		PreRunE: func(_ *cobra.Command, urls []string) error {
			if delay != "" {
				d, err := app.ParseDuration(delay)
				if err != nil {
					return usagef("--delay: %w", err)
				}
				options.Delay = &d
			}
			if options.Since != "" {
				day, err := app.ParseDay(options.Since)
				if err != nil {
					return usagef("--since: %w", err)
				}
				options.Since, selection.Since = day, day
			}
			if options.MaxPages < 0 {
				return usagef("--max-pages must not be negative")
			}
			selection.URLs = urls
			return selection.Check()
		},
	}
	var run libraryCommand = func(cmd *cobra.Command, _ []string, lib *app.Library) error {
		sources, err := lib.Select(cmd.Context(), selection)
		if err != nil {
			return err
		}
		paused := slices.IndexFunc(sources, func(s app.Source) bool { return s.Paused })
		wasNamed := selection.Name != "" || len(selection.URLs) > 0
		if paused >= 0 && wasNamed {
			return usagef("%s is paused; run 'acta source resume %[1]s' first", sources[paused].Name)
		}
		if paused < 0 && !slices.ContainsFunc(sources, app.Source.IsActive) {
			return errNothingToHarvest
		}
		return harvest(cmd, lib, sources, options, asJSON)
	}
	cmd.RunE = a.configured(func(cmd *cobra.Command, urls []string, cfg *app.Config) error {
		err := run.on(cmd, urls, cfg, len(urls)+len(cfg.Sources) > 0)
		if errors.Is(err, app.ErrNoLibrary) && selection.Name != "" {
			return usagef("source %q is not known: %w", selection.Name, err)
		} else if errors.Is(err, app.ErrNoLibrary) {
			return errNothingToHarvest
		}
		return err
	})
	flags := cmd.Flags()
	flags.StringVar(&selection.Name, "source", "", "the source to harvest, or the name to remember the URLs by")
	flags.StringVar(&selection.Region, "region", "", "the region of the source's documents")
	flags.StringVar(&options.Since, "since", "", "take only what was published from this day on; remembered for a URL or --source")
	flags.BoolVar(&options.Full, "full", false, "revisit every known page as well")
	flags.Int64Var(&options.MaxPages, "max-pages", 0, "stop a source after this many pages; the next run goes on from there")
	flags.StringVar(&delay, "delay", "", "pause between requests to a host in this run (default 1s, none on loopback)")
	flags.BoolVar(&asJSON, "json", false, "print the report as JSON")
	return cmd
}

// harvest runs sources with a progress display, and prints the report.
func harvest(cmd *cobra.Command, lib *app.Library, sources []app.Source, options app.HarvestOptions, asJSON bool) error {
	progress := watch(lib, cmd.ErrOrStderr())
	reports, err := lib.Harvest(cmd.Context(), sources, options, progress.add)
	progress.stop()
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted; nothing is lost, and the next harvest goes on from here")
	}
	if len(reports) == 0 {
		return err
	}
	faults := []error{err}
	if asJSON {
		faults = append(faults, printJSON(cmd.OutOrStdout(), struct {
			Sources []app.Report `json:"sources"`
		}{reports}))
	}
	for _, report := range reports {
		if !asJSON {
			printReport(cmd.OutOrStdout(), report)
		}
		if report.Health == app.Broken {
			faults = append(faults, fmt.Errorf("%s is broken: %q\nCheck its address in a browser. The next harvest tries again, unless you run 'acta source pause %[1]s'", report.Name, report.Cause))
		}
	}
	return errors.Join(faults...)
}
