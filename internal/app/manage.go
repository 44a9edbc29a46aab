package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/actalib/acta/internal/cause"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

// Setting is a key of a source in acta.yaml, with its value as it is typed.
type Setting = source.Setting

var errNameTaken = cause.NameTaken.Errorf("that name is taken by another %w", ErrSource)

// managed returns a source that an administrator may change. One in the configuration would be changed back.
func (l *Library) managed(ctx context.Context, name string) (*source.Source, error) {
	src, err := l.sourceNamed(ctx, name)
	if err == nil && l.isConfigured(name) {
		return nil, cause.Configured.Errorf("%w %q is defined in the configuration; change it there", ErrSource, name)
	}
	return src, err
}

func (l *Library) isConfigured(name string) bool { return indexOf(l.Config.Sources, name) >= 0 }

// sourceNamed returns a source to an administrator.
func (l *Library) sourceNamed(ctx context.Context, name string) (*source.Source, error) {
	if err := requireAdministrator(ctx); err != nil {
		return nil, err
	}
	known, err := l.Sources(ctx)
	if err != nil {
		return nil, err
	}
	at, err := find(known, name)
	if err != nil {
		return nil, err
	}
	return &known[at], nil
}

// SourceDescription is a source's state with the keys that are set for it.
type SourceDescription struct {
	SourceStatus
	Settings []Setting `json:"settings"`
}

// DescribeSource returns a source's state and settings to an administrator.
func (l *Library) DescribeSource(ctx context.Context, name string) (SourceDescription, error) {
	src, err := l.sourceNamed(ctx, name)
	if err != nil {
		return SourceDescription{}, err
	}
	status, err := l.Status(ctx, *src, 1)
	return SourceDescription{status, src.Settings()}, err
}

// SetSource changes some of a source's keys, and refines its documents again if they depend on those.
func (l *Library) SetSource(ctx context.Context, name string, settings []Setting) error {
	src, err := l.withSettings(ctx, name, settings, false)
	if err != nil {
		return err
	}
	if err := l.Store.SaveSources(ctx, src); err != nil {
		return err
	}
	return l.applySettings(ctx, *src)
}

// withSettings returns a source with all the settings, unsaved. A visitor's may name no file, and open no private address.
func (l *Library) withSettings(ctx context.Context, name string, settings []Setting, fromWeb bool) (*source.Source, error) {
	src, err := l.managed(ctx, name)
	if err != nil {
		return nil, err
	}
	before := *src
	if err := change(src, settings, fromWeb); err != nil {
		return nil, fmt.Errorf("%w %q: %w", ErrSource, name, err)
	}
	hasMoved := !slices.Equal(before.Start, src.Start) || !slices.Equal(before.Hosts, src.Hosts)
	if fromWeb && hasMoved {
		src.FromWeb = true
		if maps.Equal(before.Headers, src.Headers) {
			src.Headers = nil // they are secret, and were meant for other addresses
		}
	}
	return src, nil
}

func change(src *source.Source, settings []Setting, fromWeb bool) error {
	hadStart := len(src.Start) > 0
	for _, s := range settings {
		key := strings.ToLower(strings.TrimSpace(s.Key))
		switch {
		case key == "name":
			return errors.New("rename it to change its name")
		case key == "rules" && fromWeb:
			return errors.New("rules names a file of the server; set it with 'acta source set'")
		}
		if err := src.Set(key, s.Value); err != nil {
			return err
		}
		if key == "rules" {
			src.RulesText = ""
			if err := src.LoadRules(); err != nil {
				return err
			}
		}
	}
	if !hadStart && len(src.Start) == 0 {
		return src.NormalizeKeys()
	}
	src.Removed = false
	return src.Normalize()
}

func (l *Library) applySettings(ctx context.Context, src source.Source) error {
	intake, err := l.Intake(ctx)
	if err != nil {
		return err
	}
	defer l.indexWhatWasWritten(ctx)
	return intake.CatchUp(ctx, src)
}

// PauseSource stops a source's harvests, the running one included, or lets them go on.
func (l *Library) PauseSource(ctx context.Context, name string, paused bool) error {
	src, err := l.sourceNamed(ctx, name)
	if err != nil {
		return err
	}
	if len(src.Start) == 0 {
		return fmt.Errorf("%w %q has no address, so it is not harvested; set start to give it one", ErrSource, name)
	}
	src.Paused = paused
	if err := l.Store.SaveSources(ctx, src); err != nil || !paused {
		return err
	}
	return l.cancelHarvest(ctx, src.ID)
}

