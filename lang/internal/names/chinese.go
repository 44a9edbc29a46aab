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
		if tags := t.Language.Listed(t.Word[at:]) & (kinds | lex.NoName); at > 0 && tags != 0 && characters(t) > 2 {
			return tags
		}
	}
	return 0
}

// hasArticles reports whether a Chinese text is a regulation, set out as 第一条, 第二条.
func hasArticles(text *parse.Text) bool {
	const enough = 3
	articles := 0
	for _, s := range text.Sentences {
		if session(s.At(0)) && (lastCharacter(s.At(0)) == '条' || lastCharacter(s.At(1)) == '条') {
			articles++
		}
	}
	return articles >= enough
}

// findChinese appends the names of a sentence in Han characters.
func findChinese(mentions []mention, s parse.Sentence, regulation bool) []mention {
	for i := 0; i < len(s); i++ {
		if !mayBeginName(s, i) {
			continue
		}
		kind, end := organization, bodyEnd(s, i)
		isAbbreviation := end == 0 && abbreviatesPlaces(&s[i])
		if end == 0 && !isAbbreviation {
			kind, end = nameAt(s, i, regulation)
		}
		switch {
		case end > 0:
			mentions = append(mentions, certain(s, i, end, kind))
			i = end - 1
		case isAbbreviation || characters(&s[i]) == 1:
			mentions = shortPlaces(mentions, s, i)
		}
	}
	return mentions
}

// nameAt returns the class of the place, person or post that begins at a token, and where it ends, or 0.
func nameAt(s parse.Sentence, i int, regulation bool) (kind class, end int) {
	token := &s[i]
	if end := placeEnd(s, i); end > 0 {
		return place, end
	}
	switch {
	case token.Is(lex.Given):
		end = personEnd(s, i)
		return classOfName(s, i, end, regulation), end
	case isPost(s, i):
		return post, i + 1
	case !regulation && bareSurname(s, i):
		return person, i + 1
	}
	return other, 0
}

// personEnd returns where a personal name ends, whose parts a raised dot may join.
func personEnd(s parse.Sentence, i int) int {
	end := i + 1
	for (s.At(end).Word == "·" || s.At(end).Word == "•") && s.At(end+1).Shape == parse.Han {
		end += 2
	}
	return end
}

// isPost reports whether a word such as 局长 stands before its holder, or after a name or a body.
func isPost(s parse.Sentence, i int) bool {
	if !s[i].Is(lex.PostHead) || characters(&s[i]) == 1 {
		return false
	}
	return s.At(i+1).Is(lex.Given) || s.At(i-1).Is(lex.Name|lex.OrganizationHead)
}

func mayBeginName(s parse.Sentence, i int) bool {
	t := &s[i]
	if t.Shape != parse.Han || t.Is(lex.NoName) {
		return false
	}
	isNoBody := t.Is(lex.Organization) && ending(t).Has(lex.NoName)
	opensLawTitle := t.Is(lex.Country) && s.At(i-1).Word == "《"
	return !isNoBody && !opensLawTitle && !miscut(s, i)
}

// miscut reports whether a place is only a function word before a kind of place, as in 市和县.
func miscut(s parse.Sentence, i int) bool {
	t := &s[i]
	return t.Is(lex.Place) && strings.ContainsRune("省市县区乡镇", lastCharacter(t)) && !s.At(i-1).Is(lex.Place) &&
		t.Language.Listed(t.Word[:len(t.Word)-len("县")]).Has(lex.Stop)
}

// The last characters by which what looks like a personal name is a place, a body or a thing.
// Given names end in the second kind too, so there the surname decides.
const (
	placeEndings     = "省市县区镇乡村庄寨屯街巷路桥渠沟寺湖岛湾港峪埠浦"
	landscapeEndings = "山江河坡楼园"
	bodyEndings      = "局部委"
	thingEndings     = "奖杯费法权业制品"
)

// classOfName judges what has the form of a personal name. So do many terms and
// small places, and a regulation, which is full of both, hardly names a person.
func classOfName(s parse.Sentence, from, to int, regulation bool) class {
	const cues = lex.PostHead | lex.Honorific
	t, last := &s[from], lastCharacter(&s[from])
	surname, _ := utf8.DecodeRuneInString(t.Word)
	switch {
	case to > from+1, s.At(to).Is(lex.Honorific), !regulation && (s.At(from-1).Is(cues) || s.At(to).Is(cues|lex.Speech)):
		return person
	case strings.ContainsRune(placeEndings, last), strings.ContainsRune(landscapeEndings, last) && characters(t) > 2 && (regulation || !commonSurname(surname)):
		return place
	case regulation, strings.ContainsRune(thingEndings, last) && characters(t) > 2 && !commonSurname(surname):
		return other
	case strings.ContainsRune(bodyEndings, last) && characters(t) > 2:
		return organization
	}
	return person
}

