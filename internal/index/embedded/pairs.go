package embedded

import (
	"hash/crc32"

	"github.com/bits-and-blooms/bitset"
)

// A long text has nearly every common character, and to learn that it lacks a phrase means reading all their
// positions. So each document also has a Bloom filter of the pairs of terms that stand together in it.
// The filters of 64 documents are kept together, in one word for each slot.
type pairFilter []uint64

const (
	pairSlotBits = 12
	pairSlots    = 1 << pairSlotBits
)

func termHash(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) }

func pairSlot(first, second uint32) uint32 {
	const spread = 0x9E3779B1 // odd, with its bits well mixed
	return (first*spread + second) * spread >> (32 - pairSlotBits)
}

// withRoomFor returns the filter with room for the next document.
func (f pairFilter) withRoomFor(doc uint32) pairFilter {
	if doc%64 != 0 {
		return f
	}
	return append(f, make([]uint64, pairSlots)...)
}

func (f pairFilter) add(doc, slot uint32) { f[doc/64*pairSlots+slot] |= 1 << (doc % 64) }

// narrow returns those of some documents that may have a phrase.
func (f pairFilter) narrow(among *bitset.BitSet, terms []string) *bitset.BitSet {
	if len(terms) < 2 {
		return among
	}
	possible := among.Clone()
	words := possible.Words()
	for i := range terms[1:] {
		slot := int(pairSlot(termHash(terms[i]), termHash(terms[i+1])))
		for block := range words {
			words[block] &= f[block*pairSlots+slot]
		}
	}
	return possible
}
