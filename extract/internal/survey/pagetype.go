package survey

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/lists"
	"github.com/actalib/acta/extract/internal/model"
	"github.com/actalib/acta/extract/internal/page"
)

// FindLists finds the page's best list and its pager, whatever the page's type.
func (s *Survey) FindLists() {
	s.Pager = lists.FindPager(s.Page)
	s.List, s.allLists = lists.Find(s.Page, s.Pager, s.Calendar)
}

// The ratings of a page as a list.
const (
	// listThreshold is the rating above which a page is a list.
	listThreshold = 0.5
	// clearList and clearDocument bound the model's rating in cases that do not depend on it.
	clearList, clearDocument = 0.8, 0.4
	// listedPenalty is for a page whose title is the headline that led to it.
	listedPenalty = 0.35
)

// PageType tells a document from a list and from a site's front page.
func (s *Survey) PageType() document.PageType {
	const headlineSize = 20
	var rating float32
	if s.List != nil {
		rating = s.correctListRating(model.List.Rate(s.ListRow()))
	}
	// A column has the name of its link in a menu too, but neither a date nor a text.
	hasText := s.keptSize() > 0 && !s.showsOnlyPager()
	hasOwnContent := s.Listed.Date != "" || hasText || s.List != nil && s.hasByline()
	if s.isListed(s.Title.folded) && lexicon.Size(s.Title.Text) > headlineSize && hasOwnContent {
		rating -= listedPenalty
	}
	hasNext := s.Pager.Next != ""
	switch {
	case s.isRoot() && hasNext:
		return document.List
	case s.isRoot() && s.isFrontPage(rating):
		return document.Home
	case rating > listThreshold, hasNext && s.hasUnlinkedRows(), s.showsOnlyPager():
		return document.List
	}
	return document.Detail
}

// isFrontPage reports whether a site's root is neither one list nor one document.
func (s *Survey) isFrontPage(rating float32) bool {
	const someList = 0.1
	if l := s.List; l != nil {
		hasRival := l.Columns > 1 || l.Dated == 0 && l.Rival > l.Score/2
		fillsPage := len(l.Rows)*2 >= len(s.Page.Links)
		if fillsPage && !hasRival {
			return false
		}
	}
	return rating > someList || len(s.Page.Links) > 1 && s.headFacts() == 0
}

var pagerWords = lexicon.Table("pager")

// showsOnlyPager reports whether a page has a pager, if one that leads nowhere, and no document.
func (s *Survey) showsOnlyPager() bool {
	const fewestWords, longestWord = 3, 24
	if s.unlinkedSize() >= documentSize || s.headFacts() > 0 || s.Listed.Date != "" {
		return false
	}
	inRow := 0
	for _, run := range s.Page.Runs {
		text := s.Page.TextOfRun(run)
		switch {
		case len(text) <= longestWord && lexicon.Look(pagerWords(), text) != "":
			inRow++
		case len(text) > len("[10]"):
			inRow = 0
		}
		if inRow == fewestWords {
			return true
		}
	}
	return false
}

// unlinkedSize returns the size of the content without its links.
func (s *Survey) unlinkedSize() (size int) {
	for i := s.First; i < s.End; i++ {
		if s.Keep[i] {
			size += s.Page.Blocks[i].Size - s.Page.Blocks[i].Linked
		}
	}
	return size
}

// documentSize is that of the shortest text that makes a document of a page with a pager.
const documentSize = 200

// hasUnlinkedRows reports whether a page with a pager has neither a list of links nor a document.
func (s *Survey) hasUnlinkedRows() bool {
	return s.List == nil && s.keptSize() < documentSize && s.headFacts() == 0
}

// listCase is a page with a list, as the rules for its type see it.
type listCase struct {
	*Survey
	// headFacts counts the labelled facts around the title.
	headFacts int
	// ownText is the size of the content outside the list's rows.
	ownText int
	// beside is set when the list is in the site's frame or a sidebar.
	beside bool
}

// correctListRating settles the clear cases, in which the model has no say.
func (s *Survey) correctListRating(rating float32) float32 {
	c := listCase{
		Survey:    s,
		headFacts: s.headFacts(),
		ownText:   s.keptSize() - s.keptInRows(),
		beside:    s.List.Aside || s.firstRow().In(page.Chrome|page.Related) || s.listIsInMenu(),
	}
	switch {
	case c.isHeadedList(), c.isLastPage(), c.isDeclaredArchive():
		return max(rating, clearList)
	case c.isTextBesideSidebar(), c.hasOnlyStrayLinks(), c.isSignedArticle(), c.isDatedText(), c.isTextWithCitations():
		return min(rating, clearDocument)
	case c.isDatedColumn(), c.isPagedColumn():
		return max(rating, clearList)
	case c.isLikelyDocument():
		return rating / 3
	}
	return rating
}

