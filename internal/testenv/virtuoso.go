package testenv

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// Virtuoso is a running, private Virtuoso server with Debian's limit of 10,000 rows.
type Virtuoso struct {
	// QueryURL is the public endpoint. UpdateURL takes updates too, and holds the credentials for it.
	QueryURL, UpdateURL string
	// Stop ends the server before the test does.
	Stop func()
}

// StartVirtuoso starts a server on loopback, which ends with the test.
func StartVirtuoso(t testing.TB) Virtuoso {
	t.Helper()
	server, client := Program(t, "virtuoso-t"), Program(t, "isql-vt")
	dir, addresses := t.TempDir(), freeAddresses(t, 2)
	sqlAddress, httpAddress := addresses[0], addresses[1]
	settings := fmt.Sprintf(`[Database]
DatabaseFile=virtuoso.db
[Parameters]
ServerPort=%s
DisableUnixSocket=1
[HTTPServer]
ServerPort=%s
ServerThreads=10
[SPARQL]
ResultSetMaxRows=10000
`, sqlAddress, httpAddress)
	if err := os.WriteFile(filepath.Join(dir, "virtuoso.ini"), []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	process := exec.Command(server, "+foreground", "+configfile", "virtuoso.ini")
	process.Dir = dir
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	v := Virtuoso{
		QueryURL:  "http://" + httpAddress + "/sparql",
		UpdateURL: "http://acta:secret@" + httpAddress + "/sparql-auth",
		Stop: sync.OnceFunc(func() {
			_ = process.Process.Kill() // its data is thrown away
			_ = process.Wait()
		}),
	}
	t.Cleanup(v.Stop)
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(100 * time.Millisecond) {
		response, err := http.Get(v.QueryURL + "?query=ASK%7B%7D")
		if err == nil {
			response.Body.Close()
			break
		}
		if time.Now().After(deadline) {
			t.Fatalf("Virtuoso did not start: %v", err)
		}
	}
	grant := `exec=USER_CREATE('acta', 'secret'); GRANT SPARQL_UPDATE TO "acta";`
	if output, err := exec.Command(client, sqlAddress, "dba", "dba", grant).CombinedOutput(); err != nil {
		t.Fatalf("creating Virtuoso's user: %v\n%s", err, output)
	}
	return v
}

// freeAddresses returns distinct loopback addresses on which nothing listens.
func freeAddresses(t testing.TB, count int) (addresses []string) {
	t.Helper()
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		addresses = append(addresses, listener.Addr().String())
	}
	return addresses
}
