package compare

import (
	"slices"
	"strconv"
	"strings"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/ask"
	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/law/numeral"
)

// A rule is the least of a provision that can be understood alone: a paragraph, or an item with the lead of its list.
type rule struct {
	act  *ask.Act
	span *law.Span
	// lead is empty for a paragraph.
	lead, text string
	place
	// refers holds the rules of the same act that it names.
	refers   []*rule
	sanction sanction
	// grades are those of the offences that it lists or punishes, and offences holds those that it punishes by their grade.
	grades   grades
	offences []*rule
	// hasFine is set when it is among another rule's offences.
	hasFine bool

	// leadID and textID are its texts in a matrix.
	leadID, textID textID
	isIndexed      bool
	// isAside is set when its document only mentions the topic.
	isAside bool
}

// place is a rule's numbers. In a reference, 0 stands for any.
type place struct{ article, paragraph, item int }

func (p place) holds(other place) bool {
	holdsParagraph := p.paragraph == 0 || p.paragraph == other.paragraph
	holdsItem := p.item == 0 || p.item == other.item
	return p.article == other.article && holdsParagraph && holdsItem
}

func (r *rule) whole() string { return strings.TrimSpace(r.lead + "\n" + r.text) }

// passage returns the rule as it is quoted.
func (r *rule) passage() law.Passage {
	passage := law.PassageOf(r.act.Document, *r.span)
	passage.Text = r.whole()
	return passage
}

var (
	itemMarker = pattern.New(`^(?:[（(]([一二三四五六七八九十\d]+)[）)]|([a-zñа-я])\)|(\d+)\))`)
	// nextOffence is where a paragraph goes on to another offence.
	nextOffence = pattern.New(`[。；](违反)`)
)

// rulesOf cuts an act into rules, and follows the references between them.
func rulesOf(act *ask.Act) []*rule {
	var rules []*rule
	var provisions [][]*rule
	byArticle := map[int][]*rule{}
	for i := range act.Spans {
		own := rulesOfSpan(act, &act.Spans[i])
		rules, provisions = append(rules, own...), append(provisions, own)
		if len(own) > 0 {
			byArticle[own[0].article] = append(byArticle[own[0].article], own...)
		}
	}
	for _, r := range rules {
		targets, exceptions := referencesLessExceptions(r.text, r.place)
		if len(targets) == 0 {
			targets, exceptions = referencesLessExceptions(r.lead, r.place)
		}
		for _, target := range targets {
			for _, other := range byArticle[target.article] {
				isExcepted := slices.ContainsFunc(exceptions, func(p place) bool { return p.holds(other.place) })
				isMeant := target.article > 0 && target.holds(other.place) && !isExcepted
				if other != r && isMeant && len(r.refers) < maxReferred {
					r.refers = append(r.refers, other)
				}
			}
		}
	}
	linkOffences(provisions)
	return rules
}

// maxReferred bounds the work on a rule that names a great many others.
const maxReferred = 100

func rulesOfSpan(act *ask.Act, span *law.Span) []*rule {
	var at place
	if number, isArticle := strings.CutPrefix(span.Provision, "art_"); isArticle {
		at.article, _ = strconv.Atoi(number) // an article such as 20 bis is then never referred to
	}
	var rules []*rule
	lead, leadRules, heading := "", 0, ""
	if len(span.Headings) > 0 {
		heading = span.Headings[len(span.Headings)-1]
	}
	for line := range strings.Lines(span.Text(act.Document)) {
		line = strings.TrimSpace(line)
		isHeading := len(rules) == 0 && heading != "" && strings.HasSuffix(strings.TrimSuffix(line, "."), heading)
		if line == "" || isHeading {
			continue
		}
		if itemMarker.MatchString(line) && lead != "" {
			// A lead is quoted only with its items.
			rules, leadRules = rules[:len(rules)-leadRules], 0
			at.item++
			rules = append(rules, &rule{act: act, span: span, lead: lead, text: line, place: at})
			continue
		}
		at.paragraph, at.item = at.paragraph+1, 0
		pieces := splitOffences(line)
		for _, piece := range pieces {
			rules = append(rules, &rule{act: act, span: span, text: piece, place: at})
		}
		lead, leadRules = line, len(pieces)
	}
	for _, r := range rules {
		r.sanction = sanctionOf(r.whole())
	}
	gradeRules(rules, heading)
	return rules
}

