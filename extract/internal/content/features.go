package content

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/model"
	"github.com/actalib/acta/extract/internal/page"
)

const (
	// far is the distance to something that the page does not have.
	far = 1e4
	// ancestorLevels is how many ever wider ancestors of a block are described.
	ancestorLevels = 3
	// textRoles are the roles that main content may have.
	textRoles = page.Body | page.Prose | page.Article | page.Main | page.Quote
)

// describe appends the features of block i that need no rating.
func (r *Rater) describe(row *model.Row, i int) {
	r.describeText(row, i)
	r.describeMarkup(row, i)
	r.describeRole(row, i)
	r.describePosition(row, i)
	r.describeAncestors(row, i)
	r.describeNeighbours(row, i)
}

func (r *Rater) describeText(row *model.Row, i int) {
	b, s, e := &r.Blocks[i], &r.shapes[i], r.Outer(i)
	sampled := min(b.Size, sampledBytes)
	row.Count(b.Size, b.Size-b.Linked, b.Heading)
	row.Count(s.stops, s.commas, s.signs, int(s.ending), s.copies)
	row.Count(b.Runs(), e.Blocks(), e.Links(), r.places[b.Element].images)
	row.Add(model.Ratio(b.Linked, b.Size), model.Ratio(b.Bold, b.Size))
	row.Add(model.Ratio(s.digits, sampled), model.Ratio(s.capitals, sampled), model.Ratio(s.spaces, sampled))
	row.Add(model.Ratio(s.capitals, s.spaces+1))
	row.Flag(s.boilerplate, s.furniture, s.belowImage, s.isAltText, s.endsInPhotoCredit)
}

func (r *Rater) describeMarkup(row *model.Row, i int) {
	b, e, inner := &r.Blocks[i], r.Outer(i), r.Inner(i)
	firstRun, lastRun := r.Runs[b.FirstRun], r.Runs[b.EndRun-1]
	row.Flag(
		inner.Hidden,
		e.Tag == atom.P,
		e.Tag == atom.Li,
		b.Cell == b.Element,
		b.Cell != 0,
		e.Tag == atom.Div,
		e.Class != "" || e.ID != "",
		b.Inner != b.Element,
		inner.Tag == atom.Em || inner.Tag == atom.I || inner.Tag == atom.Small,
		r.Elements[firstRun.Element].Tag == atom.A,
		r.Elements[lastRun.Element].Tag == atom.A,
	)
}

// describeRole appends what the page declares of a block, by meta tags and class names.
func (r *Rater) describeRole(row *model.Row, i int) {
	b, inner := &r.Blocks[i], r.Inner(i)
	isDescription := len(r.description) > 20 && strings.Contains(lexicon.Head(b.Text, 300), r.description)
	isInTitle := b.Size > 12 && strings.Contains(r.Title, b.Text)
	isInDeclaredBody := b.Size > 40 && strings.Contains(r.declaredBody, lexicon.Head(b.Text, 30))
	otherRoles := inner.Within &^ r.Elements[r.densest].Within &^ textRoles
	row.Flag(isDescription, r.Contains(r.densest, b.Element), isInTitle, inner.In(page.Chrome), otherRoles != 0)
	row.Add(r.roleShares[r.places[b.Inner].roles][:]...)
	if closer := r.shapes[i].closer; closer > 0 {
		row.Count(int(r.prose.between(closer, i)), int(r.prose.between(r.headline, closer)))
	} else {
		row.Count(-1, -1)
	}
	row.Add(r.genre...)
	row.Flag(isInDeclaredBody)
}

func (r *Rater) describePosition(row *model.Row, i int) {
	family, total := r.shapes[i].family, r.prose.total()
	count := float32(family.count)
	row.Add(total, model.Ratio(r.prose[i], total), model.Ratio(i, len(r.Blocks)), r.proseShare(&r.Elements[r.densest]))
	row.Add(count, model.Ratio(family.prose, total), model.Ratio(family.linked, family.size), family.size/count)
	if r.headline < 0 {
		row.Add(far, -1, -1, -1, -1, -1, -1)
		return
	}
	common := &r.Elements[r.places[r.Blocks[i].Element].withHeadline]
	row.Count(i-r.headline, r.Outer(i).Depth-common.Depth, r.Outer(r.headline).Depth-common.Depth)
	row.Add(r.prose.between(r.headline, i), r.linked.between(r.headline, i))
	row.Add(r.proseShare(common), r.linkDensity(common))
}

func (r *Rater) proseShare(e *page.Element) float32 {
	return model.Ratio(r.prose.over(e), r.prose.total())
}

func (r *Rater) linkDensity(e *page.Element) float32 {
	return model.Ratio(r.linked.over(e), r.size.over(e))
}

func (r *Rater) describeAncestors(row *model.Row, i int) {
	place := &r.places[r.Blocks[i].Element]
	record := &r.Elements[place.record]
	recordLinks := 0
	if place.record != 0 {
		recordLinks = record.Links()
	}
	row.Add(r.proseShare(record), float32(recordLinks))
	for range ancestorLevels {
		e := &r.Elements[place.wider]
		place = &r.places[place.wider]
		blocks := float32(e.Blocks())
		row.Add(r.proseShare(e), r.linkDensity(e), blocks)
		row.Add(r.size.over(e)/blocks, r.stops.over(e)/blocks, float32(place.images)/blocks)
	}
}

func (r *Rater) describeNeighbours(row *model.Row, i int) {
	const featuresEach, reach = 6, 4
	for _, j := range [...]int{i - 1, i + 1} {
		if j < 0 || j >= len(r.Blocks) {
			row.Skip(featuresEach)
			continue
		}
		b, s := &r.Blocks[j], &r.shapes[j]
		row.Count(b.Size, b.Heading, int(s.ending))
		row.Add(model.Ratio(b.Linked, b.Size))
		row.Flag(s.family == r.shapes[i].family, r.IsTrimming(j))
	}
	above, below := i-reach, i+1+reach
	row.Add(r.prose.between(above, i), r.prose.between(i+1, below))
	row.Add(model.Ratio(r.linked.between(above, i), r.size.between(above, i)))
	row.Add(model.Ratio(r.linked.between(i+1, below), r.size.between(i+1, below)))
}
