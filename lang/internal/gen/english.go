package main

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/actalib/acta/lang/internal/lexicon"
)

var (
	consonantY = regexp.MustCompile(`[^aeiou]y$`)
	sibilant   = regexp.MustCompile(`(s|x|z|ch|sh)$`)
	// nameFiles gives the meaning of a capitalised noun by WordNet's lexicographer file.
	nameFiles = map[string]lexicon.Tags{"14": lexicon.Organization, "15": lexicon.Place, "17": lexicon.Place}
)

// inflected attaches "s", "ed" or "ing" by the regular rules of spelling.
func inflected(word, ending string) string {
	switch {
	case ending != "ing" && consonantY.MatchString(word):
		return word[:len(word)-1] + "ie" + strings.TrimPrefix(ending, "e")
	case ending == "s" && sibilant.MatchString(word):
		return word + "es"
	case ending == "ed" || ending == "ing" && !strings.HasSuffix(word, "ee"):
		return strings.TrimSuffix(word, "e") + ending
	}
	return word + ending
}

func english() map[string]string {
	d := dictionary{}
	parts := []struct {
		file    string
		tag     lexicon.Tags
		endings []string
	}{
		{"noun", lexicon.Noun, []string{"s"}}, {"adj", lexicon.Adjective, nil},
		{"verb", lexicon.Verb, []string{"s", "ed", "ing"}}, {"adv", lexicon.Adverb, nil},
	}
	for _, part := range parts {
		tags := part.tag | lexicon.Common
		for line := range strings.Lines(source("usr/share/wordnet/" + part.file + ".exc")) {
			if f := strings.Fields(line); !strings.Contains(line, "_") {
				d.add(f[0], f[1], tags)
			}
		}
		for line := range strings.Lines(source("usr/share/wordnet/data." + part.file)) {
			if line[0] == ' ' {
				continue
			}
			f := strings.Fields(line)
			count, err := strconv.ParseInt(f[3], 16, 0)
			check(err)
			for i := range count {
				word, _, _ := strings.Cut(f[4+2*i], "(")
				switch {
				case word != strings.ToLower(word) && part.tag == lexicon.Adjective:
					d.add(strings.ToLower(word), strings.ToLower(word), tags)
				case word != strings.ToLower(word):
					d.addName(strings.ReplaceAll(word, "_", " "), nameFiles[f[1]])
				case !strings.Contains(word, "_"):
					d.add(word, word, tags)
					for _, ending := range part.endings {
						d.add(inflected(word, ending), word, tags)
					}
				}
			}
		}
	}
	// "Years" and "rules" are headwords too, but plurals far more often; "data" and "politics" are not.
	for word, readings := range d {
		order := -1
		if strings.HasSuffix(word, "a") || strings.HasSuffix(word, "ics") {
			order = 1
		}
		slices.SortStableFunc(readings, func(a, b lexicon.Reading) int { return order * (a.Cut - b.Cut) })
	}
	places("en", d.addName)
	latinPersons(d)
	return d.encode()
}
