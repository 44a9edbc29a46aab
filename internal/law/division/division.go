// Package division knows the territorial divisions of China, Spain and Russia,
// and finds them in the names of bodies and acts.
package division

import (
	"embed"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/lang/tokens"
)

// Place is a division with those that hold it, the widest first. A whole country
// stands alone, and is left out before its divisions.
type Place []string

// countries is keyed by language.
var countries = map[string]string{"zh": "全国", "es": "España", "ru": "Россия"}

// Country returns the whole country whose acts are in a language, or nil.
func Country(lang string) Place {
	if countries[lang] == "" {
		return nil
	}
	return Place{countries[lang]}
}

// IsCountry reports whether a place is a whole country.
func (p Place) IsCountry() bool {
	return len(p) == 1 && slices.Contains([]string{countries["zh"], countries["es"], countries["ru"]}, p[0])
}

// Is reports whether two places are known, and are one. Either may lack its widest divisions.
func (p Place) Is(other Place) bool {
	n := min(len(p), len(other))
	return n > 0 && slices.Equal(p[len(p)-n:], other[len(other)-n:])
}

// Holds reports whether a place is another, or lies around it.
func (p Place) Holds(other Place) bool {
	if p.IsCountry() {
		return true
	}
	for n := len(other); n > 0; n-- {
		if p.Is(other[:n]) {
			return true
		}
	}
	return false
}

//go:embed *.txt
var files embed.FS

// table holds the places under each of their names: China's as they are written, the others folded.
type table struct {
	byName map[string][]Place
	// byShortName holds China's under the names that a Place uses.
	byShortName map[string][]Place
}

var tables = sync.OnceValue(func() table {
	t := table{map[string][]Place{}, map[string][]Place{}}
	for lang := range countries {
		data, _ := files.ReadFile(lang + ".txt") // the files are embedded
		var outer Place
		for line := range strings.Lines(string(data)) {
			if strings.HasPrefix(line, "#") {
				continue
			}
			if !strings.HasPrefix(line, " ") {
				outer = nil
			}
			place := t.addLine(lang, strings.TrimSpace(line), outer)
			if outer == nil {
				outer = place
			}
		}
	}
	return t
})

func (t table) addLine(lang, line string, outer Place) Place {
	if lang == "zh" {
		names := strings.Fields(line)
		place := t.addChinese(names[0], outer)
		for _, county := range names[1:] {
			t.addChinese(county, place)
		}
		return place
	}
	names := strings.Split(line, " | ")
	place := append(slices.Clip(outer), names[0])
	for _, name := range names {
		t.byName[tokens.Key(name)] = []Place{place}
	}
	return place
}

func (t table) addChinese(name string, outer Place) Place {
	short := shortName(name)
	if slices.Contains(outer, short) || short == "海南" && outer != nil { // 吉林市 is in 吉林, and 海南藏族自治州 is not in 海南
		short = name
	}
	place := append(slices.Clip(outer), short)
	t.byName[name] = append(t.byName[name], place)
	t.byShortName[short] = append(t.byShortName[short], place)
	return place
}

var chineseSuffix = pattern.New(`^(.{2,}?)(?:省|市|地区|盟|特别行政区|(?:(?:朝鲜|土家|布依|哈尼|傈僳|景颇|蒙古|[壮回藏苗彝傣白侗羌])族|维吾尔|蒙古|柯尔克孜|哈萨克)*自治[区州])$`)

// shortName is the name by which people call a Chinese division. A county keeps its 县 or 区, as its city may have the same name.
func shortName(name string) string {
	if name == "内蒙古自治区" {
		return "内蒙古"
	}
	if match := chineseSuffix.FindStringSubmatch(name); match != nil {
		return match[1]
	}
	return name
}

// choose returns the only one of some namesakes that lies within a place, or nil.
func choose(namesakes []Place, within Place) Place {
	var found Place
	for _, place := range namesakes {
		if within == nil || within.Holds(place) {
			if found != nil {
				return nil
			}
			found = place
		}
	}
	return found
}

// Named returns the place that a user means by a region's name, or nil.
func Named(name string) Place {
	for lang, country := range countries {
		if tokens.Key(name) == tokens.Key(country) {
			return Country(lang)
		}
	}
	t := tables()
	for _, namesakes := range [][]Place{t.byName[tokens.Key(name)], t.byShortName[name]} {
		if place := choose(namesakes, nil); place != nil {
			return place
		}
	}
	return nil
}

// maxNameRunes is longer than any Chinese division's name.
const maxNameRunes = 16

// Leading returns the place whose full names a Chinese text begins with, and the
// rest of the text. Among namesakes it takes the one within a place, which may be nil.
func Leading(text string, within Place) (place Place, rest string) {
	for {
		name := ""
		for i, n := 0, 0; i < len(text) && n < maxNameRunes; n++ {
			_, size := utf8.DecodeRuneInString(text[i:])
			i += size
			if tables().byName[text[:i]] != nil {
				name = text[:i]
			}
		}
		namesakes := tables().byName[name]
		next := choose(namesakes, place)
		if place == nil && next == nil {
			next = choose(namesakes, within)
		}
		if place == nil && next == nil && name != "" {
			next = Place{shortName(name)} // one of several, but which is not known
		}
		if next == nil {
			return place, text
		}
		place, text = next, text[len(name):]
	}
}

var (
	// unlistedDivision matches the name of a town, or of a division that the table lacks, before the rest of a body's name.
	unlistedDivision = pattern.New(`^(\p{Han}{2,5}?(?:省|市|县|区|州|旗|镇|乡))\p{Han}{2}`)
	// notDivision matches words that only end like one.
	notDivision = pattern.New(`^(?:国家|中国|中华|全国|中央|国务院|人民|最高)|(?:城市|城乡|城区|城镇|社区|地区|园区|景区|上市|超市|乡镇|和乡|农业农村和乡)$`)
)

// OfChineseBody returns the place that the name of a Chinese body begins with, listed or not.
func OfChineseBody(body string, within Place) Place {
	place, rest := Leading(body, within)
	for {
		match := unlistedDivision.FindStringSubmatch(rest)
		if match == nil || notDivision.MatchString(match[1]) || strings.HasPrefix(rest[len(match[1]):], "场") {
			return place
		}
		if place == nil && len(within) == 1 && !within.IsCountry() && !strings.HasSuffix(match[1], "省") {
			place = within
		}
		place = append(slices.Clip(place), shortName(match[1]))
		rest = rest[len(match[1]):]
	}
}

// maxNameWords is the most words in the name of a Spanish or Russian division.
const maxNameWords = 4

// First returns the first place that a Spanish or Russian text names, or nil.
func First(text string) Place {
	var words []tokens.Token
	for word := range tokens.Units(text) {
		words = append(words, word)
	}
	for i, word := range words {
		if first, _ := utf8.DecodeRuneInString(text[word.Start:]); !unicode.IsUpper(first) {
			continue
		}
		var found Place
		name := ""
		for _, next := range words[i:min(len(words), i+maxNameWords)] {
			name += next.Text
			if namesakes := tables().byName[name]; namesakes != nil {
				found = namesakes[0]
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}
