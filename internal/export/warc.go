package export

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/nlnwa/gowarc/v3"

	"github.com/actalib/acta/internal/importer"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/store"
)

// warc writes, for each document, the responses and imported files behind every version of every
// copy, and then the Document itself as a metadata record.
type warc struct {
	ctx   context.Context
	out   io.Writer
	store *store.Store
}

func openWARC(ctx context.Context, out io.Writer, library Library) (writer, error) {
	w := &warc{ctx, out, library.Store}
	return w, w.record(gowarc.Warcinfo, "", time.Now(), gowarc.ApplicationWarcFields, func(block gowarc.WarcRecordBuilder) error {
		_, err := io.WriteString(block, "software: Acta\r\nformat: WARC File Format 1.1\r\n")
		return err
	})
}

func (w *warc) write(p *record.Published) error {
	responses, err := w.store.ResponsesBehind(w.ctx, p.ID)
	if err != nil {
		return fmt.Errorf("the responses of %s: %w", p.Doc.URL, err)
	}
	for _, response := range responses {
		switch response.Via {
		case raw.Fetched:
			err = w.response(*response)
		case raw.File:
			err = w.file(*response)
		case raw.Imported, raw.Derived: // the Document says all that they do
		}
		if err != nil {
			return err
		}
	}
	return w.record(gowarc.Metadata, p.Doc.URL, p.Doc.FetchedAt, importer.DocumentType, func(block gowarc.WarcRecordBuilder) error {
		return json.NewEncoder(block).Encode(&p.Doc)
	})
}

// file writes an imported file as the user gave it.
func (w *warc) file(r raw.Response) error {
	if err := w.store.LoadBody(w.ctx, &r); err != nil {
		return err
	}
	return w.record(gowarc.Resource, r.URL, r.Time, r.ContentType(), func(block gowarc.WarcRecordBuilder) error {
		_, err := block.Write(r.Body)
		return err
	})
}

// response takes a copy, so that only one body is held at a time.
func (w *warc) response(r raw.Response) error {
	if err := w.store.LoadBody(w.ctx, &r); err != nil {
		return err
	}
	return w.record(gowarc.Response, r.URL, r.Time, "application/http;msgtype=response", func(block gowarc.WarcRecordBuilder) error {
		if r.Key != r.URL {
			block.AddWarcHeader(importer.RequestField, url.QueryEscape(r.Key))
		}
		// The body is stored decoded and in one piece, and the header must say so.
		header := r.Header.Clone()
		header.Del("Content-Encoding")
		header.Del("Transfer-Encoding")
		header.Set("Content-Length", strconv.Itoa(len(r.Body)))
		fmt.Fprintf(block, "HTTP/1.1 %d %s\r\n", r.Status, http.StatusText(r.Status))
		if err := header.Write(block); err != nil {
			return err
		}
		fmt.Fprint(block, "\r\n")
		_, err := block.Write(r.Body)
		return err
	})
}

func (w *warc) record(kind gowarc.RecordType, target string, moment time.Time, contentType string, fill func(gowarc.WarcRecordBuilder) error) error {
	builder := gowarc.NewRecordBuilder(kind, gowarc.WithAddMissingRecordId(true), gowarc.WithAddMissingContentLength(true), gowarc.WithAddMissingDigest(true))
	defer builder.Close()
	if target != "" {
		builder.AddWarcHeader(gowarc.WarcTargetURI, target)
	}
	builder.AddWarcHeaderTime(gowarc.WarcDate, moment)
	builder.AddWarcHeader(gowarc.ContentType, contentType)
	if err := fill(builder); err != nil {
		return err
	}
	record, _, err := builder.Build()
	if err != nil {
		return fmt.Errorf("%s: %w", target, err)
	}
	_, _, err = gowarc.NewMarshaler().Marshal(w.out, record, 0)
	return errors.Join(err, record.Close())
}

func (*warc) close() error { return nil }
