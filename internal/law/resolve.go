package law

import (
	"cmp"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/law/division"
	"github.com/actalib/acta/internal/law/mention"
	"github.com/actalib/acta/lang/tokens"
)

// nearness is how the place of a possible target stands to that of the document that names it.
type nearness int

const (
	elsewhere nearness = iota
	unknownPlace
	// A wider place's acts may be cited, but not changed.
	widerPlace
	samePlace
)

func nearnessOf(from, target Summary) nearness {
	here, there := from.Place, target.Place
	bothKnown := here != nil && there != nil
	if !bothKnown && from.Region != "" && from.Region == target.Region {
		if there.IsCountry() && !division.Named(from.Region).IsCountry() {
			return widerPlace
		}
		return samePlace
	}
	if here == nil {
		here = division.Named(from.Region)
	}
	if there == nil {
		there = division.Named(target.Region)
	}
	switch {
	case here.Is(there):
		return samePlace
	case there.IsCountry(), here != nil && there.Holds(here):
		return widerPlace
	case here != nil && there != nil, differ(from.Region, target.Region):
		return elsewhere
	case from.Site == target.Site:
		return samePlace
	}
	return unknownPlace
}

// yearOf returns a day's year, or "" for no day.
func yearOf(day string) string {
	year, _, _ := strings.Cut(day, "-")
	return year
}

func differ(a, b string) bool { return a != "" && b != "" && a != b }

// sameBody allows for a body and its office or standing committee, and for a name with and without its place.
func sameBody(a, b string) bool {
	a, b = bodyKey(a), bodyKey(b)
	return a != "" && b != "" && (strings.Contains(a, b) || strings.Contains(b, a))
}

var shortBodies = strings.NewReplacer("中华人民共和国", "", "人民代表大会", "人大", "常务委员会", "常委会", "人民政府", "政府")

func bodyKey(body string) string { return shortBodies.Replace(tokens.Key(withoutTerm(body))) }

func otherBody(a, b string) bool { return a != "" && b != "" && !sameBody(a, b) }

// A number like this is one body's in the whole country; 第10号, № 73-ФЗ and Decreto 12/2024 are not.
var uniqueNumber = pattern.New(`\p{Han}{2}\s*[〔\[【（(﹝]\s*\d{4}|^(?:中华人民共和国)?国务院令|^(?:Real Decreto|Ley Orgánica)`)

// candidate is a document that answers to a mention's name.
type candidate struct {
	Summary
	near nearness
}

// resolve returns the id of the document that a mention means, or "" when none or several could be meant.
func resolve(from Summary, lang string, m mention.Mention, named []Summary) string {
	var candidates []candidate
	for _, s := range named {
		c := candidate{s, nearnessOf(from, s)}
		if s.ID != from.ID && c.isNamedBy(m, lang) && c.isWithinReach(from, m, lang) {
			candidates = append(candidates, c)
		}
	}
	candidates = keepBest(candidates, func(c candidate) int { return int(c.near) })
	candidates = keepBest(candidates, func(c candidate) int { return score(sameBody(c.Issuer, from.Issuer)) })
	if len(candidates) == 0 {
		return ""
	}
	first := candidates[0].Summary
	if slices.ContainsFunc(candidates, func(c candidate) bool { return !areOneAct(first, c.Summary) }) {
		return ""
	}
	return editionMeant(from, m, candidates)
}

func score(good bool) int {
	if good {
		return 1
	}
	return 0
}

func keepBest(candidates []candidate, merit func(candidate) int) []candidate {
	best := 0
	for _, c := range candidates {
		best = max(best, merit(c))
	}
	return slices.DeleteFunc(candidates, func(c candidate) bool { return merit(c) < best })
}

// areOneAct reports whether two documents that answer to one name may be taken for editions or copies of one act.
func areOneAct(a, b Summary) bool {
	if a.ID == b.ID {
		return true
	}
	return mention.TitleKey(a.Title) == mention.TitleKey(b.Title) && nearnessOf(a, b) == samePlace && !isSeries(a, b)
}

