package store

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	quickjson "github.com/segmentio/encoding/json"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/record"
)

const selectResponses = "SELECT id, request, url, via, status, header, hash, fetched_at FROM responses "

func responseColumns(r *raw.Response) []any {
	return []any{&r.ID, &r.Key, &r.URL, &r.Via, &r.Status, fromJSON(&r.Header), &r.Sum, fromUnix(&r.Time)}
}

// Response returns a stored response with its body.
func (q Queries) Response(ctx context.Context, id int64) (*raw.Response, error) {
	response, err := one(ctx, q, responseColumns, selectResponses+"WHERE id = $1", id)
	if err != nil {
		return nil, fmt.Errorf("response %d: %w", id, err)
	}
	return response, q.LoadBody(ctx, response)
}

// ResponseHead returns a stored response without its body.
func (q Queries) ResponseHead(ctx context.Context, id int64) (*raw.Response, error) {
	return one(ctx, q, responseColumns, selectResponses+"WHERE id = $1", id)
}

// LatestResponse returns the newest response to a request, without its body, or nil.
func (q Queries) LatestResponse(ctx context.Context, key string) (*raw.Response, error) {
	return optional(one(ctx, q, responseColumns, selectResponses+"WHERE key_hash = $1 AND request = $2 ORDER BY id DESC LIMIT 1", int64(ident.KeyOf(key)), key))
}

// ResponsesTo returns every response to a request, oldest first, without bodies.
func (q Queries) ResponsesTo(ctx context.Context, key string) ([]raw.Response, error) {
	return all(ctx, q, responseColumns, selectResponses+"WHERE key_hash = $1 AND request = $2 ORDER BY id", int64(ident.KeyOf(key)), key)
}

// Repeated returns the id of a stored response to the same request with the same body, or 0. The response must have been packed.
func (q Queries) Repeated(ctx context.Context, r *raw.Response) (int64, error) {
	return scalar[int64](ctx, q, "SELECT coalesce(max(id), 0) FROM responses WHERE key_hash = $1 AND request = $2 AND hash = $3", int64(ident.KeyOf(r.Key)), r.Key, r.Sum)
}

// ResponsesAfter pages through the raw layer by id, without bodies.
func (q Queries) ResponsesAfter(ctx context.Context, id int64, limit int) ([]raw.Response, error) {
	return all(ctx, q, responseColumns, selectResponses+"WHERE id > $1 ORDER BY id LIMIT $2", id, limit)
}

// LoadBody gives a stored response its body.
func (q Queries) LoadBody(ctx context.Context, r *raw.Response) error {
	if r.Body != nil {
		return nil
	}
	var (
		text   string
		textAt int
	)
	mainText := onTexts(func(joined []byte) (err error) {
		text, err = record.MainText(joined)
		return err
	})
	columns := func(*struct{}) []any { return []any{unpacked(&r.Body), &textAt, mainText} }
	_, err := one(ctx, q, columns, "SELECT data, text_at, "+textsColumn+" FROM bodies WHERE hash = $1", r.Sum)
	if err != nil || textAt == 0 {
		return err
	}
	if text == "" || textAt > len(r.Body) {
		return record.ErrTexts
	}
	r.Body = slices.Concat(r.Body[:textAt], spelledInJSON(text), r.Body[textAt:])
	return nil
}

// spelledInJSON must spell a text for ever as it does now, since stored rows are put together with it.
func spelledInJSON(text string) []byte {
	room := make([]byte, 0, len(text)+len(text)/16) // which spares a long text the copies of a growing buffer
	quoted := quickjson.AppendEscape(room, text, quickjson.EscapeHTML)
	return quoted[1 : len(quoted)-1]
}

// Packed is a response made ready for SaveResponse, so that the transaction need not compress it.
type Packed struct {
	response *raw.Response
	body     []byte
	// texts are set when the main text has been cut out of the body, at textAt.
	texts  texts
	textAt int
}

// Pack hashes and compresses a response that is not yet stored.
func Pack(r *raw.Response) Packed {
	if r.ID != 0 {
		return Packed{response: r}
	}
	r.Hash()
	return Packed{response: r, body: compress(r.Body)}
}

// PackRow is Pack for an imported row, which shares its text with the document that was made of it.
func PackRow(r *raw.Response, d *document.Document) Packed {
	text := spelledInJSON(d.Text)
	at := bytes.Index(r.Body, text)
	if r.ID != 0 || at <= 0 || !utf8.ValidString(d.Text) {
		return Pack(r)
	}
	r.Hash()
	shared := textsOf(d)
	shared.packed, shared.joined = compress(shared.joined), nil
	rest := slices.Concat(r.Body[:at], r.Body[at+len(text):])
	return Packed{response: r, body: compressJSON(rest), texts: shared, textAt: at}
}

// SaveResponse sets the response's ID, and stores it unless it repeats the last one to its request.
func (tx *Tx) SaveResponse(ctx context.Context, packed Packed) error {
	r := packed.response
	if packed.body == nil {
		return nil
	}
	last, err := tx.LatestResponse(ctx, r.Key)
	if err != nil {
		return err
	}
	if last != nil && sameResponse(last, r) {
		r.ID = last.ID
		return nil
	}
	if err := tx.saveBody(ctx, packed); err != nil {
		return err
	}
	r.ID, err = scalar[int64](ctx, tx.Queries, `INSERT INTO responses (key_hash, request, url, via, status, header, hash, fetched_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING id`, int64(ident.KeyOf(r.Key)), r.Key, r.URL, string(r.Via), r.Status, toJSON(r.Header), r.Sum, unix(r.Time))
	return err
}

func (tx *Tx) saveBody(ctx context.Context, packed Packed) error {
	sum := packed.response.Sum
	if packed.textAt == 0 {
		return tx.execContent(ctx, "INSERT INTO bodies (hash, data) VALUES ($1, $2) ON CONFLICT DO NOTHING", sum, packed.body)
	}
	digest, err := tx.saveTexts(ctx, packed.texts)
	if err != nil {
		return err
	}
	return tx.execContent(ctx, "INSERT INTO bodies VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING", sum, packed.body, digest, packed.textAt)
}

func sameResponse(a, b *raw.Response) bool {
	// New validators are worth a row, since the next conditional request needs them.
	for _, name := range []string{"Content-Type", "ETag", "Last-Modified"} {
		if a.Header.Get(name) != b.Header.Get(name) {
			return false
		}
	}
	sameAnswer := a.URL == b.URL && a.Via == b.Via && a.Status == b.Status
	return sameAnswer && a.Validated() == b.Validated() && bytes.Equal(a.Sum, b.Sum)
}
