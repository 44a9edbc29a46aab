package fields

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/actalib/acta/extract/internal/lexicon"
)

// numberStyle is how one language writes document numbers. The pattern runs
// only around an anchor, a string that every number contains.
type numberStyle struct {
	anchors []string
	pattern *regexp.Regexp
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
		styles = append(styles, numberStyle{anchors.Entries, regexp.MustCompile(strings.Join(patterns, "|"))})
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
			for from, done := 0, 0; ; {
				at := strings.Index(text[from:], anchor)
				if at < 0 {
					break
				}
				at += from
				from = at + len(anchor)
				if span, ok := style.around(text, done, at, from); ok {
					spans = append(spans, span)
					from, done = span.End, span.End
				}
			}
		}
	}
	slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	return slices.CompactFunc(spans, func(a, b Span) bool { return a.Start < b.End && b.Start < a.End })
}

// around matches a number that covers the anchor text[at:end] and starts at floor or later.
func (s numberStyle) around(text string, floor, at, end int) (Span, bool) {
	before, after := lexicon.Tail(text[floor:at], 110), lexicon.Head(text[end:], 32)
	if !strings.ContainsFunc(lexicon.Tail(before, 4)+lexicon.Head(after, 4), func(r rune) bool { digit, _ := digitOf(r); return digit >= 0 }) {
		return Span{}, false
	}
	start := at - len(before)
	for _, match := range s.pattern.FindAllStringIndex(text[start:end+len(after)], -1) {
		span := Span{start + match[0], start + match[1]}
		if span.Start <= at && end <= span.End {
			span.Start += sentenceBefore(text[span.Start:span.End], span.Start == floor && floor > 0 || strings.HasSuffix(text[:span.Start], "》"))
			if rest := text[span.End:]; strings.ContainsAny(text[span.Start:span.End], "（(") && !strings.ContainsAny(text[span.Start:span.End], "）)") {
				if r, n := utf8.DecodeRuneInString(rest); r == ')' || r == '）' {
					span.End += n
				}
			}
			return span, true
		}
	}
	return Span{}, false
}

// sentenceBefore measures the words that run into the prefix of a Chinese
// number, as 根据 does in 根据国发〔2020〕11号. A joint such as 和 is also a part
// of names, so it goes only where the match follows another reference.
func sentenceBefore(number string, followsReference bool) int {
	prefix := number[:max(strings.IndexFunc(number, func(r rune) bool { return !lexicon.IsHan(r) }), 0)]
	if order := strings.LastIndex(number, "第"); prefix == "" && order > 0 && lexicon.Size(number[:order]) == order {
		prefix = number[:order]
	}
	for _, ending := range titleEndings() {
		if strings.HasSuffix(prefix, ending) { // "…的公告（2021年第50号）": the words end a title
			return len(number) - len(strings.TrimLeft(number[len(prefix):], "（( "))
		}
	}
	cut := 0
	for _, word := range wordsBeforeNumber() {
		// The last two characters are the prefix's own, whatever they are.
		if at := strings.LastIndex(prefix[:max(len(prefix)-6, 0)], word); at >= 0 && (len(word) > 3 || at > 0 || len(prefix) > 12 || followsReference || regionCue(lexicon.Head(prefix[len(word):], 3))) {
			cut = max(cut, at+len(word))
		}
	}
	// What is still too long for an abbreviation starts at the state's or a province's character.
	if !numberHeading().MatchString(prefix) && len(prefix)-cut > 21 {
		for at := max(cut, len(prefix)-24); at <= len(prefix)-6; at += 3 {
			if regionCue(prefix[at : at+3]) {
				return at
			}
		}
	}
	for _, joint := range numberJoints() {
		if cut == 0 && followsReference && strings.HasPrefix(prefix, joint) {
			cut = len(joint)
		}
	}
	return cut
}

// NumberKey gives the spellings of one document number the same key, whatever
// their brackets, width, spaces, letter case and numerals.
func NumberKey(number string) string {
	number = strings.ToLower(width.Fold.String(number))
	for _, noise := range numberNoise() {
		if before, after, found := strings.Cut(number, noise); found && (before == "" || strings.HasSuffix(before, " ")) {
			number = before + after
		}
	}
	var key strings.Builder
	afterNumber := false
	for i := 0; i < len(number); {
		r, n := utf8.DecodeRuneInString(number[i:])
		value, digits, size := readNumeral(number[i:])
		// A Chinese numeral is a number only before 号 or 年: 三政办 is a name.
		rest := strings.TrimSpace(number[i+size:])
		switch {
		case size > 0 && digits <= 9 && (r < utf8.RuneSelf || strings.HasPrefix(rest, "号") || strings.HasPrefix(rest, "年")):
			if afterNumber {
				key.WriteByte('-')
			}
			key.WriteString(strconv.Itoa(value))
			n, afterNumber = size, true
		case size > 0:
			key.WriteString(number[i : i+size])
			n, afterNumber = size, false
		case unicode.IsLetter(r) && r != '第' && (r != '年' || !afterNumber):
			key.WriteRune(r)
			afterNumber = false
		}
		i += n
	}
	return strings.TrimPrefix(key.String(), "中华人民共和国")
}

// IsNumber reports whether a text is one document number and nothing else.
func IsNumber(text string) bool {
	spans := FindNumbers(text)
	return len(spans) == 1 && lexicon.Fold(text[:spans[0].Start]+text[spans[0].End:]) == ""
}