// isSeries reports whether two acts of one title are different acts all the same.
func isSeries(a, b Summary) bool {
	isChinese := strings.ContainsFunc(a.Title, tokens.IsHan)
	areTwoDecisions := changesOthers.MatchString(a.Title) && a.Day != b.Day
	areNumberedApart := !isChinese && differ(fields.NumberKey(a.Number), fields.NumberKey(b.Number))
	return areTwoDecisions || areNumberedApart
}

// editionMeant takes the last edition before the document that names it, or else the first after.
func editionMeant(from Summary, m mention.Mention, editions []candidate) string {
	slices.SortFunc(editions, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(a.ID, b.ID)) })
	chosen := editions[0]
	for _, c := range editions {
		isEarlier := from.Day == "" || c.Day <= from.Day
		if m.Changes() {
			isEarlier = (from.Day == "" || c.Day < from.Day) && !c.includes(from)
		}
		if isEarlier {
			chosen = c
		}
	}
	return chosen.ID
}

// includes reports whether an edition is the one that an amending act has made, or a later one.
func (s Summary) includes(amending Summary) bool {
	isFirstEdition := amending.Adopted != "" && len(amending.Amended) == 0
	return isFirstEdition && len(s.Amended) > 0 && s.Amended[len(s.Amended)-1] >= amending.Adopted
}

// isNamedBy reports whether the number, title, body and day that a mention gives are the candidate's.
func (c candidate) isNamedBy(m mention.Mention, lang string) bool {
	if lang == "es" && m.Number == "" && m.Date != "" {
		return c.Issued == m.Date && sameSubject(m.Title, c.Title)
	}
	number := fields.NumberKey(m.Number)
	sameNumber := m.Number != "" && (number == fields.NumberKey(c.Number) || number == c.Act.Order)
	sameTitle := m.Title != "" && c.hasTitle(m.Title)
	body, _ := mention.SplitTitle(m.Title)
	titleBody, _ := mention.SplitTitle(c.Title)
	sameDate := m.Date != "" && (m.Date == c.Day || m.Date == c.Date)
	bothNumbered := m.Number != "" && c.Number != ""
	otherNumber := bothNumbered && !sameNumber && !isSameOrder(m.Number, c.Number)
	switch {
	case sameNumber && uniqueNumber.MatchString(m.Number):
		return lang != "es" || !differ(yearOf(m.Date), yearOf(c.Issued))
	case sameTitle && sameDate && lang == "zh":
		return true
	case otherNumber && len(c.Amended) == 0: // a Chinese act takes a new number with each edition
		return false
	case !sameTitle && m.Title != "":
		return false
	case otherBody(body, cmp.Or(titleBody, c.Issuer)) && otherBody(body, c.Issuer):
		return false
	case lang == "zh":
		return m.Date == "" || c.Adopted == "" || c.hasDayNear(m.Date)
	case lang == "ru" && m.Date == "" && !sameTitle:
		return false // numbers start again each year
	}
	return !differ(m.Date, c.Issued)
}

var orderNumber = pattern.New(`令\D*(\d+)\s*号$|第\s*(\d+)\s*号令$`)

// isSameOrder reports whether two numbers of Chinese orders agree but for the body, which 市政府令第7号 shortens.
func isSameOrder(a, b string) bool {
	first, second := orderNumber.FindStringSubmatch(a), orderNumber.FindStringSubmatch(b)
	return first != nil && second != nil && first[1]+first[2] == second[1]+second[2]
}

func (s Summary) hasTitle(title string) bool {
	key := mention.TitleKey(title)
	isShort := func(short string) bool { return mention.TitleKey(short) == key }
	return strings.Contains(mention.TitleKey(s.Title), key) || slices.ContainsFunc(ShortTitles(s.Title), isShort)
}

