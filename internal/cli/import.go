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
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/refine"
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
			if summary[refine.New]+summary[refine.Changed]+summary[refine.Unchanged]+summary[refine.Duplicate]+summary[refine.Excluded] == 0 {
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

func printSummary(out io.Writer, s intake.Summary) {
	printLine(out, "%d new, %d changed, %d unchanged, %d duplicates, %d excluded, %d failed",
		s[refine.New], s[refine.Changed], s[refine.Unchanged], s[refine.Duplicate], s[refine.Excluded], s[refine.Failed])
}
