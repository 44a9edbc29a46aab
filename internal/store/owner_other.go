//go:build !unix

package store

// handOver has nothing to do where new files inherit their folder's permissions.
func handOver(string) {}
