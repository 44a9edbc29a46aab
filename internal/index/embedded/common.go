package embedded

import (
	"cmp"
	"maps"
	"slices"
)

// The phrases that many documents have are the slowest to find by their positions, since each of those
// documents must be read. So a segment lists their documents outright. A sample tells which they are.
const (
	sampleDocuments = 256
	// Only so many terms of a document are sampled.
	sampleTerms = 8000
	// commonDocuments is how many of the sample must have a phrase.
	commonDocuments = sampleDocuments / 5
	longestCommon   = 8
	// mostOfOneLength bounds the lists when the documents share a long formula.
	mostOfOneLength = 768
)

// commonPhrases is a tree. Its first nodes are a sequence's terms, and each further one is a phrase.
type commonPhrases struct {
	// texts holds each node's terms as phraseTerm joins them.
	texts []string
	// firstPhrase is the node of phrases[1]. The first is no phrase.
	firstPhrase uint32
	phrases     []extension
	// slots holds places in phrases, by their hash. It is asked twice for each term of a segment, which
	// a map is too slow for. The rare phrase whose slot is taken is simply not treated as common.
	slots [1 << 16]uint16
}

// extension is a phrase: a node, and one more term.
type extension struct{ node, term uint32 }

func (e extension) slot() uint16 { return uint16(mix(e.node, e.term) >> 16) }

// longer returns the node of a phrase, or a gap if it is not common.
func (t *commonPhrases) longer(e extension) uint32 {
	place := t.slots[e.slot()]
	if place == 0 || t.phrases[place] != e {
		return gap
	}
	return t.firstPhrase + uint32(place) - 1
}

func (t *commonPhrases) add(e extension) {
	if t.slots[e.slot()] == 0 {
		t.slots[e.slot()] = uint16(len(t.phrases))
		t.phrases = append(t.phrases, e)
		t.texts = append(t.texts, t.texts[e.node]+t.texts[e.term])
	}
}

// findCommon grows the tree by one term at a time. A segment that is smaller than the sample has no need of it.
func findCommon(s *sequence) *commonPhrases {
	tree := &commonPhrases{texts: make([]string, len(s.terms)), firstPhrase: uint32(len(s.terms)), phrases: []extension{{}}}
	if s.size() < sampleDocuments {
		return tree
	}
	for i, t := range s.terms[1:] {
		tree.texts[i+1] = phraseTerm(t.text)
	}
	// nodes holds, for each place in the sample, the common phrase of the present length that begins there, or a gap.
	var sample, nodes [sampleDocuments][]uint32
	for i := range sample {
		sample[i] = s.appendDocument(nil, i*s.size()/sampleDocuments, sampleTerms)
		nodes[i] = slices.Clone(sample[i])
	}
	for length := 1; length < longestCommon; length++ {
		for i := range nodes {
			nodes[i] = nodes[i][:max(len(nodes[i])-1, 0)]
			sample[i] = sample[i][min(len(sample[i]), 1):]
		}
		for _, e := range commonExtensions(nodes[:], sample[:]) {
			tree.add(e)
		}
		for i := range nodes {
			for at, node := range nodes[i] {
				if node != gap {
					nodes[i][at] = tree.longer(extension{node, sample[i][at]})
				}
			}
		}
	}
	return tree
}

// commonExtensions returns the commonest pairs of a node and the term that follows it.
func commonExtensions(nodes, following [][]uint32) []extension {
	type tally struct{ documents, last int32 }
	tallies := map[extension]tally{}
	for i := range nodes {
		doc := int32(i + 1)
		for at, node := range nodes[i] {
			e := extension{node, following[i][at]}
			if e.node == gap || e.term == gap {
				continue
			}
			if t := tallies[e]; t.last != doc {
				tallies[e] = tally{t.documents + 1, doc}
			}
		}
	}
	maps.DeleteFunc(tallies, func(_ extension, t tally) bool { return t.documents < commonDocuments })
	common := slices.SortedFunc(maps.Keys(tallies), func(a, b extension) int {
		return cmp.Or(cmp.Compare(tallies[b].documents, tallies[a].documents), cmp.Compare(a.node, b.node), cmp.Compare(a.term, b.term))
	})
	return common[:min(len(common), mostOfOneLength)]
}