func splitOffences(line string) []string {
	var pieces []string
	done := 0
	for _, at := range nextOffence.FindAllStringSubmatchIndex(line, -1) {
		pieces, done = append(pieces, line[done:at[2]]), at[2]
	}
	return append(pieces, line[done:])
}

var (
	// chineseReference finds, one after another, the pieces of 本条例第二十条第一款第（三）项至第五项, and the titles of other acts.
	chineseReference = pattern.New(`(至)?第?[（(]?([一二三四五六七八九十百零\d]+)(?:[）)]?(条|款|项|[、，至和])|[）)])|前款|本条例|本办法|本规定|本法|本条|》`)
	// otherReference finds "artículo 20.2" and "статьи 20", and what shows that another act is meant.
	otherReference = pattern.New(`(?i)(?:artículos?|стать\pL+|article|section) (\d+)(?:\.(\d+))?(,? (?:de la ley|del (?:real )?decreto|del texto|del estatuto|de la constitución|del código|федерального закона|\pL+ кодекса|of the))?`)
)

// exception is the 除第四项以外 of 第十八条除第四项以外的规定.
var exception = pattern.New(`除(第[^，。；除]{2,30}?)[以之]?外`)

// referencesLessExceptions returns the places that a text names, and those within them that it leaves out.
func referencesLessExceptions(text string, own place) (named, excepted []place) {
	if !strings.Contains(text, "除第") {
		return references(text, own), nil
	}
	named = references(exception.ReplaceAllString(text, ""), own)
	excepted = slices.DeleteFunc(references(text, own), func(p place) bool { return slices.Contains(named, p) })
	return named, excepted
}

// references returns the places in its own act that a text at some place names.
func references(text string, own place) []place {
	var places []place
	if strings.ContainsAny(text, "款条") {
		return chineseReferences(text, own)
	}
	for _, parts := range otherReference.FindAllStringSubmatch(text, -1) {
		article, _ := strconv.Atoi(parts[1]) // too large a number is no article
		paragraph, _ := strconv.Atoi(parts[2])
		isOtherAct := parts[3] != "" && !strings.Contains(parts[3], "настоящ")
		if !isOtherAct && article != own.article {
			places = append(places, place{article, paragraph, 0})
		}
	}
	return places
}

func chineseReferences(text string, own place) []place {
	var places []place
	current, inOtherAct := place{article: own.article}, false
	// add notes a place, in the stead of a wider one that it only narrows.
	add := func(p place) {
		if last := len(places) - 1; last >= 0 && places[last].holds(p) {
			places = places[:last]
		}
		if !inOtherAct {
			places = append(places, p)
		}
		current = p
	}
	// pending holds the numbers of 第一、二、三项 until their unit comes.
	var pending []int
	runsOn := false
	for _, at := range chineseReference.FindAllStringSubmatchIndex(text, -1) {
		piece := text[at[0]:at[1]]
		if at[4] < 0 {
			inOtherAct, current = piece == "》", place{article: own.article}
			if piece == "前款" && own.paragraph > 1 {
				add(place{own.article, own.paragraph - 1, 0})
			}
			continue
		}
		isOwnLabel := at[0] == 0
		number, _ := numeral.Chinese(text[at[4]:at[5]])
		isBareNumber := len(pending) == 0 && current.item == 0 && !strings.Contains(piece, "第")
		if isOwnLabel || isBareNumber {
			continue
		}
		unit := "、" // the numbers of 第（一）（二）项 have nothing between them
		if at[6] >= 0 {
			unit = text[at[6]:at[7]]
		}
		if isRange := at[2] >= 0 || runsOn; isRange {
			from := map[string]int{"条": current.article, "款": current.paragraph, "项": current.item}[unit]
			if len(pending) > 0 {
				from = pending[len(pending)-1]
			}
			for n := from + 1; n < min(number, from+maxReferred); n++ {
				pending = append(pending, n)
			}
		}
		pending, runsOn = append(pending, number), unit == "至"
		if !strings.Contains("条款项", unit) {
			continue
		}
		for _, n := range pending {
			switch unit {
			case "条":
				add(place{n, 0, 0})
			case "款":
				add(place{current.article, n, 0})
			default:
				add(place{current.article, current.paragraph, n})
			}
		}
		pending = nil
	}
	return places
}
