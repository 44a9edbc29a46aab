package web

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/actalib/acta/internal/app"
	"github.com/actalib/acta/internal/store"
)

type role int

const (
	anyone role = iota
	// reader may read a private library.
	reader
	administrator
)

type roleKey struct{}

const (
	// passwordFile, in the library's folder, holds the generated password.
	passwordFile = "admin-password"
	// minPassword makes guessing hopeless, so that logins need no lockout that a stranger could trigger.
	minPassword   = 12
	sessionCookie = "acta_session"
	sessionLife   = 14 * 24 * time.Hour
)

// credential is what the library keeps, so that every process that serves it accepts the same password.
type credential struct {
	Salt string
	Hash []byte
}

const credentialNote store.Note[credential] = "credential"

// Keys checks passwords and sessions.
type Keys struct {
	// Generated is the password if it was made just now, and File is where it was saved.
	Generated, File string

	salt   string
	hashes map[role][]byte
}

// LoadKeys returns the library's keys, generating the administrator's password at
// first start or on reset. ACTA_ADMIN_PASSWORD takes its place, and
// ACTA_READER_PASSWORD adds one that only reads.
func LoadKeys(ctx context.Context, lib *app.Library, reset bool) (*Keys, error) {
	folder, err := lib.Folder()
	if err != nil {
		return nil, err
	}
	k := &Keys{File: filepath.Join(folder, passwordFile), hashes: map[role][]byte{}}
	err = lib.Store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		stored, err := credentialNote.Get(ctx, tx.Queries, "")
		if err != nil {
			return err
		}
		if stored.Salt == "" || reset {
			stored = credential{Salt: rand.Text()}
		}
		if k.salt = stored.Salt; stored.Hash == nil && os.Getenv("ACTA_ADMIN_PASSWORD") == "" {
			k.Generated = rand.Text()
			stored.Hash = k.hash(k.Generated)
			if err := os.MkdirAll(folder, 0o755); err != nil {
				return err
			}
			if err := os.WriteFile(k.File, []byte(k.Generated+"\n"), 0o600); err != nil {
				return err
			}
		}
		k.hashes[administrator] = stored.Hash
		return credentialNote.Put(ctx, tx, "", stored)
	})
	for role, name := range map[role]string{administrator: "ACTA_ADMIN_PASSWORD", reader: "ACTA_READER_PASSWORD"} {
		if password := strings.TrimSpace(os.Getenv(name)); utf8.RuneCountInString(password) >= minPassword {
			k.hashes[role] = k.hash(password)
		} else if os.Getenv(name) != "" {
			return nil, fmt.Errorf("%s must have at least %d characters", name, minPassword)
		}
	}
	return k, err
}

func sign(key []byte, message string) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(message))
	return mac.Sum(nil)
}

// hash need not be slow: a stored hash is only ever that of a random password.
func (k *Keys) hash(password string) []byte { return sign([]byte(k.salt), password) }

func (k *Keys) check(password string) role {
	return k.highest(func(hash []byte) bool { return hmac.Equal(hash, k.hash(strings.TrimSpace(password))) })
}

func (k *Keys) highest(fits func(hash []byte) bool) role {
	for _, role := range []role{administrator, reader} {
		if hash := k.hashes[role]; hash != nil && fits(hash) {
			return role
		}
	}
	return anyone
}

// session is signed with the password's hash, so a new password ends every session.
func session(hash []byte, expires int64) string {
	moment := strconv.FormatInt(expires, 10)
	return moment + "." + hex.EncodeToString(sign(hash, moment))
}

func (k *Keys) roleOf(r *http.Request) role {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return k.check(token)
	}
	if _, password, ok := r.BasicAuth(); ok {
		return k.check(password)
	}
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return anyone
	}
	moment, _, _ := strings.Cut(cookie.Value, ".")
	expires, _ := strconv.ParseInt(moment, 10, 64) // nonsense has expired
	return k.highest(func(hash []byte) bool {
		return expires > time.Now().Unix() && hmac.Equal([]byte(cookie.Value), []byte(session(hash, expires)))
	})
}