// hasDayNear reports whether a Chinese act was adopted, promulgated or amended about a day: texts cite it by any of these.
func (s Summary) hasDayNear(day string) bool {
	const slackDays = 366
	earliest, latest := addDays(day, -slackDays), addDays(day, slackDays)
	return slices.ContainsFunc(append([]string{s.Adopted, s.Day, s.Date}, s.Amended...), func(own string) bool {
		return earliest <= own && own <= latest
	})
}

// sameSubject reports whether most words of a Spanish act's description are in a title. Many acts share a day.
func sameSubject(description, title string) bool {
	const minWordBytes, wordsCompared = 5, 10
	key := tokens.Key(title)
	_, subject, _ := strings.Cut(yearInTitle.ReplaceAllString(description, "\n"), "\n")
	words, shared := 0, 0
	for word := range tokens.Units(subject) {
		if len(word.Text) >= minWordBytes && words < wordsCompared {
			words++
			shared += score(strings.Contains(key, word.Text))
		}
	}
	return words > 0 && 3*shared >= 2*words
}

var yearInTitle = pattern.New(` de \d{4}`)

// isWithinReach reports whether a document can do to the candidate what a mention says.
func (c candidate) isWithinReach(from Summary, m mention.Mention, lang string) bool {
	sure := c.hasNumber(m.Number) && uniqueNumber.MatchString(m.Number)
	namesPlace := len(c.Place) > 0 && strings.Contains(m.Title, c.Place[len(c.Place)-1])
	if !m.Changes() {
		datedNumber := m.Number != "" && m.Date != "" && m.Date == c.Issued
		isIdentified := namesPlace || datedNumber || sure && lang == "es"
		return c.near != elsewhere || isIdentified
	}
	isOwnPlace := c.near == samePlace || namesPlace || sameBody(c.Issuer, from.Issuer)
	switch {
	case c.near == elsewhere, c.near == widerPlace && from.Place != nil, c.near == widerPlace && from.Region != "":
		return false
	case !isOwnPlace && !sure:
		return false
	case otherBody(c.Issuer, from.Issuer) && !c.mayBeChangedByOther(from, m):
		return false
	case lang != "zh" && differ(c.Issued, from.Issued) && c.Issued > from.Issued:
		return false
	case m.Relation == document.Amends:
		return lang != "zh" || !outranks(c.Rank, from.Rank) // a Spanish statute may let a decree update its annexes
	}
	// What came later was not repealed, nor was an earlier edition of this very act.
	cutoff := from.Day
	if len(from.Amended) > 0 && lang == "zh" {
		cutoff = cmp.Or(from.Act.Commenced, cutoff)
	}
	isOwnEdition := from.Adopted != "" && from.Adopted == c.Adopted && mention.TitleKey(c.Title) == mention.TitleKey(from.Title)
	editedLater := c.Day > cutoff && lang == "zh"
	cameLater := cutoff != "" && (cmp.Or(c.Adopted, c.Day) > cutoff || editedLater)
	return !isOwnEdition && !cameLater && !outranks(c.Rank, from.Rank)
}

// mayBeChangedByOther reports whether a body may change what another of the same place has issued:
// a higher one may, and so may one that took over its work, if it names the act exactly.
func (c candidate) mayBeChangedByOther(from Summary, m mention.Mention) bool {
	placed := c.Place != nil && from.Place != nil
	exact := c.hasNumber(m.Number) && (m.Date != "" || uniqueNumber.MatchString(m.Number))
	byNorm := from.Rank != document.Normative && from.Rank != ""
	isPlausible := c.Rank != document.Normative || byNorm || m.Date != ""
	return exact || placed && isPlausible
}

// outranks reports whether an act is a statute, and another one a government's or a court's act, which cannot repeal it.
func outranks(rank, other document.Rank) bool {
	statutes := []document.Rank{document.Constitution, document.Law, document.LocalRegulation}
	below := []document.Rank{document.Regulation, document.JudicialInterpretation, document.Rule, document.LocalRule}
	return slices.Contains(statutes, rank) && slices.Contains(below, other)
}
