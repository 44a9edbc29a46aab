package main

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/lang/internal/lexicon"
)

var (
	hanWord       = regexp.MustCompile(`^[\x{4e00}-\x{9fff}]{1,14}$`)
	placeEnding   = regexp.MustCompile(`..[省市县区州镇乡村岛山河江湖港湾旗盟峰岭海洋国路街城]$`)
	glossPerson   = regexp.MustCompile(`\((c\. ?)?\d{2,4}( BC)?-|\(name\)|\b(president|emperor|poet|writer|philosopher|politician|leader) `)
	glossBody     = regexp.MustCompile(`(?i)\b(university|company|party|ministry|bank|agency|organi[sz]ation|committee|commission|council|association|corporation|institute|academy|bureau|administration|league|union|airlines|federation|congress|army|court)\b`)
	glossPlace    = regexp.MustCompile(`(?i)\b(city|county|district|province|capital|town|township|prefecture|river|lake|island|islands|mountain|mountains|mt|region|state|sea|ocean|gulf|bay|peninsula|plateau|basin|strait|desert|republic|square|temple|palace|asia|europe|africa|america)\b`)
	glossNotPlace = regexp.MustCompile(`(?i)\b(dynasty|language|ethnic|people|person|festival|day|war|treaty|opera|cuisine|novel|dialect|games)\b|^surname|^Sino|^China-`)
	jiebaTags     = map[byte]lexicon.Tags{'n': lexicon.Noun, 'j': lexicon.Noun, 'l': lexicon.Noun, 'a': lexicon.Adjective, 'b': lexicon.Adjective, 'v': lexicon.Verb, 'd': lexicon.Adverb}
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
		case glossPerson.MatchString(gloss) && !glossNotPlace.MatchString(subject) && !glossBody.MatchString(subject):
			tags |= lexicon.Given
		case glossBody.MatchString(subject):
			tags |= lexicon.Organization
		case glossNotPlace.MatchString(gloss):
			tags = lexicon.Common
		case glossPlace.MatchString(gloss):
			tags |= lexicon.Place
		}
		words[e.Simplified] |= tags
	}
	return words, surnames
}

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
	for word, e := range words {
		tags := hanTags(word, e, known[word], words, entries)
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
	switch {
	case len(letters) == 1:
		return common
	case known.Has(lexicon.Country), known.Has(lexicon.Proper) && e.tag == "ns" && town:
		return name | lexicon.Place | known&lexicon.Country
	case known.Has(lexicon.Common):
		return common
	case known.Has(lexicon.Place) && known.Has(lexicon.Given) && e.tag == "ns":
		return name | lexicon.Place
	case known.Has(lexicon.Name):
		return name | known
	case e.tag == "ns" && (known != 0 || town || foreign || placeEnding.MatchString(word)):
		return name | lexicon.Place
	case e.tag == "nt" && (known != 0 || len(letters) > 3):
		return name | lexicon.Organization
	case strings.HasPrefix(e.tag, "nr") && (foreign || known != 0 && len(letters) < 4):
		return name | lexicon.Given
	case strings.HasPrefix(e.tag, "nr") && len(letters) <= 3 && !rare(lexicon.AsSurname, letters[0], 2*len(letters)+2) && !rare(lexicon.AsGivenSecond, letters[len(letters)-1], 9):
		return name | lexicon.Given
	case known != 0 || e.tag == "nz":
		return name
	}
	return common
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
