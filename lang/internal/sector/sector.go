// Package sector classifies a text into an NTI sector by the vocabularies in lang/data.
package sector

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/actalib/acta/lang/data"
	"github.com/actalib/acta/lang/internal/dawg"
	"github.com/actalib/acta/lang/internal/lexicon"
	"github.com/actalib/acta/lang/internal/parse"
	"github.com/actalib/acta/lang/nti"
)

const (
	// fallback is the sector of a text that has words, but none of any vocabulary.
	fallback = "sector-publico"
	// The weights of a term: under [slug weak], under [slug], and of each further word of a phrase.
	weak, strong, further = 1, 3, 2
	titleWeight           = 2
	// wildcard ends a term that stands for every word beginning so.
	wildcard = '*'
)

// vocabularies holds one table per language, from a term to pairs of sector and weight.
var vocabularies sync.Map // code → func() dawg.Table

func vocabulary(code string) dawg.Table {
	load, ok := vocabularies.Load(code)
	if !ok {
		load, _ = vocabularies.LoadOrStore(code, sync.OnceValue(func() dawg.Table { return compile(code) }))
	}
	return load.(func() dawg.Table)()
}

func compile(code string) dawg.Table {
	terms := map[string]string{}
	for section, term := range data.Words(data.Read(code + "/sectors.txt")) {
		slug, isWeak := strings.CutSuffix(section, " weak")
		sector, weight := nti.Index(slug), strong
		if sector < 0 {
			panic("lang: unknown sector [" + section + "] in " + code + "/sectors.txt")
		}
		if isWeak {
			weight = weak
		}
		terms[lexicon.Fold(term)] += string([]byte{byte(sector), byte(weight + further*strings.Count(term, " "))})
	}
	table, err := dawg.Build(terms)
	if err != nil {
		panic("lang: " + code + "/sectors.txt: " + err.Error())
	}
	return table
}

// match is a term found in a text.
type match struct {
	lemma, value string
}

// Classify returns the slug of the sector whose terms weigh most, or "" for a
// text without words in a supported language.
func Classify(text *parse.Text) string {
	mentions, classifiable := map[match]float64{}, false
	var order []match
	var language *lexicon.Language
	var table dawg.Table
	for n, s := range text.Sentences {
		weight := 1.0
		if n < text.InTitle {
			weight = titleWeight
		}
		for i := 0; i < len(s); i++ {
			if !s[i].Content() {
				continue
			}
			if s[i].Language != language {
				language, table = s[i].Language, vocabulary(s[i].Language.Code)
			}
			classifiable = classifiable || language.Dictionary != ""
			if value, last := longest(table, table.Root(), s, i); value != "" {
				m := match{s[i].Lemma, value}
				if mentions[m] == 0 {
					order = append(order, m)
				}
				mentions[m] += weight
				i = last
			}
		}
	}
	scores := make([]float64, len(nti.Sectors))
	for _, m := range order {
		for i := 0; i < len(m.value); i += 2 { // many different terms say more than one repeated
			scores[m.value[i]] += float64(m.value[i+1]) * math.Sqrt(mentions[m])
		}
	}
	switch {
	case len(order) > 0:
		return nti.Sectors[slices.Index(scores, slices.Max(scores))].Slug
	case classifiable:
		return fallback
	}
	return ""
}

// longest returns the value of the longest term that goes on from state at
// token i, and the term's last token. Stop words inside a phrase are skipped.
func longest(table dawg.Table, state dawg.State, s parse.Sentence, i int) (value string, last int) {
	token, start := &s[i], state
	for _, word := range [...]string{token.Word, token.Lemma} {
		state, value = start, ""
		for _, r := range word {
			state = table.Next(state, lexicon.FoldRune(r))
			if state == 0 {
				break
			}
			prefix := state // a Chinese term stands for every word that begins with it
			if token.Shape != parse.Han {
				prefix = table.Next(state, wildcard)
			}
			value = cmp.Or(table.Value(prefix), value)
		}
		value = cmp.Or(table.Value(state), value)
		next := i + 1
		for s.At(next).Is(lexicon.Stop) {
			next++
		}
		if token.Shape != parse.Han {
			state = table.Next(state, ' ')
		}
		if state != 0 && s.At(next).Content() {
			if v, end := longest(table, state, s, next); v != "" {
				return v, end
			}
		}
		if value != "" || token.Word == token.Lemma {
			break
		}
	}
	return value, i
}
