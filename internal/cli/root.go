// Package cli is Acta's command line: one file per command, each of which
// parses flags, calls one function and prints.
package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

// commands holds the constructor of every command.
var commands = []func(*program) *cobra.Command{
	analyzeCommand,
	demoCommand,
	harvestCommand,
	serveCommand,
	searchCommand,
	askCommand,
	compareCommand,
	sparqlCommand,
	statusCommand,
	showCommand,
	diffCommand,
	explainCommand,
	exportCommand,
	importCommand,
	refineCommand,
	indexCommand,
	sourceCommand,
	retireCommand,
	mcpCommand,
	workerCommand,
	copyCommand,
	backupCommand,
	doctorCommand,
	versionCommand,
	extractCommand,
	xmlCommand,
	rulesCommand,
}

// program holds the flags that every command shares.
type program struct {
	libraryFlag string
	configFlag  string
}

// Main runs the command line and returns the exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second Ctrl-C ends the process at once, but timeout and sudo may deliver one signal twice.
	context.AfterFunc(ctx, func() { time.AfterFunc(300*time.Millisecond, stop) })
	// A closed pipe becomes a failed write, so that child processes and temporary files are cleaned up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, cancel := context.WithCancel(app.WithRole(ctx, app.Administrator)) // whoever runs a command has the library's files
	defer cancel()

	slog.SetDefault(slog.New(slog.NewTextHandler(stderr, nil)))
	var a program
	running := false
	root := &cobra.Command{
		Use:           "acta",
		Short:         "Turn government, institution and news portals into a searchable library",
		Example:       "  acta demo\n  acta harvest https://example.org/news/\n  acta search housing",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
			running = err == nil
			paceCollector()
			return err
		},
	}
	root.PersistentFlags().StringVar(&a.libraryFlag, "library", "", "library folder or postgres:// URL (default $ACTA_LIBRARY, then acta.yaml, then ./library)")
	root.PersistentFlags().StringVar(&a.configFlag, "config", "", "configuration file (default ./acta.yaml when it exists)")
	for _, command := range commands {
		root.AddCommand(command(&a))
	}
	root.SetArgs(args)
	root.SetIn(stdin)
	out := newOutput(stdout, cancel)
	root.SetOut(out)
	root.SetErr(stderr)

	cmd, err := root.ExecuteContextC(ctx)
	switch err = cmp.Or(out.err, err); {
	case err == nil:
		return 0
	case errors.Is(out.err, syscall.EPIPE): // the reader has seen enough
		return 128 + int(syscall.SIGPIPE)
	case !running && out.err == nil:
		printFailure(stderr, err, "Run '"+cmd.CommandPath()+" --help' for usage.")
		return 2
	}
	printFailure(stderr, err, advice(err))
	return exitStatus(err)
}
