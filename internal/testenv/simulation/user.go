package simulation

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/app"
	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/search"
)

// user has a library with one source, under default settings.
type user struct {
	binary, settings string
}

func newUser(binary, folder, start string) (*user, error) {
	u := &user{binary, filepath.Join(folder, "acta.yaml")}
	settings := fmt.Sprintf("library: %q\ntriplestore: none\nsources:\n  - {name: portal, start: %q}\n", filepath.Join(folder, "library"), start)
	return u, os.WriteFile(u.settings, []byte(settings), 0o600)
}

func (u *user) open(ctx context.Context) (*app.Library, error) {
	settings, err := config.Load(u.settings)
	if err != nil {
		return nil, err
	}
	return app.Open(ctx, settings, true)
}

func (u *user) harvest(ctx context.Context) (_ harvest.Report, err error) {
	library, err := u.open(ctx)
	if err != nil {
		return harvest.Report{}, err
	}
	defer func() { err = errors.Join(err, library.Close()) }()
	sources, err := library.Select(ctx, app.Selection{})
	if err != nil {
		return harvest.Report{}, err
	}
	reports, err := library.Harvest(ctx, sources, harvest.Options{}, nil)
	if err != nil {
		return harvest.Report{}, err
	}
	return reports[0], nil
}

// harvestUntilKilled runs the binary, after it has handed over the means to kill it.
func (u *user) harvestUntilKilled(ctx context.Context, arm func(kill func())) error {
	ctx, kill := context.WithCancel(ctx)
	defer kill()
	arm(kill)
	err := exec.CommandContext(ctx, u.binary, "harvest", "--config", u.settings).Run()
	if _, hasRun := errors.AsType[*exec.ExitError](err); hasRun || ctx.Err() != nil {
		return nil
	}
	return err
}

func (u *user) documents(ctx context.Context) (documents []document.Document, err error) {
	library, err := u.open(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, library.Close()) }()
	format, err := app.FormatNamed("jsonl")
	if err != nil {
		return nil, err
	}
	var lines bytes.Buffer
	if err := library.Export(ctx, &lines, format, search.Query{}); err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(&lines); decoder.More(); {
		var d document.Document
		if err := decoder.Decode(&d); err != nil {
			return nil, err
		}
		documents = append(documents, d)
	}
	return documents, nil
}
