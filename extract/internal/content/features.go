package content

import (
	"hash/maphash"
	"math/bits"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/model"
	"github.com/actalib/acta/extract/internal/page"
)

// Rater computes the features of a page's blocks and rates them.
type Rater struct {
	*page.Page
	headline    int
	description string
	shapes      []shape
	places      []place
	// hinted holds, for each role, the share of the page's prose in the nearest element with that role.
	hinted [][len(page.HintNames)]float32
	// Running sums over the blocks.
	size, linked, prose, stops sums
	families                   map[uint64]*family
	dense                      int
	// genre holds what the page as a whole says it is, and body the text that its linked data declares.
	genre model.Row
	body  string
	// threaded is set on a forum, whose replies are content.
	threaded bool
}

// sums holds a running sum, so that any range of blocks adds up in one step.
type sums []float32

func (s sums) over(e *page.Element) float32 { return s[e.EndBlock] - s[e.FirstBlock] }
func (s sums) total() float32               { return s[len(s)-1] }

// between adds up the blocks from one index to another, either of which may be off the page.
func (s sums) between(from, to int) float32 {
	return s[max(min(to, len(s)-1), 0)] - s[max(min(from, len(s)-1), 0)]
}

// shape is what a block's own text looks like.
type shape struct {
	stops, commas, digits, capitals, spaces, signs, ending, copies int
	// pictured is set when an image stands just above, and captions when one has its text as alt.
	boilerplate, furniture, pictured, captions bool
	family                                     *family
	// closer is the nearest heading above, past the headline, that opens comments or related reading, or 0.
	closer int
}

// place is where an element stands in the tree.
type place struct {
	path uint64
	// wider is the nearest ancestor that has more blocks, and record the nearest
	// element of several blocks that has a twin beside it.
	wider, record int
	hinted        int
	// joint is the smallest element that also holds the headline.
	joint  int
	images int
}

// family gathers the blocks that have one path of tags and classes.
type family struct {
	count                     int
	size, linked, prose, mass float32
}

var (
	seed           = maphash.MakeSeed()
	boilerplateCue = lexicon.Cue("boilerplate")
	closingCue     = lexicon.Cue("closing")
)

// NewRater measures a page. Headline is the block that most likely holds the title, or -1.
func NewRater(p *page.Page, headline int) *Rater {
	n := len(p.Blocks)
	r := &Rater{
		Page: p, headline: headline, shapes: make([]shape, n), families: map[uint64]*family{},
		size: make(sums, n+1), linked: make(sums, n+1), prose: make(sums, n+1), stops: make(sums, n+1),
		description: lexicon.Head(p.FindMeta("og:description", "description").Content, 40),
	}
	copies := make(map[string]int, n/2)
	worth := make(sums, n+1)
	for i := range p.Blocks {
		b := &p.Blocks[i]
		if b.Linked < b.Size || b.Heading > 0 || b.Size >= 30 {
			r.shapes[i] = shapeOf(b)
			copies[b.Text]++
		}
		prose, gain := max(b.Size-2*b.Linked-30, 0), b.Size-2*b.Linked-12
		if e := &p.Elements[b.Inner]; e.Hidden || e.Within&(page.Footer|page.Comment|page.Menu|page.Notice) != 0 {
			prose, gain = prose/8, -b.Size/2
		}
		r.size[i+1], r.linked[i+1] = r.size[i]+float32(b.Size), r.linked[i]+float32(b.Linked)
		r.prose[i+1], r.stops[i+1] = r.prose[i]+float32(prose), r.stops[i]+float32(r.shapes[i].stops)
		worth[i+1] = worth[i] + float32(gain)
	}
	r.dense = r.richest(worth)
	r.place()
	r.readGenre()
	closer := 0
	for i := range p.Blocks {
		b := &p.Blocks[i]
		if i > headline && b.Size < 50 && (b.Heading > 0 || b.Bold == b.Size || p.Near(b.Inner, 0)&page.Title != 0) && closingCue(b.Text) {
			closer = i
		}
		r.shapes[i].closer = closer
		path := r.places[b.Element].path
		f := r.families[path]
		if f == nil {
			f = &family{}
			r.families[path] = f
		}
		f.count, f.size, f.linked, f.prose = f.count+1, f.size+float32(b.Size), f.linked+float32(b.Linked), f.prose+r.prose.between(i, i+1)
		r.shapes[i].family, r.shapes[i].copies = f, copies[b.Text]
	}
	return r
}

