package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/pattern"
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

var (
	asksServer = pattern.New(`\bfetch\(|XMLHttpRequest|\baxios\b|\.(?:ajax|get|getJSON|post|load)\(`)
	// makesLinks is code that writes an anchor, or puts in markup as the server sends it.
	makesLinks = pattern.New(`<a\s|\.href\s*=|['"]href['"]|\.load\(\s*['"]`)
	namesFiles = pattern.New(`(?i)attachment|download|\bfiles?\b|file_?(?:list|name|url|path)|fujian|附件|adjunt|anexo|вложени`)
)

// HasLateFiles reports whether a script asks the server for links to files, to fill an empty box in or just below the main content.
// One that does not speak of files brings comments or related articles, which are not worth a browser.
func (r *Reading) HasLateFiles() bool {
	const longestScript = 16 << 10
	box := r.contentBox()
	if box == 0 {
		return false
	}
	p := r.page
	for _, script := range p.Scripts {
		if script.FirstChild == nil || len(script.FirstChild.Data) > longestScript {
			continue
		}
		code := script.FirstChild.Data
		asksForFiles := asksServer.MatchString(code) && makesLinks.MatchString(code) && namesFiles.MatchString(code)
		if asksForFiles && r.fillsBoxNear(code, box) {
			return true
		}
	}
	return false
}

// fillsBoxNear reports whether code names an element with no links, in or just below a box.
func (r *Reading) fillsBoxNear(code string, box int) bool {
	p := r.page
	for i := box + 1; i < len(p.Elements) && p.Elements[i].FirstBlock <= p.Elements[box].EndBlock+controlsBelow; i++ {
		e := &p.Elements[i]
		isFillable := e.Tag == atom.Div || e.Tag == atom.Ul || e.Tag == atom.Ol || e.Tag == atom.Tbody || e.Tag == atom.Td || e.Tag == atom.P
		isVacant := e.Links() == 0 && e.Stop-e.Start <= captionBytes
		if !isFillable || !isVacant || e.In(page.Chrome|page.Header|page.Related) {
			continue
		}
		if namesElement(code, e) {
			return true
		}
	}
	return false
}

// namesElement reports whether code has an element's id, as a string, a selector or a variable, or a selector of its class.
func namesElement(code string, e *page.Element) bool {
	if id := page.Attr(e.Node, "id"); id != "" {
		for _, use := range []string{id + `"`, id + `'`, id + "."} {
			if strings.Contains(code, use) {
				return true
			}
		}
	}
	return slices.ContainsFunc(strings.Fields(page.Attr(e.Node, "class")), func(class string) bool {
		return strings.Contains(code, "."+class+`"`) || strings.Contains(code, "."+class+`'`)
	})
}
