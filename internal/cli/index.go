package cli

import (
	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

func indexCommand(a *program) *cobra.Command {
	var rebuild bool
	cmd := &cobra.Command{
		Use:     "index",
		Short:   "Bring the search index up to date, or make it anew",
		Long:    "The index follows the library by itself. This spares the first search the wait, as after an upgrade or on a new machine.",
		Example: "  acta index\n  acta index --rebuild",
		Args:    cobra.NoArgs,
		RunE: a.reading(func(cmd *cobra.Command, _ []string, lib *app.Library) error {
			documents, err := lib.UpdateIndex(cmd.Context(), rebuild)
			if err != nil {
				return err
			}
			printLine(cmd.OutOrStdout(), "The index holds %s.", counted(documents, "document"))
			return nil
		}),
	}
	cmd.Flags().BoolVar(&rebuild, "rebuild", false, "drop the index first")
	return cmd
}
