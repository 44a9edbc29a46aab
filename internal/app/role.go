package app

import (
	"context"
	"errors"
)

// Role is what a user may do. Each role includes those before it.
type Role int

// The roles.
const (
	Anyone Role = iota
	// Reader may read a private library.
	Reader
	// Administrator may change the library, and see the keys in its sources' addresses.
	Administrator
)

// ErrForbidden refuses a change to whoever is not an administrator.
var ErrForbidden = errors.New("only an administrator may do this")

type roleKey struct{}

// WithRole returns a context whose calls are made in a role.
func WithRole(ctx context.Context, role Role) context.Context {
	return context.WithValue(ctx, roleKey{}, role)
}

// RoleOf returns the context's role, which is Anyone unless one was given.
func RoleOf(ctx context.Context) Role {
	role, _ := ctx.Value(roleKey{}).(Role)
	return role
}

// RoleToRead returns the least role that may read the library.
func (l *Library) RoleToRead() Role {
	if l.Config.Private {
		return Reader
	}
	return Anyone
}

func requireAdministrator(ctx context.Context) error {
	if RoleOf(ctx) < Administrator {
		return ErrForbidden
	}
	return nil
}
