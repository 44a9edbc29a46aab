package survey

import (
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/model"
	"github.com/actalib/acta/extract/internal/page"
)

// TitleRows returns the features of each of the Headlines, to which it first
// adds the lines at the top of the content.
func (s *Survey) TitleRows() []model.Row {
	p := s.Page
	shown := map[int]bool{}
	for _, h := range s.Headlines {
		shown[h.First] = true
	}
	for i := max(s.First-4, 0); i < min(s.First+2, len(p.Blocks)); i++ {
		if b := &p.Blocks[i]; !shown[i] && b.Size >= 12 && b.Size <= maxTitleSize && b.Linked == 0 {
			s.addShown(b.Text, i, i+1, false)
		}
	}
	// Readings with the same words share their evidence.
	type support struct{ shown, heading, distance int }
	supports := map[string]support{}
	var bestPrior float32
	firstLevel := 0
	for _, h := range s.Headlines {
		if h.First < 0 {
			continue
		}
		b := &p.Blocks[h.First]
		u, known := supports[h.folded]
		if distance := max(h.First-s.First, s.First-h.First); !known || distance < u.distance {
			u.distance = distance
		}
		if u.shown++; b.Heading > 0 {
			u.heading = max(u.heading, 7-b.Heading)
		}
		if supports[h.folded], bestPrior = u, max(bestPrior, h.prior); b.Heading == 1 {
			firstLevel++
		}
	}
	site, address, official := lexicon.Fold(s.Site), lexicon.Fold(p.URL), lexicon.Fold(p.FindMeta("articletitle").Content)
	rows := make([]model.Row, len(s.Headlines))
	for i, h := range s.Headlines {
		row := make(model.Row, 0, 56)
		u, equal, inElement, inMeta, holds := supports[h.folded], 0, float32(0), float32(0), float32(0)
		for _, c := range s.claims {
			switch share := model.Ratio(len(h.folded), len(c.folded)); {
			case strings.Contains(c.folded, h.folded) && c.element:
				inElement = share
			case strings.Contains(c.folded, h.folded):
				if inMeta = max(inMeta, share); share == 1 {
					equal++
				}
			case c.folded != "" && strings.Contains(h.folded, c.folded):
				holds = max(holds, 1/share)
			}
		}
		row.Count(lexicon.Size(h.Text), len(fields.TitleParts(h.Text)), u.shown, u.heading, u.distance, equal, len(s.claims), firstLevel, h.cutBefore, h.cutAfter, h.End-h.First)
		row.Add(inElement, inMeta, holds, h.prior, h.prior-bestPrior, bestPrior, wordShare(h.Text, address), wordShare(h.Text, s.claims[0].folded))
		_, dated := fields.Date(h.Text)
		row.Flag(h.partial, h.folded == site, site != "" && strings.Contains(h.folded, site), strings.HasPrefix(s.claims[0].folded, h.folded),
			strings.Contains(lexicon.Head(address, 30), lexicon.Head(h.folded, 10)), dated, strings.HasSuffix(h.Text, ".") || strings.HasSuffix(h.Text, "。"), strings.ContainsAny(h.Text, ":："),
			h.folded == official, strings.Contains(s.imprint, h.folded))
		if h.First < 0 {
			row = append(row, make(model.Row, 18)...)
		} else {
			b := &p.Blocks[h.First]
			e := &p.Elements[b.Inner]
			row.Count(b.Heading, h.First-s.First, s.keptBetween(0, h.First), s.keptBetween(h.End, h.End+8), p.Elements[b.Element].EndBlock-p.Elements[b.Element].FirstBlock)
			row.Count(h.First, len(p.Blocks)-h.End)
			row.Flag(s.IsBanner(h.First))
			row.Add(model.Ratio(b.Linked, b.Size), model.Ratio(b.Bold, b.Size), s.ratings[h.First])
			row.Flag(e.Hidden, e.Within&page.Chrome != 0, p.Near(b.Inner, 1)&page.Title != 0, p.Near(b.Inner, 1)&page.Lead != 0, e.Within&(page.Article|page.Body|page.Main) != 0,
				e.Within&page.Header != 0, s.datedBetween(h.End, h.End+3))
		}
		rows[i] = row
	}
	return rows
}

// datedBetween reports whether one of the blocks from one up to another is a dateline.
func (s *Survey) datedBetween(from, to int) bool {
	for _, b := range s.Page.Blocks[from:max(from, min(to, len(s.Page.Blocks)))] {
		if b.Size < 120 && strings.ContainsAny(b.Text, "12") {
			if _, ok := fields.Date(b.Text); ok {
				return true
			}
		}
	}
	return false
}

// wordShare returns how much of a text's words a folded string holds.
func wordShare(text, folded string) float32 {
	found, all := 0, 0
	for word := range strings.FieldsSeq(lexicon.Head(text, 120)) {
		if word = lexicon.Fold(word); len(word) > 3 {
			if all++; strings.Contains(folded, word) {
				found++
			}
		}
	}
	return model.Ratio(found, all)
}

var (
	actTitle   = lexicon.Pattern("title.act")
	gazetteCue = lexicon.Cue("title.gazette")
)

