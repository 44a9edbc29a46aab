package store

import (
	"context"
	"maps"
	"slices"

	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/record"
)

// ResponsesBehind returns, oldest first and without bodies, the responses of every version of every copy of a document.
func (q Queries) ResponsesBehind(ctx context.Context, document int64) ([]*raw.Response, error) {
	origins, err := all(ctx, q, func(o *record.Origin) []any { return []any{fromJSON(o)} },
		`SELECT origin FROM records WHERE id IN (SELECT record FROM memberships WHERE document = $1)
		UNION ALL SELECT origin FROM versions WHERE record IN (SELECT record FROM memberships WHERE document = $1)`, document)
	if err != nil {
		return nil, err
	}
	var ids []int64
	for _, origin := range origins {
		ids = slices.AppendSeq(append(ids, origin.Response), maps.Values(origin.Parts))
	}
	slices.Sort(ids)
	var responses []*raw.Response
	for _, id := range slices.Compact(ids) {
		response, err := one(ctx, q, responseColumns, selectResponses+"WHERE id = $1", id)
		if err != nil {
			return nil, err
		}
		responses = append(responses, response)
	}
	return responses, nil
}
