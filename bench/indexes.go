package main

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis/lang/cjk"
	_ "modernc.org/sqlite" // it has FTS5

	"github.com/actalib/acta/internal/tokenize"
)

// plainLaw is a row of inflate.py, as far as an index library needs it.
type plainLaw struct {
	Title  string `json:"title"`
	Text   string `json:"text"`
	Region string `json:"region"`
	Date   string `json:"date"`
}

func (l plainLaw) year() string { return l.Date[:min(len(l.Date), len("2006"))] }

// indexLibrary is an index that Acta could stand on. Its search gives the exact total and two facets, but no snippets.
type indexLibrary struct {
	name  string
	build func(folder string, laws []plainLaw) (search func(phrase string))
}

// benchIndexLibraries sets the embedded index beside those of the libraries that need no cgo.
func benchIndexLibraries() error {
	fmt.Println("| Documents | Index | CPU s to build | MiB | Median ms | p95 ms |\n|---|---|---|---|---|---|")
	for _, n := range sizes(48_000) {
		printRow := func(name string, building time.Duration, folder string, search func(phrase string)) {
			times := timePhrases(search)
			fmt.Printf("| %d | %s | %.1f | %d | %.1f | %.1f |\n", n, name, building.Seconds(), sizeOf(folder)>>20, percentile(times, 0.5), percentile(times, 0.95))
		}
		library := lawsLibrary(n)
		used := must(measure(exec.Command(acta(), "index", "--rebuild", "--library", library)))
		withServer(library, func(base string) {
			printRow("Acta's, over HTTP", used.cpu, filepath.Join(library, "index"), func(phrase string) {
				timeGet(base + "/api/v1/search?q=" + url.QueryEscape(phrase))
			})
		})
		laws := readLaws(inflated(n))
		for _, peer := range []indexLibrary{{"bleve", buildBleve}, {"SQLite's FTS5", buildFTS5}} {
			folder, before := scratch(), processCPU(os.Getpid())
			search := peer.build(folder, laws)
			printRow(peer.name, processCPU(os.Getpid())-before, folder, search)
		}
	}
	return nil
}

// timePhrases asks each phrase twice, and returns the second times.
func timePhrases(search func(phrase string)) (times []time.Duration) {
	for _, phrase := range phrases() {
		search(phrase)
		began := time.Now()
		search(phrase)
		times = append(times, time.Since(began))
	}
	return times
}

func readLaws(path string) (laws []plainLaw) {
	file := must(os.Open(path))
	defer file.Close()
	for rows := json.NewDecoder(file); rows.More(); {
		var law plainLaw
		must(0, rows.Decode(&law))
		laws = append(laws, law)
	}
	return laws
}

// buildBleve indexes pairs of characters with their positions, and stores no text.
func buildBleve(folder string, laws []plainLaw) func(string) {
	const batchSize = 500
	text, facet := bleve.NewTextFieldMapping(), bleve.NewKeywordFieldMapping()
	text.Analyzer, text.Store, text.IncludeInAll, text.DocValues = cjk.AnalyzerName, false, false, false
	facet.Store, facet.IncludeInAll = false, false
	mapping := bleve.NewIndexMapping()
	mapping.DefaultMapping = bleve.NewDocumentStaticMapping()
	mapping.DefaultMapping.AddFieldMappingsAt("text", text)
	mapping.DefaultMapping.AddFieldMappingsAt("region", facet)
	mapping.DefaultMapping.AddFieldMappingsAt("date", facet)
	index := must(bleve.New(filepath.Join(folder, "index"), mapping))
	batch := index.NewBatch()
	for i, law := range laws {
		must(0, batch.Index(strconv.Itoa(i), plainLaw{Text: law.Title + "\n" + law.Text, Region: law.Region, Date: law.year()}))
		if batch.Size() == batchSize || i == len(laws)-1 {
			must(0, index.Batch(batch))
			batch.Reset()
		}
	}
	// Opening it again ends its merging, and deletes the segments that were merged.
	must(0, index.Close())
	index = must(bleve.Open(filepath.Join(folder, "index")))
	return func(phrase string) {
		query := bleve.NewMatchPhraseQuery(phrase)
		query.SetField("text")
		request := bleve.NewSearchRequestOptions(query, 20, 0, false)
		request.AddFacet("region", bleve.NewFacetRequest("region", 50))
		request.AddFacet("year", bleve.NewFacetRequest("date", 50))
		must(index.Search(request))
	}
}

// pairs returns each two of a text's terms that stand together.
func pairs(text string) string {
	terms := tokenize.Terms(text)
	var joined strings.Builder
	for i := 1; i < len(terms); i++ {
		joined.WriteString(terms[i-1] + terms[i] + " ")
	}
	return joined.String()
}

// buildFTS5 indexes pairs of characters too. Its search only counts, since ranking the hits costs ten times more.
func buildFTS5(folder string, laws []plainLaw) func(string) {
	db := must(sql.Open("sqlite", filepath.Join(folder, "index.db")))
	must(db.Exec(`CREATE VIRTUAL TABLE texts USING fts5 (text, content = '', tokenize = ascii);
		CREATE TABLE facets (id INTEGER PRIMARY KEY, region TEXT, year TEXT)`))
	tx := must(db.Begin())
	for i, law := range laws {
		must(tx.Exec("INSERT INTO texts (rowid, text) VALUES ($1, $2)", i, pairs(law.Title+"\n"+law.Text)))
		must(tx.Exec("INSERT INTO facets VALUES ($1, $2, $3)", i, law.Region, law.year()))
	}
	must(0, tx.Commit())
	return func(phrase string) {
		rows := must(db.Query("SELECT region, year FROM texts JOIN facets ON id = texts.rowid WHERE texts MATCH $1", `"`+pairs(phrase)+`"`))
		counts := map[string]int{}
		for rows.Next() {
			var region, year string
			must(0, rows.Scan(&region, &year))
			counts[region]++
			counts[year]++
		}
		must(0, errors.Join(rows.Err(), rows.Close()))
	}
}
