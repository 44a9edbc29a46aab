package opensearch

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/actalib/acta/internal/index"
)

// answering returns an index whose server gives one reply to every request.
func answering(t testing.TB, reply http.HandlerFunc) *Engine {
	server := httptest.NewServer(reply)
	t.Cleanup(server.Close)
	e, err := New(server.URL+"/acta", nil, func(context.Context) (func(), error) { return func() {}, nil })
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestAnEndlessReplyIsRefused(t *testing.T) {
	e := answering(t, func(w http.ResponseWriter, _ *http.Request) {
		spaces := []byte(strings.Repeat(" ", 1<<20))
		for err := error(nil); err == nil; {
			_, err = w.Write(spaces)
		}
	})
	if _, err := e.Count(t.Context(), index.All{}); err == nil || !strings.Contains(err.Error(), "limit of 128 MiB") {
		t.Errorf("the error is %v", err)
	}
}
