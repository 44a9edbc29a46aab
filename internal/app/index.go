package app

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"time"

	"github.com/actalib/acta/internal/ask"
	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/formats/yamlfile"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/index/embedded"
	"github.com/actalib/acta/internal/index/opensearch"
	"github.com/actalib/acta/internal/search"
)

const (
	// indexFolder, in the library's folder, holds the embedded index.
	indexFolder = "index"
	// indexPeriod is how often a server brings the index up to date unasked.
	indexPeriod = 2 * time.Second
)

// openIndex prepares the configured index, but reads nothing of it yet.
func (l *Library) openIndex() error {
	engine, err := l.indexEngine()
	if err != nil {
		return err
	}
	l.index = index.Follow(l.Store, engine)
	l.index.Shared = l.Config.Index != ""
	synonyms, err := loadSynonyms(l.Config.Synonyms)
	l.searcher = search.New(l.Store, l.index, synonyms)
	l.asker = ask.New(l.Store, l.searcher)
	return err
}

func (l *Library) indexEngine() (index.Engine, error) {
	if l.Config.Index == "" {
		return l.embeddedEngine(), nil
	}
	roots, err := fetch.Authorities(l.Config.CACertificates)
	if err != nil {
		return nil, err
	}
	return opensearch.New(l.Config.Index, roots, func(ctx context.Context) (func(), error) { return l.Store.Lock(ctx, "index") })
}

func (l *Library) embeddedEngine() index.Engine {
	folder, err := l.Store.Folder()
	if err != nil {
		return homeless{err: err}
	}
	return embedded.New(filepath.Join(folder, indexFolder))
}

// homeless stands for an index that has no folder. Only searching fails, so a worker with no home folder still works.
type homeless struct {
	index.Engine
	err error
}

func (h homeless) Write(context.Context) (index.Writer, error) {
	return nil, fmt.Errorf("the search index needs a cache folder: %w", h.err)
}

func (homeless) Close() error { return nil }

// loadSynonyms returns nil, which stands for the bundled ones, when no file is named.
func loadSynonyms(path string) (*search.Synonyms, error) {
	if path == "" {
		return nil, nil
	}
	text, err := yamlfile.Read(path)
	if err != nil {
		return nil, mistake{fmt.Errorf("synonyms: %w", err)}
	}
	synonyms, err := search.NewSynonyms(text)
	if err != nil {
		return nil, mistake{fmt.Errorf("%s, %w", path, err)}
	}
	return synonyms, nil
}

// UpdateIndex brings the search index up to date, or makes it anew, and returns how many documents it holds.
func (l *Library) UpdateIndex(ctx context.Context, rebuild bool) (int, error) {
	update := l.index.Repair
	if rebuild {
		update = l.index.Rebuild
	}
	if err := update(ctx); err != nil {
		return 0, err
	}
	if err := l.index.Maintain(ctx); err != nil {
		return 0, err
	}
	everything, err := l.searcher.Count(ctx, Query{})
	if err != nil {
		return 0, err
	}
	return everything.Total, nil
}

// indexWhatWasWritten spares the next search the wait. A failure costs nothing else, so it is only a warning.
func (l *Library) indexWhatWasWritten(ctx context.Context) {
	mayNeverSearch := l.Store.Shared() && !l.index.Shared // the index is this machine's own
	if mayNeverSearch {
		return
	}
	warnOfIndex(ctx, l.index.Maintain(ctx))
	l.Store.HandOver()
}

func warnOfIndex(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		slog.Warn("the search index is behind the library, and catches up at the next try", "error", err)
	}
}

// followWithIndex keeps the index up to date until the context ends.
func (l *Library) followWithIndex(ctx context.Context) {
	warnOfIndex(ctx, l.index.Repair(ctx))
	for ctx.Err() == nil {
		rest := indexPeriod
		if err := l.index.Maintain(ctx); err != nil {
			warnOfIndex(ctx, err)
			rest = retryPeriod
		}
		select {
		case <-ctx.Done():
		case <-time.After(rest):
		}
	}
}
