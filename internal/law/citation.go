package law

import (
	"cmp"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/law/division"
	"github.com/actalib/acta/internal/law/mention"
	"github.com/actalib/acta/internal/law/provision"
	"github.com/actalib/acta/lang/tokens"
)

// Citation is what a person has typed to name an act, and perhaps one of its provisions.
type Citation struct {
	// Act is the words that name the act.
	Act string
	// Provision is the id of the provision. Label, in its place, is the number of an outline's item as printed.
	Provision, Label string
}

// NamesProvision reports whether the citation is of a part of an act.
func (c Citation) NamesProvision() bool { return c.Provision != "" || c.Label != "" }

var (
	chineseProvision = pattern.New(`(?:第\s*[〇零一二两三四五六七八九十百千\d０-９]+|[\d０-９]+)\s*[条條章](?:之[一二三四五六七八九十]+)?(?:\s*第[^第]{1,12}[款项]){0,2}$`)
	chineseLabel     = pattern.New(`^(《.+》(?:（.+号）)?)([一二三四五六七八九十\d（(附].{0,24})$`)
	// provisionID matches "#art_12" after an id or a URL.
	provisionID = pattern.New(`[#\s]([a-z]+_[a-z\d_-]+)$`)
	// russianPoint matches the "п. 2" with which a decree, which has no articles, is cited.
	russianPoint = pattern.New(`(?i)^п(?:\.|ункт\p{L}*) ?(\d{1,3}) `)
	// sentenceRest matches what comes along when a citation is copied from a sentence.
	sentenceRest = pattern.New(`([条款项])[之的]?规定[。，；]?$|[。，；,;]$`)
	// joint matches the words between a provision and its act.
	joint = pattern.New(`(?i)^[\s,.;:]*(?:(?:del?|of)\s+(?:(?:la|el|the)\s+)?)?`)
)

// ParseCitation divides "民法典 第1043条", "art. 21 Ley 39/2015" or "ст. 158 УК РФ" into the act and the provision.
func ParseCitation(text string) Citation {
	text = sentenceRest.ReplaceAllString(strings.Join(strings.Fields(text), " "), "$1")
	if match := provisionID.FindStringSubmatchIndex(text); match != nil && match[0] > 0 {
		return Citation{Act: text[:match[0]], Provision: text[match[2]:match[3]]}
	}
	if at := chineseProvision.FindStringIndex(text); at != nil && at[0] > 0 {
		if cited, ok := provision.ReadChinese(text[at[0]:]); ok {
			return Citation{Act: strings.TrimSpace(text[:at[0]]), Provision: cited.ID}
		}
	}
	if match := chineseLabel.FindStringSubmatch(text); match != nil && !strings.HasSuffix(text, "号）") {
		return Citation{Act: match[1], Label: match[2]}
	}
	for _, cited := range provision.FindCited(text) {
		switch {
		case cited.Start == 0 && cited.End < len(text):
			return Citation{Act: joint.ReplaceAllString(text[cited.End:], ""), Provision: cited.ID}
		case cited.Start > 0 && strings.Trim(text[cited.End:], ". ") == "":
			return Citation{Act: strings.TrimRight(text[:cited.Start], ", "), Provision: cited.ID}
		}
	}
	if match := russianPoint.FindStringSubmatch(text); match != nil {
		return Citation{Act: text[len(match[0]):], Provision: "point_" + match[1]}
	}
	return Citation{Act: text}
}

var (
	spanishShortKinds = strings.NewReplacer("RDLeg ", "Real Decreto Legislativo ", "RDL ", "Real Decreto-ley ", "RD-ley ", "Real Decreto-ley ",
		"RD ", "Real Decreto ", "R.D. ", "Real Decreto ", "LO ", "Ley Orgánica ", "L.O. ", "Ley Orgánica ")
	russianFraming = pattern.New(`(?i)^(?:федеральн\p{L}+ )?(?:закон\p{L}*|фз) | (?:рф|россии|российской федерации)$`)
	typedNumber    = pattern.New(`(?i)\d+-ф[к]?з|^\p{L}[\p{L} -]+ \d+/\d{4}`)
	typedDay       = pattern.New(`,? de \d{1,2} de \p{L}+`)
)

// Find returns the documents that the citation's act may be.
func (c Citation) Find(lookup Lookup) []Summary {
	name := spanishShortKinds.Replace(c.Act)
	find := func(key ident.Key) []Summary { return lookup(key, maxNamesakes) }
	if id := gazetteID.FindString(name); id == name {
		return find(gazetteName(id))
	}
	title := name
	if strings.HasPrefix(name, "《") {
		title = name[len("《"):max(strings.LastIndex(name, "》"), len("《"))]
	}
	number := typedNumber.FindString(name)
	if spans := fields.FindNumbers(name); len(spans) > 0 {
		number = name[spans[0].Start:spans[0].End]
	}
	for _, words := range []string{title, russianFraming.ReplaceAllString(title, ""), strings.TrimSuffix(title, " ("+number+")")} {
		if found := find(titleName(words)); len(found) > 0 {
			found = preferring(found, func(s Summary) bool { return tokens.Key(s.Title) == tokens.Key(words) })
			return preferring(found, func(s Summary) bool { return number != "" && fields.NumberKey(s.Number) == fields.NumberKey(number) })
		}
	}
	if found := find(numberName(name)); len(found) > 0 || number == "" {
		return found
	}
	return narrowed(find(numberName(number)), name, number)
}

