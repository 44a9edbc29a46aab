package web

import (
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"time"

	"github.com/actalib/acta/internal/app"
)

const (
	uploadPath = "/sources/files"
	// maxUpload is the most bytes in one request's files, and uploadTimeout the time for sending them.
	maxUpload     = 1 << 30
	uploadTimeout = 30 * time.Minute
	// maxUploadParts is the most files and fields in one request, and maxValueBytes the longest field.
	maxUploadParts = 10_000
	maxValueBytes  = 200
)

// upload shows what became of a form's files, or why they were refused, above a form for more.
func (s *Server) upload(v *visit) error {
	report, err := s.importForm(v)
	if err != nil {
		v.Problem = v.problemOf(err)
	}
	return v.render("imported", v.T("import_files"), report)
}

func (s *Server) importForm(v *visit) (report app.UploadReport, err error) {
	_ = http.NewResponseController(v.w).SetReadDeadline(time.Now().Add(uploadTimeout)) // else the server's own holds
	form, err := v.r.MultipartReader()
	if err != nil {
		return report, fmt.Errorf("%w: %w", errRequest, err)
	}
	upload, err := s.lib.NewUpload(v.context())
	if err != nil {
		return report, err
	}
	defer upload.Close()
	settings := map[string]string{}
	for parts := 1; ; parts++ {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped one is a form that is cut short
			break
		}
		switch {
		case err != nil:
			err = fmt.Errorf("%w: %w", errRequest, err)
		case parts > maxUploadParts:
			err = fmt.Errorf("%w: it has more files than the limit of %d; send them in a ZIP file", errRequest, maxUploadParts)
		case part.FileName() != "":
			err = upload.Add(part.FileName(), part)
		default:
			settings[part.FormName()], err = shortValue(part)
		}
		if err != nil {
			return report, err
		}
	}
	_ = http.NewResponseController(v.w).SetReadDeadline(time.Time{}) // its passing would end the import
	return upload.Import(v.context(), app.ImportRequest{Source: settings["source"], Region: settings["region"], Charset: settings["charset"]})
}

func shortValue(part *multipart.Part) (string, error) {
	value, err := io.ReadAll(io.LimitReader(part, maxValueBytes+1))
	if err != nil {
		return "", fmt.Errorf("%w: %w", errRequest, err)
	}
	if len(value) > maxValueBytes {
		return "", fmt.Errorf("%w: %.40q is longer than the limit of %d bytes", errRequest, part.FormName(), maxValueBytes)
	}
	return string(value), nil
}
