package extract_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/extract/internal/invent"
)

var (
	firstPortal = flag.Int("portals.from", 0, "the first seed of the invented pages")
	portals     = flag.Int("portals", 1200, "how many invented pages to read")
)

// Fitted models have seen few pages as small and plain as these.
func TestSmallPortals(t *testing.T) {
	for seed := *firstPortal; seed < *firstPortal+*portals; seed++ {
		source, wanted, traits := invent.Page(seed)
		r := read(t, extract.Input{Body: []byte(source), URL: wanted.URL, Fetched: invent.VisitDay})
		checks := [][3]string{{"type", string(r.PageType), string(wanted.PageType)}, {"obstacle", string(r.Obstacle), ""}}
		switch wanted.PageType {
		case document.Detail:
			if wanted.Date == "" && r.Date == wanted.Issued { // the day of signing may stand in
				wanted.Date = r.Date
			}
			for _, file := range wanted.Attachments { // a file's name may count as text
				r.Text = strings.ReplaceAll(r.Text, "\n"+file.Name, "")
			}
			checks = append(checks, [][3]string{
				{"title", r.Title, wanted.Title}, {"date", r.Date, wanted.Date}, {"text", r.Text, wanted.Text},
				{"number", r.Number, wanted.Number}, {"issuer", r.Issuer, wanted.Issuer}, {"issued", r.Issued, wanted.Issued},
				{"files", fmt.Sprint(len(r.Attachments)), fmt.Sprint(len(wanted.Attachments))},
			}...)
		case document.List:
			checks = append(checks, [][3]string{{"items", fmt.Sprint(r.Items), fmt.Sprint(wanted.Items)}, {"next", r.Next, wanted.Next}}...)
		}
		for _, check := range checks {
			if check[1] != check[2] {
				t.Errorf("%s %s: seed %d %q\n got %.600q\nwant %.600q\n%.2500s", wanted.PageType, check[0], seed, traits, check[1], check[2], source)
				break
			}
		}
	}
}
