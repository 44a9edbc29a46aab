package compare

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/ask"
	"github.com/actalib/acta/internal/law"
)

const (
	// placesAligned is how many places' acts are aligned, and articlesAligned how much of each.
	placesAligned   = 20
	articlesAligned = 150
	// Articles at least sameMatter alike regulate one matter. One that is less than ownMatter like any other place's is alone.
	sameMatter = 0.25
	ownMatter  = 0.12

	commonMatters = 15
	loneMatters   = 8
	// maxQuestionRunes bounds the words that stand for a matter, and minQuestionRunes is where they may end at a comma.
	maxQuestionRunes = 120
	minQuestionRunes = 24
)

// Matter is something that acts on the topic regulate.
type Matter struct {
	// Question is the words of one article on it, which can be asked as they are.
	Question string `json:"question"`
	// Regions are those that regulate it, and Example is that article.
	Regions []string    `json:"regions"`
	Example law.Passage `json:"example"`
}

// IsLone reports whether only one place regulates the matter.
func (m Matter) IsLone() bool { return len(m.Regions) == 1 }

// article is one passage of a place's main act, with the passage of each other place that is most like it.
type article struct {
	act   *ask.Act
	span  law.Span
	place int
	id    textID

	nearest  []*article
	likeness []float64
	taken    bool
}

// support returns how much the other places agree with an article, leaving out those of their articles that are taken.
func (a *article) support() (support float64) {
	for place, other := range a.nearest {
		if other != nil && !other.taken && a.likeness[place] >= sameMatter {
			support += 1 + a.likeness[place]
		}
	}
	return support
}

// proposeMatters aligns the places' main acts article by article, and lists what most of them regulate, and what only one does.
func (c *Comparison) proposeMatters(ctx context.Context, acts *ask.Acts) error {
	var names []string
	var articles []*article
	texts := newCorpus()
	for _, name := range c.Columns {
		main, err := read(ctx, acts, c.Region(name).rowsOf(1, func(l listed) bool { return l.isAct && l.applies() }))
		if err != nil {
			return err
		}
		if len(main) == 0 {
			continue
		}
		act := main[0]
		for _, span := range act.Spans[:min(len(act.Spans), articlesAligned)] {
			text := span.Text(act.Document)
			if span.Label != "" && !boilerplate().MatchString(strings.ToLower(text)) {
				articles = append(articles, &article{act: act, span: span, place: len(names), id: texts.add(strings.TrimPrefix(text, span.Label))})
			}
		}
		names = append(names, name)
		if len(names) == placesAligned {
			break
		}
	}
	if len(names) > 1 {
		align(texts, articles, len(names))
		c.Matters = append(commonAmong(articles, names), loneAmong(articles, names)...)
	}
	return nil
}

// align finds for each article the most alike of every other place, by the cosine of their rare grams.
func align(texts *corpus, articles []*article, places int) {
	tooCommon := 3*places + 10 // such a gram is no matter's own
	weight := func(g gram) float64 {
		if texts.isChar[g] || len(texts.having[g]) > tooCommon {
			return 0
		}
		return math.Pow(texts.rarity(g), 2)
	}
	norms := make([]float64, len(texts.texts))
	for id, text := range texts.texts {
		for _, g := range text.grams {
			if len(texts.having[g]) > 1 {
				norms[id] += weight(g)
			} else {
				norms[id] += weight(g) / 2 // mostly a chance pair
			}
		}
	}
	products := make([]float64, len(texts.texts))
	for _, a := range articles {
		clear(products)
		for _, g := range texts.texts[a.id].grams {
			if w := weight(g); w > 0 {
				for _, id := range texts.having[g] {
					products[id] += w
				}
			}
		}
		a.nearest, a.likeness = make([]*article, places), make([]float64, places)
		for _, other := range articles {
			if other.place == a.place || products[other.id] == 0 {
				continue
			}
			likeness := products[other.id] / math.Sqrt(norms[a.id]*norms[other.id])
			if likeness > a.likeness[other.place] {
				a.nearest[other.place], a.likeness[other.place] = other, likeness
			}
		}
	}
}

// commonAmong takes the article that most places agree with, along with theirs, again and again.
func commonAmong(articles []*article, names []string) []Matter {
	var matters []Matter
	for len(matters) < commonMatters {
		free := slices.DeleteFunc(slices.Clone(articles), func(a *article) bool { return a.taken || a.support() == 0 })
		if len(free) == 0 {
			break
		}
		centre := slices.MaxFunc(free, func(a, b *article) int { return cmp.Compare(a.support(), b.support()) })
		matter := centre.matter(names)
		for place, other := range centre.nearest {
			if centre.likeness[place] >= sameMatter {
				other.taken, matter.Regions = true, append(matter.Regions, names[place])
			}
		}
		centre.taken, matters = true, append(matters, matter)
	}
	slices.SortStableFunc(matters, func(a, b Matter) int { return len(b.Regions) - len(a.Regions) })
	return matters
}

// loneAmong returns the duties that are least like any other place's, one of each place.
func loneAmong(articles []*article, names []string) []Matter {
	articles = slices.SortedStableFunc(slices.Values(articles), func(a, b *article) int { return cmp.Compare(slices.Max(a.likeness), slices.Max(b.likeness)) })
	var matters []Matter
	seen := map[int]bool{}
	for _, a := range articles {
		if slices.Max(a.likeness) >= ownMatter || len(matters) == loneMatters {
			break
		}
		if !seen[a.place] && duty().MatchString(strings.ToLower(a.span.Text(a.act.Document))) {
			seen[a.place], matters = true, append(matters, a.matter(names))
		}
	}
	return matters
}

func (a *article) matter(names []string) Matter {
	example := law.PassageOf(a.act.Document, a.span)
	return Matter{Question: questionOf(strings.TrimPrefix(example.Text, a.span.Label)), Regions: []string{names[a.place]}, Example: example}
}

var (
	clauseEnd = pattern.New(`[，。；：\n]|[,.;:]\s`)
	// breach opens a penalty, and names articles whose numbers differ from place to place.
	breach = pattern.New(`^[\s\p{Z}.]*(?:违反[^，]*，)?`)
)

// questionOf returns the opening words of an article.
func questionOf(text string) string {
	text = breach.ReplaceAllString(text, "")
	for _, at := range clauseEnd.FindAllStringIndex(text, -1) {
		endsSentence := !strings.ContainsAny(text[at[0]:at[1]], "，,")
		if endsSentence && at[0] > 0 || len([]rune(text[:at[0]])) >= minQuestionRunes {
			text = text[:at[0]]
			break
		}
	}
	runes := []rune(text)
	return string(runes[:min(len(runes), maxQuestionRunes)])
}
