package main

import (
	"archive/tar"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"

	"github.com/ulikunitz/xz"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
)

// wholeSites are the sites that the models learn from. The corpus's other two are kept for measuring.
var wholeSites = []string{"en-phila", "es-cpc-coahuila", "ru-great-stone", "zh-cqjtu-yz", "zh-henu-rsc"}

const (
	documentsPerSite = 20
	siteWeight       = 2
)

// wholeSite is a copy of a site with its labels.
type wholeSite struct {
	Hosts     []string
	Pages     []sitePage
	Documents []struct {
		URL   string
		Title *string
		Dates []string
	}

	name  string
	files map[string][]byte
}

type sitePage struct {
	URL, Path   string
	ContentType string `json:"content_type"`
}

// siteSamples labels documents with their titles and dates. The sites' texts are too rough to learn from.
func siteSamples(corpora string) ([]*sample, error) {
	var samples []*sample
	for _, name := range wholeSites {
		site, err := readSite(filepath.Join(corpora, "sites", name+".tar.xz"))
		if err != nil {
			return nil, fmt.Errorf("site %s: %w", name, err)
		}
		site.name = name
		samples = append(samples, site.samples()...)
	}
	return samples, nil
}

func (w *wholeSite) samples() []*sample {
	pages := map[string]sitePage{}
	for _, p := range w.Pages {
		pages[p.URL] = p
	}
	var samples []*sample
	for _, d := range spread(w.Documents, documentsPerSite) {
		s := w.sample(pages[d.URL])
		s.Title = d.Title
		if len(d.Dates) == 1 {
			s.Date = &d.Dates[0]
		}
		samples = append(samples, s)
	}
	return samples
}

func (w *wholeSite) sample(p sitePage) *sample {
	in := engine.Input{Body: w.files[path.Join("files", p.Path)], URL: "https://" + w.Hosts[0] + p.URL, ContentType: p.ContentType}
	load := func() (engine.Input, error) { return in, nil }
	return &sample{ID: in.URL, PageType: document.Detail, corpus: "sites", site: w.name, weight: siteWeight, fold: foldOf(w.name), load: load}
}

// spread picks at most n items, at even steps.
func spread[T any](items []T, n int) []T {
	n = min(n, len(items))
	picked := make([]T, n)
	for i := range picked {
		picked[i] = items[i*len(items)/n]
	}
	return picked
}

func readSite(archive string) (*wholeSite, error) {
	file, err := os.Open(archive)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unpacked, err := xz.NewReader(file)
	if err != nil {
		return nil, err
	}
	site := &wholeSite{files: map[string][]byte{}}
	members := tar.NewReader(unpacked)
	for {
		member, err := members.Next()
		if errors.Is(err, io.EOF) {
			return site, json.Unmarshal(site.files["site.json"], site)
		}
		if err != nil {
			return nil, err
		}
		site.files[path.Clean(member.Name)], err = io.ReadAll(members)
		if err != nil {
			return nil, err
		}
	}
}
