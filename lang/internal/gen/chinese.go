package main

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/lang/data"
	"github.com/actalib/acta/lang/internal/lexicon"
)

var (
	hanWord        = regexp.MustCompile(`^[\x{4e00}-\x{9fff}]{1,14}$`)
	placeEnding    = regexp.MustCompile(`..[省市县区州镇乡村岛山河江湖港湾旗盟峰岭海洋国路街城]$`)
	personalPinyin = regexp.MustCompile(`^[A-Z]\S+ [A-Z]`)
	glossYears     = regexp.MustCompile(`\(\d{4}-`)
	glossPerson    = regexp.MustCompile(`\((c\. ?)?\d{2,4}( BC)?-|\(name\)|\b(president|emperor|poet|writer|philosopher|politician|leader) `)
	glossBody      = regexp.MustCompile(`(?i)\b(university|company|party|ministry|bank|agency|organi[sz]ation|committee|commission|council|association|corporation|institute|academy|bureau|administration|league|union|airlines|federation|congress|army|court)\b`)
	glossPlace     = regexp.MustCompile(`(?i)\b(city|county|district|province|capital|town|township|prefecture|river|lake|island|islands|mountain|mountains|mt|region|state|sea|ocean|gulf|bay|peninsula|plateau|basin|strait|desert|republic|square|temple|palace|asia|europe|africa|america)\b`)
	glossNotPlace  = regexp.MustCompile(`(?i)\b(dynasty|language|ethnic|people[^']|person|festival|day|war|treaty|opera|cuisine|novel|dialect|games)\b|^surname`)
	glossPair      = regexp.MustCompile(`^Sino|^\w+(-| and )[A-Z]`)
	jiebaTags      = map[byte]lexicon.Tags{'n': lexicon.Noun, 'j': lexicon.Noun, 'l': lexicon.Noun, 'a': lexicon.Adjective, 'b': lexicon.Adjective, 'v': lexicon.Verb, 'd': lexicon.Adverb}
)

// cedict reads from CC-CEDICT what jieba's tags get wrong: whether a word is a
// name at all (its pinyin has a capital), and what of. It also returns the surnames.
func cedict() (words map[string]lexicon.Tags, surnames map[string]bool) {
	var entries []struct {
		Simplified, Pinyin string
		English            []string
	}
	check(json.Unmarshal([]byte(source("package/cedict.json")), &entries))
	words, surnames = map[string]lexicon.Tags{}, map[string]bool{}
	for _, e := range entries {
		tags, gloss := lexicon.Proper, e.English[0]
		subject, _, _ := strings.Cut(gloss, ",")
		switch {
		case !unicode.IsUpper(rune(e.Pinyin[0])):
			tags = lexicon.Common
		case strings.HasPrefix(gloss, "surname "):
			surnames[e.Simplified] = true
		case len(strings.Fields(e.Pinyin)) < 4 && personalPinyin.MatchString(e.Pinyin) && glossYears.MatchString(gloss),
			glossPerson.MatchString(gloss) && !glossNotPlace.MatchString(subject) && !glossBody.MatchString(subject):
			tags |= lexicon.Given
		case glossBody.MatchString(subject):
			tags |= lexicon.Organization
		case glossPair.MatchString(gloss):
		case glossNotPlace.MatchString(subject):
			tags = lexicon.Common
		case glossPlace.MatchString(gloss):
			tags |= lexicon.Place
		case glossNotPlace.MatchString(gloss):
			tags = lexicon.Common
		}
		words[e.Simplified] |= tags
	}
	return words, surnames
}

// frequent is the count in jieba's dictionary above which a word is an everyday one.
const frequent = 500

type hanEntry struct {
	count int
	tag   string
}

