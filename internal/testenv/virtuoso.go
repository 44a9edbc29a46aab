package testenv

import (
	"sync"
	"testing"

	"github.com/actalib/acta/internal/linked/virtuoso"
)

// Virtuoso is a running Virtuoso server that is set up as a public one, with Debian's limit of 10,000 rows.
type Virtuoso struct {
	// QueryURL is the public endpoint. UpdateURL takes updates too, and holds the credentials for it.
	QueryURL, UpdateURL string
	// Stop ends the server before the test does.
	Stop func()
}

// StartVirtuoso starts a server on loopback, which ends with the test.
func StartVirtuoso(t testing.TB) Virtuoso {
	t.Helper()
	Program(t, "virtuoso-t")
	server, err := virtuoso.Open(t.Context(), t.TempDir(), virtuoso.Options{MaxRows: 10_000, Anonymous: true})
	if err != nil {
		t.Fatal(err)
	}
	stop := sync.OnceFunc(func() {
		if err := server.Close(); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	return Virtuoso{QueryURL: "http://" + server.Host() + "/sparql", UpdateURL: server.WriterURL(), Stop: stop}
}
