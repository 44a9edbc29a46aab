package survey

import (
	"slices"
	"strings"
	"unicode"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// Refine corrects a document's kept blocks by what is known once the title and lists are.
func (s *Survey) Refine(keep []bool) {
	if len(s.Page.Links) < plainLinks && s.Title.First >= 0 {
		s.keepPlainText(keep)
	}
	if s.isFormal() {
		s.rater.Complete(keep, s.ratings, s.Title.End)
		s.keepSignature(keep)
	} else {
		s.rater.Trim(keep, s.ratings, s.Title.First)
	}
	s.rater.KeepAnnounced(keep)
	if l := s.List; l != nil && l.Aside && s.Title.End != l.Above(s.Page)+1 && s.inList(l.Above(s.Page)+1) {
		for i := max(l.Above(s.Page), 0); i < s.Page.Elements[l.Rows[len(l.Rows)-1].Element].EndBlock; i++ {
			keep[i] = keep[i] && s.ratings[i] > 0.9 && s.Page.Blocks[i].Size > 100
		}
	}
	s.dropDatelines(keep)
}

// keepPlainText keeps the sentences that follow the title of a small page, and
// neither the short lines above the title nor the owner's at the end.
func (s *Survey) keepPlainText(keep []bool) {
	p := s.Page
	title := &p.Elements[p.Blocks[s.Title.First].Element]
	for i := range p.Blocks {
		b := &p.Blocks[i]
		if i < s.Title.First && s.Title.First < 8 && b.Size < 60 && (s.IsBanner(i) || s.datedBetween(i, i+1)) || i >= len(p.Blocks)-2 && b.Size < 120 && ownerCue(lexicon.Head(b.Text, 12)) && !endsSentence(b.Text) {
			keep[i] = false
		}
	}
	for i := s.Title.End; i < min(s.Title.End+16, len(p.Blocks)) && p.Blocks[i].Linked == 0; i++ {
		b := &p.Blocks[i]
		if e := &p.Elements[b.Inner]; (endsSentence(b.Text) || s.isAnnounced(i)) && !e.Hidden && (e.Within&^title.Within)&(page.Chrome|page.Caption|page.Form) == 0 && !ownerCue(b.Text) && !s.rater.IsTrimming(i) {
			keep[i] = true
		}
	}
}

// keepSignature keeps the names of bodies and the date below them, when they follow the text in a box of their own.
func (s *Survey) keepSignature(keep []bool) {
	first := len(keep)
	for first > 0 && !keep[first-1] {
		first--
	}
	end, blocks := first, s.Page.Blocks
	for first > 0 && end < len(blocks)-1 && blocks[end].Linked == 0 && fields.NamesBody(blocks[end].Text) {
		end++
	}
	if end > first {
		dateline, labelled := s.isDateline(end)
		for i := first; i <= end && dateline && !labelled; i++ {
			keep[i] = true
		}
	}
}

// isAnnounced reports whether a block follows a line of the text that ends in a colon.
func (s *Survey) isAnnounced(block int) bool {
	if block <= max(s.Title.End, 0) {
		return false
	}
	above := s.Page.Blocks[block-1].Text
	return (strings.HasSuffix(above, ":") || strings.HasSuffix(above, "：")) && s.Keep[block-1] && s.Names.Known(above) == ""
}

func endsSentence(text string) bool {
	return strings.HasSuffix(text, ".") || strings.HasSuffix(text, "。")
}

// dropDatelines takes out the line that dates the text, above it or below.
func (s *Survey) dropDatelines(keep []bool) {
	top := max(s.Top(), s.Title.End)
	for i := top; i < min(top+6, len(keep)); i++ {
		// Only the first date is the byline's: a second may be that of a meeting.
		if dateline, _ := s.isDateline(i); dateline || keep[i] || s.datedBetween(i, i+1) {
			keep[i] = keep[i] && !dateline
			break
		}
	}
	// A bare date at the end is a signature's, and one that a colon announces is the text's.
	for i, dropped := len(keep)-1, 0; i >= 0 && dropped < 3; i-- {
		if keep[i] {
			if _, labelled := s.isDateline(i); !labelled || i <= top || s.isAnnounced(i) || !slices.Contains(keep[:i], true) {
				break
			}
			keep[i], dropped = false, dropped+1
		}
	}
}

var (
	datelineWords = lexicon.Table("dateline")
	counterCue    = lexicon.Cue("counter")
)

// isDateline reports whether a block has a date and nothing else but its label,
// a time, a source or a counter. Labelled is set when it names publication.
func (s *Survey) isDateline(block int) (dateline, labelled bool) {
	text := s.Page.Blocks[block].Text
	if len(text) > 200 {
		return false, false
	}
	dates := s.Calendar.Find(text)
	if len(dates) != 1 || dates[0].Inferred {
		return false, false
	}
	before, after := text[:dates[0].Start], text[dates[0].End:]
	key := s.Names.Known(before)
	if labelled = key == "date" || key == "modified"; !labelled && lexicon.Fold(before) != "" {
		return false, false
	}
	for _, pair := range s.Pairs {
		if at := strings.Index(after, pair.Name); pair.FirstBlock == block && at >= 0 && s.Names.Known(pair.Name) != "" {
			after = after[:at]
		}
	}
	for word := range strings.FieldsFuncSeq(after, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if lexicon.Look(datelineWords(), word) == "" && (!counterCue(word) || lexicon.Size(word) > 12) {
			return false, false
		}
	}
	return true, labelled
}
