package fields

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/pattern"
)

var (
	validityAnchors = lexicon.ByLanguage("validity.anchor")
	validFrom       = sync.OnceValue(func() []*pattern.Regexp { return compileEach("validity.from") })
	validUntil      = sync.OnceValue(func() []*pattern.Regexp { return compileEach("validity.until") })
	validTerm       = lexicon.Pattern("validity.term")
	selfCue         = lexicon.Cue("validity.self")
	partCue         = lexicon.Cue("validity.part")
	// countedStart matches the words after "takes effect" that count from publication or signing.
	countedStart = lexicon.Pattern("validity.counted")
	onIssueCue   = lexicon.Cue("validity.issue")
	morrowCue    = lexicon.Cue("validity.morrow")
	// uncountedCue finds a wait that is not worked out here, such as one in working days.
	uncountedCue = lexicon.Cue("validity.uncounted")
	waitUnits    = lexicon.Table("wait.unit")
	waitCounts   = lexicon.Table("wait.count")
	// firstOfNext matches a start that waits for a month or a year to begin, and notBefore one that also waits for a day.
	firstOfNext = lexicon.Pattern("validity.first")
	notBefore   = sync.OnceValue(func() []*pattern.Regexp { return compileEach("validity.earliest") })
	// ownProvision matches a clause that gives one of the text's provisions a start of its own.
	ownProvision = lexicon.Pattern("validity.provision")
	// exception matches the word that sets a part aside, and exceptedPart such a remark between two commas.
	exception    = lexicon.Pattern("validity.except")
	exceptedPart = lexicon.Pattern("validity.aside")
	// obliqueSelf matches the document's name after a preposition, and ownContent the words before it that still mean the whole.
	obliqueSelf = lexicon.Pattern("validity.oblique")
	ownContent  = lexicon.Cue("validity.content")
	chineseWait = pattern.New(`([0-9０-９一二两三四五六七八九十]{1,3}) ?个?(日|天|月|年)(?:[后起]|$)`)
)

// maxForceSentences bounds the work on a text that speaks of its force in every article.
const maxForceSentences = 24

// forceSentences returns the sentences in which a document speaks of its own force, in order.
func forceSentences(d *document.Document) []string {
	var spans []Span
	for _, anchor := range validityAnchors()[d.Lang] {
		for from, found := 0, 0; found < maxForceSentences; {
			at := pattern.Index(d.Text[from:], anchor)
			if at < 0 {
				break
			}
			at += from
			span := sentenceAround(d.Text, at)
			from = span.End
			if isOwnSubject(d.Text[span.Start:at]) {
				spans = append(spans, span)
				found++
			}
		}
	}
	slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	var sentences []string
	for _, span := range slices.Compact(spans) {
		sentences = append(sentences, strings.Join(strings.Fields(span.In(d.Text)), " "))
	}
	return sentences
}

// isOwnSubject reports whether the words before "takes effect" name the whole of
// this document, rather than one of its parts or the act that it quotes.
func isOwnSubject(words string) bool {
	words = strings.TrimSpace(words)
	if strings.Count(words, "“") > strings.Count(words, "”") || strings.HasPrefix(words, "«") {
		return false
	}
	words = exceptedPart.ReplaceAllString(quotedTitle.ReplaceAllString(words, ""), "")
	return words == "" || historyOpening.MatchString(words) || selfCue(words) && !partCue(words)
}

var (
	quotedTitle    = pattern.New(`《[^《》]*》`)
	historyOpening = pattern.New(`^[（(][^）)]*\d{4}年`)
)

// sentenceAround returns the sentence that holds a place. It may run over a line that was broken to fit a page.
func sentenceAround(text string, at int) Span {
	const reach = 400 // bytes
	before, after := lexicon.Tail(text[:at], reach), lexicon.Head(text[at:], reach)
	span := Span{at - len(before), at + len(after)}
	for i := len(before) - 1; i >= 0; i-- {
		if length := stopAt(before, i); length > 0 {
			span.Start += i + length
			break
		}
	}
	for i := range len(after) {
		if length := stopAt(after, i); length > 0 {
			span.End = at + i + length
			break
		}
	}
	return span
}

// stopAt returns the length of the mark that ends a sentence at a place, or 0.
func stopAt(text string, i int) int {
	switch {
	case strings.HasPrefix(text[i:], "。"):
		return len("。")
	case text[i] == '\n':
		next := lexicon.Initial(text[i+1:])
		if i+1 == len(text) || !unicode.IsLower(next) || strings.HasSuffix(text[:i], ".") {
			return 1
		}
	case strings.HasPrefix(text[i:], ". "):
		if unicode.IsUpper(lexicon.Initial(text[i+2:])) {
			return len(". ")
		}
	}
	return 0
}

