package fetch

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/textproto"
	"time"
)

// Refusals and failures that callers tell apart.
var (
	ErrRobots       = errors.New("disallowed by robots.txt")
	ErrPrivate      = errors.New("private address refused (allow it with allow_private in acta.yaml)")
	ErrOutOfScope   = errors.New("outside the source's domain (add its host to hosts in acta.yaml)")
	ErrRedirectLoop = errors.New("redirect loop")
	ErrTooLarge     = errors.New("body too large")
	ErrTimeout      = errors.New("timeout")
	ErrCutBody      = errors.New("body cut short")
	// ErrPacing is a failure of the Pacer, not of the page.
	ErrPacing = errors.New("reserve the host's turn")
)

// StatusError is a reply that is not the content asked for.
type StatusError struct {
	Status     int
	retryAfter time.Duration
}

func (e *StatusError) Error() string {
	return fmt.Sprintf("HTTP %d %s", e.Status, http.StatusText(e.Status))
}

// IsMissing reports whether the server said that there is no such page.
func IsMissing(err error) bool {
	status, ok := errors.AsType[*StatusError](err)
	return ok && (status.Status == http.StatusNotFound || status.Status == http.StatusGone)
}

// IsDenied reports whether the server refused to show a page.
func IsDenied(err error) bool {
	status, ok := errors.AsType[*StatusError](err)
	return ok && (status.Status == http.StatusUnauthorized || status.Status == http.StatusForbidden)
}

// IsUnknownHost reports whether DNS has no such name.
func IsUnknownHost(err error) bool {
	dns, ok := errors.AsType[*net.DNSError](err)
	return ok && dns.IsNotFound
}

// IsInsecure reports whether the server's certificate or ciphers were refused.
func IsInsecure(err error) bool {
	_, isUnverified := errors.AsType[*tls.CertificateVerificationError](err)
	return isUnverified || isTLSAlert(err)
}

// MayPass reports whether a failure is the server's or the network's, rather than a refusal.
func MayPass(err error) bool { return transient(err) }

// retryAfterOf returns how long the server has asked to be left alone.
func retryAfterOf(err error) time.Duration {
	if status, ok := errors.AsType[*StatusError](err); ok && transient(err) {
		return status.retryAfter
	}
	return 0
}

// transient reports whether asking again may help.
func transient(err error) bool {
	if status, ok := errors.AsType[*StatusError](err); ok {
		return status.Status == http.StatusTooManyRequests || status.Status == http.StatusRequestTimeout ||
			status.Status >= 500 && status.Status != http.StatusNotImplemented
	}
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		return !dns.IsNotFound
	}
	_, network := errors.AsType[*net.OpError](err)
	brokeOff := errors.Is(err, ErrTimeout) || errors.Is(err, ErrCutBody) || errors.Is(err, io.EOF)
	return brokeOff || network && !isTLSAlert(err)
}

// isTLSAlert reports whether the server refused the handshake. crypto/tls marks that by the operation's name.
func isTLSAlert(err error) bool {
	failure, ok := errors.AsType[*net.OpError](err)
	return ok && failure.Op == "remote error"
}

// explain turns a transport's error into one that names the cause and the cure.
func explain(err error) error {
	if _, ok := errors.AsType[x509.UnknownAuthorityError](err); ok {
		return fmt.Errorf("TLS certificate chain is incomplete or its authority unknown; put the missing intermediate or root certificate in ca_certificates in acta.yaml: %w", err)
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("the server's TLS certificate is not valid, and only its owner can mend that; try its http:// address, or the host name that the certificate gives: %w", err)
	}
	_, isMalformed := errors.AsType[textproto.ProtocolError](err)
	switch {
	case isMalformed:
		return fmt.Errorf("the server sends a header that HTTP does not allow, and only its owner can mend that; until then, save its pages in a browser and import them: %w", err)
	case isTLSAlert(err):
		return fmt.Errorf("the server offers no TLS version or cipher that is safe to use; try its http:// address (a source with headers accepts fewer ciphers): %w", err)
	case errors.Is(err, ErrPrivate):
		return ErrPrivate
	case errors.Is(err, io.ErrUnexpectedEOF):
		return ErrCutBody
	case errors.Is(err, io.EOF):
		return fmt.Errorf("connection closed with no reply: %w", err)
	}
	return err
}
