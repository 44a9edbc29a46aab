package survey

import (
	"strconv"
	"strings"

	"github.com/actalib/acta/extract/internal/content"
	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// plainLinks is the number of links below which a page is small and plain.
const plainLinks = 40

// isFormal reports whether the page is an official document or a small plain
// page, whose short lines are content, and not an article amid its trimmings.
func (s *Survey) isFormal() bool {
	return len(s.Page.Links) < plainLinks || s.marks() >= 3 || s.Page.FindMeta("articletitle", "siteidcode").Content != "" || s.Page.HostEndsIn(publicDomains()) || s.Lang != "en" && fields.KindOfTitle(s.Title.Text, s.Lang) != ""
}

var publicDomains = lexicon.Words("public")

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
