package main

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/actalib/acta/lang/internal/lexicon"
)

const pymorphy = "pymorphy2_dicts_ru/data/"

var grammemes = map[string]lexicon.Tags{
	"NOUN": lexicon.Noun, "ADJF": lexicon.Adjective, "ADJS": lexicon.Adjective, "COMP": lexicon.Adverb, "ADVB": lexicon.Adverb,
	"VERB": lexicon.Verb, "INFN": lexicon.Verb, "GRND": lexicon.Verb, "PRTF": lexicon.Participle, "PRTS": lexicon.Verb,
	"nomn": lexicon.Nominative, "gent": lexicon.Genitive,
	"Name": lexicon.Given, "Surn": lexicon.Surname, "Patr": lexicon.Surname, "Geox": lexicon.Place,
	"Orgn": lexicon.Organization, "Trad": lexicon.Organization,
}

// doubleArray is an automaton in the format of the dawgdic library.
type doubleArray []uint32

func readArray[T any, N uint16 | uint32](r io.Reader) []T {
	var size N
	check(binary.Read(r, binary.LittleEndian, &size))
	array := make([]T, size)
	check(binary.Read(r, binary.LittleEndian, array))
	return array
}

func (a doubleArray) base(at uint32) uint32 { return at ^ a[at]>>10<<(a[at]&(1<<9)>>6) }
func (a doubleArray) final(at uint32) bool  { return a[at]&(1<<8) != 0 }

func (a doubleArray) get(key string) int {
	at := uint32(0)
	for _, label := range []byte(key) {
		at = a.base(at) ^ uint32(label)
		if a[at]&(1<<31|0xFF) != uint32(label) {
			return 0
		}
	}
	if !a.final(at) {
		return 0
	}
	return int(a[a.base(at)] &^ (1 << 31))
}

// each visits every key; the guide gives each state's first child and next sibling.
func (a doubleArray) each(guide [][2]byte, at uint32, key []byte, visit func([]byte)) {
	if a.final(at) {
		visit(key)
	}
	for label := guide[at][0]; label != 0; {
		child := a.base(at) ^ uint32(label)
		a.each(guide, child, append(key, label), visit)
		label = guide[child][1]
	}
}

type analysis struct {
	lemma  string
	tags   lexicon.Tags
	weight int
}

// russian reads OpenCorpora's dictionary as compiled for pymorphy2.
func russian() map[string]string {
	var endings, tagNames []string
	check(json.Unmarshal([]byte(source(pymorphy+"suffixes.json")), &endings))
	check(json.Unmarshal([]byte(source(pymorphy+"gramtab-opencorpora-int.json")), &tagNames))
	prefixes := []string{"", "по", "наи"}
	file := strings.NewReader(source(pymorphy + "paradigms.array"))
	var count uint16
	check(binary.Read(file, binary.LittleEndian, &count))
	paradigms := make([][]uint16, count) // each holds its forms' endings, then tags, then prefixes
	for i := range paradigms {
		paradigms[i] = readArray[uint16, uint16](file)
	}
	likelihoods := doubleArray(readArray[uint32, uint32](strings.NewReader(source(pymorphy + "p_t_given_w.intdawg"))))
	file = strings.NewReader(source(pymorphy + "words.dawg"))
	words := doubleArray(readArray[uint32, uint32](file))

	analyses := map[string][]analysis{}
	attested := map[string]int{} // how many forms of each lemma the corpus has; it breaks ties
	words.each(readArray[[2]byte, uint32](file), 0, nil, func(key []byte) {
		word, payload, _ := bytes.Cut(key, []byte{1})
		numbers, err := base64.StdEncoding.DecodeString(string(payload))
		check(err)
		paradigm, form := paradigms[binary.BigEndian.Uint16(numbers)], int(binary.BigEndian.Uint16(numbers[2:]))
		forms := len(paradigm) / 3
		stem := word[len(prefixes[paradigm[2*forms+form]]) : len(word)-len(endings[paradigm[form]])]
		tagName := tagNames[paradigm[forms+form]]
		a := analysis{lexicon.Lower(string(stem) + endings[paradigm[0]]), russianTags(tagName), likelihoods.get(string(word) + ":" + tagName)}
		if form == 0 {
			a.weight++ // among unseen readings, the dictionary form is the likeliest
		}
		if a.weight > 1 {
			attested[a.lemma]++
		}
		lower := lexicon.Lower(string(word))
		analyses[lower] = append(analyses[lower], a)
	})

	d := dictionary{}
	for word, list := range analyses {
		weights := map[string]int{}
		for _, a := range list {
			weights[a.lemma] = cmp.Or(weights[a.lemma], 2*attested[a.lemma]) + a.weight
		}
		slices.SortStableFunc(list, func(a, b analysis) int { return weights[b.lemma] - weights[a.lemma] })
		for _, a := range list {
			d.add(word, a.lemma, a.tags)
		}
	}
	entries := d.encode()
	// Added last and apart, because their one form would teach the guesser that names do not decline.
	gazetteer := dictionary{}
	places("ru", func(name string, tags lexicon.Tags) {
		name = lexicon.Lower(strings.TrimSpace(name))
		if len(name) > 6 && len(name) < 60 && (d[name] == nil || tags.Has(lexicon.Country)) {
			gazetteer[name] = d[name]
			gazetteer.add(name, name, tags|lexicon.Proper)
		}
	})
	for name := range gazetteer {
		entries[name] = string(lexicon.NewEntry(0, gazetteer[name]...))
	}
	return entries
}

func russianTags(name string) (tags lexicon.Tags) {
	for grammeme := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == ',' || r == ' ' }) {
		tags |= grammemes[grammeme]
	}
	if tags.Has(lexicon.Name) && !tags.Has(lexicon.Adjective) {
		return tags | lexicon.Proper
	}
	return tags | lexicon.Common
}
