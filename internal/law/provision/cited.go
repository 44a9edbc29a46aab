package provision

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/lang/tokens"
)

// Cited is a provision as a text cites it.
type Cited struct {
	// ID is the provision's id, without that of an annex or a book that may hold it.
	ID string
	// Start and End are the place of the words that cite it.
	Start, End int
	// ByPoint is set when its paragraph is called a point. In an article that numbers no paragraphs, that means an item.
	ByPoint bool
}

// The parts of an article, as citations name them.
var (
	citedParagraph = &level{depth: articleDepth + 1}
	citedPoint     = &level{depth: articleDepth + 2}
	citedSubpoint  = &level{depth: articleDepth + 3}
	// An indent has no id, so what holds it stands for it.
	citedIndent = &level{depth: articleDepth + 4}
)

// citingWords are the folded words, and short forms, that cite a level.
var citingWords = byWord(map[*level]string{
	annex:          "anexo",
	book:           "libro",
	title:          "titulo",
	chapter:        "capitulo cap гл глава главы главе главу",
	section:        "seccion",
	article:        "articulo articulos art arts article ст статья статьи статье статью статьеи статьей",
	citedParagraph: "apartado apdo parrafo paragraph ч часть части частью",
	citedPoint:     "letra п пункт пункта пункте пункту пунктом",
	citedSubpoint:  "пп подп подпункт подпункта подпункте подпункту подпунктом",
	citedIndent:    "абз абзац абзаца абзаце абзацем",
})

func byWord(words map[*level]string) map[string]*level {
	levels := map[string]*level{}
	for l, list := range words {
		for word := range strings.FieldsSeq(list) {
			levels[word] = l
		}
	}
	return levels
}

// step is one level of a citation with its number, such as the "ч. 2" of "ч. 2 ст. 158".
type step struct {
	level      *level
	number     string
	start, end int
}

func (s step) isWithinArticle() bool { return s.level.depth > articleDepth }

// FindCited returns the provisions that a Spanish or Russian text cites, in order.
func FindCited(text string) []Cited {
	var found []Cited
	for steps := stepsIn(text); len(steps) > 0; {
		length := chainLength(text, steps)
		chain := steps[:length]
		steps = steps[length:]
		if slices.ContainsFunc(chain, func(s step) bool { return !s.isWithinArticle() }) {
			found = append(found, citedBy(chain))
		}
	}
	return found
}

func stepsIn(text string) []step {
	var steps []step
	done := 0
	for word := range tokens.Units(text) {
		if word.Start < done {
			continue
		}
		own := readSteps(text, word)
		if len(own) > 0 {
			steps, done = append(steps, own...), own[len(own)-1].end
		}
	}
	return steps
}

var (
	// outwards matches what stands between a part and what holds it, and inwards what stands between the two the other way round.
	outwards = pattern.New(`^ (?:del? (?:la )?)?$`)
	inwards  = pattern.New(`^,? ?$`)
)

// chainLength counts the first steps that make one citation, from the part to the whole or from the whole to the part.
func chainLength(text string, steps []step) int {
	leadsOut := func(i int) bool {
		return i+1 < len(steps) && steps[i+1].level.depth < steps[i].level.depth && outwards.MatchString(text[steps[i].end:steps[i+1].start])
	}
	leadsIn := func(i int) bool {
		return i+1 < len(steps) && steps[i+1].level.depth > steps[i].level.depth && inwards.MatchString(text[steps[i].end:steps[i+1].start])
	}
	last := 0
	for leadsOut(last) {
		last++
	}
	// In "ст. 1, п. 2 ст. 3" the point belongs to the article after it.
	belongsToNext := func(i int) bool { return leadsOut(i) && steps[i+1].level.depth >= articleDepth }
	for leadsIn(last) && !belongsToNext(last+1) {
		last++
	}
	if last > 0 && leadsOut(last) && steps[last+1].level == annex { // artículo 2.1 del anexo I
		last++
	}
	return last + 1
}

