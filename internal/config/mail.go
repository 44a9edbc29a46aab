package config

import (
	"net"
	"net/mail"
	"strconv"

	"github.com/actalib/acta/internal/setting"
)

// Mail is the SMTP server through which alerts are sent.
type Mail struct {
	// Server is a host and a port.
	Server string `yaml:"server"`
	From   string `yaml:"from"`
	// User is set when the server asks for a login.
	User string `yaml:"user"`
}

// HostAndPort splits the server's address.
func (m Mail) HostAndPort() (string, int, error) {
	host, digits, _ := net.SplitHostPort(m.Server) // both are empty when it fails
	port, err := strconv.ParseUint(digits, 10, 16)
	if err != nil || host == "" || port == 0 {
		return "", 0, setting.Faultf("server", "must be a host and a port, such as smtp.example.org:587")
	}
	return host, int(port), nil
}

func (m Mail) check() error {
	if m == (Mail{}) {
		return nil
	}
	if _, _, err := m.HostAndPort(); err != nil {
		return err
	}
	if _, err := mail.ParseAddress(m.From); err != nil {
		return setting.Faultf("from", "must be an e-mail address, such as acta@example.org")
	}
	return nil
}