// preferring keeps the documents that pass a test, unless none does.
func preferring(found []Summary, test func(Summary) bool) []Summary {
	if !slices.ContainsFunc(found, test) {
		return found
	}
	return slices.DeleteFunc(found, func(s Summary) bool { return !test(s) })
}

// narrowed keeps those of a number's documents that agree with the day, the place and the title given beside it.
func narrowed(found []Summary, name, number string) []Summary {
	rest := strings.Replace(name, number, "", 1)
	day, _ := fields.Date(rest)
	if words := typedDay.FindString(rest); words != "" && day == "" {
		day, _ = fields.Date(words + " de " + number[max(0, len(number)-len("2015")):])
	}
	place := division.First(rest)
	found = slices.DeleteFunc(found, func(s Summary) bool {
		otherPlace := place != nil && s.Place != nil && !place.Is(s.Place) && !strings.Contains(tokens.Key(s.Title), tokens.Key(place[len(place)-1]))
		return differ(day, s.Issued) || otherPlace
	})
	subject := mention.TitleKey(typedDay.ReplaceAllString(rest, ""))
	return preferring(found, func(s Summary) bool { return strings.Contains(mention.TitleKey(s.Title), subject) })
}

// Editions returns a document and its other editions, the earliest first.
func Editions(own Summary, lookup Lookup) []Summary {
	t := tier{Library: Library{Lookup: lookup}, found: map[ident.Key][]Summary{}}
	return editionsOf(own, t.lookupEditions)
}

// EditionOn returns the last of some editions that had taken effect by a day, or else the first.
func EditionOn(editions []Summary, day string) Summary {
	chosen := editions[0]
	for _, edition := range editions {
		if cmp.Or(edition.Start, edition.Day) <= day {
			chosen = edition
		}
	}
	return chosen
}

// Narrow keeps, of the parts in which an act is held, those with the cited article, or else with the first.
func (c Citation) Narrow(texts []Summary) []Summary {
	if !slices.ContainsFunc(texts, func(s Summary) bool { return s.Act.FirstArticle > 1 }) {
		return texts
	}
	number := max(1, articleNumber(c.Provision))
	return preferring(slices.Clone(texts), func(s Summary) bool { return s.Act.FirstArticle <= number && number <= s.Act.LastArticle })
}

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
		isExact := func(p provision.Provision) bool { return p.ID == id }
		// The articles of the regulation that an act approves are cited as the act's.
		isInAnnex := func(p provision.Provision) bool {
			holder, found := strings.CutSuffix(p.ID, "__"+id)
			return found && !strings.Contains(holder, "art_")
		}
		for _, matches := range []func(provision.Provision) bool{isExact, isInAnnex} {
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
	if article, isFirst := strings.CutSuffix(c.Provision, "__para_1"); isFirst { // an article of one paragraph has no parts
		ids = append(ids, article)
	}
	if lang != "zh" { // "21.2" may be the second point of an article's only paragraph
		ids = append(ids, strings.Replace(c.Provision, "__para_", "__para_1__point_", 1))
	}
	return ids
}

// fullLabel names a paragraph or an item together with the article that holds it.
func fullLabel(provisions []provision.Provision, i int) string {
	p := provisions[i]
	parent := slices.IndexFunc(provisions[:i], func(other provision.Provision) bool { return other.ID == p.Parent })
	if parent < 0 || p.Type != document.ParagraphProvision && p.Type != document.ItemProvision {
		return p.Label
	}
	outer := fullLabel(provisions, parent)
	number := p.ID[strings.LastIndex(p.ID, "_")+1:]
	switch {
	case strings.HasPrefix(outer, "第") && p.Type == document.ParagraphProvision:
		return outer + "第" + number + "款"
	case strings.HasPrefix(outer, "第"):
		return outer + "第" + number + "项"
	case strings.ContainsFunc(outer, tokens.IsHan):
		return outer + p.Label
	case strings.HasPrefix(outer, "Стать") && p.Type == document.ParagraphProvision:
		return "ч. " + number + " " + outer
	case strings.Contains(outer, "Стать"):
		return "п. " + number + " " + outer
	case p.Type == document.ItemProvision:
		return outer + "." + number + ")"
	}
	return outer + "." + number
}
