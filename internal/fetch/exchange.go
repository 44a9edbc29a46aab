package fetch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/weburl"
)

// A body may take this many timeouts in all, however steadily it trickles in.
const timeoutsPerBody = 30

// exchange sends one request and reads its reply, which is the known one if the server says that it stands.
func (c *Client) exchange(ctx context.Context, request raw.Request, known *raw.Response, policy Policy) (*raw.Response, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(c.timeout, func() { cancel(fmt.Errorf("%w: no answer for %s (timeout in acta.yaml)", ErrTimeout, c.timeout)) })
	defer silence.Stop()
	ctx, cancelWhole := context.WithTimeoutCause(ctx, timeoutsPerBody*c.timeout, fmt.Errorf("%w: the body takes more than %s (%d times timeout in acta.yaml)", ErrTimeout, timeoutsPerBody*c.timeout, timeoutsPerBody))
	defer cancelWhole()

	outgoing, err := c.prepare(ctx, request, known)
	if err != nil {
		return nil, err
	}
	transport := c.public
	if policy.Header != nil {
		for name, values := range policy.Header(request.URL) {
			outgoing.Header[name] = values
			transport = c.secret
		}
	}
	c.cookies.addTo(outgoing)
	reply, err := transport.RoundTrip(outgoing)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), explain(err))
	}
	defer reply.Body.Close()
	c.cookies.take(outgoing.URL, reply.Header)
	body, err := c.readBody(reply, silence)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), explain(err))
	}
	if reply.StatusCode == http.StatusNotModified && isConditional(outgoing.Header) {
		return known, nil
	}
	response := &raw.Response{
		URL: request.URL, Via: raw.Fetched, Status: reply.StatusCode, Header: reply.Header, Body: body,
		Time: time.Now().UTC().Truncate(time.Second),
	}
	if reply.StatusCode/100 != 2 || reply.StatusCode == http.StatusPartialContent {
		return response, &StatusError{Status: reply.StatusCode, retryAfter: retryAfter(reply.Header)}
	}
	return response, nil
}

func (c *Client) prepare(ctx context.Context, request raw.Request, known *raw.Response) (*http.Request, error) {
	outgoing, err := http.NewRequestWithContext(ctx, request.Method, request.URL, strings.NewReader(request.Body))
	if err != nil {
		return nil, err
	}
	header := outgoing.Header
	header.Set("Accept", "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8")
	if request.ByScript {
		header.Set("Accept", "application/json, */*;q=0.8")
		header.Set("X-Requested-With", "XMLHttpRequest")
	}
	if !request.IsGet() {
		header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	maps.Copy(header, request.Header)
	header.Set("User-Agent", UserAgent)
	header.Set("Accept-Encoding", "gzip")
	if from := referrer(request.From, request.URL); from != "" {
		header.Set("Referer", from)
	}
	answeredBefore := known != nil && known.Status == http.StatusOK && known.URL == request.URL
	// A header may choose the page, as a cookie can, and a validator would then be another page's.
	if answeredBefore && request.IsGet() && len(request.Header) == 0 {
		askIfChanged(header, known)
	}
	if proxy, _ := http.ProxyFromEnvironment(outgoing); proxy != nil { // the transport reports a bad proxy address
		return outgoing.WithContext(context.WithValue(ctx, proxied{}, true)), c.guard.checkTarget(ctx, outgoing.URL)
	}
	return outgoing, nil
}

// referrer tells another origin no more than a browser would, and plain HTTP nothing of a secure page (RFC 9110, 10.1.3).
func referrer(from, to string) string {
	switch {
	case from == "":
		return ""
	case weburl.Origin(from) == weburl.Origin(to):
		return weburl.Served(from)
	case strings.HasPrefix(from, "https:") && !strings.HasPrefix(to, "https:"):
		return ""
	}
	return weburl.Origin(from) + "/"
}

func isConditional(request http.Header) bool {
	return request.Get("If-None-Match") != "" || request.Get("If-Modified-Since") != ""
}

func askIfChanged(request http.Header, known *raw.Response) {
	if tag := known.Header.Get("ETag"); tag != "" {
		request.Set("If-None-Match", tag)
	}
	if known.Validated() {
		request.Set("If-Modified-Since", known.Header.Get("Last-Modified"))
	}
}

func (c *Client) readBody(reply *http.Response, silence *time.Timer) (body []byte, err error) {
	if reply.ContentLength <= c.maxBody {
		decoded, err := raw.Receive(reply.Header, watched{reply.Body, silence, c.timeout})
		if err != nil {
			return nil, err
		}
		body, err = readAll(io.LimitReader(decoded, c.maxBody+1), reply.Header)
		if err != nil {
			return nil, err
		}
	}
	if max(reply.ContentLength, int64(len(body))) > c.maxBody {
		return nil, fmt.Errorf("%w: over the limit of %d MiB, decompressed (max_body_mib in acta.yaml)", ErrTooLarge, c.maxBody>>20)
	}
	return body, nil
}

// readAll reads a decoded body, into one allocation if its stated length is within reason.
func readAll(body io.Reader, header http.Header) ([]byte, error) {
	const believable = 8 << 20
	length, err := strconv.Atoi(header.Get("Content-Length"))
	if err != nil || length < 0 || length > believable {
		return io.ReadAll(body)
	}
	read := bytes.NewBuffer(make([]byte, 0, length+bytes.MinRead))
	_, err = read.ReadFrom(body)
	return read.Bytes(), err
}

// watched restarts a timer at every read.
type watched struct {
	io.Reader
	timer   *time.Timer
	timeout time.Duration
}

func (w watched) Read(p []byte) (int, error) {
	w.timer.Reset(w.timeout)
	return w.Reader.Read(p)
}

// retryAfter reads a number of seconds, or a moment by the server's own clock.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 31); err == nil || errors.Is(err, strconv.ErrRange) {
		return min(time.Duration(seconds)*time.Second, maxAbsence)
	}
	moment, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return min(moment.Sub(now), maxAbsence)
}
