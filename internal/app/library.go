// Package app holds what a user can do. The command line and the web
// server do everything through a Library.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/internal/ask"
	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/library"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/refine/register"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/lang"
)

// Library is an open library. It is safe for concurrent use.
type Library struct {
	Config *config.Config
	Store  *store.Store

	index     *index.Index
	searcher  *search.Engine
	asker     *ask.Asker
	clients   clients
	engine    engineState
	harvester harvesterState
}

// Open opens the library that the configuration names. Unless create is set, it must exist.
func Open(ctx context.Context, cfg *config.Config, create bool) (*Library, error) {
	return open(ctx, cfg, create, (*library.Library).Settle)
}

// OpenToCount is Open for a caller that reads no document's links or force. It does
// not bring those up to date, which may take long while an import is under way.
func OpenToCount(ctx context.Context, cfg *config.Config, create bool) (*Library, error) {
	return open(ctx, cfg, create, (*library.Library).Regroup)
}

func open(ctx context.Context, cfg *config.Config, create bool, settle func(*library.Library, context.Context) error) (*Library, error) {
	s, err := store.Open(ctx, cmp.Or(cfg.Library, defaultLocation), create)
	if err != nil {
		return nil, err
	}
	l := &Library{Config: cfg, Store: s}
	if err := errors.Join(l.openIndex(), settle(l.documents(), ctx)); err != nil {
		_ = s.Close() // the first error is the one to report
		return nil, err
	}
	s.FinishOpening()
	return l, nil
}

// Close releases the library.
func (l *Library) Close() error {
	err := l.engine.close()
	reader.StopProcesses()
	l.clients.close()
	defer l.Store.HandOver()
	return errors.Join(err, l.index.Close(), l.Store.Close())
}

// Settle brings validity up to today, and finishes the linking that a killed process left.
func (l *Library) Settle(ctx context.Context) error {
	return l.documents().Settle(ctx)
}

func (l *Library) documents() *library.Library {
	return library.New(l.Store, l.Config.Location())
}

// Intake returns an intake with the configured attributes and the register as it is now.
func (l *Library) Intake(ctx context.Context) (*intake.Intake, error) {
	r := &refine.Refinery{}
	options := lang.Options{SummarySentences: l.Config.SummarySentences}
	var err error
	r.Extractor, err = extraction.New(extract.Options{Attributes: l.Config.Attributes})
	if err != nil {
		return nil, err
	}
	if l.Config.Register != "" {
		folder, err := l.Store.Folder()
		if err != nil {
			return nil, err
		}
		options.Register, err = register.Load(ctx, l.Config.Register, folder)
		if err != nil {
			return nil, fmt.Errorf("register: %w", err)
		}
		r.Knowledge = options.Register.Fingerprint()
	}
	if len(l.Config.Attributes) > 0 || l.Config.SummarySentences > 0 {
		r.Knowledge += fmt.Sprint(l.Config.Attributes, l.Config.SummarySentences)
	}
	r.Analyzer = lang.New(options)
	return &intake.Intake{Store: l.Store, Refinery: r, Library: l.documents()}, nil
}
