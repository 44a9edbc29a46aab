// Package template learns what the pages of one site have in common, and says
// where the reading of a single page goes against that.
//
// It never sees a page, only its Outline: a few kilobytes of hashes. So a stored
// outline tells whether a newer Template would read its page otherwise.
package template

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/actalib/acta/extract/internal/fields"
)

// Key is a hash that is the same in every process.
type Key uint32

// With extends a key by a text, by FNV-1a.
func (k Key) With(text string) Key {
	const offset, prime = 2166136261, 16777619
	k ^= offset
	for i := range len(text) {
		k = (k ^ Key(text[i])) * prime
	}
	return k
}

// And extends a key by another.
func (k Key) And(other Key) Key { return (k<<5|k>>27)*0x9e3779b1 ^ other }

// Outline is what a template needs to know of one page, and of how it was read by itself.
type Outline struct {
	Summary
	// Places form a tree. The first is the root, and each stands after its parent.
	Places []Place
	// Blocks are in the page's order. Short links are left out.
	Blocks []Block
	Dates  []Date
	// Lists holds the page's groups of links, the best first.
	Lists []List
}

// Summary holds an outline's facts about the whole page.
type Summary struct {
	// IsList is set on a page that was read as a list, and IsHome on a front page.
	IsList, IsHome bool
	HasPager       bool
	// Title is the hash of the title that was read.
	Title Key
	// TitleIsListed is set when the row that led here has that title.
	TitleIsListed bool
	// RowDay is the row's date, and Day the date that was read, as YYYYMMDD or 0.
	RowDay, Day uint32
	// Order is how the page's dates were read, and Witness what they show of that.
	Order   fields.Order
	Witness fields.Witness
}

// Place stands for the elements that have one path of tags and names from the root.
type Place struct {
	Key    Key
	Parent uint16
	// IsBox is set for an element that may hold a document's text, unlike a paragraph or a table.
	IsBox bool
	// IsNamed is set when it has a class or an id, and IsText when that name suggests content.
	IsNamed, IsText bool
}

// Block is a line of the page, several like lines in a row, or a picture.
type Block struct {
	// Place indexes Outline.Places.
	Place uint16
	// Text is the hash of its words, and Words that of its words without their figures.
	Text, Words Key
	Size        uint16
	Traits      Traits
}

// Traits is a set of facts about a block.
type Traits uint8

// The traits.
const (
	// Kept is a part of the text as the page was read.
	Kept Traits = 1 << iota
	// Doubtful has the markup or the words of a site's frame.
	Doubtful
	// Plain could be a part of the text: it is no link, title, dateline or attribute.
	Plain
	// Title starts the title as the page was read, and Listed reads as the row's title.
	Title
	Listed
	// Abstract is what the page declares as its description.
	Abstract
	// Media is a picture, or a link to a file, that belongs to the document.
	Media
)

func (b Block) is(traits Traits) bool { return b.Traits&traits != 0 }

// Date is a date that the page shows or declares.
type Date struct {
	// Key hashes its place, and the label before it.
	Key Key
	Day uint32
	// IsStated is set when a label or a meta tag calls it the day of publication.
	IsStated bool
	// IsChosen is set when the page's date was taken from it.
	IsChosen bool
}

// List is a group of links that hold the same place.
type List struct {
	// Key is the place of the first link, and Row that of its whole record.
	Key, Row Key
	// Targets hashes where the links lead.
	Targets Key
	Rows    uint16
	// HasHeadlines is set when the links are longer than a menu's, and outside the frame.
	HasHeadlines bool
	// IsChosen is set when the page was read as this list.
	IsChosen bool
}

// Layout returns a key that the pages of one design share: the place of their title or list.
func (o *Outline) Layout() Key {
	if o.IsList {
		return o.chosenList().Key
	}
	if title := o.find(Title); title >= 0 {
		return o.placeKey(o.Blocks[title])
	}
	return 0
}

// find returns the first block that has a trait, or -1.
func (o *Outline) find(trait Traits) int {
	for i, b := range o.Blocks {
		if b.is(trait) {
			return i
		}
	}
	return -1
}

func (o *Outline) chosenList() List {
	for _, list := range o.Lists {
		if list.IsChosen {
			return list
		}
	}
	return List{}
}

func (o *Outline) isDocument() bool { return !o.IsList && !o.IsHome }

func (o *Outline) placeKey(b Block) Key { return o.Places[b.Place].Key }

// identity is equal for the blocks that have the same words in the same place.
func (o *Outline) identity(b Block) Key { return o.placeKey(b).And(b.Words) }

// contains reports whether a place is another or lies within it.
func (o *Outline) contains(outer, inner uint16) bool {
	for inner > outer {
		inner = o.Places[inner].Parent
	}
	return inner == outer
}

// common returns the deepest place that contains two others.
func (o *Outline) common(a, b uint16) uint16 {
	for !o.contains(a, b) {
		a = o.Places[a].Parent
	}
	return a
}

// firstOfPlaces yields, in order, the blocks with text that are the first in their place.
func (o *Outline) firstOfPlaces(yield func(int, Block) bool) {
	seen := make([]bool, len(o.Places))
	for i, b := range o.Blocks {
		if b.Size == 0 || seen[b.Place] {
			continue
		}
		seen[b.Place] = true
		if !yield(i, b) {
			return
		}
	}
}

// header opens an encoded outline.
type header struct {
	Format uint8
	Summary
	Places, Blocks, Dates, Lists uint16
}

// format changes whenever the meaning of an outline does.
const format = 1

// ErrFormat means that an outline is damaged, or was made by another version.
var ErrFormat = errors.New("the outline has an unknown format")

// MarshalBinary encodes the outline. Equal outlines give equal bytes.
func (o *Outline) MarshalBinary() (data []byte, err error) {
	h := header{format, o.Summary, uint16(len(o.Places)), uint16(len(o.Blocks)), uint16(len(o.Dates)), uint16(len(o.Lists))}
	for _, part := range [...]any{h, o.Places, o.Blocks, o.Dates, o.Lists} {
		data, err = binary.Append(data, binary.LittleEndian, part)
		if err != nil {
			return nil, err
		}
	}
	return data, nil
}

// UnmarshalBinary decodes what MarshalBinary gave.
func (o *Outline) UnmarshalBinary(data []byte) error {
	reader := bytes.NewReader(data)
	var h header
	if binary.Read(reader, binary.LittleEndian, &h) != nil || h.Format != format {
		return ErrFormat
	}
	*o = Outline{h.Summary, make([]Place, h.Places), make([]Block, h.Blocks), make([]Date, h.Dates), make([]List, h.Lists)}
	for _, part := range [...]any{o.Places, o.Blocks, o.Dates, o.Lists} {
		if binary.Read(reader, binary.LittleEndian, part) != nil {
			return ErrFormat
		}
	}
	if !o.isSound() {
		return ErrFormat
	}
	return nil
}

// isSound reports whether every index is within its slice, and the places form a tree.
func (o *Outline) isSound() bool {
	for i, place := range o.Places {
		if int(place.Parent) >= max(i, 1) {
			return false
		}
	}
	for _, b := range o.Blocks {
		if int(b.Place) >= len(o.Places) {
			return false
		}
	}
	return len(o.Places) > 0
}
