package survey

import (
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/content"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// Extent bounds, in the page's text, the document with the files listed below it.
func (s *Survey) Extent() (from, to int) {
	const blocksAbove, blocksBelow = 3, 12
	p := s.Page
	if len(p.Blocks) == 0 {
		return 0, 0
	}
	last := len(p.Blocks) - 1
	top := min(s.Top(), s.First, last)
	bottom := min(max(s.End-1, top+1), last)
	holder := p.Common(p.Blocks[top].Element, p.Blocks[bottom].Element)
	if core := content.Core(p, s.Keep); core != 0 {
		holder = p.Common(holder, core)
	}
	end := min(max(p.Elements[holder].EndBlock, s.End+blocksBelow), len(p.Blocks))
	// A list of files runs on for as long as it likes.
	for end <= last && s.continuesLinks(end) {
		end++
	}
	return p.Blocks[max(top-blocksAbove, 0)].Start - 1, p.Blocks[end-1].Stop() + 1
}

// continuesLinks reports whether a block has a link, and is in one box with the block above it.
func (s *Survey) continuesLinks(block int) bool {
	p := s.Page
	box := p.Elements[p.Outer(block-1).Parent].Parent
	return p.Blocks[block].Linked > 0 && p.Contains(box, p.Blocks[block].Element)
}

// Pictures returns the addresses of the images that stand where the text would.
func (s *Survey) Pictures() []string {
	const maxPictures = 200
	var pictures []string
	for _, image := range s.pictureElements() {
		address := s.Page.Resolve(page.Attr(s.Page.Elements[image].Node, "src"))
		if address != "" && len(pictures) < maxPictures {
			pictures = append(pictures, address)
		}
	}
	return pictures
}

func (s *Survey) pictureElements() []int {
	p := s.Page
	from, to := s.Extent()
	if s.Title.IsShown() {
		from = p.Blocks[s.Title.First].Start
	}
	var images []int
	for _, image := range p.Images {
		e := &p.Elements[image]
		if from <= e.Start && e.Start <= to && !s.isOrnament(e) {
			images = append(images, image)
		}
	}
	return images
}

var ornamentCue = lexicon.Cue("ornament")

// isOrnament reports whether an image is an icon, a part of the site's frame, or a link to another page.
func (s *Survey) isOrnament(image *page.Element) bool {
	const minWidth = 200 // pixels
	source := page.Attr(image.Node, "src")
	if image.Hidden || image.In(page.Chrome|page.Related) || ornamentCue(source) {
		return true
	}
	width, err := strconv.Atoi(strings.TrimSuffix(page.Attr(image.Node, "width"), "px"))
	if err == nil && width < minWidth {
		return true
	}
	parent := &s.Page.Elements[image.Parent]
	return parent.Tag == atom.A && page.Attr(parent.Node, "href") != source
}
