package content

import (
	"strings"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/model"
	"github.com/actalib/acta/extract/internal/page"
)

// Rater computes the features of a page's blocks and rates them.
type Rater struct {
	*page.Page
	// headline is the block that most likely holds the title, or -1.
	headline int
	// description is the opening of the page's declared summary.
	description string
	shapes      []shape
	places      []place
	// roleShares holds, for each role, a measure of the page's prose in the nearest element with that role.
	roleShares [][len(page.HintNames)]float32
	// Running sums over the blocks. Prose is the unlinked text beyond a short line's.
	size, linked, prose, stops sums
	// densest is the element with the most prose and the least else.
	densest int
	// genre holds what the page as a whole says it is.
	genre model.Row
	// declaredBody is the text that its linked data declares.
	declaredBody string
	// isForum is set where replies are content.
	isForum bool
}

// sums holds a running sum, so that any range of blocks adds up in one step.
type sums []float32

func newSums(blocks int) sums { return make(sums, blocks+1) }

// set gives a block its value. The blocks before it must have theirs.
func (s sums) set(block int, value float32) { s[block+1] = s[block] + value }

func (s sums) over(e *page.Element) float32 { return s[e.EndBlock] - s[e.FirstBlock] }
func (s sums) total() float32               { return s[len(s)-1] }

// between adds up the blocks from one index to another, either of which may be off the page.
func (s sums) between(from, to int) float32 {
	last := len(s) - 1
	return s[max(min(to, last), 0)] - s[max(min(from, last), 0)]
}

// family gathers the blocks that have one path of tags and classes.
type family struct {
	count               int
	size, linked, prose float32
	// mass is its text weighted by the coarse ratings.
	mass float32
}

// lineSize is the size of a short line, which is no prose.
const lineSize = 30

// NewRater measures a page. Headline is the block that most likely holds the title, or -1.
func NewRater(p *page.Page, headline int) *Rater {
	r := &Rater{
		Page:        p,
		headline:    headline,
		description: lexicon.Head(p.FindMeta("og:description", "description").Content, 40),
	}
	r.readShapes()
	r.sumBlocks()
	r.readPlaces()
	r.readFamilies()
	r.findClosers()
	r.readGenre()
	return r
}

func (r *Rater) sumBlocks() {
	const wordSize, frameDiscount = 12, 8
	n := len(r.Blocks)
	r.size, r.linked, r.prose, r.stops = newSums(n), newSums(n), newSums(n), newSums(n)
	worth := newSums(n)
	for i := range r.Blocks {
		b, e := &r.Blocks[i], r.Inner(i)
		plain := b.Size - 2*b.Linked
		prose, gain := max(plain-lineSize, 0), plain-wordSize
		if e.Hidden || e.In(page.Footer|page.Comment|page.Menu|page.Notice) {
			prose /= frameDiscount
			gain = -b.Size / 2
		}
		r.size.set(i, float32(b.Size))
		r.linked.set(i, float32(b.Linked))
		r.prose.set(i, float32(prose))
		r.stops.set(i, float32(r.shapes[i].stops))
		worth.set(i, float32(gain))
	}
	r.densest = r.richest(worth)
}

// richest returns the smallest element with the greatest sum.
func (r *Rater) richest(worth sums) int {
	best, most := 0, float32(0)
	for i := range r.Elements {
		e := &r.Elements[i]
		if e.Bytes() > 0 && worth.over(e) >= most {
			best, most = i, worth.over(e)
		}
	}
	return best
}

func (r *Rater) readFamilies() {
	families := map[uint64]*family{}
	for i := range r.Blocks {
		b := &r.Blocks[i]
		path := r.places[b.Element].path
		f := families[path]
		if f == nil {
			f = &family{}
			families[path] = f
		}
		f.count++
		f.size += float32(b.Size)
		f.linked += float32(b.Linked)
		f.prose += r.prose.between(i, i+1)
		r.shapes[i].family = f
	}
}

var closingCue = lexicon.Cue("closing")

// findClosers notes, for each block, the last heading that opens comments or related reading.
func (r *Rater) findClosers() {
	const maxSize = 50
	closer := 0
	for i := r.headline + 1; i < len(r.Blocks); i++ {
		b := &r.Blocks[i]
		isHeading := b.Heading > 0 || b.IsBold() || r.Hinted(b.Inner, 0, page.Title)
		if isHeading && b.Size < maxSize && closingCue(b.Text) {
			closer = i
		}
		r.shapes[i].closer = closer
	}
}

var (
	forumCue = lexicon.Cue("genre.forum")
	shopCue  = lexicon.Cue("genre.shop")
	newsCue  = lexicon.Cue("genre.news")
)

func (r *Rater) readGenre() {
	const longestScript = 40_000 // bytes
	var linkedData []string
	for _, script := range r.Scripts {
		if script.FirstChild == nil || !strings.Contains(page.Attr(script, "type"), "ld+json") {
			continue
		}
		data := lexicon.Head(script.FirstChild.Data, longestScript)
		linkedData = append(linkedData, data)
		if _, body, found := strings.Cut(data, "articleBody"); found {
			r.declaredBody = body
		}
	}
	declares := func(schemaType string) bool {
		for _, data := range linkedData {
			if strings.Contains(data, schemaType) {
				return true
			}
		}
		return false
	}
	var roles page.Hint
	for i := range r.Elements {
		roles |= r.Elements[i].Hints
	}
	openGraphType := r.FindMeta("og:type").Content
	r.isForum = declares("ForumPosting") || declares("QAPage") || forumCue(r.URL)
	r.genre.Flag(
		declares("NewsArticle") || newsCue(r.URL),
		declares(`Article"`) || declares("BlogPosting") || openGraphType == "article",
		declares(`Product"`) || openGraphType == "product" || shopCue(r.URL),
		r.isForum,
		r.declaredBody != "",
		r.FindMeta("article:published_time").Content != "",
		roles&page.Prose != 0,
		roles&page.Main != 0,
		roles&page.Article != 0,
		lexicon.HasHan(r.Title),
	)
	r.genre.Count(strings.Count(r.Text, "$"), len(r.Blocks))
}
