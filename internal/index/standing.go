package index

import (
	"cmp"
	"math"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/law"
)

// rankWeights favour what binds more people. They are mild, so that a local rule still wins when it fits better.
var rankWeights = map[document.Rank]float64{
	document.Constitution: 1, document.Law: 1, document.JudicialInterpretation: 1, document.Regulation: 0.9, document.Rule: 0.8,
}

const (
	otherRankWeight = 0.7
	endedWeight     = 0.7
	pendingWeight   = 0.9
)

// WeightOf returns a document's standing, up to 1: its rank among norms, and its force.
func WeightOf(d *document.Document) float64 {
	weight := cmp.Or(rankWeights[d.Rank], otherRankWeight)
	switch status := StatusOf(d); {
	case status.Ended():
		return weight * endedWeight
	case status == document.Pending:
		return weight * pendingWeight
	}
	return weight
}

// StatusOf returns a document's legal force, which is empty when unknown.
func StatusOf(d *document.Document) document.Status {
	if d.Validity == nil {
		return ""
	}
	return d.Validity.Status
}

// daysInForce returns the first and last day on which a document is known to be in force, or zeros.
func daysInForce(d *document.Document) (first, last uint32) {
	from, until, isKnown := law.ForceSpan(d)
	if !isKnown {
		return 0, 0
	}
	return DayNumber(from), cmp.Or(DayNumber(until), math.MaxUint32)
}
