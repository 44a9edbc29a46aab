// Package warc reads the records of WARC 1.0 and 1.1 files (ISO 28500).
package warc

import (
	"bufio"
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/textproto"
	"strconv"
	"strings"
	"time"
)

const maxHeader = 1 << 20

// ErrBroken ends a file; any other error concerns one record.
var ErrBroken = errors.New("the file breaks off")

// Record is a MIME header and a counted block. The one kept Go library would blank
// an address in angle brackets, as Wget and WARC 1.0 have it.
type Record struct {
	// Number counts from 1, and Type is in lower case.
	Number int
	Type   string
	Header textproto.MIMEHeader
	block  io.LimitedReader
}

// Records yields a file's records. Each one's block can be read until the next is yielded.
func Records(content *bufio.Reader) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		for n := 1; ; n++ {
			r := &Record{Number: n}
			err := r.open(content)
			if errors.Is(err, io.EOF) {
				return
			}
			if err == nil {
				if !yield(r, nil) {
					return
				}
				_, err = io.CopyN(io.Discard, &r.block, r.block.N)
			}
			if err != nil {
				yield(nil, r.broken(err))
				return
			}
		}
	}
}

func (r *Record) broken(cause error) error {
	if errors.Is(cause, io.EOF) {
		cause = io.ErrUnexpectedEOF
	}
	return fmt.Errorf("%w at record %d: %w", ErrBroken, r.Number, cause)
}

// open reads up to the block. It returns io.EOF only between records.
func (r *Record) open(content *bufio.Reader) error {
	var head []byte
	for !bytes.HasSuffix(head, []byte("\n\r\n")) && !bytes.HasSuffix(head, []byte("\n\n")) {
		line, err := content.ReadSlice('\n')
		if len(head) > 0 || len(bytes.TrimSpace(line)) > 0 {
			head = append(head, line...)
		}
		switch {
		case len(head) == 0 && err != nil:
			return err
		case len(head) > 0 && !bytes.HasPrefix(head, []byte("WARC/")):
			return errors.New("no record begins where the last one ends")
		case len(head) > maxHeader:
			return fmt.Errorf("its header is over the limit of %d MiB", maxHeader>>20)
		case err != nil && !errors.Is(err, bufio.ErrBufferFull):
			return errors.New("its header is cut short")
		}
	}
	_, fields, _ := bytes.Cut(head, []byte("\n"))
	var err error
	r.Header, err = textproto.NewReader(bufio.NewReaderSize(bytes.NewReader(fields), len(fields))).ReadMIMEHeader()
	if err != nil {
		return errors.New("its header is damaged")
	}
	r.Type, r.block.R = strings.ToLower(r.Header.Get("WARC-Type")), content
	r.block.N, err = strconv.ParseInt(r.Header.Get("Content-Length"), 10, 64)
	if err != nil || r.block.N < 0 {
		return errors.New("its Content-Length is not a size")
	}
	return nil
}

// Block returns the record's content, if it is whole, within a limit in bytes, and fits its digest.
func (r *Record) Block(limit int64) ([]byte, error) {
	switch {
	case r.block.N > limit:
		return nil, fmt.Errorf("over the limit of %d MiB", limit>>20)
	case r.Header.Get("WARC-Truncated") != "" && r.Type != "revisit":
		return nil, errors.New("the crawler that made the file cut this response short")
	case r.Header.Get("WARC-Segment-Number") != "":
		return nil, errors.New("the response is split into segments, which are not joined; write the file without segmentation")
	}
	block := make([]byte, r.block.N)
	if _, err := io.ReadFull(&r.block, block); err != nil {
		return nil, r.broken(err)
	}
	if !fits(block, r.Header.Get("WARC-Block-Digest")) && r.Type != "revisit" { // Wget gives a revisit the digest of nothing
		return nil, errors.New("it does not fit its WARC-Block-Digest, so the file is damaged here")
	}
	return block, nil
}

// fits checks a labelled digest. The standard names no algorithm or encoding, so an unknown algorithm passes.
func fits(block []byte, digest string) bool {
	var sum []byte
	algorithm, value, _ := strings.Cut(digest, ":")
	switch strings.ReplaceAll(strings.ToLower(algorithm), "-", "") {
	case "sha1":
		sum = new(sha1.Sum(block))[:]
	case "sha256":
		sum = new(sha256.Sum256(block))[:]
	default:
		return true
	}
	value = strings.TrimRight(value, "=")
	return strings.EqualFold(value, hex.EncodeToString(sum)) || strings.EqualFold(value, base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString(sum)) ||
		value == base64.RawStdEncoding.EncodeToString(sum) || value == base64.RawURLEncoding.EncodeToString(sum)
}

// URI returns a field that is an address, with or without angle brackets.
func (r *Record) URI(field string) string { return strings.Trim(r.Header.Get(field), "<>") }

// Time returns a field that is a moment, to the second. WARC 1.1 allows any precision of the W3C's profile.
func (r *Record) Time(field string) (time.Time, bool) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", time.DateOnly, "2006-01", "2006"} {
		if moment, err := time.Parse(layout, r.Header.Get(field)); err == nil {
			return moment.UTC().Truncate(time.Second), true
		}
	}
	return time.Time{}, false
}
