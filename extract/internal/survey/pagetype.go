package survey

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/lists"
	"github.com/actalib/acta/extract/internal/model"
	"github.com/actalib/acta/extract/internal/page"
)

// FindLists finds the page's best list and its pager, whatever the page's type.
func (s *Survey) FindLists() {
	s.Pager = lists.FindPager(s.Page)
	s.List = lists.Find(s.Page, s.Pager, s.Calendar)
}

var indexNames = lexicon.Table("index")

// PageType tells a document from a list and from a site's front page.
func (s *Survey) PageType() document.PageType {
	var rating float32
	if s.List != nil {
		rating = model.List.Rate(s.ListRow())
		// Clear cases do not depend on the model.
		l, marks := s.List, s.marks()
		beside := s.Page.Elements[l.Rows[0].Element].Within&(page.Chrome|page.Related) != 0 || l.Aside
		switch own := s.keptBetween(0, s.End) - s.keptInRows(); {
		case l.Led && (s.Title.End == l.Above(s.Page)+1 || own < 30) && s.Page.Blocks[l.Above(s.Page)].Size < 30 && marks == 0 && (own < 100 || len(s.Page.Links) < plainLinks && !slices.ContainsFunc(s.Page.Blocks, isProse)):
			rating = max(rating, 0.8)
		case l.Aside && !s.Pager.Present && s.Title.First >= 0 && s.Title.End != l.Above(s.Page)+1 && s.proseAfter(s.Title.End) > 0 && len(s.Page.Links)-len(l.Rows) < plainLinks:
			rating = min(rating, 0.4)
		case !s.Pager.Present && (len(l.Rows) == 1 && (l.Dated == 0 || marks > 0) || l.Dated == 0 && l.Score < 0.6 && own > 0):
			rating = min(rating, 0.4)
		case marks > 0 && s.hasByline() && !l.Paged && (l.Dated == 0 || beside || s.Title.Rating > 0.8 && lexicon.Size(s.Title.Text) > 40):
			rating = min(rating, 0.4)
		case l.Dated >= 8 && !beside && marks == 0 && own < min(l.Size/4, 600) && (l.Paged || s.Page.Elements[l.Element].EndBlock > s.Top() && s.Page.Elements[l.Element].FirstBlock-s.Top() < 40 && (lexicon.Size(s.Title.Text) < 50 || l.Dated >= 20) && !s.hasByline()):
			rating = max(rating, 0.8)
		case l.Paged && len(l.Rows) >= 10 && s.Pager.Numbers > 0 && !beside && marks == 0 && own < l.Size && !s.hasByline():
			rating = max(rating, 0.8)
		case marks >= 2 && !l.Paged, l.Dated == 0 && !s.Pager.Present && s.Title.Rating > 0.7 && s.keptBetween(s.Top(), s.Page.Elements[l.Rows[0].Element].FirstBlock) > 300 && len(l.Rows) < 6:
			rating /= 3
		}
	}
	if s.isListed(s.Title.folded) && lexicon.Size(s.Title.Text) > 20 {
		rating -= 0.35
	}
	folder, index := s.address()
	root := folder == 0 && index || index && lexicon.Look(indexNames(), strings.TrimSuffix(path.Base(s.Page.URL), path.Ext(s.Page.URL))) == "home"
	switch {
	case root && s.Pager.Next == "" && (s.List == nil || s.List.Columns > 1 || len(s.List.Rows)*2 < len(s.Page.Links) || s.List.Dated == 0 && s.List.Rival > s.List.Score/2) &&
		(rating > 0.1 || len(s.Page.Links) > 1 && s.marks() == 0):
		return document.Home
	case rating > 0.5, root && s.Pager.Next != "":
		return document.List
	case s.List == nil && s.Pager.Next != "" && s.keptBetween(0, s.End) < 200 && s.marks() == 0:
		return document.List // its rows are not links
	}
	return document.Detail
}

// address returns how many folders deep the page is, and whether it is its folder's index. Depth is -1 when not known.
func (s *Survey) address() (depth int, index bool) {
	u, err := url.Parse(s.Page.URL)
	if err != nil || u.Host == "" {
		return -1, false
	}
	folder, file := path.Split(u.Path)
	index = u.RawQuery == "" && (file == "" || indexNames()[lexicon.Fold(strings.TrimSuffix(file, path.Ext(file)))] != "")
	return max(strings.Count(folder, "/")-1, 0), index
}

