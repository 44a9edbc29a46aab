package browser

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/testenv"
)

func TestBuildsPagesThroughTheGuard(t *testing.T) {
	testenv.Program(t, "chromium")
	t.Cleanup(Stop)
	var reached atomic.Int64
	private := httptest.NewUnstartedServer(http.NotFoundHandler())
	private.Config.ConnState = func(net.Conn, http.ConnState) { reached.Add(1) }
	private.Start()
	defer private.Close()

	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			http.Redirect(w, r, "/app/", http.StatusFound)
		case "/app/rows":
			fmt.Fprintf(w, "row %s", r.FormValue("page"))
		case "/app/":
			fmt.Fprintf(w, `<html><link rel=preconnect href=%[1]q><img src=%[1]q><iframe src=%[1]q></iframe><p id=rows></p><button onclick=more()>Load more</button><script>
				alert('hello'); let page = 0; const other = %[1]q;
				async function more() { rows.append(await (await fetch('rows', {method: 'POST', body: new URLSearchParams({page: ++page})})).text()) }
				more(); fetch(other); navigator.sendBeacon(other); new WebSocket(other.replace('http', 'ws')); open(other);
				new Worker(URL.createObjectURL(new Blob(['fetch("' + other + '")'])));</script>`, private.URL)
		}
	}))
	defer site.Close()
	client, err := fetch.New(fetch.Options{AllowPrivate: []string{site.URL}})
	if err != nil {
		t.Fatal(err)
	}
	tab, view, err := Open(t.Context(), site.URL+"/", func(ctx context.Context, request raw.Request, _ bool) (*raw.Response, error) {
		return client.Do(ctx, request, nil, fetch.Policy{})
	})
	if err != nil {
		t.Fatal(err)
	}
	defer tab.Close()
	if view.URL != site.URL+"/app/" || !strings.Contains(view.HTML, ">row 1<") {
		t.Errorf("got %+v", view)
	}
	controls, err := tab.Controls(nil, 1)
	if err != nil || controls[0].Kind != Forward {
		t.Fatalf("got %+v, %v", controls, err)
	}
	if view, err = tab.Press(controls[0]); err != nil || !strings.Contains(view.HTML, "row 1row 2") || len(view.Exchanges) != 1 || view.Exchanges[0].Request.Body != "page=2" {
		t.Errorf("got %+v, %v", view, err)
	}
	if reached.Load() != 0 {
		t.Error("the page reached a server that the guard does not allow")
	}
}

func TestEndlessScriptFails(t *testing.T) {
	testenv.Program(t, "chromium")
	t.Cleanup(Stop)
	_, _, err := Open(t.Context(), "http://portal.test/", func(_ context.Context, request raw.Request, isScript bool) (*raw.Response, error) {
		body := `<html><script src="app.js"></script>`
		if isScript {
			body = `for (;;);`
		}
		return &raw.Response{URL: request.URL, Status: http.StatusOK, Body: []byte(body)}, nil
	})
	if !errors.Is(err, errBusy) {
		t.Errorf("got %v", err)
	}
}

func TestSaysHowToInstall(t *testing.T) {
	t.Setenv("ACTA_CHROMIUM", "no-such-browser")
	if _, _, err := Open(t.Context(), "http://portal.test/", nil); !errors.Is(err, ErrNotInstalled) {
		t.Errorf("got %v", err)
	}
}

func TestLimitOfRequestsIsReported(t *testing.T) {
	testenv.Program(t, "chromium")
	t.Cleanup(Stop)
	for requests, want := range map[int]error{maxRequests: nil, maxRequests + 1: errTooMany} {
		tab, _, err := Open(t.Context(), "http://portal.test/", func(_ context.Context, request raw.Request, _ bool) (*raw.Response, error) {
			body := fmt.Sprintf(`<html><link rel=icon href=data:,><p>%s<script>for (let i = 1; i < %d; i++) fetch('/' + i)</script>`, strings.Repeat("text ", 50), requests)
			return &raw.Response{URL: request.URL, Status: http.StatusOK, Body: []byte(body)}, nil
		})
		if err != nil {
			t.Fatal(err)
		}
		if tab.Close(); !errors.Is(tab.Cut(), want) {
			t.Errorf("%d requests: %v", requests, tab.Cut())
		}
	}
}
