package intake

import (
	"context"
	"iter"
	"log/slog"
	"math"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

// A template is learnt from a bounded sample: this many pages of each of this many layouts.
const sampledPages, sampledLayouts = 120, 40

// OutlineOf returns what is stored of a reading for its site's template, or nil if it is not that of a web page.
func OutlineOf(url string, reading *reader.Reading) *store.Outline {
	if reading.Outline == nil {
		return nil
	}
	encoded, _ := reading.Outline.MarshalBinary() // it holds only numbers
	return &store.Outline{URL: url, Layout: int64(reading.Outline.Layout()), Advice: int64(reading.Advice), Encoded: encoded}
}

// Reread is told of each page that the template would read otherwise, once its
// record, if it has one, has been read again.
type Reread func(ctx context.Context, tx *store.Tx, url string) error

// ApplyTemplate learns a source's template from its stored pages, and reads again,
// offline, the records that it reads otherwise. That makes no version.
func (in *Intake) ApplyTemplate(ctx context.Context, src source.Source, reread Reread) error {
	// A page that has gained a row is evidence only once it has been read with it.
	if err := in.rereadAll(ctx, src, in.Store.OutdatedOutlines, reread); err != nil {
		return err
	}
	if err := in.relearnTemplate(ctx, src.ID); err != nil {
		return err
	}
	if err := in.rereadAll(ctx, src, in.Store.UncheckedOutlines, reread); err != nil {
		return err
	}
	return in.Store.WriteFor(ctx, src.ID, func(ctx context.Context, tx *store.Tx) error { return tx.CheckOutlines(ctx, src.ID) })
}

// A template is sketched in the course of a harvest, so that most pages are read once. A site's first
// pages may be unlike the rest, so that is done again whenever they have doubled. ApplyTemplate has the last word.
const firstSketch, lastSketch = sampledPages, 16 * sampledPages

// Sketch is the next occasion to learn a source's template.
type Sketch struct {
	// Ahead is how many pages are yet to be read before it.
	Ahead int
	// pages is how many the source then has, or 0 after the last sketch.
	pages int
}

// NextSketch returns the sketch that the source's further pages will lead to.
func (j *Job) NextSketch(ctx context.Context) (Sketch, error) {
	met, err := j.Store.CountOutlines(ctx, j.Source.ID, lastSketch)
	if err != nil || met == lastSketch {
		return Sketch{Ahead: math.MaxInt}, err
	}
	pages := firstSketch
	for pages <= met {
		pages *= 2
	}
	return Sketch{Ahead: pages - met, pages: pages}, nil
}

// SketchTemplate learns the job's template, if its source has reached a sketch. The job must not be reading meanwhile.
func (j *Job) SketchTemplate(ctx context.Context, sketch Sketch) error {
	met, err := j.Store.CountOutlines(ctx, j.Source.ID, sketch.pages)
	if err != nil || sketch.pages == 0 || met < sketch.pages {
		return err
	}
	if err := j.relearnTemplate(ctx, j.Source.ID); err != nil {
		return err
	}
	learnt, err := j.Store.Template(ctx, j.Source.ID)
	if err == nil {
		*j.template = *learnt
	}
	return err
}

func (in *Intake) relearnTemplate(ctx context.Context, source string) error {
	template, err := in.learnTemplate(ctx, source)
	if err != nil {
		return err
	}
	return in.Store.WriteFor(ctx, source, func(ctx context.Context, tx *store.Tx) error { return tx.SaveTemplate(ctx, source, template) })
}

func (in *Intake) learnTemplate(ctx context.Context, source string) (*engine.Template, error) {
	stored, err := in.Store.SampleOutlines(ctx, source, sampledLayouts, sampledPages)
	if err != nil {
		return nil, err
	}
	var sample []*engine.Outline
	for _, o := range stored {
		outline := new(engine.Outline)
		if outline.UnmarshalBinary(o.Encoded) == nil {
			sample = append(sample, outline)
		}
	}
	return engine.LearnTemplate(sample), nil
}

// outlineQuery returns a source's outlines after an id.
type outlineQuery func(ctx context.Context, source string, after int64, limit int) ([]store.Outline, error)

// rereadAll reads again those of a query's pages for which the stored template has new advice.
func (in *Intake) rereadAll(ctx context.Context, src source.Source, query outlineQuery, reread Reread) error {
	job, err := in.Job(ctx, src)
	if err != nil {
		return err
	}
	for after := int64(0); ; {
		outlines, err := query(ctx, src.ID, after, batchSize)
		if err != nil || len(outlines) == 0 {
			return err
		}
		after = outlines[len(outlines)-1].ID
		var urls []string
		for _, o := range outlines {
			if job.hasNewAdvice(o) {
				urls = append(urls, o.URL)
			}
		}
		if err := job.reread(ctx, urls, reread); err != nil {
			return err
		}
	}
}

func (j *Job) hasNewAdvice(stored store.Outline) bool {
	var outline engine.Outline
	if outline.UnmarshalBinary(stored.Encoded) != nil { // another version made it
		return true
	}
	return int64(j.template.Advise(&outline).Key()) != stored.Advice
}

func (j *Job) reread(ctx context.Context, urls []string, reread Reread) error {
	if len(urls) == 0 {
		return nil
	}
	warn := func(url string, err error) { slog.Warn("kept as it was", "url", url, "reason", err) }
	if _, err := j.Run(ctx, j.rereadTasks(urls), warn); err != nil || reread == nil {
		return err
	}
	return j.Store.WriteFor(ctx, j.Source.ID, func(ctx context.Context, tx *store.Tx) error {
		for _, url := range urls {
			if err := reread(ctx, tx, url); err != nil {
				return err
			}
		}
		return nil
	})
}

func (j *Job) rereadTasks(urls []string) iter.Seq2[Task, error] {
	return func(yield func(Task, error) bool) {
		for _, url := range urls {
			prepare := func(ctx context.Context) ([]store.Packed, *Change, error) {
				change, err := j.redoWithBestRow(ctx, url)
				return change.Responses(), change, err
			}
			if !yield(Task{Name: url, Prepare: prepare}, nil) {
				return
			}
		}
	}
}

// redoWithBestRow is Redo for a page that a list may have named only after it was read.
func (j *Job) redoWithBestRow(ctx context.Context, url string) (*Change, error) {
	old, err := j.Store.Record(ctx, j.Source.ID, url)
	if err != nil {
		return nil, err
	}
	if old == nil {
		return nil, ErrNotDocument
	}
	task, err := j.Store.Task(ctx, j.Source.ID, url)
	if err != nil {
		return nil, err
	}
	row := old.Origin.Listed
	if task != nil && frontier.SaysMore(task.Row, row) {
		row = task.Row
	}
	return j.redo(ctx, old, row, nil)
}

// whyNoDocument returns why the template keeps a page out of the library, or "".
func whyNoDocument(reading *reader.Reading, row document.Item) string {
	switch {
	case reading.Advice == 0:
		return ""
	case reading.AdvisedAsList && reading.PageType != document.Detail:
		return "it is shaped like the site's lists"
	case reading.OnlyFrame && row.Date == "" && isBlank(reading):
		return "it has nothing but the site's frame"
	}
	return ""
}

func isBlank(r *reader.Reading) bool {
	hasMedia := len(r.Attachments)+len(r.Pictures) > 0 || r.Embeds()
	return r.Text == "" && r.Date == "" && len(r.Attributes)+len(r.Fields) == 0 && !hasMedia
}
