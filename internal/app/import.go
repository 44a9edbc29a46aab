package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/actalib/acta/internal/importer"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

// Import takes files through the refinery. Source and region, when set, stand for
// those that a row lacks. A row that cannot be read goes to failed; the others go in.
func (l *Library) Import(ctx context.Context, files []string, sourceName, region string, failed func(place string, err error)) (intake.Summary, error) {
	refinery, err := l.Intake(ctx)
	if err != nil {
		return intake.Summary{}, err
	}
	known, err := l.Sources(ctx)
	if err != nil {
		return intake.Summary{}, err
	}
	// A source keeps its region, so files of different regions must not share one by default.
	sourceName = cmp.Or(sourceName, strings.TrimSuffix("import-"+region, "-"))
	jobs := map[string]*intake.Job{}
	jobFor := func(name string) (_ *intake.Job, err error) {
		if jobs[name] != nil {
			return jobs[name], nil
		}
		definition := source.Source{Name: name}
		if name == sourceName {
			definition.Region = region
		}
		if at := slices.IndexFunc(known, func(s source.Source) bool { return s.Name == name }); at >= 0 {
			definition = known[at]
			definition.Removed = false
		}
		if err := l.Store.SaveSources(ctx, &definition); err != nil {
			return nil, err
		}
		if err := refinery.CatchUp(ctx, definition); err != nil {
			return nil, err
		}
		jobs[name], err = refinery.Job(ctx, definition)
		return jobs[name], err
	}
	var (
		unreadable []error
		archive    intake.Archive
		rows       intake.Rows
	)
	summary, err := refinery.Run(ctx, func(yield func(intake.Task, error) bool) {
		for _, file := range files {
			for row, err := range importer.Rows(file) {
				if err != nil {
					unreadable = append(unreadable, fmt.Errorf("%s: %w", file, err))
					break
				}
				job, err := jobFor(cmp.Or(row.Document.Source, sourceName))
				if err != nil {
					yield(intake.Task{}, err)
					return
				}
				row.Document.Region = cmp.Or(row.Document.Region, region)
				if row.Repeats != nil {
					archive.Revisit(job, row.Place, row.Response, *row.Repeats)
				} else if !yield(taskOf(job, row, &archive, &rows), nil) {
					return
				}
			}
		}
	}, failed)
	if err == nil {
		var returned intake.Summary
		returned, err = rows.Finish(ctx, refinery, failed)
		summary.Add(returned)
	}
	if err == nil {
		var archived intake.Summary
		archived, err = archive.Read(ctx, refinery, failed)
		summary.Add(archived)
	}
	l.indexWhatWasWritten(ctx)
	return summary, errors.Join(append(unreadable, err)...)
}

func taskOf(job *intake.Job, row importer.Row, archive *intake.Archive, rows *intake.Rows) intake.Task {
	if row.Err != nil {
		return intake.Task{Name: row.Place, Prepare: func(context.Context) ([]store.Packed, *intake.Change, error) { return nil, nil, row.Err }}
	}
	if row.Response != nil {
		return archive.Keep(job, row.Place, row.Response)
	}
	if row.Document.Version > 0 {
		for _, url := range append(row.Document.AlsoAt, row.Document.URL) {
			archive.Settled(url)
		}
		for _, attachment := range row.Document.Attachments {
			archive.Settled(attachment.URL)
		}
	}
	return rows.Task(job, row.Place, row.Document)
}
