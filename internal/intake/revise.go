package intake

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/library"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine"
)

// Revise prepares what a new reading of the page at url does to the library.
// It returns ErrWorse rather than spoil the stored record, old, which is nil for a new page.
func (j *Job) Revise(ctx context.Context, url string, old *record.Record, capture *reader.Capture, reading *reader.Reading, onlyCounters CounterTest) (*Change, error) {
	moment := capture.Main.Time
	if old == nil {
		return j.prepare(ctx, url, nil, capture, reading, refine.FirstStamp(&reading.Document, moment), refine.New)
	}
	var err error
	if reading.Waiting && !old.Origin.Scans { // only a new scan's text tells whether it says something new
		capture.OCR = true
		reading, err = j.Reader.Read(ctx, capture, nil)
		if err != nil {
			return nil, err
		}
	}
	imported := capture.Main.Via == raw.Imported
	sum := refine.Checksum(&reading.Document)
	samePage := !imported && sum == old.Doc.CRC && maps.Equal(old.Marks, reading.Marks) && !j.RowAdds(old, capture.Listed)
	sameRow := imported && reading.CRC == old.Doc.CRC && reading.Text == old.Doc.Text && reading.Title == old.Doc.Title
	if samePage || sameRow {
		return j.Presence(old, reading.GoneAt), nil
	}
	before, err := j.Capture(ctx, old.Origin)
	if err != nil {
		return nil, err
	}
	if imported && bytes.Equal(before.Main.Body, capture.Main.Body) {
		return nil, nil
	}
	// Both responses are read with what is known today, so that a better extractor,
	// new rules or a part that could not be had before make no version.
	before.Listed = capture.Listed
	earlier, err := j.Reader.Read(ctx, before, capture.Loader())
	fault := worse(&old.Doc, &reading.Document, capture.Listed)
	same := err == nil && (refine.Checksum(&earlier.Document) == sum || fault == nil && onlyRedesigned(earlier, reading))
	if !same && err == nil && capture.Main.Via == raw.Fetched && reading.Page() != nil {
		figures, isInFigures := refine.ChangedFigures(&earlier.Document, &reading.Document)
		same = isInFigures && (len(figures) == 0 || onlyCounters != nil && onlyCounters(ctx, &earlier.Document, &reading.Document))
	}
	if !same && capture.Main.Via == raw.Fetched && fault != nil {
		return nil, fault
	}
	if err := ctx.Err(); err != nil { // the earlier reading may have been cut short
		return nil, err
	}
	stamp, outcome := refine.Revised(&old.Doc, &reading.Document, !same, moment)
	return j.prepare(ctx, url, old, capture, reading, stamp, outcome)
}

// CounterTest reports whether two readings of a page differ only in what a visit or the hour changes. It is nil where there is no site to ask.
type CounterTest func(ctx context.Context, earlier, later *document.Document) bool

// Capture loads the responses that a record was read from.
func (in *Intake) Capture(ctx context.Context, origin record.Origin) (*reader.Capture, error) {
	main, err := in.Store.Response(ctx, origin.Response)
	if err != nil {
		return nil, err
	}
	parts, err := in.Parts(ctx, origin)
	return &reader.Capture{Main: main, Listed: origin.Listed, Parts: parts}, err
}

// Parts returns, without their bodies, the responses that a record's page led to.
func (in *Intake) Parts(ctx context.Context, origin record.Origin) (map[string]*raw.Response, error) {
	parts := map[string]*raw.Response{}
	for key, id := range origin.Parts {
		part, err := in.Store.ResponseHead(ctx, id)
		if err != nil {
			return nil, err
		}
		parts[key] = part
	}
	return parts, nil
}

// Presence marks a page as gone since a moment or, with the zero time, as there.
// It returns nil when the record says so already.
func (j *Job) Presence(old *record.Record, goneAt time.Time) *Change {
	if old == nil || old.Doc.GoneAt.IsZero() == goneAt.IsZero() {
		return nil
	}
	marked := *old
	marked.Doc.GoneAt = goneAt
	outcome := refine.Gone
	if goneAt.IsZero() {
		outcome = refine.Unchanged
	}
	return &Change{Change: library.Change{Record: &marked, Old: old, Outcome: outcome}, library: j.Library}
}

// Redo prepares a record again from the raw layer, keeping its version and
// dates. A Loader, when given, may supply parts that were lacking.
func (j *Job) Redo(ctx context.Context, old *record.Record, load reader.Loader) (*Change, error) {
	return j.redo(ctx, old, old.Origin.Listed, load)
}

func (j *Job) redo(ctx context.Context, old *record.Record, row document.Item, load reader.Loader) (*Change, error) {
	if old.Origin.ActOf != "" { // it is read again with its issue
		return nil, nil
	}
	capture, err := j.Capture(ctx, old.Origin)
	if err != nil {
		return nil, err
	}
	capture.Listed = row
	capture.OCR = j.ocr
	reading, err := j.Reader.Read(ctx, capture, load)
	if err != nil {
		return nil, err
	}
	for _, problem := range reading.Problems {
		if j.ocr && !errors.Is(problem.Err, reader.ErrNotCaptured) {
			warnOfScan(problem.Key, problem.Err)
		}
	}
	stamp := refine.StampOf(&old.Doc)
	if capture.Main.Via != raw.Imported {
		if size(&reading.Document) == 0 && size(&old.Doc) > 0 && reading.Advice == 0 {
			return nil, fmt.Errorf("the page now gives no text; %w", ErrWorse)
		}
		stamp.CRC = 0
	}
	return j.prepare(ctx, old.Doc.URL, old, capture, reading, stamp, refine.Changed)
}
