package importer

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httputil"
	"net/textproto"
	"net/url"
	"slices"
	"strconv"

	"github.com/actalib/acta/internal/formats/warc"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/weburl"
)

const (
	// DocumentType marks the metadata records in which an export keeps each Document.
	DocumentType = "application/vnd.acta.document+json"
	// RequestField holds, query-escaped, the key of a request that was redirected or posted.
	RequestField = "Acta-Request"
)

var errOverLimit = fmt.Errorf("over the limit of %d MiB", MaxRow>>20)

// captures finds a file's earlier responses by their payload's digest.
type captures map[string]raw.Capture

func readWARC(content *bufio.Reader, out emit) error {
	earlier := captures{}
	for record, err := range warc.Records(content) {
		if err != nil {
			return err
		}
		target := record.URI("WARC-Target-URI")
		address, notWeb := weburl.Canonical(target)
		isOriginal := record.Type == "resource" && weburl.IsFile(target)
		if isOriginal {
			address = target
		}
		isDocument := record.Type == "metadata" && record.Header.Get("Content-Type") == DocumentType
		isCapture := notWeb == nil && slices.Contains([]string{"response", "resource", "revisit"}, record.Type)
		if !isDocument && !isCapture && !isOriginal {
			continue
		}
		row := Row{Place: fmt.Sprintf("record %d (%s)", record.Number, address)}
		block, err := record.Block(MaxRow)
		switch {
		case errors.Is(err, warc.ErrBroken):
			return err
		case err != nil:
			row.Err = err
		case isDocument:
			row = jsonRow(row.Place, block)
		default:
			row.Err = earlier.fill(&row, record, address, block)
		}
		if !out(row) {
			break
		}
	}
	return nil
}

// fill gives a row the response of a record or, for a revisit, the capture that it repeats.
func (c captures) fill(row *Row, record *warc.Record, address string, block []byte) error {
	moment, ok := record.Time("WARC-Date")
	if !ok {
		return errors.New("its WARC-Date is not a date")
	}
	key, _ := url.QueryUnescape(record.Header.Get(RequestField)) // without it, the address is the key
	response := &raw.Response{Key: cmp.Or(key, address), URL: address, Via: raw.Fetched, Status: http.StatusOK, Time: moment, Body: block}
	if weburl.IsFile(address) {
		response.Via = raw.File
	}
	isRevisit, digest := record.Type == "revisit", record.Header.Get("WARC-Payload-Digest")
	if record.Type == "resource" || isRevisit && len(block) == 0 {
		response.Header = http.Header{"Content-Type": {record.Header.Get("Content-Type")}}
	} else {
		err := readHTTP(block, response, !isRevisit)
		if err != nil {
			return err
		}
	}
	row.Response = response
	switch {
	case !isRevisit && digest != "":
		c[digest] = raw.Capture{Key: response.Key, Time: moment}
	case isRevisit && (response.Status == http.StatusOK || response.Status == http.StatusNotModified):
		original, known := c[digest]
		if !known {
			named, _ := weburl.Canonical(record.URI("WARC-Refers-To-Target-URI")) // WARC 1.0 has neither field
			then, _ := record.Time("WARC-Refers-To-Date")
			original = raw.Capture{Key: cmp.Or(named, address), Time: cmp.Or(then, moment)}
		}
		row.Repeats = &original
	}
	return nil
}

// readHTTP fills a response in from a message. Archivers write HTTP/2 in the manner of HTTP/1, and
// some keep the header of a body that they have joined or decoded, so net/http's reader is too strict.
func readHTTP(message []byte, response *raw.Response, hasBody bool) error {
	rest := bufio.NewReader(bytes.NewReader(message))
	for lines := textproto.NewReader(rest); response.Header == nil || response.Status < http.StatusOK; {
		first, _ := lines.ReadLine() // no line has no status
		var version string
		if _, err := fmt.Sscanf(first, "HTTP/%s %d", &version, &response.Status); err != nil {
			return fmt.Errorf("%.40q does not begin an HTTP response", first)
		}
		header, err := lines.ReadMIMEHeader()
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		response.Header = http.Header(header)
	}
	body, _ := io.ReadAll(rest) // it is in memory
	length, _ := strconv.Atoi(response.Header.Get("Content-Length"))
	if slices.Contains(raw.Tokens(response.Header, "Transfer-Encoding"), "chunked") {
		if joined, err := io.ReadAll(httputil.NewChunkedReader(bytes.NewReader(body))); err == nil {
			body = joined
		} else if len(joined) > 0 {
			return errCutShort
		}
	} else if hasBody && len(body) < length && response.Status == http.StatusOK {
		return errCutShort
	}
	response.Header.Del("Transfer-Encoding")
	decoded, err := raw.Receive(response.Header, bytes.NewReader(body))
	if err == nil {
		response.Body, err = io.ReadAll(io.LimitReader(decoded, MaxRow+1))
	}
	if len(response.Body) > MaxRow {
		return errOverLimit
	}
	return err
}

var errCutShort = errors.New("the response ends before its body does")
