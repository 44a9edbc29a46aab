package cli

import (
	"cmp"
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
		Short:   "Harvest four bundled sample portals, search them, and serve the library",
		Long:    "The portals are invented and served on loopback. The library is temporary, unless --library or ACTA_LIBRARY names an empty one to keep.",
		Example: "  acta demo\n  acta demo --no-serve --library demo-library",
		Args:    cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error { return checkListen(listen) },
		RunE: func(cmd *cobra.Command, _ []string) error {
			sources, stop, err := app.StartDemo()
			if err != nil {
				return err
			}
			defer stop()
			cfg := &app.Config{Library: cmp.Or(a.libraryFlag, os.Getenv("ACTA_LIBRARY")), Sources: sources}
			var run libraryCommand = func(cmd *cobra.Command, _ []string, lib *app.Library) error {
				if err := runDemo(cmd, lib); err != nil || noServe {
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
	cmd.Flags().BoolVar(&noServe, "no-serve", false, "stop after the sample search")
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

func runDemo(cmd *cobra.Command, lib *app.Library) error {
	sources, err := lib.DemoSources(cmd.Context())
	if err != nil {
		return err
	}
	if err := harvest(cmd, lib, sources, app.HarvestOptions{}, false); err != nil {
		return err
	}
	for _, text := range app.DemoSearches {
		result, err := lib.Search(cmd.Context(), app.Query{Text: text, Limit: 2})
		if err != nil {
			return err
		}
		printLine(cmd.OutOrStdout(), "")
		printLine(cmd.OutOrStdout(), "$ acta search %s --limit 2", text)
		printHits(cmd.OutOrStdout(), result)
	}
	return nil
}
