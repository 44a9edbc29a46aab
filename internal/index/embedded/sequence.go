package embedded

// sequence holds the terms of a builder's documents in their order, each as its place in terms.
type sequence struct {
	numbers []byte
	// starts holds where each document's numbers begin.
	starts []int
	terms  []*growingTerm
}

// gap stands between the texts of a document, so that no phrase runs from one into the next.
const gap = 0

func newSequence() sequence { return sequence{terms: []*growingTerm{gap: nil}} }

func (s *sequence) beginDocument() { s.starts = append(s.starts, len(s.numbers)) }

func (s *sequence) addGap() { s.numbers = appendNumber(s.numbers, gap) }

func (s *sequence) add(t *growingTerm) {
	if t.inSequence == gap {
		t.inSequence = uint32(len(s.terms))
		s.terms = append(s.terms, t)
	}
	s.numbers = appendNumber(s.numbers, t.inSequence)
}

// finish must be called before appendDocument.
func (s *sequence) finish() {
	s.beginDocument()
	s.numbers = append(s.numbers, make([]byte, numberPadding)...)
}

func (s *sequence) size() int { return len(s.starts) - 1 }

// appendDocument appends a document's first terms, up to a limit.
func (s *sequence) appendDocument(terms []uint32, doc, limit int) []uint32 {
	for at := s.starts[doc]; at < s.starts[doc+1] && len(terms) < limit; {
		var term uint32
		term, at = readNumber(s.numbers, at)
		terms = append(terms, term)
	}
	return terms
}