// readPeriod fills the dates that are still empty.
func (f *Force) readPeriod(sentence string, d *document.Document) {
	// What follows a cited title is about that document.
	if cut := strings.Index(sentence, "《"); cut > 0 && strings.Contains(sentence[:cut], "行") {
		sentence = sentence[:cut]
	}
	sentence = ownProvision.ReplaceAllString(sentence, "")
	if f.From == "" && !f.Counted {
		f.readStart(sentence, d)
	}
	if f.Until == "" && !isAboutOtherThing(sentence) {
		f.readEnd(sentence)
	}
}

// isAboutOtherThing reports whether a sentence names the document only to describe its subject, as in "a licence under these Regulations".
func isAboutOtherThing(sentence string) bool {
	at := obliqueSelf.FindStringIndex(sentence)
	return at != nil && !selfCue(sentence[:at[0]]) && !ownContent(sentence[:at[0]])
}

func (f *Force) readEnd(sentence string) {
	if !f.Status.Ended() {
		f.Until = dateIn(sentence, validUntil())
	}
	if match := validTerm.FindStringSubmatch(termSpelling.Replace(sentence)); match != nil && f.Until == "" {
		years, months, days := waitIn(strings.Join(match[1:], ""))
		if years+months+days > 0 {
			f.Until = shift(f.From, years, months, days-1)
		}
	}
}

var termSpelling = strings.NewReplacer("半年", "6个月", "周年", "年")

func (f *Force) readStart(sentence string, d *document.Document) {
	// A start that follows an exception is that of the part which is excepted.
	if at := exception.FindStringIndex(sentence); at != nil && dateIn(sentence[:at[0]], validFrom()) != "" {
		sentence = sentence[:at[0]]
	}
	match := countedStart.FindStringSubmatch(sentence)
	if match == nil {
		f.From = dateIn(sentence, validFrom())
		return
	}
	f.Counted = true
	words := strings.Join(match[1:], "")
	base := d.Date
	if onIssueCue(words) || d.Lang == "zh" { // China's acts are promulgated on the day that they bear
		base = cmp.Or(d.Issued, base)
	}
	if uncountedCue(words) {
		return
	}
	years, months, days := waitIn(words)
	if firstOfNext.MatchString(words) {
		f.From = firstDayAfter(base, years > 0)
		return
	}
	f.Immediate = years+months+days == 0
	if morrowCue(words) {
		days++
	}
	if start := shift(base, years, months, days); start != "" {
		f.From = max(start, dateIn(sentence, notBefore()))
	}
}

// firstDayAfter returns the first day of the month after a date, or of the year after it.
func firstDayAfter(date string, ofYear bool) string {
	switch {
	case date == "":
		return ""
	case ofYear:
		return shift(date[:len("2006")]+"-01-01", 1, 0, 0)
	}
	return shift(date[:len("2006-01")]+"-01", 0, 1, 0)
}

// waitIn reads a period such as "veinte días", "al mes" or "30日后".
func waitIn(words string) (years, months, days int) {
	count, unit := 0, ""
	if match := chineseWait.FindStringSubmatch(words); match != nil {
		count, unit = readNumeral(match[1]).value, lexicon.Look(waitUnits(), match[2])
	}
	for _, word := range strings.Fields(words) {
		if unit != "" {
			break
		}
		n, _ := strconv.Atoi(cmp.Or(lexicon.Look(waitCounts(), word), word)) // any other word counts nothing
		count += n
		unit = lexicon.Look(waitUnits(), word)
	}
	switch unit {
	case "year":
		return max(count, 1), 0, 0
	case "month":
		return 0, max(count, 1), 0
	case "day":
		return 0, 0, count
	}
	return 0, 0, 0
}

var usualSpelling = strings.NewReplacer("del año", "de", "年底", "年12月31日", "年年底", "年12月31日")

var firstOfMonth = strings.NewReplacer(" primero de ", " 1 de ", " uno de ", " 1 de ")

func dateIn(sentence string, patterns []*pattern.Regexp) string {
	sentence = firstOfMonth.Replace(sentence)
	for _, pattern := range patterns {
		if match := pattern.FindStringSubmatch(sentence); match != nil {
			if date, ok := Date(usualSpelling.Replace(match[1])); ok {
				return date
			}
		}
	}
	return ""
}

// shift moves a date; an empty one stays empty. A month after 31 January is the last day of February.
func shift(date string, years, months, days int) string {
	from, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return ""
	}
	to := from.AddDate(years, months, 0)
	if months > 0 && to.Day() != from.Day() {
		to = to.AddDate(0, 0, -to.Day())
	}
	return to.AddDate(0, 0, days).Format(time.DateOnly)
}
