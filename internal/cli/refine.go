package cli

import (
	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

func refineCommand(a *program) *cobra.Command {
	var selection app.Selection
	cmd := &cobra.Command{
		Use:     "refine",
		Short:   "Rebuild the library from the raw layer, offline",
		Long:    "Every stored response is read again with today's extractor, rules, steps and register. Ids, versions and dates stay.",
		Example: "  acta refine\n  acta refine --source chengdu-policies",
		Args:    cobra.NoArgs,
		RunE: a.reading(func(cmd *cobra.Command, _ []string, lib *app.Library) error {
			sources, err := lib.Select(cmd.Context(), selection)
			if err != nil {
				return err
			}
			summary, err := lib.Refine(cmd.Context(), sources, reportFailure(cmd.ErrOrStderr()))
			printSummary(cmd.OutOrStdout(), summary)
			return err
		}),
	}
	cmd.Flags().StringVar(&selection.Name, "source", "", "only this source")
	return cmd
}
