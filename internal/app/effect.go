package app

import (
	"context"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/source"
)

// effectSample is how many of a source's pages are read again to show what a change would do.
const effectSample = 50

// Effect is what other settings or rules would make of a sample of a source's stored pages.
type Effect struct {
	Sampled int
	// Pages holds those that would differ.
	Pages []PageEffect
}

// PageEffect is what would become of one page.
type PageEffect struct {
	Title, URL string
	// ID is that of its document, while it is in the library.
	ID string
	// Leaves is set when it would leave the library, and Returns when it would come back.
	Leaves, Returns bool
	Fields          []FieldEffect
	// Failure is why it could not be read again. It would stay as it is.
	Failure string
}

// FieldEffect is a value before and after.
type FieldEffect struct{ Name, Before, After string }

// PreviewSettings shows what a visitor's settings would do to a source's documents, and changes nothing.
func (l *Library) PreviewSettings(ctx context.Context, name string, settings []Setting) (Effect, error) {
	src, err := l.withSettings(ctx, name, settings, true)
	if err != nil {
		return Effect{}, err
	}
	return l.effectOf(ctx, *src)
}

func (l *Library) jobOf(ctx context.Context, src source.Source) (*intake.Job, error) {
	in, err := l.Intake(ctx)
	if err != nil {
		return nil, err
	}
	return in.Job(ctx, src)
}

// effectOf reads a sample of a source's pages again under its settings as given, offline.
func (l *Library) effectOf(ctx context.Context, src source.Source) (Effect, error) {
	job, err := l.jobOf(ctx, src)
	if err != nil {
		return Effect{}, err
	}
	pages, err := l.Store.PagesOf(ctx, src.ID, 0, effectSample)
	if err != nil {
		return Effect{}, err
	}
	effect := Effect{Sampled: len(pages)}
	for _, page := range pages {
		before, err := l.Store.RecordByID(ctx, page.Record)
		if err != nil {
			return Effect{}, err
		}
		own := PageEffect{Title: before.Doc.Title, URL: before.Doc.URL}
		if before.Excluded == "" {
			own.ID = before.Doc.ID
		}
		change, err := job.Redo(ctx, before, nil)
		switch {
		case err != nil:
			own.Failure = err.Error()
		case change != nil:
			own.compare(before, change.Record)
		}
		if own.Failure != "" || own.Leaves || own.Returns || len(own.Fields) > 0 {
			effect.Pages = append(effect.Pages, own)
		}
	}
	return effect, ctx.Err()
}

func (e *PageEffect) compare(before, after *record.Record) {
	if after.Excluded != "" {
		e.Leaves = before.Excluded == ""
		return
	}
	e.Returns = before.Excluded != ""
	for _, name := range append([]string{"text"}, document.EditableFields...) {
		was, is := *before.Doc.Field(name), *after.Doc.Field(name)
		if was != is {
			e.Fields = append(e.Fields, FieldEffect{name, was, is})
		}
	}
}
