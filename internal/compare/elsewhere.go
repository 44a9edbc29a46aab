package compare

import (
	"cmp"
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
	text, offences := strings.TrimPrefix(found.Passage.Text, found.Passage.Label), ""
	if sanctionOf(text) != noPenalty {
		offences = offencesOf(rulesOf(&ask.Act{Document: &p.Doc, Spans: spans}), provision)
	}
	text += offences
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
	if offences != "" {
		candidates = penaltiesAmong(candidates, wording, ask.WordingOf(offences))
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

// offencesOf returns the rules that a provision names only by their numbers. Penalties that name theirs so all read alike without them.
func offencesOf(rules []*rule, provision string) string {
	var named []*rule
	var text strings.Builder
	for _, r := range rules {
		if r.span.Provision != provision {
			continue
		}
		for _, other := range r.refers {
			if other.span != r.span && !slices.Contains(named, other) {
				named = append(named, other)
				text.WriteString("\n" + other.text)
			}
		}
	}
	return text.String()
}

// penaltiesAmong returns the candidates that are penalties, and the penalties that refer to the others.
// Half of the score of each is for its whole wording, and half for its offences alone.
func penaltiesAmong(candidates []ask.Candidate, whole, offences ask.Wording) []ask.Candidate {
	var penalties []ask.Candidate
	rulesByAct := map[*document.Document][]*rule{}
	seen := map[*law.Span]bool{}
	for _, c := range candidates {
		if rulesByAct[c.Document] == nil {
			rulesByAct[c.Document] = rulesOf(&ask.Act{Document: c.Document, Spans: law.Spans(c.Document)})
		}
		rules := rulesByAct[c.Document]
		isCandidate := func(r *rule) bool { return r.span.Provision == c.Span.Provision }
		for _, r := range rules {
			isRelated := isCandidate(r) || slices.ContainsFunc(r.refers, isCandidate)
			if !isRelated || seen[r.span] || r.sanction == noPenalty {
				continue
			}
			seen[r.span] = true
			penalty := c
			penalty.Span = *r.span
			text, named := r.span.Text(c.Document), offencesOf(rules, r.span.Provision)
			penalty.Wording = ask.WordingOf(text + named)
			penalty.Score = (whole.Likeness(penalty.Wording) + offences.Likeness(ask.WordingOf(cmp.Or(named, text)))) / 2
			penalties = append(penalties, penalty)
		}
	}
	return penalties
}
