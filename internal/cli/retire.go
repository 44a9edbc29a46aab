package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

func retireCommand(a *program) *cobra.Command {
	return &cobra.Command{
		Use:     "retire SOURCE",
		Short:   "Stop harvesting a source; its documents stay",
		Example: "  acta retire example.org-news",
		Args:    cobra.ExactArgs(1),
		RunE: a.reading(func(cmd *cobra.Command, args []string, lib *app.Library) error {
			start, err := lib.Retire(cmd.Context(), args[0])
			if err == nil && len(start) > 0 {
				printLine(cmd.OutOrStdout(), "Retired. To take it up again: acta harvest --source '%s' '%s'", args[0], strings.Join(start, "' '"))
			}
			return err
		}),
	}
}
