package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/actalib/acta/internal/cause"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/setting"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/weburl"
)

// ErrSource marks a source that is unknown or cannot be made as asked.
var ErrSource = errors.New("source")

// known returns the remembered sources, by name, with those of the configuration in their place.
// It also names the configured ones that the library has yet to remember as they are.
func (l *Library) known(ctx context.Context) (all []source.Source, changed []string, err error) {
	all, err = l.Store.Sources(ctx)
	if err != nil {
		return nil, nil, err
	}
	for _, src := range l.Config.Sources {
		at, found := slices.BinarySearchFunc(all, src.Name, func(s source.Source, name string) int { return cmp.Compare(s.Name, name) })
		if !found {
			all = slices.Insert(all, at, source.Source{})
		}
		src.ID, src.Paused = all[at].ID, all[at].Paused
		if !reflect.DeepEqual(all[at], src) {
			all[at], changed = src, append(changed, src.Name)
		}
	}
	return all, changed, nil
}

// Sources remembers those of the configuration, and returns all that the library knows.
func (l *Library) Sources(ctx context.Context) ([]source.Source, error) {
	all, changed, err := l.known(ctx)
	if err != nil || len(changed) == 0 {
		return all, err
	}
	var unsaved []*source.Source
	for _, name := range changed {
		unsaved = append(unsaved, &all[indexOf(all, name)])
	}
	return all, l.Store.SaveSources(ctx, unsaved...)
}

func indexOf(sources []source.Source, name string) int {
	return slices.IndexFunc(sources, func(s source.Source) bool { return s.Name == name })
}

// find is indexOf for a name that must be known.
func find(sources []source.Source, name string) (int, error) {
	at := indexOf(sources, name)
	if at < 0 {
		return 0, fmt.Errorf("%w %q is not known; 'acta source list' shows those that are", ErrSource, name)
	}
	return at, nil
}

// Selection says which sources a command is about.
type Selection struct {
	// URLs become remembered sources: one each, or all the one that Name gives.
	URLs []string
	// Name alone picks a known source. With neither, every known source is meant.
	Name string
	// Region, when set, is remembered for the selected sources. So is Since, for those that URLs or Name select.
	Region, Since string
	// FromWeb marks new sources as not the operator's.
	FromWeb bool
}

// Check refuses a selection that no library could follow.
func (s Selection) Check() error {
	if s.Region != "" && len(s.URLs) == 0 && s.Name == "" {
		return fmt.Errorf("--region labels one %w: give its URL or --source too", ErrSource)
	}
	for _, url := range s.URLs {
		if _, err := weburl.Canonical(url); err != nil {
			return cause.BadAddress.Errorf("%w: %w", ErrSource, err)
		}
	}
	return nil
}

// Select returns the selected sources, remembering what is new.
func (l *Library) Select(ctx context.Context, selection Selection) ([]source.Source, error) {
	if err := selection.Check(); err != nil {
		return nil, err
	}
	known, err := l.Sources(ctx)
	if err != nil || len(selection.URLs) == 0 && selection.Name == "" {
		return known, err
	}
	chosen := make([]int, max(len(selection.URLs), 1))
	if len(selection.URLs) == 0 {
		chosen[0], err = find(known, selection.Name)
	}
	for i := 0; err == nil && i < len(selection.URLs); i++ {
		known, chosen[i], err = l.place(known, selection.URLs[i], selection)
	}
	if err != nil {
		return nil, err
	}
	slices.Sort(chosen)
	var sources []source.Source
	for _, at := range slices.Compact(chosen) {
		src := known[at]
		src.Region = cmp.Or(selection.Region, src.Region)
		src.Since = cmp.Or(selection.Since, src.Since)
		if len(src.Start) > 0 {
			if err := src.Normalize(); err != nil {
				return nil, fmt.Errorf("%w %q: %w", ErrSource, src.Name, err)
			}
		}
		sources = append(sources, src)
	}
	unsaved := make([]*source.Source, len(sources))
	for i := range sources {
		unsaved[i] = &sources[i]
	}
	return sources, l.Store.SaveSources(ctx, unsaved...)
}

// place finds the source that starts at a URL, or else adds the URL to a known source or a new one.
func (l *Library) place(known []source.Source, url string, selection Selection) (_ []source.Source, at int, err error) {
	start, err := weburl.Canonical(url)
	if err != nil {
		return nil, 0, err
	}
	name := selection.Name
	at = slices.IndexFunc(known, func(s source.Source) bool { return slices.Contains(s.Start, start) && (name == "" || s.Name == name) })
	if at >= 0 {
		return known, at, nil
	}
	if name == "" {
		name = source.NameFor(start)
		if taken := indexOf(known, name); taken >= 0 && len(known[taken].Start) > 0 {
			name += "-" + ident.PublicID(start)[:6]
		}
	}
	if indexOf(l.Config.Sources, name) >= 0 {
		return nil, 0, cause.Configured.Errorf("%w %q is defined in the configuration; add %s to its start list there", ErrSource, name, start)
	}
	at = indexOf(known, name)
	if at < 0 {
		at, known = len(known), append(known, source.Source{Name: name})
	}
	known[at].Removed = false
	// One URL from the web is enough to close private addresses to the whole source.
	known[at].Start, known[at].FromWeb = append(known[at].Start, start), known[at].FromWeb || selection.FromWeb
	return known, at, nil
}

// Retire stops harvesting a source, and returns the start URLs that it had. Its documents stay.
func (l *Library) Retire(ctx context.Context, name string) ([]string, error) {
	if err := requireAdministrator(ctx); err != nil {
		return nil, err
	}
	if indexOf(l.Config.Sources, name) >= 0 {
		return nil, cause.Configured.Errorf("%w %q is defined in the configuration; remove it there first", ErrSource, name)
	}
	known, err := l.Store.Sources(ctx)
	if err != nil {
		return nil, err
	}
	at, err := find(known, name)
	if err != nil {
		return nil, err
	}
	retired := known[at]
	retired.Start = nil
	return known[at].Start, errors.Join(l.Store.SaveSources(ctx, &retired), l.cancelHarvest(ctx, retired.ID))
}

// NameFor returns the name that a source gets from its start URL.
func NameFor(start string) string { return source.NameFor(start) }

// ParseDuration reads a length of time as acta.yaml has it.
func ParseDuration(text string) (time.Duration, error) {
	duration, err := setting.ParseDuration(text)
	return time.Duration(duration), err
}

func withoutRemoved(sources []source.Source) []source.Source {
	return slices.DeleteFunc(sources, func(s source.Source) bool { return s.Removed })
}
