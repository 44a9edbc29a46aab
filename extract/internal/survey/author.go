package survey

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

var (
	authorAddressCue = lexicon.Cue("address.author")
	designCue        = lexicon.Cue("design")
	pictureCue       = lexicon.Cue("credit")
)

// The sizes of a block that holds just a name, a byline, and a byline with a short biography.
const nameLineSize, bylineSize, maxBylineSize = 40, 160, 250

// Author returns the author that the page declares, or shows around the title
// or below the text. A person's full name goes before an account or a body.
func (s *Survey) Author() (string, document.Evidence) {
	declared := s.declaredAuthor()
	if !s.isPerson(declared.Content) {
		shown := s.shownAuthor()
		isBetter := declared.Content == "" || shown.sure || s.isPerson(shown.name)
		if shown.name != "" && isBetter {
			return shown.name, s.evidence("byline", shown.element, 0.7)
		}
	}
	return declared.Content, document.Evidence{Method: fields.Method(declared), XPath: page.XPath(declared.Node), Confidence: 0.8}
}

func (s *Survey) declaredAuthor() (best page.Meta) {
	for _, meta := range s.Declared["author"] {
		name := s.AuthorIn(meta.Content)
		if name == "" || s.isSiteAccount(name) || designCue(meta.Content) {
			continue
		}
		isFirstPerson := s.isPerson(name) && !s.isPerson(best.Content)
		replacesSite := s.namesSite(best.Content) && !s.namesSite(name)
		hasTagForEach := meta.Name == best.Name && meta.Name != "author"
		switch {
		case best.Content == "", isFirstPerson, replacesSite:
			best = meta
			best.Content = name
		case hasTagForEach && s.isPerson(name) && !strings.Contains(best.Content, name):
			best.Content += "; " + name
		}
	}
	return best
}

// isSiteAccount reports whether a name is just the site's name or address.
func (s *Survey) isSiteAccount(name string) bool {
	isOneWord := !strings.Contains(name, " ")
	return name == s.Site || strings.Contains(name, "www.") || isOneWord && s.namesSite(name)
}

// byline is a name that a page shows.
type byline struct {
	name    string
	element int
	// sure is set when words or a link, and not only a class, say that it is the author's.
	sure bool
}

// shownAuthor looks around the title, then below the text, then within it.
func (s *Survey) shownAuthor() byline {
	endOfHead := min(max(s.First+2, s.Top()+10), s.Top()+14)
	best := s.bestByline(byline{}, s.Top()-3, endOfHead)
	if best.name == "" || s.namesSite(best.name) {
		best = s.bestByline(best, s.End-2, s.End+8)
	}
	if best.name == "" || s.namesSite(best.name) {
		if reporter := s.reporter(); reporter.name != "" {
			return reporter
		}
	}
	return best
}

// bestByline returns a better byline from one block up to another, or else best.
func (s *Survey) bestByline(best byline, from, to int) byline {
	for i := max(from, 0); i < min(to, len(s.Page.Blocks)); i++ {
		found := s.bylineIn(i)
		if found.name == "" {
			continue
		}
		isSurer := found.sure && !best.sure
		replacesSite := s.namesSite(best.name) && !s.namesSite(found.name)
		if best.name == "" || isSurer || replacesSite {
			best = found
		}
	}
	return best
}

// bylineIn returns the name in a block that "by", a link or a class marks as the author's.
func (s *Survey) bylineIn(block int) (found byline) {
	p := s.Page
	b := &p.Blocks[block]
	isAside := p.Inner(block).In(page.Comment | page.Related | page.Caption | page.Menu)
	if b.Size > maxBylineSize || s.Title.covers(block) || isAside {
		return byline{}
	}
	if name := s.introduced(block); name != "" {
		return byline{name, b.Inner, true}
	}
	for _, run := range p.Runs[b.FirstRun:b.EndRun] {
		linked := s.linksAuthor(run)
		if !linked && !s.isMarkedAuthor(block, run) {
			continue
		}
		name := s.AuthorIn(p.TextOfRun(run))
		isCommonWord := !linked && isLowerCase(name) && !s.isPerson(name)
		if name == "" || isPhrase(name) || isCommonWord {
			continue
		}
		isCoauthor := linked && found.sure && s.isPerson(name)
		if found.name == "" {
			found = byline{name, run.Element, linked}
		} else if isCoauthor && !strings.Contains(found.name, name) {
			found.name += "; " + name
		}
	}
	return found
}

