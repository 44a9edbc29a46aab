package store

import (
	"context"
	"strconv"
	"strings"

	"github.com/RoaringBitmap/roaring/v2"
	"github.com/bits-and-blooms/bitset"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/tokenize"
)

// MaxPhrase is the most terms that Match takes at once.
const MaxPhrase = 32

// Terms is a document's entry in the full-text index: terms joined by spaces.
type Terms struct {
	Title string
	Body  string
	// Characters holds each Chinese character once, for words of one character.
	Characters string
}

// searchable returns the texts of a document that a search reads, after its title.
func searchable(d *document.Document) []string {
	texts := []string{d.Number, d.Issuer, d.Text}
	for _, attachment := range d.Attachments {
		texts = append(texts, attachment.Name, attachment.Text)
	}
	return texts
}

// TermsOf tokenises a document.
func TermsOf(d *document.Document) *Terms {
	var characters strings.Builder
	seen := bitset.New(0xA000) // it grows for rarer characters
	join := func(texts ...string) string {
		var joined strings.Builder
		for _, text := range texts {
			joined.Grow(len(text) * 5 / 2)
			for term := range tokenize.Terms(text) {
				joined.WriteString(term.Text)
				joined.WriteByte(' ')
				for _, r := range term.Text {
					if !term.Han {
						break
					}
					if !seen.Test(uint(r)) {
						seen.Set(uint(r))
						characters.WriteRune(r)
						characters.WriteByte(' ')
					}
				}
			}
			// No query holds this term, so no phrase runs from one text into the next.
			joined.WriteString("¦ ")
		}
		return joined.String()
	}
	terms := &Terms{Title: join(d.Title), Body: join(searchable(d)...)}
	terms.Characters = characters.String()
	return terms
}

type indexChange struct {
	document int64
	terms    *Terms // nil removes the entry
	replace  bool
}

// flushIndex runs last in a transaction: FTS5 writes a segment at every savepoint
// that another statement opens, and one large segment is much cheaper than many.
func (tx *Tx) flushIndex(ctx context.Context) error {
	for _, change := range tx.indexed {
		if err := tx.dialect.index(ctx, tx.Queries, change.document, change.terms, change.replace); err != nil {
			return err
		}
	}
	return nil
}

// Search asks for the documents in which some terms stand one after another.
type Search struct {
	Phrase    []string
	TitleOnly bool
	// Among, when not empty, holds the only documents that need be looked at. Others that match may be found too.
	Among []uint32
}

// Match returns the documents that a search finds.
func (q Queries) Match(ctx context.Context, search Search) (*roaring.Bitmap, error) {
	// One row of ids crosses the driver many times faster than a row for each.
	list, err := q.dialect.match(ctx, q, search)
	found := roaring.New()
	for id := range strings.SplitSeq(list, ",") {
		if n, err := strconv.ParseUint(id, 10, 32); err == nil {
			found.Add(uint32(n))
		}
	}
	return found, err
}

// Score is the database's own measure of how well a document matches.
type Score struct {
	Document uint32
	Value    float64
}

func (s *Score) columns() []any { return []any{&s.Document, &s.Value} }

// Scores ranks every document with the phrase. It costs about ten times what Match does.
func (q Queries) Scores(ctx context.Context, phrase []string) ([]Score, error) {
	return q.dialect.score(ctx, q, phrase)
}
