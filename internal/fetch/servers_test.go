package fetch

import (
	"bufio"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/testenv"
)

// These are servers that a browser reads, and that Go's defaults do not.

func expectBody(t *testing.T, client *Client, address, want string) {
	t.Helper()
	response, err := client.Get(t.Context(), address)
	if err != nil || !strings.Contains(string(response.Body), want) {
		t.Errorf("%s: %.80q, %v; want %q", address, fmt.Sprint(response), err, want)
	}
}

// oldCertificate returns the files of an RSA certificate for loopback, with a negative serial number.
func oldCertificate(t *testing.T) (certificate, key string) {
	certificate, key = filepath.Join(t.TempDir(), "certificate.pem"), filepath.Join(t.TempDir(), "key.pem")
	out, err := exec.Command(testenv.Program(t, "openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=old",
		"-addext", "subjectAltName=IP:127.0.0.1", "-set_serial", "-5", "-out", certificate, "-keyout", key).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return certificate, key
}

func TestOldTLSIsReadForPublicPagesOnly(t *testing.T) {
	t.Parallel()
	certificate, key := oldCertificate(t)
	pair, err := tls.LoadX509KeyPair(certificate, key)
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "page") }))
	server.TLS = &tls.Config{Certificates: []tls.Certificate{pair}, MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_RSA_WITH_AES_128_GCM_SHA256}}
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()

	client := newClient(t, Options{AllowPrivate: []string{server.URL}, CACertificates: []string{certificate}})
	expectBody(t, client, server.URL, "page")

	withKey := Policy{Header: func(string) http.Header { return http.Header{"Authorization": {"secret"}} }}
	if _, err := client.Do(t.Context(), raw.Request{URL: server.URL + "/"}, nil, withKey); !strings.Contains(fmt.Sprint(err), "cipher") {
		t.Errorf("with credentials: %v", err)
	}
	if _, err := newClient(t, Options{AllowPrivate: []string{server.URL}}).Get(t.Context(), server.URL); !strings.Contains(fmt.Sprint(err), "certificate") {
		t.Errorf("with its certificate unknown: %v", err)
	}
}

func TestServerMayRenegotiate(t *testing.T) {
	t.Parallel()
	certificate, key := oldCertificate(t)
	// This server prints what it receives and sends what it is given. A line "r" has it renegotiate.
	server := exec.CommandContext(t.Context(), "openssl", "s_server", "-accept", "127.0.0.1:0", "-tls1_2", "-msg", "-cert", certificate, "-key", key)
	input, inputErr := server.StdinPipe()
	output, outputErr := server.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, server.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // it has been killed
	lines := bufio.NewScanner(output)
	await := func(words string) (rest string) {
		for found := false; !found && lines.Scan(); {
			_, rest, found = strings.Cut(lines.Text(), words)
		}
		return rest
	}
	address := await("ACCEPT ")
	go func() {
		await("GET /")
		fmt.Fprintln(input, "r")
		await("ServerHelloDone")
		await("Finished")
		fmt.Fprint(input, "HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\npage")
	}()
	client := newClient(t, Options{AllowPrivate: []string{address}, CACertificates: []string{certificate}})
	response, err := client.Do(t.Context(), raw.Request{URL: "https://" + address + "/"}, nil, Policy{ignoreRobots: true})
	if err != nil || string(response.Body) != "page" {
		t.Error(response, err)
	}
}

func TestServerThatOffersHTTP2AndRefusesIt(t *testing.T) {
	t.Parallel()
	leaf, file := certify(t, "leaf", nil)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ProtoMajor == 2 {
			panic(http.ErrAbortHandler)
		}
		fmt.Fprint(w, "page")
	}))
	server.EnableHTTP2 = true
	server.TLS = &tls.Config{Certificates: []tls.Certificate{*leaf}, NextProtos: []string{"h2", "http/1.1"}}
	server.StartTLS()
	defer server.Close()
	expectBody(t, newClient(t, Options{AllowPrivate: []string{server.URL}, CACertificates: []string{file}}), server.URL, "page")
}

func TestOddRepliesAreReadAsABrowserReadsThem(t *testing.T) {
	cookies := []string{`prefs={"a":"b c"}`, "城市=成都", "site[id]=7"}
	client, url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/gzip":
			w.Header().Set("Content-Encoding", "gzip")
			_, _ = w.Write(append(packed([]byte("page"), "gzip"), '\n'))
		case "/percent":
			w.Header().Set("Location", "/100%.html")
			w.WriteHeader(http.StatusFound)
		case "/refresh":
			w.Header().Set("Refresh", "0; url=/there")
		case "/cookies":
			if r.Header.Get("Cookie") == strings.Join(cookies, "; ") {
				fmt.Fprint(w, "page")
				return
			}
			w.Header()["Set-Cookie"] = cookies
			http.Redirect(w, r, "/cookies", http.StatusFound)
		default:
			fmt.Fprint(w, "page")
		}
	})
	for _, path := range []string{"/gzip", "/percent", "/refresh", "/cookies"} {
		expectBody(t, client, url+path, "page")
	}
}