// bodyEnd returns where the name of a body that begins at i ends, or 0. Such a
// name runs from a place or other proper noun, over plain nouns, to a word like 公司 or 局.
func bodyEnd(s parse.Sentence, i int) (end int) {
	first, second := &s[i], s.At(i+1)
	switch {
	case first.Is(lex.Organization) && !first.Language.Listed(first.Word).Has(lex.Place), bureau(first):
		end = i + 1
	case first.Is(lex.Given) && (!second.Is(lex.OrganizationHead) || characters(second) == 1):
		return 0
	case !first.Is(lex.Proper|lex.OrganizationKind) && !session(first):
		return 0
	}
	for j := i + 1; j < len(s) && j < i+maxName/2; j++ {
		t := &s[j]
		tags := ending(t)
		switch {
		case t.Shape != parse.Han, t.Start != s[j-1].End, tags.Has(lex.PostHead), t.Is(lex.Stop | lex.Honorific | lex.Given | lex.NoName):
			return end
		case tags.Has(lex.OrganizationHead) || t.Is(lex.Organization):
			if !closesBody(s[i:j+1], end > 0) {
				return end
			}
			end = j + 1
		case end > 0 && j > end+1:
			return end
		case t.Is(lex.Noun | lex.Adjective | lex.PlaceHead), t.Word == "驻", session(t):
		case end == 0 && t.Is(lex.Verb) && characters(t) == 2 && s.At(j+1).Is(lex.OrganizationHead): // 管理 in 管理委员会
		default:
			return end
		}
	}
	return end
}

// closesBody reports whether a run that ends with a head is a body's name; named says that a shorter run already was.
func closesBody(run parse.Sentence, named bool) bool {
	first, head := &run[0], &run[len(run)-1]
	switch {
	case named && (head.Word == "组织" || head.Word == first.Word): // 组织 is also "to organise"
		return false
	case head.Word == "政府" && first.Is(lex.Place): // 成都市政府 is a name; 美国政府 is only a description
		return !first.Is(lex.Country) && ending(&run[len(run)-2]).Has(lex.PlaceHead)
	}
	return len(run) > 2 || first.Is(lex.Proper|lex.PlaceHead) || !head.Is(lex.OrganizationHead)
}

// session reports whether a word numbers an assembly, as in 第九届全国人民代表大会.
func session(t *parse.Token) bool {
	return strings.HasPrefix(t.Word, "第") && characters(t) > 1
}

func lastCharacter(t *parse.Token) rune {
	r, _ := utf8.DecodeLastRuneInString(t.Word)
	return r
}

// bureau tells 公安局 from 大结局: what precedes the head is a word of its own.
func bureau(t *parse.Token) bool {
	head := lastCharacter(t)
	endsAsBureau := head == '局' || head == '委'
	if !endsAsBureau || characters(t) < 3 || t.Is(lex.Place|lex.OrganizationHead|lex.NoName) {
		return false
	}
	return t.Language.Tags(t.Word[:len(t.Word)-utf8.RuneLen(head)]).Has(lex.Noun | lex.Verb)
}

// placeEnd returns where the place that begins at i ends, or 0.
func placeEnd(s parse.Sentence, i int) int {
	first, next := &s[i], s.At(i+1)
	if next.Is(lex.PlaceHead) && first.Is(lex.Proper) && !first.Is(lex.Organization) {
		complete := first.Is(lex.Place) && characters(first) > 2 && ending(first).Has(lex.PlaceHead)
		if !complete || characters(next) > 1 {
			return i + 2
		}
	}
	if first.Is(lex.Place) {
		return i + 1
	}
	return 0
}

// bareSurname reports whether one character is the surname of 王先生 or 李局长.
func bareSurname(s parse.Sentence, i int) bool {
	t := &s[i]
	isTitled := s.At(i+1).Is(lex.PostHead|lex.Honorific) && s.At(i-1).Word != "小"
	return isTitled && characters(t) == 1 && !t.Is(lex.Stop) && commonSurname(lastCharacter(t))
}

func commonSurname(character rune) bool {
	cost := lex.Han().Of(character).Cost(lex.AsSurname)
	return cost > 0 && cost <= 6*lex.CostPerNat
}

// abbreviatesPlaces reports whether a word is made of one-character places, perhaps after a verb: 中美, 访华.
func abbreviatesPlaces(t *parse.Token) bool {
	_, lastSize := utf8.DecodeLastRuneInString(t.Word)
	last := len(t.Word) - lastSize
	isAsWritten := t.End-t.Start == len(t.Word)
	if last == 0 || !isAsWritten || !t.Language.Listed(t.Word[last:]).Has(lex.ShortPlace) {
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
		isPaired := previous.Is(lex.ShortPlace) || next.Is(lex.ShortPlace)
		isVisited := previous.Is(lex.Locative) && !t.Is(lex.Stop)
		if t.Is(lex.ShortPlace) && (isPaired || isVisited) && previous.Shape != parse.Number {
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
