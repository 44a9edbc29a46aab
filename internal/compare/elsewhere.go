package compare

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/ask"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/search"
)

// leastLikeness is the share of their wording from which two articles are the same rule.
const leastLikeness = 0.25

// Elsewhere is a provision, with the same rule as other places have it.
type Elsewhere struct {
	Passage law.Passage `json:"passage"`
	// Others hold one passage for each place, the most alike first.
	Others []Placed `json:"others"`
}

// Placed is a passage with the place that it governs.
type Placed struct {
	law.Passage
	Region string `json:"region"`
}

// Parts returns the passage's text with its figures marked.
func (p Placed) Parts() []Part { return parts(p.Text) }

// FindElsewhere looks for one provision of a document in the other places' rules.
func FindElsewhere(ctx context.Context, asker *ask.Asker, p *record.Published, provision string) (*Elsewhere, error) {
	spans := law.Spans(&p.Doc)
	at := slices.IndexFunc(spans, func(span law.Span) bool { return span.Provision == provision })
	if at < 0 || provision == "" {
		return nil, fmt.Errorf("%w: the document has no article %q", search.ErrQuery, provision)
	}
	found := &Elsewhere{Passage: law.PassageOf(&p.Doc, spans[at]), Others: []Placed{}}
	text := strings.TrimPrefix(found.Passage.Text, found.Passage.Label)
	unwanted := append(index.AnyValue(index.City, index.Cities(p)...), index.Tag{Facet: index.Lacks, Value: string(index.Region)})
	for _, status := range document.Statuses {
		if status.Ended() {
			unwanted = append(unwanted, index.Tag{Facet: index.Status, Value: string(status)})
		}
	}
	candidates, err := asker.Like(ctx, text, index.Not{Match: unwanted})
	if err != nil {
		return nil, err
	}
	wording := ask.WordingOf(text)
	for i := range candidates {
		candidates[i].Score = wording.Likeness(candidates[i].Wording)
	}
	for _, c := range ask.Best(candidates, len(candidates)) {
		places := append([]string{c.Document.Region}, c.Document.Jurisdiction...)
		other := Placed{law.PassageOf(c.Document, c.Span), places[len(places)-1]}
		isShown := slices.ContainsFunc(found.Others, func(shown Placed) bool { return shown.Region == other.Region })
		if c.Score >= leastLikeness && !isShown {
			found.Others = append(found.Others, other)
		}
	}
	return found, nil
}
