package ask

import (
	"math"
	"slices"

	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/law/provision"
)

// citedIn returns the id of the first provision that a question cites, or "".
func citedIn(question string) string {
	for at := range question {
		if cited, found := provision.ReadChinese(question[at:]); found {
			return cited.ID
		}
	}
	if cited := provision.FindCited(question); len(cited) > 0 {
		return cited[0].ID
	}
	return ""
}

// withCited puts first the provision that a question cites, from the most current text of the named act that has it.
func withCited(candidates []Candidate, question string) []Candidate {
	citation := law.Citation{Provision: citedIn(question)}
	if citation.Provision == "" {
		return candidates
	}
	var cited *Candidate
	tried := map[*Act]bool{}
	for _, c := range candidates {
		if tried[c.act] || cited != nil && !isMoreCurrent(c.Document, cited.Document) {
			continue
		}
		tried[c.act] = true
		if span, found := citation.Locate(c.Document); found {
			cited = &Candidate{Document: c.Document, Span: span, Wording: WordingOf(span.Text(c.Document)), Score: math.Inf(1), fit: math.Inf(1)}
		}
	}
	if cited == nil {
		return candidates
	}
	isRepeat := func(c Candidate) bool {
		return c.Document == cited.Document && c.Span.Provision == cited.Span.Provision
	}
	return append(slices.DeleteFunc(candidates, isRepeat), *cited)
}
