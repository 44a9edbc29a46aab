package intake

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/standin"
	"github.com/actalib/acta/internal/store"
)

// replacement is a record whose present version is in doubt, with the version before.
type replacement struct {
	record  int64
	url     string
	content standin.Content
	earlier record.Origin
}

// restoreReplaced brings back, as a new version, each document that a stand-in page has replaced.
func (j *Job) restoreReplaced(ctx context.Context) error {
	ids, err := j.Store.Revised(ctx, j.Source.ID)
	if err != nil || len(ids) == 0 {
		return err
	}
	documents, err := j.Store.CountDocuments(ctx, j.Source.ID)
	if err != nil {
		return err
	}
	census := standin.NewCensus(documents)
	var doubted []replacement
	for _, id := range ids {
		found, err := j.replacementOf(ctx, id)
		if err != nil {
			return err
		}
		if found.content.Doubt != "" {
			doubted = append(doubted, found)
			census.Add(found.content, true)
		}
	}
	tasks := func(yield func(Task, error) bool) {
		for _, r := range doubted {
			isStandIn := standin.Review(r.content, census.CompanyOf(r.content), r.content.Since) != ""
			if isStandIn && !yield(j.restoreTask(r), nil) {
				return
			}
		}
	}
	summary, err := j.Run(ctx, tasks, func(url string, err error) { slog.Warn("not restored", "url", url, "reason", err) })
	if restored := summary[refine.Changed]; restored > 0 {
		slog.Info("restored documents that stand-in pages had replaced", "source", j.Source.Name, "documents", restored)
	}
	return err
}

// replacementOf judges a record's present version against the last that said something else.
func (j *Job) replacementOf(ctx context.Context, id int64) (replacement, error) {
	present, err := j.Store.RecordByID(ctx, id)
	if err != nil {
		return replacement{}, err
	}
	// An import is the user's own word, and a page that a harvest has reviewed has had more evidence than is here.
	task, err := j.Store.Task(ctx, j.Source.ID, present.Doc.URL)
	if task == nil || task.CheckedRun != 0 && task.Outcome.HasDocument() && task.Content.Doubt != "" {
		return replacement{}, err
	}
	if !strings.Contains(present.Doc.MediaType, "html") {
		return replacement{}, nil
	}
	versions, err := j.Store.Versions(ctx, id)
	for _, earlier := range slices.Backward(versions) {
		if standin.Keeps(present.Doc.Text, earlier.Doc.Text) || standin.IsUnlikeRow(&earlier.Doc, present.Origin.Listed) {
			continue
		}
		page := standin.Page{Document: &present.Doc, Own: present.Doc.FullText(), Row: present.Origin.Listed, Stored: &earlier.Doc, Fetched: present.Doc.FetchedAt}
		return replacement{id, present.Doc.URL, standin.Judge(page, standin.Content{}), earlier.Origin}, err
	}
	return replacement{}, err
}

func (j *Job) restoreTask(r replacement) Task {
	return Task{Name: r.url, Prepare: func(ctx context.Context) ([]store.Packed, *Change, error) {
		old, err := j.Store.RecordByID(ctx, r.record)
		if err != nil {
			return nil, nil, err
		}
		capture, err := j.Capture(ctx, r.earlier)
		if err != nil {
			return nil, nil, err
		}
		reading, err := j.Reader.Read(ctx, capture, nil)
		if err != nil {
			return nil, nil, err
		}
		stamp, outcome := refine.Revised(&old.Doc, &reading.Document, true, time.Now().UTC().Truncate(time.Second))
		change, err := j.prepare(ctx, r.url, old, capture, reading, stamp, outcome)
		return change.Responses(), change, err
	}}
}