func (l *Library) cancelHarvest(ctx context.Context, sourceID string) error {
	harvester, err := l.Harvester(ctx)
	if err != nil {
		return err
	}
	return harvester.Cancel(ctx, sourceID)
}

// RenameSource gives a source, and its documents, another name.
func (l *Library) RenameSource(ctx context.Context, name, newName string) error {
	src, err := l.managed(ctx, name)
	newName = strings.TrimSpace(newName)
	if err != nil || newName == name {
		return err
	}
	if newName == "" {
		return cause.NoName.Errorf("a %w needs a name", ErrSource)
	}
	_, err = l.Store.SourceNamed(ctx, newName)
	if !errors.Is(err, ErrNotFound) {
		return cmp.Or(err, fmt.Errorf("%q: %w", newName, errNameTaken))
	}
	src.Name = newName
	if err := l.Store.RenameSource(ctx, src); err != nil {
		return err
	}
	if err := l.alerts().FollowRename(ctx, name, newName); err != nil {
		return err
	}
	defer l.indexWhatWasWritten(ctx)
	return l.Settle(ctx)
}

// claimName returns the name under which an address is added, which may be empty for the usual one.
// An address belongs to one source, or its documents would count under the regions of both. So a source
// that was removed without its documents comes back, under the name that is wanted.
func (l *Library) claimName(ctx context.Context, start, wanted string) (string, error) {
	known, err := l.Sources(ctx)
	if err != nil {
		return "", err
	}
	if at := indexOf(known, wanted); at >= 0 {
		if len(known[at].Start) > 0 && !slices.Contains(known[at].Start, start) {
			return "", fmt.Errorf("%q: %w", wanted, errNameTaken)
		}
		return wanted, nil
	}
	for _, src := range known {
		if !slices.Contains(src.Start, start) {
			continue
		}
		if wanted == "" {
			return src.Name, nil
		}
		return "", cause.AddressTaken.Errorf("the %w %q has that address; change or rename it", ErrSource, src.Name)
	}
	former, err := l.formerSourceAt(ctx, known, start)
	if err != nil || former == "" {
		return wanted, err
	}
	name := cmp.Or(wanted, former)
	return name, l.RenameSource(ctx, former, name)
}

// formerSourceAt returns the name of a source that started at an address before it was removed or retired, or "".
func (l *Library) formerSourceAt(ctx context.Context, known []source.Source, start string) (string, error) {
	for _, src := range known {
		if len(src.Start) > 0 {
			continue
		}
		task, err := l.Store.Task(ctx, src.ID, start)
		if err != nil {
			return "", err
		}
		if task != nil && task.Request.From == "" {
			return src.Name, nil
		}
	}
	return "", nil
}

// RemoveSource stops a source for good. Its documents stay under its name, unless they are to go too; it returns how many went.
func (l *Library) RemoveSource(ctx context.Context, name string, withDocuments bool) (int, error) {
	src, err := l.managed(ctx, name)
	if err != nil {
		return 0, err
	}
	src.Start, src.Headers, src.Paused, src.Removed = nil, nil, false, true
	if err := errors.Join(l.Store.SaveSources(ctx, src), l.cancelHarvest(ctx, src.ID)); err != nil || !withDocuments {
		return 0, err
	}
	// With its tasks gone, a page that is still being fetched can no longer be stored.
	if err := l.Store.Write(ctx, func(ctx context.Context, tx *store.Tx) error { return tx.ForgetFrontier(ctx, src.ID) }); err != nil {
		return 0, err
	}
	defer l.indexWhatWasWritten(ctx)
	withdrawn, err := l.documents().Withdraw(ctx, src.ID)
	if err != nil {
		return withdrawn, err
	}
	if err := l.Store.EraseOrigins(ctx, src.ID); err != nil {
		return withdrawn, err
	}
	return withdrawn, l.Store.ForgetSource(ctx, src.ID)
}

// SourceSettings returns to an administrator the keys that are set for a source.
func (l *Library) SourceSettings(ctx context.Context, name string) ([]Setting, error) {
	src, err := l.sourceNamed(ctx, name)
	if err != nil {
		return nil, err
	}
	return src.Settings(), nil
}

// OptionalSteps lists the refinery's steps that a source can skip.
var OptionalSteps = source.OptionalSteps
