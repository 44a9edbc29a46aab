package app

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/alexedwards/scs/v2"

	"github.com/actalib/acta/internal/store"
)

const (
	// passwordFile, in the library's folder, holds the generated password.
	passwordFile = "admin-password"
	// minPassword makes guessing hopeless, so that logins need no lockout that a stranger could trigger.
	minPassword = 12
)

// passwordVariables name the environment variables that set each role's password.
var passwordVariables = map[Role]string{Administrator: "ACTA_ADMIN_PASSWORD", Reader: "ACTA_READER_PASSWORD"}

// Keys checks passwords and keeps sessions.
type Keys struct {
	// Generated is the password if it was made just now, and File is where it was saved.
	Generated, File string

	salt     string
	hashes   map[Role][]byte
	sessions *scs.SessionManager
}

// LoadKeys returns the library's keys, generating the administrator's password at
// first start or on reset. ACTA_ADMIN_PASSWORD takes its place, and
// ACTA_READER_PASSWORD adds one that only reads.
func (l *Library) LoadKeys(ctx context.Context, reset bool) (*Keys, error) {
	folder, err := l.Store.Folder()
	if err != nil {
		return nil, err
	}
	k := &Keys{File: filepath.Join(folder, passwordFile), hashes: map[Role][]byte{}, sessions: newSessions(l.Store)}
	err = l.Store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		return k.loadCredential(ctx, tx, reset)
	})
	if err != nil {
		return nil, err
	}
	for role, variable := range passwordVariables {
		if os.Getenv(variable) == "" {
			continue
		}
		password := strings.TrimSpace(os.Getenv(variable))
		if utf8.RuneCountInString(password) < minPassword {
			return nil, fmt.Errorf("%s must have at least %d characters", variable, minPassword)
		}
		k.hashes[role] = k.hash(password)
	}
	return k, nil
}

// loadCredential reads or makes the stored password, so that every process that serves the library accepts the same one.
func (k *Keys) loadCredential(ctx context.Context, tx *store.Tx, reset bool) error {
	stored, err := tx.Credential(ctx)
	if err != nil {
		return err
	}
	if stored.Salt == "" || reset {
		stored = store.Credential{Salt: rand.Text()}
	}
	k.salt = stored.Salt
	needsPassword := len(stored.Hash) == 0 && os.Getenv(passwordVariables[Administrator]) == ""
	if needsPassword {
		k.Generated = rand.Text()
		stored.Hash = k.hash(k.Generated)
		if err := os.MkdirAll(filepath.Dir(k.File), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(k.File, []byte(k.Generated+"\n"), 0o600); err != nil {
			return err
		}
	}
	if len(stored.Hash) > 0 {
		k.hashes[Administrator] = stored.Hash
	}
	return tx.SetCredential(ctx, stored)
}

func keyedHash(key string, message []byte) []byte {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write(message)
	return mac.Sum(nil)
}

// hash need not be slow: a stored hash is only ever that of a random password.
func (k *Keys) hash(password string) []byte { return keyedHash(k.salt, []byte(password)) }

// RoleOfPassword returns the role that a password gives, which is Anyone for a wrong one.
func (k *Keys) RoleOfPassword(password string) Role {
	given := k.hash(strings.TrimSpace(password))
	return k.highestRole(func(hash []byte) bool { return hmac.Equal(hash, given) })
}

// highestRole returns the highest role whose password's hash fits.
func (k *Keys) highestRole(fits func(hash []byte) bool) Role {
	for _, role := range []Role{Administrator, Reader} {
		hash := k.hashes[role]
		if hash != nil && fits(hash) {
			return role
		}
	}
	return Anyone
}
