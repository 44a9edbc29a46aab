package fields

import (
	"slices"

	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/pattern"
)

// A database's record is often shown in the form with which it was entered, with its boxes locked.

// lockedValue is what a box that cannot be edited shows, with the words that stand right before it.
type lockedValue struct{ name, value string }

// toCopy matches an address to share, or the code to embed.
var toCopy = pattern.New(`^(?:[a-z]+://[^ ]+|<.+>|\[url.+\])$`)

// lockedValues returns a page's locked boxes by the block that holds their names.
func lockedValues(p *page.Page) map[int][]lockedValue {
	var found map[int][]lockedValue
	lastNamed := -1 // where the last box's name starts
	for _, box := range p.LockedBoxes {
		after, _ := slices.BinarySearchFunc(p.Runs, box.At, func(run page.Run, at int) int { return run.Start - at })
		if after == 0 || p.Runs[after-1].Start == lastNamed {
			continue
		}
		run := p.Runs[after-1]
		block, _ := slices.BinarySearchFunc(p.Blocks, after, func(b page.Block, end int) int { return b.EndRun - end })
		if len(cleanName(p.TextOfRun(run))) == 0 && after-1 > p.Blocks[block].FirstRun { // a colon or an asterisk
			run = p.Runs[after-2]
		}
		lastNamed = p.Runs[after-1].Start
		name := p.TextOfRun(run)
		if !isName(name) {
			continue
		}
		if toCopy.MatchString(page.Squeeze(box.Value)) {
			continue
		}
		if found == nil {
			found = map[int][]lockedValue{}
		}
		found[block] = append(found[block], lockedValue{name, box.Value})
	}
	return found
}
