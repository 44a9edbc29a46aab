package store

import (
	"context"
	"slices"

	"github.com/actalib/acta/document"
)

// Card is what it takes to choose among the documents that answer to one name.
type Card struct {
	Document int64  `json:"-"`
	ID       string `json:"id"`
	Title    string `json:"title,omitempty"`
	Number   string `json:"number,omitempty"`
	Issuer   string `json:"issuer,omitempty"`
	Region   string `json:"region,omitempty"`
	Day      string `json:"day,omitempty"`
}

func (p *Published) card() Card {
	card := Card{ID: p.Doc.ID, Title: p.Doc.Title, Number: p.Doc.Number, Issuer: p.Doc.Issuer, Region: p.Doc.Region, Day: p.Doc.Day()}
	if card.Day == "" && p.Stated != nil {
		card.Day = p.Stated.From
	}
	return card
}

// Named returns the documents that answer to a name.
func (q Queries) Named(ctx context.Context, name Key, limit int) ([]Card, error) {
	return all(ctx, q, func(c *Card) []any { return []any{&c.Document, fromJSON(c)} }, "SELECT document, card FROM names WHERE hash = $1 ORDER BY document LIMIT $2", int64(name), limit)
}

// Link is a reference whose target is in the library.
type Link struct {
	// From is the referring document's row, and Target the other's public id.
	From     int64             `json:"-"`
	Target   string            `json:"target"`
	Relation document.Relation `json:"relation"`
	// Since is the day on which a repeal takes effect, when that is known.
	Since    string `json:"since,omitempty"`
	Sentence string `json:"sentence,omitempty"`
}

// LinksTo returns the links of one relation that point at a document.
func (q Queries) LinksTo(ctx context.Context, publicID string, relation document.Relation, limit int) ([]Link, error) {
	return all(ctx, q, func(l *Link) []any { return []any{&l.From, &l.Target, &l.Relation, &l.Since, &l.Sentence} },
		"SELECT document, target, relation, since, sentence FROM links WHERE target = $1 AND relation = $2 ORDER BY since, sentence, document LIMIT $3", publicID, string(relation), limit)
}

// relate brings a document's names, mentions and links from old's to p's, and
// marks for review the other documents that this may affect.
func (tx *Tx) relate(ctx context.Context, p, old *Published) error {
	if err := tx.replaceKeys(ctx, "mentions", "document", p.ID, old.Wants, p.Wants); err != nil {
		return err
	}
	if err := tx.replaceNames(ctx, p, old); err != nil {
		return err
	}
	if slices.Equal(old.Links, p.Links) {
		return nil
	}
	for _, link := range old.Links {
		if err := tx.exec(ctx, "DELETE FROM links WHERE target = $1 AND relation = $2 AND document = $3", link.Target, string(link.Relation), p.ID); err != nil {
			return err
		}
	}
	for _, link := range p.Links {
		if err := tx.exec(ctx, "INSERT INTO links VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING", link.Target, p.ID, string(link.Relation), link.Since, link.Sentence); err != nil {
			return err
		}
	}
	for _, link := range slices.Concat(old.Links, p.Links) {
		if link.Relation == document.Repeals {
			if err := tx.exec(ctx, "UPDATE documents SET review_on = '' WHERE public_id = $1 AND live", link.Target); err != nil {
				return err
			}
		}
	}
	return nil
}

func (tx *Tx) replaceNames(ctx context.Context, p, old *Published) error {
	if slices.Equal(old.Names, p.Names) && old.card() == p.card() {
		return nil
	}
	if err := tx.replaceKeys(ctx, "names", "document", p.ID, old.Names, nil); err != nil {
		return err
	}
	for _, name := range p.Names {
		if err := tx.exec(ctx, "INSERT INTO names VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", int64(name), p.ID, toJSON(p.card())); err != nil {
			return err
		}
	}
	for _, name := range slices.Concat(old.Names, p.Names) {
		if err := tx.exec(ctx, `UPDATE documents SET review_on = '' WHERE id IN (SELECT document FROM mentions WHERE hash = $1)
			AND id <> $2 AND (review_on IS NULL OR review_on <> '')`, int64(name), p.ID); err != nil {
			return err
		}
	}
	return nil
}
