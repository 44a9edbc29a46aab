package intake

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"log/slog"

	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

// settings are those that a source's records were last refined with.
type settings struct {
	Source    ident.Key
	Knowledge ident.Key
}

const settingsNote store.Note[settings] = "refined with"

func (in *Intake) settings(source source.Source) settings {
	// Where and when pages are fetched does not touch the records.
	source.Start, source.Hosts, source.Schedule, source.Scope, source.Delay, source.Render, source.FromWeb = nil, nil, "", "", nil, "", false
	definition, _ := json.Marshal(source) // a Source holds nothing that JSON cannot
	s := settings{Source: ident.KeyOf(string(definition))}
	if in.Refinery.Knowledge != "" {
		s.Knowledge = ident.KeyOf(in.Refinery.Knowledge)
	}
	return s
}

// Rebuild reads all of a source's records again from the raw layer, offline,
// while readers go on reading. A record that fails stays as it was.
func (in *Intake) Rebuild(ctx context.Context, source source.Source, failed func(url string, err error)) (Summary, error) {
	job, err := in.Job(ctx, source)
	if err != nil {
		return Summary{}, err
	}
	summary, err := in.Run(ctx, job.redoAll(ctx, 0), failed)
	if err != nil {
		return summary, err
	}
	return summary, settingsNote.Set(ctx, in.Store, source.ID, in.settings(source))
}

// CatchUp rebuilds a source whose settings or register have changed since its
// records were made. Running once without the register strips no links.
func (in *Intake) CatchUp(ctx context.Context, source source.Source) error {
	last, err := settingsNote.Get(ctx, in.Store.Queries, source.ID)
	now := in.settings(source)
	if now.Knowledge = cmp.Or(now.Knowledge, last.Knowledge); err != nil || now == last {
		return err
	}
	if last != (settings{}) {
		slog.Info("settings have changed; refining the stored documents again", "source", source.Name)
	}
	_, err = in.Rebuild(ctx, source, func(url string, err error) { slog.Warn("kept as it was", "url", url, "reason", err) })
	return err
}

// redoAll yields a task for each of the source's records after one, which reads it again from the raw layer.
func (j *Job) redoAll(ctx context.Context, after int64) iter.Seq2[Task, error] {
	return func(yield func(Task, error) bool) {
		for {
			pages, err := j.Store.PagesOf(ctx, j.Source.ID, after, batchSize)
			if err != nil {
				yield(Task{}, err)
			}
			if len(pages) == 0 {
				return
			}
			for _, page := range pages {
				after = page.Record
				if !yield(j.redoTask(page), nil) {
					return
				}
			}
		}
	}
}

func (j *Job) redoTask(page store.Page) Task {
	return Task{Name: page.URL, Size: page.Size, Prepare: func(ctx context.Context) ([]store.Packed, *Change, error) {
		old, err := j.Store.RecordByID(ctx, page.Record)
		if err != nil {
			return nil, nil, err
		}
		change, err := j.Redo(ctx, old, nil)
		return change.Responses(), change, err
	}}
}