func chinese() map[string]string {
	known, surnames := cedict()
	words, total := map[string]hanEntry{}, 0.0
	for line := range strings.Lines(source("usr/lib/python3/dist-packages/jieba/dict.txt")) {
		f := strings.Fields(line)
		count, err := strconv.Atoi(f[1])
		check(err)
		words[f[0]] = hanEntry{count, f[2]}
		total += float64(count)
	}
	places("zh", func(name string, tags lexicon.Tags) {
		if utf8.RuneCountInString(name) > 2 || tags.Has(lexicon.Country) {
			known[name] = tags | lexicon.Proper
		}
	})
	const unseenCount = 10
	for word := range known {
		if _, ok := words[word]; !ok && (known[word].Has(lexicon.Name) || len(word) > len("两字")) {
			words[word] = hanEntry{unseenCount, "n"}
		}
	}

	entries := nameStatistics(words, known, surnames)
	listed := map[string]bool{}
	for section, word := range data.Words(readFile("zh/words.txt")) {
		count := unseenCount
		if section == "word" {
			count = frequent
		}
		listed[word] = true
		if words[word].count < count {
			words[word] = hanEntry{count, cmp.Or(words[word].tag, "n")}
		}
	}
	language, tagged := lexicon.Of("zh"), map[string]lexicon.Tags{}
	for word, e := range words {
		tagged[word] = checkName(word, hanTags(word, e, known[word], words, entries), known[word], words, language)
		if given := language.Listed(word); given.Has(lexicon.Name) {
			tagged[word] = given&lexicon.Name | tagged[word]&lexicon.Country | lexicon.Noun | lexicon.Proper
		} else if given.Has(lexicon.NoName) {
			tagged[word] = lexicon.Noun | lexicon.Common
		}
	}
	for word, e := range words {
		tags := tagged[word]
		if !listed[word] && hidesName(word, tagged, words, language) {
			continue
		}
		// The rarest of jieba's words are mostly phrases and slips; they would double the table.
		if rare := e.count <= 3 && known[word] == 0 && !tags.Has(lexicon.Place|lexicon.Organization); hanWord.MatchString(word) && !rare {
			entries[word] = string(lexicon.NewEntry(lexicon.CostOf(float64(e.count)/total), lexicon.Reading{Tags: tags}))
		}
	}
	return entries
}

// hanTags weighs jieba's tag against CC-CEDICT and the shape of the word. Given marks a whole personal name.
func hanTags(word string, e hanEntry, known lexicon.Tags, words map[string]hanEntry, statistics map[string]string) lexicon.Tags {
	letters, common := []rune(word), jiebaTags[e.tag[0]]|lexicon.Common
	if e.tag == "vn" || e.tag == "an" {
		common |= lexicon.Noun
	}
	const name = lexicon.Noun | lexicon.Proper
	rare := func(mark, r rune, limit int) bool {
		entry := lexicon.Entry(statistics[string(mark)+string(r)])
		return entry == "" || entry.Cost() > limit*lexicon.CostPerNat
	}
	foreign := !strings.ContainsFunc(word, func(r rune) bool { return rare(lexicon.AsForeign, r, 8) })
	town := words[word+"市"].tag == "ns" || words[word+"县"].tag == "ns" || words[word+"省"].tag == "ns"
	taggedAsPerson := strings.HasPrefix(e.tag, "nr")
	looksLikePlace := town || foreign || placeEnding.MatchString(word)
	switch {
	case len(letters) == 1:
		return common
	case known.Has(lexicon.Country), known.Has(lexicon.Proper) && e.tag == "ns" && town:
		return name | lexicon.Place | known&lexicon.Country
	case known.Has(lexicon.Common):
		return common
	case known.Has(lexicon.Given) && e.tag == "ns":
		return name | lexicon.Place
	case known.Has(lexicon.Name):
		return name | known
	case e.tag == "ns" && (known != 0 || looksLikePlace):
		return name | lexicon.Place
	case e.tag == "nt" && (known != 0 || len(letters) > 3):
		return name | lexicon.Organization
	case taggedAsPerson && (foreign || known != 0 && len(letters) < 4):
		return name | lexicon.Given
	case taggedAsPerson && len(letters) <= 3 && !rare(lexicon.AsSurname, letters[0], 2*len(letters)+2) && !rare(lexicon.AsGivenSecond, letters[len(letters)-1], 9):
		return name | lexicon.Given
	case known != 0 || e.tag == "nz" || e.tag == "j":
		return name
	}
	return common
}