// listIsInMenu reports whether the list is in a menu that the title is not. That holds even when the menu is most of the page.
func (s *Survey) listIsInMenu() bool {
	p := s.Page
	for element := s.List.Element; s.Title.IsShown() && !p.Contains(element, s.topElement()); element = p.Elements[element].Parent {
		if p.Elements[element].Hints&page.Menu != 0 {
			return true
		}
	}
	return false
}

// isHeadedList reports whether the rows follow the page's short heading, with next to no text beside them.
func (c listCase) isHeadedList() bool {
	const headingSize, noText, littleText = 30, 30, 100
	if !c.List.Led || c.headFacts > 0 || c.Page.Blocks[c.List.Above(c.Page)].Size >= headingSize {
		return false
	}
	if !c.titleHeadsList() && c.ownText >= noText {
		return false
	}
	return c.ownText < littleText || c.isPlain() && !slices.ContainsFunc(c.Page.Blocks, isProse)
}

// isLastPage reports whether the page has only dated rows, however few, and their pager.
func (c listCase) isLastPage() bool {
	const littleText = 100
	l := c.List
	saysLittleElse := c.headFacts == 0 && c.ownText < littleText && !c.hasByline()
	return l.Paged && l.Dated == len(l.Rows) && !c.beside && saysLittleElse
}

var archiveClasses = lexicon.Words("archive")

// isDeclaredArchive reports whether the site's software marks the page as a list of posts, and it has some.
func (c listCase) isDeclaredArchive() bool {
	body := slices.IndexFunc(c.Page.Elements, func(e page.Element) bool { return e.Tag == atom.Body })
	if body < 0 || c.beside {
		return false
	}
	classes := strings.Fields(c.Page.Elements[body].Class)
	return slices.ContainsFunc(archiveClasses(), func(class string) bool { return slices.Contains(classes, class) })
}

// isTextBesideSidebar reports whether a plain page has a title and sentences, and its list is a sidebar's.
func (c listCase) isTextBesideSidebar() bool {
	if !c.List.Aside || c.Pager.Present || !c.Title.IsShown() || c.titleHeadsList() {
		return false
	}
	otherLinks := len(c.Page.Links) - len(c.List.Rows)
	return otherLinks < plainLinks && c.proseAfter(c.Title.End) > 0
}

// hasOnlyStrayLinks reports whether the list is one link, or a few weak ones beside some text.
func (c listCase) hasOnlyStrayLinks() bool {
	const weakScore = 0.6
	l := c.List
	isOneLink := len(l.Rows) == 1 && (l.Dated == 0 || c.headFacts > 0)
	isWeak := l.Dated == 0 && l.Score < weakScore && c.ownText > 0
	return !c.Pager.Present && (isOneLink || isWeak)
}

// isSignedArticle reports whether the title has a byline, and the list cannot rival it.
func (c listCase) isSignedArticle() bool {
	const sureTitle, headlineSize = 0.8, 40
	if c.headFacts == 0 || c.List.Paged || !c.hasByline() {
		return false
	}
	isHeadline := c.Title.Rating > sureTitle && lexicon.Size(c.Title.Text) > headlineSize
	return c.List.Dated == 0 || c.beside || isHeadline
}

// isDatedText reports whether the title has a dateline of its own, and the list stands aside or past the text.
func (c listCase) isDatedText() bool {
	if c.List.Paged || !c.hasByline() {
		return false
	}
	isDateline, _ := c.isDateline(c.Title.End)
	p := c.Page
	head := p.Common(c.topElement(), p.Blocks[c.Title.End].Element)
	isOutside := !p.Contains(head, c.List.Element)
	isAbove := c.List.Dated == 0 && p.Elements[c.List.Element].EndBlock <= c.Title.First
	followsText := (c.List.Dated == 0 || isOutside) && c.proseAfter(c.Title.End) > 0
	areAttachments := c.List.Dated == 0 && c.countRows().files == len(c.List.Rows)
	standsApart := c.beside || isAbove || followsText || isOutside && c.showsPicture(head)
	return isDateline && (standsApart || areAttachments)
}

// showsPicture reports whether an element has, below the title, a picture that may stand for a text.
func (s *Survey) showsPicture(element int) bool {
	p := s.Page
	return slices.ContainsFunc(p.Images, func(image int) bool {
		e := &p.Elements[image]
		return p.Contains(element, image) && e.Start > p.Blocks[s.Title.First].Start && !s.isOrnament(e)
	})
}

// isTextWithCitations reports whether the links stand within the sentences of a long text, as a law's references do.
func (c listCase) isTextWithCitations() bool {
	const longText, sentenceSize = 3000, 60
	if c.List.Paged || c.ownText < longText {
		return false
	}
	inSentences := 0
	for _, row := range c.List.Rows {
		anchor := &c.Page.Elements[c.Page.Links[row.Link].Element]
		line := &c.Page.Blocks[min(anchor.FirstBlock, len(c.Page.Blocks)-1)]
		if line.Size-line.Linked > sentenceSize/2 && anchor.Start > line.Start+sentenceSize/4 {
			inSentences++
		}
	}
	return inSentences*4 > len(c.List.Rows)*3
}

