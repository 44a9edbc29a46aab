package web

import (
	"html/template"
	"maps"
	"mime"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/app"
)

const (
	referrersShown = 30
	similarShown   = 6
)

type documentView struct {
	Doc *document.Document
	// Shown is the edition whose text is on the page; Earlier is set when that is not the document's own.
	Shown   app.Edition
	Earlier bool
	Body    template.HTML
	// HasAnchors is set when the Body has one for each provision.
	HasAnchors bool
	Facts      []fact
	Editions   []app.Edition
	// Work holds the act's editions, when the library has several.
	Work []app.WorkEdition
	// Parts tells apart, by their ids, those of one day: the books of a code that a site gives one by one.
	Parts      map[string]string
	References []document.Reference
	Referrers  []app.Referrer
	// Referring counts all that refer to it in any edition, of which Referrers holds the first.
	Referring   int
	Contents    []contentsEntry
	Corrections []correctionForm
}

// Latest returns the act's last edition, unless that is the document or a part of the same edition.
func (d documentView) Latest() *app.WorkEdition {
	own := slices.IndexFunc(d.Work, func(e app.WorkEdition) bool { return e.ID == d.Doc.ID })
	if own < 0 || d.Work[own].Date == d.Work[len(d.Work)-1].Date {
		return nil
	}
	return &d.Work[len(d.Work)-1]
}

// HasForceSetByHand reports whether the force rests on a correction, and so on no sentence of a document.
func (d documentView) HasForceSetByHand() bool {
	return d.Doc.Evidence["validity"].Method == app.Corrected
}

// fact is a field with where it came from.
type fact struct {
	Name, Value string
	Evidence    document.Evidence
	Corrected   bool
}

// editions returns the document that the path names, with its editions, and the one that a parameter picks.
func (s *Server) editions(v *visit, param string) (*app.Published, []app.Edition, app.Edition, error) {
	p, err := s.lib.Document(v.context(), v.r.PathValue("id"))
	if err != nil {
		return nil, nil, app.Edition{}, err
	}
	editions, err := s.lib.Editions(v.context(), p)
	if err != nil {
		return nil, nil, app.Edition{}, err
	}
	picked, err := pick(editions, v.Param(param))
	return p, editions, picked, err
}

func pick(editions []app.Edition, key string) (app.Edition, error) {
	if at := slices.IndexFunc(editions, func(e app.Edition) bool { return key == "" || e.Key == key }); at >= 0 {
		return editions[at], nil
	}
	return app.Edition{}, app.ErrNotFound
}

func (s *Server) document(v *visit) error {
	p, editions, shown, err := s.editions(v, "edition")
	if err != nil {
		return err
	}
	if p.Doc.ID != v.r.PathValue("id") { // merged since
		return v.redirect(v.Link("/documents/" + p.Doc.ID))
	}
	view := documentView{Doc: &p.Doc, Shown: shown, Earlier: shown.Key != editions[0].Key, Editions: editions, Corrections: correctionForms(&p.Doc)}
	if view.Earlier {
		view.Doc = &shown.Document
	}
	view.Facts = append(facts(v, view.Doc), lawFacts(v, view.Doc)...)
	view.Contents = contentsOf(view.Doc)
	view.Referring, err = s.lib.Total(v.context(), app.Query{Cites: p.Doc.ID})
	if err != nil {
		return err
	}
	view.References = referencesOf(view.Doc)
	view.Work, err = s.lib.WorkEditions(v.context(), p)
	if err != nil {
		return err
	}
	view.Parts, err = s.partsOf(v, view.Work)
	if err != nil {
		return err
	}
	view.Body, view.HasAnchors, err = s.body(v, view.Doc, shown)
	if err != nil {
		return err
	}
	view.Referrers, err = s.lib.Referrers(v.context(), p, referrersShown)
	if err != nil {
		return err
	}
	return v.render("document", view.Doc.Title, view)
}

type similarView struct {
	Doc     *document.Document
	Similar []document.Document
}

// similar is a page of its own, since it alone takes longer in a larger library.
func (s *Server) similar(v *visit) error {
	p, err := s.lib.Document(v.context(), v.r.PathValue("id"))
	if err != nil {
		return err
	}
	found, err := s.lib.Similar(v.context(), p, similarShown)
	if err != nil {
		return err
	}
	return v.render("similar", v.T("similar"), similarView{&p.Doc, found})
}

// body sets a document's text with the headings, lists and tables of its saved page. An act
// without tables, or one that is opened at a provision, is set by its provisions instead.
func (s *Server) body(v *visit, d *document.Document, shown app.Edition) (body template.HTML, hasAnchors bool, err error) {
	source := shown.Markdown()
	hasArticles := slices.ContainsFunc(d.Provisions, isArticle)
	hasTables := strings.Contains(source, "\n|")
	needsAnchors := v.Param("at") != "" || hasArticles && !hasTables
	if source == "" || needsAnchors {
		return v.Prose(d, 0), true, nil
	}
	body, err = v.structured(source)
	return body, false, err
}

func facts(v *visit, d *document.Document) []fact {
	var all []fact
	for _, name := range []string{"title", "number", "issuer", "issued", "date", "author", "kind", "region", "sector", "organization"} {
		f := fact{Name: name, Value: *d.Field(name), Evidence: d.Evidence[name], Corrected: d.Evidence[name].Method == app.Corrected}
		if name == "kind" || name == "sector" {
			f.Value = v.T(f.Value)
		}
		if f.Value != "" || f.Corrected {
			all = append(all, f)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.Fields)) {
		if d.Field(name) == nil {
			all = append(all, fact{Name: name, Value: strings.Join(d.Fields[name], "; "), Evidence: d.Evidence[name]})
		}
	}
	return all
}

// saved gives a response as it was received. A page is shown in a sandbox with
// no scripts, no origin and no requests; anything else is only downloaded.
func (s *Server) saved(v *visit) error {
	_, _, edition, err := s.editions(v, "edition")
	if err != nil {
		return err
	}
	response, err := s.lib.Saved(v.context(), edition, v.Param("attachment"))
	if err != nil {
		return err
	}
	v.w.Header().Set("Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; frame-ancestors 'none'")
	mediaType, params, _ := mime.ParseMediaType(response.ContentType()) // an unreadable type is downloaded
	switch {
	case mediaType == "text/html" && v.Param("attachment") == "" && strings.Contains(edition.Document.MediaType, "html"):
		v.w.Header().Set("Content-Type", mime.FormatMediaType(mediaType, params))
	case app.IsImported(response):
		download(v.w, "application/json", edition.Document.ID+".json")
	default:
		download(v.w, "application/octet-stream", app.FileName(response))
	}
	_, _ = v.w.Write(response.Body) // the reader may have left
	return nil
}
