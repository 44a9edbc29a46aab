package content

import (
	"hash/maphash"
	"math/bits"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/model"
	"github.com/actalib/acta/extract/internal/page"
)

// place is where an element stands in the tree.
type place struct {
	// path hashes the tags and first classes from the root down.
	path uint64
	// wider is the nearest ancestor that has more blocks.
	wider int
	// record is the nearest element of several blocks that has a twin beside it.
	record int
	// roles indexes Rater.roleShares.
	roles int
	// withHeadline is the smallest element that also holds the headline.
	withHeadline int
	images       int
}

var seed = maphash.MakeSeed()

// readPlaces works out, from the top down, what each element inherits.
func (r *Rater) readPlaces() {
	r.places = make([]place, len(r.Elements))
	r.countImages()
	withRoles := 0
	for i := range r.Elements {
		e := &r.Elements[i]
		if e.Hints != 0 && e.Bytes() > 0 {
			withRoles++
		}
	}
	r.roleShares = make([][len(page.HintNames)]float32, 1, withRoles+1)
	for i := 1; i < len(r.Elements); i++ {
		if r.Elements[i].Bytes() > 0 {
			r.readPlace(i)
		}
	}
}

func (r *Rater) countImages() {
	for _, image := range r.Images {
		r.places[image].images = 1
	}
	for i := len(r.Elements) - 1; i > 0; i-- {
		r.places[r.Elements[i].Parent].images += r.places[i].images
	}
}

func (r *Rater) readPlace(element int) {
	e := &r.Elements[element]
	own, inherited := &r.places[element], &r.places[e.Parent]
	class, _, _ := strings.Cut(e.Class, " ")
	own.path = (inherited.path ^ maphash.String(seed, class) + uint64(e.Tag)) * 0x9e3779b97f4a7c15

	own.wider = inherited.wider
	if r.Elements[e.Parent].Blocks() > e.Blocks() {
		own.wider = e.Parent
	}
	own.withHeadline = inherited.withHeadline
	if e.FirstBlock <= r.headline && r.headline < e.EndBlock {
		own.withHeadline = element
	}
	if own.record == 0 { // else it is the twin of the element before it
		own.record = inherited.record
	}
	if r.hasTwin(e, class) {
		own.record = element
		r.places[e.End].record = e.End
	}
	own.roles = inherited.roles
	if e.Hints != 0 {
		own.roles = r.addRoles(e, inherited.roles)
	}
}

// hasTwin reports whether an element of several blocks is followed by one of its own kind.
func (r *Rater) hasTwin(e *page.Element, class string) bool {
	isLast := e.End >= r.Elements[e.Parent].End
	isBareDiv := class == "" && e.Tag == atom.Div
	if isLast || isBareDiv || e.Blocks() < 2 {
		return false
	}
	next := &r.Elements[e.End]
	return next.Tag == e.Tag && strings.HasPrefix(next.Class, class)
}

// addRoles extends the inherited shares by an element's roles, and returns their index.
// A role is 2 on an element with no prose, down to 1 on a wrapper around all of it.
func (r *Rater) addRoles(e *page.Element, inherited int) int {
	index := len(r.roleShares)
	r.roleShares = append(r.roleShares, r.roleShares[inherited])
	share := 2 - model.Ratio(r.prose.over(e), r.prose.total())
	for roles := uint32(e.Hints); roles != 0; roles &= roles - 1 {
		r.roleShares[index][bits.TrailingZeros32(roles)] = share
	}
	return index
}
