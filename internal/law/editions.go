package law

import (
	"cmp"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/law/mention"
)

// maxEditions is more than any act has. A name that more documents answer to is a form's, not a work's.
const maxEditions = 64

// changesOthers matches the title of an act that amends or repeals others. Many bear the same.
var changesOthers = pattern.New(`关于(?:修改|废止|修订|宣布失效|取消)|修正案`)

// workNames returns the names under which a document's other editions would be found.
func workNames(s Summary) []ident.Key {
	title := mention.TitleKey(s.Title)
	var names []ident.Key
	if title == "" {
		return nil
	}
	if file := cmp.Or(s.Act.Case, realNumberKey(s.Number)); file != "" {
		names = append(names, ident.KeyOf("case "+file+" "+title))
	}
	if !s.isEditable() {
		return names
	}
	place := strings.Join(s.Place[max(0, len(s.Place)-1):], "")
	names = append(names, ident.KeyOf("work "+place+" "+title))
	for _, day := range slices.Compact([]string{s.Adopted, s.firstDay()}) {
		if day != "" && len(s.Act.Openings) > 0 {
			names = append(names, ident.KeyOf("adopted "+place+" "+day))
		}
	}
	return names
}

var yearInBrackets = pattern.New(`[\[【(（﹝〔]\s*\d{4}\s*[\]】)）﹞〕]`)

func realNumberKey(number string) string {
	if !strings.ContainsAny(yearInBrackets.ReplaceAllString(number, ""), "0123456789") {
		return ""
	}
	return fields.NumberKey(number)
}

// isEditable reports whether a document is the kind of act that lives on through editions.
func (s Summary) isEditable() bool {
	isNorm := s.Rank != "" && s.Rank != document.Normative
	laysDownRules := s.Act.hasArticles() || isNorm || len(s.Amended) > 0
	return laysDownRules && s.Rank != "" && !changesOthers.MatchString(s.Title)
}

// sameTitledWork reports whether two documents of one title are editions of one work.
func sameTitledWork(a, b Summary) bool {
	if mention.TitleKey(a.Title) != mention.TitleKey(b.Title) || nearnessOf(a, b) != samePlace {
		return false
	}
	if a.Act.Case != "" && a.Act.Case == b.Act.Case {
		return !otherBody(a.Issuer, b.Issuer)
	}
	if number := realNumberKey(a.Number); number != "" && number == realNumberKey(b.Number) {
		// A number with no year in it is given again each year.
		hasYear := yearInNumber.MatchString(a.Number)
		if !otherBody(a.Issuer, b.Issuer) && (hasYear || !differ(a.Issued, b.Issued)) {
			return true
		}
	}
	if !a.isEditable() || !b.isEditable() || isSeries(a, b) {
		return false
	}
	if sameBeginning(a, b) {
		return true
	}
	// A new act takes the place of its namesake, whereas replies and resolutions may share a title and nothing else.
	bodyA, _ := mention.SplitTitle(a.Title)
	bodyB, _ := mention.SplitTitle(b.Title)
	lowRank := a.Rank == document.Normative || b.Rank == document.Normative || a.Rank == document.Rule
	issuerCounts := lowRank || a.Rank != b.Rank
	otherIssuer := otherBody(bodyA, bodyB) || issuerCounts && otherBody(a.Issuer, b.Issuer)
	mayAmend := func(later, first Summary) bool { return len(later.Amended) > 0 && first.Adopted == "" }
	isAmended := mayAmend(a, b) || mayAmend(b, a)
	bothHaveArticles := a.Act.hasArticles() && b.Act.hasArticles()
	return !otherIssuer && (bothHaveArticles || isAmended)
}

var yearInNumber = pattern.New(`(?:19|20)\d\d\D|/\d{4}`)

// sameBeginning reports whether two editions go back to one adoption. An amended
// text may give the day on which the first was promulgated in the place of that.
func sameBeginning(a, b Summary) bool {
	beganAs := func(amended, first Summary) bool {
		return amended.Adopted != "" && (amended.Adopted == first.Adopted || amended.Adopted == first.firstDay())
	}
	return beganAs(a, b) || beganAs(b, a)
}