var (
	forumCue, shopCue, newsCue = lexicon.Cue("genre.forum"), lexicon.Cue("genre.shop"), lexicon.Cue("genre.news")
)

func (r *Rater) readGenre() {
	var news, article, product, forum bool
	for _, script := range r.Scripts {
		if script.FirstChild == nil || !strings.Contains(page.Attr(script, "type"), "ld+json") {
			continue
		}
		data := lexicon.Head(script.FirstChild.Data, 40_000)
		has := func(word string) bool { return strings.Contains(data, word) }
		news, article, product, forum = news || has("NewsArticle"), article || has("Article\"") || has("BlogPosting"), product || has("Product\""), forum || has("ForumPosting") || has("QAPage")
		if _, body, found := strings.Cut(data, "articleBody"); found {
			r.body = body
		}
	}
	kind := r.FindMeta("og:type").Content
	var hints page.Hint
	for i := range r.Elements {
		hints |= r.Elements[i].Hints
	}
	r.threaded = forum || forumCue(r.URL)
	r.genre.Flag(news || newsCue(r.URL), article || kind == "article", product || kind == "product" || shopCue(r.URL), r.threaded, r.body != "",
		r.FindMeta("article:published_time").Content != "", hints&page.Prose != 0, hints&page.Main != 0, hints&page.Article != 0, strings.ContainsFunc(r.Title, lexicon.IsHan))
	r.genre.Count(strings.Count(r.Text, "$"), len(r.Blocks))
}

// richest returns the smallest element with the greatest sum.
func (r *Rater) richest(worth sums) int {
	best, most := 0, float32(0)
	for i := range r.Elements {
		if e := &r.Elements[i]; e.Stop > e.Start && worth.over(e) >= most {
			best, most = i, worth.over(e)
		}
	}
	return best
}

func shapeOf(b *page.Block) shape {
	var s shape
	for _, c := range lexicon.Head(b.Text, 400) {
		switch {
		case 'a' <= c && c <= 'z', 'а' <= c && c <= 'я', lexicon.IsHan(c):
		case c == ' ':
			s.spaces++
		case 'A' <= c && c <= 'Z', 'А' <= c && c <= 'Я':
			s.capitals++
		case '0' <= c && c <= '9':
			s.digits++
		case c == '.' || c == '。' || c == '!' || c == '?' || c == '！' || c == '？':
			s.stops++
		case c == ',' || c == '，' || c == '、' || c == ';' || c == '；':
			s.commas++
		case c == '|' || c == '/' || c == ':' || c == '：' || c == '@' || c == '>' || c == '»' || c == '[' || c == '【' || c == '{' || c == '=':
			s.signs++
		}
	}
	switch last, _ := utf8.DecodeLastRuneInString(b.Text); {
	case last == '…' || strings.HasSuffix(b.Text, "...") || strings.HasSuffix(b.Text, "…]"):
		s.ending = -1
	case last == '.' || last == '。' || last == '”' || last == '"' || last == '」' || last == '；' || last == ';':
		s.ending = 4
	case last == '!' || last == '?' || last == '！' || last == '？':
		s.ending = 3
	case last == ':' || last == '：':
		s.ending = 2
	case last == ')' || last == '）':
		s.ending = 1
	}
	if b.Size < 500 && (b.Linked < b.Size || b.Heading > 0) {
		opening := lexicon.Head(b.Text, 180)
		s.boilerplate, s.furniture = boilerplateCue(opening), s.ending < 4 && (b.Size < 200 && furnitureCue(opening) || s.digits > 0 && b.Size-s.digits < 14 && b.Cell != b.Element && counterCue(opening))
	}
	return s
}

