package law

import (
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/law/provision"
	"github.com/actalib/acta/lang/tokens"
)

// Locate finds the cited provision in a document.
func (c Citation) Locate(d *document.Document) (Span, bool) {
	if c.Label != "" {
		spans := Spans(d)
		i := slices.IndexFunc(spans, func(s Span) bool { return tokens.Key(s.Label) == tokens.Key(c.Label) })
		if i < 0 {
			return Span{}, false
		}
		c.Provision = spans[i].Provision
	}
	parsed := parse(d)
	for _, id := range c.spellings(d.Lang) {
		isExact := func(p provision.Provision) bool {
			isUnnumbered := p.Type == document.ParagraphProvision && p.Label == ""
			return p.ID == id && (!c.byPoint || !isUnnumbered)
		}
		// A chapter whose number does not start again in each title has an id of its own.
		isInParent := func(p provision.Provision) bool { return p.Parent+"__"+p.ID == id }
		// The articles of the regulation that an act approves are cited as the act's.
		isInAnnex := func(p provision.Provision) bool {
			holder, found := strings.CutSuffix(p.ID, "__"+id)
			return found && !strings.Contains(holder, "art_")
		}
		for _, matches := range []func(provision.Provision) bool{isExact, isInParent, isInAnnex} {
			for attachment, provisions := range parsed {
				if i := slices.IndexFunc(provisions, matches); i >= 0 {
					p := provisions[i]
					return Span{Attachment: attachment, Start: p.Start, End: p.End, Provision: p.ID, Label: fullLabel(provisions, i)}, true
				}
			}
		}
	}
	return Span{}, false
}

// spellings returns the ids that the cited provision may have, the likeliest first.
func (c Citation) spellings(lang string) []string {
	ids := []string{c.Provision}
	if lang != "zh" { // "21.2" may be the second point of an article's only paragraph
		ids = append(ids, strings.Replace(c.Provision, "__para_", "__para_1__point_", 1))
	}
	if lang == "es" { // or an article that is numbered within its chapter; and "21-2" may be a paragraph
		ids = append(ids, strings.Replace(c.Provision, "__para_", "-", 1), strings.Replace(c.Provision, "-", "__para_", 1))
	}
	if article, isFirst := strings.CutSuffix(c.Provision, "__para_1"); isFirst { // an article of one paragraph has no parts
		ids = append(ids, article)
	}
	return ids
}

// fullLabel names a provision together with what holds it, where its own number does not tell it from others.
func fullLabel(provisions []provision.Provision, i int) string {
	p := provisions[i]
	parent := slices.IndexFunc(provisions[:i], func(other provision.Provision) bool { return other.ID == p.Parent })
	if p.Type == document.DispositionProvision && !strings.HasPrefix(strings.ToLower(p.Label), "disposici") { // "Segunda", under a shared heading
		return provision.DispositionName(p.ID) + " " + strings.ToLower(p.Label)
	}
	isInArticle := p.Type == document.ParagraphProvision || p.Type == document.ItemProvision
	isDivision := p.Type == document.ChapterProvision || p.Type == document.SectionProvision
	isNumberedAnew := isDivision && strings.HasPrefix(p.ID, p.Parent+"__") && !strings.Contains(p.ID, "anx_")
	if parent < 0 || !isInArticle && !isNumberedAnew {
		return p.Label
	}
	outer := fullLabel(provisions, parent)
	number := p.ID[strings.LastIndex(p.ID, "_")+1:]
	switch {
	case isNumberedAnew && strings.ContainsFunc(outer, tokens.IsHan):
		return outer + p.Label
	case isNumberedAnew:
		return outer + ", " + p.Label
	case strings.HasPrefix(outer, "第") && p.Type == document.ParagraphProvision:
		return outer + "第" + number + "款"
	case strings.HasPrefix(outer, "第"):
		return outer + "第" + number + "项"
	case strings.ContainsFunc(outer, tokens.IsHan):
		return outer + p.Label
	case strings.HasPrefix(outer, "Стать") && p.Type == document.ParagraphProvision:
		return "ч. " + number + " " + outer
	case strings.HasPrefix(outer, "п. "):
		return "пп. " + number + " " + outer
	case strings.Contains(outer, "Стать"):
		return "п. " + number + " " + outer
	case p.Type == document.ItemProvision:
		return outer + "." + number + ")"
	}
	return outer + "." + number
}
