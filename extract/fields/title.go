package fields

import (
	"strings"

	"github.com/actalib/acta/extract/lexicon"
	"github.com/actalib/acta/extract/page"
)

// Headline is a candidate for a page's title.
type Headline struct {
	Text string
	// It covers Blocks[FirstBlock:EndBlock]; both are -1 when it is not shown.
	FirstBlock, EndBlock int
	Meta                 page.Meta
	Score                float64
}

var titleSeparators = strings.NewReplacer(" - ", "\n", " – ", "\n", " — ", "\n", "|", "\n", "｜", "\n", "_", "\n", " :: ", "\n", " » ", "\n", " « ", "\n", " · ", "\n", " • ", "\n", " / ", "\n", "--", "\n", "——", "\n", " > ", "\n")

// titleParts cuts a title element at the signs that join headline, column and site.
func titleParts(title string) []string {
	title = titleSeparators.Replace(title)
	if lexicon.Size(title) > len(title)*3/4 && strings.ContainsFunc(title, lexicon.IsHan) {
		runes := []rune(title)
		for i := 1; i+1 < len(runes); i++ {
			if (runes[i] == '-' || runes[i] == '－') && runes[i-1] > 0x2000 && runes[i+1] > 0x2000 {
				runes[i] = '\n'
			}
		}
		title = string(runes)
	}
	var parts []string
	for part := range strings.SplitSeq(title, "\n") {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

// Site returns the name that a site gives itself.
func Site(p *page.Page, declared Declared) string {
	if site := declared.First("site").Content; site != "" && !strings.HasPrefix(site, "http") {
		return site
	}
	if parts := titleParts(p.Title); len(parts) > 1 && len(parts[len(parts)-1]) <= len(p.Title)/2 {
		return parts[len(parts)-1]
	}
	return ""
}

// Headlines returns the candidates for a page's title, the best first.
func Headlines(p *page.Page, declared Declared, listed string) []Headline {
	site := lexicon.Fold(Site(p, declared))
	var candidates []Headline
	var claims []string
	for _, meta := range append(declared["title"], p.FindMeta("<title>"), page.Meta{Name: "list", Content: strings.TrimRight(listed, ".… ")}) {
		longest := ""
		for _, part := range titleParts(meta.Content) {
			if len(part) > len(longest) && lexicon.Fold(part) != site {
				longest = part
			}
		}
		if longest != "" {
			claims = append(claims, lexicon.Fold(meta.Content))
			candidates = append(candidates, Headline{longest, -1, -1, meta, 1})
		}
	}
	for i := range p.Blocks {
		b := &p.Blocks[i]
		if b.Size > 320 || b.Size < 4 {
			continue
		}
		text, first, end := b.Text, i, i+1
		if e := &p.Elements[b.Element]; e.FirstBlock == i && e.EndBlock-i <= 3 && (b.Heading > 0 || e.Hints&page.Title != 0) {
			text, end = page.Squeeze(p.TextOf(b.Element)), e.EndBlock
		}
		folded, score := lexicon.Fold(text), 0.0
		for _, claim := range claims {
			if strings.Contains(claim, folded) {
				score = max(score, 3*float64(len(folded))/float64(len(claim)))
			}
		}
		if b.Heading > 0 {
			score += 1.2 / float64(b.Heading)
		}
		if p.Near(b.Inner, 1)&page.Title != 0 {
			score += 0.6
		}
		if e := &p.Elements[b.Inner]; e.Hidden || e.Within&page.Chrome != 0 || b.Linked > 0 {
			score -= 0.7
		}
		if score > 0.5 && folded != site {
			candidates = append(candidates, Headline{Text: text, FirstBlock: first, EndBlock: end, Score: score + float64(min(b.Size, 60))/100})
		}
	}
	for i := range candidates {
		if candidates[i].Score > candidates[0].Score {
			candidates[0], candidates[i] = candidates[i], candidates[0]
		}
	}
	return candidates
}
