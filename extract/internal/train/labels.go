package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/content"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/model"
)

// label says whether a block is main content; a weight of 0 means unknown.
type label struct {
	positive bool
	weight   float32
}

func labelBlocks(s *sample) []label {
	blocks := s.survey.Page.Blocks
	folded := make([]string, len(blocks))
	for i, b := range blocks {
		folded[i] = lexicon.Fold(b.Text)
	}
	labels := make([]label, len(blocks))
	switch {
	case s.Text != "":
		alignText(lexicon.Fold(s.Text), folded, labels)
		var total float32
		for i, b := range blocks {
			labels[i].weight *= float32(math.Pow(float64(min(b.Size, 1500)+10), 0.7))
			if labels[i].positive {
				total += labels[i].weight
			}
		}
		if total == 0 {
			return nil
		}
		for i := range labels {
			labels[i].weight = min(labels[i].weight/total, 0.3)
		}
	case len(s.With)+len(s.Without) > 0:
		markSnippets(s, folded, labels)
	}
	for i := range labels {
		labels[i].weight *= s.weight
	}
	return labels
}

// alignText finds each long block in the labelled text by pieces, and a short
// one only beside its neighbours, since a word of a menu may occur anywhere.
func alignText(text string, folded []string, labels []label) {
	const piece = 18
	starts, ends := make([]int, len(folded)), make([]int, len(folded))
	count := map[string]int{}
	for i, block := range folded {
		found, pieces := 0, 0
		for at := 0; len(block) >= 30 && at+piece <= len(block); at += max(piece, len(block)/12) {
			where := strings.Index(text, block[at:at+piece])
			pieces++
			if where >= 0 {
				found++
				if found == 1 {
					starts[i] = max(where-at, 0)
				}
				ends[i] = min(where-at+len(block), len(text))
			}
		}
		labels[i] = label{found*10 > pieces*6 && (len(block) > 60 || strings.Contains(text, block)), 1}
		count[block]++
	}
	cursor, gap := -1, 0
	for i, block := range folded {
		gap++
		if labels[i].positive {
			cursor, gap = ends[i], 0
		} else if cursor >= 0 && gap < 8 && block != "" && strings.Contains(text[cursor:min(cursor+len(block)+6, len(text))], block) {
			labels[i].positive, starts[i], cursor, gap = true, cursor, min(cursor+len(block), len(text)), 0
		}
	}
	cursor = -1
	for i, block := range slices.Backward(folded) {
		gap++
		if labels[i].positive {
			cursor, gap = starts[i], 0
		} else if cursor >= 0 && gap < 5 && block != "" && strings.Contains(text[max(cursor-len(block)-6, 0):cursor], block) {
			labels[i].positive, cursor, gap = true, max(cursor-len(block), 0), 0
		}
		if labels[i].positive && count[block] > strings.Count(text, block) && count[block] > 1 {
			labels[i].weight = 0.15 // which of the copies was meant is not known
		}
	}
}

// markSnippets labels the blocks that hold a snippet and, more lightly, the
// plain blocks between two wanted ones and those beyond an unwanted one.
func markSnippets(s *sample, folded []string, labels []label) {
	blocks := s.survey.Page.Blocks
	holders := func(snippet string) (found []int) {
		snippet = lexicon.Head(lexicon.Fold(snippet), 60)
		for i, block := range folded {
			if snippet != "" && strings.Contains(block, snippet) {
				found = append(found, i)
			}
		}
		return found
	}
	first, last := len(blocks), -1
	for _, snippet := range s.With {
		if found := holders(snippet); len(found) == 1 {
			labels[found[0]], first, last = label{true, 0.15}, min(first, found[0]), max(last, found[0])
		}
	}
	before, after := -1, len(blocks)
	for _, snippet := range s.Without {
		found := holders(snippet)
		for _, i := range found {
			if !labels[i].positive {
				labels[i].weight = 0.15 / float32(len(found))
			}
			if i < first && last >= 0 {
				before = max(before, i)
			} else if i > last && last >= 0 {
				after = min(after, i)
			}
		}
	}
	p := s.survey.Page
	for i, b := range blocks {
		inner := &p.Elements[b.Inner]
		isBetween := first < i && i < last
		isShownText := b.Linked*2 < b.Size && !inner.Hidden
		switch {
		case labels[i].weight > 0:
		case i < before || i > after:
			labels[i].weight = float32(min(b.Size, 300)+10) / 15000
		case isBetween && isShownText && inner.Within == p.Elements[blocks[last].Element].Within:
			labels[i] = label{true, 0.4 / float32(last-first+10)}
		}
	}
}

// blockExamples thins out the light examples, of which there are very many.
func blockExamples(s *sample, visit func(func(int, model.Row))) []example {
	const light = 0.01
	random := rand.New(rand.NewPCG(uint64(len(s.blocks)), 1))
	var examples []example
	if len(s.blocks) == 0 {
		return nil
	}
	visit(func(block int, row model.Row) {
		if l := s.blocks[block]; random.Float32() < l.weight/light {
			examples = append(examples, example{row: slices.Clone(row), positive: l.positive, weight: max(l.weight, light)})
		}
	})
	return examples
}

func coarseExamples(s *sample) []example {
	return blockExamples(s, content.NewRater(s.survey.Page, s.survey.Anchor).CoarseRows)
}

func fineExamples(s *sample) []example {
	return blockExamples(s, content.NewRater(s.survey.Page, s.survey.Anchor).FineRows)
}

func titleExamples(s *sample) []example {
	s.survey.FindContent()
	if s.Title == nil {
		return nil
	}
	var examples []example
	found := false
	for i, row := range s.survey.TitleRows() {
		right := lexicon.Fold(s.survey.Headlines[i].Text) == lexicon.Fold(*s.Title)
		examples, found = append(examples, example{row: row, positive: right, weight: s.weight}), found || right
	}
	if !found {
		return nil
	}
	return examples
}

func listExamples(s *sample) []example {
	s.survey.FindTitle()
	s.survey.FindLists()
	switch {
	case s.survey.List == nil:
		return nil
	case s.PageType == document.List, s.PageType == document.Home, s.Next != "":
		return []example{{row: s.survey.ListRow(), positive: true, weight: 2}}
	case s.PageType == document.Detail:
		return []example{{row: s.survey.ListRow(), weight: s.weight}}
	case s.corpus == "lists" || s.corpus == "wcxb":
		return nil
	}
	return []example{{row: s.survey.ListRow(), weight: 0.5}} // the other corpora are of articles and records
}

func dateExamples(s *sample) []example {
	if s.Date == nil {
		return nil
	}
	var examples []example
	for _, candidate := range s.survey.DateCandidates() {
		examples = append(examples, example{row: candidate.Row, positive: candidate.ISO == *s.Date, weight: s.weight})
	}
	return examples
}
