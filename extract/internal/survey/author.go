package survey

import (
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/lexicon"
	"github.com/actalib/acta/extract/page"
)

var bylineOpenings = lexicon.Words("byline")

// withoutBy cuts "by" and its like from the start of a text.
func withoutBy(text string) string {
	for _, opening := range bylineOpenings() {
		if n := len(opening); len(text) >= n && (len(text) == n || text[n] == ' ') && strings.EqualFold(text[:n], opening) {
			return strings.TrimSpace(text[n:])
		}
	}
	return text
}

// TrimAuthor cuts from a name what follows it in a byline: a date, a handle or the site's name.
func (s *Survey) TrimAuthor(name string) string {
	name = withoutBy(name)
	if dates := s.Calendar.Find(name); len(dates) > 0 {
		name = name[:dates[0].Start]
	}
	if at := strings.IndexAny(name, "@|•·0123456789"); at > 3 {
		name = name[:at]
	}
	name = strings.Trim(name, " ,:/·•-–—(")
	if at := strings.LastIndexByte(name, ' '); at > 0 && lexicon.Look(datelineWords(), name[at:]) != "" && name[at+1] >= 'a' {
		name = strings.TrimRight(name[:at], " ,")
	}
	if person, rest, _ := strings.Cut(name, ", "); rest != "" && s.namesSite(rest) {
		return person
	}
	return name
}

// namesSite reports whether a name is the site's own, and no person's.
func (s *Survey) namesSite(name string) bool {
	folded, site := lexicon.Fold(name), lexicon.Fold(s.Site)
	return folded == site || len(site) > 3 && strings.Contains(folded, site) || s.Page.HostEndsIn([]string{folded + "."}) || strings.Contains(lexicon.Head(s.Page.URL, 40), folded+".")
}

// Author returns the author that the page declares, or shows around the title or below the text.
func (s *Survey) Author() (string, document.Evidence) {
	declared := page.Meta{}
	for _, meta := range s.Declared["author"] {
		if meta.Content = s.TrimAuthor(meta.Content); s.isName(meta.Content) && meta.Content != s.Site && (declared.Content == "" || s.isVague(declared.Content) && !s.isVague(meta.Content)) {
			declared = meta
		}
	}
	if declared.Content == "" || s.isVague(declared.Content) {
		for _, blocks := range [...][2]int{{s.Top() - 3, min(s.Top()+12, max(s.First+2, s.Top()+10))}, {s.End - 1, s.End + 8}} {
			for i := max(blocks[0], 0); i < min(blocks[1], len(s.Page.Blocks)); i++ {
				if name, element := s.authorIn(i); name != "" {
					return name, s.evidence("byline", element, 0.7)
				}
			}
		}
	}
	return declared.Content, document.Evidence{Method: fields.Method(declared), XPath: page.XPath(declared.Node), Confidence: 0.8}
}

// isVague reports whether a declared author may be an account or the publisher, so that a byline is better.
func (s *Survey) isVague(name string) bool {
	return !strings.Contains(name, " ") && lexicon.Size(name) == len([]rune(name)) || s.namesSite(name)
}

var buttonWords = lexicon.Table("button")

func (s *Survey) isName(name string) bool {
	return len(name) > 2 && len(name) < 100 && !strings.ContainsAny(name, "/@0123456789|:?!") && strings.Count(name, " ") < 9 &&
		s.Names.Known(name) == "" && !fields.SaysNone(name) && lexicon.Look(buttonWords(), name) == "" && lexicon.Fold(name) != ""
}

// authorIn returns the name in a block that "by", a class or a link marks as the author's.
func (s *Survey) authorIn(block int) (name string, element int) {
	p := s.Page
	b := &p.Blocks[block]
	if b.Size > 250 || block >= s.Title.First && block < s.Title.End || p.Elements[b.Inner].Within&(page.Comment|page.Related) != 0 {
		return "", 0
	}
	for _, run := range p.Runs[b.FirstRun:b.EndRun] {
		text, e := p.Text[run.Start:run.Stop], &p.Elements[run.Element]
		before := strings.Fields(p.Text[b.Start:run.Start])
		introduced := run.Start == b.Start && withoutBy(text) != text && !s.Keep[block] || len(before) > 0 && b.Size < 160 && !s.Keep[block] && s.Names.Known(before[len(before)-1]) == "author"
		linked := strings.Contains(page.Attr(e.Node, "rel"), "author") || authorAddress(page.Attr(e.Node, "href"))
		marked := p.Near(run.Element, 1)&page.Author != 0 && b.Size < 160 && (block < s.End || p.Near(run.Element, 0)&page.Author != 0)
		if !linked && !introduced && !marked {
			continue
		}
		if name = s.TrimAuthor(text); s.isName(name) && (linked || name != strings.ToLower(name)) {
			return name, run.Element
		}
	}
	return "", 0
}

var authorAddress = lexicon.Cue("address.author")