var creditCue = lexicon.Cue("credit")

// credited reports whether a text ends as a picture's caption does, with its credit.
func credited(text string) bool { return creditCue(lexicon.Tail(text, 48)) }

// place works out, from the top down, what each element inherits.
func (r *Rater) place() {
	r.places = make([]place, len(r.Elements))
	hinted := 0
	for i := range r.Elements {
		if e := &r.Elements[i]; e.Hints != 0 && e.Stop > e.Start {
			hinted++
		}
	}
	r.hinted = make([][len(page.HintNames)]float32, 1, hinted+1)
	for _, image := range r.Images {
		r.places[image].images = 1
		if e := &r.Elements[image]; e.FirstBlock < len(r.Blocks) {
			r.shapes[e.FirstBlock].pictured = true
			alt := lexicon.Head(strings.TrimSpace(page.Attr(e.Node, "alt")), 30)
			for i := e.FirstBlock; i < min(e.FirstBlock+2, len(r.Blocks)) && len(alt) > 15; i++ {
				r.shapes[i].captions = r.shapes[i].captions || strings.HasPrefix(r.Blocks[i].Text, alt)
			}
		}
	}
	for i := len(r.Elements) - 1; i > 0; i-- {
		r.places[r.Elements[i].Parent].images += r.places[i].images
	}
	twin := 0
	for i := 1; i < len(r.Elements); i++ {
		e := &r.Elements[i]
		if e.Stop == e.Start {
			continue
		}
		parent, above, own := &r.Elements[e.Parent], &r.places[e.Parent], &r.places[i]
		own.wider, own.hinted, own.joint = above.wider, above.hinted, above.joint
		if parent.EndBlock-parent.FirstBlock > e.EndBlock-e.FirstBlock {
			own.wider = e.Parent
		}
		if e.FirstBlock <= r.headline && r.headline < e.EndBlock {
			own.joint = i
		}
		class, _, _ := strings.Cut(e.Class, " ")
		own.path = (above.path ^ maphash.String(seed, class) + uint64(e.Tag)) * 0x9e3779b97f4a7c15
		if own.record == 0 {
			own.record = above.record
		}
		if twin = e.End; twin < parent.End && e.EndBlock-e.FirstBlock > 1 && r.Elements[twin].Tag == e.Tag && (class != "" || e.Tag != atom.Div) && strings.HasPrefix(r.Elements[twin].Class, class) {
			own.record, r.places[twin].record = i, twin
		}
		if e.Hints != 0 {
			own.hinted, r.hinted = len(r.hinted), append(r.hinted, r.hinted[above.hinted])
			for hints := uint32(e.Hints); hints != 0; hints &= hints - 1 {
				r.hinted[own.hinted][bits.TrailingZeros32(hints)] = 2 - model.Ratio(r.prose.over(e), r.prose.total())
			}
		}
	}
}

// sinceCloser returns the prose between the closing heading above block i and
// the block, and that between the headline and the heading.
func (r *Rater) sinceCloser(i int) (since, before int) {
	closer := r.shapes[i].closer
	if closer == 0 {
		return -1, -1
	}
	return int(r.prose.between(closer, i)), int(r.prose.between(r.headline, closer))
}

