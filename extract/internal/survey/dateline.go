package survey

import (
	"slices"
	"strings"
	"unicode"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

var (
	datelineWords = lexicon.Table("dateline")
	counterCue    = lexicon.Cue("counter")
)

// datedBetween reports whether one of the blocks from one up to another is a short line with a full date.
func (s *Survey) datedBetween(from, to int) bool {
	const maxSize = 120
	return slices.ContainsFunc(s.blocksBetween(from, to), func(b page.Block) bool {
		if b.Size >= maxSize || !strings.ContainsAny(b.Text, "12") {
			return false
		}
		_, ok := fields.Date(b.Text)
		return ok
	})
}

// isDateline reports whether a block has a date and nothing else but its label,
// a time, a source or a counter. Labelled is set when it names publication.
func (s *Survey) isDateline(block int) (dateline, labelled bool) {
	const longest = 200 // bytes
	text := s.Page.Blocks[block].Text
	if len(text) > longest {
		return false, false
	}
	dates := s.Calendar.Find(text)
	if len(dates) != 1 || dates[0].Inferred {
		return false, false
	}
	before, after := text[:dates[0].Start], text[dates[0].End:]
	key := s.Names.Known(before)
	labelled = key == "date" || key == "modified"
	if !labelled && lexicon.Fold(before) != "" {
		return false, false
	}
	for _, pair := range s.Pairs {
		if pair.FirstBlock == block && s.keyOf(pair) != "" {
			after, _, _ = strings.Cut(after, pair.Name)
		}
	}
	if !hasOnlyDatelineWords(after) {
		return false, false
	}
	return true, labelled
}

func hasOnlyDatelineWords(text string) bool {
	const counterSize = 12
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		isCounter := counterCue(word) && lexicon.Size(word) <= counterSize
		if !isCounter && lexicon.Look(datelineWords(), word) == "" {
			return false
		}
	}
	return true
}

// dropDatelines takes out the line that dates the text, above it or below.
func (s *Survey) dropDatelines(keep []bool) {
	const reachAbove, maxBelow = 6, 3
	top := max(s.Top(), s.Title.End)
	for i := top; i < min(top+reachAbove, len(keep)); i++ {
		isDateline, _ := s.isDateline(i)
		text := s.Page.Blocks[i].Text
		awaitsScript := lexicon.EndsInColon(text) && s.Names.Known(text) == "date" && !s.datedBetween(i+1, i+2)
		if isDateline || awaitsScript {
			keep[i] = false
		}
		// Only the first date is the byline's: a second may be that of a meeting.
		if isDateline || keep[i] || s.datedBetween(i, i+1) {
			break
		}
	}
	dropped := 0
	for i := len(keep) - 1; i > top && dropped < maxBelow; i-- {
		if !keep[i] {
			continue
		}
		// A bare date at the end is a signature's, and one that a colon announces is the text's.
		_, labelled := s.isDateline(i)
		isAllText := !slices.Contains(keep[:i], true)
		if !labelled || isAllText || s.isAnnounced(i) {
			break
		}
		keep[i] = false
		dropped++
	}
}
