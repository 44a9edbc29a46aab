package intake

import (
	"context"
	"encoding/json"
	"iter"
	"log/slog"

	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

// maxRebuildFailures is how many of a rebuild's failures are named; the others are only counted.
const maxRebuildFailures = 1000

// settingsKey is a hash of those of a source's settings that touch its records.
func settingsKey(src source.Source) ident.Key {
	// Where and when pages are fetched does not touch the records.
	src.Start, src.Hosts, src.Scope = nil, nil, ""
	src.Schedule, src.Delay = "", nil
	src.Render, src.FromWeb = "", false
	src.Paused, src.Removed = false, false
	src.Within, src.Since, src.Headers = nil, "", nil
	definition, _ := json.Marshal(src) // a Source holds nothing that JSON cannot
	return ident.KeyOf(string(definition))
}

// knowledgeKey is a hash of the register and the attributes, or zero without any.
func (in *Intake) knowledgeKey() ident.Key {
	if in.Refinery.Knowledge == "" {
		return 0
	}
	return ident.KeyOf(in.Refinery.Knowledge)
}

// Rebuild reads all of a source's records again from the raw layer, offline,
// while readers go on reading. A record that fails stays as it was. The result
// is also stored, for a command that has had another process do the work.
func (in *Intake) Rebuild(ctx context.Context, src source.Source) (store.Rebuild, error) {
	result := store.Rebuild{Settings: settingsKey(src), Knowledge: in.knowledgeKey()}
	job, err := in.Job(ctx, src)
	if err != nil {
		return result, err
	}
	if err := job.restoreReplaced(ctx); err != nil {
		return result, err
	}
	result.Outcomes, err = in.Run(ctx, job.redoAll(ctx, 0), func(url string, err error) {
		if len(result.Failures) < maxRebuildFailures {
			result.Failures = append(result.Failures, store.RebuildFailure{URL: url, Reason: err.Error()})
		}
	})
	if err != nil {
		return result, err
	}
	if err := in.ApplyTemplate(ctx, src, nil); err != nil {
		return result, err
	}
	return result, in.Store.SaveRebuild(ctx, src.ID, result)
}

// CatchUp rebuilds a source whose settings or register have changed since its
// records were made. Running once without the register strips no links.
func (in *Intake) CatchUp(ctx context.Context, src source.Source) error {
	last, err := in.Store.LastRebuild(ctx, src.ID)
	if err != nil {
		return err
	}
	sameKnowledge := in.knowledgeKey() == 0 || in.knowledgeKey() == last.Knowledge
	if sameKnowledge && settingsKey(src) == last.Settings {
		return nil
	}
	if last.Settings != 0 {
		slog.Info("settings have changed; refining the stored documents again", "source", src.Name)
	}
	result, err := in.Rebuild(ctx, src)
	for _, failure := range result.Failures {
		slog.Warn("kept as it was", "url", failure.URL, "reason", failure.Reason)
	}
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
	prepare := func(ctx context.Context) ([]store.Packed, *Change, error) {
		old, err := j.Store.RecordByID(ctx, page.Record)
		if err != nil {
			return nil, nil, err
		}
		change, err := j.Redo(ctx, old, nil)
		return change.Responses(), change, err
	}
	return Task{Name: page.URL, Size: page.Size, Prepare: prepare}
}
