package survey

import (
	"strings"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/model"
	"github.com/actalib/acta/extract/internal/page"
)

// titleContext is what the features of all the headlines share.
type titleContext struct {
	// showings gathers the places that show the same words, by their folded text.
	showings  map[string]showing
	bestPrior float32
	h1Count   int
	// These are folded.
	site, address, articleTitle string
}

// showing sums up the places in which some words are shown.
type showing struct {
	count int
	// rank is 6 for a heading of the first level, down to 0 for none.
	rank int
	// distance is that of the nearest place from the start of the content.
	distance int
}

// TitleRows returns the features of each of the Headlines, to which it first
// adds the lines at the top of the content.
func (s *Survey) TitleRows() []model.Row {
	s.addLinesAboveContent()
	context := s.titleContext()
	rows := make([]model.Row, len(s.Headlines))
	for i := range s.Headlines {
		row := make(model.Row, 0, 56)
		s.describeWords(&row, &s.Headlines[i], context)
		s.describePlace(&row, &s.Headlines[i])
		rows[i] = row
	}
	return rows
}

func (s *Survey) addLinesAboveContent() {
	const above, within, minSize = 4, 2, 12
	shown := map[int]bool{}
	for _, h := range s.Headlines {
		shown[h.First] = true
	}
	for i := max(s.First-above, 0); i < min(s.First+within, len(s.Page.Blocks)); i++ {
		b := &s.Page.Blocks[i]
		fits := minSize <= b.Size && b.Size <= maxTitleSize
		if fits && b.Linked == 0 && !shown[i] {
			s.addShown(b.Text, i, i+1, false)
		}
	}
}

func (s *Survey) titleContext() titleContext {
	context := titleContext{
		showings:     map[string]showing{},
		site:         lexicon.Fold(s.Site),
		address:      lexicon.Fold(s.Page.URL),
		articleTitle: s.articleTitle(),
	}
	for _, h := range s.Headlines {
		if !h.IsShown() {
			continue
		}
		shown := context.showings[h.folded]
		if shown.count == 0 || distance(h.First, s.First) < shown.distance {
			shown.distance = distance(h.First, s.First)
		}
		shown.count++
		heading := s.Page.Blocks[h.First].Heading
		if heading > 0 {
			shown.rank = max(shown.rank, 7-heading)
		}
		if heading == 1 {
			context.h1Count++
		}
		context.showings[h.folded] = shown
		context.bestPrior = max(context.bestPrior, h.prior)
	}
	return context
}

// articleTitle returns, folded, the title in the meta tag that Chinese government sites must set.
func (s *Survey) articleTitle() string { return lexicon.Fold(s.Page.FindMeta("articletitle").Content) }

// agreement says how some words compare with the declared titles.
type agreement struct {
	// ofElement and ofMeta are the shares of the title element and of a meta tag that they make up.
	ofElement, ofMeta float32
	// declared is the share of them that a shorter declared title makes up.
	declared   float32
	equalMetas int
}

func (s *Survey) agreementOf(folded string) (a agreement) {
	for _, c := range s.claims {
		share := model.Ratio(len(folded), len(c.folded))
		isPart := strings.Contains(c.folded, folded)
		switch {
		case isPart && c.isTitleElement:
			a.ofElement = share
		case isPart:
			a.ofMeta = max(a.ofMeta, share)
			if share == 1 {
				a.equalMetas++
			}
		case c.folded != "" && strings.Contains(folded, c.folded):
			a.declared = max(a.declared, 1/share)
		}
	}
	return a
}

func (s *Survey) describeWords(row *model.Row, h *Headline, context titleContext) {
	shown, agrees := context.showings[h.folded], s.agreementOf(h.folded)
	titleElement := s.claims[0].folded
	_, hasDate := fields.Date(h.Text)

	row.Count(lexicon.Size(h.Text), len(fields.TitleParts(h.Text)))
	row.Count(shown.count, shown.rank, shown.distance)
	row.Count(agrees.equalMetas, len(s.claims), context.h1Count)
	row.Count(h.cutBefore, h.cutAfter, h.End-h.First)
	row.Add(agrees.ofElement, agrees.ofMeta, agrees.declared)
	row.Add(h.prior, h.prior-context.bestPrior, context.bestPrior)
	row.Add(wordShare(h.Text, context.address), wordShare(h.Text, titleElement))
	row.Flag(
		h.partial,
		h.folded == context.site,
		context.site != "" && strings.Contains(h.folded, context.site),
		strings.HasPrefix(titleElement, h.folded),
		strings.Contains(lexicon.Head(context.address, 30), lexicon.Head(h.folded, 10)), // the host's name
		hasDate,
		lexicon.EndsSentence(h.Text),
		strings.ContainsAny(h.Text, ":："),
		h.folded == context.articleTitle,
		strings.Contains(s.imprint, h.folded),
	)
}

func (s *Survey) describePlace(row *model.Row, h *Headline) {
	const features = 18
	if !h.IsShown() {
		row.Skip(features)
		return
	}
	p := s.Page
	b, e := &p.Blocks[h.First], p.Inner(h.First)
	row.Count(b.Heading, h.First-s.First)
	row.Count(s.keptBetween(0, h.First), s.keptBetween(h.End, h.End+8))
	row.Count(p.Outer(h.First).Blocks(), h.First, len(p.Blocks)-h.End)
	row.Flag(s.IsBanner(h.First))
	row.Add(model.Ratio(b.Linked, b.Size), model.Ratio(b.Bold, b.Size), s.ratings[h.First])
	row.Flag(
		e.Hidden,
		e.In(page.Chrome),
		p.Hinted(b.Inner, 1, page.Title),
		p.Hinted(b.Inner, 1, page.Lead),
		e.In(page.Article|page.Body|page.Main),
		e.In(page.Header),
		s.datedBetween(h.End, h.End+3),
	)
}

// wordShare returns how much of a text's words a folded string holds.
func wordShare(text, folded string) float32 {
	const shortestWord = 4 // bytes
	found, all := 0, 0
	for word := range strings.FieldsSeq(lexicon.Head(text, 120)) {
		word = lexicon.Fold(word)
		if len(word) < shortestWord {
			continue
		}
		all++
		if strings.Contains(folded, word) {
			found++
		}
	}
	return model.Ratio(found, all)
}
