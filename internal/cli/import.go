package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

func importCommand(a *program) *cobra.Command {
	var source, region string
	cmd := &cobra.Command{
		Use:     "import FILE…",
		Short:   "Take documents in from JSON lines, CSV, XLSX or WARC",
		Example: "  acta import old-library.jsonl.gz\n  acta import policies.xlsx --source archive --region 成都",
		Args:    cobra.MinimumNArgs(1),
		PreRunE: func(_ *cobra.Command, files []string) error { return anyExists(files) },
		RunE: a.writing(func(cmd *cobra.Command, files []string, lib *app.Library) error {
			summary, err := lib.Import(cmd.Context(), files, source, region, reportFailure(cmd.ErrOrStderr()))
			printSummary(cmd.OutOrStdout(), summary)
			if summary[app.New]+summary[app.Changed]+summary[app.Unchanged]+summary[app.Duplicate]+summary[app.Excluded] == 0 {
				return cmp.Or(err, errors.New("no document was imported"))
			}
			return err
		}),
	}
	cmd.Flags().StringVar(&source, "source", "", `the source of rows that name none (default "import", or "import-REGION")`)
	cmd.Flags().StringVar(&region, "region", "", "the region of rows that name none")
	return cmd
}

// anyExists keeps a mistyped name from making an empty library.
func anyExists(files []string) (err error) {
	for _, file := range files {
		if _, err = os.Stat(file); err == nil {
			break
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: no such file; name a file on this machine, or fetch a URL with 'acta harvest'", strings.Join(files, ", "))
	}
	return err
}

func reportFailure(stderr io.Writer) func(place string, err error) {
	return func(place string, err error) { printLine(stderr, "%s: %v", place, err) }
}

func printSummary(out io.Writer, s app.Summary) {
	printLine(out, "%d new, %d changed, %d unchanged, %d duplicates, %d excluded, %d failed",
		s[app.New], s[app.Changed], s[app.Unchanged], s[app.Duplicate], s[app.Excluded], s[app.Failed])
}
