package law

import (
	"strings"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/law/provision"
)

// Citation is what a person has typed to name an act, and perhaps one of its provisions.
type Citation struct {
	// Act is the words that name the act.
	Act string
	// Provision is the id of the provision. Label, in its place, is the number of an outline's item as printed.
	Provision, Label string
	// byPoint is as in provision.Cited.
	byPoint bool
}

// NamesProvision reports whether the citation is of a part of an act.
func (c Citation) NamesProvision() bool { return c.Provision != "" || c.Label != "" }

const chineseNumeral = `[〇零一二两三四五六七八九十百千\d０-９]+`

// respellings give the ways in which people type one citation a single form.
var respellings = []struct {
	typed *pattern.Regexp
	usual string
}{
	// What comes along when a citation is copied from a sentence.
	{pattern.New(`([条款项])[之的]?规定[。，；]?$|[。，；,;]$`), "$1"},
	{pattern.New(`^(?:根据|依据|依照|按照|参见)(《)`), "$1"},
	{pattern.New(`(\d),(\d{3}\s*[条條])`), "$1$2"},
	{pattern.New(`([条款])\s*[（(](` + chineseNumeral + `)[）)]$`), "${1}第${2}项"},
	{pattern.New(`^(\p{Han}+[法典例定]》?) ?(\d{1,3}|1[0-2]\d\d)$`), "${1}第${2}条"},
	{pattern.New(`(?i) \(((?:art|ст)[^()]+)\)$`), " $1"},
	{pattern.New(`^D\.? ?A\.? (\d)`), "disposición adicional $1"},
	{pattern.New(`^D\.? ?T\.? (\d)`), "disposición transitoria $1"},
	{pattern.New(`^D\.? ?F\.? (\d)`), "disposición final $1"},
}

var (
	// chineseProvision matches where the citation of a provision may begin.
	chineseProvision = pattern.New(`(?:第\s*` + chineseNumeral + `|[\d０-９]+)\s*[条條编編章]`)
	chineseLabel     = pattern.New(`^(《.+》(?:（.+号）)?(?:（\d{4}年版）)?)([一二三四五六七八九十\d（(附].{0,24})$`)
	// provisionID matches "#art_12" after an id or a URL.
	provisionID = pattern.New(`[#\s]([a-z]+_[a-z\d_-]+)$`)
	// russianPoint matches the "п. 2" with which a decree, which has no articles, is cited.
	russianPoint = pattern.New(`(?i)^п(?:\.|ункт\p{L}*) ?(\d{1,3}) `)
	// joint matches the words between a provision and its act.
	joint = pattern.New(`(?i)^[\s,.;:]*(?:(?:del?|of)\s+(?:(?:la|el|the)\s+)?)?`)
	// provisionEnd matches what may follow a provision that is named after its act: nothing, or its heading.
	provisionEnd = pattern.New(`^[. ]*$|^\. \p{Lu}`)
)

// ParseCitation divides "民法典 第1043条", "art. 21 Ley 39/2015" or "ст. 158 УК РФ" into the act and the provision.
func ParseCitation(text string) Citation {
	text = strings.Join(strings.Fields(text), " ")
	for _, respelling := range respellings {
		text = respelling.typed.ReplaceAllString(text, respelling.usual)
	}
	if match := provisionID.FindStringSubmatchIndex(text); match != nil && match[0] > 0 {
		return Citation{Act: text[:match[0]], Provision: text[match[2]:match[3]]}
	}
	if citation, ok := parseChinese(text); ok {
		return citation
	}
	for _, cited := range provision.FindCited(text) {
		citation := Citation{Provision: cited.ID, byPoint: cited.ByPoint}
		switch {
		case cited.Start == 0 && cited.End < len(text):
			citation.Act = joint.ReplaceAllString(text[cited.End:], "")
			return citation
		case cited.Start > 0 && provisionEnd.MatchString(text[cited.End:]):
			citation.Act = strings.TrimRight(text[:cited.Start], ", ")
			return citation
		}
	}
	if match := russianPoint.FindStringSubmatch(text); match != nil {
		return Citation{Act: text[len(match[0]):], Provision: "point_" + match[1]}
	}
	return Citation{Act: text}
}

func parseChinese(text string) (c Citation, ok bool) {
	for _, at := range chineseProvision.FindAllStringIndex(text, -1) {
		cited, isRead := provision.ReadChinese(text[at[0]:])
		before, after := strings.TrimSpace(text[:at[0]]), strings.TrimSpace(text[at[0]+cited.End:])
		if isRead && (before == "") != (after == "") {
			return Citation{Act: before + after, Provision: cited.ID}, true
		}
	}
	match := chineseLabel.FindStringSubmatch(text)
	if match == nil || strings.HasSuffix(text, "号）") || editionYear.MatchString(match[2]) {
		return c, false
	}
	return Citation{Act: match[1], Label: match[2]}, true
}
