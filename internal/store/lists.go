package store

import (
	"context"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/ident"
)

const selectLists = "SELECT source, url, expected, held, slack, short, pages, template FROM lists "

func listColumns(l *frontier.List) []any {
	return []any{&l.Source, &l.URL, &l.Expected, &l.Held, &l.Slack, &l.Short, &l.Pages, fromJSON(&l.Template)}
}

// List returns what is known of the list that begins at an address, which may be nothing.
func (q Queries) List(ctx context.Context, source, url string) (frontier.List, error) {
	list, err := orZero(one(ctx, q, listColumns, selectLists+"WHERE source = $1 AND url = $2", source, url))
	list.Source, list.URL = source, url
	return list, err
}

// CountedLists returns a source's lists that say how many rows they have.
func (q Queries) CountedLists(ctx context.Context, source string) ([]frontier.List, error) {
	return all(ctx, q, listColumns, selectLists+"WHERE source = $1 AND expected > 0 ORDER BY url", source)
}

// SaveList stores what is known of a list.
func (tx *Tx) SaveList(ctx context.Context, l frontier.List) error {
	return tx.exec(ctx, `INSERT INTO lists VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (source, url)
		DO UPDATE SET expected = $3, held = $4, slack = $5, short = $6, pages = $7, template = $8`,
		l.Source, l.URL, l.Expected, l.Held, l.Slack, l.Short, l.Pages, toJSON(l.Template))
}

// Show adds to what a list or a family has shown, and returns how much of that is new to it.
func (tx *Tx) Show(ctx context.Context, source string, owner ident.Key, hashes []ident.Key) (int, error) {
	if len(hashes) == 0 {
		return 0, nil
	}
	added, err := all(ctx, tx.Queries, itself[int64], "INSERT INTO shown SELECT $2, $3, value FROM ("+tx.dialect.members()+
		") AS given WHERE TRUE ON CONFLICT DO NOTHING RETURNING hash", jsonList(hashes), source, int64(owner))
	return len(added), err
}

// Family returns how a family of addresses has fared.
func (q Queries) Family(ctx context.Context, source string, family ident.Key) (frontier.Family, error) {
	return orZero(one(ctx, q, func(f *frontier.Family) []any { return []any{&f.EmptyPages} },
		"SELECT empty_pages FROM families WHERE source = $1 AND family = $2", source, int64(family)))
}

// SaveFamily stores how a family of addresses has fared.
func (tx *Tx) SaveFamily(ctx context.Context, source string, key ident.Key, family frontier.Family) error {
	return tx.exec(ctx, "INSERT INTO families VALUES ($1, $2, $3) ON CONFLICT (source, family) DO UPDATE SET empty_pages = $3", source, int64(key), family.EmptyPages)
}

// State returns what a source's harvests have settled about it.
func (q Queries) State(ctx context.Context, source string) (frontier.State, error) {
	columns := func(s *frontier.State) []any {
		return []any{fromJSON(&s.Shape), fromJSON(&s.Arrivals), &s.Renders, &s.Unaudited, fromUnix(&s.ScheduledAt)}
	}
	return orZero(one(ctx, q, columns, "SELECT shape, arrivals, renders, unaudited, scheduled_at FROM source_states WHERE source = $1", source))
}

// UpdateState changes a source's state.
func (tx *Tx) UpdateState(ctx context.Context, source string, change func(*frontier.State)) error {
	s, err := tx.State(ctx, source)
	if err != nil {
		return err
	}
	change(&s)
	return tx.exec(ctx, `INSERT INTO source_states VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (source)
		DO UPDATE SET shape = $2, arrivals = $3, renders = $4, unaudited = $5, scheduled_at = $6`,
		source, toJSON(s.Shape), toJSON(s.Arrivals), s.Renders, s.Unaudited, unix(s.ScheduledAt))
}
