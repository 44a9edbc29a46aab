package provision

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/law/numeral"
	"github.com/actalib/acta/lang/tokens"
)

// marker is the start of a line that looks like the start of a provision.
type marker struct {
	line  int
	level *level
	Number
	// label is the marker as printed, and rest is what follows it on the line.
	label, rest string
	// mayCite is set when the line could also be the rest of a sentence that cites the provision.
	mayCite bool
	// isGrouped is set on the "Primera." under a heading such as "Disposiciones adicionales".
	isGrouped bool
}

// level is a kind of provision that a word announces.
type level struct {
	kind document.ProvisionType
	// prefix begins the ids of its provisions.
	prefix string
	// depth is smaller for a level that holds another.
	depth int
}

const articleDepth = 9

var (
	annex   = &level{document.AnnexProvision, "anx", 0}
	book    = &level{document.BookProvision, "book", 2}
	subbook = &level{document.PartProvision, "part", 3}
	part    = &level{document.PartProvision, "part", 1}
	title   = &level{document.TitleProvision, "title", 4}
	// A Russian раздел holds chapters, whereas a Chinese or Spanish section is part of one.
	division    = &level{document.SectionProvision, "sec", 4}
	subdivision = &level{document.SubsectionProvision, "subsec", 5}
	chapter     = &level{document.ChapterProvision, "chp", 6}
	section     = &level{document.SectionProvision, "sec", 7}
	subsection  = &level{document.SubsectionProvision, "subsec", 8}
	article     = &level{document.ArticleProvision, "art", articleDepth}
	// A disposition stands beside the articles, but outside their chapters.
	dispositions = map[string]*level{
		"adicional":   {document.DispositionProvision, "adic", 1},
		"transitoria": {document.DispositionProvision, "trans", 1},
		"derogatoria": {document.DispositionProvision, "derog", 1},
		"final":       {document.DispositionProvision, "final", 1},
	}
)

// DispositionName returns the words for the kind of disposition that an id names, such as "Disposición adicional".
func DispositionName(id string) string {
	for word, l := range dispositions {
		if strings.Contains(id, l.prefix+"_") {
			return "Disposición " + word
		}
	}
	return ""
}

// holdsText reports whether a level's provisions have text of their own, rather than other provisions.
func (l *level) holdsText() bool { return l == article || l.kind == document.DispositionProvision }

var (
	chineseLevels = []struct {
		word  string
		level *level
	}{{"条", article}, {"條", article}, {"章", chapter}, {"节", section}, {"節", section}, {"编", book}, {"編", book}, {"篇", book}, {"分编", subbook}, {"部分", part}}

	// levelWords are folded.
	levelWords = map[string]*level{
		"articulo": article, "art": article, "libro": book, "parte": part, "titulo": title, "capitulo": chapter,
		"seccion": section, "subseccion": subsection, "anexo": annex, "anejo": annex,
		"статья": article, "часть": part, "раздел": division, "подраздел": subdivision, "глава": chapter, "параграф": section, "приложение": annex,
		"article": article, "part": part, "title": title, "chapter": chapter, "annex": annex,
	}
)

// Number is a provision's number. A provision that an amendment put in after another has its Main, and a Sub.
type Number struct {
	Main int
	// Sub orders the provisions under one Main; name is how an id writes the whole.
	Sub  int
	name string
	// spelled is set on a number in words.
	spelled bool
}

// String returns the number as it stands in an id.
func (n Number) String() string {
	if n.name != "" {
		return n.name
	}
	return strconv.Itoa(n.Main)
}

// only is the number of an "Artículo único".
var only = Number{Main: 1, name: "unico", spelled: true}

// readMarker reads the marker that a line begins with.
func readMarker(text string) (m marker, ok bool) {
	switch {
	case strings.HasPrefix(text, "第"):
		return readChineseMarker(text)
	case strings.HasPrefix(text, "附"):
		return readChineseAnnex(text)
	case strings.HasPrefix(text, "§"):
		return readNumbered(text, len("§"), section)
	}
	first, _ := utf8.DecodeRuneInString(text)
	if !unicode.IsUpper(first) {
		return m, false
	}
	word := firstWord(text)
	folded := strings.Map(tokens.Fold, word)
	if folded == "disposicion" || folded == "disposiciones" {
		return readDisposition(text, len(word))
	}
	if l := levelWords[folded]; l != nil {
		return readNumbered(text, len(word), l)
	}
	return m, false
}

func firstWord(text string) string {
	end := strings.IndexFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	if end < 0 {
		return text
	}
	return text[:end]
}

var (
	// continuesCitation matches what follows 第五条 when a broken line only cites it.
	continuesCitation = pattern.New(`^(?:[，,。；）)的]|[、至和或及与]?第.{1,6}[款项条]|中[的“]|所[列称规]|规定|修改|改为|增加)`)
	// mayContinue matches what may do so, but also begins articles such as 第五条中小学校….
	mayContinue = pattern.New(`^[、至和或及与中所]`)
)

