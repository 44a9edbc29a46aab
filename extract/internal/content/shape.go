package content

import (
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// shape is what a block's own text looks like.
type shape struct {
	// These count the characters of its opening.
	stops, commas, digits, capitals, spaces, signs int
	ending                                         ending
	// copies counts the blocks of the page that have the same text.
	copies int
	// boilerplate is set by the words of a legal note or a teaser, and furniture by those of a counter or a button.
	boilerplate, furniture bool
	// belowImage is set when an image stands just above, and isAltText when one has the text as its alt.
	belowImage, isAltText bool
	// endsInPhotoCredit is set by CoarseRows, for the blocks that it visits.
	endsInPhotoCredit bool
	family            *family
	// closer is the nearest heading above, past the headline, that opens comments or related reading, or 0.
	closer int
}

// ending ranks a block's last sign by how surely it ends a paragraph.
type ending int

const (
	inEllipsis ending = iota - 1
	inNoSign
	inBracket
	inColon
	inExclamation
	inStop
)

// sampledBytes is how much of a block's opening is counted.
const sampledBytes = 400

var (
	boilerplateCue = lexicon.Cue("boilerplate")
	// furnitureCue matches view counters, trails, print buttons and links to the neighbouring articles.
	furnitureCue = lexicon.Cue("furniture")
	// counterCue matches a word that makes a counter of a number with little else beside it.
	counterCue = lexicon.Cue("counter")
)

func (r *Rater) readShapes() {
	r.shapes = make([]shape, len(r.Blocks))
	copies := make(map[string]int, len(r.Blocks)/2)
	for i := range r.Blocks {
		b := &r.Blocks[i]
		isMenuItem := b.IsLink() && b.Heading == 0 && b.Size < lineSize
		if !isMenuItem {
			r.shapes[i] = shapeOf(b)
			copies[b.Text]++
		}
	}
	for i := range r.Blocks {
		r.shapes[i].copies = copies[r.Blocks[i].Text]
	}
	for _, image := range r.Images {
		r.noteImage(&r.Elements[image])
	}
}

func (r *Rater) noteImage(image *page.Element) {
	const shortestAlt, comparedBytes = 16, 30
	below := image.FirstBlock
	if below >= len(r.Blocks) {
		return
	}
	r.shapes[below].belowImage = true
	alt := lexicon.Head(strings.TrimSpace(page.Attr(image.Node, "alt")), comparedBytes)
	if len(alt) < shortestAlt {
		return
	}
	for i := below; i < min(below+2, len(r.Blocks)); i++ {
		if strings.HasPrefix(r.Blocks[i].Text, alt) {
			r.shapes[i].isAltText = true
		}
	}
}

func shapeOf(b *page.Block) shape {
	const noteSize, furnitureSize, counterWordsSize = 500, 200, 14
	s := countCharacters(lexicon.Head(b.Text, sampledBytes))
	s.ending = endingOf(b.Text)
	if b.Size >= noteSize || b.IsLink() && b.Heading == 0 {
		return s
	}
	opening := lexicon.Head(b.Text, 180)
	s.boilerplate = boilerplateCue(opening)
	if s.ending == inStop {
		return s
	}
	mayBeCounter := s.digits > 0 && b.Size-s.digits < counterWordsSize && b.Cell != b.Element
	s.furniture = b.Size < furnitureSize && furnitureCue(opening) || mayBeCounter && counterCue(opening)
	return s
}

// The sorts of characters that a shape counts.
const (
	uncounted = iota
	capital
	digit
	space
	stop
	comma
	sign
	sorts
)

var asciiSorts = func() (table [utf8.RuneSelf]uint8) {
	for c := range table {
		table[c] = sortOf(rune(c))
	}
	return table
}()

func countCharacters(text string) shape {
	var n [sorts]int
	for _, c := range text {
		if c < utf8.RuneSelf {
			n[asciiSorts[c]]++
		} else {
			n[sortOf(c)]++
		}
	}
	return shape{capitals: n[capital], digits: n[digit], spaces: n[space], stops: n[stop], commas: n[comma], signs: n[sign]}
}

func sortOf(c rune) uint8 {
	switch {
	case 'а' <= c && c <= 'я', lexicon.IsHan(c):
		return uncounted
	case 'A' <= c && c <= 'Z', 'А' <= c && c <= 'Я':
		return capital
	case '0' <= c && c <= '9':
		return digit
	}
	switch c {
	case ' ':
		return space
	case '.', '。', '!', '?', '！', '？':
		return stop
	case ',', '，', '、', ';', '；':
		return comma
	case '|', '/', ':', '：', '@', '>', '»', '[', '【', '{', '=':
		return sign
	}
	return uncounted
}

func endingOf(text string) ending {
	if lexicon.HasAnySuffix(text, "…", "...", "…]") {
		return inEllipsis
	}
	last, _ := utf8.DecodeLastRuneInString(text)
	switch last {
	case '.', '。', '”', '"', '」', '；', ';':
		return inStop
	case '!', '?', '！', '？':
		return inExclamation
	case ':', '：':
		return inColon
	case ')', '）':
		return inBracket
	}
	return inNoSign
}
