package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

// ErrSource marks a source that is unknown or cannot be made as asked.
var ErrSource = errors.New("source")

// Sources remembers those of the configuration, and returns all that the library knows.
func (l *Library) Sources(ctx context.Context) ([]config.Source, error) {
	known, err := l.Store.Sources(ctx)
	if err != nil {
		return nil, err
	}
	changed := slices.DeleteFunc(slices.Clone(l.Config.Sources), func(source config.Source) bool {
		return slices.ContainsFunc(known, func(other config.Source) bool { return reflect.DeepEqual(source, other) })
	})
	if len(changed) == 0 {
		return known, nil
	}
	if err := l.Store.SaveSources(ctx, changed...); err != nil {
		return nil, err
	}
	return l.Store.Sources(ctx)
}

// Selection says which sources a command is about.
type Selection struct {
	// URLs become remembered sources: one each, or all the one that Name gives.
	URLs []string
	// Name alone picks a known source. With neither, every known source is meant.
	Name string
	// Region, when set, is remembered for the selected sources.
	Region string
	// FromWeb marks new sources as not the operator's.
	FromWeb bool
}

// Select returns the selected sources, remembering what is new.
func (l *Library) Select(ctx context.Context, selection Selection) ([]config.Source, error) {
	known, err := l.Sources(ctx)
	if err != nil {
		return nil, err
	}
	named := func(name string) int {
		return slices.IndexFunc(known, func(s config.Source) bool { return s.Name == name })
	}
	var chosen []int
	for _, url := range selection.URLs {
		start, err := weburl.Canonical(url)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrSource, err)
		}
		name := selection.Name
		at := slices.IndexFunc(known, func(s config.Source) bool { return slices.Contains(s.Start, start) && (name == "" || s.Name == name) })
		if at < 0 {
			if name == "" {
				if name = config.NameFor(start); named(name) >= 0 && len(known[named(name)].Start) > 0 {
					name += "-" + store.PublicID(start)[:6]
				}
			}
			if slices.ContainsFunc(l.Config.Sources, func(s config.Source) bool { return s.Name == name }) {
				return nil, fmt.Errorf("%w %q is defined in the configuration; add %s to its start list there", ErrSource, name, start)
			}
			if at = named(name); at < 0 {
				at, known = len(known), append(known, config.Source{Name: name})
			}
			// One URL from the web is enough to close private addresses to the whole source.
			known[at].Start, known[at].FromWeb = append(known[at].Start, start), known[at].FromWeb || selection.FromWeb
		}
		chosen = append(chosen, at)
	}
	if len(selection.URLs) == 0 {
		if selection.Name == "" {
			return known, nil
		}
		if chosen = []int{named(selection.Name)}; chosen[0] < 0 {
			return nil, fmt.Errorf("%w %q is not known; 'acta status' lists those that are", ErrSource, selection.Name)
		}
	}
	slices.Sort(chosen)
	var sources []config.Source
	for _, at := range slices.Compact(chosen) {
		source := known[at]
		source.Region = cmp.Or(selection.Region, source.Region)
		if len(source.Start) > 0 {
			if err := source.Settle(); err != nil {
				return nil, fmt.Errorf("%w %q: %w", ErrSource, source.Name, err)
			}
		}
		sources = append(sources, source)
	}
	return sources, l.Store.SaveSources(ctx, sources...)
}

// Retire stops harvesting a source. Its documents stay.
func (l *Library) Retire(ctx context.Context, name string) error {
	if slices.ContainsFunc(l.Config.Sources, func(s config.Source) bool { return s.Name == name }) {
		return fmt.Errorf("%w %q is defined in the configuration; remove it there first", ErrSource, name)
	}
	sources, err := l.Select(ctx, Selection{Name: name})
	if err != nil {
		return err
	}
	sources[0].Start = nil
	return l.Store.SaveSources(ctx, sources[0])
}
