package survey

import (
	"strconv"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/content"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/lexicon"
	"github.com/actalib/acta/extract/page"
)

var counterCue = lexicon.Cue("furniture")

// IsFormal reports whether the page is an official document or a small plain
// page, whose short lines are content, and not an article amid its trimmings.
func (s *Survey) IsFormal() bool {
	return len(s.Page.Links) < 40 || s.marks() >= 3 || s.Page.FindMeta("articletitle", "siteidcode").Content != "" || fields.KindOfTitle(s.Title.Text, s.Lang) != "" || publicHost().MatchString(s.Page.URL)
}

var publicHost = lexicon.Pattern("public")

// OwnPair is a pair of the page's own content or byline.
type OwnPair struct {
	fields.Pair
	// Tabled is set in the attribute table and the byline, which are not part of the text.
	Tabled bool
}

// OwnPairs picks the pairs of the main content and byline, and gives them their keys.
func (s *Survey) OwnPairs() []OwnPair {
	p := s.Page
	var own []OwnPair
	top, total := min(s.Top(), s.First), s.keptBetween(0, s.End)
	for start, end := 0, 0; start < len(s.Pairs); start = end {
		// A group is a run of pairs on neighbouring lines.
		known, marked := 0, 0
		for end = start; end < len(s.Pairs) && (end == start || s.Pairs[end].FirstBlock <= s.Pairs[end-1].EndBlock+1); end++ {
			if s.Names.Known(s.Pairs[end].Name) != "" {
				known++
			}
			if s.Pairs[end].Marked {
				marked++
			}
		}
		group := s.Pairs[start:end]
		first, last := group[0].FirstBlock, group[len(group)-1].EndBlock
		within := p.Elements[p.Blocks[first].Inner].Within
		head := last > top-12 && first < s.Top()+40 && s.keptBetween(0, first) < 250+len(s.Title.Text)
		foot := first >= s.First && s.keptBetween(last, s.End) == 0 && first < s.End+5
		inside := first >= top && first < s.End
		sheet := marked >= 2 && within&(page.Related|page.Share) == 0 && (total < 1500 || known >= 3)
		if !head && !foot && !inside && !sheet || within&(page.Sidebar|page.Related) != 0 && marked < 3 && !s.Keep[first] {
			continue
		}
		for _, pair := range group {
			b := &p.Blocks[pair.FirstBlock]
			isKnown := s.Names.Known(pair.Name) != ""
			tabled := (head && known*2 >= len(group) || known >= 3 && marked >= 3 || foot && isKnown && !s.Keep[pair.FirstBlock]) && (isKnown && (known > 1 || b.Size < 100) || pair.Marked && known > 2)
			// One line of prose may have a colon too; it takes a known name, markup or company to make a pair.
			if !isKnown && !isValue(pair, len(group), marked) {
				continue
			}
			if counterCue(pair.Name+"：") && !isKnown || counterCue(pair.Name+":") && !isKnown {
				continue
			}
			// The facts of something that the text speaks of are not the document's own.
			if head || tabled || foot || pair.Marked && len(group) > 1 || s.Names.IsOwn(pair.Name) {
				pair.Key = s.Names.Meaning(pair.Name, pair.Value)
			}
			own = append(own, OwnPair{pair, tabled && (pair.Key != "" || pair.Value == "" || known > 1)})
		}
	}
	return own
}

// isValue tells a value from a sentence or quotation that follows a colon.
func isValue(pair fields.Pair, company, marked int) bool {
	size := lexicon.Size(pair.Value)
	sentence := strings.HasSuffix(pair.Value, "。") || strings.ContainsAny(lexicon.Tail(pair.Value, 3), ".!?”\"…") && size > 40 || strings.IndexAny(pair.Value, "\"“«„「") == 0
	if pair.Marked {
		return size < 90 && !sentence && (company > 1 || size < 50) || marked >= 3 && pair.EndBlock-pair.FirstBlock > 1
	}
	return !sentence && size < 90 && (company > 1 || size < 30 && strings.ContainsAny(pair.Value, "0123456789@"))
}

