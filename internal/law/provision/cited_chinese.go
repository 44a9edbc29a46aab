package provision

import (
	"cmp"
	"strconv"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/law/numeral"
)

const chineseNumber = `\s*([〇零一二两三四五六七八九十百千\d０-９]{1,8})\s*`

var (
	chineseArticle = pattern.New(`^第?` + chineseNumber + `[条條](?:之([一二三四五六七八九十]{1,2}|\d))?` +
		`(?:\s*第?` + chineseNumber + `款)?(?:\s*第?[（(]?` + chineseNumber + `[）)]?[项項])?`)
	chineseDivision = pattern.New(`^第?` + chineseNumber + `([编編章节節])`)
	divisionLevels  = map[string]*level{"编": book, "編": book, "章": chapter, "节": section, "節": section}
)

// ReadChinese reads the citation that a text begins with, such as 第二十条第一款 or 第二章第一节.
func ReadChinese(text string) (c Cited, ok bool) {
	for {
		match := chineseDivision.FindStringSubmatch(text[c.End:])
		if match == nil {
			break
		}
		c.ID = join(c.ID, divisionLevels[match[2]].prefix+"_"+inDigits(match[1]))
		c.End += len(match[0])
	}
	match := chineseArticle.FindStringSubmatch(text[c.End:])
	if match == nil {
		return c, c.ID != ""
	}
	number, inserted, paragraph, item := match[1], match[2], match[3], match[4]
	c = Cited{ID: "art_" + inDigits(number), End: c.End + len(match[0])} // articles are numbered through the whole act
	if inserted != "" {
		c.ID += "-" + inDigits(inserted)
	}
	if paragraph != "" || item != "" {
		c.ID += "__para_" + inDigits(cmp.Or(paragraph, "1"))
	}
	if item != "" {
		c.ID += "__point_" + inDigits(item)
	}
	return c, true
}

func inDigits(chinese string) string {
	n, _ := numeral.Chinese(chinese) // the patterns let only numerals through
	return strconv.Itoa(n)
}
