package provision

import (
	"strconv"
	"strings"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/law/numeral"
	"github.com/actalib/acta/lang/tokens"
)

// Cited is a provision as a text cites it.
type Cited struct {
	// ID is the provision's id, without that of an annex or a book that may hold it.
	ID string
	// Start and End are the place of the words that cite it.
	Start, End int
}

const chineseNumber = `\s*([〇零一二两三四五六七八九十百千\d０-９]{1,8})\s*`

var (
	chineseCitation = pattern.New(`^第?` + chineseNumber + `([条條章])(?:之([一二三四五六七八九十]{1,2}))?(?:\s*第` + chineseNumber + `款)?(?:\s*第[（(]?` + chineseNumber + `[）)]?项)?`)
	// subdivisions matches the ".2.a)" of "artículo 21.2.a)".
	subdivisions = pattern.New(`^(?:\.(\d{1,2})\b)?(?:[. ]?([a-zñ])\))?`)
	// partBefore matches the "ч. 2" of "ч. 2 ст. 158", and the "apartado 2 del" of "apartado 2 del artículo 21".
	partBefore = pattern.New(`(?i)(?:(?:п\.|пункт\p{L}*)\s*[«"]?(\d{1,2}|\p{L})[»"]?\s+)?(?:ч\.|част\p{L}+|п\.|пункт\p{L}*|apartado|párrafo|paragraph)\s*(\d{1,2})(?:\s+del?)?\s+$`)
)

// ReadChinese reads the citation that a text begins with, such as 第二十条第一款.
func ReadChinese(text string) (c Cited, ok bool) {
	match := chineseCitation.FindStringSubmatch(text)
	if match == nil {
		return c, false
	}
	number := func(group int) string {
		n, _ := numeral.Chinese(match[group]) // the pattern has let only numerals through
		return strconv.Itoa(n)
	}
	c = Cited{ID: "art_" + number(1), End: len(match[0])}
	if match[2] == "章" {
		c.ID = "chp_" + number(1)
	}
	if match[3] != "" {
		c.ID += "-" + number(3)
	}
	switch {
	case match[4] != "":
		c.ID += "__para_" + number(4)
	case match[5] != "":
		c.ID += "__para_1"
	}
	if match[5] != "" {
		c.ID += "__point_" + number(5)
	}
	return c, true
}

// citingWords are the folded words, and short forms, that cite a level.
var citingWords = map[string]*level{
	"articulo": article, "articulos": article, "art": article, "arts": article, "article": article,
	"capitulo": chapter, "cap": chapter, "titulo": title, "anexo": annex,
	"ст": article, "статья": article, "статьи": article, "статье": article, "статью": article, "статьеи": article, "статьей": article,
	"гл": chapter, "глава": chapter, "главы": chapter, "главе": chapter, "главу": chapter,
}

// FindCited returns the provisions that a Spanish or Russian text cites, in order.
func FindCited(text string) []Cited {
	var found []Cited
	for word := range tokens.Units(text) {
		c, ok := readCited(text, word)
		if ok && (len(found) == 0 || found[len(found)-1].End <= c.Start) {
			found = append(found, c)
		}
	}
	return found
}

func readCited(text string, word tokens.Token) (c Cited, ok bool) {
	l, at := citingWords[word.Text], word.End
	if word.Text == "disposicion" {
		after := strings.TrimLeft(text[at:], " ")
		kind := firstWord(after)
		l, at = dispositions[strings.ToLower(kind)], len(text)-len(after)+len(kind)
	}
	if l == nil {
		return c, false
	}
	after := strings.TrimLeft(text[at:], ". \u00a0")
	isRussian := word.Text[0] >= 0x80
	number, length := ReadNumber(after)
	if !isRussian && number.Sub >= subScale { // in Spanish, 21.2 is a paragraph of article 21
		number, length = Number{Main: number.Main}, strings.IndexAny(after, ".-")
	}
	switch {
	case length > 0:
		at = len(text) - len(after) + length
	case l.holdsText() && l != article:
		number = Number{Main: 1}
	default:
		return c, false
	}
	c = Cited{ID: l.prefix + "_" + number.String(), Start: word.Start, End: at}
	if !l.holdsText() {
		return c, true
	}
	match := subdivisions.FindStringSubmatch(text[at:])
	paragraph, item := match[1], match[2]
	c.End += len(match[0])
	const reach = 60 // bytes
	if before := partBefore.FindStringSubmatch(text[max(0, word.Start-reach):word.Start]); before != nil && paragraph == "" {
		paragraph, item = before[2], before[1]
		c.Start -= len(before[0])
	}
	if paragraph == "" && item != "" {
		paragraph = "1"
	}
	if paragraph != "" {
		c.ID += "__para_" + paragraph
	}
	if item != "" {
		c.ID += "__point_" + item
	}
	return c, true
}
