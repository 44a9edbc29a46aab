package web

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/app"
)

type (
	showParams struct {
		Q  string `query:"q" required:"true" doc:"An id, a URL or a citation such as art. 21 Ley 39/2015"`
		On string `query:"on" doc:"The edition, and the force, of this day"`
	}
	diffParams struct {
		From string `query:"from" doc:"An id, a URL or a citation; by default, the edition before"`
		To   string `query:"to" required:"true"`
	}
)

func (s *Server) addLawAPI(api huma.API) {
	operation(api, http.MethodGet, "/show", "show", "Get a document or, as a passage, one provision; an ambiguous citation is 409, with the candidates",
		func(ctx context.Context, in *showParams) (any, error) { return s.lib.Show(ctx, in.Q, in.On) })
	operation(api, http.MethodGet, "/diff", "diff", "Compare two editions article by article",
		func(ctx context.Context, in *diffParams) (*app.Difference, error) {
			return s.lib.DiffEditions(ctx, in.From, in.To)
		})
}

// lawFacts are those of an act that no correction sets.
func lawFacts(v *visit, d *document.Document) []fact {
	all := []fact{
		{Name: "jurisdiction", Value: strings.Join(d.Jurisdiction, " › ")},
		{Name: "adopted", Value: d.Adopted},
		{Name: "amended", Value: strings.Join(d.Amended, ", ")},
	}
	if d.Rank != "" {
		all = append(all, fact{Name: "rank", Value: v.T("rank_" + string(d.Rank))})
	}
	return slices.DeleteFunc(all, func(f fact) bool { return f.Value == "" })
}

// referencesOf lists each other document once, however many of its provisions are cited.
func referencesOf(d *document.Document) []document.Reference {
	var others []document.Reference
	for _, r := range d.References {
		r.Provision = ""
		if r.ID != d.ID && !slices.Contains(others, r) {
			others = append(others, r)
		}
	}
	return others
}

type diffView struct {
	Doc      *document.Document
	From, To *document.Document
	// OfWork is set when they are two documents, rather than versions or copies of one.
	OfWork bool
	Runs   []changeRun
}

// changeRun holds articles in a row that have all changed, or that have all stayed as they were.
type changeRun struct {
	Same    bool
	Changes []app.Change
}

func runsOf(changes []app.Change) []changeRun {
	var runs []changeRun
	for _, change := range changes {
		same := change.Kind == app.TextSame && !change.Moved
		if len(runs) == 0 || runs[len(runs)-1].Same != same {
			runs = append(runs, changeRun{Same: same})
		}
		last := &runs[len(runs)-1]
		last.Changes = append(last.Changes, change)
	}
	return runs
}

// diff compares a document with another edition of its work or, by default, with its version before.
func (s *Server) diff(v *visit) error {
	p, editions, to, err := s.editions(v, "to")
	if err != nil {
		return err
	}
	from, err := pick(editions, cmp.Or(v.Param("from"), editions[min(1, len(editions)-1)].Key))
	if err != nil {
		return err
	}
	view := diffView{Doc: &p.Doc, From: &from.Document, To: &to.Document}
	if id := v.Param("with"); id != "" {
		other, err := s.lib.Document(v.context(), id)
		if err != nil {
			return err
		}
		p, err = s.lib.Document(v.context(), cmp.Or(v.Param("and"), p.Doc.ID))
		if err != nil {
			return err
		}
		view.From, view.To, view.OfWork = &other.Doc, &p.Doc, true
		if other.Summary.Day > p.Summary.Day {
			view.From, view.To = view.To, view.From
		}
	}
	view.Runs = runsOf(app.Diff(view.From, view.To))
	return v.render("diff", p.Doc.Title, view)
}

// maxParts is the most documents that one page reads to tell the parts of an edition apart.
const maxParts = 20

// partsOf gives the range of articles of each edition that has the date of another.
func (s *Server) partsOf(v *visit, editions []app.WorkEdition) (map[string]string, error) {
	onDate := map[string]int{}
	for _, edition := range editions {
		onDate[edition.Date]++
	}
	parts := map[string]string{}
	for _, edition := range editions {
		if onDate[edition.Date] == 1 || len(parts) == maxParts {
			continue
		}
		p, err := s.lib.Document(v.context(), edition.ID)
		if err != nil {
			return nil, err
		}
		parts[edition.ID] = articleRange(&p.Doc)
	}
	return parts, nil
}

func articleRange(d *document.Document) string {
	var labels []string
	for _, provision := range d.Provisions {
		if provision.Type == document.ArticleProvision {
			labels = append(labels, provision.Label)
		}
	}
	if len(labels) == 0 {
		return ""
	}
	return labels[0] + " – " + labels[len(labels)-1]
}