// checkName takes back the names that the word's own parts contradict.
func checkName(word string, tags, known lexicon.Tags, words map[string]hanEntry, language *lexicon.Language) lexicon.Tags {
	const name, noun = lexicon.Noun | lexicon.Proper, lexicon.Noun | lexicon.Common
	var ending lexicon.Tags
	for at := range word {
		if at > 0 && ending == 0 {
			ending = language.Listed(word[at:]) & (lexicon.OrganizationHead | lexicon.PlaceHead | lexicon.PostHead)
		}
	}
	letters := []rune(word)
	isGuessedPerson := tags.Has(lexicon.Given) && known == 0
	isGuessedBody := tags.Has(lexicon.Organization) && !known.Has(lexicon.Organization)
	stem := words[string(letters[:len(letters)-1])]
	hasCommonStem := stem.count > frequent && !strings.HasPrefix(stem.tag, "nr")
	switch {
	case tags.Has(lexicon.Place) && ending.Has(lexicon.OrganizationHead) && len(letters) > 3:
		return name | lexicon.Organization
	case tags.Has(lexicon.Organization) && ending.Has(lexicon.PlaceHead):
		return name | lexicon.Place
	case isGuessedBody && !ending.Has(lexicon.OrganizationHead), tags.Has(lexicon.Name) && ending.Has(lexicon.PostHead):
		return noun
	case isGuessedPerson && strings.ContainsRune("奖杯派声儿", letters[len(letters)-1]):
		return name
	case isGuessedPerson && len(letters) == 3 && hasCommonStem:
		return noun // 贡献率
	}
	return tags
}

// hidesName reports whether a word is a name and another word run together, as 北京时间 and 中国政府 are.
func hidesName(word string, tagged map[string]lexicon.Tags, words map[string]hanEntry, language *lexicon.Language) bool {
	tags := tagged[word]
	for at := range word {
		head, rest := tagged[word[:at]], word[at:]
		restIsKindOfPlace := language.Listed(rest).Has(lexicon.PlaceHead)
		restIsOwnWord := len(rest) > len("字") && !restIsKindOfPlace
		switch {
		case at < len("两字") || head == 0 || tagged[rest] == 0:
		case tagged[rest].Has(lexicon.Place) && !tags.Has(lexicon.Country|lexicon.Given) && !restIsKindOfPlace && words[rest].count > frequent:
			return true
		case !head.Has(lexicon.Name):
			if tags.Has(lexicon.Place) && head.Has(lexicon.Common) && words[word[:at]].count > frequent && restIsOwnWord {
				return true // 周边地区
			}
		case tags.Has(lexicon.Place):
			if !tags.Has(lexicon.Country) && restIsOwnWord && head.Has(lexicon.Place) && !tagged[rest].Has(lexicon.Given) {
				return true
			}
		case tags.Has(lexicon.Organization):
			if rest == "政府" {
				return true
			}
		case !tags.Has(lexicon.Given) && (len(rest) > len("字") || head.Has(lexicon.Country)):
			return true
		}
	}
	return false
}

// nameStatistics counts how often each character plays each part in the dictionaries' personal names.
func nameStatistics(words map[string]hanEntry, known map[string]lexicon.Tags, surnames map[string]bool) map[string]string {
	counts, totals := map[[2]rune]float64{}, map[rune]float64{}
	count := func(mark rune, letters ...rune) {
		for _, r := range letters {
			counts[[2]rune{mark, r}]++
			totals[mark]++
		}
	}
	for word, e := range words {
		switch letters := []rune(word); {
		case !hanWord.MatchString(word) || known[word].Has(lexicon.Common) || len(letters) < 3:
		case e.tag == "nrt":
			count(lexicon.AsForeign, letters...)
		case strings.HasPrefix(e.tag, "nr") && len(letters) == 3 && surnames[string(letters[0])]:
			count(lexicon.AsSurname, letters[0])
			count(lexicon.AsGivenFirst, letters[1])
			count(lexicon.AsGivenSecond, letters[2])
		}
	}
	entries := map[string]string{}
	for key, n := range counts {
		if n > 1 {
			entries[string(key[:])] = string(lexicon.NewEntry(lexicon.CostOf(n / totals[key[0]])))
		}
	}
	return entries
}
