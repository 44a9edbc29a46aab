package importer

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/nlnwa/gowarc/v3"

	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/weburl"
)

// DocumentType marks the metadata records in which an export keeps each Document.
const DocumentType = "application/vnd.acta.document+json"

func readWARC(content io.Reader, out emit) error {
	file, err := gowarc.NewWarcFileReaderFromStream(content, 0, gowarc.WithSkipParseBlock())
	if err != nil {
		return err
	}
	defer file.Close()
	n := 0
	for record, err := range file.Records() {
		if n++; err != nil {
			return fmt.Errorf("the file breaks off at record %d: %w", n, err)
		}
		row, wanted := warcRow(fmt.Sprint("record ", n), record.WarcRecord)
		if err := record.Close(); err != nil {
			return err
		}
		if wanted && !out(row) {
			return nil
		}
	}
	return nil
}

func warcRow(place string, record gowarc.WarcRecord) (row Row, wanted bool) {
	contentType := record.WarcHeader().Get(gowarc.ContentType)
	url, notWeb := weburl.Canonical(strings.Trim(record.WarcHeader().Get(gowarc.WarcTargetURI), "<>"))
	isDocument := record.Type() == gowarc.Metadata && contentType == DocumentType
	if notWeb != nil || !isDocument && record.Type() != gowarc.Response && record.Type() != gowarc.Resource {
		return row, false
	}
	row.Place = place + " (" + url + ")"
	block, err := record.Block().RawBytes()
	moment, dateErr := record.Date()
	if row.Err = errors.Join(err, dateErr); row.Err != nil {
		return row, true
	}
	response := &raw.Response{Key: url, URL: url, Via: raw.Fetched, Status: http.StatusOK, Header: http.Header{"Content-Type": {contentType}}, Time: moment.UTC().Truncate(time.Second)}
	if record.Type() == gowarc.Response {
		block, row.Err = readHTTP(block, response)
	}
	if row.Err == nil {
		response.Body, row.Err = io.ReadAll(io.LimitReader(block, MaxRow+1))
	}
	switch {
	case row.Err != nil:
	case len(response.Body) > MaxRow:
		row.Err = fmt.Errorf("over the limit of %d MiB", MaxRow>>20)
	case record.WarcHeader().Has(gowarc.WarcTruncated):
		row.Err = errors.New("the crawler that made the file cut this response short")
	case isDocument:
		row = jsonRow(row.Place, response.Body)
	default:
		row.Response = response
	}
	return row, true
}

// readHTTP fills in a response's status and header, and returns its decoded body.
func readHTTP(block io.Reader, response *raw.Response) (io.Reader, error) {
	reply, err := http.ReadResponse(bufio.NewReader(block), nil)
	if err != nil {
		return nil, err
	}
	response.Status, response.Header = reply.StatusCode, reply.Header
	encoding := strings.ToLower(reply.Header.Get("Content-Encoding"))
	reply.Header.Del("Content-Encoding")
	reply.Header.Del("Set-Cookie")
	switch encoding {
	case "gzip", "x-gzip":
		return gzip.NewReader(reply.Body)
	case "br", "deflate", "zstd":
		return nil, fmt.Errorf("the response is compressed with %s; only gzip is read", encoding)
	}
	return reply.Body, nil
}
