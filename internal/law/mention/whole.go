package mention

import (
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
)

// stretch is a part of a sentence, in bytes.
type stretch struct{ start, end int }

// extentOfRepeal returns what a repeal does to a target: it repeals the act, amends it by repealing a part, or
// only cites it to name something else. Words is the stretch that makes the repeal, and next where the next target starts.
func (l *language) extentOfRepeal(s *sentence, target, words stretch, next int) document.Relation {
	lead := engine.Tail(s.masked[words.start:target.start], reach)
	if nextItem.MatchString(lead) { // a part of the act before it is none of its own
		words.start = target.start
	}
	switch {
	case s.partial.within(words.start, words.end), s.excepted.within(target.end, next):
		return document.Amends
	case words.end <= target.start && namesPart(engine.Head(s.masked[target.end:], maxTitleBytes)):
		return document.Amends
	case l.isComplement(lead):
		return document.Cites
	case words.end > target.end && qualifiesOther(engine.Head(s.masked[target.end:words.end], maxTitleBytes)):
		return document.Cites
	}
	return document.Repeals
}

var (
	// nextItem matches the words with which a list goes on to a whole act.
	nextItem = pattern.New(`(?:(?: y| así como) (?:el|la) |[条款项][、和及])$`)
	// afterPreposition matches the words before a Spanish act that only describes what is repealed, as in "las órdenes dictadas al amparo del".
	afterPreposition = pattern.New(`[\pL_],? (?:del|al|(?:de|a|en|con|por) (?:el|la)|que \pL+ (?:el|la)) $`)
	// approvedBy matches those before an act that is one with the text that it approves.
	approvedBy = pattern.New(`aprobad[oa]s? (?:por|en) (?:el|la) $|totalidad del? (?:la )?$`)
)

// isComplement reports whether the words before an act make it the complement of something else, which is what is repealed.
func (l *language) isComplement(lead string) bool {
	if afterPreposition.MatchString(lead) {
		return !approvedBy.MatchString(lead)
	}
	// Russian shows it by the case of the word for the act's kind.
	for _, word := range slices.Backward(strings.Fields(lead[strings.LastIndex(lead, "_")+1:])) {
		if hasPhrase(word, l.Kinds) {
			return slices.Contains(l.Oblique, word)
		}
	}
	return false
}

var (
	// ownBrackets matches the brackets after a Chinese title, the first of which may have opened inside the target.
	ownBrackets = pattern.New(`^(?:[^（()）]*[）)])?(?:\s*[（(][^（()）]*[）)])*\s*`)
	// afterSubject matches what may follow the subject of a Chinese repeal: a further subject, its kind, a time, an adverb or the verb.
	afterSubject = pattern.New(`^(?:[^\p{Han}（(]|[和及与等自从于同即随亦也均现予宣将废失作停终]|以及|在本|[待俟在][^，]{2,30}(?:后|之日起?)(?:予以|即行|自动|同时)?(?:废止|失效)|一[并律]|相应|应予|决定|正式|届时|全[文部]|文件?|批复|通知|不再)`)
)

// qualifiesOther reports whether the words from a Chinese title to the verb make it the attribute of
// something else, as in 《…》规定的收费标准停止执行, or only recount its repeal, as in 《…》已废止.
func qualifiesOther(tail string) bool {
	return !afterSubject.MatchString(tail[len(ownBrackets.FindString(tail)):])
}

// partAfterTitle matches the words after a Chinese title that narrow a repeal to a part of the act, or to what goes with it.
var partAfterTitle = pattern.New(`^(?:中|的?(?:附[件表]|第|部分|有关|相关|关于|配套|实施细则))`)

func namesPart(tail string) bool {
	return partAfterTitle.MatchString(tail[len(ownBrackets.FindString(tail)):])
}
