package refine

import (
	"context"
	"maps"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/store"
)

// publish writes the document that some records make up, the preferred one first, and returns its row.
func (c *Change) publish(ctx context.Context, tx *store.Tx, members []*store.Record) (int64, error) {
	p := compose(members)
	for _, member := range slices.Backward(members) {
		if err := correct(ctx, tx, p, member.Doc.ID); err != nil {
			return 0, err
		}
	}
	if err := c.refinery.link(ctx, tx, p); err != nil {
		return 0, err
	}
	old, err := tx.Published(ctx, p.Doc.ID)
	if err != nil {
		return 0, err
	}
	var terms *store.Terms
	if own := &c.record.Doc; members[0] == c.record && own.Title == p.Doc.Title && own.Number == p.Doc.Number && own.Issuer == p.Doc.Issuer {
		terms = c.terms
	}
	if err := tx.Publish(ctx, p, old, terms); err != nil {
		return 0, err
	}
	for _, member := range members {
		if err := tx.Assign(ctx, member.ID, p.ID); err != nil {
			return 0, err
		}
	}
	return p.ID, nil
}

// compose makes one document of the preferred record and what only its reposts have.
func compose(members []*store.Record) *store.Published {
	p := &store.Published{Doc: members[0].Doc, Mentions: members[0].Mentions}
	d := &p.Doc
	d.Evidence, d.AlsoAt = maps.Clone(d.Evidence), nil
	for _, member := range members {
		other := &member.Doc
		fillFrom(d, other, "repost", "number", "issuer", "issued")
		d.AlsoAt = append(append(d.AlsoAt, other.URL), other.AlsoAt...)
		p.Sources, p.Regions = append(p.Sources, other.Source), append(p.Regions, other.Region)
		if other.GoneAt.IsZero() && other.URL != d.URL { // a document is gone when its last copy is
			d.GoneAt = other.GoneAt
		}
	}
	p.Stated = d.Validity
	d.AlsoAt, p.Sources, p.Regions = distinct(d.AlsoAt, d.URL), distinct(p.Sources, ""), distinct(p.Regions, "")
	return p
}

func distinct(values []string, without string) []string {
	slices.Sort(values)
	return slices.DeleteFunc(slices.Compact(values), func(value string) bool { return value == without })
}

// correct applies the corrections made to one of a document's pages.
func correct(ctx context.Context, tx *store.Tx, p *store.Published, publicID string) error {
	corrections, err := tx.Corrections(ctx, publicID)
	for _, correction := range corrections {
		if correction.Field == "region" {
			p.Regions = distinct(append(distinct(p.Regions, p.Doc.Region), correction.Value), "")
		}
		*p.Doc.Field(correction.Field) = correction.Value
		p.Doc.Explain(correction.Field, document.Evidence{Method: Corrected, Confidence: 1})
	}
	return err
}

// Corrected is the method in the evidence of a field that an administrator has set.
const Corrected = "correction"

// Correct sets a field of a document for good: harvests and rebuilds keep it.
// A nil value takes the correction back.
func (r *Refinery) Correct(ctx context.Context, publicID, field string, value *string) error {
	if value != nil {
		checked, err := FieldValue(field, *value)
		if err != nil {
			return err
		}
		value = &checked
	}
	err := r.Store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		p, err := tx.Resolve(ctx, publicID)
		if err != nil {
			return err
		}
		members, err := tx.Members(ctx, p.ID)
		if err != nil {
			return err
		}
		for _, member := range members {
			if err := tx.SetCorrection(ctx, member.Doc.ID, field, nil); err != nil {
				return err
			}
		}
		if err := tx.SetCorrection(ctx, p.Doc.ID, field, value); err != nil {
			return err
		}
		_, err = (&Change{refinery: r, record: &members[0]}).regroup(ctx, tx, nil)
		return err
	})
	if err != nil {
		return err
	}
	return r.Settle(ctx)
}
