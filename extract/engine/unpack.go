package engine

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/mail"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// maxUnpacked bounds what a gzipped body may grow to.
const maxUnpacked = 256 << 20

// Unpacked returns the input without the wrapping that it may have: gzip, as
// sitemaps often do, and MHTML, in which browsers save a page as a single file.
// Extract calls it.
func (in Input) Unpacked() (_ Input, err error) {
	in.Body, err = Unpack(in.Body)
	if err != nil {
		return Input{}, err
	}
	if parts := archivedParts(in.Body); parts != nil {
		in, err = in.archivedPage(parts)
		if err != nil {
			return Input{}, fmt.Errorf("the MHTML file is damaged; save the page again: %w", err)
		}
	}
	return in, nil
}

// Unpack returns a gzipped body's content, and any other body as it is.
func Unpack(body []byte) (_ []byte, err error) {
	if !bytes.HasPrefix(body, []byte{0x1f, 0x8b}) {
		return body, nil
	}
	body, err = gunzip(body)
	if err != nil {
		return nil, fmt.Errorf("unpack: %w", err)
	}
	return body, nil
}

// gzipReaders spares each page a new window and new tables.
var gzipReaders = sync.Pool{New: func() any { return new(gzip.Reader) }}

func gunzip(packed []byte) ([]byte, error) {
	reader := gzipReaders.Get().(*gzip.Reader)
	defer gzipReaders.Put(reader)
	if err := reader.Reset(bytes.NewReader(packed)); err != nil {
		return nil, err
	}
	// The last four bytes claim the size; they are believed only within reason.
	size := min(int64(binary.LittleEndian.Uint32(packed[len(packed)-4:])), 20*int64(len(packed)), maxUnpacked)
	unpacked := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := unpacked.ReadFrom(io.LimitReader(reader, maxUnpacked+1)); err != nil {
		return nil, err
	}
	if unpacked.Len() > maxUnpacked {
		return nil, fmt.Errorf("larger than the limit of %d MiB", maxUnpacked>>20)
	}
	return unpacked.Bytes(), nil
}

// archivedParts returns the parts of an MHTML file, and nil for anything else.
func archivedParts(body []byte) *multipart.Reader {
	body = bytes.TrimPrefix(body, []byte("\ufeff"))
	if !bytes.Contains(body[:min(len(body), 4096)], []byte("multipart/related")) {
		return nil
	}
	message, err := mail.ReadMessage(bytes.NewReader(body))
	if err != nil {
		return nil
	}
	if kind, parameters, _ := mime.ParseMediaType(message.Header.Get("Content-Type")); kind == "multipart/related" {
		return multipart.NewReader(message.Body, parameters["boundary"])
	}
	return nil
}

// archivedPage returns the first page among the parts; those after it are its frames.
func (in Input) archivedPage(parts *multipart.Reader) (Input, error) {
	for {
		part, err := parts.NextPart()
		if err != nil {
			return in, errors.New("it holds no page")
		}
		in.ContentType = part.Header.Get("Content-Type")
		if !strings.Contains(strings.ToLower(in.ContentType), "html") {
			continue
		}
		if address := part.Header.Get("Content-Location"); strings.HasPrefix(address, "http") {
			in.URL = cmp.Or(in.URL, address)
		}
		var content io.Reader = part // which undoes quoted-printable itself
		if strings.EqualFold(part.Header.Get("Content-Transfer-Encoding"), "base64") {
			content = base64.NewDecoder(base64.StdEncoding, part)
		}
		in.Body, err = io.ReadAll(content)
		return in, err
	}
}
