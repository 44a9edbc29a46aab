package law

import (
	"cmp"
	"slices"
	"strings"

	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/law/division"
	"github.com/actalib/acta/internal/law/mention"
	"github.com/actalib/acta/lang/tokens"
)

var (
	// spanishShortKind matches "RD 5/2020", and shortYear "Ley 30/92".
	spanishShortKind = pattern.New(`(?i)^(R\.?D\.?(?:[ -]?L(?:ey|eg)?\.?)?|L\.?O\.?|L\.?|D\.?) ?(\d+/\d)`)
	spanishKinds     = map[string]string{
		"rd": "Real Decreto", "rdl": "Real Decreto-ley", "rdley": "Real Decreto-ley", "rdleg": "Real Decreto Legislativo",
		"lo": "Ley Orgánica", "l": "Ley", "d": "Decreto",
	}
	shortYear = pattern.New(`^(\pL[\pL -]+ \d+/)(\d\d)\b`)
	// russianReversed matches "ФЗ-197".
	russianReversed = pattern.New(`(?i)^(фк?з)[ -]№? ?(\d+)$`)
	russianFraming  = pattern.New(`(?i)^(?:федеральн\p{L}+ )?(?:закон\p{L}*|фз) | (?:рф|россии|российской федерации)$`)
	typedNumber     = pattern.New(`(?i)\d+-ф[к]?з|^\p{L}[\p{L} -]+ \d+/\d{4}`)
	typedDay        = pattern.New(`,? de \d{1,2} de \p{L}+`)
	quotedName      = pattern.New(`^(?:\d{4}[年版] ?)?《(.+)》`)
	// editionYear matches the year with which one edition is cited: 公司法（2018年修正）, 2018年公司法.
	editionYear = pattern.New(`\s*[（(]((?:19|20)\d\d)年?\s*(?:修正|修订|修改)?[版本]?[）)]|^((?:19|20)\d\d)[年版] ?`)
)

// usualName writes out the short forms in the name of an act.
func usualName(name string) string {
	if match := spanishShortKind.FindStringSubmatchIndex(name); match != nil {
		name = spanishKinds[tokens.Key(name[:match[3]])] + " " + name[match[4]:]
	}
	if match := shortYear.FindStringSubmatch(name); match != nil {
		const lastRecentYear = "40"
		century := "19"
		if match[2] <= lastRecentYear {
			century = "20"
		}
		name = match[1] + century + name[len(match[1]):]
	}
	return russianReversed.ReplaceAllString(name, "$2-$1")
}

// numberIn returns the number in the name of an act, or "".
func numberIn(name string) string {
	if spans := fields.FindNumbers(name); len(spans) > 0 {
		return name[spans[0].Start:spans[0].End]
	}
	return typedNumber.FindString(name)
}

// Find returns the documents that the citation's act may be.
func (c Citation) Find(lookup Lookup) []Summary {
	name := usualName(c.Act)
	if id := gazetteID.FindString(name); id == name {
		return lookup(gazetteName(id), maxNamesakes)
	}
	number := numberIn(name)
	for _, title := range titlesIn(name, number) {
		if found := lookup(titleName(title), maxNamesakes); len(found) > 0 {
			found = preferring(found, func(s Summary) bool { return tokens.Key(s.Title) == tokens.Key(title) })
			return preferring(found, func(s Summary) bool { return s.hasNumber(number) })
		}
	}
	if found := lookup(numberName(name), maxNamesakes); len(found) > 0 || number == "" {
		return found
	}
	return narrowed(lookup(numberName(number), maxNamesakes), name, number)
}

func (s Summary) hasNumber(number string) bool {
	return number != "" && fields.NumberKey(s.Number) == fields.NumberKey(number)
}

// titlesIn returns the titles that the name of an act may stand for, the most literal first.
func titlesIn(name, number string) []string {
	title := name
	if match := quotedName.FindStringSubmatch(name); match != nil {
		title = match[1]
	}
	titles := []string{title, russianFraming.ReplaceAllString(title, ""), strings.TrimSuffix(title, " ("+number+")"), editionYear.ReplaceAllString(title, "")}
	// People leave out the 市 of 上海市.
	const longestPlaceBytes = len("呼和浩特")
	for at := range title {
		if at <= longestPlaceBytes && division.Named(title[:at]) != nil {
			titles = append(titles, title[:at]+"市"+title[at:], title[:at]+"省"+title[at:])
		}
	}
	return slices.Compact(titles)
}

// Meant keeps those of an act's editions that the citation names by their year or their number. With neither, it keeps all.
func (c Citation) Meant(editions []Summary) []Summary {
	name := usualName(c.Act)
	number := numberIn(name)
	editions = preferring(slices.Clone(editions), func(s Summary) bool { return s.hasNumber(number) })
	match := editionYear.FindStringSubmatch(name)
	if match == nil {
		return editions
	}
	year := match[1] + match[2]
	isOfYear := func(s Summary) bool {
		made := slices.Max(append([]string{s.Issued}, s.Amended...))
		return strings.HasPrefix(made, year) || strings.HasPrefix(s.Day, year) || strings.Contains(s.Title, year)
	}
	if slices.ContainsFunc(editions, isOfYear) {
		return preferring(editions, isOfYear)
	}
	return slices.DeleteFunc(editions, func(s Summary) bool { return !strings.HasPrefix(s.Start, year) })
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
	t := linker{Library: Library{Lookup: lookup}, found: map[ident.Key][]Summary{}}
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
