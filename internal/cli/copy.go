package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

func copyCommand(*program) *cobra.Command {
	return &cobra.Command{
		Use:     "copy FROM TO",
		Short:   "Copy a whole library into an empty one, between folders and PostgreSQL, and verify it",
		Example: "  acta copy ./library postgres://acta@db.example.org/acta",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(app.CheckLocation(args[0]), app.CheckLocation(args[1])); err != nil {
				return usageError{err}
			}
			counts, err := app.Copy(cmd.Context(), args[0], args[1])
			if err != nil {
				return err
			}
			for _, count := range counts {
				printLine(cmd.OutOrStdout(), "%-12s %d rows verified", count.Table, count.Rows)
			}
			return nil
		},
	}
}