func citedBy(chain []step) Cited {
	c := Cited{Start: chain[0].start, End: chain[len(chain)-1].end}
	chain = slices.Clone(chain)
	slices.SortStableFunc(chain, func(a, b step) int { return a.level.depth - b.level.depth })
	hasArticle := slices.ContainsFunc(chain, func(s step) bool { return s.level.holdsText() })
	hasParagraph := false
	for _, s := range chain {
		switch {
		case s.level == citedIndent, s.isWithinArticle() && !hasArticle:
		case s.level == citedParagraph:
			c.ID, hasParagraph = c.ID+"__para_"+s.number, true
		case s.isWithinArticle() && hasParagraph:
			c.ID += "__point_" + s.number
		case s.isWithinArticle() && isDigits(s.number):
			c.ID, c.ByPoint, hasParagraph = c.ID+"__para_"+s.number, true, true
		case s.isWithinArticle():
			c.ID, hasParagraph = c.ID+"__para_1__point_"+s.number, true
		case s.level.holdsText(), s.level == annex, !hasArticle: // articles are numbered through the whole act
			c.ID = join(c.ID, s.level.prefix+"_"+s.number)
		}
	}
	return c
}

func isDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

var (
	// subdivisions matches the ".2.a)" of "artículo 21.2.a)".
	subdivisions = pattern.New(`^(?:\.(\d{1,2})\b)?(?:[. ]?([a-zñ])\))?`)
	// itemLetter matches the letter of an item: b), «а».
	itemLetter = pattern.New(`^[«"“]?(\p{Ll})(?:[»"”)]|( ))`)
)

// readSteps reads the number after a word that cites a level. "Artículo 21.2.a)" is three steps.
func readSteps(text string, word tokens.Token) []step {
	l, at := citedLevel(text, word)
	if l == nil {
		return nil
	}
	after := strings.TrimLeft(text[at:], ". \u00a0")
	isRussian := word.Text[0] >= utf8.RuneSelf
	number, length := readCitedNumber(after, l, isRussian)
	switch {
	case length > 0:
		at = len(text) - len(after) + length
	case l.holdsText() && l != article: // an only disposition
		number = "1"
	default:
		return nil
	}
	steps := []step{{l, number, word.Start, at}}
	if !l.holdsText() {
		return steps
	}
	match := subdivisions.FindStringSubmatch(text[at:])
	end := at + len(match[0])
	if match[1] != "" {
		steps = append(steps, step{citedParagraph, match[1], at, end})
		at = end
	}
	if match[2] != "" {
		steps = append(steps, step{citedPoint, match[2], at, end})
	}
	return steps
}

// citedLevel returns the level that a word cites, or nil, and where the words for it end.
func citedLevel(text string, word tokens.Token) (l *level, end int) {
	if word.Text != "disposicion" {
		return citingWords[word.Text], word.End
	}
	after := strings.TrimLeft(text[word.End:], " ")
	kind := firstWord(after)
	return dispositions[strings.ToLower(kind)], len(text) - len(after) + len(kind)
}

// russianOrdinals are the stems of "первая" to "десятая", with which the parts of an article are cited.
var russianOrdinals = strings.Fields("перв втор трет четверт пят шест седьм восьм девят десят")

// readCitedNumber returns the number that a text begins with as an id spells it, and its length, or 0.
func readCitedNumber(text string, l *level, isRussian bool) (number string, length int) {
	if l.depth > articleDepth {
		word := firstWord(text)
		ordinal := slices.IndexFunc(russianOrdinals, func(stem string) bool { return strings.HasPrefix(word, stem) && !strings.Contains(word, "дцат") })
		if ordinal >= 0 {
			return strconv.Itoa(ordinal + 1), len(word)
		}
		letter := itemLetter.FindStringSubmatch(text)
		if letter != nil && l != citedParagraph {
			return letter[1], len(letter[0]) - len(letter[2])
		}
	}
	n, length := ReadNumber(text)
	if whole, _, _ := strings.Cut(text[:length], "."); !isRussian && n.Sub >= subScale { // in Spanish, 21.2 is a paragraph of article 21
		n, length = ReadNumber(whole)
	}
	return n.String(), length
}
