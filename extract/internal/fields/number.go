package fields

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/pattern"
)

// numberStyle is how one language writes document numbers. The pattern runs
// only around an anchor, a string that every number contains.
type numberStyle struct {
	anchors []string
	pattern *pattern.Regexp
}

var numberStyles = sync.OnceValue(func() []numberStyle {
	var styles []numberStyle
	for _, anchors := range lexicon.Lines("number.anchor") {
		var patterns []string
		for _, line := range lexicon.Lines("number.pattern") {
			if line.Lang == anchors.Lang {
				patterns = append(patterns, line.Entries...)
			}
		}
		styles = append(styles, numberStyle{anchors.Entries, pattern.New(strings.Join(patterns, "|"))})
	}
	return styles
})

var (
	wordsBeforeNumber = lexicon.Words("number.before")
	numberJoints      = lexicon.Words("number.joint")
	titleEndings      = lexicon.Words("number.after")
	regionCue         = lexicon.Cue("number.region")
	numberNoise       = lexicon.Words("number.noise")
)

// FindNumbers returns every document number in running text, in order:
// 国发〔2020〕11号, Real Decreto 12/2024, № 123-ФЗ.
func FindNumbers(text string) []Span {
	var spans []Span
	for _, style := range numberStyles() {
		for _, anchor := range style.anchors {
			spans = style.appendNumbers(spans, text, anchor)
		}
	}
	slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	return slices.CompactFunc(spans, func(a, b Span) bool { return a.Start < b.End && b.Start < a.End })
}

// appendNumbers appends the numbers that hold one anchor.
func (s numberStyle) appendNumbers(spans []Span, text, anchor string) []Span {
	from, lastEnd := 0, 0
	for {
		at := pattern.Index(text[from:], anchor)
		if at < 0 {
			return spans
		}
		at += from
		from = at + len(anchor)
		if span, ok := s.around(text, lastEnd, Span{at, from}); ok {
			spans = append(spans, span)
			from, lastEnd = span.End, span.End
		}
	}
}

// around matches a number that covers an anchor and starts at floor or later.
func (s numberStyle) around(text string, floor int, anchor Span) (Span, bool) {
	const reachBefore, reachAfter, beside = 110, 32, 4 // bytes
	before := lexicon.Tail(text[floor:anchor.Start], reachBefore)
	after := lexicon.Head(text[anchor.End:], reachAfter)
	if !hasNumeral(lexicon.Tail(before, beside)) && !hasNumeral(lexicon.Head(after, beside)) {
		return Span{}, false
	}
	window := Span{anchor.Start - len(before), anchor.End + len(after)}
	for _, match := range s.pattern.FindAllStringIndex(window.In(text), -1) {
		number := Span{window.Start + match[0], window.Start + match[1]}
		if number.Start > anchor.Start || number.End < anchor.End {
			continue
		}
		followsNumber := floor > 0 && number.Start == floor
		followsTitle := strings.HasSuffix(text[:number.Start], "》")
		number.Start += sentenceBefore(number.In(text), followsNumber || followsTitle)
		return withClosingBracket(text, number), true
	}
	return Span{}, false
}

// withClosingBracket extends a number over the end of a bracket that opens within it.
func withClosingBracket(text string, number Span) Span {
	isOpen := strings.ContainsAny(number.In(text), "（(") && !strings.ContainsAny(number.In(text), "）)")
	next, width := utf8.DecodeRuneInString(text[number.End:])
	if isOpen && (next == ')' || next == '）') {
		number.End += width
	}
	return number
}

// The lengths, in bytes, of the abbreviation that a Chinese number starts with.
const (
	shortestPrefix = 2 * lexicon.HanBytes
	usualPrefix    = 4 * lexicon.HanBytes
	longestPrefix  = 7 * lexicon.HanBytes
)

