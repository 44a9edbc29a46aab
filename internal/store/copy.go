package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

// tables lists all that a library holds, but for what is derived: the search index, counts and series.
var tables = strings.Fields(`sources source_states layouts list_layouts templates outlines runs hosts tasks lists shown families
	texts bodies responses records versions record_keys matches
	memberships documents contents names summaries mentions links corrections triples_sent
	feed_marks credentials sessions library followers alerts rebuilds ungrouped due collected subscriptions`)

// ErrNotEmpty refuses to copy into a library that holds something.
var ErrNotEmpty = errors.New("the target library is not empty; copy into a new folder or database")

// TableCount is how many rows a table holds.
type TableCount struct {
	Table string
	Rows  int
}

// CopyTo copies the library as it stands at one moment into an empty one, ids
// and all, and verifies every row. A copy that fails leaves the target empty.
func (s *Store) CopyTo(ctx context.Context, target *Store) (counts []TableCount, err error) {
	err = s.Snapshot(ctx, func(from Queries) error {
		counts, err = copyTables(ctx, from, target)
		return err
	})
	return counts, err
}

func copyTables(ctx context.Context, from Queries, target *Store) (counts []TableCount, err error) {
	err = target.Write(ctx, func(_ context.Context, tx *Tx) error {
		if sources, err := tx.Sources(ctx); err != nil || len(sources) > 0 {
			return cmp.Or(err, ErrNotEmpty)
		}
		return tx.dialect.bulk(ctx, tx.Queries, func() error {
			for _, table := range tables {
				rows, err := copyTable(ctx, from, tx, table)
				if err != nil {
					return fmt.Errorf("copy %s: %w", table, err)
				}
				counts = append(counts, TableCount{table, rows})
			}
			return nil
		})
	})
	return counts, err
}

// digest does not depend on the order of rows.
type digest struct {
	rows int
	sum  uint64
}

func copyTable(ctx context.Context, from Queries, to *Tx, table string) (int, error) {
	const batchRows, batchBytes = 50, 8 << 20
	var (
		pending []any
		columns []string
		size    int
	)
	flush := func() error {
		if len(pending) == 0 {
			return nil
		}
		_, err := to.tx.ExecContext(ctx, insertStatement(table, columns, len(pending)/len(columns)), pending...)
		pending, size = nil, 0
		return err
	}
	if err := to.exec(ctx, "DELETE FROM "+table); err != nil { // a new library has a few rows of its own
		return 0, err
	}
	want, err := scanTable(ctx, from, table, func(names []string, row []any, bytes int) error {
		columns = names
		pending = append(pending, row...)
		size += bytes
		if len(pending) >= batchRows*len(columns) || size > batchBytes {
			return flush()
		}
		return nil
	})
	if err == nil {
		err = flush()
	}
	if err != nil {
		return 0, err
	}
	got, err := scanTable(ctx, to.Queries, table, func([]string, []any, int) error { return nil })
	if err == nil && got != want {
		err = fmt.Errorf("verification failed: %d rows were read, and the %d written differ from them", want.rows, got.rows)
	}
	return got.rows, err
}

// insertStatement has a numbered parameter for each column of several rows.
func insertStatement(table string, columns []string, rows int) string {
	tuples := make([]string, rows)
	parameters := make([]string, len(columns))
	for row := range tuples {
		for column := range parameters {
			parameters[column] = fmt.Sprint("$", row*len(columns)+column+1)
		}
		tuples[row] = "(" + strings.Join(parameters, ", ") + ")"
	}
	return fmt.Sprintf("INSERT INTO %s (%s) VALUES %s", table, strings.Join(columns, ", "), strings.Join(tuples, ", "))
}

func scanTable(ctx context.Context, q Queries, table string, visit func(columns []string, row []any, bytes int) error) (d digest, err error) {
	rows, err := q.rows(ctx, "SELECT * FROM "+table, nil)
	if err != nil {
		return d, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return d, err
	}
	types, err := rows.ColumnTypes()
	for err == nil && rows.Next() {
		row, targets := make([]any, len(types)), make([]any, len(types))
		for i := range row {
			targets[i] = &row[i]
		}
		if err := rows.Scan(targets...); err != nil {
			return d, err
		}
		var encoded []byte
		for i, value := range row {
			if number, ok := value.(int64); ok && types[i].DatabaseTypeName() == "BOOLEAN" { // as SQLite keeps it
				row[i] = number != 0
			}
			if blob, ok := value.([]byte); ok {
				encoded = append(encoded, blob...)
			} else {
				encoded = fmt.Append(encoded, row[i], "\x00")
			}
		}
		sum := sha256.Sum256(encoded)
		d.rows++
		d.sum += binary.LittleEndian.Uint64(sum[:])
		err = visit(columns, row, len(encoded))
	}
	return d, errors.Join(err, rows.Err())
}
