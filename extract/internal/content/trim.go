package content

import "github.com/actalib/acta/extract/internal/page"

// IsTrimming reports whether a block's words mark it as a counter, a button or a legal note.
func (r *Rater) IsTrimming(block int) bool {
	return r.shapes[block].furniture || r.shapes[block].boilerplate
}

// Trim tidies an article that stands amid its trimmings: out go second copies,
// captions, teasers, comments and the next article; in come the plain lines
// between and after its paragraphs. Title is the headline's block, or -1.
func (r *Rater) Trim(keep []bool, ratings []float32, title int) {
	seen := map[string]bool{}
	article, last, ended := 0, -1, false
	for i := range keep {
		b := &r.Blocks[i]
		// What comes far below the last paragraph, past a closing heading, is another article.
		ended = ended || article > 200 && !r.threaded && title >= 0 && i-last > 20 && r.shapes[i].closer > last
		if !keep[i] {
			continue
		}
		caption := r.Elements[b.Inner].Within&page.Caption != 0 || r.shapes[i].captions
		teaser := b.Linked == b.Size && b.Size > 30
		if ended || b.Size > 60 && seen[b.Text] || (caption || teaser) && ratings[i] < 0.8 || article > 200 && r.commentsOn(i, last) {
			keep[i] = false
			continue
		}
		if last >= 0 && r.Elements[b.Element].Parent == r.Elements[r.Blocks[last].Element].Parent {
			for j := last + 1; j < i; j++ {
				keep[j] = r.isPlain(j) && ratings[j] > 0.15 && r.Elements[r.Blocks[j].Inner].Within == r.Elements[b.Element].Within && !seen[r.Blocks[j].Text]
			}
		}
		if seen[b.Text], last = true, i; i > title {
			article += b.Size
		}
	}
	for j := last + 1; last >= 0 && j < len(keep) && r.shapes[j].family == r.shapes[last].family && r.isPlain(j) && ratings[j] > 0.1 && !seen[r.Blocks[j].Text]; j++ {
		keep[j] = true
	}
}

func (r *Rater) isPlain(block int) bool {
	return r.Blocks[block].Linked*2 < r.Blocks[block].Size && !r.IsTrimming(block)
}

// commentsOn reports whether a block is a reader's comment on the article that ends at last.
func (r *Rater) commentsOn(block, last int) bool {
	above := r.Near(r.Blocks[last].Inner, 6)
	return r.Near(r.Blocks[block].Inner, 6)&^above&page.Comment != 0 && (!r.threaded || above&page.Prose != 0)
}

// KeepAnnounced keeps the list, table or passage that a kept line ending in a colon announces.
func (r *Rater) KeepAnnounced(keep []bool) {
	for i := 0; i+1 < len(keep); i++ {
		e := &r.Elements[r.Blocks[i].Element]
		if !keep[i] || keep[i+1] || r.shapes[i].ending != 2 || r.Blocks[i].Size < 40 || r.shapes[i].boilerplate || e.End >= r.Elements[e.Parent].End || e.EndBlock != i+1 {
			continue
		}
		if next := &r.Elements[e.End]; next.Hints&^(page.Listing|page.Body|page.Quote) == 0 && !next.Hidden {
			for j := next.FirstBlock; j < next.EndBlock; j++ {
				keep[j] = !r.shapes[j].furniture
			}
		}
	}
}
