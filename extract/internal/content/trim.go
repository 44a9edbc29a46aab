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
	const (
		articleSize, paragraphSize = 200, 60
		sure                       = 0.8
		plausibleBetween           = 0.15
		plausibleAfter             = 0.1
	)
	seen := map[string]bool{}
	isNewPlainLine := func(i int) bool {
		b := &r.Blocks[i]
		return b.Linked*2 < b.Size && !r.IsTrimming(i) && !seen[b.Text]
	}
	size, last := 0, -1 // of the article so far
	ended := false
	for i := range keep {
		hasArticle := size > articleSize
		if hasArticle && title >= 0 && r.startsAnother(i, last) {
			ended = true
		}
		if !keep[i] {
			continue
		}
		b := &r.Blocks[i]
		isCopy := b.Size > paragraphSize && seen[b.Text]
		isAside := ratings[i] < sure && r.isCaptionOrTeaser(i)
		isComment := hasArticle && r.commentsOn(i, last)
		if ended || isCopy || isAside || isComment {
			keep[i] = false
			continue
		}
		if last >= 0 && r.Outer(i).Parent == r.Outer(last).Parent {
			for j := last + 1; j < i; j++ {
				hasSameRoles := r.Inner(j).Within == r.Outer(i).Within
				keep[j] = hasSameRoles && ratings[j] > plausibleBetween && isNewPlainLine(j)
			}
		}
		seen[b.Text] = true
		last = i
		if i > title {
			size += b.Size
		}
	}
	if last < 0 {
		return
	}
	for i := last + 1; i < len(keep); i++ {
		if !r.areKin(i, last) || ratings[i] <= plausibleAfter || !isNewPlainLine(i) {
			break
		}
		keep[i] = true
	}
}

// startsAnother reports whether a block stands far below the article's last paragraph, past a closing heading.
func (r *Rater) startsAnother(block, last int) bool {
	const longGap = 20
	return !r.isForum && block-last > longGap && r.shapes[block].closer > last
}

func (r *Rater) isCaptionOrTeaser(i int) bool {
	b := &r.Blocks[i]
	isTeaser := b.IsLink() && b.Size > lineSize
	return isTeaser || r.Inner(i).In(page.Caption) || r.shapes[i].isAltText
}

// commentsOn reports whether a block is a reader's comment on the article that ends at last.
func (r *Rater) commentsOn(block, last int) bool {
	const reach = 6
	articleRoles := r.Near(r.Blocks[last].Inner, reach)
	ownRoles := r.Near(r.Blocks[block].Inner, reach) &^ articleRoles
	isReplyInThread := r.isForum && articleRoles&page.Prose == 0
	return ownRoles&page.Comment != 0 && !isReplyInThread
}
