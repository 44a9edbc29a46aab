package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/record"
)

// textsColumn selects the texts of a row of records, versions, contents or bodies.
const textsColumn = "(SELECT packed FROM texts WHERE digest = texts_digest)"

const digestBytes = 16

var errTexts = errors.New("a document's stored texts are damaged")

// texts are a document's text and those of its attachments, each after its length.
type texts struct {
	digest, joined []byte
	// packed is set once they have been compressed.
	packed []byte
}

func textsOf(d *document.Document) texts {
	var joined []byte
	for _, text := range record.Texts(d) {
		if !utf8.ValidString(text) { // as JSON would store it
			text = string([]rune(text))
		}
		joined = binary.AppendUvarint(joined, uint64(len(text)))
		joined = append(joined, text...)
	}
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
		err = tx.exec(ctx, "INSERT INTO texts VALUES ($1, $2)", t.digest, t.packed)
	}
	if err != nil {
		return nil, err
	}
	tx.lastTexts = t.digest
	return t.digest, nil
}

// splitTexts scans textsColumn. It leaves the target empty for a row that holds its own texts.
func splitTexts(target *[]string) scanner {
	return func(column any) error {
		if column == nil {
			return nil
		}
		var joined []byte
		if err := unpacked(&joined)(column); err != nil {
			return err
		}
		for len(joined) > 0 {
			length, width := binary.Uvarint(joined)
			if width <= 0 || length > uint64(len(joined)-width) {
				return errTexts
			}
			joined = joined[width:]
			*target = append(*target, string(joined[:length]))
			joined = joined[length:]
		}
		return nil
	}
}

// withTexts scans textsColumn into a document that an earlier column has filled.
func withTexts(d *document.Document) scanner {
	return func(column any) error {
		var all []string
		if err := splitTexts(&all)(column); err != nil || all == nil {
			return err
		}
		if len(all) != 1+len(d.Attachments) {
			return errTexts
		}
		d.Text = all[0]
		for i := range d.Attachments {
			d.Attachments[i].Text = all[1+i]
		}
		return nil
	}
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
