package names

import (
	"strings"
	"unicode/utf8"

	lex "github.com/actalib/acta/lang/internal/lexicon"
	"github.com/actalib/acta/lang/internal/parse"
)

func characters(t *parse.Token) int { return utf8.RuneCountInString(t.Word) }

// ending returns the tags of the longest listed word that a token is, or ends with.
func ending(t *parse.Token) lex.Tags {
	const kinds = lex.OrganizationHead | lex.PlaceHead | lex.PostHead
	if t.Is(kinds) || t.Is(lex.Given) || !t.Is(lex.Noun) {
		return t.Tags & kinds
	}
	for at := range t.Word {
		if tags := t.Language.Listed(t.Word[at:]) & kinds; at > 0 && tags != 0 && characters(t) > 2 {
			return tags
		}
	}
	return 0
}

// findChinese appends the names of a sentence in Han characters.
func findChinese(mentions []mention, s parse.Sentence) []mention {
	for i := 0; i < len(s); i++ {
		token := &s[i]
		if token.Shape != parse.Han || token.Is(lex.Country) && s.At(i-1).Word == "《" { // the state in a law's title
			continue
		}
		end := i + 1
		if body := bodyEnd(s, i); body > 0 {
			end = body
			mentions = append(mentions, certain(s, i, end, organization))
		} else if abbreviatesPlaces(token) {
			mentions = shortPlaces(mentions, s, i)
		} else if region := placeEnd(s, i); region > 0 {
			end = region
			mentions = append(mentions, certain(s, i, end, place))
		} else if token.Is(lex.Given) {
			for (s.At(end).Word == "·" || s.At(end).Word == "•") && s.At(end+1).Shape == parse.Han {
				end += 2
			}
			mentions = append(mentions, certain(s, i, end, person))
		} else if token.Is(lex.PostHead) && characters(token) > 1 && (s.At(i+1).Is(lex.Given) || s.At(i-1).Is(lex.Name|lex.OrganizationHead)) {
			mentions = append(mentions, certain(s, i, end, post))
		} else if characters(token) == 1 && s.At(i+1).Is(lex.PostHead|lex.Honorific) && s.At(i-1).Word != "小" && commonSurname(token) {
			mentions = append(mentions, certain(s, i, end, person))
		} else if characters(token) == 1 {
			mentions = shortPlaces(mentions, s, i)
		}
		i = end - 1
	}
	return mentions
}

// bodyEnd returns where the name of a body that begins at i ends, or 0. Such a
// name runs from a place or other proper noun, over plain nouns, to a word like 公司 or 局.
func bodyEnd(s parse.Sentence, i int) (end int) {
	first := &s[i]
	if first.Is(lex.Organization) && !first.Language.Listed(first.Word).Has(lex.Place) || characters(first) > 2 && !first.Is(lex.Place|lex.OrganizationHead) && strings.ContainsRune("局委", lastCharacter(first)) && ministry(first) {
		end = i + 1
	} else if strings.HasPrefix(first.Word, "第") && strings.HasSuffix(first.Word, "届") { // 第九届全国人民代表大会
	} else if !first.Is(lex.Proper|lex.OrganizationKind) || first.Is(lex.Given) && !(s.At(i+1).Is(lex.OrganizationHead) && characters(s.At(i+1)) > 1) {
		return 0
	}
	for j := i + 1; j < len(s) && j < i+maxName/2; j++ {
		t := &s[j]
		tags := ending(t)
		switch {
		case t.Shape != parse.Han || t.Start != s[j-1].End || end > 0 && (t.Word == "组织" || t.Is(lex.Organization) && t.Word == first.Word) || t.Is(lex.Stop) && !t.Is(lex.OrganizationHead) || tags.Has(lex.PostHead) || t.Is(lex.Honorific|lex.Given|lex.NoName):
			return end
		case tags.Has(lex.OrganizationHead) || t.Is(lex.Organization):
			if t.Is(lex.Stop) || t.Word == "政府" && first.Is(lex.Place) && (first.Is(lex.Country) || !ending(&s[j-1]).Has(lex.PlaceHead)) || j == i+1 && (!first.Is(lex.Proper) && t.Is(lex.OrganizationHead) && !first.Is(lex.PlaceHead)) {
				return end
			}
			end = j + 1
		case !t.Is(lex.Noun|lex.Adjective|lex.PlaceHead) && !(end == 0 && t.Is(lex.Verb) && characters(t) == 2 && s.At(j+1).Is(lex.OrganizationHead)) && t.Word != "驻" && !strings.HasPrefix(t.Word, "第"), end > 0 && j > end+1:
			return end
		}
	}
	return end
}

func lastCharacter(t *parse.Token) rune {
	r, _ := utf8.DecodeLastRuneInString(t.Word)
	return r
}

// ministry tells 公安局 from 大结局: what precedes the head is a noun of its own.
func ministry(t *parse.Token) bool {
	stem := t.Language.Tags(t.Word[:len(t.Word)-utf8.RuneLen(lastCharacter(t))])
	return stem.Has(lex.Noun|lex.Verb) && !t.Is(lex.NoName)
}

// placeEnd returns where the place that begins at i ends, or 0.
func placeEnd(s parse.Sentence, i int) int {
	first, next := &s[i], s.At(i+1)
	switch {
	case next.Is(lex.PlaceHead) && (first.Is(lex.Proper) && !(first.Is(lex.Place) && characters(first) > 2 && ending(first).Has(lex.PlaceHead) && characters(next) == 1)) && !first.Is(lex.Organization):
		return i + 2
	case first.Is(lex.Place):
		return i + 1
	}
	return 0
}

func commonSurname(t *parse.Token) bool {
	cost := lex.Han().Of(lastCharacter(t)).Cost(lex.AsSurname)
	return cost > 0 && cost <= 6*lex.CostPerNat && !t.Is(lex.Stop)
}

// abbreviatesPlaces reports whether a word is made of one-character places, perhaps after a verb: 中美, 访华.
func abbreviatesPlaces(t *parse.Token) bool {
	if characters(t) < 2 || t.End-t.Start != len(t.Word) || !t.Language.Listed(t.Word[len(t.Word)-utf8.RuneLen(lastCharacter(t)):]).Has(lex.ShortPlace) {
		return false
	}
	for at, r := range t.Word {
		tags := t.Language.Listed(t.Word[at : at+utf8.RuneLen(r)])
		if at == 0 && tags.Has(lex.Locative) && characters(t) == 2 {
			return true
		}
		if !tags.Has(lex.ShortPlace) {
			return false
		}
	}
	return !t.Is(lex.Common|lex.Country) && !t.Language.Listed(t.Word).Has(lex.Place)
}

// shortPlaces appends the one-character places of 中美 or 访华, each as a token of its own.
func shortPlaces(mentions []mention, s parse.Sentence, i int) []mention {
	t := &s[i]
	if characters(t) == 1 {
		previous, next := s.At(i-1), s.At(i+1)
		if t.Is(lex.ShortPlace) && (previous.Is(lex.ShortPlace) || next.Is(lex.ShortPlace) || previous.Is(lex.Locative) && !t.Is(lex.Stop)) && previous.Shape != parse.Number {
			mentions = append(mentions, certain(s, i, i+1, place))
		}
		return mentions
	}
	for at, r := range t.Word {
		part := *t
		part.Word, part.Start, part.End = string(r), t.Start+at, t.Start+at+utf8.RuneLen(r)
		if t.Language.Listed(part.Word).Has(lex.ShortPlace) {
			mentions = append(mentions, certain(parse.Sentence{part}, 0, 1, place))
		}
	}
	return mentions
}
