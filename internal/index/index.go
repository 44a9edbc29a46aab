// Package index keeps a search index in step with a library. It defines what an engine
// must do; the engines are in the folders below. The index is derived: it follows the
// change feed with a writer of its own, and can be dropped and rebuilt at any time.
package index

import (
	"context"
	"errors"
)

// Version changes whenever an Entry is made otherwise, or terms are, which makes every index rebuild itself.
const Version = 5

// Engine holds an index. It is safe for concurrent use.
type Engine interface {
	// Write waits until no other writer, in any process, is at work, and takes in what those have written.
	Write(ctx context.Context) (Writer, error)
	// Compact tidies the index, and holds neither readers nor writers up.
	Compact(ctx context.Context, load Loader) error
	// Verify reads the whole index, and reports whether it is as it was written.
	Verify(ctx context.Context) (isWhole bool, err error)

	// Search returns one page of the documents that match, with counts over all of them.
	Search(ctx context.Context, request Request) (*Page, error)
	// List returns every document that matches, in the order of their public ids, with its values of some facets.
	List(ctx context.Context, match Match, facets ...Facet) ([]Listing, error)
	// Count returns how many documents each of several matches finds.
	Count(ctx context.Context, matches ...Match) ([]int, error)
	// Values returns the values of a facet that begin with a prefix and that some document has.
	Values(ctx context.Context, facet Facet, prefix string) ([]Count, error)
	// Passages returns the passages that have most of a question's terms.
	Passages(ctx context.Context, question Question) (*Candidates, error)

	Close() error
}

// Writer changes an index. Readers see a change at the latest when it is committed.
type Writer interface {
	// Position returns that of the last commit, or zero for an empty index.
	Position() Position
	// Clear empties the index.
	Clear(ctx context.Context) error
	// Put writes entries in the place of any with the same rows, and removes the documents of other rows.
	Put(ctx context.Context, entries []Entry, removed []uint32) error
	// Full reports whether enough has been put to be worth a commit.
	Full() bool
	Commit(ctx context.Context, position Position) error
	Close() error
}

// Loader returns the entries of those rows that are still in the library.
type Loader func(ctx context.Context, rows []uint32) ([]Entry, error)

// Position says how far an index has followed a library's change feed.
type Position struct {
	Version int `json:"version"`
	// Library tells a library, with its copies, from any other.
	Library string `json:"library"`
	Seq     int64  `json:"seq"`
	// Mark tells change Seq from another with that number, made after a backup was restored.
	Mark string `json:"mark"`
}

// ErrUnavailable marks a failure of an index that another server holds.
var ErrUnavailable = errors.New("the search index is not available")

// Order is the order of hits. Equal hits come newest first, and then by public id.
type Order string

// The orders.
const (
	ByRelevance Order = "relevance"
	ByDate      Order = "date"
	// ByOldest puts undated documents last.
	ByOldest Order = "oldest"
	// ByChange puts the documents stored or changed last first.
	ByChange Order = "changed"
)

// Request asks for a page of hits.
type Request struct {
	Match Match
	Order Order
	// Named, Titled and Scored make the order ByRelevance. First come the hits that Named finds, the weightiest
	// first; then those that Titled finds, the shortest titles first; then the rest, by BM25 over Scored.
	Named, Titled Match
	Scored        []Phrase

	Offset, Limit int
	// Facets are counted over all hits.
	Facets []Facet
}

// Page is the answer to a Request.
type Page struct {
	Total int
	Rows  []uint32
	// Facets hold their commonest values first, up to each facet's limit.
	Facets map[Facet][]Count
}

// Count is how many hits have one value of a facet.
type Count struct {
	Value string `json:"value"`
	Count int    `json:"count"`
}

// Listing is a document as List gives it.
type Listing struct {
	Row      uint32
	PublicID uint64
	Numbers  Numbers
	Tags     []Tag
}

// Values returns the document's values of a facet.
func (l *Listing) Values(facet Facet) []string {
	var values []string
	for _, tag := range l.Tags {
		if tag.Facet == facet {
			values = append(values, tag.Value)
		}
	}
	return values
}

// TitleWeight is higher for a shorter title: the less else it says, the more it is about the words that it has.
func TitleWeight(length uint32) float32 {
	const damping = 10 // a few characters of a short title must not decide the order
	return 1 / float32(length+damping)
}
