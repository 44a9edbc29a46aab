package index

import "math"

// Question asks for the passages that have most of some terms.
type Question struct {
	// Among holds the documents to look in.
	Among Match
	Clues []Clue
	// TitleShare is what a clue in a document's title adds to its passages, as a share of the clue's worth.
	TitleShare float64
	Limit      int
}

// Clue is one term, or two that stand together.
type Clue struct {
	Terms  []string
	Weight float64
}

// Candidates answer a Question.
type Candidates struct {
	// Best come in the order of BM25 times their documents' weights.
	Best []Candidate
	// Passages counts those that were looked in, and Frequencies how many of them have each clue.
	Passages    int
	Frequencies []int
}

// Candidate is a passage, named by its document's row and its place among that document's passages.
type Candidate struct {
	Row     uint32
	Passage int
	Score   float64
}

// The parameters of BM25.
const (
	K1 = 0.9
	B  = 0.6
)

// Rarity is BM25's inverse document frequency.
func Rarity(having, all int) float64 {
	return math.Log(1 + (float64(all-having)+0.5)/(float64(having)+0.5))
}

// Saturation is BM25's worth of meeting a term some times in a text that is relativeLength times the usual.
func Saturation(times, relativeLength float64) float64 {
	return times * (K1 + 1) / (times + K1*(1-B+B*relativeLength))
}
