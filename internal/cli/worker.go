package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

func workerCommand(a *program) *cobra.Command {
	var options app.WorkerOptions
	cmd := &cobra.Command{
		Use:     "worker",
		Short:   "Take jobs from a PostgreSQL library",
		Example: "  acta worker --library postgres://acta@db.example.org/acta\n  acta worker --queues render,ocr",
		Args:    cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error {
			for _, queue := range options.Queues {
				if !slices.Contains(app.Queues, queue) {
					return usagef("no queue is called %q; choose among %s", queue, strings.Join(app.Queues, ", "))
				}
			}
			if options.Concurrency < 1 {
				return usagef("--concurrency must be 1 or more")
			}
			return nil
		},
	}
	var run libraryCommand = func(cmd *cobra.Command, _ []string, lib *app.Library) error {
		return lib.Work(cmd.Context(), options)
	}
	cmd.RunE = a.configured(func(cmd *cobra.Command, args []string, cfg *app.Config) error {
		if !app.IsShared(cfg) {
			return app.ErrEmbedded
		}
		return run.on(cmd, args, cfg, true)
	})
	cmd.Flags().StringSliceVar(&options.Queues, "queues", app.Queues, "the queues to take jobs from")
	complete(cmd, "queues", app.Queues...)
	cmd.Flags().IntVar(&options.Concurrency, "concurrency", 64, "how many hosts to work on at once")
	return cmd
}
