package fetch

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"github.com/actalib/acta/internal/raw"
)

func packed(content []byte, coding string) []byte {
	var (
		out bytes.Buffer
		w   io.WriteCloser
	)
	switch coding {
	case "gzip":
		w = gzip.NewWriter(&out)
	case "zlib":
		w = zlib.NewWriter(&out)
	case "flate":
		w, _ = flate.NewWriter(&out, flate.BestSpeed)
	case "br":
		w = brotli.NewWriter(&out)
	case "zstd":
		w, _ = zstd.NewWriter(&out)
	}
	_, _ = w.Write(content)
	w.Close()
	return out.Bytes()
}

func TestContentCodingsAreUndone(t *testing.T) {
	page := []byte(strings.Repeat("<p>政策文件</p>", 100))
	cases := []struct {
		label string
		body  []byte
	}{
		{"gzip", packed(page, "gzip")}, {"X-Gzip", packed(page, "gzip")}, {"deflate", packed(page, "zlib")}, {"deflate", packed(page, "flate")},
		{"br", packed(page, "br")}, {"zstd", packed(page, "zstd")}, {"gzip, br", packed(packed(page, "gzip"), "br")},
		{"gzip", page}, {"identity", page}, {"UTF-8", page},
	}
	client, url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.FormValue("case"))
		w.Header().Set("Content-Encoding", cases[n].label)
		w.Header().Set("Set-Cookie", "session=1")
		_, _ = w.Write(cases[n].body)
	})
	for n, c := range cases {
		response, err := client.Get(t.Context(), fmt.Sprint(url, "/?case=", n))
		if err != nil || !bytes.Equal(response.Body, page) || response.Header.Get("Content-Encoding")+response.Header.Get("Set-Cookie") != "" {
			t.Errorf("%s: %.80q, %v", c.label, fmt.Sprint(response), err)
		}
	}
}

func TestPartOfABodyIsNoBody(t *testing.T) {
	client, url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch coding := r.URL.Path[1:]; coding {
		case "range":
			w.WriteHeader(http.StatusPartialContent)
		case "length":
			w.Header().Set("Content-Length", "100")
			fmt.Fprint(w, "the beginning")
		default:
			w.Header().Set("Content-Encoding", coding)
			body := packed([]byte(strings.Repeat("the whole page, ", 100)), coding)
			_, _ = w.Write(body[:len(body)-4])
		}
	})
	for _, path := range []string{"/range", "/length", "/gzip", "/br", "/zstd"} {
		if response, err := client.exchange(t.Context(), raw.Request{URL: url + path}, nil, Policy{}); err == nil {
			t.Errorf("%s gave %q", path, response.Body)
		}
	}
}

func TestLimitsOfSizeAndRedirects(t *testing.T) {
	client, url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.FormValue("n"))
		switch {
		case r.URL.Path == "/plain":
			_, _ = w.Write(make([]byte, n))
		case r.URL.Path == "/packed":
			w.Header().Set("Content-Encoding", "br")
			_, _ = w.Write(packed(make([]byte, n), "br"))
		case n > 0:
			http.Redirect(w, r, fmt.Sprint("/hop?n=", n-1), http.StatusFound)
		}
	})
	client.maxBody = 1 << 20
	for path, limit := range map[string]int{"/plain": 1 << 20, "/packed": 1 << 20, "/hop": MaxRedirects} {
		if _, err := client.Get(t.Context(), fmt.Sprint(url, path, "?n=", limit)); err != nil {
			t.Errorf("%s at its limit: %v", path, err)
		}
		if _, err := client.Get(t.Context(), fmt.Sprint(url, path, "?n=", limit+1)); !errors.Is(err, ErrTooLarge) && !errors.Is(err, ErrRedirectLoop) {
			t.Errorf("%s past its limit: %v", path, err)
		}
	}
}

func TestNotModifiedNeedsAValidator(t *testing.T) {
	client, url := serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNotModified) })
	const monday, tuesday = "Mon, 04 Mar 2024 00:00:00 GMT", "Tue, 05 Mar 2024 00:00:00 GMT"
	for name, c := range map[string]struct {
		status int
		header http.Header
		stands bool
	}{
		"tag":              {200, http.Header{"Etag": {`W/"1"`}}, true},
		"date":             {200, http.Header{"Last-Modified": {monday}, "Date": {tuesday}}, true},
		"none":             {200, http.Header{}, false},
		"error page":       {404, http.Header{"Etag": {`"1"`}}, false},
		"same second":      {200, http.Header{"Last-Modified": {monday}, "Date": {monday}}, false},
		"dated ahead":      {200, http.Header{"Last-Modified": {tuesday}, "Date": {monday}}, false},
		"no date":          {200, http.Header{"Last-Modified": {"0"}}, false},
		"page or its data": {200, http.Header{"Last-Modified": {monday}, "Vary": {"Cookie, X-Requested-With"}}, false},
	} {
		known := &raw.Response{URL: url + "/", Status: c.status, Header: c.header}
		if got, err := client.Do(t.Context(), raw.Request{URL: known.URL}, known, Policy{}); (got == known) != c.stands || (err == nil) != c.stands {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestRetryAfter(t *testing.T) {
	for value, want := range map[string]time.Duration{
		"120": 2 * time.Minute, "99999999999": maxAbsence, "-1": 0, "soon": 0,
		"Mon, 04 Mar 2024 00:00:30 GMT": 30 * time.Second, "Monday, 04-Mar-24 00:01:00 GMT": time.Minute,
	} {
		if got := retryAfter(http.Header{"Retry-After": {value}, "Date": {"Mon, 04 Mar 2024 00:00:00 GMT"}}); got != want {
			t.Errorf("%s = %s, want %s", value, got, want)
		}
	}
}

func TestReferrerStaysWithItsOrigin(t *testing.T) {
	const page = "https://intranet.example/list?key=1"
	for to, want := range map[string]string{"https://intranet.example/data": page, "https://cdn.example/a.js": "https://intranet.example/", "http://intranet.example/": ""} {
		if got := referrer(page, to); got != want {
			t.Errorf("%s is told %q, want %q", to, got, want)
		}
	}
}

func TestLimitsOfTime(t *testing.T) {
	client, url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		for r.URL.Path == "/trickle" && r.Context().Err() == nil {
			fmt.Fprint(w, "a")
			_ = http.NewResponseController(w).Flush()
			time.Sleep(time.Millisecond)
		}
		<-r.Context().Done()
	})
	client.timeout = 50 * time.Millisecond
	for _, path := range []string{"/silent", "/trickle"} {
		if _, err := client.exchange(t.Context(), raw.Request{URL: url + path}, nil, Policy{}); !errors.Is(err, ErrTimeout) {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestSilentHostIsGivenUp(t *testing.T) {
	client, url := serve(t, func(http.ResponseWriter, *http.Request) {})
	u, _, err := client.admit(t.Context(), url, Policy{})
	if err != nil {
		t.Fatal(err)
	}
	for unanswered, alive := range map[int]bool{deadAfter - 1: true, deadAfter: false} {
		*client.host(u) = host{}
		for range unanswered {
			client.host(u).note(ErrTimeout)
		}
		if _, err := client.Get(t.Context(), url); (err == nil) != alive {
			t.Errorf("after %d unanswered URLs: %v", unanswered, err)
		}
	}
}