// describe appends the features of block i that need no rating.
func (r *Rater) describe(row *model.Row, i int) {
	b, s := &r.Blocks[i], &r.shapes[i]
	e, inner, at := &r.Elements[b.Element], &r.Elements[b.Inner], &r.places[b.Element]
	sampled := min(b.Size, 400)
	row.Count(b.Size, b.Size-b.Linked, b.Heading, s.stops, s.commas, s.signs, s.ending, s.copies, b.EndRun-b.FirstRun, e.EndBlock-e.FirstBlock, e.EndLink-e.FirstLink, at.images)
	row.Add(model.Ratio(b.Linked, b.Size), model.Ratio(b.Bold, b.Size), model.Ratio(s.digits, sampled), model.Ratio(s.capitals, sampled), model.Ratio(s.spaces, sampled), model.Ratio(s.capitals, s.spaces+1))
	row.Flag(s.boilerplate, s.furniture, s.pictured, s.captions, b.Size < 400 && credited(b.Text), inner.Hidden, e.Tag == atom.P, e.Tag == atom.Li, b.Cell == b.Element, b.Cell != 0, e.Tag == atom.Div, e.Class != "" || e.ID != "", b.Inner != b.Element,
		inner.Tag == atom.Em || inner.Tag == atom.I || inner.Tag == atom.Small, r.Elements[r.Runs[b.FirstRun].Element].Tag == atom.A, r.Elements[r.Runs[b.EndRun-1].Element].Tag == atom.A,
		len(r.description) > 20 && strings.Contains(lexicon.Head(b.Text, 300), r.description), r.Contains(r.dense, b.Element), b.Size > 12 && strings.Contains(r.Title, b.Text),
		inner.Within&page.Chrome != 0, (inner.Within&^r.Elements[r.dense].Within)&^(page.Body|page.Prose|page.Article|page.Main|page.Quote) != 0)
	row.Add(r.hinted[r.places[b.Inner].hinted][:]...)
	row.Count(r.sinceCloser(i))

	row.Add(r.genre...)
	row.Flag(b.Size > 40 && strings.Contains(r.body, lexicon.Head(b.Text, 30)))

	total := r.prose.total()
	row.Add(total, model.Ratio(r.prose[i], total), model.Ratio(i, len(r.Blocks)), model.Ratio(r.prose.over(&r.Elements[r.dense]), total),
		float32(s.family.count), model.Ratio(s.family.prose, total), model.Ratio(s.family.linked, s.family.size), s.family.size/float32(s.family.count))
	if joint := &r.Elements[at.joint]; r.headline >= 0 {
		row.Count(i-r.headline, e.Depth-joint.Depth, r.Elements[r.Blocks[r.headline].Element].Depth-joint.Depth)
		row.Add(r.prose.between(r.headline, i), r.linked.between(r.headline, i), model.Ratio(r.prose.over(joint), total), model.Ratio(r.linked.over(joint), r.size.over(joint)))
	} else {
		row.Add(1e4, -1, -1, -1, -1, -1, -1)
	}
	record := &r.Elements[at.record]
	row.Add(model.Ratio(r.prose.over(record), total), float32(min(at.record, 1)*(record.EndLink-record.FirstLink)))
	for level, wider := 0, at.wider; level < 3; level, wider = level+1, r.places[wider].wider {
		w := &r.Elements[wider]
		blocks := float32(w.EndBlock - w.FirstBlock)
		row.Add(model.Ratio(r.prose.over(w), total), model.Ratio(r.linked.over(w), r.size.over(w)), blocks, r.size.over(w)/blocks, r.stops.over(w)/blocks, float32(r.places[wider].images)/blocks)
	}
	for _, step := range [...]int{-1, 1} {
		if j := i + step; j >= 0 && j < len(r.Blocks) {
			other := &r.Blocks[j]
			row.Count(other.Size, other.Heading, r.shapes[j].ending)
			row.Add(model.Ratio(other.Linked, other.Size))
			row.Flag(r.shapes[j].family == s.family, r.shapes[j].boilerplate || r.shapes[j].furniture)
		} else {
			row.Add(0, 0, 0, 0, 0, 0)
		}
	}
	row.Add(r.prose.between(i-4, i), r.prose.between(i+1, i+5), model.Ratio(r.linked.between(i-4, i), r.size.between(i-4, i)), model.Ratio(r.linked.between(i+1, i+5), r.size.between(i+1, i+5)))
}