// isDatedColumn reports whether many dated rows make up the page, with a pager or right under a column's name.
func (c listCase) isDatedColumn() bool {
	const manyRows, veryManyRows, introductionSize, columnNameSize = 8, 20, 600, 50
	l := c.List
	if l.Dated < manyRows || c.beside || c.headFacts > 0 || c.ownText >= min(l.Size/4, introductionSize) {
		return false
	}
	if l.Paged {
		return true
	}
	e := &c.Page.Elements[l.Element]
	underTitle := e.EndBlock > c.Top() && e.FirstBlock-c.Top() < headBlocks
	titleNamesColumn := lexicon.Size(c.Title.Text) < columnNameSize || l.Dated >= veryManyRows
	return underTitle && titleNamesColumn && !c.hasByline()
}

// isPagedColumn reports whether a full page of rows, with a numbered pager, outweighs the text.
func (c listCase) isPagedColumn() bool {
	const fullPage = 10
	l := c.List
	if !l.Paged || c.Pager.Numbers == 0 || len(l.Rows) < fullPage {
		return false
	}
	hasDocumentMarks := c.headFacts > 0 || c.hasByline()
	return !hasDocumentMarks && !c.beside && c.ownText < l.Size
}

// isLikelyDocument reports whether the page has a document's facts, or a text above a few undated links.
func (c listCase) isLikelyDocument() bool {
	const severalFacts, fewRows, sureTitle, textSize = 2, 6, 0.7, 300
	l := c.List
	if c.headFacts >= severalFacts && !l.Paged {
		return true
	}
	fewLinks := l.Dated == 0 && len(l.Rows) < fewRows && !c.Pager.Present
	return fewLinks && c.Title.Rating > sureTitle && c.keptBetween(c.Top(), c.firstRow().FirstBlock) > textSize
}

var indexNames = lexicon.Table("index")

// address returns how many folders deep the page is, and whether it is its folder's index. Depth is -1 when not known.
func (s *Survey) address() (depth int, isIndex bool) {
	u, err := url.Parse(s.Page.URL)
	if err != nil || u.Host == "" {
		return -1, false
	}
	folder, file := path.Split(u.Path)
	isIndex = u.RawQuery == "" && (file == "" || indexNames()[lexicon.Fold(withoutExtension(file))] != "")
	return max(strings.Count(folder, "/")-1, 0), isIndex
}

// isRoot reports whether the page has the address of a site's front page.
func (s *Survey) isRoot() bool {
	depth, isIndex := s.address()
	name := withoutExtension(path.Base(s.Page.URL))
	return isIndex && (depth == 0 || lexicon.Look(indexNames(), name) == "home")
}

func withoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// headFacts counts the kinds of labelled facts around the title, which only a document has.
func (s *Survey) headFacts() int {
	keys := map[string]bool{}
	for _, pair := range s.Pairs {
		if pair.Value != "" && s.inHead(pair.FirstBlock) && !s.describesRow(pair.FirstBlock) {
			keys[s.keyOf(pair)] = true
		}
	}
	delete(keys, "")
	return len(keys)
}

// describesRow reports whether a block is within the list's element, and the title is not.
func (s *Survey) describesRow(block int) bool {
	if s.List == nil || len(s.List.Rows) < 2 {
		return false
	}
	p := s.Page
	return p.Contains(s.List.Element, p.Blocks[block].Element) && !p.Contains(s.List.Element, s.topElement())
}

func (s *Survey) firstRow() *page.Element { return &s.Page.Elements[s.List.Rows[0].Element] }

// titleHeadsList reports whether the list's rows come straight after the title.
func (s *Survey) titleHeadsList() bool { return s.Title.End == s.firstRow().FirstBlock }

// hasByline reports whether a date follows the title that is not that of the list's first row.
func (s *Survey) hasByline() bool {
	const reach = 3
	if !s.Title.IsShown() {
		return false
	}
	end := s.Title.End + reach
	if row := s.firstRow(); row.EndBlock > s.Title.First {
		end = min(end, row.FirstBlock)
	}
	return s.datedBetween(s.Title.End, end)
}

func isProse(b page.Block) bool {
	const paragraphSize = 100
	return b.Linked == 0 && (b.Size > paragraphSize || lexicon.EndsSentence(b.Text))
}

// proseAfter counts the sentences from a block on, up to the next link.
func (s *Survey) proseAfter(block int) (count int) {
	const reach = 200
	for _, b := range s.blocksBetween(block, block+reach) {
		if b.Linked > 0 {
			break
		}
		if lexicon.EndsSentence(b.Text) {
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
	first, end := s.List.Blocks(s.Page)
	holdsTitle := first <= s.Top() && s.Top() < end
	return first <= block && block < end && !holdsTitle
}

func (s *Survey) keptInRows() (size int) {
	for _, row := range s.List.Rows {
		e := &s.Page.Elements[row.Element]
		size += s.keptBetween(e.FirstBlock, e.EndBlock)
	}
	return size
}
