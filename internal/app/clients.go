package app

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/weburl"
)

// clients holds a fetcher for each set of private addresses. They share no
// connections, so a source cannot ride on one that another was allowed to open.
type clients struct {
	mu        sync.Mutex
	byAllowed map[string]*fetch.Client
}

// Client returns the fetcher for a source. Only the operator's start URLs open private addresses, and only to
// the sources that have them in scope, so that a stranger's script cannot read an intranet that another source harvests.
func (l *Library) Client(ctx context.Context, src source.Source) (*fetch.Client, error) {
	var allowed []string
	if !src.FromWeb {
		sources, err := l.Store.Sources(ctx)
		if err != nil {
			return nil, err
		}
		scope := weburl.NewScope(src.Start, src.Hosts)
		for _, other := range append(sources, src) {
			for _, start := range other.Start {
				if !other.FromWeb && scope.Contains(start) {
					allowed = append(allowed, weburl.Origin(start))
				}
			}
		}
		slices.Sort(allowed)
	}
	allowed = slices.Compact(allowed)
	key := strings.Join(allowed, " ")

	c := &l.clients
	c.mu.Lock()
	defer c.mu.Unlock()
	if client := c.byAllowed[key]; client != nil {
		return client, nil
	}
	options := FetchOptions(l.Config, allowed)
	options.Pacer = l.Store
	client, err := fetch.New(options)
	if err != nil {
		return nil, err
	}
	if c.byAllowed == nil {
		c.byAllowed = map[string]*fetch.Client{}
	}
	c.byAllowed[key] = client
	return client, nil
}

// FetchOptions returns the configured settings of a fetcher that may also reach the given URLs' hosts.
func FetchOptions(cfg *config.Config, urls []string) fetch.Options {
	return fetch.Options{
		AllowPrivate:   slices.Concat(urls, cfg.AllowPrivate),
		CACertificates: cfg.CACertificates,
		Timeout:        time.Duration(cfg.Timeout),
		MaxBody:        cfg.MaxBodyMiB << 20,
	}
}

func (c *clients) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, client := range c.byAllowed {
		client.Close()
	}
}
