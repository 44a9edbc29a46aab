package cli

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/crawl"
	"github.com/actalib/acta/internal/demo"
	"github.com/actalib/acta/internal/library"
	"github.com/actalib/acta/internal/search"
)

func demoCommand(a *app) *cobra.Command {
	var noServe bool
	cmd := &cobra.Command{
		Use:     "demo",
		Short:   "Harvest four bundled sample portals, search them, and serve the library",
		Long:    "The portals are invented and served on loopback. The library is temporary, unless --library or ACTA_LIBRARY names an empty one to keep.",
		Example: "  acta demo\n  acta demo --no-serve --library demo-library",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			portals, err := demo.Start()
			if err != nil {
				return err
			}
			defer portals.Close()
			cfg := &config.Config{Library: cmp.Or(a.libraryFlag, os.Getenv("ACTA_LIBRARY")), Sources: portals.Sources}
			if cfg.Library == "" {
				if cfg.Library, err = os.MkdirTemp("", "acta-demo-"); err != nil {
					return err
				}
				defer os.RemoveAll(cfg.Library)
			}
			lib, err := library.Open(cmd.Context(), cfg, true)
			if err != nil {
				return err
			}
			return errors.Join(runDemo(cmd, lib), lib.Close())
		},
	}
	cmd.Flags().BoolVar(&noServe, "no-serve", false, "stop after the sample search")
	return cmd
}

func runDemo(cmd *cobra.Command, lib *library.Library) error {
	known, err := lib.Store.Sources(cmd.Context())
	if err != nil {
		return err
	}
	if slices.ContainsFunc(known, func(s config.Source) bool { return !strings.HasPrefix(s.Name, demo.Prefix) }) {
		return usagef("that library holds real sources, and the demo's documents are invented; name an empty folder with --library")
	}
	sources, err := lib.Sources(cmd.Context())
	if err != nil {
		return err
	}
	if err := harvest(cmd, lib, sources, crawl.Options{}, false); err != nil {
		return err
	}
	for _, text := range demo.Searches {
		result, err := lib.Search.Search(cmd.Context(), search.Query{Text: text, Limit: 2})
		if err != nil {
			return err
		}
		printLine(cmd.OutOrStdout(), "")
		printLine(cmd.OutOrStdout(), "$ acta search %s --limit 2", text)
		printHits(cmd.OutOrStdout(), result)
	}
	return nil
}
