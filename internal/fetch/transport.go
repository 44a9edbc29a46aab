package fetch

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net/http"
	"os"
	"time"
)

// newTransport speaks HTTP/1.1 only. A polite client gains nothing from HTTP/2,
// and some servers offer it and then refuse every request made in it.
func newTransport(guard guard, settings *tls.Config) *http.Transport {
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	return &http.Transport{
		Protocols:              &protocols,
		Proxy:                  http.ProxyFromEnvironment,
		DialContext:            guard.dial,
		TLSClientConfig:        settings,
		TLSHandshakeTimeout:    time.Minute,
		MaxIdleConns:           512,
		MaxIdleConnsPerHost:    16,
		IdleConnTimeout:        90 * time.Second,
		MaxResponseHeaderBytes: 1 << 20,
	}
}

// lenientTLS accepts what browsers still do from old servers: RSA key exchange and renegotiation.
// Certificates are verified as ever.
func lenientTLS(roots *x509.CertPool) *tls.Config {
	suites := []uint16{
		tls.TLS_RSA_WITH_AES_128_GCM_SHA256, tls.TLS_RSA_WITH_AES_256_GCM_SHA384,
		tls.TLS_RSA_WITH_AES_128_CBC_SHA, tls.TLS_RSA_WITH_AES_256_CBC_SHA,
	}
	for _, suite := range tls.CipherSuites() {
		suites = append(suites, suite.ID)
	}
	return &tls.Config{RootCAs: roots, CipherSuites: suites, Renegotiation: tls.RenegotiateFreelyAsClient}
}

// trustedRoots returns nil, which means the system's, when there are no files.
func trustedRoots(files []string) (*x509.CertPool, error) {
	if len(files) == 0 {
		return nil, nil
	}
	pool, err := x509.SystemCertPool()
	if err != nil {
		return nil, fmt.Errorf("read the system's certificates: %w", err)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return nil, fmt.Errorf("ca_certificates: %w", err)
		}
		if certificate, err := x509.ParseCertificate(data); err == nil {
			pool.AddCert(certificate)
		} else if !pool.AppendCertsFromPEM(data) {
			return nil, fmt.Errorf("ca_certificates: %s holds no PEM or DER certificate", file)
		}
	}
	return pool, nil
}
