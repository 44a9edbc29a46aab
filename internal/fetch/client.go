// Package fetch is Acta's HTTP client: polite to hosts, and wary of where
// strangers' pages send it.
package fetch

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/weburl"
)

const (
	product = "Acta"
	// UserAgent is how Acta names itself.
	UserAgent = "Mozilla/5.0 (compatible; " + product + "/1.0; +https://github.com/actalib/acta)"
	// MaxRedirects is how many are followed in a row.
	MaxRedirects = 10

	defaultTimeout = 20 * time.Second
	defaultMaxBody = 128 << 20
	maxRetries     = 3
	firstBackoff   = 250 * time.Millisecond
)

// Options configure a Client. The zero value is safe.
type Options struct {
	// AllowPrivate lists the URLs, or "host:port" pairs, that may be private addresses.
	AllowPrivate []string
	// CACertificates are PEM or DER files to trust beside the system's.
	CACertificates []string
	// Timeout is how long a server may stay silent.
	Timeout time.Duration
	// MaxBody limits a body in bytes, after decompression.
	MaxBody int64
	// Pacer, when set, makes delays hold across processes.
	Pacer Pacer
}

// Policy is what one source asks of its requests. The zero value is the default.
type Policy struct {
	// Pause between requests to a host; nil means DefaultDelay, and none on loopback.
	Pause *time.Duration
	// InScope, when set, must accept every address, redirects included.
	InScope func(address string) bool
	// Header, when set, returns the headers to add to a request for an address. They may be credentials.
	Header func(address string) http.Header
	// Requests, when set, counts the requests sent.
	Requests *atomic.Int64

	ignoreRobots bool
}

// Client fetches pages. It is safe for concurrent use.
type Client struct {
	// public fetches public pages, and secret the requests that carry a source's own headers.
	// They are bare transports because each hop of a redirect must meet robots.txt, the scope and the delay.
	public, secret *http.Transport

	cookies jar
	guard   guard
	pacer   Pacer
	timeout time.Duration
	maxBody int64

	mu    sync.Mutex
	hosts map[string]*host
}

// New returns a client with its own connections and cookies.
func New(options Options) (*Client, error) {
	roots, err := trustedRoots(options.CACertificates)
	if err != nil {
		return nil, err
	}
	cookies, err := newJar()
	if err != nil {
		return nil, err
	}
	guard := newGuard(options.AllowPrivate)
	return &Client{
		public:  newTransport(guard, lenientTLS(roots)),
		secret:  newTransport(guard, &tls.Config{RootCAs: roots}),
		cookies: cookies,
		guard:   guard,
		pacer:   options.Pacer,
		timeout: cmp.Or(options.Timeout, defaultTimeout),
		maxBody: cmp.Or(options.MaxBody, defaultMaxBody),
		hosts:   map[string]*host{},
	}, nil
}

// Close drops idle connections.
func (c *Client) Close() {
	c.public.CloseIdleConnections()
	c.secret.CloseIdleConnections()
}

// Get fetches one address under the default policy.
func (c *Client) Get(ctx context.Context, address string) (*raw.Response, error) {
	address, err := weburl.Canonical(address)
	if err != nil {
		return nil, err
	}
	return c.Do(ctx, raw.Request{URL: address}, nil, Policy{})
}

// Do follows redirects and retries what may pass. With a known response it asks
// conditionally, and returns that very response when nothing has changed. A
// StatusError comes together with the server's reply.
func (c *Client) Do(ctx context.Context, request raw.Request, known *raw.Response, policy Policy) (*raw.Response, error) {
	key := request.Key()
	for range MaxRedirects + 1 {
		response, err := c.retry(ctx, request, known, policy)
		if response == nil {
			return nil, err
		}
		response.Key = key
		response.Cookies = c.cookies.at(response.URL)
		location := locationOf(response)
		if location == "" || response == known {
			return response, err
		}
		request, err = redirected(request, response.Status, location)
		if err != nil {
			return nil, fmt.Errorf("redirect: %w", err)
		}
	}
	return nil, fmt.Errorf("%w: more than %d redirects", ErrRedirectLoop, MaxRedirects)
}

func (c *Client) retry(ctx context.Context, request raw.Request, known *raw.Response, policy Policy) (*raw.Response, error) {
	u, delay, err := c.admit(ctx, request.URL, policy)
	if err != nil {
		return nil, err
	}
	for attempt := 0; ; attempt++ {
		var response *raw.Response
		done, err := c.await(ctx, u, delay)
		if err == nil {
			policy.countRequest()
			response, err = c.exchange(ctx, request, known, policy)
		}
		retryAfter := retryAfterOf(err)
		c.host(u).hold(retryAfter)
		done()

		// A timeout has cost its whole length already, so it gets one more try only.
		isLastTry := attempt == maxRetries || attempt > 0 && errors.Is(err, ErrTimeout)
		if !transient(err) || isLastTry || retryAfter > maxWait {
			c.host(u).note(err)
			return response, err
		}
		if err := sleep(ctx, max(firstBackoff, delay)<<attempt); err != nil {
			return nil, err
		}
	}
}

func (p Policy) countRequest() {
	if p.Requests != nil {
		p.Requests.Add(1)
	}
}

// admit checks an address against the scope and robots.txt, and returns its host's delay.
func (c *Client) admit(ctx context.Context, address string, policy Policy) (*url.URL, time.Duration, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return nil, 0, fmt.Errorf("%q is not a web address", address)
	}
	if policy.InScope != nil && !policy.InScope(address) {
		return nil, 0, fmt.Errorf("%s is %w", u.Host, ErrOutOfScope)
	}
	delay := policy.Delay(address)
	if policy.ignoreRobots {
		return u, delay, nil
	}
	rules, err := c.rules(ctx, u, policy)
	if err != nil {
		return nil, 0, err
	}
	if !rules.allows(u.RequestURI()) {
		return nil, 0, ErrRobots
	}
	if !weburl.IsLoopback(address) {
		delay = max(delay, rules.delay)
	}
	return u, delay, nil
}
