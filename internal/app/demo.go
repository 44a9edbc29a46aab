package app

import (
	"context"
	"fmt"
	"strings"

	"github.com/actalib/acta/internal/demo"
)

// DemoTour is what the demo asks of its library.
var DemoTour = demo.Tour

// StartDemo serves the sample portals on loopback, and returns them as sources.
func StartDemo() (sources []Source, stop func(), err error) {
	portals, err := demo.Start()
	if err != nil {
		return nil, nil, err
	}
	return portals.Sources, func() { portals.Close() }, nil
}

// DemoConfig keeps those of a user's settings that the demo's pages may tell them to change.
// The others could send the invented documents to a real library, index, store or webhook.
func DemoConfig(own *Config, library string) *Config {
	return &Config{Library: library, AllowPrivate: own.AllowPrivate, CACertificates: own.CACertificates, Mail: own.Mail}
}

// AddDemoSources remembers the demo's portals as sources that can be changed on the web, unless the library holds real ones.
func (l *Library) AddDemoSources(ctx context.Context, portals []Source) ([]Source, error) {
	known, err := l.Store.Sources(ctx)
	if err != nil {
		return nil, err
	}
	for _, src := range known {
		if !strings.HasPrefix(src.Name, demo.Prefix) {
			return nil, fmt.Errorf("that library holds real %ws, and the demo's documents are invented; name an empty folder with --library", ErrSource)
		}
	}
	for _, portal := range portals {
		if at := indexOf(known, portal.Name); at >= 0 {
			portal.ID = known[at].ID
		}
		if err := l.Store.SaveSources(ctx, &portal); err != nil {
			return nil, err
		}
	}
	return l.Sources(ctx)
}
