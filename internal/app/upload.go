package app

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/actalib/acta/internal/cause"
)

// Upload gathers the files that an administrator sends, in a folder of its own.
type Upload struct {
	lib    *Library
	folder string
	paths  []string
}

// UploadReport says what became of them.
type UploadReport struct {
	Source                          string
	New, Changed, Unchanged, Failed int
	// Problems has the first faults, each with its file's name or its row in the place of a URL.
	Problems []Trouble
}

// NewUpload returns an empty upload, which must be closed.
func (l *Library) NewUpload(ctx context.Context) (*Upload, error) {
	if err := requireAdministrator(ctx); err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "acta-upload-")
	return &Upload{lib: l, folder: folder}, err
}

// Add keeps a file under its name.
func (u *Upload) Add(name string, content io.Reader) error {
	const maxName = 255
	isPlain := filepath.IsLocal(name) && name != "." && !strings.ContainsAny(name, "/\\\x00")
	if !isPlain || len(name) > maxName {
		return mistake{cause.BadFileName.Errorf("%.80q cannot be a file's name; rename the file", name)}
	}
	path := filepath.Join(u.folder, name)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return mistake{cause.BadFileName.Errorf("two files are called %q; rename one", name)}
	}
	if err != nil {
		return err
	}
	u.paths = append(u.paths, path)
	_, err = io.Copy(file, content)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = mistake{cause.FileDamaged.Errorf("%s arrived cut short; send it again", name)}
	}
	return errors.Join(err, file.Close())
}

// Import takes the files in, with the request's source, region and charset.
func (u *Upload) Import(ctx context.Context, request ImportRequest) (UploadReport, error) {
	const maxProblems = 100
	if len(u.paths) == 0 {
		return UploadReport{}, mistake{cause.NoFile.Errorf("choose a file to import")}
	}
	request.Source, request.Region = strings.TrimSpace(request.Source), strings.TrimSpace(request.Region)
	report := UploadReport{Source: request.SourceName()}
	withoutFolder := strings.NewReplacer(u.folder+string(filepath.Separator), "").Replace
	request.Paths = u.paths
	request.Failed = func(place string, err error) {
		if len(report.Problems) < maxProblems {
			problem := Trouble{URL: withoutFolder(place), Reason: withoutFolder(err.Error()), Code: cmp.Or(CauseOf(err), cause.BadRow)}
			report.Problems = append(report.Problems, problem)
		}
	}
	summary, err := u.lib.Import(ctx, request)
	report.New = summary[New] + summary[Duplicate]
	report.Changed = summary[Changed]
	report.Unchanged = summary[Unchanged]
	report.Failed = summary[Failed]
	unreadable, onlyFiles := err.(unreadablePaths) //nolint:errorlint // joined with another, it is not the only fault
	if !onlyFiles {
		return report, err
	}
	for _, fault := range unreadable {
		report.Failed++
		request.Failed(fault.path, fault.err)
	}
	return report, nil
}

// Close deletes the files. The library has its own copies.
func (u *Upload) Close() {
	if err := os.RemoveAll(u.folder); err != nil {
		slog.Warn("uploaded files were left behind", "reason", err)
	}
}
