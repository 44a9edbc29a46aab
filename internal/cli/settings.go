package cli

import (
	"cmp"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/store"
)

// config reads the configuration that the flags name.
func (a *program) config() (*config.Config, error) {
	cfg, err := config.Load(a.configFlag)
	if err != nil {
		return nil, usageError{err}
	}
	cfg.Library = cmp.Or(a.libraryFlag, os.Getenv("ACTA_LIBRARY"), cfg.Library)
	if err := app.CheckLocation(cfg.Library); err != nil {
		return nil, usageError{err}
	}
	return cfg, nil
}

// client returns a fetcher for URLs that the operator typed.
func client(cfg *config.Config, urls []string) (*fetch.Client, error) {
	return fetch.New(app.FetchOptions(cfg, urls))
}

// libraryCommand is the work of a command that needs a library.
type libraryCommand func(cmd *cobra.Command, args []string, lib *app.Library) error

// reading runs a command on a library that must exist.
func (a *program) reading(run libraryCommand) func(*cobra.Command, []string) error {
	return a.configured(func(cmd *cobra.Command, args []string, cfg *config.Config) error {
		return run.on(cmd, args, cfg, false)
	})
}

// writing runs a command on a library that is made if need be.
func (a *program) writing(run libraryCommand) func(*cobra.Command, []string) error {
	return a.configured(func(cmd *cobra.Command, args []string, cfg *config.Config) error {
		return run.on(cmd, args, cfg, true)
	})
}

// looking is reading, but takes a new database, or configured sources that await their first harvest, for an empty library.
func (a *program) looking(run libraryCommand) func(*cobra.Command, []string) error {
	return a.configured(func(cmd *cobra.Command, args []string, cfg *config.Config) error {
		err := run.on(cmd, args, cfg, false)
		if !errors.Is(err, store.ErrNoLibrary) || len(cfg.Sources) == 0 && !store.IsPostgres(cfg.Library) {
			return err
		}
		printLine(cmd.ErrOrStderr(), "There is no library in %s yet; 'acta harvest' makes it.", app.Place(cfg))
		return run.onTemporary(cmd, args, cfg)
	})
}

func (a *program) configured(run func(*cobra.Command, []string, *config.Config) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		cfg, err := a.config()
		if err != nil {
			return err
		}
		return run(cmd, args, cfg)
	}
}

func (run libraryCommand) on(cmd *cobra.Command, args []string, cfg *config.Config, create bool) error {
	lib, err := app.Open(cmd.Context(), cfg, create)
	if err != nil {
		return err
	}
	return errors.Join(run(cmd, args, lib), lib.Close())
}

// onTemporary runs a command on a new library that ends with it.
func (run libraryCommand) onTemporary(cmd *cobra.Command, args []string, cfg *config.Config) (err error) {
	if cfg.Library, err = os.MkdirTemp("", "acta-"+cmd.Name()+"-"); err != nil {
		return err
	}
	defer os.RemoveAll(cfg.Library)
	return run.on(cmd, args, cfg, true)
}
