package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/files"
	"github.com/actalib/acta/internal/importer"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

// ImportRequest names what to import.
type ImportRequest struct {
	// Paths are files and folders.
	Paths []string
	// Source and Region stand for those that a row lacks.
	Source, Region string
	// Charset is that of the text that is not UTF-8 and names none.
	Charset string
	// Failed is told of each row or file that cannot be read; the others go in.
	Failed func(place string, err error)
	// Skipped, if set, is told of each file of a folder or an archive that holds no document.
	Skipped func(place string)
	// Progress, if set, is called for each row or file that has been read, by several goroutines.
	Progress func()
}

// SourceName returns the source of the rows that name none. A source keeps its
// region, so files of different regions do not share one by default.
func (r ImportRequest) SourceName() string {
	return cmp.Or(r.Source, strings.TrimSuffix("import-"+r.Region, "-"))
}

// CheckCharset refuses a name that is no charset.
func CheckCharset(name string) error {
	if err := source.CheckCharset(name); err != nil {
		return mistake{err}
	}
	return nil
}

// errNoCharset is engine.ErrCharset for someone who can name the charset.
var errNoCharset = errors.New("the text is not UTF-8 and does not name its charset; name it, as in --charset gbk or --charset windows-1251, or save it as UTF-8")

func adviseCharset(err error) error {
	if errors.Is(err, engine.ErrCharset) || errors.Is(err, files.ErrCharset) {
		return errNoCharset
	}
	return err
}

// importRun is one import under way.
type importRun struct {
	ImportRequest
	lib    *Library
	intake *intake.Intake
	// known holds the sources from before the import, and jobs those that it uses, by name.
	known []source.Source
	jobs  map[string]*intake.Job

	archive    intake.Archive
	rows       intake.Rows
	edits      intake.Edits
	unreadable unreadablePaths
}

// Import takes files through the refinery.
func (l *Library) Import(ctx context.Context, request ImportRequest) (intake.Summary, error) {
	summary := intake.Summary{}
	if err := CheckCharset(request.Charset); err != nil {
		return summary, err
	}
	in, err := l.Intake(ctx)
	if err != nil {
		return summary, err
	}
	known, err := l.Sources(ctx)
	if err != nil {
		return summary, err
	}
	run := &importRun{ImportRequest: request, lib: l, intake: in, known: known, jobs: map[string]*intake.Job{}}
	failed := func(place string, err error) { request.Failed(place, adviseCharset(err)) }
	for _, stage := range []func(context.Context, *intake.Intake, func(string, error)) (intake.Summary, error){
		run.readAll, run.rows.Finish, run.archive.Read, run.edits.Apply,
	} {
		var done intake.Summary
		done, err = stage(ctx, in, failed)
		summary.Add(done)
		if err != nil {
			break
		}
	}
	l.indexWhatWasWritten(ctx)
	err = errors.Join(err, run.dropEmptySources(context.WithoutCancel(ctx)))
	switch {
	case len(run.unreadable) == 0:
		return summary, err
	case err == nil:
		return summary, run.unreadable
	}
	return summary, errors.Join(run.unreadable, err)
}

// unreadablePaths holds the faults of whole files that were named.
type unreadablePaths []pathFault

type pathFault struct {
	path string
	err  error
}

func (u unreadablePaths) Error() string {
	var all []error
	for _, fault := range u {
		all = append(all, fault.err)
	}
	return errors.Join(all...).Error()
}

func (r *importRun) readAll(ctx context.Context, in *intake.Intake, failed func(string, error)) (intake.Summary, error) {
	return in.Run(ctx, func(yield func(intake.Task, error) bool) {
		for row, err := range importer.Rows(r.Paths, r.Charset) {
			if err != nil {
				r.unreadable = append(r.unreadable, pathFault{row.Place, err})
				continue
			}
			task, err := r.taskOf(ctx, row)
			if err == nil && task.Prepare == nil {
				continue
			}
			if !yield(r.counted(task), err) || err != nil {
				return
			}
		}
	}, failed)
}

// taskOf returns an empty task for a row that needs none.
func (r *importRun) taskOf(ctx context.Context, row importer.Row) (intake.Task, error) {
	if errors.Is(row.Err, importer.ErrSkipped) {
		if r.Skipped != nil {
			r.Skipped(row.Place)
		}
		return intake.Task{}, nil
	}
	if row.Err != nil {
		return failingTask(row), nil //nolint:nilerr // a row fails alone
	}
	job, err := r.jobFor(ctx, cmp.Or(row.Document.Source, r.SourceName()))
	switch {
	case err != nil:
		return intake.Task{}, err
	case row.File != nil:
		return job.FileTask(row.Place, row.Name, row.File.Body, row.File.ContentType), nil
	case row.Repeats != nil:
		r.archive.Revisit(job, row.Place, row.Response, *row.Repeats)
		return intake.Task{}, nil
	case row.Response != nil:
		return r.archive.Keep(job, row.Place, row.Response), nil
	}
	return r.rowTask(ctx, job, row)
}

func failingTask(row importer.Row) intake.Task {
	return intake.Task{Name: row.Place, Prepare: func(context.Context) ([]store.Packed, *intake.Change, error) { return nil, nil, row.Err }}
}

func (r *importRun) rowTask(ctx context.Context, job *intake.Job, row importer.Row) (intake.Task, error) {
	d := row.Document
	d.URL = cmp.Or(d.URL, weburl.OfFile(job.Source.ID, row.Name))
	isExport := d.Version > 0
	if isExport {
		for _, url := range append(d.AlsoAt, d.URL) {
			r.archive.Settled(url)
		}
		for _, attachment := range d.Attachments {
			r.archive.Settled(attachment.URL)
		}
	}
	if isExport && row.InTable {
		if err := r.edits.Note(ctx, r.intake, row.Place, d); err != nil {
			return intake.Task{}, err
		}
	}
	d.Region = cmp.Or(d.Region, r.Region)
	return r.rows.Task(job, row.Place, d), nil
}

// counted has a task report its progress, once.
func (r *importRun) counted(task intake.Task) intake.Task {
	prepare, progress := task.Prepare, r.Progress
	task.Prepare = func(ctx context.Context) ([]store.Packed, *intake.Change, error) {
		if progress != nil {
			defer progress()
			progress = nil
		}
		return prepare(ctx)
	}
	return task
}

func (r *importRun) jobFor(ctx context.Context, name string) (*intake.Job, error) {
	if r.jobs[name] != nil {
		return r.jobs[name], nil
	}
	definition, isKnown := r.knownSource(name)
	definition.Removed = false
	if !isKnown && name == r.SourceName() {
		definition.Region = r.Region
	}
	if err := r.lib.Store.SaveSources(ctx, &definition); err != nil {
		return nil, err
	}
	if err := r.intake.CatchUp(ctx, definition); err != nil {
		return nil, err
	}
	job, err := r.intake.Job(ctx, definition)
	if err == nil {
		r.jobs[name] = job
	}
	return job, err
}

func (r *importRun) knownSource(name string) (source.Source, bool) {
	at := slices.IndexFunc(r.known, func(s source.Source) bool { return s.Name == name })
	if at < 0 {
		return source.Source{Name: name}, false
	}
	return r.known[at], true
}

// dropEmptySources takes back the sources that the import made and gave no record.
func (r *importRun) dropEmptySources(ctx context.Context) error {
	for name, job := range r.jobs {
		_, isKnown := r.knownSource(name)
		if isKnown {
			continue
		}
		if err := r.lib.Store.DropEmptySource(ctx, job.Source.ID); err != nil {
			return err
		}
	}
	return nil
}
