package web

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
)

func download(w http.ResponseWriter, mediaType, name string) {
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// send answers with what programs poll for, or with 304 when they have it already.
func (v *visit) send(mediaType string, write func(io.Writer) error) error {
	var body bytes.Buffer
	if err := write(&body); err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", mediaType)
	v.w.Header().Set("ETag", fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(body.Bytes()))) // weak, as it is the same when compressed
	http.ServeContent(v.w, v.r, "", time.Time{}, bytes.NewReader(body.Bytes()))
	return nil
}

// withWriteDeadlines writes each answer for as long as its reader keeps reading, so that one who stops does not keep a place for ever.
func withWriteDeadlines(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(deadlineWriter{w}, r) })
}

type deadlineWriter struct{ http.ResponseWriter }

// leastRead is what a reader must take within requestTimeout.
const leastRead = 128 << 10

func (p deadlineWriter) Write(data []byte) (written int, err error) {
	for part := range slices.Chunk(data, leastRead) {
		_ = http.NewResponseController(p).SetWriteDeadline(time.Now().Add(requestTimeout)) // without a deadline it still writes
		n, err := p.ResponseWriter.Write(part)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

// Unwrap is for http.ResponseController.
func (p deadlineWriter) Unwrap() http.ResponseWriter { return p.ResponseWriter }

var notInFileNames = regexp.MustCompile(`[^\pL\pN.]+`)

// exportName tells one download from another by its sources and its words.
func exportName(parameters url.Values) string {
	words := strings.Join(append([]string{"acta"}, slices.Concat(parameters["source"], parameters["q"])...), " ")
	return strings.TrimRight(fmt.Sprintf("%.80s", notInFileNames.ReplaceAllString(words, "-")), "-.")
}
