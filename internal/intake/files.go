package intake

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/standin"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
	"github.com/actalib/acta/lang/tokens"
)

// FileTask returns the task of importing a file that is one document. The file itself goes into the raw layer.
func (j *Job) FileTask(place, name string, body []byte, contentType string) Task {
	url := weburl.OfFile(j.Source.ID, name)
	prepare := func(ctx context.Context) ([]store.Packed, *Change, error) {
		change, err := j.takeFile(ctx, &raw.Response{
			Key: url, URL: url, Via: raw.File, Status: http.StatusOK, Body: body,
			Header: http.Header{"Content-Type": {contentType}}, Time: time.Now().UTC().Truncate(time.Second),
		}, name)
		return change.Responses(), change, err
	}
	return Task{Name: place, Size: len(body), page: page{j.Source.ID, url}, Prepare: prepare}
}

// takeFile stores a file at its address. If an unrelated file of its name is there, it gets an address that its title tells apart.
func (j *Job) takeFile(ctx context.Context, file *raw.Response, name string) (*Change, error) {
	old, err := j.Store.Record(ctx, j.Source.ID, file.URL)
	if err != nil {
		return nil, err
	}
	isKnown, err := j.restsOn(ctx, old, file)
	if isKnown || err != nil {
		return nil, err
	}
	capture := &reader.Capture{Main: file, OCR: true}
	reading, err := j.Reader.Read(ctx, capture, nil)
	if err == nil {
		err = whyEmpty(reading)
	}
	if err != nil {
		return nil, err
	}
	ownURL := weburl.OfFile(j.Source.ID, path.Join(path.Dir(name), "~"+ident.PublicID(reading.Title)[:namesakeMark], path.Base(name)))
	if old != nil && file.URL != ownURL && isNamesake(&old.Doc, &reading.Document) {
		file.Key, file.URL = ownURL, ownURL
		return j.takeFile(ctx, file, name)
	}
	return j.Revise(ctx, file.URL, old, capture, reading, nil)
}

// namesakeMark is how many digits of a title's hash stand in a namesake's address.
const namesakeMark = 8

// isNamesake tells another document under one file name from an edit, which keeps the title or a good part of the text.
func isNamesake(stored, read *document.Document) bool {
	return tokens.Key(stored.Title) != tokens.Key(read.Title) && !standin.Keeps(read.Text, stored.Text)
}

// restsOn reports whether a record was read from the same file, with nothing left to read.
func (j *Job) restsOn(ctx context.Context, old *record.Record, file *raw.Response) (bool, error) {
	if old == nil || old.Origin.Scans {
		return false, nil
	}
	stored, err := j.Store.ResponseHead(ctx, old.Origin.Response)
	if err != nil {
		return false, err
	}
	return bytes.Equal(stored.Sum, file.Hash()) && stored.ContentType() == file.ContentType(), nil
}

// whyEmpty returns the reason why a file gave no text, or nil if it gave some.
func whyEmpty(reading *reader.Reading) error {
	switch {
	case reading.Text != "":
		return nil
	case reading.Waiting && len(reading.Problems) > 0:
		return fmt.Errorf("the file is a scan: %w", reading.Problems[0].Err)
	case reading.Title == "" || len(reading.Items) > 0:
		return errors.New("the file has no text of its own")
	}
	return nil
}

// titleOfFile returns a file's name without its extension.
func titleOfFile(url string) string {
	name := strings.TrimSuffix(weburl.FileName(url), ".gz")
	return strings.TrimSuffix(name, path.Ext(name))
}
