package cli

import (
	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/store"
)

func copyCommand(*app) *cobra.Command {
	return &cobra.Command{
		Use:     "copy FROM TO",
		Short:   "Copy a whole library into an empty one, between folders and PostgreSQL, and verify it",
		Example: "  acta copy ./library postgres://acta@db.example.org/acta",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			from, err := store.Open(cmd.Context(), args[0], false)
			if err != nil {
				return err
			}
			defer from.Close()
			to, err := store.Open(cmd.Context(), args[1], true)
			if err != nil {
				return err
			}
			defer to.Close()
			counts, err := from.CopyTo(cmd.Context(), to)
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
