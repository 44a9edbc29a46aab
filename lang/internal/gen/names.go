package main

import (
	"encoding/binary"
	"regexp"
	"strings"
	"unicode"

	"github.com/actalib/acta/lang/internal/lexicon"
	"github.com/goccy/go-yaml"
)

var (
	territory   = regexp.MustCompile(`<territory type="(\w+)"[^>]*>([^<(]+)`)
	subdivision = regexp.MustCompile(`<subdivision type="\w+"[^>]*>([^<(]+)`)
)

// places calls add with the countries and regions of CLDR and the cities of GeoNames.
func places(code string, add func(name string, tags lexicon.Tags)) {
	const cldr = "usr/share/unicode/cldr/common/"
	notPlaces := map[string]bool{"001": true, "EU": true, "EZ": true, "UN": true, "XA": true, "XB": true, "ZZ": true}
	for _, m := range territory.FindAllStringSubmatch(source(cldr+"main/"+code+".xml"), -1) {
		if !notPlaces[m[1]] {
			add(m[2], lexicon.Place|lexicon.Country)
		}
	}
	for _, m := range subdivision.FindAllStringSubmatch(source(cldr+"subdivisions/"+code+".xml"), -1) {
		add(m[1], lexicon.Place)
	}
	// The city names are the translations of a gettext catalogue; the first is its header.
	catalogue := []byte(source("usr/share/locale/" + code + "/LC_MESSAGES/geonames.mo"))
	number := func(at int) int { return int(binary.LittleEndian.Uint32(catalogue[at:])) }
	for i := 1; i < number(8); i++ {
		size, start := number(number(16)+8*i), number(number(16)+8*i+4)
		if name := string(catalogue[start : start+size]); !strings.ContainsFunc(name, func(r rune) bool { return r > 0xFFFF || unicode.IsDigit(r) }) {
			add(name, lexicon.Place)
		}
	}
}

// latinPersons adds Faker's given names and surnames of the languages written in Latin letters.
func latinPersons(d dictionary) {
	type names struct {
		First  []string `yaml:"first_name"`
		Male   []string `yaml:"male_first_name"`
		Female []string `yaml:"female_first_name"`
		Last   []string `yaml:"last_name"`
	}
	for _, locale := range []string{"es", "es-MX", "es-AR", "ca", "en/name", "fr", "it", "pt", "pt-BR", "de"} {
		var file map[string]struct{ Faker struct{ Name names } }
		content := source("usr/share/rubygems-integration/all/gems/faker-2.21.0/lib/locales/" + locale + ".yml")
		check(yaml.UnmarshalWithOptions([]byte(content), &file, yaml.AllowDuplicateMapKey()))
		for _, root := range file {
			n := root.Faker.Name
			for i, list := range [][]string{n.Last, n.First, n.Male, n.Female} {
				tag := lexicon.Given
				if i == 0 {
					tag = lexicon.Surname
				}
				for _, name := range list {
					if !strings.ContainsAny(name, " #") {
						d.addName(name, tag)
					}
				}
			}
		}
	}
}