// linksAuthor reports whether a run is a link to an author's page.
func (s *Survey) linksAuthor(run page.Run) bool {
	e := &s.Page.Elements[run.Element]
	if parent := &s.Page.Elements[e.Parent]; e.Tag != atom.A && parent.Tag == atom.A {
		e = parent
	}
	return strings.Contains(page.Attr(e.Node, "rel"), "author") || authorAddressCue(page.Attr(e.Node, "href"))
}

// isMarkedAuthor reports whether a class calls a run the author. The further out the class, the more the run must look like a name.
func (s *Survey) isMarkedAuthor(block int, run page.Run) bool {
	p := s.Page
	b := &p.Blocks[block]
	reach := 0
	if block < s.End {
		reach = 1
	}
	isMarked := b.Size < bylineSize && p.Hinted(run.Element, reach, page.Author)
	isInAuthorBox := b.Size < nameLineSize && p.Hinted(run.Element, 3, page.Author) && s.isPerson(p.TextOfRun(run))
	return (isMarked || isInAuthorBox) && !pictureCue(p.Text[b.Start:run.Stop])
}

// introduced returns the names after a "by" that opens a block, or follows its date or a verb such as "posted".
func (s *Survey) introduced(block int) string {
	blocks := s.Page.Blocks
	text := blocks[block].Text
	if roleInByline(text) == "label" && block+1 < len(blocks) {
		if name := s.AuthorIn(blocks[block+1].Text); s.isPerson(name) {
			return name
		}
	}
	next, previous := 0, ""
	for word := range strings.SplitSeq(text, " ") {
		before := text[:next]
		opensPhrase := lexicon.Fold(previous) == "" || lexicon.HasDigit(previous) || roleInByline(previous) == "verb"
		next += len(word) + len(" ")
		previous = word
		if !opensPhrase || !meansBy(word) || next >= len(text) {
			continue
		}
		if pictureCue(before) || designCue(before) { // a credit for something else than the text
			continue
		}
		if name := s.nameAfterBy(block, before, next); name != "" {
			return name
		}
	}
	return ""
}

// nameAfterBy returns the name at an offset of a block, if the block reads as a byline.
func (s *Survey) nameAfterBy(block int, before string, offset int) string {
	const longestBefore, longestAfter = 20, 30 // bytes
	b := &s.Page.Blocks[block]
	rest := b.Text[offset:]
	names, hasOwnElement := s.namesAt(b, b.Start+offset)
	name := s.AuthorIn(names)
	if name == "" || isPhrase(name) {
		return ""
	}
	// In running text "by" has other uses, so there the line must be a name and little else.
	isPerson := s.isPerson(name)
	if isPerson && len(before) < longestBefore && len(rest) < len(name)+longestAfter {
		return name
	}
	outsideText := !s.Keep[block] && b.Size < bylineSize
	if !outsideText && !s.Page.Hinted(b.Inner, 2, page.Byline|page.Author|page.Date) {
		return ""
	}
	// A name with an element of its own may be an account's, in lower case.
	isProperName := !isLowerCase(name) && (before != "" || name == rest)
	if hasOwnElement || isPerson || isProperName {
		return name
	}
	return ""
}

// namesAt returns a block's text from an offset to the end of its element, and on
// over those that a comma or "and" joins to it. Own is set when the element starts there.
func (s *Survey) namesAt(b *page.Block, start int) (names string, own bool) {
	p := s.Page
	joins := func(word string) bool { return strings.HasSuffix(word, ",") || isJoint(word) }
	for _, run := range p.RunsIn(start, b.Stop()) {
		lastWord := names[strings.LastIndexByte(names, ' ')+1:]
		nextWord, _, _ := strings.Cut(p.TextOfRun(run), " ")
		if names != "" && !joins(lastWord) && !joins(nextWord) {
			break
		}
		names = p.Text[start:run.Stop]
		own = own || run.Start == start
	}
	return names, own
}

// reporter returns the name that Chinese news gives in brackets, at the start or the end of its text.
func (s *Survey) reporter() byline {
	if s.Lang != "zh" {
		return byline{}
	}
	for _, block := range [...]int{s.First, s.First + 1, s.End - 2, s.End - 1} {
		if block < 0 || block >= len(s.Keep) || !s.Keep[block] {
			continue
		}
		b := &s.Page.Blocks[block]
		for _, part := range [...]string{lexicon.Head(b.Text, 150), lexicon.Tail(b.Text, 90)} {
			if name := reporterIn(part); name != "" {
				return byline{name, b.Inner, true}
			}
		}
	}
	return byline{}
}
