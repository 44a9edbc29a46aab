package embedded

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/tokenize"
)

// A segment is written once it has so many positions or documents, which bounds the memory for building one.
const (
	fullLength = 16 << 20
	fullSize   = 1 << 14
	// leastLength is what a shorter document counts for when segments are merged, so that both limits hold.
	leastLength = fullLength / fullSize
)

// builder makes a segment in memory.
type builder struct {
	terms map[string]*growingTerm
	// chars and words find the commonest terms without making their texts.
	chars []*growingTerm
	words map[string]*growingTerm

	documents []document
	tags      []*growingTerm
	passages  []passage
	sequence  sequence
	// length counts the positions of the finished documents.
	length uint32

	// The document that is being added: the terms met in it, and its next position.
	met      []*growingTerm
	position uint32
	scanner  tokenize.Scanner
}

type growingTerm struct {
	positions []byte
	// metIn is one more than the last document with the term; lastPosition is its last position there,
	// and firstByte is where that document's positions begin.
	metIn, lastPosition, firstByte uint32

	postings     []byte
	lastDocument uint32
	documents    uint32
	text         string
	// id is its place among the segment's terms, once they are sorted.
	id, inSequence uint32
}

func newBuilder() *builder {
	return &builder{terms: map[string]*growingTerm{}, chars: make([]*growingTerm, 0xA000), words: map[string]*growingTerm{}, sequence: newSequence()}
}

func (b *builder) full() bool { return b.length >= fullLength || len(b.documents) >= fullSize }

func (b *builder) term(text string) *growingTerm {
	t := b.terms[text]
	if t == nil {
		t = &growingTerm{text: strings.Clone(text)} // it must not keep a whole document alive
		b.terms[t.text] = t
	}
	return t
}

// scanned returns the term at the scanner.
func (b *builder) scanned() *growingTerm {
	char := int(b.scanner.Char)
	if char >= len(b.chars) {
		return b.term(b.scanner.Term())
	}
	if char > 0 {
		if b.chars[char] == nil {
			b.chars[char] = b.term(b.scanner.Term())
		}
		return b.chars[char]
	}
	t := b.words[string(b.scanner.Word())]
	if t == nil {
		t = b.term(b.scanner.Term())
		b.words[string(b.scanner.Word())] = t
	}
	return t
}

// meet notes that the document that is being added has a term.
func (b *builder) meet(t *growingTerm) {
	if t.metIn != uint32(len(b.documents)) {
		t.metIn, t.lastPosition, t.firstByte = uint32(len(b.documents)), 0, uint32(len(t.positions))
		b.met = append(b.met, t)
	}
}

func (b *builder) place(t *growingTerm) {
	b.meet(t)
	t.positions = appendNumber(t.positions, b.position-t.lastPosition)
	t.lastPosition = b.position
}

// next places a term at the next position.
func (b *builder) next(t *growingTerm) {
	b.place(t)
	b.sequence.add(t)
	b.position++
}

func (b *builder) add(entry *index.Entry) {
	doc := uint32(len(b.documents))
	b.documents = append(b.documents, document{
		publicID: entry.PublicID, row: entry.Row, weight: entry.Weight, numbers: entry.Numbers,
		start: b.length, tags: uint32(len(b.tags)), firstPassage: uint32(len(b.passages)),
	})
	b.met, b.position = b.met[:0], 0
	b.sequence.beginDocument()
	for _, tag := range entry.Tags {
		t := b.term(tagTerm(tag))
		b.meet(t)
		b.tags = append(b.tags, t)
	}
	for _, text := range tokenize.Terms(entry.Title) {
		b.place(b.term(titlePrefix + text))
		b.next(b.term(text))
	}
	for _, text := range entry.Texts {
		b.position++ // no phrase crosses an empty position
		b.sequence.addGap()
		b.addText(text, doc)
	}
	for _, t := range b.met {
		t.postings = appendPosting(t.postings, doc-t.lastDocument, uint32(len(t.positions))-t.firstByte)
		t.lastDocument = doc
		t.documents++
	}
	b.length += b.position + 1
}

func (b *builder) addText(text index.Text, doc uint32) {
	b.scanner.Reset(text.Text)
	more := b.scanner.Scan()
	// addUpTo adds the terms that begin before a byte of the text, and returns the next position.
	addUpTo := func(end int) uint32 {
		for more && b.scanner.Start < end {
			b.next(b.scanned())
			more = b.scanner.Scan()
		}
		return b.length + b.position
	}
	for _, span := range text.Passages {
		start := addUpTo(span.Start)
		end := addUpTo(span.End)
		b.passages = append(b.passages, passage{start, end})
		b.documents[doc].passageTerms += end - start
	}
	addUpTo(len(text.Text))
}

// write saves the segment in a new file, and waits until it is on the disk.
func (b *builder) write(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	sum := newChecksum()
	out := bufio.NewWriterSize(io.MultiWriter(file, sum), 1<<18)
	for _, section := range b.sections() {
		length := 0
		for _, part := range section {
			length += len(part)
		}
		// The writer keeps its first error for Flush.
		_, _ = out.Write(binary.NativeEndian.AppendUint64(nil, uint64(length)))
		for _, part := range section {
			_, _ = out.Write(part)
		}
		_, _ = out.Write(make([]byte, padding(length)))
	}
	if err := out.Flush(); err != nil {
		return errors.Join(err, file.Close())
	}
	_, err = file.Write(sum.Sum(nil))
	return errors.Join(err, file.Sync(), file.Close())
}

// sections returns the parts of each section, in the order in which openSegment reads them.
func (b *builder) sections() [][][]byte {
	b.sequence.finish()
	phrases, common := newPhraseSets(&b.sequence)
	for _, text := range common {
		b.term(text)
	}
	sorted := make([]*growingTerm, 0, len(b.terms))
	for _, t := range b.terms {
		sorted = append(sorted, t)
	}
	slices.SortFunc(sorted, func(a, b *growingTerm) int { return strings.Compare(a.text, b.text) })
	var (
		terms               []term
		next                term
		text                []byte
		postings, positions [][]byte
	)
	for id, t := range sorted {
		t.id, next.documents = uint32(id), t.documents
		terms = append(terms, next)
		text = append(text, t.text...)
		postings, positions = append(postings, t.postings), append(positions, t.positions)
		next.text += uint32(len(t.text))
		next.postings += uint32(len(t.postings))
		next.positions += uint32(len(t.positions))
	}
	terms = append(terms, next)
	postings, positions = append(postings, make([]byte, numberPadding)), append(positions, make([]byte, numberPadding))

	documents := append(slices.Clip(b.documents), document{start: b.length, tags: uint32(len(b.tags)), firstPassage: uint32(len(b.passages))})
	tags := make([]uint32, len(b.tags))
	for i, t := range b.tags {
		tags[i] = t.id
	}
	for doc := range b.documents {
		slices.Sort(tags[documents[doc].tags:documents[doc+1].tags])
	}
	passages := append(slices.Clip(b.passages), passage{start: b.length + 1, end: b.length + 1})
	passageAt := make([]uint32, b.length/passageStep+1)
	at := uint32(0)
	for i := range passageAt {
		for passages[at].end <= uint32(i*passageStep) {
			at++
		}
		passageAt[i] = at
	}
	return [][][]byte{{bytesOf(terms)}, {text}, postings, positions, {bytesOf(documents)}, {bytesOf(tags)}, {bytesOf(passages)}, {bytesOf(passageAt)}, {bytesOf(phrases)}}
}
