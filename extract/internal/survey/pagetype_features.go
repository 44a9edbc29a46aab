package survey

import (
	"path"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/model"
	"github.com/actalib/acta/extract/internal/page"
)

// rowCounts sums up the links of a list's rows.
type rowCounts struct{ titleSize, files, headings int }

func (s *Survey) countRows() (counts rowCounts) {
	p := s.Page
	for _, row := range s.List.Rows {
		link := p.Links[row.Link]
		counts.titleSize += lexicon.Size(p.TextOf(link.Element))
		if fields.IsFile(link.Href) {
			counts.files++
		}
		block := p.Elements[link.Element].FirstBlock
		if block < len(p.Blocks) && p.Blocks[block].Heading > 0 {
			counts.headings++
		}
	}
	return counts
}

// textCounts sums up a page's blocks.
type textCounts struct {
	size, linked int
	// These are of the content. A passage is a run of its blocks with no link between them.
	longestBlock, longestPassage, sentences int
}

func (s *Survey) countText() (counts textCounts) {
	passage := 0
	for i := range s.Page.Blocks {
		b := &s.Page.Blocks[i]
		counts.size += b.Size
		counts.linked += b.Linked
		if b.Linked*2 > b.Size {
			passage = 0
			continue
		}
		if !s.Keep[i] {
			continue
		}
		passage += b.Size
		counts.longestBlock = max(counts.longestBlock, b.Size)
		counts.longestPassage = max(counts.longestPassage, passage)
		if lexicon.EndsSentence(b.Text) {
			counts.sentences++
		}
	}
	return counts
}

// ListRow returns the features that tell a list from a document with a list beside it.
func (s *Survey) ListRow() model.Row {
	p, l := s.Page, s.List
	links, text := s.countRows(), s.countText()
	kept, keptInRows, rows := s.keptSize(), s.keptInRows(), len(l.Rows)
	first := s.firstRow()
	depth, isIndex := s.address()

	row := make(model.Row, 0, 48)
	row.Count(rows, l.Dated, kept, kept-keptInRows)
	row.Count(text.longestBlock, text.longestPassage, text.sentences, s.headFacts())
	row.Count(first.FirstBlock-s.Top(), s.keptBetween(s.Top(), first.FirstBlock), lexicon.Size(s.Title.Text))
	row.Count(depth, len(s.Declared["published"]), len(lexicon.Fold(path.Base(p.URL))))
	row.Add(float32(l.Score), float32(l.Rival/l.Score), model.Ratio(l.Dated, rows))
	row.Add(model.Ratio(keptInRows, kept), model.Ratio(l.Size, len(p.Text)), model.Ratio(l.Size, kept+50))
	row.Add(model.Ratio(links.titleSize, rows), model.Ratio(links.files, rows), model.Ratio(links.headings, rows))
	row.Add(model.Ratio(text.linked, text.size), model.Ratio(text.longestPassage, kept))
	row.Add(model.Ratio(rows, len(p.Links)), s.Title.Rating)
	row.Count(s.facts, l.Columns, s.proseAfter(s.Title.End))
	row.Flag(l.Aside, l.Led)
	row.Add(s.rater.Repeated(s.Keep), float32(s.Pager.Numbers))
	row.Flag(l.Paged, s.Pager.Extends(p.URL), s.Pager.Present, s.Pager.Next != "", s.Pager.Numbered)
	row.Flag(
		isIndex,
		s.Title.IsShown(),
		s.hasByline(),
		s.Title.IsShown() && p.Blocks[s.Title.First].Linked > 0,
		first.In(page.Chrome|page.Related),
		p.FindMeta("og:type").Content == "article",
		p.FindMeta("articletitle").Content != "",
	)
	return row
}
