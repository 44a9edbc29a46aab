package embedded

import (
	"hash/crc32"
	"math"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"
)

// phraseSets tell which documents have a phrase, or may have it, without their positions.
// They are rows of one bit for each document. A long text has nearly every common character,
// and to learn from those that it lacks a phrase means reading them all.
//
// The first pairSlots rows make a Bloom filter, for each document, of the pairs of terms that stand together
// in it. Common pairs are left out, since a further row for each common phrase is exact.
type phraseSets []uint64

const pairSlots = 2560

func rowWords(documents int) int { return (documents + 63) / 64 }

func termHash(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) }

func mix(first, second uint32) uint32 {
	const spread = 0x9E3779B1 // odd, with its bits well mixed
	return (first*spread + second) * spread
}

func pairSlot(first, second uint32) int { return int(uint64(mix(first, second)) * pairSlots >> 32) }

// phraseTerm returns the text under which a segment lists a common phrase.
func phraseTerm(terms ...string) string { return phrasePrefix + strings.Join(terms, phrasePrefix) }

// newPhraseSets returns the sets of a sequence, and the texts of its common phrases in the order of their rows.
func newPhraseSets(s *sequence) (phraseSets, []string) {
	tree := findCommon(s)
	phrases := tree.texts[tree.firstPhrase:]
	sorted := slices.Sorted(slices.Values(phrases))
	rowOf := make([]int, len(phrases))
	for i, text := range phrases {
		place, _ := slices.BinarySearch(sorted, text)
		rowOf[i] = pairSlots + place
	}
	hashes := make([]uint32, len(s.terms))
	for i, t := range s.terms[1:] {
		hashes[i+1] = termHash(t.text)
	}

	rows, words := pairSlots+len(phrases), rowWords(s.size())
	sets := make(phraseSets, rows*words)
	column := make([]uint64, rows) // a word of each row, so that 64 documents are written in little memory
	var terms []uint32
	for doc := range s.size() {
		terms = s.appendDocument(terms[:0], doc, math.MaxInt)
		bit := uint64(1) << (doc % 64)
		for at := 1; at < len(terms); at++ {
			node := tree.longer(extension{terms[at-1], terms[at]})
			if node == gap {
				column[pairSlot(hashes[terms[at-1]], hashes[terms[at]])] |= bit
			}
			for next := at + 1; node != gap; next++ {
				column[rowOf[node-tree.firstPhrase]] |= bit
				if next == len(terms) {
					break
				}
				node = tree.longer(extension{node, terms[next]})
			}
		}
		if doc%64 == 63 || doc == s.size()-1 {
			for row, word := range column {
				sets[row*words+doc/64] = word
			}
			clear(column)
		}
	}
	return sets, sorted
}

// commonRow returns the row of a phrase, if it is common.
func (s *segment) commonRow(terms []string) (row int, common bool) {
	if len(terms) < 2 || len(terms) > longestCommon {
		return 0, false
	}
	id, common := s.find(phraseTerm(terms...))
	if !common {
		return 0, false
	}
	return pairSlots + id - s.seek(phrasePrefix), true
}

// keepInRow takes out of some documents those that a row lacks.
func (s *segment) keepInRow(documents *bitset.BitSet, row int) {
	words := documents.Words()
	for i, word := range s.phrases[row*rowWords(s.size()):][:len(words)] {
		words[i] &= word
	}
}

// narrow returns those of some documents that may have a phrase, and whether they all do.
func (s *segment) narrow(among *bitset.BitSet, terms []string) (possible *bitset.BitSet, certain bool) {
	if len(terms) < 2 {
		return among, false
	}
	possible = among.Clone()
	if row, common := s.commonRow(terms); common {
		s.keepInRow(possible, row)
		return possible, true
	}
	for i := range terms[1:] {
		row, common := s.commonRow(terms[i : i+2])
		if !common {
			row = pairSlot(termHash(terms[i]), termHash(terms[i+1]))
		}
		s.keepInRow(possible, row)
	}
	return possible, false
}