// FindTitle picks the title, and the place where it is shown if it is.
func (s *Survey) FindTitle() {
	s.Title = Headline{First: -1, End: -1}
	official, tabled := lexicon.Fold(s.Page.FindMeta("articletitle").Content), lexicon.Fold(s.tabledTitle().Content)
	banner := ""
	for i := range min(len(s.Page.Blocks), 3) {
		if banner == "" && s.IsBanner(i) {
			banner = lexicon.Fold(s.Page.Blocks[i].Text)
		}
	}
	for i, row := range s.TitleRows() {
		h := &s.Headlines[i]
		if h.Rating = model.Title.Rate(row); s.isListed(h.folded) && !strings.HasSuffix(h.Text, "..") && !strings.HasSuffix(h.Text, "…") {
			h.Rating += 0.5
		}
		// Official sites' conventions, of which the corpora have too few pages to teach.
		switch {
		case h.folded == official && h.First >= 0, h.folded == tabled:
			h.Rating += 0.6
		case h.First >= 0 && h.First <= s.First+2 && actTitle().MatchString(h.Text):
			h.Rating = max(h.Rating, 0.2)
		case strings.HasPrefix(h.Text, "（") && strings.Index(h.Text, "）") == len(h.Text)-len("）"), h.First <= s.First && lexicon.Size(h.Text) < 70 && gazetteCue(lexicon.Head(h.Text, 20)):
			h.Rating /= 10
		case h.First < 0 && h.cutBefore > 0 && h.Text == s.Site, len(h.folded) < 80 && len(s.Page.Links) < plainLinks && strings.Contains(s.imprint, h.folded), h.folded == banner, h.First > 0 && h.End >= len(s.Page.Blocks)-2 && ownerCue(h.Text):
			h.Rating /= 10
		case h.First >= 0 && s.headsText(h):
			h.Rating = max(h.Rating, 0.11)
		case h.First < 0 && slices.ContainsFunc(s.Headlines, func(other Headline) bool { return s.outranksUnshown(&other, h) }):
			h.Rating /= 10
		case h.First >= 0 && h.End == h.First+1:
			if dateline, _ := s.isDateline(h.First); dateline || s.isAttribute(h.First) || strings.HasSuffix(h.Text, "。") && s.claimed(h.folded) == 0 || h.First < 3 && clockCue(h.Text) && s.datedBetween(h.First, h.End) {
				h.Rating /= 10
			}
		}
		if h.Rating > s.Title.Rating {
			s.Title = *h
		}
	}
	// A heading that is broken over lines is one title, unless the page declares just one line of it.
	for _, h := range s.Headlines {
		if t := s.Title; t.First >= 0 && h.First >= 0 && h.First <= t.First && t.End <= h.End && h.End-h.First > t.End-t.First && s.Lang == "zh" && s.claimed(h.folded) >= s.claimed(t.folded) &&
			!s.isListed(t.folded) && !strings.ContainsAny(strings.Replace(h.Text, t.Text, "", 1), "0123456789：:（") {
			h.Rating = t.Rating
			s.Title = h
		}
	}
	// The same words may be shown in a trail, a table and a heading.
	var best float32 = -9
	for _, h := range s.Headlines {
		if place := h.prior + h.Rating; h.folded == s.Title.folded && h.First >= 0 && place > best {
			best, s.Title.Text, s.Title.First, s.Title.End = place, h.Text, h.First, h.End
		}
	}
	if listed := s.Listed.Title; listed != "" && s.Title.Rating < 0.15 && s.Title.First < 0 {
		s.Title = Headline{Text: listed, First: -1, End: -1, Rating: 0.6, meta: page.Meta{Name: "list"}}
	}
	s.cutByline()
	s.dropIslands()
}

// cutByline ends the title where a labelled date or source begins inside its heading.
func (s *Survey) cutByline() {
	for _, pair := range s.Pairs {
		if key := s.Names.Known(pair.Name); pair.FirstBlock == s.Title.First && (key == "date" || key == "issued" || key == "source") {
			if at := strings.Index(s.Title.Text, pair.Name); at > 12 && s.Names.Meaning(pair.Name, pair.Value) != "" {
				s.Title.Text = strings.TrimSpace(s.Title.Text[:at])
			}
		}
	}
}

// TitleEvidence says where the title came from.
func (s *Survey) TitleEvidence() document.Evidence {
	if s.Title.First >= 0 {
		return s.evidence("heading", s.Page.Blocks[s.Title.First].Inner, s.Title.Rating)
	}
	return document.Evidence{Method: fields.Method(s.Title.meta), XPath: page.XPath(s.Title.meta.Node), Confidence: confidence(s.Title.Rating)}
}

func (s *Survey) evidence(method string, element int, rating float32) document.Evidence {
	return document.Evidence{Method: method, XPath: page.XPath(s.Page.Elements[element].Node), Confidence: confidence(rating)}
}

func confidence(rating float32) float64 { return float64(int(min(max(rating, 0.01), 0.99)*100)) / 100 }

// Top returns the block of the title, or else the first of the content.
func (s *Survey) Top() int {
	if s.Title.First >= 0 {
		return s.Title.First
	}
	return s.First
}
