package store

import (
	"bytes"
	"context"
	"crypto/sha256"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/record"
)

// textsColumn selects the texts of a row of records, versions, contents or bodies.
const textsColumn = "(SELECT packed FROM texts WHERE digest = texts_digest)"

const digestBytes = 16

// texts are what record.PackTexts makes of a document.
type texts struct {
	digest, joined []byte
	// packed is set once they have been compressed.
	packed []byte
}

func textsOf(d *document.Document) texts {
	joined := record.PackTexts(d)
	sum := sha256.Sum256(joined)
	return texts{digest: sum[:digestBytes], joined: joined}
}

// saveTexts stores texts unless the library has them, and returns their digest.
func (tx *Tx) saveTexts(ctx context.Context, t texts) ([]byte, error) {
	if bytes.Equal(t.digest, tx.lastTexts) {
		return t.digest, nil
	}
	known, err := scalar[bool](ctx, tx.Queries, "SELECT EXISTS (SELECT 1 FROM texts WHERE digest = $1)", t.digest)
	if err == nil && !known {
		if t.packed == nil {
			t.packed = compress(t.joined)
		}
		err = tx.execContent(ctx, "INSERT INTO texts VALUES ($1, $2) ON CONFLICT DO NOTHING", t.digest, t.packed)
	}
	if err != nil {
		return nil, err
	}
	tx.lastTexts = t.digest
	return t.digest, nil
}

// onTexts scans textsColumn. It does nothing for a row that holds its own texts.
func onTexts(use func(joined []byte) error) scanner {
	return func(column any) error {
		if column == nil {
			return nil
		}
		var joined []byte
		if err := unpacked(&joined)(column); err != nil {
			return err
		}
		return use(joined)
	}
}

// withTexts scans textsColumn into a document that an earlier column has filled.
func withTexts(d *document.Document) scanner {
	return onTexts(func(joined []byte) error { return record.UnpackTexts(joined, d) })
}

// shareWithRow has an imported row take its text from a new analysis of it, so that the former can go.
func (tx *Tx) shareWithRow(ctx context.Context, r, old *record.Record, digest []byte) error {
	if old.ID == 0 || old.Doc.Text != r.Doc.Text {
		return nil
	}
	return tx.execContent(ctx, `UPDATE bodies SET texts_digest = $1
		WHERE hash = (SELECT hash FROM responses WHERE id = $2) AND texts_digest = $3`, digest, old.Origin.Response, textsOf(&old.Doc).digest)
}

// DeleteUnusedTexts removes the texts that a new reading of the same responses has replaced.
func (s *Store) DeleteUnusedTexts(ctx context.Context) error {
	return s.Write(ctx, func(ctx context.Context, tx *Tx) error {
		return tx.exec(ctx, `DELETE FROM texts WHERE digest IN (SELECT digest FROM texts
			EXCEPT SELECT texts_digest FROM records
			EXCEPT SELECT texts_digest FROM versions
			EXCEPT SELECT texts_digest FROM contents
			EXCEPT SELECT texts_digest FROM bodies)`)
	})
}
