package store

import (
	"context"
	"database/sql"
	"sync"
)

// pool is a set of connections.
type pool struct {
	db *sql.DB
	// prepared maps a query to its *sql.Stmt. It is nil when the driver keeps statements by itself.
	prepared *sync.Map
}

// query reads outside a transaction. To parse a short query costs SQLite more than to run it, so that is done once.
func (p *pool) query(ctx context.Context, query string, args []any) (*sql.Rows, error) {
	if p.prepared == nil {
		return p.db.QueryContext(ctx, query, args...)
	}
	statement, known := p.prepared.Load(query)
	if !known {
		made, err := p.db.PrepareContext(ctx, withHiddenLimits(query)) //nolint:sqlclosecheck // it is closed with the pool
		if err != nil {
			return nil, err
		}
		statement, _ = p.prepared.LoadOrStore(query, made)
	}
	return statement.(*sql.Stmt).QueryContext(ctx, args...)
}
