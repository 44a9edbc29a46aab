package index

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/tokenize"
	"github.com/actalib/acta/lang/tokens"
)

// NumberKey is equal for all spellings of a document's number.
func NumberKey(number string) string {
	if number == "" {
		return ""
	}
	return fields.NumberKey(number)
}

var (
	// country is what people leave out of an act's title.
	country = pattern.New(`^中华人民共和国|(?i)\s(?:Российской Федерации|РФ|России)`)
	// linkingWords vary from one way of writing a name to another.
	linkingWords = strings.Fields("de del la el los las y e a al para por en sobre of the and on о об и в по на")
	linkingTerms = sync.OnceValue(func() []string { return tokenize.Terms(strings.Join(linkingWords, " ")) })
)

// NameKey is equal for the ways of writing one name, whatever their case, inflection, punctuation and linking words.
func NameKey(name string) string {
	terms := slices.DeleteFunc(tokenize.Terms(country.ReplaceAllString(strings.TrimLeft(name, "《 "), "")), func(term string) bool {
		return term == tokenize.Break || slices.Contains(linkingTerms(), term)
	})
	var key strings.Builder
	for i, term := range terms {
		if i > 0 && !tokenize.IsHan(term) && !tokenize.IsHan(terms[i-1]) {
			key.WriteByte('_')
		}
		key.WriteString(term)
	}
	return key.String()
}

// AcronymKey is the Name of the acts whose initials are an acronym such as LPAC or УК РФ.
func AcronymKey(acronym string) string {
	return "^" + tokens.Key(country.ReplaceAllString(acronym, ""))
}

var (
	// remark is a note on the edition, such as （2020年修正）.
	remark = pattern.New(`\s*[（(][^（()）]*[）)]\s*$`)
	// numberedAct is how a Spanish title begins.
	numberedAct = pattern.New(`^\pL[\pL -]* \S*\d+/\d{4}`)
	// issuedAct is the act that a Chinese notice publishes.
	issuedAct = pattern.New(`(?:印发|发布|公布)《?(.{4,}?)》?的(?:通知|公告)$`)
)

// usualNames returns what people call a document, its title first.
func usualNames(title string) []string {
	bare := remark.ReplaceAllString(remark.ReplaceAllString(title, ""), "")
	names := []string{title, bare, numberedAct.FindString(title)}
	if parts := issuedAct.FindStringSubmatch(bare); parts != nil {
		names = append(names, remark.ReplaceAllString(parts[1], ""))
	}
	return append(names, law.ShortTitles(bare)...)
}

// nameKeys returns a document's values of Name.
func nameKeys(d *document.Document) []string {
	var keys []string
	for _, name := range usualNames(d.Title) {
		keys = append(keys, NameKey(name))
		if d.Rank != "" {
			keys = append(keys, acronymKeys(name)...)
		}
	}
	return keys
}

// acronymKeys returns a name's initials, with and without those of its linking words.
func acronymKeys(name string) []string {
	const shortest, longest = 2, 8
	var all, main []rune
	var scanner tokenize.Scanner
	scanner.Reset(country.ReplaceAllString(name, ""))
	for scanner.Scan() {
		initial, _ := utf8.DecodeRune(scanner.Word())
		if scanner.Char != 0 || !unicode.IsLetter(initial) {
			return nil
		}
		all = append(all, initial)
		if !slices.Contains(linkingWords, string(scanner.Word())) {
			main = append(main, initial)
		}
	}
	if len(main) < shortest || len(main) > longest {
		return nil
	}
	return []string{AcronymKey(string(main)), AcronymKey(string(all))}
}

// shortNaming is one language's way of giving an act a short name.
type shortNaming struct {
	cue string
	// act finds the act at the end of the text before the cue, and short the name at the start of the text after it.
	act, short *pattern.Regexp
}

var shortNamings = []shortNaming{
	{"以下简称", pattern.New(`《([^《》]+)》(?:[（(][^（()）]*[）)，,]?)?\s*[（(]?$`), pattern.New(`^为?[:：]?[《“"]?([^》”"）)，。]{2,20})`)},
	{"en adelante", pattern.New(`.*((?:Ley(?: Orgánica| Foral)?|Real Decreto(?:-ley| Legislativo)?) \d+/\d{4})[^().;]*[(,] ?$`), pattern.New(`^[,:]? ?[«"]?([^»"),.;]{2,40})`)},
	{"далее", pattern.New(`[«"]([^«»"]+)[»"] ?\($`), pattern.New(`^ ?[-–—] ?([^),;]{2,60})`)},
	{"hereinafter", pattern.New(`((?:\p{Lu}\pL+ )+Act(?: \d{4})?) ?\($`), pattern.New(`^,? ?(?:referred to as )?[“"]?([^”"),.;]{2,40})`)},
}

// shortNames returns a text's values of ShortName.
func shortNames(text string) []string {
	const reach, most = 400, 100
	var values []string
	for _, naming := range shortNamings {
		for at, tries := 0, 0; tries < most; tries++ {
			next := strings.Index(text[at:], naming.cue)
			if next < 0 {
				break
			}
			before := text[max(at+next-reach, 0) : at+next]
			at += next + len(naming.cue)
			act := naming.act.FindStringSubmatch(before)
			short := naming.short.FindStringSubmatch(text[at:min(at+reach, len(text))])
			if act != nil && short != nil {
				values = append(values, NameKey(short[1])+" "+NameKey(act[1]))
			}
		}
	}
	return values
}
