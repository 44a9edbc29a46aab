package app

import (
	"context"
	"crypto/hmac"
	"errors"
	"time"

	"github.com/alexedwards/scs/v2"

	"github.com/actalib/acta/internal/store"
)

// SessionLife is how long a login lasts.
const SessionLife = 14 * 24 * time.Hour

// proofKey names a session's only value: the password's hash, keyed by the session's token. It ties the
// session to that password, so a new one ends it, and tells nothing to whoever has the database but no token.
const proofKey = "proof"

// ErrPassword refuses a login.
var ErrPassword = errors.New("wrong password")

func newSessions(library *store.Store) *scs.SessionManager {
	return &scs.SessionManager{Store: store.Sessions{Store: library}, Codec: scs.GobCodec{}, Lifetime: SessionLife, HashTokenInStore: true}
}

// LogIn starts a session, and returns its token.
func (k *Keys) LogIn(ctx context.Context, password string) (string, error) {
	role := k.RoleOfPassword(password)
	if role == Anyone {
		return "", ErrPassword
	}
	ctx, err := k.sessions.Load(ctx, "")
	if err != nil {
		return "", err
	}
	if err := k.sessions.RenewToken(ctx); err != nil {
		return "", err
	}
	k.sessions.Put(ctx, proofKey, keyedHash(k.sessions.Token(ctx), k.hashes[role]))
	token, _, err := k.sessions.Commit(ctx)
	return token, err
}

// RoleOfSession returns the role of a session, which is Anyone for one that is unknown or has ended.
func (k *Keys) RoleOfSession(ctx context.Context, token string) (Role, error) {
	ctx, err := k.sessions.Load(ctx, token)
	if err != nil {
		return Anyone, err
	}
	proof := k.sessions.GetBytes(ctx, proofKey)
	return k.highestRole(func(hash []byte) bool { return hmac.Equal(proof, keyedHash(token, hash)) }), nil
}

// LogOut ends a session, in every process that serves the library.
func (k *Keys) LogOut(ctx context.Context, token string) error {
	ctx, err := k.sessions.Load(ctx, token)
	if err != nil || !k.sessions.Exists(ctx, proofKey) {
		return err
	}
	return k.sessions.Destroy(ctx)
}
