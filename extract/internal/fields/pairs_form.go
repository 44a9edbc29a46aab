package fields

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/page"
)

// A database's record is often shown in the form with which it was entered, with its boxes locked.

// lockedValue is what a box that cannot be edited shows, with the words that stand right before it.
type lockedValue struct{ name, value string }

// lockedValues returns a page's locked boxes by the block that holds their names.
func lockedValues(p *page.Page) map[int][]lockedValue {
	var found map[int][]lockedValue
	lastNamed := -1 // where the last box's name starts
	for i := range p.Elements {
		e := &p.Elements[i]
		if e.Hidden || !isTextBox(e) || !page.IsLocked(e.Node) {
			continue
		}
		after, _ := slices.BinarySearchFunc(p.Runs, e.Start, func(run page.Run, at int) int { return run.Start - at })
		if after == 0 || p.Runs[after-1].Start == lastNamed {
			continue
		}
		run := p.Runs[after-1]
		block, _ := slices.BinarySearchFunc(p.Blocks, after, func(b page.Block, end int) int { return b.EndRun - end })
		if len(cleanName(p.TextOfRun(run))) == 0 && after-1 > p.Blocks[block].FirstRun { // a colon or an asterisk
			run = p.Runs[after-2]
		}
		lastNamed = p.Runs[after-1].Start
		name, value := p.TextOfRun(run), shownIn(e.Node)
		isToCopy := strings.Contains(value, "://") || strings.Contains(value, "</") // an address to share, or the code to embed
		if !isName(name) || isToCopy {
			continue
		}
		if found == nil {
			found = map[int][]lockedValue{}
		}
		found[block] = append(found[block], lockedValue{name, value})
	}
	return found
}

var textInputTypes = []string{"", "text", "date", "number", "email", "tel"}

func isTextBox(e *page.Element) bool {
	if e.Tag == atom.Input {
		return slices.Contains(textInputTypes, strings.ToLower(page.Attr(e.Node, "type")))
	}
	return e.Tag == atom.Textarea
}

func shownIn(box *html.Node) string {
	if box.DataAtom == atom.Textarea && box.FirstChild != nil {
		return box.FirstChild.Data
	}
	return page.Attr(box, "value")
}