// marks counts the labelled facts around the title that only a document has.
func (s *Survey) marks() int {
	keys := map[string]bool{}
	for _, pair := range s.Pairs {
		inRow := s.List != nil && len(s.List.Rows) > 1 && s.Page.Contains(s.List.Element, s.Page.Blocks[pair.FirstBlock].Element) && !s.Page.Contains(s.List.Element, s.Page.Blocks[min(s.Top(), len(s.Page.Blocks)-1)].Element)
		if !inRow && pair.Value != "" && s.inHead(pair.FirstBlock) {
			keys[s.Names.Known(pair.Name)] = true
		}
	}
	delete(keys, "")
	return len(keys)
}

// hasByline reports whether a date follows the title that is not that of the list's first row.
func (s *Survey) hasByline() bool {
	end := s.Title.End + 3
	if row := &s.Page.Elements[s.List.Rows[0].Element]; row.EndBlock > s.Title.First {
		end = min(end, row.FirstBlock)
	}
	return s.Title.First >= 0 && s.datedBetween(s.Title.End, end)
}

func isProse(b page.Block) bool { return b.Linked == 0 && (b.Size > 100 || endsSentence(b.Text)) }

// proseAfter counts the sentences from a block on, up to the next link.
func (s *Survey) proseAfter(block int) (count int) {
	for _, b := range s.Page.Blocks[max(block, 0):min(block+200, len(s.Page.Blocks))] {
		if b.Linked > 0 {
			break
		}
		if endsSentence(b.Text) {
			count++
		}
	}
	return count
}

// inList reports whether a block lies in a row of a list that does not hold the title.
func (s *Survey) inList(block int) bool {
	if s.List == nil || len(s.List.Rows) < 2 {
		return false
	}
	first, last := &s.Page.Elements[s.List.Rows[0].Element], &s.Page.Elements[s.List.Rows[len(s.List.Rows)-1].Element]
	return first.FirstBlock <= block && block < last.EndBlock && (s.Top() < first.FirstBlock || s.Top() >= last.EndBlock)
}

func (s *Survey) keptInRows() (size int) {
	for _, row := range s.List.Rows {
		size += s.keptBetween(s.Page.Elements[row.Element].FirstBlock, s.Page.Elements[row.Element].EndBlock)
	}
	return size
}

// ListRow returns the features that tell a list from a document with a list beside it.
func (s *Survey) ListRow() model.Row {
	p, l := s.Page, s.List
	inRows, files, titles, headings := s.keptInRows(), 0, 0, 0
	for _, row := range l.Rows {
		link := p.Links[row.Link]
		titles += lexicon.Size(p.TextOf(link.Element))
		if fields.IsFile(link.Href) {
			files++
		}
		if first := p.Elements[link.Element].FirstBlock; first < len(p.Blocks) && p.Blocks[first].Heading > 0 {
			headings++
		}
	}
	longest, linked, size, run, longestRun, sentences := 0, 0, 0, 0, 0, 0
	for i := range p.Blocks {
		b := &p.Blocks[i]
		if linked, size = linked+b.Linked, size+b.Size; b.Linked*2 > b.Size {
			run = 0
		} else if s.Keep[i] {
			run += b.Size
			longest, longestRun = max(longest, b.Size), max(longestRun, run)
			if endsSentence(b.Text) {
				sentences++
			}
		}
	}
	kept, rows := s.keptBetween(0, s.End), len(l.Rows)
	first := &p.Elements[l.Rows[0].Element]
	depth, index := s.address()
	row := make(model.Row, 0, 48)
	row.Count(rows, l.Dated, kept, kept-inRows, longest, longestRun, sentences, s.marks(), first.FirstBlock-s.Top(), s.keptBetween(s.Top(), first.FirstBlock), lexicon.Size(s.Title.Text), depth,
		len(s.Declared["published"]), len(lexicon.Fold(path.Base(p.URL))))
	row.Add(float32(l.Score), float32(l.Rival/l.Score), model.Ratio(l.Dated, rows), model.Ratio(inRows, kept), model.Ratio(l.Size, len(p.Text)), model.Ratio(l.Size, kept+50), model.Ratio(titles, rows),
		model.Ratio(files, rows), model.Ratio(headings, rows), model.Ratio(linked, size), model.Ratio(longestRun, kept), model.Ratio(rows, len(p.Links)), s.Title.Rating)
	row.Count(s.facts, l.Columns, s.proseAfter(s.Title.End))
	row.Flag(l.Aside, l.Led)
	row.Add(s.rater.Repeated(s.Keep), float32(s.Pager.Numbers))
	row.Flag(l.Paged, s.Pager.Extends(p.URL), s.Pager.Present, s.Pager.Next != "", s.Pager.Numbered, index, s.Title.First >= 0, s.hasByline(),
		s.Title.First >= 0 && p.Blocks[s.Title.First].Linked > 0, first.Within&(page.Chrome|page.Related) != 0, p.FindMeta("og:type").Content == "article", p.FindMeta("articletitle").Content != "")
	return row
}
