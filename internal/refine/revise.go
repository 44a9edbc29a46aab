package refine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/store"
)

// Revise prepares what a new reading of the page at url does to the library.
// It returns ErrWorse rather than spoil the stored record, old, which is nil for a new page.
func (j *Job) Revise(ctx context.Context, url string, old *store.Record, capture *reader.Capture, reading *reader.Reading) (*Change, error) {
	moment := capture.Main.Time
	if old == nil {
		stamp := document.Document{Version: 1, FetchedAt: moment, ChangedAt: moment}
		if given := reading.Document; given.Version > 0 { // an exported document keeps its history
			stamp.Version, stamp.CRC, stamp.GoneAt = given.Version, given.CRC, given.GoneAt
			stamp.FetchedAt, stamp.ChangedAt = cmp.Or(given.FetchedAt, moment), cmp.Or(given.ChangedAt, moment)
		}
		return j.prepare(url, nil, capture, reading, stamp, store.New), nil
	}
	reading, err := j.keepGoodParts(ctx, old, capture, reading)
	if err != nil {
		return nil, err
	}
	if reading.Waiting && !old.Origin.Scans { // only a new scan's text tells whether it says something new
		capture.OCR = true
		if reading, err = j.Reader.Read(ctx, capture, nil); err != nil {
			return nil, err
		}
	}
	imported, sum := capture.Main.Via == raw.Imported, checksum(&reading.Document)
	if !imported && sum == old.Doc.CRC && maps.Equal(old.Marks, reading.Marks) && !j.RowAdds(old, capture.Listed) || imported && reading.CRC == old.Doc.CRC && reading.Text == old.Doc.Text && reading.Title == old.Doc.Title {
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
	stamp := old.Doc
	stamp.GoneAt = reading.GoneAt
	if err == nil && (checksum(&earlier.Document) == sum || onlyRedesigned(earlier, reading) && worse(&old.Doc, &reading.Document) == nil) {
		stamp.CRC = sum
		return j.prepare(url, old, capture, reading, stamp, store.Unchanged), nil
	}
	if err := worse(&old.Doc, &reading.Document); err != nil && !imported {
		return nil, err
	}
	stamp.Version, stamp.CRC, stamp.FetchedAt, stamp.ChangedAt = old.Doc.Version+1, sum, moment, moment
	return j.prepare(url, old, capture, reading, stamp, store.Changed), ctx.Err()
}

// keepGoodParts reads a page again with the stored copy of each part that has failed this time.
func (j *Job) keepGoodParts(ctx context.Context, old *store.Record, capture *reader.Capture, reading *reader.Reading) (*reader.Reading, error) {
	kept := map[string]*raw.Response{}
	for _, problem := range reading.Problems {
		if id := old.Origin.Parts[problem.Key]; id != 0 {
			part, err := j.Store.Response(ctx, id)
			if err != nil {
				return nil, err
			}
			kept[problem.Key] = part
		}
	}
	if len(kept) == 0 {
		return reading, nil
	}
	maps.Copy(kept, withoutProblems(capture.Parts, reading.Problems))
	capture.Parts = kept
	return j.Reader.Read(ctx, capture, nil)
}

func withoutProblems(parts map[string]*raw.Response, problems []reader.Problem) map[string]*raw.Response {
	good := maps.Clone(parts)
	for _, problem := range problems {
		delete(good, problem.Key)
	}
	return good
}

// Capture loads the responses that a record was read from.
func (r *Refinery) Capture(ctx context.Context, origin store.Origin) (*reader.Capture, error) {
	main, err := r.Store.Response(ctx, origin.Response)
	if err != nil {
		return nil, err
	}
	capture := &reader.Capture{Main: main, Listed: origin.Listed, Parts: map[string]*raw.Response{}}
	for key, id := range origin.Parts {
		if capture.Parts[key], err = r.Store.Response(ctx, id); err != nil {
			return nil, err
		}
	}
	return capture, nil
}

// Presence marks a page as gone since a moment or, with the zero time, as there.
// It returns nil when the record says so already.
func (j *Job) Presence(old *store.Record, goneAt time.Time) *Change {
	if old == nil || old.Doc.GoneAt.IsZero() == goneAt.IsZero() {
		return nil
	}
	record := *old
	record.Doc.GoneAt = goneAt
	change := &Change{refinery: j.Refinery, record: &record, old: old, outcome: store.Unchanged}
	if !goneAt.IsZero() {
		change.outcome = store.Gone
	}
	return change
}

// Redo prepares a record again from the raw layer, keeping its version and
// dates. A Loader, when given, may supply parts that were lacking.
func (j *Job) Redo(ctx context.Context, old *store.Record, load reader.Loader) (*Change, error) {
	capture, err := j.Capture(ctx, old.Origin)
	if err != nil {
		return nil, err
	}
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
	stamp := old.Doc
	if capture.Main.Via != raw.Imported {
		if size(&reading.Document) == 0 && size(&old.Doc) > 0 {
			return nil, fmt.Errorf("the page now gives no text; %w", ErrWorse)
		}
		stamp.CRC = 0
	}
	return j.prepare(old.Doc.URL, old, capture, reading, stamp, store.Changed), nil
}

// prepare runs the steps on a reading. The record takes its version, dates and any CRC from stamp.
func (j *Job) prepare(url string, old *store.Record, capture *reader.Capture, reading *reader.Reading, stamp document.Document, outcome store.Outcome) *Change {
	d := reading.Document
	imported := capture.Main.Via == raw.Imported
	w := &work{site: reading.Site, imported: imported, settled: imported && d.Version > 0}
	d.CRC = cmp.Or(stamp.CRC, checksum(&d))
	d.Version, d.FetchedAt, d.ChangedAt, d.GoneAt = stamp.Version, stamp.FetchedAt, stamp.ChangedAt, stamp.GoneAt
	d.ID, d.URL, d.Source, d.PageType, d.Items, d.Next, d.Lemmas = store.PublicID(url), url, j.Source.ID, document.Detail, nil, "", nil
	w.Record = &store.Record{Doc: d, Origin: store.Origin{Listed: capture.Listed, Scans: reading.Waiting}}
	if !reading.Unsure {
		w.Marks = reading.Marks
	}
	j.run(w)
	return &Change{refinery: j.Refinery, record: w.Record, old: old, terms: w.terms, capture: capture, outcome: outcome}
}
