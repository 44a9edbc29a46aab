package intake

import (
	"context"
	"errors"
	"slices"

	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/store"
)

var errNoOriginal = errors.New("it repeats a response that is in another WARC file; import that file too")

// revisit is a capture whose body an archive holds only under an earlier one.
type revisit struct {
	archived
	name     string
	original raw.Capture
}

// Revisit notes a response that has the content of an earlier capture.
func (a *Archive) Revisit(job *Job, name string, response *raw.Response, original raw.Capture) {
	a.revisits = append(a.revisits, revisit{archived{job, response}, name, original})
}

// revisited yields the tasks of storing the revisits, once their originals are in the raw layer.
func (a *Archive) revisited(ctx context.Context) func(yield func(Task, error) bool) {
	return func(yield func(Task, error) bool) {
		// The raw layer takes an address's last response for its newest.
		slices.SortStableFunc(a.revisits, func(a, b revisit) int { return a.response.Time.Compare(b.response.Time) })
		for _, r := range a.revisits {
			response, err := r.restore(ctx)
			task := Task{Name: r.name, Prepare: func(context.Context) ([]store.Packed, *Change, error) { return nil, nil, err }}
			if response != nil {
				task = a.Keep(r.job, r.name, response)
			}
			if (response != nil || err != nil) && !yield(task, nil) {
				return
			}
		}
	}
}

// restore returns the whole response, or nil when a later one is known.
func (r revisit) restore(ctx context.Context) (*raw.Response, error) {
	library := r.job.Store
	latest, err := library.LatestResponse(ctx, r.response.Key)
	if err != nil || latest != nil && latest.Time.After(r.response.Time) {
		return nil, err
	}
	earlier, err := library.ResponsesTo(ctx, r.original.Key)
	if err != nil {
		return nil, err
	}
	// A repeated response is stored once, so the original may stand under an earlier time.
	for _, original := range slices.Backward(earlier) {
		if !original.Time.After(r.original.Time) {
			if err := library.LoadBody(ctx, &original); err != nil {
				return nil, err
			}
			original.ID, original.Key, original.URL, original.Time = 0, r.response.Key, r.response.URL, r.response.Time
			return &original, nil
		}
	}
	return nil, errNoOriginal
}
