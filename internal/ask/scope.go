package ask

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/search"
)

// scope is the place and the act that a question names, if any.
type scope struct {
	match index.All
	// places are as the library's regions spell them, and act as the question does.
	places []string
	act    string
	// lacking is a place that the library has no documents of.
	lacking string
	// rest is the question without those names.
	rest string
}

func scopeOf(ctx context.Context, x index.Engine, question string) (scope, error) {
	s := scope{rest: question}
	if err := s.findAct(ctx, x); err != nil || s.act != "" {
		return s, err
	}
	return s, s.findPlaces(ctx, x)
}

// names returns the places or the act that the answers are from.
func (s *scope) names() []string {
	if s.act != "" {
		return []string{s.act}
	}
	return s.places
}

func (s *scope) drop(start, end int) { s.rest = s.rest[:start] + "，" + s.rest[end:] }

var (
	// chineseKind ends the name of a Chinese act, unless it is part of a word such as 法律 or 法院.
	chineseKind = regexp.MustCompile(`(法典|条例|办法|细则|规定|解释|法)(?:规定|[^律规院人定典]|$)`)
	// otherKind is the word that the name of any other act stands around.
	otherKind = regexp.MustCompile(`(?i)^(?:ley|decreto|código|estatuto|reglamento|constitución|закон\pL*|кодекс\pL*|конституци\pL+|act|code)$`)
	word      = regexp.MustCompile(`[\pL\d/-]+`)
	capitals  = regexp.MustCompile(`^\p{Lu}\pL*\p{Lu}$`)
)

// possibleNames returns the stretches of a question, in bytes, that may be the name of an act, the longest first.
func possibleNames(question string) [][2]int {
	const longestChinese, wordsBefore, wordsAfter, most = 40, 3, 10, 200
	var stretches [][2]int
	for _, kind := range chineseKind.FindAllStringSubmatchIndex(question, -1) {
		for start, length := kind[2], 0; start > 0 && length < longestChinese; length++ {
			_, size := utf8.DecodeLastRuneInString(question[:start])
			start -= size
			stretches = append(stretches, [2]int{start, kind[3]})
		}
	}
	words := word.FindAllStringIndex(question, -1)
	for i, w := range words {
		if !otherKind.MatchString(question[w[0]:w[1]]) {
			continue
		}
		for _, first := range words[max(i-wordsBefore, 0) : i+1] {
			for _, last := range words[i:min(i+wordsAfter+1, len(words))] {
				if first[0] != last[0] {
					stretches = append(stretches, [2]int{first[0], last[1]})
				}
			}
		}
	}
	slices.SortStableFunc(stretches, func(a, b [2]int) int { return (b[1] - b[0]) - (a[1] - a[0]) })
	return stretches[max(len(stretches)-most, 0):]
}

// shortName finds what can only be meant as one: what stands in 《》, what follows "according to", and an acronym.
var shortName = regexp.MustCompile(`《([^《》]{2,12})》|(?:^|根据|按照|依据|依照)(\p{Han}{2,3}?法)(?:规定|[^律规院人定典])`)

func (s *scope) findAct(ctx context.Context, x index.Engine) error {
	found := func(key string, start, end int) {
		s.act = strings.TrimSpace(s.rest[start:end])
		s.match = append(s.match, index.Tag{Facet: index.Name, Value: key})
		s.drop(start, end)
	}
	stretches := possibleNames(s.rest)
	names := make([]index.Match, len(stretches))
	for i, at := range stretches {
		names[i] = index.Tag{Facet: index.Name, Value: index.NameKey(s.rest[at[0]:at[1]])}
	}
	counts, err := x.Count(ctx, names...)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(counts, func(count int) bool { return count > 0 }); i >= 0 {
		name, shortest := names[i].(index.Tag), stretches[i]
		for j, at := range stretches { // "de la Ley 7/2015" has the key of "Ley 7/2015"
			if names[j] == name {
				shortest = at
			}
		}
		found(name.Value, shortest[0], shortest[1])
		return nil
	}

	stretches = nil
	for _, at := range shortName.FindAllStringSubmatchIndex(s.rest, -1) {
		stretches = append(stretches, [2]int{max(at[2], at[4]), max(at[3], at[5])})
	}
	for _, at := range word.FindAllStringIndex(s.rest, -1) {
		if capitals.MatchString(s.rest[at[0]:at[1]]) && s.rest != strings.ToUpper(s.rest) {
			stretches = append(stretches, [2]int{at[0], at[1]})
		}
	}
	for _, at := range stretches {
		key, err := search.ActNamed(ctx, x, s.rest[at[0]:at[1]])
		if err != nil {
			return err
		}
		if key != "" {
			found(key, at[0], at[1])
			break
		}
	}
	return nil
}
