package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/actalib/acta/lang/data"
	"github.com/actalib/acta/lang/internal/lexicon"
)

// affix is one rule of a Hunspell affix file.
type affix struct {
	prefix            bool
	strip, add, flags string
	condition         *regexp.Regexp
}

func (a affix) apply(word string) (string, bool) {
	if a.prefix {
		rest, ok := strings.CutPrefix(word, a.strip)
		return a.add + rest, ok && a.condition.MatchString(word)
	}
	stem, ok := strings.CutSuffix(word, a.strip)
	return stem + a.add, ok && a.condition.MatchString(word)
}

func readAffixes(content string) map[rune][]affix {
	affixes := map[rune][]affix{}
	for line := range strings.Lines(content) {
		f := strings.Fields(line)
		if len(f) < 5 || f[0] != "PFX" && f[0] != "SFX" {
			continue
		}
		add, flags, _ := strings.Cut(f[3], "/")
		a := affix{prefix: f[0] == "PFX", strip: strings.TrimPrefix(f[2], "0"), add: strings.TrimPrefix(add, "0"), flags: flags}
		a.condition = regexp.MustCompile(f[4] + "$")
		if a.prefix {
			a.condition = regexp.MustCompile("^" + f[4])
		}
		flag := []rune(f[1])[0]
		affixes[flag] = append(affixes[flag], a)
	}
	return affixes
}

// The meaning of the flags in hunspell-es. All other suffix flags conjugate a verb.
const (
	derivationFlags = "ABCFHJKLMNOPQTU"
	pluralFlag      = 'S'
	genderFlag      = 'G'
)

var (
	adjectiveEnding  = regexp.MustCompile(`(al|ble|nte|ista|ar|il|ense|az|ior|í)$`)
	participleEnding = regexp.MustCompile(`([aií]d|[rlsi]t|ch)[oa]s?$`)
)

type hunspell struct {
	dictionary
	affixes map[rune][]affix
}

func spanish() map[string]string {
	h := hunspell{dictionary{}, readAffixes(source("usr/share/hunspell/es_ES.aff"))}
	irregular := map[string]bool{}
	for section, line := range data.Lines(readFile("es/irregular.txt")) {
		forms := strings.Fields(line)
		for _, form := range forms {
			if section == "verb" {
				h.addVerb(form, forms[0])
			} else {
				h.add(form, forms[0], lexicon.Common|lexicon.Adjective)
			}
			irregular[form] = true
		}
	}
	var bare []string
	for _, line := range strings.Split(source("usr/share/hunspell/es_ES.dic"), "\n")[1:] {
		switch word, flags, _ := strings.Cut(strings.TrimSpace(line), "/"); {
		case word != lexicon.Lower(word):
			h.addName(word, 0)
		case flags != "":
			h.inflect(word, flags)
		case word != "" && !irregular[word]:
			bare = append(bare, word)
		}
	}
	h.addBare(bare)
	places("es", h.addName)
	places("en", h.addName)
	latinPersons(h.dictionary)
	return h.encode()
}

// addBare adds the words without flags: adverbs, plurals such as "países", and invariable words.
func (h hunspell) addBare(words []string) {
	nominal := func(word string) bool {
		return slices.ContainsFunc(h.dictionary[word], func(r lexicon.Reading) bool { return r.Tags.Has(lexicon.Common) && !r.Tags.Has(verbal) })
	}
	singulars := map[string]string{}
	for _, word := range words {
		if len(word) > 4 && strings.ContainsAny(word[len(word)-1:], "lnrs") {
			singulars[lexicon.Fold(word)+"es"] = word
		}
	}
	for _, word := range words {
		switch singular := singulars[lexicon.Fold(word)]; {
		case strings.HasSuffix(word, "mente"):
			h.add(word, word, lexicon.Common|lexicon.Adverb)
		case nominal(word): // it only repeats a form of another word
		case singular != "":
			h.add(word, singular, lexicon.Common|lexicon.Noun|lexicon.Plural)
		default:
			h.add(word, word, lexicon.Common|lexicon.Noun)
		}
	}
}

func (h hunspell) addVerb(form, infinitive string) {
	if participleEnding.MatchString(form) && !strings.HasPrefix(infinitive, strings.TrimRight(form, "oas")) {
		h.add(form, infinitive, lexicon.Common|lexicon.Participle)
		h.add(form, strings.TrimRight(form, "oas")+"o", lexicon.Common|lexicon.Adjective)
		return
	}
	h.add(form, infinitive, lexicon.Common|lexicon.Verb)
}

// inflect adds a headword with its forms, and the words derived from it as headwords of their own.
func (h hunspell) inflect(head, flags string) {
	tags := lexicon.Common | lexicon.Noun
	if strings.ContainsRune(flags, genderFlag) || adjectiveEnding.MatchString(head) {
		tags |= lexicon.Adjective
	}
	suffixFlags := strings.Map(func(flag rune) rune {
		if rules := h.affixes[flag]; len(rules) == 0 || rules[0].prefix {
			return -1
		}
		return flag
	}, flags)
	if strings.HasSuffix(head, "r") && strings.Trim(suffixFlags, derivationFlags+"SG") != "" {
		h.addVerb(head, head)
	} else {
		h.add(head, head, tags)
	}
	for _, flag := range flags {
		for _, rule := range h.affixes[flag] {
			switch form, ok := rule.apply(head); {
			case !ok:
			case rule.prefix:
				h.inflect(form, suffixFlags)
			case strings.ContainsRune(derivationFlags, flag):
				h.inflect(form, rule.flags)
			case flag == pluralFlag:
				h.add(form, head, tags|lexicon.Plural)
			case flag == genderFlag:
				h.add(form, head, tags|lexicon.Feminine)
			default:
				h.addVerb(form, head)
			}
		}
	}
}