// Extent bounds, in the page's text, the document with the files listed below it.
func (s *Survey) Extent() (from, to int) {
	p := s.Page
	if len(p.Blocks) == 0 {
		return 0, 0
	}
	top := min(s.Top(), s.First, len(p.Blocks)-1)
	holder := p.Common(p.Blocks[top].Element, p.Blocks[min(max(s.End-1, top+1), len(p.Blocks)-1)].Element)
	if core := content.Core(p, s.Keep); core != 0 {
		holder = p.Common(holder, core)
	}
	end := min(max(p.Elements[holder].EndBlock, s.End+12), len(p.Blocks))
	// A list of files runs on for as long as it likes.
	for end < len(p.Blocks) && p.Blocks[end].Linked > 0 && p.Contains(p.Elements[p.Elements[p.Blocks[end-1].Element].Parent].Parent, p.Blocks[end].Element) {
		end++
	}
	last := &p.Blocks[end-1]
	return p.Blocks[max(top-3, 0)].Start - 1, last.Start + len(last.Text) + 1
}

var ornament = lexicon.Cue("ornament")

// Pictures returns the images that stand where the text would.
func (s *Survey) Pictures() []string {
	p := s.Page
	from, to := s.Extent()
	if s.Title.First >= 0 {
		from = p.Blocks[s.Title.First].Start
	}
	var pictures []string
	for _, image := range p.Images {
		e := &p.Elements[image]
		source := page.Attr(e.Node, "src")
		width, err := strconv.Atoi(strings.TrimSuffix(page.Attr(e.Node, "width"), "px"))
		if e.Start < from || e.Start > to || e.Hidden || e.Within&(page.Chrome|page.Related) != 0 || err == nil && width < 200 || ornament(source) {
			continue
		}
		if parent := &p.Elements[e.Parent]; parent.Node.Data == "a" && page.Attr(parent.Node, "href") != source {
			continue
		}
		if address := p.Resolve(source); address != "" && len(pictures) < 200 {
			pictures = append(pictures, address)
		}
	}
	return pictures
}

var bylineOpening = lexicon.Pattern("byline")

// Author returns the author that the page declares, or shows in its byline.
func (s *Survey) Author() (string, document.Evidence) {
	p := s.Page
	isName := func(name string) bool {
		return len(name) > 3 && len(name) < 100 && !strings.ContainsAny(name, "/@0123456789|:") && strings.Count(name, " ") < 9 && s.Names.Meaning("author", name) != "" && !fields.SaysNone(name)
	}
	for _, meta := range s.Declared["author"] {
		if name := bylineOpening().ReplaceAllString(meta.Content, ""); isName(name) && name != s.Site {
			return name, document.Evidence{Method: fields.Method(meta), XPath: page.XPath(meta.Node), Confidence: 0.8}
		}
	}
	for i := max(s.Top()-3, 0); i < min(s.Top()+10, len(p.Blocks)); i++ {
		b := &p.Blocks[i]
		for _, run := range p.Runs[b.FirstRun:b.EndRun] {
			text := p.Text[run.Start:run.Stop]
			if b.Size > 160 || i >= s.Title.First && i < s.Title.End || p.Elements[run.Element].Within&page.Comment != 0 {
				break
			}
			name := strings.Trim(bylineOpening().ReplaceAllString(text, ""), " ,·•-–")
			introduced := len(name) < len(text)-2 && run.Start == b.Start || s.Names.Known(lexicon.Tail(p.Text[b.Start:run.Start], 5)) == "author"
			if (introduced || p.Near(run.Element, 1)&page.Author != 0) && isName(name) && s.Names.Known(name) == "" && name != strings.ToLower(name) {
				return name, s.evidence("byline", run.Element, 0.7)
			}
		}
	}
	return "", document.Evidence{}
}
