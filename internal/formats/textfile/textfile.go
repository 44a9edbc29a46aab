// Package textfile undoes what editors and systems do to a text file that a
// user saves: gzip, a byte order mark, UTF-16, and their own line ends.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrNotUTF8 is the refusal of a text in a local code page, which nothing in the file names.
var ErrNotUTF8 = errors.New("the text is not UTF-8; save the file as UTF-8")

// bufferSize is how far a caller can Peek.
const bufferSize = 64 << 10

// Unzip returns the content of r if that is gzipped, and else r's own bytes.
func Unzip(r io.Reader) (*bufio.Reader, error) {
	content := bufio.NewReaderSize(r, bufferSize)
	if !StartsWith(content, "\x1f\x8b") {
		return content, nil
	}
	unzipped, err := gzip.NewReader(content)
	if err != nil {
		return nil, fmt.Errorf("unpack: %w", err)
	}
	return bufio.NewReaderSize(unzipped, bufferSize), nil
}

// StartsWith reports, without consuming them, whether r's next bytes are magic.
func StartsWith(r *bufio.Reader, magic string) bool {
	head, _ := r.Peek(len(magic)) // a shorter file does not start with it
	return string(head) == magic
}

// Decode turns UTF-16 with a byte order mark into UTF-8, and drops the mark.
// Other bytes pass as they are, so that the caller can name the line that is not UTF-8.
func Decode(r io.Reader) *bufio.Reader {
	return bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), bufferSize)
}

// DecodeFrom turns a text in a charset into UTF-8. With "" or an unknown name it is Decode.
func DecodeFrom(r io.Reader, name string) *bufio.Reader {
	named, _ := charset.Lookup(name)
	if named == nil {
		return Decode(r)
	}
	return bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(named.NewDecoder())), bufferSize)
}

// HasByteOrderMark reports whether a text starts by naming itself UTF-8 or UTF-16.
func HasByteOrderMark(head []byte) bool {
	marks := []string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"}
	return slices.ContainsFunc(marks, func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) })
}

// StartsAsUnicode is IsUnicode for the start of a text, which may end within a character.
func StartsAsUnicode(head []byte) bool {
	_, _, err := encoding.UTF8Validator.Transform(make([]byte, len(head)), head, false)
	return HasByteOrderMark(head) || !errors.Is(err, encoding.ErrInvalidUTF8)
}

// IsUnicode reports whether a text has a byte order mark, or is UTF-8 as far as it can be read.
func IsUnicode(r *bufio.Reader) bool {
	head, _ := r.Peek(utf8.UTFMax) // a shorter text is all there is
	if HasByteOrderMark(head) {
		return true
	}
	for {
		part, err := r.Peek(r.Size())
		if err != nil {
			return StartsAsUnicode(part)
		}
		end := len(part) - 1
		for end > len(part)-utf8.UTFMax && !utf8.RuneStart(part[end]) {
			end--
		}
		if !utf8.Valid(part[:end]) {
			return false
		}
		_, _ = r.Discard(end) // they are in the buffer
	}
}

// UnixLines ends with a line feed each line that ends with a carriage return, or with both.
func UnixLines(r io.Reader) io.Reader { return &unixLines{source: r} }

type unixLines struct {
	source      io.Reader
	afterReturn bool
}

func (u *unixLines) Read(p []byte) (int, error) {
	n, err := u.source.Read(p)
	kept := 0
	for _, c := range p[:n] {
		repeats := c == '\n' && u.afterReturn
		u.afterReturn = c == '\r'
		if u.afterReturn {
			c = '\n'
		}
		if !repeats {
			p[kept] = c
			kept++
		}
	}
	return kept, err
}

// Read returns the text of a file of at most limit bytes, with Unix line ends.
func Read(path string, limit int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := ReadAll(file, limit)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// ReadAll is Read for a file that is open.
func ReadAll(file io.Reader, limit int) (string, error) {
	content, err := Unzip(file)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(UnixLines(Decode(content)), int64(limit)+1))
	if err != nil {
		return "", err
	}
	if len(text) > limit {
		return "", fmt.Errorf("larger than the limit of %d MiB", limit>>20)
	}
	return string(text), nil
}
