package cli

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

func exportCommand(a *program) *cobra.Command {
	var formatName, output, target string
	cmd := &cobra.Command{
		Use:     "export [QUERY]",
		Short:   "Write the library's documents, gone ones included",
		Example: "  acta export > library.jsonl\n  acta export 养老 --year 2024 --output elderly-care.xlsx\n  acta export --to mysql://acta@db.example.org/policies",
	}
	queryOf := queryFlags(cmd)
	var format app.Format
	cmd.PreRunE = func(*cobra.Command, []string) (err error) {
		format, err = formatFor(formatName, output)
		if err != nil {
			return usageError{err}
		}
		return nil
	}
	cmd.RunE = a.reading(func(cmd *cobra.Command, args []string, lib *app.Library) error {
		if target != "" {
			return syncTarget(cmd, lib, target, queryOf(args))
		}
		if err := checkFilters(cmd, lib, queryOf(args)); err != nil {
			return err
		}
		return writeOutput(cmd, output, func(out io.Writer) error { return lib.Export(cmd.Context(), out, format, queryOf(args)) })
	})
	cmd.Flags().StringVar(&formatName, "format", "", strings.Join(app.FormatNames(), ", ")+" (default: by the output's extension, else jsonl)")
	cmd.Flags().StringVarP(&output, "output", "o", "", "the file to write, gzipped if it ends in .gz (default: standard output)")
	cmd.Flags().StringVar(&target, "to", "", "keep a MySQL database (mysql://user@host/database) or a SPARQL store in step")
	complete(cmd, "format", app.FormatNames()...)
	cmd.MarkFlagsMutuallyExclusive("to", "output")
	return cmd
}

// syncTarget keeps a target in step. A mistyped filter would empty it, so that is refused.
func syncTarget(cmd *cobra.Command, lib *app.Library, target string, query app.Query) error {
	if err := lib.CheckFilters(cmd.Context(), query); errors.Is(err, app.ErrUnused) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	synced, err := lib.Sync(cmd.Context(), target, query)
	if err == nil || synced != (app.Synced{}) {
		printLine(cmd.OutOrStdout(), "%d documents written, %d removed", synced.Written, synced.Removed)
	}
	return err
}

func formatFor(name, output string) (app.Format, error) {
	if name != "" {
		return app.FormatNamed(name)
	}
	output, _ = withoutGzip(output)
	return app.FormatOfFile(output)
}
