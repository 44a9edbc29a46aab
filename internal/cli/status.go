package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

func statusCommand(a *program) *cobra.Command {
	var (
		source string
		runs   int
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:         "status",
		Short:       "Show each source's health, last runs, failures and data quality",
		Example:     "  acta status\n  acta status --source chengdu-policies --json",
		Args:        cobra.NoArgs,
		Annotations: map[string]string{onlyCounts: ""},
		RunE: a.looking(func(cmd *cobra.Command, _ []string, lib *app.Library) error {
			statuses, err := lib.Statuses(cmd.Context(), source, max(runs, 1))
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), struct {
					Sources []app.SourceStatus `json:"sources"`
				}{statuses})
			}
			for _, status := range statuses {
				printStatus(cmd.OutOrStdout(), status, lib.Config.Location())
			}
			printLine(cmd.OutOrStdout(), "%s", counted(len(statuses), "source"))
			return nil
		}),
	}
	cmd.Flags().StringVar(&source, "source", "", "only this source")
	cmd.Flags().IntVar(&runs, "runs", 3, "how many runs to show")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print everything as JSON")
	return cmd
}

func printStatus(out io.Writer, s app.SourceStatus, zone *time.Location) {
	printLine(out, "%s: %s", s.Name, joined(": ", cmp.Or(string(s.Health), "not harvested"), s.Cause))
	if s.Paused {
		printLine(out, "  paused  until 'acta source resume'")
	}
	for _, start := range s.Start {
		printLine(out, "  start   %s", start)
	}
	if len(s.Start) == 0 && len(s.Runs) > 0 {
		printLine(out, "  start   none: it is retired")
	}
	if s.Region != "" {
		printLine(out, "  region  %s", s.Region)
	}
	if s.Complete != nil {
		printVerdict(out, *s.Complete, s.Expected, s.Incomplete)
	}
	q := s.Quality
	printLine(out, "  holds   %d listed, %d stored, %d merged, %d excluded, %d failed, %d skipped", q.Listed, q.Stored, q.Merged, q.Excluded, q.Failed, q.Skipped)
	var rates []string
	for _, field := range slices.Sorted(maps.Keys(q.FillRate)) {
		rates = append(rates, fmt.Sprintf("%s %.0f%%", field, 100*q.FillRate[field]))
	}
	if len(rates) > 0 {
		printLine(out, "  filled  %s", strings.Join(rates, ", "))
	}
	for _, gap := range q.Gaps[:min(len(q.Gaps), 10)] {
		printLine(out, "  gaps    %s lacks %.200s", gap.Series, strings.Join(gap.Missing, ", "))
	}
	if len(q.Gaps) > 10 {
		printLine(out, "  and %d more series; 'acta status --json' lists them", len(q.Gaps)-10)
	}
	for _, run := range s.Runs {
		printLine(out, "  run     %s  %s  %s", run.StartedAt.In(zone).Format("2006-01-02 15:04"), cmp.Or(string(run.Health), "unfinished"), counts(run.Report))
	}
	printRepairs(out, s.Repairs)
	printTroubles(out, "failed", s.Failed)
	printLine(out, "")
}
