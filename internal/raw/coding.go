package raw

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

// zstdWindow is the most that HTTP lets a sender use (RFC 9659).
const zstdWindow = 8 << 20

// Receive makes a message fit for the raw layer. It returns the body with its
// content codings (RFC 9110, 8.4) undone, and takes them and any session out of the header.
// A name that is no coding, such as a misplaced charset, is passed over.
func Receive(header http.Header, body io.Reader) (_ io.Reader, err error) {
	header.Del("Set-Cookie")
	for _, coding := range slices.Backward(Tokens(header, "Content-Encoding")) {
		buffered := bufio.NewReader(body)
		head, _ := buffered.Peek(2) // a failure comes again with the next read
		body = buffered
		if len(head) == 0 {
			break
		}
		// Proxies and archivers leave the label on a body that they have decoded, so a coding's signature has the last word.
		switch {
		case (coding == "gzip" || coding == "x-gzip") && string(head) == gzipSignature:
			body, err = newGzipMembers(buffered)
		case coding == "zstd" && string(head) == "\x28\xb5":
			body, err = zstd.NewReader(body, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(zstdWindow))
		case coding == "deflate" && isZlib(head):
			body, err = zlib.NewReader(body)
		case coding == "deflate": // some servers leave the wrapper out
			body = flate.NewReader(body)
		case coding == "br":
			body = brotli.NewReader(body)
		}
		if err != nil {
			return nil, err
		}
		header.Del("Content-Encoding")
		header.Del("Content-Length")
	}
	return body, nil
}

const gzipSignature = "\x1f\x8b"

// gzipMembers reads every member of a gzip body and, as browsers do, ignores what follows the last.
type gzipMembers struct {
	source *bufio.Reader
	member *gzip.Reader
}

func newGzipMembers(source *bufio.Reader) (io.Reader, error) {
	member, err := gzip.NewReader(source)
	if err != nil {
		return nil, err
	}
	member.Multistream(false)
	return gzipMembers{source, member}, nil
}

func (g gzipMembers) Read(p []byte) (int, error) {
	n, err := g.member.Read(p)
	if !errors.Is(err, io.EOF) {
		return n, err
	}
	next, _ := g.source.Peek(len(gzipSignature)) // anything shorter is no member
	if string(next) != gzipSignature {
		return n, io.EOF
	}
	err = g.member.Reset(g.source)
	g.member.Multistream(false)
	return n, err
}

func isZlib(head []byte) bool {
	return len(head) == 2 && head[0]&0x0f == 8 && (int(head[0])<<8|int(head[1]))%31 == 0
}

// Tokens returns the members of a header that is a list, in lower case.
func Tokens(header http.Header, name string) []string {
	return strings.FieldsFunc(strings.ToLower(strings.Join(header.Values(name), ",")), func(r rune) bool { return r == ',' || r == ' ' || r == '\t' })
}
