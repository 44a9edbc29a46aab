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

// DemoSources returns the demo's sources, unless the library holds real ones.
func (l *Library) DemoSources(ctx context.Context) ([]Source, error) {
	known, err := l.Store.Sources(ctx)
	if err != nil {
		return nil, err
	}
	for _, src := range known {
		if !strings.HasPrefix(src.Name, demo.Prefix) {
			return nil, fmt.Errorf("that library holds real %ws, and the demo's documents are invented; name an empty folder with --library", ErrSource)
		}
	}
	return l.Sources(ctx)
}
