package refine

import (
	"cmp"
	"context"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/refine/references"
	"github.com/actalib/acta/internal/store"
)

// namesakes is the most documents of one name that a reference chooses among.
const namesakes = 500

// link resolves a document's references against the library as it stands, and derives its validity.
func (r *Refinery) link(ctx context.Context, tx *store.Tx, p *store.Published) error {
	d := &p.Doc
	since := cmp.Or(d.Issued, d.Date)
	if p.Stated != nil {
		since = cmp.Or(p.Stated.From, since)
	}
	p.Names, p.Wants, p.Links, d.References = references.Names(d), nil, nil, nil
	for _, mention := range p.Mentions {
		var cards []store.Card
		for _, name := range references.Wanted(mention) {
			named, err := tx.Named(ctx, name, namesakes)
			if err != nil {
				return err
			}
			cards, p.Wants = append(cards, named...), append(p.Wants, name)
		}
		mention.ID = references.Choose(d, mention, since, cards)
		d.References = append(d.References, mention.Reference)
		if mention.ID == "" {
			continue
		}
		link := store.Link{Target: mention.ID, Relation: mention.Relation, Sentence: mention.Sentence}
		if link.Relation == document.Repeals {
			link.Since = since
		}
		p.Links = append(p.Links, link)
	}
	slices.Sort(p.Wants)
	p.Wants = slices.Compact(p.Wants)
	repeals, err := tx.LinksTo(ctx, d.ID, document.Repeals, 1)
	d.Validity, p.ReviewOn = references.Validity(p.Stated, repeals, r.today())
	return err
}

// Settle links again the documents whose targets have come or gone since they
// were stored, and those whose validity has changed with the date.
func (r *Refinery) Settle(ctx context.Context) error {
	for {
		if due, err := r.Store.Due(ctx, r.today(), 1); err != nil || len(due) == 0 {
			return err
		}
		err := r.Store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
			due, err := tx.Due(ctx, r.today(), batchSize)
			if err != nil {
				return err
			}
			documents, err := tx.PublishedByID(ctx, due...)
			for i := 0; err == nil && i < len(documents); i++ {
				p := documents[i]
				if err = r.link(ctx, tx, &p); err == nil {
					err = tx.Publish(ctx, &p, &documents[i], nil)
				}
			}
			return err
		})
		if err != nil {
			return err
		}
	}
}
