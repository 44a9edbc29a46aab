package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/rules"
)

// PublicID is the id of the document at a URL. It depends on nothing else, so it
// is the same in every library and whatever the order of harvest.
func PublicID(url string) string {
	sum := sha256.Sum256([]byte(url))
	return hex.EncodeToString(sum[:8])
}

// Record is one source's page in the integration layer.
type Record struct {
	// ID is zero until the record is stored. Revision counts its writes.
	ID       int64 `json:"-"`
	Revision int64 `json:"-"`

	Doc    document.Document `json:"doc"`
	Origin Origin            `json:"-"`
	// Steps tells what each refinery step did.
	Steps    []StepNote `json:"steps,omitempty"`
	Mentions []Mention  `json:"mentions,omitempty"`
	// Excluded is the reason that keeps the record out of the library, if any.
	Excluded string `json:"excluded,omitempty"`
	// Marks says where the page showed each value; it is nil when the layout did not fit the rules.
	Marks map[string]rules.Mark `json:"marks,omitempty"`
	// Print is what merging compares, and Keys are where it looks for copies.
	Print Print `json:"-"`
	Keys  []Key `json:"keys,omitempty"`
}

// Origin names what a record was read from.
type Origin struct {
	Response int64 `json:"response"`
	// Parts maps a request's key to the response that gave an attachment, a further page or a script.
	Parts  map[string]int64 `json:"parts,omitempty"`
	Listed document.Item    `json:"listed,omitzero"`
	// Scans is set while some of the responses wait for OCR.
	Scans bool `json:"scans,omitempty"`
}

// StepNote is one thing that a refinery step did.
type StepNote struct {
	Step string `json:"step"`
	Did  string `json:"did"`
}

// Mention is a reference with the sentence that makes it.
type Mention struct {
	document.Reference
	// Sentence is kept for amendments and repeals.
	Sentence string `json:"sentence,omitempty"`
}

// Print is the little that merging needs to know of a record, with names in normal form.
type Print struct {
	Record int64  `json:"-"`
	Source string `json:"-"`
	URL    string `json:"-"`

	Title  string `json:"title,omitempty"`
	Number string `json:"number,omitempty"`
	Issuer string `json:"issuer,omitempty"`
	Date   string `json:"date,omitempty"`
	Issued string `json:"issued,omitempty"`
	// Amended tells the editions under one number apart.
	Amended string `json:"amended,omitempty"`
	// Comment is set on a text about another document, whose number it may carry.
	Comment bool `json:"comment,omitempty"`
	// Own ranks how surely the site is the issuer's.
	Own     int `json:"own,omitempty"`
	Version int `json:"version,omitempty"`
	Length  int `json:"length,omitempty"`
	// Size and Sketch are the text's length in words and its MinHash.
	Size   int    `json:"size,omitempty"`
	Sketch []byte `json:"sketch,omitempty"`
}

const selectRecords = "SELECT id, revision, origin, print, data FROM records "

func (r *Record) columns() []any {
	return []any{&r.ID, &r.Revision, fromJSON(&r.Origin), fromJSON(&r.Print), fromPacked(r)}
}

// Record returns a source's record of a URL, or nil.
func (q Queries) Record(ctx context.Context, source, url string) (*Record, error) {
	return optional(one(ctx, q, (*Record).columns, selectRecords+"WHERE public_id = $1 AND source = $2", PublicID(url), source))
}

// RecordByID returns one record.
func (q Queries) RecordByID(ctx context.Context, id int64) (*Record, error) {
	return one(ctx, q, (*Record).columns, selectRecords+"WHERE id = $1", id)
}

// RecordsAt returns every source's record of the page with a public id.
func (q Queries) RecordsAt(ctx context.Context, publicID string) ([]Record, error) {
	return all(ctx, q, (*Record).columns, selectRecords+"WHERE public_id = $1 ORDER BY source", publicID)
}

// Page names a record.
type Page struct {
	Record int64
	URL    string
	// Size is roughly the bytes that the record takes in memory.
	Size int
}

