package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// This file finds what a page's main content holds that its plain text does not show.

// Figure is a picture in the main content.
type Figure struct {
	// Source is its address, or the data that the page holds in the place of one.
	Source string
	// IsAnnounced is set when the text before it ends in a colon, and so goes on in the picture.
	IsAnnounced bool
}

// contentBox returns the smallest element around the lines of the main content, or 0.
func (r *Reading) contentBox() int {
	first := slices.Index(r.keep, true)
	if r.page == nil || first < 0 {
		return 0
	}
	last := len(r.keep) - 1
	for !r.keep[last] {
		last--
	}
	p := r.page
	box := p.Common(p.Blocks[first].Element, p.Blocks[last].Element)
	if p.Elements[box].Tag == atom.P {
		return p.Elements[box].Parent
	}
	return box
}

var ornamentCue = lexicon.Cue("ornament")

// Figures returns the pictures of the main content, without icons and logos.
func (r *Reading) Figures() []Figure {
	const minWidth = 200 // pixels
	box := r.contentBox()
	if box == 0 {
		return nil
	}
	p := r.page
	var figures []Figure
	for _, image := range p.Images {
		e := &p.Elements[image]
		if !p.Contains(box, image) || isOutOfContent(e) || e.In(page.Related) {
			continue
		}
		// A picture that is loaded late has a placeholder in src.
		source := cmp.Or(page.Attr(e.Node, "data-src"), page.Attr(e.Node, "data-original"), page.Attr(e.Node, "src"))
		address := p.Resolve(source)
		width, err := strconv.Atoi(strings.TrimSuffix(page.Attr(e.Node, "width"), "px"))
		isSmall := err == nil && width < minWidth
		if source == "" || isSmall || address != "" && ornamentCue(source) {
			continue
		}
		before := strings.TrimSpace(p.Text[:e.Start])
		isAnnounced := strings.HasSuffix(before, ":") || strings.HasSuffix(before, "：")
		figures = append(figures, Figure{Source: cmp.Or(address, source), IsAnnounced: isAnnounced})
	}
	return figures
}

// Struck returns the passages of the main content that are struck out. Its text has them as ordinary words.
func (r *Reading) Struck() []string {
	box := r.contentBox()
	if box == 0 {
		return nil
	}
	p := r.page
	var passages []string
	for i := box; i < p.Elements[box].End; i++ {
		e := &p.Elements[i]
		isStruck := e.Tag == atom.Del || e.Tag == atom.S || e.Tag == atom.Strike || strings.Contains(page.Attr(e.Node, "style"), "line-through")
		if !isStruck || e.Hidden {
			continue
		}
		if text := p.TextOf(i); text != "" {
			passages = append(passages, text)
		}
		i = e.End - 1
	}
	return passages
}
