package index

// Match says which documents are wanted. It is one of the types in this file.
type Match interface{ isMatch() }

// All finds the documents that each of its parts finds. With no parts, it finds every document.
type All []Match

// Any finds the documents that one of its parts finds. With no parts, it finds none.
type Any []Match

// Not finds the documents that its part does not.
type Not struct{ Match Match }

// Phrase finds the documents in which some terms stand one after another, within one text.
type Phrase struct {
	Terms   []string
	InTitle bool
}

// Tag is a document's value of a facet. As a Match, it finds the documents that have it.
type Tag struct {
	Facet Facet
	Value string
}

// Range finds the documents that have a number between Min and Max, both included.
type Range struct {
	Number   Number
	Min, Max uint32
}

func (All) isMatch()    {}
func (Any) isMatch()    {}
func (Not) isMatch()    {}
func (Phrase) isMatch() {}
func (Tag) isMatch()    {}
func (Range) isMatch()  {}

// AnyValue finds the documents that have one of some values of a facet.
func AnyValue(facet Facet, values ...string) Any {
	match := make(Any, len(values))
	for i, value := range values {
		match[i] = Tag{facet, value}
	}
	return match
}
