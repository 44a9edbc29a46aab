package store

import (
	"context"

	"github.com/actalib/acta/internal/series"
)

// allRuns stands for a run's id in the counts of a whole source.
const allRuns = 0

// count is how many of a source's tasks or records have one label. Migration 14 explains the labels.
type count struct {
	label string
	n     int
}

// ownChanges selects from the changes that the transaction has made to the counts so far.
func (q Queries) ownChanges() string {
	return " FROM count_changes WHERE writer = " + q.dialect.writer()
}

func (q Queries) counts(ctx context.Context, source, topic string, run int64) ([]count, error) {
	return all(ctx, q, func(c *count) []any { return []any{&c.label, &c.n} }, `SELECT label, sum(n) FROM (
			SELECT label, n FROM counts WHERE source = $1 AND topic = $2 AND run = $3
			UNION ALL SELECT label, n`+q.ownChanges()+` AND source = $1 AND topic = $2 AND (run = $3 OR $3 = 0)
		) AS parts GROUP BY label HAVING sum(n) <> 0 ORDER BY label`, source, topic, run)
}

// saveCounts moves the transaction's changes into the counts. It takes their rows in one
// order and as its last step, so that two transactions never wait for each other.
func (tx *Tx) saveCounts(ctx context.Context) error {
	err := tx.exec(ctx, `INSERT INTO counts SELECT source, topic, run, label, sum(n) FROM (
			SELECT source, topic, 0 AS run, label, n`+tx.ownChanges()+` AND topic <> 'numbers'
			UNION ALL SELECT source, topic, run, label, n`+tx.ownChanges()+` AND run <> 0
		) AS changes GROUP BY 1, 2, 3, 4 HAVING sum(n) <> 0 ORDER BY 1, 2, 3, 4
		ON CONFLICT (source, topic, run, label) DO UPDATE SET n = counts.n + excluded.n`)
	if err != nil {
		return err
	}
	return tx.exec(ctx, "DELETE"+tx.ownChanges())
}

const selectSeries = "SELECT name, held, repeats FROM series WHERE source = $1 AND "

func seriesColumns(s *series.Series) []any {
	held := scanner(func(column any) error {
		data, _ := column.([]byte)
		return s.Held.UnmarshalBinary(data)
	})
	return []any{&s.Name, held, fromJSON(&s.Repeats)}
}

// SeriesWithGaps returns, by name, the series of numbers that a source follows and lacks some of. Excluded records count too.
func (q Queries) SeriesWithGaps(ctx context.Context, source string) ([]series.Series, error) {
	return all(ctx, q, seriesColumns, selectSeries+"has_gaps ORDER BY has_gaps, name", source)
}

type seriesKey struct{ source, name string }

// saveSeries adds the numbers that the transaction's records have gained or lost to their series.
func (tx *Tx) saveSeries(ctx context.Context) error {
	type numberChange struct {
		source, number string
		n              int
	}
	changes, err := all(ctx, tx.Queries, func(c *numberChange) []any { return []any{&c.source, &c.number, &c.n} },
		"SELECT source, label, sum(n)"+tx.ownChanges()+" AND topic = 'numbers' GROUP BY 1, 2 HAVING sum(n) <> 0")
	if err != nil {
		return err
	}
	changed := map[seriesKey]*series.Series{}
	for _, c := range changes {
		name, counter, found := series.Of(c.number)
		if !found {
			continue
		}
		key := seriesKey{c.source, name}
		if changed[key] == nil {
			known, err := orZero(one(ctx, tx.Queries, seriesColumns, selectSeries+"name = $2", c.source, name))
			if err != nil {
				return err
			}
			changed[key] = &known
		}
		changed[key].Add(counter, c.n)
	}
	for key, s := range changed {
		s.Held.RunOptimize()
		held, err := s.Held.ToBytes()
		if err != nil {
			return err
		}
		err = tx.exec(ctx, `INSERT INTO series VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (source, name) DO UPDATE SET held = $3, repeats = $4, has_gaps = $5`, key.source, key.name, held, toJSON(s.Repeats), s.HasGaps())
		if err != nil {
			return err
		}
	}
	return nil
}
