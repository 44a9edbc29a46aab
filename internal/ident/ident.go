// Package ident derives stable identifiers from names and addresses.
package ident

import (
	"crypto/sha256"
	"encoding/hex"
	"hash/fnv"
)

// Key is the short form in which a long name is indexed.
type Key int64

// KeyOf hashes a name.
func KeyOf(name string) Key {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return Key(hash.Sum64())
}

// PublicID is the id of the document at a URL. It depends on nothing else, so it
// is the same in every library and whatever the order of harvest.
func PublicID(url string) string {
	sum := sha256.Sum256([]byte(url))
	return hex.EncodeToString(sum[:8])
}
