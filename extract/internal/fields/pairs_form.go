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
		if e.Tag != atom.Input || e.Hidden || !isLockedText(e.Node) {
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
		name, value := p.TextOfRun(run), page.Attr(e.Node, "value")
		isToCopy := strings.Contains(value, "://") // an address to share, or the code to embed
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

func isLockedText(input *html.Node) bool {
	isLocked := slices.ContainsFunc(input.Attr, func(a html.Attribute) bool { return a.Key == "readonly" || a.Key == "disabled" })
	return isLocked && slices.Contains([]string{"", "text", "date", "number", "email", "tel"}, strings.ToLower(page.Attr(input, "type")))
}
