package web

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/app"
	"github.com/actalib/acta/lang/tokens"
)

const (
	hitsPerPage = 20
	// histogramYears keeps one wrong date from flattening the histogram.
	histogramYears = 80
)

// queryOf reads the search parameters that pages, feeds and exports share.
func queryOf(params url.Values) app.Query {
	query := app.QueryOf(params)
	query.Limit = hitsPerPage
	return query
}

type searchView struct {
	*app.Result
	// Entity is set on an entity's page.
	Entity *document.Entity
	// Asked is set when passages were asked for, and Within holds what the question named.
	Asked     bool
	Within    []string
	Groups    []facetGroup
	Active    []activeFilter
	Histogram []bar
	Formats   []app.Format
	// Previous and Next are offsets, empty at either end.
	Previous, Next string
	From, To       int
}

type activeFilter struct{ Name, Value, Label string }

// bar is one year of a histogram; Height runs to 100.
type bar struct {
	Year          string
	Count, Height int
	Labelled      bool
	Note          string
}

func (s *Server) search(v *visit) error {
	query := queryOf(v.r.URL.Query())
	view, err := s.find(v, query)
	if app.IsMistake(err) {
		return v.refuseSearch(query, err)
	}
	if err != nil {
		return err
	}
	return v.render("search", cmp.Or(v.Param("q"), v.T("search")), view)
}

// refuseSearch shows a mistake under the form, with the filters that can be taken away.
func (v *visit) refuseSearch(query app.Query, mistake error) error {
	v.Problem = v.problemOf(mistake)
	return v.render("search", v.T("search"), &searchView{Result: &app.Result{}, Active: v.activeFilters(query)})
}

// askPage shows the passages that answer a question, whether or not documents have its very words.
func (s *Server) askPage(v *visit) error {
	query := queryOf(v.r.URL.Query())
	if strings.TrimSpace(query.Text) == "" {
		return v.redirect(v.Link("/"))
	}
	answers, err := s.lib.Ask(v.context(), query)
	if app.IsMistake(err) {
		return v.refuseSearch(query, err)
	}
	if err != nil {
		return err
	}
	result := &app.Result{Answers: answers.Hits, LackingPlace: answers.Lacking}
	view := &searchView{Result: result, Active: v.activeFilters(query), Asked: true, Within: answers.Within}
	return v.render("search", query.Text, view)
}

// valueLabel returns a filter's value in the visitor's language, where it is a word of Acta's own.
func (v *visit) valueLabel(name, value string) string {
	switch {
	case name == string(app.FacetRank):
		return v.T("rank_" + value)
	case app.Vocabulary(app.Facet(name)) != nil, value == app.None, name == "title":
		return v.T(value)
	}
	return value
}

func (v *visit) activeFilters(query app.Query) []activeFilter {
	var active []activeFilter
	for _, filter := range query.Conditions() {
		active = append(active, activeFilter{filter.Name, filter.Value, v.valueLabel(filter.Name, filter.Value)})
	}
	return active
}

// isLabelled spreads some labels over the bars of a histogram, so that the last has one.
func isLabelled(bar, bars int) bool {
	const labels = 7
	return (bars-1-bar)%(1+(bars-1)/labels) == 0
}

// entity shows a name's mentions over time.
func (s *Server) entity(v *visit) error {
	name := v.Param("entity")
	view, err := s.find(v, queryOf(v.r.URL.Query()))
	if err != nil {
		return err
	}
	for _, hit := range view.Hits {
		for _, e := range hit.Entities {
			isNamed := e.IRI == name || tokens.Key(e.Text) == tokens.Key(name)
			hasLinked := view.Entity != nil && view.Entity.IRI != ""
			if isNamed && !hasLinked {
				view.Entity = &e
			}
		}
	}
	if view.Entity == nil || name == "" {
		return app.ErrNotFound
	}
	view.Active = slices.DeleteFunc(view.Active, func(f activeFilter) bool { return f.Value == name })
	return v.render("search", view.Entity.Text, view)
}

func (s *Server) find(v *visit, query app.Query) (*searchView, error) {
	result, err := s.lib.Search(v.context(), query)
	if err != nil {
		return nil, err
	}
	view := &searchView{Result: result, Active: v.activeFilters(query), Formats: app.Formats, Histogram: histogram(result.Facets[app.FacetYear]), From: query.Offset + 1, To: query.Offset + len(result.Hits)}
	if query.Offset > 0 {
		view.Previous = strconv.Itoa(max(query.Offset-hitsPerPage, 0))
	}
	if view.To < result.Total {
		view.Next = strconv.Itoa(view.To)
	}
	view.Groups, err = s.facetGroups(v, query, result)
	return view, err
}

// histogram fills in the years with no hits. Years come newest first.
func histogram(years []app.Count) []bar {
	if len(years) == 0 {
		return nil
	}
	counts, most := map[string]int{}, 1
	for _, year := range years {
		counts[year.Value], most = year.Count, max(most, year.Count)
	}
	last, _ := strconv.Atoi(years[0].Value) // a year is four digits
	first, _ := strconv.Atoi(years[len(years)-1].Value)
	first = max(first, last-histogramYears)
	var bars []bar
	for year := first; year <= last; year++ {
		n := counts[strconv.Itoa(year)]
		bars = append(bars, bar{strconv.Itoa(year), n, (100*n + most - 1) / most, isLabelled(year-first, last-first+1), ""})
	}
	return bars
}

// workbookFormat is the export that is for people to read. The others hold every field, and can be imported again.
const workbookFormat = "workbook"

const workbookType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

func (s *Server) export(v *visit) error {
	name := cmp.Or(v.Param("format"), app.Formats[0].Name)
	format, err := app.FormatNamed(strings.Replace(name, workbookFormat, "xlsx", 1))
	if err != nil {
		return fmt.Errorf("%w: %w", errRequest, err)
	}
	query := queryOf(v.r.URL.Query())
	if err := query.Check(); err != nil {
		return err
	}
	if !query.MatchesAll() { // once the download has begun, a failure can only break it off
		if _, err := s.lib.Total(v.context(), query); err != nil {
			return err
		}
	}
	if v.r.Method == http.MethodHead {
		download(v.w, format.MediaType, exportName(v.r.URL.Query())+format.Extension)
		return nil
	}
	select {
	case s.exports <- struct{}{}:
		defer func() { <-s.exports }()
	default:
		v.w.Header().Set("Retry-After", "30")
		v.Problem = &problem{Words: v.T("exports_busy"), status: http.StatusServiceUnavailable}
		return v.render("error", v.T("error"), nil)
	}
	download(v.w, format.MediaType, exportName(v.r.URL.Query())+format.Extension)
	if name == workbookFormat {
		err = s.lib.WriteWorkbook(v.context(), v.w, query, func(key string) string { return v.T(key) })
	} else {
		err = s.lib.Export(v.context(), v.w, format, query)
	}
	if err != nil {
		slog.Warn("export broke off", "error", err)
		panic(http.ErrAbortHandler) // a cut download must not look whole
	}
	return nil
}
