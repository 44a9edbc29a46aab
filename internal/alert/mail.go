package alert

import (
	"context"
	"crypto/tls"
	"errors"
	"os"

	"github.com/wneessen/go-mail"

	"github.com/actalib/acta/internal/cause"
	"github.com/actalib/acta/internal/fetch"
)

const (
	// passwordVariable holds the password of mail.user.
	passwordVariable = "ACTA_MAIL_PASSWORD"
	// tlsPort is the one on which a server speaks TLS from the start.
	tlsPort = 465
)

var errNoMail = cause.NoMail.Errorf("e-mail needs a server: set mail in acta.yaml")

func (s *Sender) checkMail(addresses []string) error {
	if s.Config.Mail.Server == "" {
		return errNoMail
	}
	for _, address := range addresses {
		if mail.NewMsg().To(address) != nil {
			return cause.BadMail.Errorf("%q is not an e-mail address", address)
		}
	}
	return nil
}

func (s *Sender) sendMail(ctx context.Context, to []string, m message) error {
	client, err := s.mailClient()
	if err != nil {
		return err
	}
	letter := mail.NewMsg()
	if err := errors.Join(letter.From(s.Config.Mail.From), letter.To(to...)); err != nil {
		return err
	}
	letter.Subject(m.subject())
	letter.SetGenHeader("Auto-Submitted", "auto-generated") // so that no absence notice comes back
	letter.SetBodyString(mail.TypeTextPlain, m.text(listedInMail))
	return client.DialAndSendWithContext(ctx, letter)
}

// mailClient uses TLS when the server offers it, and never sends a password without.
func (s *Sender) mailClient() (*mail.Client, error) {
	settings := s.Config.Mail
	if settings.Server == "" {
		return nil, errNoMail
	}
	host, port, err := settings.HostAndPort()
	if err != nil {
		return nil, err
	}
	roots, err := fetch.Authorities(s.Config.CACertificates)
	if err != nil {
		return nil, err
	}
	options := []mail.Option{mail.WithPort(port), mail.WithTLSPolicy(mail.TLSOpportunistic), mail.WithTLSConfig(&tls.Config{ServerName: host, RootCAs: roots})}
	if port == tlsPort {
		options = append(options, mail.WithSSL())
	}
	if settings.User != "" {
		options = append(options, mail.WithTLSPolicy(mail.TLSMandatory), mail.WithSMTPAuth(mail.SMTPAuthAutoDiscover),
			mail.WithUsername(settings.User), mail.WithPassword(os.Getenv(passwordVariable)))
	}
	return mail.NewClient(host, options...)
}
