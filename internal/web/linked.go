package web

import (
	"io"
	"strings"

	"github.com/munnerz/goautoneg"

	"github.com/actalib/acta/internal/app"
)

// syntax returns the RDF syntax that a visitor names or prefers to a page, if any.
func (v *visit) syntax(offered ...app.Syntax) (app.Syntax, bool) {
	v.w.Header().Add("Vary", "Accept")
	types := []string{"text/html"}
	for _, syntax := range offered {
		mediaType, _, _ := strings.Cut(syntax.MediaType, ";")
		types = append(types, mediaType)
	}
	preferred := goautoneg.Negotiate(v.r.Header.Get("Accept"), types)
	for i, syntax := range offered {
		if named := v.Param("format"); named == syntax.Name || named == "" && preferred == types[i+1] {
			return syntax, true
		}
	}
	return app.Syntax{}, false
}

// describing answers with a document's triples when they are asked for, and leaves the rest to a page.
func (s *Server) describing(page handler) handler {
	return func(v *visit) error {
		syntax, ok := v.syntax(app.Turtle, app.JSONLD, app.NTriples, app.RDFXML)
		if !ok {
			return page(v)
		}
		p, err := s.lib.Document(v.context(), v.r.PathValue("id"))
		if err != nil {
			return err
		}
		if p.Doc.ID != v.r.PathValue("id") { // merged since
			return v.redirect(v.Link("/documents/" + p.Doc.ID))
		}
		return v.send(syntax.MediaType, func(out io.Writer) error { return s.lib.Describe(v.context(), out, &p.Doc, syntax) })
	}
}

// subject answers any other path, which may be that of a document's IRI.
func (s *Server) subject(v *visit) error {
	id := s.lib.Mapping().IdentifyPath(v.r.URL.Path)
	if id == "" {
		return app.ErrNotFound
	}
	v.r.SetPathValue("id", id)
	return s.describing(s.document)(v)
}

type catalogView struct {
	*app.Catalog
	Downloads []app.Download
}

func (s *Server) catalog(v *visit) error {
	catalog, err := s.lib.Catalog(v.context(), s.base(v.r))
	if err != nil {
		return err
	}
	offered := []app.Syntax{app.Turtle, app.RDFXML}
	syntax, asked := v.syntax(offered...)
	for _, named := range offered {
		if strings.HasSuffix(v.r.URL.Path, named.Extension) {
			syntax, asked = named, true
		}
	}
	if !asked {
		return v.render("catalog", v.T("catalog"), catalogView{catalog, app.Downloads})
	}
	return v.send(syntax.MediaType, func(out io.Writer) error { return catalog.Write(out, syntax) })
}
