package export

import (
	"context"
	"io"

	"github.com/actalib/acta/internal/formats/rdf"
	"github.com/actalib/acta/internal/linked"
	"github.com/actalib/acta/internal/record"
)

func rdfFormat(syntax rdf.Syntax) Format {
	return Format{syntax.Name, syntax.Extension, syntax.MediaType, func(ctx context.Context, out io.Writer, library Library) (writer, error) {
		return rdfWriter{ctx, linked.NewMapping(library.Config, library.Store), syntax.NewWriter(out)}, nil
	}}
}

type rdfWriter struct {
	ctx     context.Context
	mapping *linked.Mapping
	out     *rdf.Writer
}

func (w rdfWriter) write(p *record.Published) error {
	node, err := w.mapping.Describe(w.ctx, &p.Doc)
	if err != nil {
		return err
	}
	return w.out.Write(node)
}

func (w rdfWriter) close() error { return w.out.Close() }
