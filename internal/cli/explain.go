package cli

import (
	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

func explainCommand(a *program) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "explain URL|ID",
		Short:   "Tell a page's story: fetched, extracted, filled, excluded or merged, and why",
		Example: "  acta explain https://example.org/policies/2024/12.html",
		Args:    cobra.ExactArgs(1),
		RunE: a.reading(func(cmd *cobra.Command, args []string, lib *app.Library) error {
			story, err := lib.Explain(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), story)
			}
			for _, event := range story {
				printLine(cmd.OutOrStdout(), "%-11s %s", event.Stage, joined(": ", event.Source, event.What))
			}
			return nil
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the story as JSON")
	return cmd
}
