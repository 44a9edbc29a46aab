package cli

import (
	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

func backupCommand(a *program) *cobra.Command {
	return &cobra.Command{
		Use:     "backup [FOLDER]",
		Short:   "Take a consistent copy of an embedded library while it runs",
		Long:    "The copy is a library like any other: open it with --library. By default it stands beside the original, named after this moment.",
		Example: "  acta backup /backups/acta-2027-01",
		Args:    cobra.MaximumNArgs(1),
		RunE: a.reading(func(cmd *cobra.Command, args []string, lib *app.Library) error {
			folder, err := lib.Backup(cmd.Context(), append(args, "")[0])
			if err != nil {
				return err
			}
			printLine(cmd.OutOrStdout(), "%s", folder)
			return nil
		}),
	}
}
