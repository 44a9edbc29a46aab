package web

import (
	"net/url"
	"testing"

	"github.com/actalib/acta/internal/compare"
)

func TestEarlyYearsShareAColumn(t *testing.T) {
	view := compareView{Comparison: &compare.Comparison{Regions: []compare.Region{{Name: "a"}}}}
	for year := range yearColumns + 1 {
		view.Years, view.Regions[0].ByYear = append(view.Years, 2000+year), append(view.Regions[0].ByYear, 1)
	}
	view.layOut(url.Values{"q": {"x"}})
	if first := view.Cells["a"][0]; len(view.Headings) != yearColumns || view.Headings[0] != "≤2001" || first.Count != 2 || first.Link != "/?q=x&region=a&year=2000&year=2001" {
		t.Errorf("%v, %+v", view.Headings, first)
	}
}
