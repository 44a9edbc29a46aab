// Package content tells a page's main content from the frame around it, and
// writes it as text or Markdown.
package content

import "github.com/actalib/acta/extract/page"

// Select marks the blocks of the main content. Headline is the block that most
// likely holds the title, or -1.
func Select(p *page.Page, headline int) []bool {
	keep := make([]bool, len(p.Blocks))
	root := &p.Elements[densest(p)]
	for i := root.FirstBlock; i < root.EndBlock; i++ {
		b := &p.Blocks[i]
		e := &p.Elements[b.Inner]
		keep[i] = !e.Hidden && e.Within&^root.Within&page.Chrome == 0 && b.Linked*10 < b.Size*8 && (i > headline || headline >= root.EndBlock)
	}
	return keep
}

// densest returns the element in which prose most outweighs links and chrome.
func densest(p *page.Page) int {
	sums := make([]int, len(p.Blocks)+1)
	for i := range p.Blocks {
		b := &p.Blocks[i]
		worth := b.Size - 2*b.Linked - 12
		if e := &p.Elements[b.Inner]; e.Hidden || e.Within&(page.Footer|page.Comment|page.Menu|page.Notice) != 0 {
			worth = -b.Size / 2
		}
		sums[i+1] = sums[i] + worth
	}
	best, most := 0, 0
	for i := range p.Elements {
		if e := &p.Elements[i]; e.Stop > e.Start && sums[e.EndBlock]-sums[e.FirstBlock] >= most {
			best, most = i, sums[e.EndBlock]-sums[e.FirstBlock]
		}
	}
	return best
}
