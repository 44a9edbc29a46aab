package harvest

import (
	"context"
	"sync"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/standin"
)

// This file tells notices from one form, whose figures are their own, from a wall whose figures are the request's.
// It costs one request for each wording that pages in doubt share.

// maxWordings is how many a process remembers.
const maxWordings = 1024

// wordingKey names a text without its figures, in one run.
type wordingKey struct {
	run   int64
	words ident.Key
}

// wording is what a run has seen of the pages whose texts differ only in figures.
type wording struct {
	sync.Mutex
	first document.Document
	// titles holds the first few that it has stood under.
	titles map[ident.Key]bool
	// isTried is set once a page has been asked for twice, and moves if its figures were others the second time.
	isTried, moves bool
}

// noteWording counts in a page whose title is right, and whose text is in doubt.
func (v *visit) noteWording(ctx context.Context, p *page) {
	content := &v.task.Content
	isUnderItsTitle := content.Doubt == standin.OffTitle || content.Doubt == standin.Rewritten
	if !isUnderItsTitle || p.Page() == nil {
		return
	}
	own := document.Document{Text: p.Text}
	content.Wording = refine.WordsOf(&own)
	w := &wording{first: own, titles: map[ident.Key]bool{}}
	if earlier, isKnown, _ := v.wordings.PeekOrAdd(wordingKey{v.run.ID, content.Wording}, w); isKnown {
		w = earlier
	}
	w.Lock()
	defer w.Unlock()
	if len(w.titles) < standin.Many {
		w.titles[content.Title] = true
	}
	differing, _ := refine.ChangedFigures(&w.first, &own)
	if w.isTried || len(differing) == 0 {
		return
	}
	again, err := v.readAgain(ctx, v.task.Request, v.capture)
	if err != nil {
		return
	}
	w.isTried = true
	w.moves = movedAgain(differing, &own, &document.Document{Text: again.Text})
}

// isMovingWall reports whether a page's words stand under many titles, with figures that change at each request.
func (s *session) isMovingWall(content standin.Content) bool {
	w, isKnown := s.wordings.Peek(wordingKey{s.run.ID, content.Wording})
	if !isKnown {
		return false
	}
	w.Lock()
	defer w.Unlock()
	return w.moves && len(w.titles) >= standin.Many
}
