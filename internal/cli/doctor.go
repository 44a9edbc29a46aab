package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
	"github.com/actalib/acta/internal/fetch/browser"
	"github.com/actalib/acta/internal/linked/virtuoso"
	"github.com/actalib/acta/internal/reader/ocr"
	"github.com/actalib/acta/internal/store"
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
			found, err := browser.Program()
			report("Chromium", found, err)
			found, err = ocr.Program(cmd.Context())
			report("Tesseract", found, err)
			found, _, err = virtuoso.Programs()
			report("Virtuoso", found, err)

			cfg, err := a.config()
			if err != nil {
				return err
			}
			lib, err := app.Open(cmd.Context(), cfg, false)
			if errors.Is(err, store.ErrNoLibrary) {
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
