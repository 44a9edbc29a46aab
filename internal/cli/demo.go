package cli

import (
	"cmp"
	"context"
	"io"
	"net"
	"os"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

func demoCommand(a *program) *cobra.Command {
	var (
		noServe bool
		listen  string
	)
	cmd := &cobra.Command{
		Use:     "demo",
		Short:   "Harvest four bundled sample portals, query them, and serve the library",
		Long:    "The portals are invented and served on loopback. The library is temporary, unless --library or ACTA_LIBRARY names an empty one to keep.\nOf acta.yaml it reads only allow_private, ca_certificates and mail.",
		Example: "  acta demo\n  acta demo --no-serve --library demo-library",
		Args:    cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error { return checkListen(listen) },
		RunE: func(cmd *cobra.Command, _ []string) error {
			own, err := a.config()
			if err != nil {
				return err
			}
			portals, stop, err := app.StartDemo()
			if err != nil {
				return err
			}
			defer stop()
			cfg := app.DemoConfig(own, cmp.Or(a.libraryFlag, os.Getenv("ACTA_LIBRARY")))
			var run libraryCommand = func(cmd *cobra.Command, _ []string, lib *app.Library) error {
				if err := runDemo(cmd, lib, portals); err != nil || noServe {
					return err
				}
				return serveDemo(cmd, lib, listen)
			}
			if cfg.Library == "" {
				return run.onTemporary(cmd, nil, cfg)
			}
			return run.on(cmd, nil, cfg, true)
		},
	}
	cmd.Flags().BoolVar(&noServe, "no-serve", false, "stop after the sample queries")
	cmd.Flags().StringVar(&listen, "listen", defaultListen, "the address to listen on; by default any free port serves when this one is taken")
	return cmd
}

func serveDemo(cmd *cobra.Command, lib *app.Library, listen string) error {
	listener, err := net.Listen("tcp", listen)
	if err != nil && listen == defaultListen {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return err
	}
	defer listener.Close()
	keys, err := lib.LoadKeys(cmd.Context(), true)
	if err != nil {
		return err
	}
	printLine(cmd.OutOrStdout(), "")
	if keys.Generated != "" {
		printLine(cmd.OutOrStdout(), "To add a source or correct a field, log in with the password %s", keys.Generated)
	}
	return serve(cmd, lib, keys, listener, listen)
}

func runDemo(cmd *cobra.Command, lib *app.Library, portals []app.Source) error {
	sources, err := lib.AddDemoSources(cmd.Context(), portals)
	if err != nil {
		return err
	}
	if err := harvest(cmd, lib, sources, app.HarvestOptions{}, false); err != nil {
		return err
	}
	return tour(cmd.Context(), cmd.OutOrStdout(), lib)
}

// tour shows some commands with their results.
func tour(ctx context.Context, out io.Writer, lib *app.Library) error {
	plan := app.DemoTour
	announce := func(command string) {
		printLine(out, "")
		printLine(out, "$ acta %s", command)
	}
	for _, text := range plan.Searches {
		result, err := lib.Search(ctx, app.Query{Text: text, Limit: 2})
		if err != nil {
			return err
		}
		announce("search " + text + " --limit 2")
		printHits(out, result)
	}

	difference, err := lib.DiffEditions(ctx, "", plan.Revised)
	if err != nil {
		return err
	}
	announce("diff " + plan.Revised)
	printDifference(out, difference)

	answers, err := lib.Ask(ctx, app.Query{Text: plan.Question, Limit: 1})
	if err != nil {
		return err
	}
	announce("ask '" + plan.Question + "' --limit 1")
	printAnswers(out, answers)

	comparison, err := lib.Compare(ctx, app.CompareRequest{Query: app.Query{Text: plan.Topic}, Questions: []string{plan.Matter}})
	if err != nil {
		return err
	}
	announce("compare " + plan.Topic + " --question " + plan.Matter)
	printMatrix(out, comparison)
	return nil
}
