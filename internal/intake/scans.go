package intake

import (
	"context"
	"log/slog"
	"runtime"

	"github.com/actalib/acta/internal/source"
)

// ReadScans puts the next few records that wait for OCR through it, from the raw
// layer. It returns the id to go on after, or 0 when there were none.
func (j *Job) ReadScans(ctx context.Context, after int64) (last int64, err error) {
	pages, err := j.Store.AwaitingOCR(ctx, j.Source.ID, after, runtime.GOMAXPROCS(0))
	if err != nil || len(pages) == 0 {
		return 0, err
	}
	scanner := *j
	scanner.ocr = true
	_, err = j.Run(ctx, func(yield func(Task, error) bool) {
		for _, page := range pages {
			if !yield(scanner.redoTask(page), nil) {
				return
			}
		}
	}, warnOfScan)
	return pages[len(pages)-1].Record, err
}

// ReadAllScans puts every record of a source that waits for OCR through it.
func (in *Intake) ReadAllScans(ctx context.Context, source source.Source) error {
	job, err := in.Job(ctx, source)
	if err != nil {
		return err
	}
	var after int64
	for {
		after, err = job.ReadScans(ctx, after)
		if err != nil || after == 0 {
			return err
		}
	}
}

func warnOfScan(url string, err error) { slog.Warn("OCR", "url", url, "reason", err) }
