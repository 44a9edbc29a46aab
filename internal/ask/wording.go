package ask

import (
	"hash/fnv"
	"math"
	"slices"

	"github.com/actalib/acta/internal/tokenize"
)

// Wording is the set of a text's words and pairs of Chinese characters, as sorted hashes.
type Wording []uint32

// WordingOf returns a text's wording.
func WordingOf(text string) Wording {
	wording := make(Wording, 0, len(text)/3)
	var scanner tokenize.Scanner
	scanner.Reset(text)
	var previous rune
	for scanner.Scan() {
		switch {
		case scanner.Char == 0:
			hash := fnv.New32a()
			hash.Write([]byte(scanner.Term()))
			wording = append(wording, hash.Sum32())
		case scanner.IsHan() && previous != 0:
			wording = append(wording, uint32(previous)<<16^uint32(scanner.Char))
		}
		previous = 0
		if scanner.IsHan() {
			previous = scanner.Char
		}
	}
	slices.Sort(wording)
	return slices.Compact(wording)
}

// Likeness is the cosine of two wordings: 1 when they are the same, and 0 when they share nothing.
func (w Wording) Likeness(other Wording) float64 {
	shared := 0
	for i, j := 0, 0; i < len(w) && j < len(other); {
		switch {
		case w[i] < other[j]:
			i++
		case w[i] > other[j]:
			j++
		default:
			shared, i, j = shared+1, i+1, j+1
		}
	}
	return ratio(float64(shared), math.Sqrt(float64(len(w))*float64(len(other))))
}
