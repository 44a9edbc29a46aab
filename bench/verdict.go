package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/weburl"
)

// listCase is a saved page of a list. Next is empty for a last page, and absent when that is not labelled.
type listCase struct {
	URL, File   string
	ContentType string `json:"content_type"`
	Next        json.RawMessage
}

// benchVerdict harvests single pages of real lists, and counts how often a run is called incomplete.
func benchVerdict() error {
	var ends, alarms, unread, goesOn, silent, silentWhenDead int
	for cases := json.NewDecoder(must(os.Open(shared("corpora", "lists", "cases.jsonl")))); cases.More(); {
		var c listCase
		if err := cases.Decode(&c); err != nil {
			return err
		}
		var next string
		if c.Next == nil || json.Unmarshal(c.Next, &next) != nil {
			continue
		}
		page := string(must(io.ReadAll(must(gzip.NewReader(must(os.Open(shared("corpora", "lists", c.File))))))))
		report := c.harvestAlone(page)
		if next == "" {
			ends++
			alarms += oneIf(hasSign(report) && report.Listed > 0)
			unread += oneIf(report.Listed == 0)
			continue
		}
		goesOn++
		silent += oneIf(!hasSign(report))
		silentWhenDead += oneIf(!hasSign(c.harvestAlone(c.withDeadPager(page, next))))
	}
	fmt.Printf("Of %d pages that have a next one, %d give no sign of it, and %d when a script is put in the place of the pager's links.\n", goesOn, silent, silentWhenDead)
	fmt.Printf("Of %d last pages, %d give a false sign, and in %d no rows are found.\n", ends, alarms, unread)
	return nil
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// hasSign leaves out that the list's rows lead nowhere, since only its page is saved.
func hasSign(report harvest.Report) bool {
	return slices.ContainsFunc(report.Incomplete, func(sign harvest.Trouble) bool { return !strings.HasPrefix(sign.Reason, "the source gave no") })
}

var (
	anyOrigin = regexp.MustCompile(`(?i)(?:https?:|(["'=(]))//((?:[a-z0-9-]+\.)+[a-z0-9-]+)`)
	anyHref   = regexp.MustCompile(`href=(?:"[^"]*"|'[^']*')`)
)

// harvestAlone serves a page on loopback, with every address in it leading there too.
func (c listCase) harvestAlone(page string) harvest.Report {
	own := must(url.Parse(c.URL))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RequestURI() != own.RequestURI() {
			http.NotFound(w, r)
			return
		}
		local := anyOrigin.ReplaceAllString(page, "${1}http://"+r.Host+"/elsewhere/$2")
		w.Header().Set("Content-Type", c.ContentType)
		fmt.Fprint(w, strings.ReplaceAll(local, "/elsewhere/"+own.Host, ""))
	}))
	defer server.Close()
	folder := scratch()
	settings := filepath.Join(folder, "acta.yaml")
	must(0, os.WriteFile(settings, fmt.Appendf(nil, "sources: [{start: %q, scope: list, render: never}]", server.URL+own.RequestURI()), 0o600))
	_, report, err := runHarvest(filepath.Join(folder, "library"), "--config", settings)
	return must(report, err)
}

// withDeadPager gives a handler to each link that is shaped like that to the next page.
func (c listCase) withDeadPager(page, next string) string {
	return anyHref.ReplaceAllStringFunc(page, func(attribute string) string {
		address, err := weburl.Resolve(c.URL, html.UnescapeString(strings.Trim(attribute[len("href="):], `"'`)))
		if err != nil || weburl.Shape(address) != weburl.Shape(next) {
			return attribute
		}
		return `href="javascript:;" onclick="turn(this)"`
	})
}
