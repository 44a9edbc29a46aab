package survey

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// Author returns the author that the page declares, or shows around the title
// or below the text. A person's full name goes before an account or a body.
func (s *Survey) Author() (string, document.Evidence) {
	declared := s.declaredAuthor()
	if !s.isPerson(declared.Content) {
		if shown := s.shownAuthor(); shown.name != "" && (declared.Content == "" || shown.sure || s.isPerson(shown.name)) {
			return shown.name, s.evidence("byline", shown.element, 0.7)
		}
	}
	return declared.Content, document.Evidence{Method: fields.Method(declared), XPath: page.XPath(declared.Node), Confidence: 0.8}
}

func (s *Survey) declaredAuthor() (best page.Meta) {
	for _, meta := range s.Declared["author"] {
		name := s.AuthorIn(meta.Content)
		switch {
		case name == "" || name == s.Site || designCue(meta.Content) || s.namesSite(name) && (!strings.Contains(name, " ") || strings.Contains(name, "www.")):
		case best.Content == "" || !s.isPerson(best.Content) && s.isPerson(name) || s.namesSite(best.Content) && !s.namesSite(name):
			best, best.Content = meta, name
		case meta.Name == best.Name && meta.Name != "author" && s.isPerson(name) && !strings.Contains(best.Content, name):
			best.Content += "; " + name // a tag for each
		}
	}
	return best
}

// byline is a name that a page shows.
type byline struct {
	name    string
	element int
	// sure is set when words or a link, and not only a class, say that it is the author's.
	sure bool
}

func (s *Survey) shownAuthor() (best byline) {
	blocks := s.Page.Blocks
	for _, zone := range [...][2]int{{s.Top() - 3, min(s.Top()+14, max(s.First+2, s.Top()+10))}, {s.End - 2, s.End + 8}} {
		for i := max(zone[0], 0); i < min(zone[1], len(blocks)); i++ {
			found := s.bylineIn(i)
			if found.name != "" && (best.name == "" || !best.sure && found.sure || s.namesSite(best.name) && !s.namesSite(found.name)) {
				best = found
			}
		}
		if best.name != "" && !s.namesSite(best.name) {
			return best
		}
	}
	if reporter := s.reporter(); reporter.name != "" {
		return reporter
	}
	return best
}

var (
	authorAddress = lexicon.Cue("address.author")
	designCue     = lexicon.Cue("design")
	pictureCue    = lexicon.Cue("credit")
)

// bylineIn returns the name in a block that "by", a link or a class marks as the author's.
func (s *Survey) bylineIn(block int) (found byline) {
	p := s.Page
	b := &p.Blocks[block]
	if b.Size > 250 || block >= s.Title.First && block < s.Title.End || p.Elements[b.Inner].Within&(page.Comment|page.Related|page.Caption|page.Menu) != 0 {
		return byline{}
	}
	if name := s.introduced(block); name != "" {
		return byline{name, b.Inner, true}
	}
	for _, run := range p.Runs[b.FirstRun:b.EndRun] {
		e := &p.Elements[run.Element]
		if e.Tag != atom.A && p.Elements[e.Parent].Tag == atom.A {
			e = &p.Elements[e.Parent]
		}
		linked := strings.Contains(page.Attr(e.Node, "rel"), "author") || authorAddress(page.Attr(e.Node, "href"))
		marked := p.Near(run.Element, 1)&page.Author != 0 && b.Size < 160 && (block < s.End || p.Near(run.Element, 0)&page.Author != 0) ||
			p.Near(run.Element, 3)&page.Author != 0 && b.Size < 40 && s.isPerson(p.Text[run.Start:run.Stop])
		if !linked && !marked || pictureCue(p.Text[b.Start:run.Stop]) && !linked {
			continue
		}
		switch name := s.AuthorIn(p.Text[run.Start:run.Stop]); {
		case name == "" || isPhrase(name) || !linked && name == strings.ToLower(name) && !s.isPerson(name):
		case found.name == "":
			found = byline{name, run.Element, linked}
		case linked && found.sure && s.isPerson(name) && !strings.Contains(found.name, name):
			found.name += "; " + name
		}
	}
	return found
}

// introduced returns the names after a "by" that opens a block, or follows its date or a verb such as "posted".
func (s *Survey) introduced(block int) string {
	p := s.Page
	b := &p.Blocks[block]
	if lexicon.Look(bylineWords(), b.Text) == "label" && block+1 < len(p.Blocks) && s.isPerson(s.AuthorIn(p.Blocks[block+1].Text)) {
		return s.AuthorIn(p.Blocks[block+1].Text)
	}
	hinted := p.Near(b.Inner, 2)&(page.Byline|page.Author|page.Date) != 0
	at, previous := 0, ""
	for word := range strings.SplitSeq(b.Text, " ") {
		before := b.Text[:at]
		opens := lexicon.Fold(previous) == "" || strings.ContainsAny(previous, "0123456789") || lexicon.Look(bylineWords(), previous) == "verb"
		at, previous = at+len(word)+1, word
		if meaning := lexicon.Look(bylineWords(), word); meaning != "by" && meaning != "label" || !opens || at >= len(b.Text) || pictureCue(before) || designCue(before) {
			continue
		}
		// A name with an element of its own may be an account's, in lower case.
		rest := b.Text[at:]
		names, own := s.namesAt(b, b.Start+at)
		name := s.AuthorIn(names)
		// In running text "by" has other uses, so there the line must be a name and little else.
		alone := s.isPerson(name) && len(before) < 20 && len(rest) < len(name)+30
		if name != "" && !isPhrase(name) && (alone || (hinted || !s.Keep[block] && b.Size < 160) && (own || s.isPerson(name) || before != "" && name != strings.ToLower(name) || name == rest && name != strings.ToLower(name))) {
			return name
		}
	}
	return ""
}

// namesAt returns a block's text from an offset to the end of its element, and on
// over those that a comma or "and" joins to it. Own is set when the element starts there.
func (s *Survey) namesAt(b *page.Block, start int) (names string, own bool) {
	p := s.Page
	runs := p.RunsIn(start, b.Start+len(b.Text))
	joins := func(word string) bool { return strings.HasSuffix(word, ",") || isLink(word) }
	for _, run := range runs {
		next, _, _ := strings.Cut(p.Text[run.Start:run.Stop], " ")
		if names != "" && !joins(next) && !joins(names[strings.LastIndexByte(names, ' ')+1:]) {
			break
		}
		names, own = p.Text[start:run.Stop], own || run.Start == start
	}
	return names, own
}

// reporter returns the name that Chinese news gives in brackets, at the start or the end of its text.
func (s *Survey) reporter() byline {
	for _, block := range [...]int{s.First, s.First + 1, s.End - 2, s.End - 1} {
		if s.Lang != "zh" || block < 0 || block >= len(s.Keep) || !s.Keep[block] {
			continue
		}
		b := &s.Page.Blocks[block]
		for _, part := range [...]string{lexicon.Head(b.Text, 150), lexicon.Tail(b.Text, 90)} {
			if name := signedIn(part); name != "" {
				return byline{name, b.Inner, true}
			}
		}
	}
	return byline{}
}
