package app

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/actalib/acta/internal/compare"
	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/search"
)

// DefaultAnswers is how many passages a question gets unless it asks for another number.
const DefaultAnswers = 10

// Search finds a page of documents, with counts over all that match.
// When none does, it takes the query for a question, and looks for a mistyped word.
func (l *Library) Search(ctx context.Context, query Query) (*Result, error) {
	result, err := l.searcher.Search(ctx, query)
	wantsHelp := query.Limit > 0 && query.Offset == 0 && query.Sort != ByChange && strings.TrimSpace(query.Text) != ""
	if err != nil || !wantsHelp {
		return result, err
	}
	if result.Total > 0 {
		result.Cited, err = l.citedProvision(ctx, query.Text)
		return result, err
	}
	result.Suggestion, err = l.searcher.Suggest(ctx, query.Text)
	if err != nil {
		return nil, err
	}
	query.Limit = min(query.Limit, DefaultAnswers)
	answers, err := l.Ask(ctx, query)
	if err != nil {
		return nil, err
	}
	result.Answers, result.LackingPlace = answers.Hits, answers.Lacking
	return result, nil
}

// citedProvision returns the one provision that a text is a citation of, or nil.
func (l *Library) citedProvision(ctx context.Context, text string) (*Passage, error) {
	if !law.ParseCitation(text).NamesProvision() {
		return nil, nil
	}
	shown, err := l.Show(ctx, text, "")
	if _, isAmbiguous := errors.AsType[*AmbiguousError](err); isAmbiguous || errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return shown.Passage, nil
}

// Ask finds the passages that answer the question in a query's text.
func (l *Library) Ask(ctx context.Context, query Query) (*Answers, error) {
	return l.asker.Ask(ctx, query)
}

// Compare sets what places have laid down on a topic side by side.
func (l *Library) Compare(ctx context.Context, request CompareRequest) (*Comparison, error) {
	return compare.Run(ctx, l.asker, request)
}

// Elsewhere finds the same rule as one provision of a document in other places.
func (l *Library) Elsewhere(ctx context.Context, id, provision string) (*Elsewhere, error) {
	p, err := l.Document(ctx, id)
	if err != nil {
		return nil, err
	}
	return compare.FindElsewhere(ctx, l.asker, p, provision)
}

// Highlighter returns what marks a query's words in a text.
func (l *Library) Highlighter(query string) Highlighter { return l.searcher.Highlighter(query) }

// Filter is one condition of a query, under the name of its flag and parameter.
type Filter = search.Filter

// Brief returns a comparison with what a reader needs to repeat it: its filters, and today's date.
func (l *Library) Brief(comparison *Comparison, query Query) Briefing {
	return Briefing{Comparison: comparison, Filters: query.Conditions(), Date: time.Now().In(l.Config.Location()).Format(time.DateOnly)}
}

// Total returns how many documents a query finds.
func (l *Library) Total(ctx context.Context, query Query) (int, error) {
	found, err := l.searcher.Count(ctx, query)
	if err != nil {
		return 0, err
	}
	return found.Total, nil
}

// Choices returns the values that each facet of a query's result could be given, with how many documents each would find.
func (l *Library) Choices(ctx context.Context, query Query, result *Result) (map[Facet][]Count, error) {
	return l.searcher.Choices(ctx, query, result)
}

// QueryOf reads a query, but for its limit, from the parameters of an address.
func QueryOf(params url.Values) Query { return search.QueryOf(params) }
