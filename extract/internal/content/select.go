// Package content tells a page's main content from the frame around it, and
// writes it as text or Markdown.
package content

import (
	"github.com/actalib/acta/extract/internal/model"
	"github.com/actalib/acta/extract/internal/page"
)

// Select marks the blocks of the main content, given their ratings.
func (r *Rater) Select(ratings []float32) []bool {
	const shortSize = 200
	threshold := r.threshold(ratings)
	hasNoText := r.prose.total() < shortSize
	keep := make([]bool, len(ratings))
	for i, rating := range ratings {
		isFrame := hasNoText && r.Blocks[i].Size < shortSize && r.Inner(i).In(page.Menu|page.Footer)
		keep[i] = rating > threshold && !r.shapes[i].furniture && !isFrame
	}
	return keep
}

// threshold returns the rating above which a block is kept. The best one for F1
// is half the F1 to be expected, so it is lower on a doubtful page.
func (r *Rater) threshold(ratings []float32) float32 {
	const (
		rounds = 4
		lowest = 0.08
		// caution leans towards leaving a doubtful block out.
		caution = 1.1
	)
	var threshold float32
	for range rounds {
		var expected, right, chosen float32
		for i, rating := range ratings {
			size := float32(r.Blocks[i].Size)
			expected += rating * size
			if rating > threshold {
				right += rating * size
				chosen += size
			}
		}
		threshold = max(threshold, caution*model.Ratio(right, chosen+expected))
	}
	return max(threshold, lowest)
}

// Core returns the smallest element that holds nearly all of the kept text.
func Core(p *page.Page, keep []bool) int {
	const nearlyAll = 0.85
	kept := newSums(len(keep))
	for i := range keep {
		size := 0
		if keep[i] {
			size = p.Blocks[i].Size
		}
		kept.set(i, float32(size))
	}
	if kept.total() == 0 {
		return 0
	}
	core := 0
	for i := range p.Elements {
		e := &p.Elements[i]
		if e.Blocks() > 1 && kept.over(e) >= nearlyAll*kept.total() {
			core = i
		}
	}
	return core
}

// Repeated returns the share of the kept text that lies in repeated records, as in a forum or a catalogue.
func (r *Rater) Repeated(keep []bool) float32 {
	var inRecords, all float32
	for i, b := range r.Blocks {
		if !keep[i] {
			continue
		}
		all += float32(b.Size)
		record := &r.Elements[r.places[b.Element].record]
		if r.size.over(record) < r.size.total()/3 {
			inRecords += float32(b.Size)
		}
	}
	return model.Ratio(inRecords, all)
}
