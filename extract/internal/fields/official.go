package fields

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/lexicon"
)

// Locator returns the XPath of the element that shows a value, or "".
type Locator func(value string) string

// official reads the facts that a document states about itself.
type official struct {
	*document.Document
	locate Locator
	// titled is the kind that the title shows, if any.
	titled document.Kind
}

// Complete fills a document's empty number, issuer, date of issue, validity
// and kind from its attributes, title and text. Preamble holds the lines that
// stand between the title and the text. Locate may be nil.
func Complete(d *document.Document, preamble []string, locate Locator) {
	o := official{d, locate, KindOfTitle(d.Title, d.Lang)}
	o.fromAttributes()
	head := append(preamble, firstLines(d.Text, 14)...)
	o.ownNumber(head)
	o.signature()
	o.fromTitle(head)
	// The body that posts a text may only be passing it on, unless the text is numbered or signed.
	if o.Number != "" || o.Issued != "" {
		o.set(&o.Issuer, "issuer", o.attribute("publisher"), "attribute", o.attribute("publisher"), 0.5)
	}
	o.validity()
	o.kind()
}

// set fills a field that is still empty, and records why.
func (o official) set(field *string, name, value, method, shown string, confidence float64) {
	if *field == "" && value != "" {
		*field = value
		o.explain(name, method, shown, confidence)
	}
}

func (o official) explain(name, method, shown string, confidence float64) {
	evidence := document.Evidence{Method: method, Confidence: confidence}
	if o.locate != nil && shown != "" {
		evidence.XPath = o.locate(shown)
	}
	o.Explain(name, evidence)
}

// attribute returns the first value with a key, unless it says "none".
func (o official) attribute(key string) string {
	for _, a := range o.Attributes {
		if a.Key == key && !SaysNone(a.Value) {
			return a.Value
		}
	}
	return ""
}

func (o official) fromAttributes() {
	for name, field := range map[string]*string{"number": &o.Number, "issuer": &o.Issuer, "author": &o.Author} {
		o.set(field, name, o.attribute(name), "attribute", o.attribute(name), 0.95)
	}
	for name, field := range map[string]*string{"issued": &o.Issued, "date": &o.Date} {
		date, _ := Date(o.attribute(name))
		o.set(field, name, date, "attribute", o.attribute(name), 0.95)
	}
}

func firstLines(text string, n int) []string {
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			if lines = append(lines, line); len(lines) == n {
				break
			}
		}
	}
	return lines
}

var (
	bareNumber    = lexicon.Pattern("number.bare")
	numberHeading = lexicon.Pattern("number.heading")
	issuerInTitle = sync.OnceValue(func() []*regexp.Regexp { return compileEach("issuer.title") })
	issuerEndings = lexicon.Words("issuer.ending")
	asideCue      = lexicon.Cue("signature.aside")
)

func compileEach(key string) []*regexp.Regexp {
	var patterns []*regexp.Regexp
	for _, pattern := range lexicon.Words(key)() {
		patterns = append(patterns, regexp.MustCompile(pattern))
	}
	return patterns
}

// ownNumber takes a number that stands alone on an early line, heads the
// title, or closes a promulgation line; one inside a sentence is a citation.
func (o official) ownNumber(head []string) {
	for i, line := range head {
		if o.Number != "" || lexicon.Size(line) > 400 {
			break
		}
		bare := strings.Trim(line, "（）() ")
		spans := FindNumbers(line)
		switch {
		case len(bare) < 30 && bareNumber().MatchString(bare):
			above := o.Title
			if i > 0 {
				above = head[i-1]
			}
			if above = strings.ReplaceAll(above, " ", ""); numberHeading().MatchString(above) && lexicon.Size(above) < 80 && !strings.Contains(above, "关于") {
				bare = above + bare
			}
			o.set(&o.Number, "number", bare, "own line", line, 0.85)
		case len(spans) == 0:
		case spans[0].End == len(line) && isBody(line[:spans[0].Start]): // several bodies sign it
			o.set(&o.Number, "number", line, "own line", line, 0.9)
		case standsAlone(line, spans[0]), isPromulgation(line, spans), i < 3 && closesTitle(line, spans[0]) && lexicon.Size(line) < 240:
			o.set(&o.Number, "number", line[spans[0].Start:spans[0].End], "own line", line, 0.9)
		}
	}
	for _, span := range FindNumbers(o.Title) {
		if before := o.Title[:span.Start]; before == "" && o.titled != document.Interpretation || closesTitle(o.Title, span) || opensWithAct(before) {
			o.set(&o.Number, "number", o.Title[span.Start:span.End], "title", o.Title, 0.8)
		}
	}
}

