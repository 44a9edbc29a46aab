package alert

import (
	"encoding/pem"
	"io"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"github.com/actalib/acta/internal/cause"
	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/store"
)

// relay is an SMTP server that takes letters only after a login.
type relay struct {
	logins, letters atomic.Int32
	isLoggedIn      atomic.Bool
}

func (*relay) Reset()                               {}
func (*relay) Logout() error                        { return nil }
func (*relay) Rcpt(string, *smtp.RcptOptions) error { return nil }
func (*relay) AuthMechanisms() []string             { return []string{sasl.Plain} }

func (r *relay) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		r.logins.Add(1)
		if user != "acta" || password != "right" {
			return smtp.ErrAuthFailed
		}
		r.isLoggedIn.Store(true)
		return nil
	}), nil
}

func (r *relay) Mail(string, *smtp.MailOptions) error {
	if !r.isLoggedIn.Load() {
		return smtp.ErrAuthRequired
	}
	return nil
}

func (r *relay) Data(letter io.Reader) error {
	r.letters.Add(1)
	_, err := io.Copy(io.Discard, letter)
	return err
}

func TestAPasswordGoesOnlyOverTrustedTLS(t *testing.T) {
	certified := httptest.NewTLSServer(nil) // for its certificate, which is that of 127.0.0.1
	defer certified.Close()
	authority := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certified.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		hasTLS          bool
		trusted         []string
		password        string
		logins, letters int32
	}{
		"all is well":          {true, []string{authority}, "right", 1, 1},
		"a wrong password":     {true, []string{authority}, "wrong", 1, 0},
		"an unknown authority": {true, nil, "right", 0, 0},
		"a server without TLS": {false, []string{authority}, "right", 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			var r relay
			server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &r, nil }))
			server.AllowInsecureAuth = true
			if c.hasTLS {
				server.TLSConfig = certified.TLS
			}
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				t.Fatal(err)
			}
			go func() { _ = server.Serve(listener) }()
			defer server.Close()

			t.Setenv(passwordVariable, c.password)
			mail := config.Mail{Server: listener.Addr().String(), From: "acta@example.org", User: "acta"}
			sender := Sender{Config: &config.Config{Mail: mail, CACertificates: c.trusted}}
			err = sender.Test(t.Context(), store.Subscription{Name: "dogs", Mail: []string{"a@example.org"}})
			if r.logins.Load() != c.logins || r.letters.Load() != c.letters {
				t.Errorf("%d logins and %d letters: %v", r.logins.Load(), r.letters.Load(), err)
			}
			if hasFailed := cause.Of(err) == cause.MailFailed; hasFailed != (c.letters == 0) {
				t.Errorf("the sender reports %v", err)
			}
		})
	}
}
