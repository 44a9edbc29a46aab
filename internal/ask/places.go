package ask

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/law/division"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/tokenize"
)

// placeSuffix follows a name that is surely a place.
var placeSuffix = regexp.MustCompile(`^(?:市|省|县|区|自治区)`)

// leastOwnShare is how many of the documents with a word must belong to the place of that name for the word to mean
// the place. 日照 is a city, but mostly sunlight.
const leastOwnShare = 0.4

func (s *scope) findPlaces(ctx context.Context, x index.Engine) error {
	regions, err := x.Values(ctx, index.Region, "")
	if err != nil {
		return err
	}
	slices.SortStableFunc(regions, func(a, b index.Count) int { return len(b.Value) - len(a.Value) })
	for _, region := range regions {
		name := region.Value
		if utf8.RuneCountInString(name) > 2 {
			name = strings.TrimRight(name, "市省")
		}
		start, end, isThere := search.Find(s.rest, name)
		if !isThere || utf8.RuneCountInString(name) < 2 {
			continue
		}
		suffix := placeSuffix.FindString(s.rest[end:])
		if suffix == "" && start > 0 && tokenize.IsHan(name) {
			written := index.Phrase{Terms: tokenize.Terms(name)}
			counts, err := x.Count(ctx, written, index.All{index.Tag{Facet: index.Region, Value: region.Value}, written})
			if err != nil {
				return err
			}
			if float64(counts[1]) < leastOwnShare*float64(counts[0]) {
				continue
			}
		}
		s.places = append(s.places, region.Value)
		s.drop(start, end+len(suffix))
	}
	if name, place := placeIn(s.rest); place != nil && !hasRegion(regions, place) {
		s.lacking = name
		// "四川成都" asks about the city, and not about the province's other cities.
		s.places = slices.DeleteFunc(s.places, func(region string) bool { return division.Named(region).Holds(place) })
		if len(s.places) == 0 {
			s.match = append(s.match, notOfOtherPlaces(regions, name, place))
		}
	}
	if len(s.places) == 0 {
		return nil
	}
	// "浙江宁波" means the city, but "宁波和青岛" means both.
	var each index.All
	for _, place := range s.places {
		each = append(each, index.Tag{Facet: index.Region, Value: place})
	}
	counts, err := x.Count(ctx, each)
	if err == nil && counts[0] > 0 {
		s.match = append(s.match, each)
	} else {
		s.match = append(s.match, index.Any(each))
	}
	return err
}

// longestPlace is the length of a Chinese name such as 呼和浩特市.
const longestPlace = 5

// placeIn returns the first province or city that a question names, and its short name.
func placeIn(question string) (string, division.Place) {
	if place := division.First(question); place != nil {
		return place[len(place)-1], place
	}
	chars := []rune(question)
	for start := range chars {
		// Elsewhere in a sentence, a name without its 市 is too often a part of other words.
		isLedInto := start == 0 || strings.ContainsRune("，在和与", chars[start-1])
		for end := min(start+longestPlace, len(chars)); end >= start+2; end-- {
			name := string(chars[start:end])
			isFullName := strings.HasSuffix(name, "市") || strings.HasSuffix(name, "省")
			if !tokenize.IsHan(name) || !isLedInto && !isFullName {
				continue
			}
			place := division.Named(name)
			if isProvinceOrCity(place) {
				return place[len(place)-1], place
			}
		}
	}
	return "", nil
}

func isProvinceOrCity(place division.Place) bool {
	const levels = 2
	return place != nil && !place.IsCountry() && len(place) <= levels
}

func hasRegion(regions []index.Count, place division.Place) bool {
	return slices.ContainsFunc(regions, func(region index.Count) bool { return place.Is(division.Named(region.Value)) })
}

// notOfOtherPlaces finds what may hold in a place: the documents that name it, and those of no place or of one around it.
func notOfOtherPlaces(regions []index.Count, name string, place division.Place) index.Match {
	var countries, others []string
	for _, region := range regions {
		switch other := division.Named(region.Value); {
		case other.IsCountry():
			countries = append(countries, region.Value)
		case other != nil && !other.Holds(place):
			others = append(others, region.Value)
		}
	}
	return index.Any{
		index.Phrase{Terms: tokenize.Terms(name)},
		index.AnyValue(index.Region, countries...),
		index.Not{Match: index.AnyValue(index.Region, others...)},
	}
}
