package cli

import (
	"time"

	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/fetch"
)

// config reads the configuration that the flags name.
func (a *app) config() (*config.Config, error) {
	cfg, err := config.Load(a.configFlag)
	if err != nil {
		return nil, usageError{err}
	}
	return cfg, nil
}

// client returns a fetcher for URLs that the operator typed.
func client(cfg *config.Config, urls []string) (*fetch.Client, error) {
	return fetch.New(fetch.Options{
		AllowPrivate:   append(urls[:len(urls):len(urls)], cfg.AllowPrivate...),
		CACertificates: cfg.CACertificates,
		Timeout:        time.Duration(cfg.Timeout),
		MaxBody:        cfg.MaxBodyMiB << 20,
	})
}
