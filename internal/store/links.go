package store

import (
	"context"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/record"
)

func summaryColumns(s *law.Summary) []any { return []any{&s.Document, fromJSON(s), fromPacked(s)} }

// Named returns the documents that answer to a name.
func (q Queries) Named(ctx context.Context, name ident.Key, limit int) ([]law.Summary, error) {
	return all(ctx, q, summaryColumns, `SELECT document, migrated, packed FROM names JOIN summaries USING (document)
		WHERE hash = $1 ORDER BY document LIMIT $2`, int64(name), limit)
}

func linkColumns(l *law.Link) []any {
	return []any{&l.From, &l.FromID, &l.Target, &l.Relation, &l.Since, &l.Sentence}
}

// LinksTo returns the links of one relation that point at a document, the earliest first.
func (q Queries) LinksTo(ctx context.Context, publicID string, relation document.Relation, limit int) ([]law.Link, error) {
	return all(ctx, q, linkColumns, `SELECT document, public_id, target, relation, since, sentence
		FROM links JOIN documents ON id = document WHERE target = $1 AND relation = $2
		ORDER BY since, sentence, public_id LIMIT $3`, publicID, string(relation), limit)
}

// Referrer is a document that refers to another.
type Referrer struct {
	Relation document.Relation `json:"-"`
	// Sentence is given for amendments and repeals.
	Sentence string `json:"-"`
	// Document lacks its texts.
	Document document.Document `json:"doc"`
}

// Referrers returns those that were stored last of the documents that refer to one in one way, in the order of LinksTo.
// It reads no more than it returns, however many there are.
func (q Queries) Referrers(ctx context.Context, publicID string, relation document.Relation, limit int) ([]Referrer, error) {
	return all(ctx, q, func(r *Referrer) []any { return []any{&r.Relation, &r.Sentence, fromPacked(r)} },
		`SELECT relation, sentence, (SELECT data FROM contents WHERE document = latest.document)
		FROM (SELECT * FROM links WHERE target = $1 AND relation = $2 ORDER BY document DESC LIMIT $3) AS latest
		ORDER BY since, sentence, (SELECT public_id FROM documents WHERE id = latest.document)`, publicID, string(relation), limit)
}

// replaceRelations brings a document's names, mentions and links from old's to p's.
func (tx *Tx) replaceRelations(ctx context.Context, p, old *record.Published) error {
	if err := tx.replaceKeys(ctx, "mentions", "document", p.ID, old.Wants, p.Wants); err != nil {
		return err
	}
	if err := tx.replaceNames(ctx, p, old); err != nil {
		return err
	}
	return tx.replaceLinks(ctx, p, old)
}

func (tx *Tx) replaceNames(ctx context.Context, p, old *record.Published) error {
	if old.SameNames(p.Ties) {
		return nil
	}
	if err := tx.replaceKeys(ctx, "names", "document", p.ID, old.Names, p.Names); err != nil {
		return err
	}
	if len(p.Names) == 0 {
		return tx.exec(ctx, "DELETE FROM summaries WHERE document = $1", p.ID)
	}
	return tx.exec(ctx, "INSERT INTO summaries VALUES ($1, NULL, $2) ON CONFLICT (document) DO UPDATE SET migrated = NULL, packed = $2", p.ID, pack(p.Summary))
}

func (tx *Tx) replaceLinks(ctx context.Context, p, old *record.Published) error {
	if slices.Equal(old.Links, p.Links) {
		return nil
	}
	for _, link := range old.Links {
		err := tx.exec(ctx, "DELETE FROM links WHERE target = $1 AND relation = $2 AND document = $3",
			link.Target, string(link.Relation), p.ID)
		if err != nil {
			return err
		}
	}
	for _, link := range p.Links {
		err := tx.exec(ctx, "INSERT INTO links VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
			link.Target, p.ID, string(link.Relation), link.Since, link.Sentence)
		if err != nil {
			return err
		}
	}
	return nil
}
