package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"time"
)

// Queries are the reads, which work alike on a Store and inside a Tx.
type Queries struct {
	dialect  dialect
	pool     *pool
	tx       *sql.Tx
	prepared map[string]*sql.Stmt
}

// Snapshot runs a function whose reads all see the library as it stood at one moment.
func (s *Store) Snapshot(ctx context.Context, read func(q Queries) error) error {
	options := &sql.TxOptions{ReadOnly: true}
	if isPostgres(s.location) {
		options.Isolation = sql.LevelRepeatableRead
	}
	tx, err := s.pool.db.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it wrote nothing
	return read(s.within(tx))
}

// within returns the queries of a transaction.
func (s *Store) within(tx *sql.Tx) Queries {
	q := Queries{dialect: s.dialect, tx: tx}
	if !isPostgres(s.location) { // pgx keeps statements prepared by itself, from one transaction to the next
		q.prepared = map[string]*sql.Stmt{}
	}
	return q
}

// statement prepares each query once in a transaction, which runs it for many documents.
func (q Queries) statement(ctx context.Context, query string) (*sql.Stmt, error) {
	if q.prepared[query] == nil {
		statement, err := q.tx.PrepareContext(ctx, withHiddenLimits(query))
		if err != nil {
			return nil, err
		}
		q.prepared[query] = statement
	}
	return q.prepared[query], nil
}

func (q Queries) rows(ctx context.Context, query string, args []any) (*sql.Rows, error) {
	if q.tx == nil {
		return q.pool.query(ctx, query, storable(args))
	}
	if q.prepared == nil {
		return q.tx.QueryContext(ctx, query, storable(args)...)
	}
	statement, err := q.statement(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, storable(args)...)
}

// exec runs a statement in the transaction.
func (q Queries) exec(ctx context.Context, query string, args ...any) error {
	if q.prepared == nil {
		_, err := q.tx.ExecContext(ctx, query, storable(args)...)
		return err
	}
	statement, err := q.statement(ctx, query)
	if err == nil {
		_, err = statement.ExecContext(ctx, storable(args)...)
	}
	return err
}

// membersOf is the SQL that selects the integers of the JSON array in a parameter.
func (q Queries) membersOf(parameter string) string {
	return strings.Replace(q.dialect.members(), "$1", parameter, 1)
}

// storable replaces the bytes that PostgreSQL refuses in text.
func storable(args []any) []any {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "")
		}
	}
	return args
}

// all scans every row into a T, through the pointers that columns gives.
func all[T any](ctx context.Context, q Queries, columns func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.rows(ctx, query, args)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var found []T
	for rows.Next() {
		found = append(found, *new(T))
		if err := rows.Scan(columns(&found[len(found)-1])...); err != nil {
			return nil, err
		}
	}
	return found, rows.Err()
}

// one is all for a single row; none is ErrNotFound.
func one[T any](ctx context.Context, q Queries, columns func(*T) []any, query string, args ...any) (*T, error) {
	found, err := all(ctx, q, columns, query, args...)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, ErrNotFound
	}
	return &found[0], nil
}

// optional turns ErrNotFound into a nil result.
func optional[T any](found *T, err error) (*T, error) {
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	return found, err
}

// orZero turns ErrNotFound into the zero value.
func orZero[T any](found *T, err error) (value T, _ error) {
	if errors.Is(err, ErrNotFound) {
		return value, nil
	}
	if err != nil {
		return value, err
	}
	return *found, nil
}

func itself[T any](value *T) []any { return []any{value} }

// scalar returns the single value of a query's first row.
func scalar[T any](ctx context.Context, q Queries, query string, args ...any) (T, error) {
	found, err := one(ctx, q, itself[T], query, args...)
	if err != nil {
		return *new(T), err
	}
	return *found, nil
}

// scanner adapts a function to sql.Scanner.
type scanner func(column any) error

func (s scanner) Scan(column any) error { return s(column) }

// fromJSON scans a text column; an empty one leaves the target as it is.
func fromJSON[T any](target *T) scanner {
	return func(column any) error {
		if text, _ := column.(string); text != "" {
			return json.Unmarshal([]byte(text), target)
		}
		return nil
	}
}

func fromUnix(target *time.Time) scanner {
	return func(column any) error {
		if seconds, _ := column.(int64); seconds != 0 {
			*target = time.Unix(seconds, 0).UTC()
		}
		return nil
	}
}

func unix(moment time.Time) int64 {
	return max(moment.Unix(), 0)
}

func toJSON[T any](value T) string {
	data, _ := json.Marshal(value) // the stored types hold nothing that JSON cannot
	return string(data)
}

// jsonList is for the parameter of members or among. It writes no values as an empty array, where toJSON would write null.
func jsonList[T any](values []T) string {
	if len(values) == 0 {
		return "[]"
	}
	return toJSON(values)
}
