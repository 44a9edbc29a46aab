package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/weburl"
)

const (
	// DefaultDelay is the pause between requests to one host, loopback excepted.
	DefaultDelay  = time.Second
	maxCrawlDelay = 30 * time.Second
	// maxWait is the longest that a request waits out a Retry-After; beyond it the URL fails.
	maxWait = 2 * time.Minute
	// maxAbsence is the longest Retry-After that counts, so that one wrong header does not lose a server its host for good.
	maxAbsence = 24 * time.Hour
	// After deadAfter URLs in a row with no reply, a host's others fail at once for a while.
	deadAfter = 10
	deadFor   = time.Minute

	robotsLife      = time.Hour
	robotsErrorLife = 10 * time.Second
)

// Pacer spaces the requests that several processes make to one host.
type Pacer interface {
	// Reserve takes the host's next turn, keeps the following delay free, and
	// returns how long to wait for that turn.
	Reserve(ctx context.Context, host string, delay time.Duration) (time.Duration, error)
}

// host is what the client remembers of one origin.
type host struct {
	// turn admits one request at a time when there is a delay.
	turn chan struct{}

	mu        sync.Mutex
	notBefore time.Time
	silent    int // URLs in a row that got no reply
	lastError error
	deadUntil time.Time

	robotsMu    sync.Mutex
	robots      robots
	robotsErr   error
	robotsUntil time.Time
}

func (c *Client) host(u *url.URL) *host {
	c.mu.Lock()
	defer c.mu.Unlock()
	origin := u.Scheme + "://" + u.Host
	if c.hosts[origin] == nil {
		c.hosts[origin] = &host{turn: make(chan struct{}, 1)}
	}
	return c.hosts[origin]
}

// Delay returns the pause that a policy asks for between requests to an address's host.
func (p Policy) Delay(address string) time.Duration {
	if p.Pause != nil {
		return *p.Pause
	}
	if weburl.IsLoopback(address) {
		return 0
	}
	return DefaultDelay
}

// await blocks until a request may start. The caller calls done when it has ended.
func (c *Client) await(ctx context.Context, u *url.URL, delay time.Duration) (done func(), err error) {
	h := c.host(u)
	done = func() {}
	if delay > 0 {
		select {
		case h.turn <- struct{}{}:
		case <-ctx.Done():
			return done, ctx.Err()
		}
		done = func() { h.hold(delay); <-h.turn }
	}
	h.mu.Lock()
	wait, dead, lastError := time.Until(h.notBefore), time.Now().Before(h.deadUntil), h.lastError
	h.mu.Unlock()
	switch {
	case dead:
		return done, fmt.Errorf("host is not answering, so the next run tries again: %s", lastError.Error())
	case wait > max(maxWait, delay):
		return done, fmt.Errorf("host asked, with Retry-After, to be left alone for another %s", wait.Round(time.Second))
	}
	if err := sleep(ctx, wait); err != nil || delay == 0 || c.pacer == nil {
		return done, err
	}
	wait, err = c.pacer.Reserve(ctx, u.Host, delay)
	if err != nil {
		return done, fmt.Errorf("%w: %s", ErrPacing, err.Error())
	}
	return done, sleep(ctx, wait)
}

func (h *host) hold(pause time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if until := time.Now().Add(pause); until.After(h.notBefore) {
		h.notBefore = until
	}
}

// note counts the URLs that a host left unanswered.
func (h *host) note(err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if _, replied := errors.AsType[*StatusError](err); err == nil || replied || errors.Is(err, ErrCutBody) {
		h.silent = 0
	} else if transient(err) {
		h.silent++
		if h.silent >= deadAfter {
			h.lastError, h.deadUntil = err, time.Now().Add(deadFor)
		}
	}
}

// rules returns the origin's robots.txt. One that the server cannot give
// forbids everything; one that it does not have forbids nothing.
func (c *Client) rules(ctx context.Context, u *url.URL, policy Policy) (robots, error) {
	h := c.host(u)
	h.robotsMu.Lock()
	defer h.robotsMu.Unlock()
	if time.Now().Before(h.robotsUntil) {
		return h.robots, h.robotsErr
	}
	policy.ignoreRobots, policy.InScope = true, nil
	response, err := c.Do(ctx, raw.Request{URL: u.Scheme + "://" + u.Host + "/robots.txt"}, nil, policy)
	if ctx.Err() != nil || errors.Is(err, ErrPacing) {
		return robots{}, cmp.Or(ctx.Err(), err)
	}
	h.robots, h.robotsErr, h.robotsUntil = robots{}, nil, time.Now().Add(robotsLife)
	status, replied := errors.AsType[*StatusError](err)
	switch {
	case err == nil:
		h.robots = parseRobots(string(response.Body))
	case replied && (status.Status >= http.StatusInternalServerError || transient(err)):
		h.robotsErr, h.robotsUntil = fmt.Errorf("robots.txt is unavailable, so nothing may be fetched: %w", err), time.Now().Add(robotsErrorLife)
	case !replied && !errors.Is(err, ErrRedirectLoop):
		h.robotsErr, h.robotsUntil = err, time.Now().Add(robotsErrorLife)
	}
	return h.robots, h.robotsErr
}

// Sitemaps returns the sitemaps that the robots.txt of an address's origin names.
func (c *Client) Sitemaps(ctx context.Context, address string, policy Policy) []string {
	u, err := url.Parse(address)
	if err != nil {
		return nil
	}
	rules, _ := c.rules(ctx, u, policy) // a robots.txt that cannot be had names none
	var sitemaps []string
	for _, named := range rules.sitemaps {
		if sitemap, err := weburl.Resolve(weburl.Origin(address), named); err == nil {
			sitemaps = append(sitemaps, sitemap)
		}
	}
	return sitemaps
}

func sleep(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return ctx.Err()
	}
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
