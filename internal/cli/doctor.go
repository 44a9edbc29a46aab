package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

func doctorCommand(a *program) *cobra.Command {
	return &cobra.Command{
		Use:     "doctor",
		Short:   "Check the configuration and the library, and say which optional programs were found",
		Example: "  acta doctor",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			report := func(name, found string, err error) {
				if err != nil {
					printLine(cmd.OutOrStdout(), "%-10s missing  %v", name, err)
				} else {
					printLine(cmd.OutOrStdout(), "%-10s ok       %s", name, found)
				}
			}
			for _, program := range app.FindPrograms(cmd.Context()) {
				report(program.Name, program.Found, program.Err)
			}

			cfg, err := a.config()
			if err != nil {
				return err
			}
			lib, err := app.Open(cmd.Context(), cfg, false)
			if errors.Is(err, app.ErrNoLibrary) {
				report("Library", "", err)
				return nil
			} else if err != nil {
				return err
			}
			defer lib.Close()
			report("Library", app.Place(cfg), nil)
			_, err = lib.Intake(cmd.Context())
			return err
		},
	}
}
