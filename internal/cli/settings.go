package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

// config reads the configuration that the flags name.
func (a *program) config() (*app.Config, error) {
	cfg, err := app.LoadConfig(a.configFlag, a.libraryFlag)
	if err != nil {
		return nil, usageError{err}
	}
	return cfg, nil
}

// inputs returns a reader of the files and URLs that the operator typed.
func (a *program) inputs(args []string, rulesPath string) (*app.Inputs, error) {
	cfg, err := a.config()
	if err != nil {
		return nil, err
	}
	return app.OpenInputs(cfg, args, rulesPath)
}

// libraryCommand is the work of a command that needs a library.
type libraryCommand func(cmd *cobra.Command, args []string, lib *app.Library) error

// reading runs a command on a library that must exist.
func (a *program) reading(run libraryCommand) func(*cobra.Command, []string) error {
	return a.configured(func(cmd *cobra.Command, args []string, cfg *app.Config) error {
		return run.on(cmd, args, cfg, false)
	})
}

// writing runs a command on a library that is made if need be.
func (a *program) writing(run libraryCommand) func(*cobra.Command, []string) error {
	return a.configured(func(cmd *cobra.Command, args []string, cfg *app.Config) error {
		return run.on(cmd, args, cfg, true)
	})
}

// looking is reading, but takes a new database, or configured sources that await their first harvest, for an empty library.
func (a *program) looking(run libraryCommand) func(*cobra.Command, []string) error {
	return a.configured(func(cmd *cobra.Command, args []string, cfg *app.Config) error {
		err := run.on(cmd, args, cfg, false)
		if !errors.Is(err, app.ErrNoLibrary) || len(cfg.Sources) == 0 && !app.IsShared(cfg) {
			return err
		}
		printLine(cmd.ErrOrStderr(), "There is no library in %s yet; 'acta harvest' makes it.", app.Place(cfg))
		return run.onTemporary(cmd, args, cfg)
	})
}

func (a *program) configured(run func(*cobra.Command, []string, *app.Config) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		cfg, err := a.config()
		if err != nil {
			return err
		}
		return run(cmd, args, cfg)
	}
}

// onlyCounts is the annotation of a command that reads no document.
const onlyCounts = "only counts"

func (run libraryCommand) on(cmd *cobra.Command, args []string, cfg *app.Config, create bool) error {
	open := app.Open
	if _, found := cmd.Annotations[onlyCounts]; found {
		open = app.OpenToCount
	}
	lib, err := open(cmd.Context(), cfg, create)
	if err != nil {
		return err
	}
	return errors.Join(run(cmd, args, lib), lib.Close())
}

// onTemporary runs a command on a new library that ends with it.
func (run libraryCommand) onTemporary(cmd *cobra.Command, args []string, cfg *app.Config) (err error) {
	cfg.Library, err = os.MkdirTemp("", "acta-"+cmd.Name()+"-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(cfg.Library)
	return run.on(cmd, args, cfg, true)
}
