package importer

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/textproto"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/weburl"
)

// DocumentType marks the metadata records in which an export keeps each Document.
const DocumentType = "application/vnd.acta.document+json"

// readWARC reads each record as the MIME header and counted block that it is.
// The library that writes exports would blank an address in angle brackets, as
// Wget and WARC 1.0 have it.
func readWARC(content *bufio.Reader, out emit) error {
	lines := textproto.NewReader(content)
	for n := 1; ; n++ {
		header, size, err := nextRecord(lines)
		if errors.Is(err, io.EOF) {
			return nil
		}
		var row Row
		wanted := false
		if err == nil {
			block := &io.LimitedReader{R: content, N: size}
			row, wanted = warcRow(fmt.Sprint("record ", n), header, block)
			if _, err = io.Copy(io.Discard, block); err == nil && block.N > 0 {
				err = io.ErrUnexpectedEOF
			}
		}
		if err != nil {
			return fmt.Errorf("the file breaks off at record %d: %w", n, err)
		}
		if wanted && !out(row) {
			return nil
		}
	}
}

// nextRecord reads up to a record's block. It returns io.EOF only between records.
func nextRecord(lines *textproto.Reader) (header textproto.MIMEHeader, size int64, err error) {
	version := ""
	for version == "" {
		if version, err = lines.ReadLine(); err != nil {
			return nil, 0, err
		}
	}
	if !strings.HasPrefix(version, "WARC/") {
		return nil, 0, errors.New("no record begins where the last one ends")
	}
	if header, err = lines.ReadMIMEHeader(); err != nil {
		return nil, 0, errors.New("its header is cut short or damaged")
	}
	if size, err = strconv.ParseInt(header.Get("Content-Length"), 10, 64); err != nil || size < 0 {
		return nil, 0, errors.New("its Content-Length is not a size")
	}
	return header, size, nil
}

func warcRow(place string, header textproto.MIMEHeader, block io.Reader) (row Row, wanted bool) {
	kind, contentType := strings.ToLower(header.Get("WARC-Type")), header.Get("Content-Type")
	url, notWeb := weburl.Canonical(strings.Trim(header.Get("WARC-Target-URI"), "<>"))
	isDocument := kind == "metadata" && contentType == DocumentType
	if notWeb != nil || !isDocument && kind != "response" && kind != "resource" {
		return row, false
	}
	row.Place = place + " (" + url + ")"
	moment, err := time.Parse(time.RFC3339, header.Get("WARC-Date"))
	if row.Err = err; err != nil {
		return row, true
	}
	response := &raw.Response{Key: url, URL: url, Via: raw.Fetched, Status: http.StatusOK, Header: http.Header{"Content-Type": {contentType}}, Time: moment.UTC().Truncate(time.Second)}
	if kind == "response" {
		block, row.Err = readHTTP(block, response)
	}
	if row.Err == nil {
		response.Body, row.Err = io.ReadAll(io.LimitReader(block, MaxRow+1))
	}
	switch {
	case row.Err != nil:
	case len(response.Body) > MaxRow:
		row.Err = fmt.Errorf("over the limit of %d MiB", MaxRow>>20)
	case header.Get("WARC-Truncated") != "":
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
