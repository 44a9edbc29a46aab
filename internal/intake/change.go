package intake

import (
	"context"

	"github.com/actalib/acta/internal/library"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/refine/copies"
	"github.com/actalib/acta/internal/store"
)

// Change is a prepared record, ready to be stored. A nil Change leaves the library as it is.
type Change struct {
	library.Change
	library *library.Library
	// capture is nil when the record rests on the same responses as before.
	capture *reader.Capture
	// outline is set for a web page.
	outline *store.Outline
	// furtherActs holds the acts after the first, when the page is a gazette's issue.
	furtherActs []library.Change
}

// prepare refines a reading of the page at url into the record that takes the place of old.
func (j *Job) prepare(ctx context.Context, url string, old *record.Record, capture *reader.Capture, reading *reader.Reading, stamp refine.Stamp, outcome refine.Outcome) (*Change, error) {
	in := refine.Input{
		URL:      url,
		Doc:      reading.Document,
		Listed:   capture.Listed,
		Site:     reading.Site,
		Imported: capture.Main.Via == raw.Imported,
		Stamp:    stamp,
	}
	isFile := capture.Main.Via == raw.File
	if isFile && in.Doc.Title == "" {
		in.Stamp.CRC = refine.Checksum(&in.Doc)
		in.Doc.Title = titleOfFile(url)
	}
	if len(reading.Acts) > 0 {
		in = firstAct(in, reading.Acts)
	} else {
		in.Unwritten = copies.Unwritten{Figures: reading.Figures(), Struck: reading.Struck()}
	}
	refined, err := j.pipeline.Run(in)
	if err != nil {
		return nil, err
	}
	refined.Origin.Listed = capture.Listed
	refined.Origin.Scans = reading.Waiting
	refined.Origin.Acts = len(reading.Acts)
	if reading.Page() != nil && refined.Doc.Text == reading.Text {
		refined.Markup = record.MarkupOf(reading.Text, reading.Markdown())
	}
	if !reading.Unsure {
		refined.Marks = reading.Marks
	}
	if why := whyNoDocument(reading, capture.Listed); why != "" {
		refined.Excluded, refined.Keys = why, nil
	}
	change := &Change{
		Change:  library.Change{Record: refined, Old: old, Outcome: outcome},
		library: j.Library,
		capture: capture,
	}
	if !isFile { // a folder's pages may be of any sites
		change.outline = OutlineOf(url, reading)
	}
	if len(reading.Acts) > 0 {
		err = j.prepareFurtherActs(ctx, change, in, reading.Acts)
	}
	return change, err
}

// SavesOutline reports whether applying the change stores its page's outline.
func (c *Change) SavesOutline() bool { return c != nil && c.outline != nil }

// Responses returns the change's responses, which must be saved before it is applied.
func (c *Change) Responses() []store.Packed {
	if c == nil || c.capture == nil {
		return nil
	}
	return packAll(c.capture)
}

// AddTo adds what applying the change needs to a transaction's claim.
func (c *Change) AddTo(claim *store.Claim) {
	if c == nil {
		return
	}
	c.Change.AddTo(claim)
	for _, act := range c.furtherActs {
		act.AddTo(claim)
	}
	// An act that is not read again may have to follow its issue, and its keys are not at hand.
	if c.Old != nil && c.Old.Origin.Acts > 1+len(c.furtherActs) {
		claim.Everything = true
	}
}

// Apply hands the record to the library. It returns store.ErrStale, having
// written nothing, when another writer came first.
func (c *Change) Apply(ctx context.Context, tx *store.Tx) (refine.Outcome, error) {
	if c == nil {
		return refine.Unchanged, nil
	}
	if c.capture != nil { // the responses have their ids only now that they are saved
		origin := &c.Record.Origin
		origin.Response = c.capture.Main.ID
		origin.Parts = map[string]int64{}
		for key, part := range c.capture.Parts {
			origin.Parts[key] = part.ID
		}
	}
	outcome, err := c.library.Apply(ctx, tx, c.Change)
	if err == nil && c.outline != nil {
		err = tx.SaveOutline(ctx, c.Record.Doc.Source, c.outline)
	}
	if err != nil {
		return "", err
	}
	return outcome, c.applyFurtherActs(ctx, tx)
}
