package fetch

import "crypto/x509"

// Authorities returns the system's certificate authorities with those in some files, for other clients than the fetcher.
func Authorities(files []string) (*x509.CertPool, error) { return trustedRoots(files) }