// closesTitle reports whether a number ends a Chinese title, and is not that of a document named in it.
func closesTitle(title string, number Span) bool {
	before := strings.TrimRight(title[:number.Start], "（( ")
	return strings.Trim(title[number.End:], "）) ") == "" && titleEnd().MatchString(before) || before != "" && number.Start > len(before) && title[number.End:] == "" && strings.ContainsFunc(before, lexicon.IsHan)
}

var policyOpening, subjectOpening = lexicon.Pattern("number.opening"), lexicon.Pattern("number.subject")

// opensWithAct reports whether the words before a number only name and date the act.
func opensWithAct(before string) bool {
	return policyOpening().MatchString(before) && !strings.ContainsAny(before, "«\"№") && !subjectOpening().MatchString(before)
}

// standsAlone reports whether a line holds only a number, with perhaps its date or signer.
func standsAlone(line string, number Span) bool {
	before, after := line[:number.Start], line[number.End:]
	if dates := (Calendar{}).Find(before); len(dates) > 0 {
		if opensWithAct(before) {
			return true
		}
		before = before[:dates[0].Start] + before[dates[0].End:]
	}
	letters := len([]rune(lexicon.Fold(before)))
	return (letters == 0 || letters <= 6 && !strings.ContainsFunc(before, lexicon.IsHan)) &&
		(lexicon.Fold(after) == "" || signerCue(after) || strings.HasPrefix(after, ", de "))
}

var (
	signerCue      = lexicon.Cue("signature.signer")
	promulgatedCue = lexicon.Cue("number.promulgated")
	issuerLine     = lexicon.Pattern("issuer.line")
)

// isPromulgation matches "（2020年10月29日…令第32号公布）".
func isPromulgation(line string, numbers []Span) bool {
	dates := (Calendar{}).Find(line)
	if len(dates) == 0 || dates[0].Start > 3 || dates[0].End > numbers[0].Start {
		return false
	}
	return strings.ContainsAny(line[:dates[0].Start], "（(") || promulgatedCue(lexicon.Head(line[numbers[0].End:], 6))
}

// fromTitle reads the issuer and date that an act's title or number names.
func (o official) fromTitle(head []string) {
	for _, text := range append([]string{o.Title, o.Number}, head[:min(len(head), 2)]...) {
		if o.Issuer != "" || o.titled == "" && o.Number == "" && o.Lang != "zh" || len(text) > 400 || text != o.Title && len(text) > 120 {
			continue
		}
		for _, pattern := range issuerInTitle() {
			if m := pattern.FindStringSubmatch(text); m != nil && (isBody(m[1]) || !strings.ContainsFunc(m[1], lexicon.IsHan)) {
				o.set(&o.Issuer, "issuer", withoutState(m[1]), "title", text, 0.75)
			}
		}
	}
	for _, line := range head[:min(len(head), 4)] {
		if (o.Number != "" || o.titled == document.Policy) && issuerLine().MatchString(line) {
			o.set(&o.Issuer, "issuer", line, "letterhead", line, 0.7)
		}
	}
	for _, text := range append([]string{o.Title}, head[:min(len(head), 5)]...) {
		if o.Issued != "" || len(text) > 600 || o.titled == "" && o.Number == "" {
			continue
		}
		numbers := FindNumbers(text)
		own := len(numbers) > 0 && o.Number == text[numbers[0].Start:numbers[0].End]
		if dates := (Calendar{}).Find(text); len(dates) > 0 && (opensWithAct(text[:dates[0].Start]) || own && (follows(text, numbers[0], dates[0]) && opensWithAct(text[:numbers[0].Start]) || standsAlone(text, numbers[0]) || isPromulgation(text, numbers))) {
			o.set(&o.Issued, "issued", dates[0].ISO, "title", text, 0.8)
		} else if own && numbers[0].Start == 0 {
			o.set(&o.Issued, "issued", dateBesideNumber(text, numbers[0]), "title", text, 0.8)
		}
	}
}

// follows reports whether a date comes straight after a number, as in "№ 12 от 05.03.2024".
func follows(text string, number Span, date DateSpan) bool {
	return number.End < date.Start && !date.Inferred && givenCue().MatchString(strings.TrimSpace(text[number.End:date.Start]))
}

// withoutState drops the country's name before that of a ministry.
func withoutState(body string) string {
	if short := strings.TrimPrefix(body, "中华人民共和国"); len(short) >= 9 {
		return short
	}
	return body
}

// dateBesideNumber reads "Ley 39/2015, de 1 de octubre", whose year is the number's.
func dateBesideNumber(text string, number Span) string {
	_, year, _ := strings.Cut(lexicon.Tail(text[:number.End], 5), "/")
	yearEnd, err := time.Parse(time.DateOnly, year+"-12-31")
	if dates := (Calendar{Now: yearEnd}).Find(lexicon.Head(text[number.End:], 32)); err == nil && len(dates) > 0 {
		return dates[0].ISO
	}
	return ""
}