// firstDay returns the day of an act's first edition, if this is it.
func (s Summary) firstDay() string {
	if len(s.Amended) > 0 {
		return ""
	}
	return s.Day
}

// isRenamed reports whether the later of two acts that were adopted on one day is the earlier under a new title.
func isRenamed(earlier, later Summary) bool {
	if earlier.Day >= later.Day || len(later.Amended) <= len(earlier.Amended) || nearnessOf(earlier, later) != samePlace {
		return false
	}
	old, now := mention.TitleKey(earlier.Title), mention.TitleKey(later.Title)
	bothEditable := later.isEditable() && earlier.isEditable()
	if !sameBeginning(earlier, later) || old == now || !bothEditable {
		return false
	}
	namesOld := slices.ContainsFunc(later.Act.FormerTitles, func(title string) bool { return mention.TitleKey(title) == old })
	// Sister acts of one day have like titles, or like articles, but seldom both.
	const likeTitles, likeArticles = 0.5, 0.5
	shared := sharedOpenings(earlier.Act.Openings, later.Act.Openings)
	isAlike := titleLikeness(old, now) >= likeTitles && shared >= likeArticles
	return isAlike || namesOld && shared > 0
}

// sharedOpenings estimates the share of the shorter act's articles that begin alike in the other.
func sharedOpenings(a, b []uint16) float64 {
	if len(a) == 0 || len(b) == 0 {
		return 0
	}
	// Each sample is whole only up to its largest hash.
	limit := min(a[len(a)-1], b[len(b)-1])
	isBeyond := func(hash uint16) bool { return hash > limit }
	a, b = slices.DeleteFunc(slices.Clone(a), isBeyond), slices.DeleteFunc(slices.Clone(b), isBeyond)
	shared := 0
	for _, hash := range a {
		shared += score(slices.Contains(b, hash))
	}
	return float64(shared) / float64(max(1, min(len(a), len(b))))
}

// titleLikeness is the share of two titles' pairs of characters that both have. Parts with different numbers have none.
func titleLikeness(a, b string) float64 {
	numerals := func(title string) string {
		return strings.Map(func(r rune) rune {
			if strings.ContainsRune("一二三四五六七八九十0123456789", r) {
				return r
			}
			return -1
		}, title)
	}
	if numerals(a) != numerals(b) {
		return 0
	}
	first, shared := []rune(a), 0
	for i := 1; i < len(first); i++ {
		shared += score(strings.Contains(b, string(first[i-1:i+1])))
	}
	return 2 * float64(shared) / float64(max(1, len(first)+len([]rune(b))-2))
}

func sameWork(a, b Summary) bool { return sameTitledWork(a, b) || isRenamed(a, b) || isRenamed(b, a) }

// editionsOf returns a document and its other editions, the earliest first.
func editionsOf(own Summary, lookup func(ident.Key) []Summary) []Summary {
	editions := []Summary{own}
	known := func(s Summary) bool {
		return slices.ContainsFunc(editions, func(e Summary) bool { return e.ID == s.ID })
	}
	for i := 0; i < len(editions) && len(editions) <= maxEditions; i++ {
		edition := editions[i]
		for _, name := range workNames(edition) {
			for _, other := range lookup(name) {
				if !known(other) && sameWork(edition, other) {
					editions = append(editions, other)
				}
			}
		}
	}
	slices.SortFunc(editions, compareEditions)
	return editions
}

func compareEditions(a, b Summary) int {
	return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(len(a.Amended), len(b.Amended)), cmp.Compare(a.Date, b.Date), cmp.Compare(a.ID, b.ID))
}

// workOf returns the id that some editions share. It comes from what the first of
// them calls itself, so it is the same in every library that holds that edition.
func workOf(editions []Summary) string {
	first := editions[0]
	if !first.isEditable() && len(editions) == 1 {
		return ""
	}
	place := cmp.Or(strings.Join(first.Place, " "), first.Region, first.Site)
	facts := []string{
		"work", place, mention.TitleKey(first.Title), bodyKey(first.Issuer),
		cmp.Or(first.Adopted, first.Day), first.Act.Case, realNumberKey(first.Number),
	}
	return ident.PublicID(strings.Join(facts, "\n"))
}