func readChineseMarker(text string) (m marker, ok bool) {
	after := strings.TrimLeft(text[len("第"):], numeral.ChineseCharacters+" ")
	digits := strings.ReplaceAll(text[len("第"):len(text)-len(after)], " ", "")
	m.Main, ok = numeral.Chinese(digits)
	if !ok {
		return m, false
	}
	for _, known := range chineseLevels {
		rest, found := strings.CutPrefix(after, known.word)
		if !found {
			continue
		}
		if inserted, found := strings.CutPrefix(rest, "之"); found {
			rest = strings.TrimLeft(inserted, "一二三四五六七八九十")
			m.Sub, _ = numeral.Chinese(inserted[:len(inserted)-len(rest)])
			m.name = strconv.Itoa(m.Main) + "-" + strconv.Itoa(m.Sub)
		}
		m.level, m.label, m.rest = known.level, text[:len(text)-len(rest)], strings.TrimSpace(rest)
		next, _ := utf8.DecodeRuneInString(rest)
		if !unicode.IsSpace(next) && continuesCitation.MatchString(rest) {
			return m, false
		}
		m.mayCite = mayContinue.MatchString(rest)
		return m, m.level == article || !strings.Contains(rest, "。")
	}
	return m, false
}

var chineseAnnex = pattern.New(`^附[\s　]*[件录表]?[\s　]*([0-9０-９一二三四五六七八九十]{0,3})(?:[：:\s　]|$)`)

func readChineseAnnex(text string) (m marker, ok bool) {
	match := chineseAnnex.FindStringSubmatch(text)
	if match == nil {
		return m, false
	}
	m.level, m.label = annex, strings.TrimRight(match[0], "：: 　")
	m.rest = strings.TrimSpace(text[len(match[0]):])
	m.Main, _ = numeral.Chinese(match[1])
	isFinalChapter := strings.HasPrefix(m.rest, "则")
	return m, !isFinalChapter && !strings.Contains(m.rest, "。")
}

func readDisposition(text string, at int) (m marker, ok bool) {
	after := strings.TrimLeft(text[at:], " ")
	word := firstWord(after)
	folded := strings.Map(tokens.Fold, word)
	singular := strings.TrimSuffix(strings.TrimSuffix(folded, "s"), "e")
	if dispositions[singular] == nil {
		return m, false
	}
	return readNumbered(text, len(text)-len(after)+len(word), dispositions[singular])
}

// readNumbered reads the number after a level's word, which ends at a place in the line.
func readNumbered(text string, at int, l *level) (m marker, ok bool) {
	after := text[at:]
	for _, filler := range []string{".", " ", "\u00a0", "№", "N ", "núm.", "número", " "} {
		after = strings.TrimPrefix(after, filler)
	}
	number, length := ReadNumber(after)
	end := len(text) - len(after) + length
	if length == 0 {
		end = at
		if l != annex && l.kind != document.DispositionProvision { // these may stand without a number
			return m, false
		}
	}
	rest := strings.TrimLeft(text[end:], " \u00a0")
	next, _ := utf8.DecodeRuneInString(rest)
	goesOnAsSentence := unicode.IsLower(next) || next == ',' || next == ';'
	m = marker{level: l, Number: number, label: text[:end], rest: strings.TrimLeft(rest, ".:-–—) \u00a0")}
	// A Russian часть that is noted as repealed is a paragraph of an article, and no part of the act.
	isRepealedParagraph := l == part && strings.HasPrefix(m.rest, "(Утратил")
	isAnnexTo := l == annex && strings.HasPrefix(rest, "к ")
	return m, isAnnexTo || !goesOnAsSentence && !isRepealedParagraph
}

var (
	// digitNumber matches 21, 21.º, 158.1 and 12-1.
	digitNumber = pattern.New(`^(\d{1,4})(?:\.?[º°ª]|((?:[.-]\d{1,3}){0,3})([¹²³⁴⁵⁶⁷⁸⁹]?))`)
	// latinSuffixes mark the provisions that amendments put in, in their order.
	latinSuffixes = strings.Fields("bis ter quater quinquies sexies septies octies nonies decies undecies duodecies terdecies quaterdecies quindecies")
)

// subScale leaves room, in a Sub, for two further levels of insertion.
const subScale = 1000

// ReadNumber reads the Spanish or Russian number that a text begins with, and returns its length, or 0.
func ReadNumber(text string) (n Number, length int) {
	word := firstWord(text)
	folded := strings.Map(tokens.Fold, word)
	roman, isRoman := numeral.Roman(word)
	switch match := digitNumber.FindStringSubmatch(text); {
	case match != nil:
		n, length = numberOfDigits(match), len(match[0])
	case isRoman:
		n.Main, length = roman, len(word)
	case folded == "unico" || folded == "unica":
		return only, len(word)
	case folded == "preliminar":
		return Number{name: folded}, len(word)
	default:
		n.Main, length = numeral.Words(text)
		n.spelled = true
	}
	if length == 0 {
		return Number{}, 0
	}
	after := strings.TrimLeft(text[length:], " .")
	suffix := strings.Map(tokens.Fold, firstWord(after))
	if i := slices.Index(latinSuffixes, strings.Replace(suffix, "novies", "nonies", 1)); i >= 0 {
		n.Sub, n.name = i+1, n.String()+suffix
		length = len(text) - len(after) + len(firstWord(after))
	}
	return n, length
}

func numberOfDigits(match []string) (n Number) {
	n.Main, _ = strconv.Atoi(match[1]) // the pattern has let only digits through
	inserted := strings.FieldsFunc(match[2], func(r rune) bool { return r == '.' || r == '-' })
	if match[3] != "" {
		raised := slices.Index(strings.Split("¹²³⁴⁵⁶⁷⁸⁹", ""), match[3])
		inserted = append(inserted, strconv.Itoa(raised+1))
	}
	scale := subScale * subScale
	for _, digits := range inserted {
		value, _ := strconv.Atoi(digits)
		n.Sub += value * scale
		n.name = n.String() + "-" + digits
		scale /= subScale
	}
	return n
}
