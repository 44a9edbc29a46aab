package store

import (
	"context"
	"encoding/base64"
	"errors"
	"time"
)

// Credential is the salted hash of the administrator's generated password.
type Credential struct {
	Salt string
	Hash []byte
}

// Credential returns the library's, which is zero before the first is set.
func (q Queries) Credential(ctx context.Context) (Credential, error) {
	var credential Credential
	var encoded string
	_, err := optional(one(ctx, q, func(*Credential) []any { return []any{&credential.Salt, &encoded} }, "SELECT salt, hash FROM credentials"))
	if err != nil {
		return credential, err
	}
	credential.Hash, err = base64.StdEncoding.DecodeString(encoded)
	return credential, err
}

// SetCredential replaces the library's credential.
func (tx *Tx) SetCredential(ctx context.Context, credential Credential) error {
	if err := tx.exec(ctx, "DELETE FROM credentials"); err != nil {
		return err
	}
	return tx.exec(ctx, "INSERT INTO credentials VALUES ($1, $2)", credential.Salt, base64.StdEncoding.EncodeToString(credential.Hash))
}

// Sessions keeps login sessions in the library, as an scs.Store.
type Sessions struct{ Store *Store }

// Find returns the data of a session that has not expired.
func (s Sessions) Find(token string) (data []byte, found bool, err error) {
	data, err = scalar[[]byte](context.Background(), s.Store.Queries, "SELECT data FROM sessions WHERE token_hash = $1 AND expires_at > $2", token, unix(time.Now()))
	if errors.Is(err, ErrNotFound) {
		return nil, false, nil
	}
	return data, err == nil, err
}

// Commit saves a session, and deletes those that have expired.
func (s Sessions) Commit(token string, data []byte, expiry time.Time) error {
	return s.Store.WriteFor(context.Background(), "login sessions", func(ctx context.Context, tx *Tx) error {
		if err := tx.exec(ctx, "DELETE FROM sessions WHERE token_hash = $1 OR expires_at <= $2", token, unix(time.Now())); err != nil {
			return err
		}
		return tx.exec(ctx, "INSERT INTO sessions VALUES ($1, $2, $3)", token, data, unix(expiry))
	})
}

// Delete ends a session.
func (s Sessions) Delete(token string) error {
	return s.Store.WriteFor(context.Background(), "login sessions", func(ctx context.Context, tx *Tx) error {
		return tx.exec(ctx, "DELETE FROM sessions WHERE token_hash = $1", token)
	})
}
