package web

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/actalib/acta/internal/app"
)

// yearColumns is how many fit beside the first documents. Earlier years share the first column.
const yearColumns = 13

type compareView struct {
	*app.Comparison
	// Filters are those that choosing other regions keeps.
	Filters  map[app.Facet][]string
	Headings []string
	Cells    map[string][]heatCell
}

type heatCell struct {
	Count int
	// Heat grades the count from 0 to 5.
	Heat int
	Link string
}

// layOut fills the table of regions and years, each cell with a link to its search.
func (c *compareView) layOut(params url.Values) {
	c.Cells = map[string][]heatCell{}
	most := 3
	for from, to := 0, max(1, len(c.Years)-yearColumns+1); to <= len(c.Years); from, to = to, to+1 {
		heading := strconv.Itoa(c.Years[to-1])
		if to > from+1 {
			heading = "≤" + heading
		}
		c.Headings = append(c.Headings, heading)
		params.Del("year")
		for _, year := range c.Years[from:to] {
			params.Add("year", strconv.Itoa(year))
		}
		for _, region := range c.Regions {
			params.Set("region", region.Name)
			cell := heatCell{Link: "/?" + params.Encode()}
			for _, n := range region.ByYear[from:to] {
				cell.Count, most = cell.Count+n, max(most, n)
			}
			c.Cells[region.Name] = append(c.Cells[region.Name], cell)
		}
	}
	for _, row := range c.Cells {
		for i := range row {
			row[i].Heat = int(math.Ceil(5 * math.Sqrt(min(1, float64(row[i].Count)/float64(most)))))
		}
	}
}

// IsChosen reports whether a region's clauses are shown.
func (c compareView) IsChosen(region string) bool {
	return slices.ContainsFunc(c.Chosen, func(column app.Column) bool { return column.Region == region })
}

func (s *Server) compare(v *visit) (err error) {
	var view compareView
	if strings.TrimSpace(v.Param("q")) != "" {
		query := queryOf(v.r.URL.Query())
		view.Filters = query.With(app.FacetRegion).Filters
		if view.Comparison, err = s.lib.Compare(v.context(), query); err != nil {
			return err
		}
		view.layOut(v.r.URL.Query())
	}
	return v.render(http.StatusOK, "compare", cmp.Or(v.Param("q"), v.T("compare")), view)
}

func (s *Server) compareWorkbook(v *visit) error {
	comparison, err := s.lib.Compare(v.context(), queryOf(v.r.URL.Query()))
	if err != nil {
		return err
	}
	var book bytes.Buffer
	if err := comparison.WriteXLSX(&book, func(key string) string { return v.T(key) }); err != nil {
		return err
	}
	download(v.w, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "comparison.xlsx")
	_, _ = book.WriteTo(v.w) // the reader may have left
	return nil
}

// WriteComparison writes the workbook that the comparison page exports, in the default language.
func WriteComparison(out io.Writer, comparison *app.Comparison) error {
	locales, err := loadLocales()
	if err != nil {
		return err
	}
	return comparison.WriteXLSX(out, func(key string) string { return locales[0].T(key) })
}
