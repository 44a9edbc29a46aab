package mention

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/pattern"
)

// maxTitleBytes is longer than any real title; a quote beyond it was never closed.
const maxTitleBytes = 900

// target is a stretch of a paragraph that names a document.
type target struct {
	start, end                     int
	number, title, date, provision string
	// since is the day that its repeal names, if any.
	since string
	// inQuotation is set on a name inside the wording that an amendment quotes.
	inQuotation bool
}

var (
	// quoteMarks pairs each opening mark with its closing one.
	quoteMarks   = map[string]string{"《": "》", "«": "»", `"`: `"`, "“": "”"}
	russianTitle = pattern.New(`^Об? `)
)

// quotes returns the outermost quotations of a paragraph that may be titles.
func quotes(text, lang string) []target {
	var found []target
	for from := 0; ; {
		at := indexOfQuote(text[from:], lang)
		if at < 0 {
			return found
		}
		start := from + at
		_, size := utf8.DecodeRuneInString(text[start:])
		from = start + size
		open := text[start:from]
		isTitleMark := open == "《" || open == "«" && lang != "es"
		opensTitle := isTitleMark || russianTitle.MatchString(engine.Head(text[from:], 8))
		if !opensTitle {
			continue
		}
		window := engine.Head(text[from:], maxTitleBytes)
		if end := quotationLength(window, open); end > 0 {
			title := strings.TrimSpace(window[:end-len(quoteMarks[open])])
			found = append(found, target{start: start, end: from + end, title: title})
			from += end
		}
	}
}

// indexOfQuote returns where the first mark stands that may open a title, or -1.
func indexOfQuote(text, lang string) int {
	if lang == "zh" {
		return pattern.Index(text, "《")
	}
	return strings.IndexFunc(text, func(r rune) bool { return r == '《' || r == '«' || r == '"' || r == '“' })
}

// quotationLength measures a quotation up to the end of its closing mark, or returns 0.
// Russian closes nested quotes with a single mark, so the last one of the sentence serves.
func quotationLength(text, open string) (end int) {
	shut := quoteMarks[open]
	for {
		next := strings.Index(text[end:], shut)
		if next < 0 {
			return end
		}
		end += next + len(shut)
		balanced := open == shut || strings.Count(text[:end], open) < strings.Count(text[:end], shut)
		if balanced || strings.HasPrefix(text[end:], ".") || strings.HasPrefix(text[end:], ";") {
			return end
		}
	}
}

var (
	// What may stand between a title and its own number, and between a number and its own title.
	beforeNumber = pattern.New(`^\s*[（(][^（()）《，。]{0,20}$`)
	beforeTitle  = pattern.New(`^(?:\s*(?:от\s[^«]{6,24})?\s*|[^，。；、《》.]{0,4}[）)]?)$`)
	qualifier    = pattern.New(`\s*[（(][^（()）]*[）)]$`)
)

// targets returns the documents that a paragraph names, and the paragraph in
// lower case with their names blanked, so that no word of a title is taken for a cue.
// That is empty for most paragraphs, which name none and announce no list.
func (f *finder) targets(text string) ([]target, string) {
	found := withNumbers(quotes(text, f.doc.Lang), text)
	if f.doc.Lang == "es" {
		found = append(found, datedActs(text)...)
	}
	if len(found) == 0 && !announces(text) {
		return nil, ""
	}
	slices.SortFunc(found, func(a, b target) int { return a.start - b.start })
	blanked := []byte(strings.ToLower(text))
	if len(blanked) != len(text) {
		blanked = []byte(text)
	}
	for _, t := range found {
		copy(blanked[t.start:t.end], strings.Repeat("_", t.end-t.start))
	}
	masked := string(blanked)

	var documents []target
	floor := 0
	for _, t := range found {
		if t.start < floor {
			continue
		}
		nextWord, _, _ := strings.Cut(strings.TrimSpace(engine.Head(masked[t.end:], reach)), " ")
		issuesThisText := t.title == "" && slices.Contains(f.Issuing, strings.TrimSpace(nextWord))
		if !issuesThisText && f.isDocument(t, masked[:t.start]) {
			addDetails(&t, text, floor, f.doc.Lang)
			documents = append(documents, t)
			floor = t.end
		}
	}
	return documents, masked
}

// withNumbers adds a paragraph's document numbers to its quoted titles, each to its own title if it has one.
func withNumbers(quoted []target, text string) []target {
	found := slices.Clone(quoted)
	for _, span := range fields.FindNumbers(text) {
		number := text[span.Start:span.End]
		next, _ := slices.BinarySearchFunc(quoted, span.Start, func(q target, at int) int { return q.start - at })
		switch {
		case next > 0 && span.Start < quoted[next-1].end: // part of a title
		case next > 0 && found[next-1].number == "" && beforeNumber.MatchString(text[quoted[next-1].end:span.Start]):
			found[next-1].number, found[next-1].end = number, span.End
		case next < len(quoted) && span.End <= quoted[next].start && beforeTitle.MatchString(text[span.End:quoted[next].start]):
			found[next].number, found[next].start = number, span.Start
		default:
			found = append(found, target{start: span.Start, end: span.End, number: number})
		}
	}
	return found
}

var (
	// Schools, hospitals and annexes have such numbers too.
	bareNumber = pattern.New(`^(?:№|N)\s*\d+$`)
	afterDate  = pattern.New(`от\s[^,;]{0,20}\d\d(?:\s*(?:года|г\.?))?\s*$`)
)

// isDocument tells a law from a form, a licence, a newspaper, a saying or a school.
func (l *language) isDocument(t target, before string) bool {
	const wordsToNumber, wordsToTitle = 4, 10
	before = engine.Tail(before, 160)
	firstWord, _, _ := strings.Cut(t.title, " ")
	titled := slices.Contains(l.Titled, strings.ToLower(firstWord))
	switch {
	case t.date != "":
		return true
	case t.number == "":
		return titled && l.followsKind(before, wordsToTitle) || l.isTitle(t.title)
	case len(l.Kinds) == 0, !bareNumber.MatchString(t.number), titled, afterDate.MatchString(before):
		return true
	}
	return l.followsKind(before, wordsToNumber) && !strings.Contains(engine.Tail(before, 24), "приложени")
}

// followsKind reports whether a word such as закон is among the last few, and in the same sentence.
func (l *language) followsKind(before string, words int) bool {
	last := strings.Fields(before)
	last = last[max(0, len(last)-words):]
	return slices.ContainsFunc(last, func(word string) bool { return !strings.HasSuffix(word, ".") && hasPhrase(word, l.Kinds) })
}

// isTitle reports whether some Chinese words end as an act's title does.
func (l *language) isTitle(title string) bool {
	title = qualifier.ReplaceAllString(title, "")
	// 《办法》 and 《实施意见》 are short names for a document named earlier.
	isLaw := strings.HasSuffix(strings.TrimSuffix(title, "办法"), "法") || title == "民法典" || title == "民法通则"
	namesSubject := !strings.HasPrefix(title, "实施") && !strings.HasPrefix(title, "暂行")
	isRegulation := len(title) == len("信访条例") && strings.HasSuffix(title, "条例") && namesSubject
	isShortLaw := isLaw || isRegulation
	if len(title) <= len("实施意见") && !isShortLaw {
		return false
	}
	return slices.ContainsFunc(l.Quoted, func(word string) bool { return strings.HasSuffix(title, word) })
}
