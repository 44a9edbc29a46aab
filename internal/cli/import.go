package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

func importCommand(a *program) *cobra.Command {
	var request app.ImportRequest
	cmd := &cobra.Command{
		Use:   "import PATH…",
		Short: "Take documents in from files, folders, archives, tables, JSON lines or WARC",
		Example: "  acta import ~/Documents/policies\n" +
			"  acta import old-library.jsonl.gz\n" +
			"  acta import policies.csv --source archive --region 成都 --charset gbk",
		Args: cobra.MinimumNArgs(1),
		PreRunE: func(_ *cobra.Command, paths []string) error {
			return cmp.Or(checkCharset(request.Charset), anyExists(paths))
		},
		RunE: a.writing(func(cmd *cobra.Command, paths []string, lib *app.Library) error {
			display := newImportDisplay(cmd.ErrOrStderr())
			request.Paths = paths
			request.Failed, request.Skipped, request.Progress = display.fail, display.skip, display.count
			summary, err := lib.Import(cmd.Context(), request)
			display.end()
			printSummary(cmd.OutOrStdout(), summary)
			return cmp.Or(err, shortfall(summary))
		}),
	}
	cmd.Flags().StringVar(&request.Source, "source", "", `the source of rows that name none (default "import", or "import-REGION")`)
	cmd.Flags().StringVar(&request.Region, "region", "", "the region of rows that name none")
	addCharsetFlag(cmd, &request.Charset)
	return cmd
}

func addCharsetFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().StringVar(name, "charset", "", "the charset of text that is not UTF-8 and names none, such as gbk or windows-1251")
}

func checkCharset(name string) error {
	if err := app.CheckCharset(name); err != nil {
		return usagef("--charset: %v", err)
	}
	return nil
}

// shortfall is the error of an import in which most rows failed, or nothing went in.
func shortfall(s app.Summary) error {
	taken := s[app.New] + s[app.Changed] + s[app.Unchanged] + s[app.Duplicate] + s[app.Excluded]
	switch {
	case taken == 0:
		return errors.New("no document was imported")
	case s[app.Failed] > taken:
		return fmt.Errorf("%d of %d could not be imported; mend them and import again", s[app.Failed], s[app.Failed]+taken)
	}
	return nil
}

// importDisplay shows an import's faults and progress: on a terminal in one line that is rewritten, and otherwise as log lines.
type importDisplay struct {
	out        io.Writer
	isTerminal bool

	mu      sync.Mutex
	read    int
	skipped []string
	shownAt time.Time
}

func newImportDisplay(out io.Writer) *importDisplay {
	return &importDisplay{out: out, isTerminal: isTerminal(out), shownAt: time.Now()}
}

func (d *importDisplay) count() {
	const terminalPeriod, logPeriod = 200 * time.Millisecond, 10 * time.Second
	d.mu.Lock()
	defer d.mu.Unlock()
	d.read++
	switch waited := time.Since(d.shownAt); {
	case d.isTerminal && waited > terminalPeriod:
		fmt.Fprintf(d.out, "\r%d read", d.read)
	case waited > logPeriod:
		slog.Info("importing", "read", d.read)
	default:
		return
	}
	d.shownAt = time.Now()
}

func (d *importDisplay) clear() {
	if d.isTerminal {
		fmt.Fprint(d.out, "\r\x1b[K")
	}
}

func (d *importDisplay) fail(place string, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.clear()
	reportFailure(d.out)(place, err)
}

func (d *importDisplay) skip(place string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.skipped = append(d.skipped, place)
}

func (d *importDisplay) end() {
	const maxNamed = 10
	d.clear()
	for _, place := range d.skipped[:min(len(d.skipped), maxNamed)] {
		printLine(d.out, "%s: skipped, as it is no document that Acta reads", place)
	}
	if len(d.skipped) > maxNamed {
		printLine(d.out, "%d more were skipped", len(d.skipped)-maxNamed)
	}
}

// anyExists keeps a mistyped name from making an empty library.
func anyExists(files []string) (err error) {
	for _, file := range files {
		_, err = os.Stat(file)
		if err == nil {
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
