package engine

import (
	"slices"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/internal/survey"
)

// keepForceNotices adds to the text the lines beside it that say the document has ended. Editors
// put those in a banner of their own, which looks like no content.
func (r *Reading) keepForceNotices(s *survey.Survey) {
	const blocksAround, longestNotice = 2, 200
	first := slices.Index(r.keep, true)
	if first < 0 {
		return
	}
	last := len(r.keep) - 1
	for !r.keep[last] {
		last--
	}
	for i := max(min(s.Top(), first)-blocksAround, 0); i <= min(last+blocksAround, len(r.keep)-1); i++ {
		b := &r.page.Blocks[i]
		e := &r.page.Elements[b.Inner]
		isElsewhere := e.Hidden || e.Within&(page.Menu|page.Sidebar|page.Related|page.Comment) != 0
		mayBeNotice := !r.keep[i] && !isElsewhere && b.Size <= longestNotice && b.Linked < b.Size && b.Cell == 0
		if mayBeNotice && fields.IsForceNotice(b.Text) {
			r.keep[i] = true
		}
	}
}
