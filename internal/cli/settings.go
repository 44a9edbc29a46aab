package cli

import (
	"cmp"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/library"
	"github.com/actalib/acta/internal/search"
)

// config reads the configuration that the flags name.
func (a *app) config() (*config.Config, error) {
	cfg, err := config.Load(a.configFlag)
	if err != nil {
		return nil, usageError{err}
	}
	cfg.Library = cmp.Or(a.libraryFlag, os.Getenv("ACTA_LIBRARY"), cfg.Library)
	return cfg, nil
}

// client returns a fetcher for URLs that the operator typed.
func client(cfg *config.Config, urls []string) (*fetch.Client, error) {
	return fetch.New(library.FetchOptions(cfg, urls))
}

// libraryCommand is the work of a command that needs a library.
type libraryCommand func(cmd *cobra.Command, args []string, lib *library.Library) error

// reading runs a command on a library that must exist.
func (a *app) reading(run libraryCommand) func(*cobra.Command, []string) error {
	return a.withLibrary(false, run)
}

// writing runs a command on a library that is made if need be.
func (a *app) writing(run libraryCommand) func(*cobra.Command, []string) error {
	return a.withLibrary(true, run)
}

func (a *app) withLibrary(create bool, run libraryCommand) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		cfg, err := a.config()
		if err != nil {
			return err
		}
		// A configured source is known before its first harvest.
		lib, err := library.Open(cmd.Context(), cfg, create || len(cfg.Sources) > 0)
		if err != nil {
			return err
		}
		err = run(cmd, args, lib)
		if errors.Is(err, library.ErrSource) || errors.Is(err, search.ErrQuery) {
			err = usageError{err}
		}
		return errors.Join(err, lib.Close())
	}
}
