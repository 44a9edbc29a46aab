// Package opensearch keeps the index in an OpenSearch server, which then matches, ranks and counts.
// Texts go to it already cut into terms, so that it finds exactly what the embedded index finds.
package opensearch

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"
	"time"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/index"
)

const (
	// requestTimeout is long enough for a large bulk on a busy server.
	requestTimeout = 2 * time.Minute
	dialTimeout    = 5 * time.Second
	// passwordVariable holds the password of the user that the URL names.
	passwordVariable = "ACTA_INDEX_PASSWORD"
)

// Engine is an index on a server.
type Engine struct {
	// server has neither credentials nor the index's name.
	server, name string
	user         *url.Userinfo
	client       *http.Client
	lock         Lock
}

// Lock waits until no other process writes to the index.
type Lock func(ctx context.Context) (unlock func(), err error)

// indexName is stricter than the server, which would take a pattern for many indexes.
var indexName = pattern.New(`^[a-z0-9][a-z0-9._-]*$`)

// ErrAddress refuses what does not name one index. It does not show the address, which may hold a password.
var ErrAddress = errors.New("index must be an OpenSearch server's URL followed by a name in small letters, such as https://search.example.org:9200/acta")

// New returns the index at a URL, without a request yet. With nil roots, the system's authorities are trusted.
func New(address string, roots *x509.CertPool, lock Lock) (*Engine, error) {
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil {
		return nil, ErrAddress
	}
	isWeb := parsed.Scheme == "http" || parsed.Scheme == "https"
	if !isWeb || parsed.Host == "" {
		return nil, ErrAddress
	}
	folder, name := path.Split(strings.TrimSuffix(parsed.Path, "/"))
	if !indexName.MatchString(name) {
		return nil, ErrAddress
	}
	transport := &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: dialTimeout}).DialContext,
		TLSClientConfig:     &tls.Config{RootCAs: roots},
		MaxIdleConnsPerHost: 32,
		DisableCompression:  true,
	}
	server := url.URL{Scheme: parsed.Scheme, Host: parsed.Host, Path: folder}
	return &Engine{server: server.String(), name: name, user: parsed.User, lock: lock, client: &http.Client{Transport: transport, Timeout: requestTimeout}}, nil
}

// Close implements index.Engine.
func (e *Engine) Close() error {
	e.client.CloseIdleConnections()
	return nil
}

var errNoIndex = errors.New("no such index")

// call sends a value as JSON, and decodes the reply.
func call[Reply, Body any](ctx context.Context, e *Engine, method, route string, body Body) (Reply, error) {
	data, err := json.Marshal(body)
	if err != nil {
		return *new(Reply), err
	}
	return send[Reply](ctx, e, method, route, data)
}

// send makes a request about the index, and decodes the reply.
func send[Reply any](ctx context.Context, e *Engine, method, route string, body []byte) (reply Reply, err error) {
	defer func() {
		if err != nil && ctx.Err() == nil {
			err = fmt.Errorf("%w at %s%s: %w", index.ErrUnavailable, e.server, e.name, err)
		}
	}()
	request, err := http.NewRequestWithContext(ctx, method, e.server+e.name+route, bytes.NewReader(body))
	if err != nil {
		return reply, err
	}
	request.Header.Set("Content-Type", "application/json")
	if e.user != nil {
		password, _ := e.user.Password()
		request.SetBasicAuth(e.user.Username(), cmp.Or(password, os.Getenv(passwordVariable)))
	}
	response, err := e.client.Do(request)
	if err != nil {
		return reply, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes+1))
	switch {
	case err != nil:
		return reply, err
	case len(data) > maxReplyBytes:
		return reply, fmt.Errorf("its reply is larger than the limit of %d MiB", maxReplyBytes>>20)
	case response.StatusCode == http.StatusNotFound && bytes.Contains(data, []byte("index_not_found_exception")):
		return reply, errNoIndex
	case response.StatusCode >= http.StatusMultipleChoices:
		return reply, fmt.Errorf("%s: %.400s", response.Status, data)
	}
	return reply, json.Unmarshal(data, &reply)
}

// maxReplyBytes is far more than the largest page that Acta asks for.
const maxReplyBytes = 128 << 20
