package embedded

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"sort"
	"strings"
	"unsafe"

	"github.com/edsrzf/mmap-go"

	"github.com/actalib/acta/internal/index"
)

// A segment is one file that never changes, and holds some thousand documents. Its sections are arrays
// in the machine's own byte order, which are used where they are mapped: opening one reads nothing.
type segment struct {
	name   string
	mapped mmap.MMap

	// terms are sorted by their text, and like documents and passages end with a sentinel.
	terms    []term
	termText []byte
	// postings holds, for each document with a term, the step from the document before, and how many bytes its positions take.
	postings []byte
	// positions holds each position of a term in a document as a number: the step from the one before.
	positions []byte

	documents []document
	// tags holds each document's tags as places in terms, in order.
	tags     []uint32
	passages []passage
	// passageAt holds, for every passageStep positions, the first passage that ends after them.
	passageAt []uint32
	phrases   phraseSets
}

const passageStep = 96

// term says where a term's text, postings and positions begin. The next term's begin where they end.
type term struct {
	text, postings, positions uint32
	documents                 uint32
}

type document struct {
	publicID uint64
	row      uint32
	weight   float32
	// start is the document's first position, counted through the whole segment.
	start              uint32
	tags, firstPassage uint32
	// passageTerms is the length of all its passages together.
	passageTerms uint32
	numbers      index.Numbers
}

// passage is a stretch of positions, counted through the whole segment.
type passage struct{ start, end uint32 }

// Terms that are not those of the text begin with a byte that says what they are.
const (
	countedTagPrefix = "\x01"
	otherTagPrefix   = "\x02"
	titlePrefix      = "\x03"
	phrasePrefix     = "\x04"
)

func facetPrefix(facet index.Facet) string {
	if facet.IsCounted() {
		return countedTagPrefix + string(facet) + "="
	}
	return otherTagPrefix + string(facet) + "="
}

func tagTerm(tag index.Tag) string { return facetPrefix(tag.Facet) + tag.Value }

func (s *segment) size() int { return len(s.documents) - 1 }

// text returns a term's text, which is valid while the segment is open.
func (s *segment) text(id int) string {
	text := s.termText[s.terms[id].text:s.terms[id+1].text]
	return unsafe.String(unsafe.SliceData(text), len(text))
}

// seek returns the first term that is not before a text.
func (s *segment) seek(text string) int {
	return sort.Search(len(s.terms)-1, func(id int) bool { return s.text(id) >= text })
}

func (s *segment) find(text string) (id int, found bool) {
	id = s.seek(text)
	return id, id < len(s.terms)-1 && s.text(id) == text
}

// withPrefix returns the range of the terms that begin with a prefix.
func (s *segment) withPrefix(prefix string) (from, to int) {
	from = s.seek(prefix)
	return from, from + sort.Search(len(s.terms)-1-from, func(i int) bool { return !strings.HasPrefix(s.text(from+i), prefix) })
}

func (s *segment) tagsOf(doc uint) []uint32 {
	return s.tags[s.documents[doc].tags:s.documents[doc+1].tags]
}

// The file holds each section's length in eight bytes, and then the section, padded to a multiple of eight. A checksum ends it.
const alignment = 8

func padding(length int) int { return -length & (alignment - 1) }

var errDamaged = errors.New("the file is cut short")

func openSegment(path, name string) (*segment, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	mapped, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	s := &segment{name: name, mapped: mapped}
	rest := []byte(mapped)
	whole := readSection(&rest, &s.terms) && readSection(&rest, &s.termText) &&
		readSection(&rest, &s.postings) && readSection(&rest, &s.positions) &&
		readSection(&rest, &s.documents) && readSection(&rest, &s.tags) &&
		readSection(&rest, &s.passages) && readSection(&rest, &s.passageAt) && readSection(&rest, (*[]uint64)(&s.phrases))
	if !whole || len(s.terms) == 0 || len(s.documents) == 0 {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, errDamaged), s.close())
	}
	return s, nil
}

func (s *segment) close() error { return s.mapped.Unmap() }

func readSection[T any](rest *[]byte, section *[]T) (whole bool) {
	if len(*rest) < alignment {
		return false
	}
	length, data := binary.NativeEndian.Uint64(*rest), (*rest)[alignment:]
	if length > uint64(len(data)) || int(length)+padding(int(length)) > len(data) {
		return false
	}
	if length > 0 {
		*section = unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), uintptr(length)/unsafe.Sizeof(*new(T)))
	}
	*rest = data[int(length)+padding(int(length)):]
	return true
}

func bytesOf[T any](section []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(section))), uintptr(len(section))*unsafe.Sizeof(*new(T)))
}
