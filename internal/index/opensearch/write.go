package opensearch

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/tokenize"
)

//go:embed mapping.json
var mapping []byte

const (
	// bulkBytes is the size at which changes are sent.
	bulkBytes = 8 << 20
	// commitEvery is how many changes may have to be sent again after a break.
	commitEvery = 10_000
)

// The position is kept in the index's own metadata, so it goes when the index does.
type metadata struct {
	Meta struct {
		Acta *index.Position `json:"acta"`
	} `json:"_meta"`
}

// nothing is a reply that is not read.
type nothing struct{}

type writer struct {
	engine   *Engine
	unlock   func()
	position index.Position

	bulk        bytes.Buffer
	uncommitted int
}

// Write implements index.Engine.
func (e *Engine) Write(ctx context.Context) (index.Writer, error) {
	unlock, err := e.lock(ctx)
	if err != nil {
		return nil, err
	}
	w := &writer{engine: e, unlock: unlock}
	w.position, err = e.position(ctx)
	if err != nil {
		unlock()
		return nil, err
	}
	return w, nil
}

func (e *Engine) position(ctx context.Context) (index.Position, error) {
	indexes, err := send[map[string]struct{ Mappings metadata }](ctx, e, http.MethodGet, "/_mapping", nil)
	if errors.Is(err, errNoIndex) {
		return index.Position{}, nil
	}
	if err != nil {
		return index.Position{}, err
	}
	position := indexes[e.name].Mappings.Meta.Acta
	if position == nil {
		return index.Position{}, fmt.Errorf("the index %s%s was not made by Acta; name one that does not exist yet", e.server, e.name)
	}
	return *position, nil
}

// Compact implements index.Engine. The server does that by itself.
func (*Engine) Compact(context.Context, index.Loader) error { return nil }

// Verify implements index.Engine. The server keeps checksums of its own.
func (*Engine) Verify(context.Context) (bool, error) { return true, nil }

func (w *writer) Position() index.Position { return w.position }

func (w *writer) Clear(ctx context.Context) error {
	_, err := send[nothing](ctx, w.engine, http.MethodDelete, "", nil)
	if err != nil && !errors.Is(err, errNoIndex) {
		return err
	}
	_, err = send[nothing](ctx, w.engine, http.MethodPut, "", mapping)
	return err
}

func (w *writer) Put(ctx context.Context, entries []index.Entry, removed []uint32) error {
	for _, row := range removed {
		fmt.Fprintf(&w.bulk, `{"delete":{"_id":"%d"}}`+"\n", row)
	}
	w.uncommitted += len(entries) + len(removed)
	for i := range entries {
		fmt.Fprintf(&w.bulk, `{"index":{"_id":"%d"}}`+"\n", entries[i].Row)
		if err := json.NewEncoder(&w.bulk).Encode(documentOf(&entries[i])); err != nil {
			return err
		}
		if w.bulk.Len() < bulkBytes {
			continue
		}
		if err := w.flush(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) flush(ctx context.Context) error {
	if w.bulk.Len() == 0 {
		return nil
	}
	defer w.bulk.Reset()
	type outcome struct{ Error json.RawMessage }
	reply, err := send[struct{ Items []map[string]outcome }](ctx, w.engine, http.MethodPost, "/_bulk?filter_path=items.*.error", w.bulk.Bytes())
	for _, item := range reply.Items {
		for _, refused := range item {
			return fmt.Errorf("%w: it refused a document: %.400s", index.ErrUnavailable, refused.Error)
		}
	}
	return err
}

func (w *writer) Full() bool { return w.uncommitted >= commitEvery }

func (w *writer) Commit(ctx context.Context, position index.Position) error {
	if err := w.flush(ctx); err != nil {
		return err
	}
	if _, err := send[nothing](ctx, w.engine, http.MethodPost, "/_refresh", nil); err != nil {
		return err
	}
	var update metadata
	update.Meta.Acta = &position
	if _, err := call[nothing](ctx, w.engine, http.MethodPut, "/_mapping", update); err != nil {
		return err
	}
	w.position, w.uncommitted = position, 0
	return nil
}

func (w *writer) Close() error {
	w.unlock()
	return nil
}

// document is an entry as the server takes it. Texts are terms with spaces between them.
type document struct {
	PublicID string  `json:"public_id"`
	Row      uint32  `json:"row"`
	Weight   float32 `json:"weight"`
	// TitleWeight is higher for a shorter title.
	TitleWeight float32                  `json:"title_weight"`
	Title       string                   `json:"title"`
	Text        []string                 `json:"text"`
	Tags        map[index.Facet][]string `json:"tags"`
	Numbers     map[index.Number]uint32  `json:"numbers"`
	Passages    []passage                `json:"passages,omitempty"`
}

type passage struct {
	// Clues holds each term, and each two that stand together.
	Clues string `json:"clues"`
}

func documentOf(entry *index.Entry) document {
	d := document{
		PublicID: fmt.Sprintf("%016x", entry.PublicID), Row: entry.Row, Weight: entry.Weight,
		TitleWeight: index.TitleWeight(entry.Numbers[index.TitleLength]),
		Title:       strings.Join(tokenize.Terms(entry.Title), " "),
		Tags:        map[index.Facet][]string{}, Numbers: map[index.Number]uint32{},
	}
	for _, tag := range entry.Tags {
		d.Tags[tag.Facet] = append(d.Tags[tag.Facet], tag.Value)
	}
	for number, value := range entry.Numbers {
		d.Numbers[index.Number(number)] = value
	}
	d.Text = []string{d.Title}
	for _, text := range entry.Texts {
		d.Text = append(d.Text, strings.Join(tokenize.Terms(text.Text), " "))
		for _, span := range text.Passages {
			terms := tokenize.Terms(text.Text[span.Start:span.End])
			for i := range len(terms) - 1 {
				terms = append(terms, clueTerm(terms[i:i+2]))
			}
			d.Passages = append(d.Passages, passage{strings.Join(terms, " ")})
		}
	}
	return d
}

func clueTerm(terms []string) string { return strings.Join(terms, "_") }

func numberField(number index.Number) string { return "numbers." + strconv.Itoa(int(number)) }

func tagField(facet index.Facet) string { return "tags." + string(facet) }