// sentenceBefore measures the words that run into the prefix of a Chinese
// number, as 根据 does in 根据国发〔2020〕11号.
func sentenceBefore(number string, followsReference bool) int {
	prefix := prefixOf(number)
	if lexicon.HasAnySuffix(prefix, titleEndings()...) { // "…的公告（2021年第50号）": the words end a title
		return len(number) - len(strings.TrimLeft(number[len(prefix):], "（( "))
	}
	cut := afterSentenceWords(prefix, followsReference)
	if state := strings.Index(prefix, stateName); state >= cut {
		return state
	}
	// What is still too long for an abbreviation starts at the state's or a province's character.
	namesOrder := numberHeading.MatchString(strings.TrimSuffix(prefix, "第"))
	if len(prefix)-cut > longestPrefix && !namesOrder {
		first := max(cut, len(prefix)-longestPrefix-lexicon.HanBytes)
		for at := first; at <= len(prefix)-shortestPrefix; at += lexicon.HanBytes {
			if regionCue(prefix[at : at+lexicon.HanBytes]) {
				return at
			}
		}
	}
	// A joint such as 和 is also a part of names, so it goes only after another reference.
	if cut == 0 && followsReference {
		for _, joint := range numberJoints() {
			if strings.HasPrefix(prefix, joint) {
				return len(joint)
			}
		}
	}
	return cut
}

// prefixOf returns the Chinese words before a number's figures.
func prefixOf(number string) string {
	end := strings.IndexFunc(number, func(r rune) bool { return !lexicon.IsHan(r) })
	if end > 0 {
		return number[:end]
	}
	ordinal := strings.LastIndex(number, "第")
	if ordinal > 0 && lexicon.Size(number[:ordinal]) == ordinal {
		return number[:ordinal]
	}
	return ""
}

// afterSentenceWords returns where the last word of a sentence ends within a prefix.
func afterSentenceWords(prefix string, followsReference bool) int {
	// The last two characters are the prefix's own, whatever they are.
	searched := prefix[:max(len(prefix)-shortestPrefix, 0)]
	cut := 0
	for _, word := range wordsBeforeNumber() {
		at := strings.LastIndex(searched, word)
		if at < 0 {
			continue
		}
		// One character at the start of a short prefix may be a place's abbreviation.
		mayBePlace := at == 0 && len(word) <= lexicon.HanBytes && len(prefix) <= usualPrefix && !followsReference
		if !mayBePlace || regionCue(lexicon.Head(prefix[len(word):], lexicon.HanBytes)) {
			cut = max(cut, at+len(word))
		}
	}
	return cut
}

// stateName stands before the names of China's central bodies, or is left out.
const stateName = "中华人民共和国"

// NumberKey gives the spellings of one document number the same key, whatever
// their brackets, width, spaces, letter case and numerals.
func NumberKey(number string) string {
	number = withoutNumberSign(strings.ToLower(width.Fold.String(number)))
	var key strings.Builder
	afterFigure := false
	for rest := number; rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		n := readNumeral(rest)
		// A Chinese numeral is a figure only before 号 or 年: 三政办 is a name.
		isFigure := r < utf8.RuneSelf || lexicon.HasAnyPrefix(strings.TrimSpace(rest[n.size:]), "号", "年")
		isOptional := r == '第' || r == '年' && afterFigure
		switch {
		case n.size > 0 && n.digits <= maxDigits && isFigure:
			if afterFigure {
				key.WriteByte('-')
			}
			key.WriteString(strconv.Itoa(n.value))
			afterFigure = true
		case n.size > 0:
			key.WriteString(rest[:n.size])
			afterFigure = false
		case unicode.IsLetter(r) && !isOptional:
			key.WriteRune(r)
			afterFigure = false
		}
		rest = rest[max(size, n.size):]
	}
	return strings.TrimPrefix(key.String(), stateName)
}

// withoutNumberSign drops "№", "núm." and their like.
func withoutNumberSign(number string) string {
	for _, sign := range numberNoise() {
		before, after, found := strings.Cut(number, sign)
		startsWord := before == "" || strings.HasSuffix(before, " ")
		if found && startsWord {
			number = before + after
		}
	}
	return number
}

// IsNumber reports whether a text is one document number and nothing else.
func IsNumber(text string) bool {
	spans := FindNumbers(text)
	return len(spans) == 1 && lexicon.Fold(text[:spans[0].Start]+text[spans[0].End:]) == ""
}
