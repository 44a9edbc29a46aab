package web

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"mime"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/actalib/acta/internal/app"
)

// yearColumns is how many fit beside the first documents. Earlier years share the first column.
const yearColumns = 13

type compareView struct {
	*app.Comparison
	// Active holds the filters but for the chosen regions, which Ticked holds.
	Active []activeFilter
	Ticked []string
	Matrix matrixView

	Headings []string
	Cells    map[string][]heatCell
	// Links lead to all of a region's documents on the topic.
	Links  map[string]string
	Spread []bar
}

type heatCell struct {
	Count int
	// Heat grades the count from 0 to 5.
	Heat int
	Link string
}

// layOut fills the table of regions and years, each cell with a link to its search.
func (c *compareView) layOut(params url.Values) {
	for _, name := range []string{"region", "question", "by", "order"} {
		params.Del(name)
	}
	place := "region"
	if c.By == app.ByCity {
		place = "city"
	}
	c.Cells, c.Links = map[string][]heatCell{}, map[string]string{}
	for _, region := range c.Regions {
		params.Set(place, region.Name)
		c.Links[region.Name] = "/?" + params.Encode()
	}
	most := 3
	for from, to := 0, max(1, len(c.Years)-yearColumns+1); to <= len(c.Years); from, to = to, to+1 {
		heading := strconv.Itoa(c.Years[to-1])
		if to > from+1 {
			heading = "≤" + heading
		}
		c.Headings = append(c.Headings, heading)
		for _, region := range c.Regions {
			params.Set(place, region.Name)
			params.Del("year")
			var cell heatCell
			for i := from; i < to; i++ {
				if region.ByYear[i] > 0 {
					params.Add("year", strconv.Itoa(c.Years[i]))
				}
				cell.Count, most = cell.Count+region.ByYear[i], max(most, region.ByYear[i])
			}
			cell.Link = "/?" + params.Encode()
			c.Cells[region.Name] = append(c.Cells[region.Name], cell)
		}
	}
	for _, row := range c.Cells {
		for i := range row {
			row[i].Heat = int(math.Ceil(5 * math.Sqrt(min(1, float64(row[i].Count)/float64(most)))))
		}
	}
}

// drawSpread gives each year a bar as high as the number of places that had an act by then.
func (c *compareView) drawSpread() {
	all, soFar := 0, 0
	for _, year := range c.Pioneers.Spread {
		all += len(year.Regions)
	}
	for i, year := range c.Pioneers.Spread {
		soFar += len(year.Regions)
		c.Spread = append(c.Spread, bar{
			Year: strconv.Itoa(year.Year), Count: soFar, Height: 100 * soFar / all,
			Labelled: isLabelled(i, len(c.Pioneers.Spread)), Note: strings.Join(year.Regions, ", "),
		})
	}
}

// IsTicked reports whether the user has chosen a region.
func (c compareView) IsTicked(region string) bool {
	return len(c.Ticked) > 0 && slices.Contains(c.Columns, region)
}

// TickedElsewhere returns the chosen regions that have nothing on the topic, and so no row of the table.
func (c compareView) TickedElsewhere() []string {
	if c.Comparison == nil {
		return c.Ticked
	}
	return slices.DeleteFunc(slices.Clone(c.Silent), func(region string) bool { return !c.IsTicked(region) })
}

// compareRequestOf reads the parameters of a comparison. A question parameter may hold several, one a line.
func compareRequestOf(params url.Values) app.CompareRequest {
	request := app.CompareRequest{Query: queryOf(params), By: app.Level(params.Get("by"))}
	for _, questions := range params["question"] {
		request.Questions = append(request.Questions, strings.Split(questions, "\n")...)
	}
	return request
}

func (s *Server) compare(v *visit) (err error) {
	request := compareRequestOf(v.r.URL.Query())
	view := compareView{Active: v.activeFilters(request.Query.With(app.FacetRegion)), Ticked: request.Query.Filters[app.FacetRegion]}
	if strings.TrimSpace(request.Query.Text) != "" {
		view.Comparison, err = s.lib.Compare(v.context(), request)
	}
	if err := v.refuse(err); err != nil {
		return err
	}
	if view.Comparison != nil {
		view.layOut(v.r.URL.Query())
		view.drawSpread()
		sortColumns(view.Comparison, v.Param("order"))
		view.Matrix = matrixOf(view.Comparison)
	}
	return v.render("compare", cmp.Or(v.Param("q"), v.T("compare")), view)
}

// briefing answers with the comparison as a workbook or as a page to print, by the path's extension.
func (s *Server) briefing(v *visit) error {
	request := compareRequestOf(v.r.URL.Query())
	comparison, err := s.lib.Compare(v.context(), request)
	if err != nil {
		return err
	}
	sortColumns(comparison, v.Param("order"))
	briefing, extension := s.lib.Brief(comparison, request.Query), path.Ext(v.r.URL.Path)
	var body bytes.Buffer
	if err := s.pages.writeBriefing(&body, briefing, extension, v.locale); err != nil {
		return err
	}
	if extension == ".xlsx" {
		download(v.w, workbookType, briefing.FileName(extension))
	} else {
		// The page holds its own style, so that it can be saved and sent on.
		v.w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'")
		v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
		v.w.Header().Set("Content-Disposition", mime.FormatMediaType("inline", map[string]string{"filename": briefing.FileName(extension)}))
	}
	_, _ = body.WriteTo(v.w) // the reader may have left
	return nil
}

type briefingView struct {
	locale
	app.Briefing
	Matrix matrixView
}

func (p *pages) writeBriefing(out io.Writer, briefing app.Briefing, extension string, l locale) error {
	if extension == ".xlsx" {
		return briefing.WriteXLSX(out, func(key string) string { return l.T(key) })
	}
	return p.templates["briefing"].ExecuteTemplate(out, "briefing", briefingView{l, briefing, matrixOf(briefing.Comparison)})
}

// WriteBriefing writes what the comparison page exports as .xlsx or .html, in the default language.
func WriteBriefing(out io.Writer, briefing app.Briefing, extension string) error {
	p, err := loadPages()
	if err != nil {
		return err
	}
	return p.writeBriefing(out, briefing, extension, p.locales[0])
}

func (s *Server) elsewhere(v *visit) error {
	found, err := s.lib.Elsewhere(v.context(), v.r.PathValue("id"), v.Param("at"))
	if err != nil {
		return err
	}
	return v.render("elsewhere", v.T("elsewhere"), found)
}
