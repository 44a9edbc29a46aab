package main

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math"
	"net/url"
	"path/filepath"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/publicsuffix"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/internal/corpus"
	"github.com/actalib/acta/extract/internal/invent"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/internal/survey"
)

// corpusWeights says how much a page of each corpus counts. The small sets
// that are nearest to Acta's use count most.
var corpusWeights = []struct {
	name   string
	weight float32
}{
	{"gov-zh", 4}, {"portals-es-ru", 4}, {"lists", 1}, {"aeb", 2.5}, {"daniel", 1.4}, {"trafilatura", 1},
	{"wcxb", 0.8}, {"htmldate", 1}, {"redesign", 0.7}, {"swde", 0.2},
}

// sample is a page with its labels. A nil label was not given.
type sample struct {
	ID            string
	Title, Date   *string
	Text          string
	With, Without []string
	Next          string
	PageType      document.PageType `json:"page_type"`

	corpus, site string
	weight       float32
	fold         int
	load         func() (engine.Input, error)
	survey       *survey.Survey
	blocks       []label
}

// inventedSamples draws seeds that the tests do not use.
func inventedSamples() []*sample {
	var samples []*sample
	for i := range 700 {
		source, d, _ := invent.Page(1_000_000 + i)
		s := &sample{ID: fmt.Sprint(i), corpus: "invented", weight: 0.2, fold: i / 28 % folds, PageType: d.PageType, Text: d.Text}
		if d.PageType == document.Detail {
			s.Title, s.Date = &d.Title, &d.Date
		}
		s.load = func() (engine.Input, error) {
			return engine.Input{Body: []byte(source), URL: d.URL, Fetched: invent.VisitDay}, nil
		}
		samples = append(samples, s)
	}
	return samples
}

func loadSamples(corpora string) ([]*sample, error) {
	samples, err := siteSamples(corpora)
	if err != nil {
		return nil, err
	}
	samples = append(inventedSamples(), samples...)
	for _, set := range corpusWeights {
		rows, err := corpus.Read(filepath.Join(corpora, set.name))
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			s := &sample{corpus: set.name, weight: set.weight, site: siteOf(row), load: row.Load}
			if err := json.Unmarshal(row.Labels, s); err != nil {
				return nil, fmt.Errorf("%s: %w", row.ID, err)
			}
			s.fold = foldOf(s.site)
			samples = append(samples, s)
		}
	}
	pages := map[string]int{}
	for _, s := range samples {
		pages[s.corpus+s.site]++
	}
	for _, s := range samples {
		if s.site != "" { // the tenth page of a site teaches less than the first
			s.weight /= float32(math.Cbrt(float64(pages[s.corpus+s.site])))
		}
		in, err := s.load()
		if err != nil {
			return nil, err
		}
		p, err := page.Parse(in.Body, in.URL, in.ContentType)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.ID, err)
		}
		s.survey = survey.New(p, survey.Context{})
		s.blocks = labelBlocks(s)
		dropText(p.Root)
	}
	return samples, nil
}

func foldOf(site string) int {
	hash := fnv.New32a()
	hash.Write([]byte(site))
	return int(hash.Sum32() >> 8 % folds)
}

// dropText frees the text nodes, of which the laid-out page has its own copy.
func dropText(root *html.Node) {
	for n := range root.Descendants() {
		if n.Type != html.ElementNode && n.Parent.Data != "script" {
			n.Data = ""
		}
	}
}

// siteOf names a page's site, so that its pages share a fold across corpora.
func siteOf(row corpus.Case) string {
	site := strings.TrimRight(row.ID, "0123456789")
	address := strings.TrimSpace(row.URL)
	if at := strings.LastIndex(address, "/http"); at > 0 { // a copy in a web archive
		address = address[at+1:]
	}
	if u, err := url.Parse(address); err == nil {
		if domain, err := publicsuffix.EffectiveTLDPlusOne(u.Hostname()); err == nil {
			site = domain
		}
	}
	return site
}
