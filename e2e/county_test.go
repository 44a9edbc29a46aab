package e2e

import (
	"archive/tar"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/testenv"
	"github.com/actalib/acta/lang/tokens"
)

// countySite serves the saved pages of a real county portal, and returns them by path.
func countySite(t *testing.T) (*portal, map[string]string) {
	unzipped := strings.NewReader(gunzipped(t, testenv.Shared(t, "corpora", "county-site", "site.tar.gz")))
	p, pages := newPortal(t), map[string]string{}
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if err != nil {
			return p, pages
		}
		content, _ := io.ReadAll(archive)
		path := "/" + header.Name
		pages[path] = string(content)
		p.file(path, "text/html", pages[path])
		p.file(strings.TrimSuffix(path, "index.html"), "text/html", pages[path])
	}
}

type column struct {
	Start     string
	ListPages int `json:"list_pages"`
	Items     int
	Saved     []string
}

func countyColumns(t *testing.T) []column {
	data, err := os.ReadFile(testenv.Shared(t, "corpora", "county-site", "expected.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	return decode[column](t, string(data))
}

// On this site an article's path holds a date, and its <title> is its title.
var (
	countyArticle = regexp.MustCompile(`/(\d{4}-\d\d-\d\d)/\d+\.html$`)
	titleElement  = regexp.MustCompile(`(?s)<title>(.*?)</title>`)
)

func (u *user) paths(p *portal) []string {
	var paths []string
	for _, d := range u.export() {
		for _, url := range append(d.AlsoAt, d.URL) {
			paths = append(paths, strings.TrimPrefix(url, p.URL))
		}
	}
	slices.Sort(paths)
	return paths
}

func TestCountyColumns(t *testing.T) {
	t.Parallel()
	p, pages := countySite(t)
	for _, c := range countyColumns(t) {
		t.Run(c.Start, func(t *testing.T) {
			u := newUser(t)
			report := u.harvest(p.URL + c.Start)
			equal(t, "list pages", report.ListPages, c.ListPages)
			equal(t, "items", report.Listed, c.Items)
			// The copy lacks some columns' later pages, and only those may be called incomplete.
			lacksAPage := slices.ContainsFunc(report.Failed, func(f harvest.Trouble) bool { return strings.Contains(f.URL, "/index_") })
			equal(t, fmt.Sprint("complete, with ", report.Incomplete), report.Complete, !lacksAPage)
			failedItems := slices.DeleteFunc(report.Failed, func(f harvest.Trouble) bool {
				return strings.Contains(f.URL, "/index_") || pages[strings.TrimPrefix(f.URL, p.URL)] != ""
			})
			equal(t, "items accounted for", report.Documents()+len(failedItems)+report.SkippedTotal, c.Items)
			equal(t, "documents", strings.Join(u.paths(p), " "), strings.Join(slices.Sorted(slices.Values(c.Saved)), " "))
			for _, d := range u.export() {
				page := pages[strings.TrimPrefix(d.URL, p.URL)]
				title := tokens.Key(html.UnescapeString(titleElement.FindStringSubmatch(page)[1]))
				if title != tokens.Key(d.Title) || d.Date == "" || !strings.Contains(page, d.Date) {
					t.Errorf("%s: title %q, date %q", d.URL, d.Title, d.Date)
				}
			}
		})
	}
}

func TestCountyHomePageYieldsTheWholeSite(t *testing.T) {
	t.Parallel()
	p, pages := countySite(t)
	u := newUser(t)
	u.harvest(p.URL + "/index.html")
	found := u.paths(p)
	for path := range pages {
		if countyArticle.MatchString(path) && p.count(path) > 0 && !slices.Contains(found, path) {
			t.Errorf("%s was fetched, but is not in the library", path)
		}
	}
	for _, c := range countyColumns(t) {
		for _, path := range c.Saved {
			if !slices.Contains(found, path) {
				t.Errorf("%s is missing", path)
			}
		}
	}
	for _, path := range found {
		if strings.Contains(path, "/index_") {
			t.Errorf("the list page %s is stored as a document", path)
		}
	}
	report := u.harvest()
	equal(t, "new or changed in a second run", report.New+report.Changed, 0)
}
