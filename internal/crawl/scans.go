package crawl

import (
	"context"
	"time"

	"github.com/actalib/acta/internal/reader/ocr"
	"github.com/actalib/acta/internal/store"
)

const (
	// scansHost stands among a run's hosts for its OCR, which begins when nothing is left to fetch.
	scansHost = "(scans)"
	// scansTime is how long a run goes on taking scans. The rest wait for the next, or for a rebuild.
	scansTime = 10 * time.Minute
)

// scansProgress is how far a run's OCR has come.
type scansProgress struct {
	Run, After int64
	Began      time.Time
}

const scansNote store.Note[scansProgress] = "scans"

func (c *Crawler) scansProgress(ctx context.Context, run *store.Run) (scansProgress, error) {
	progress, err := scansNote.Get(ctx, c.Intake.Store.Queries, run.Source)
	if progress.Run != run.ID {
		progress = scansProgress{Run: run.ID, Began: time.Now()}
	}
	return progress, err
}

// scanHosts returns scansHost while the run has OCR to do.
func (c *Crawler) scanHosts(ctx context.Context, run *store.Run) ([]string, error) {
	progress, err := c.scansProgress(ctx, run)
	if err != nil || time.Since(progress.Began) > scansTime {
		return nil, err
	}
	waiting, err := c.Intake.Store.AwaitingOCR(ctx, run.Source, progress.After, 1)
	if err != nil || len(waiting) == 0 || !ocr.Installed() {
		return nil, err
	}
	return []string{scansHost}, nil
}

func (c *Crawler) readScans(ctx context.Context, s *session) error {
	progress, err := c.scansProgress(ctx, s.run)
	if err != nil {
		return err
	}
	if progress.After, err = s.ReadScans(ctx, progress.After); err != nil || progress.After == 0 {
		return err
	}
	return scansNote.Set(ctx, s.Store, s.Source.ID, progress)
}