// PagesOf pages through a source's records, oldest first.
func (q Queries) PagesOf(ctx context.Context, source string, after int64, limit int) ([]Page, error) {
	return q.pages(ctx, "TRUE", source, after, limit)
}

// AwaitingOCR pages through those of a source's records that have unread scans.
func (q Queries) AwaitingOCR(ctx context.Context, source string, after int64, limit int) ([]Page, error) {
	return q.pages(ctx, "scans", source, after, limit)
}

// CountAwaitingOCR counts a source's records that have unread scans.
func (q Queries) CountAwaitingOCR(ctx context.Context, source string) (int, error) {
	return scalar[int](ctx, q, "SELECT count(*) FROM records WHERE scans AND source = $1", source)
}

func (q Queries) pages(ctx context.Context, condition, source string, after int64, limit int) ([]Page, error) {
	return all(ctx, q, func(p *Page) []any { return []any{&p.Record, &p.URL, &p.Size} },
		"SELECT id, url, 10 * length(data) FROM records WHERE "+condition+" AND source = $1 AND id > $2 ORDER BY id LIMIT $3", source, after, limit)
}

// Equal reports whether two records would be stored alike.
func (r *Record) Equal(other *Record) bool {
	return toJSON(r.Origin) == toJSON(other.Origin) && toJSON(r.Print) == toJSON(other.Print) && toJSON(r) == toJSON(other)
}

// Versions returns the records that a record has replaced, oldest first.
func (q Queries) Versions(ctx context.Context, record int64) ([]Record, error) {
	return all(ctx, q, func(r *Record) []any { return []any{fromJSON(&r.Origin), fromPacked(r)} },
		"SELECT origin, data FROM versions WHERE record = $1 ORDER BY version", record)
}

// SaveRecord stores a record in the place of old, which is nil for a first one,
// and keeps old when the version has moved on. It is ErrStale, and has written
// nothing, when old is no longer what the library holds.
func (tx *Tx) SaveRecord(ctx context.Context, r, old *Record) error {
	if old == nil {
		old = &Record{}
	}
	d := &r.Doc
	saved, err := all(ctx, tx.Queries, itself[int64], `INSERT INTO records (source, url, public_id, revision, excluded, number, filled, origin, print, data, scans)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) ON CONFLICT (public_id, source) DO UPDATE
		SET revision = $4, excluded = $5, number = $6, filled = $7, origin = $8, print = $9, data = $10, scans = $11 WHERE records.revision = $4 - 1 RETURNING id`,
		d.Source, d.URL, PublicID(d.URL), old.Revision+1, r.Excluded, d.Number, filled(d), toJSON(r.Origin), toJSON(r.Print), pack(r), r.Origin.Scans && r.Excluded == "")
	if err != nil {
		return err
	}
	if len(saved) == 0 {
		return ErrStale
	}
	r.ID, r.Revision = saved[0], old.Revision+1
	if old.ID != 0 && old.Doc.Version != d.Version {
		if err := tx.exec(ctx, "INSERT INTO versions VALUES ($1, $2, $3, $4)", r.ID, old.Doc.Version, toJSON(old.Origin), pack(old)); err != nil {
			return err
		}
	}
	return tx.replaceKeys(ctx, "record_keys", "record", r.ID, old.Keys, r.Keys)
}

// replaceKeys keeps a table of (hash, owner) in step. The owner's old keys are
// given, so that the table needs no second index.
func (tx *Tx) replaceKeys(ctx context.Context, table, column string, owner int64, old, keys []Key) error {
	if slices.Equal(old, keys) {
		return nil
	}
	for _, key := range old {
		if err := tx.exec(ctx, "DELETE FROM "+table+" WHERE hash = $1 AND "+column+" = $2", int64(key), owner); err != nil {
			return err
		}
	}
	if len(keys) == 0 {
		return nil
	}
	return tx.exec(ctx, "INSERT INTO "+table+" SELECT value, $2 FROM ("+tx.dialect.members()+") AS given WHERE TRUE ON CONFLICT DO NOTHING", toJSON(keys), owner)
}
