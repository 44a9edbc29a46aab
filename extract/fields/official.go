package fields

import (
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/lexicon"
)

// Locator returns the XPath of the element that shows a value, or "".
type Locator func(value string) string

// official reads the facts that a document states about itself.
type official struct {
	*document.Document
	locate Locator
}

// Complete fills a document's empty number, issuer, date of issue, validity
// and kind from its attributes, title and text. Preamble holds the lines that
// stand between the title and the text. Locate may be nil.
func Complete(d *document.Document, preamble []string, locate Locator) {
	o := official{d, locate}
	o.fromAttributes()
	head := append(preamble, firstLines(d.Text, 14)...)
	o.ownNumber(head)
	o.signature()
	o.fromTitle(head)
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
		case standsAlone(line, spans[0]), isPromulgation(line, spans):
			o.set(&o.Number, "number", line[spans[0].Start:spans[0].End], "own line", line, 0.9)
		}
	}
	for _, span := range FindNumbers(o.Title) {
		before, after := o.Title[:span.Start], strings.Trim(o.Title[span.End:], "）) ")
		cited := strings.HasSuffix(strings.TrimRight(before, "（( "), "》") && after != ""
		if before == "" || !cited && after == "" && strings.ContainsFunc(before, lexicon.IsHan) || o.Kind == "" && opensWithAct(before) {
			o.set(&o.Number, "number", o.Title[span.Start:span.End], "title", o.Title, 0.8)
		}
	}
}

var policyOpening = lexicon.Pattern("number.opening")

// opensWithAct reports whether the words before a number only name and date the act.
func opensWithAct(before string) bool {
	return policyOpening().MatchString(before) && !strings.ContainsAny(before, "«\"№")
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

var signerCue = lexicon.Cue("signature.signer")

// isPromulgation matches "（2020年10月29日…令第32号公布）".
func isPromulgation(line string, numbers []Span) bool {
	dates := (Calendar{}).Find(line)
	return len(dates) > 0 && dates[0].Start <= 3 && dates[0].Start > 0 && dates[0].End <= numbers[0].Start && strings.ContainsAny(line[:dates[0].Start], "（(")
}

// signature finds the first date that has a line to itself below the name of
// a body or person. It may stand mid-text, before the annexes.
func (o official) signature() {
	var above []string
	for line := range strings.Lines(o.Text) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		if len(line) < 160 && strings.ContainsAny(line, "2２二1") {
			if dates := (Calendar{}).Find(line); len(dates) == 1 && o.signedOn(line, dates[0], above) {
				return
			}
		}
		if above = append(above, line); len(above) > 12 {
			above = above[6:]
		}
	}
}

var (
	printedCue = lexicon.Cue("signature.printed")
	givenCue   = lexicon.Pattern("signature.given")
)

func (o official) signedOn(line string, date DateSpan, above []string) bool {
	before, after := strings.TrimSpace(line[:date.Start]), line[date.End:]
	if !strings.ContainsFunc(line, lexicon.IsHan) {
		if len(lexicon.Fold(after)) > 8 || !givenCue().MatchString(before) || o.Number == "" && !hasClauses(o.Text) {
			return false
		}
		o.set(&o.Issued, "issued", date.ISO, "signature", line, 0.8)
		return true
	}
	if lexicon.Fold(after) != "" && !printedCue(after) || len(above) == 0 || before != "" && !isBody(before) && !isSigner(before) {
		return false
	}
	var bodies []string
	if isBody(before) {
		bodies = []string{before}
	}
	for i := len(above) - 1; i >= 0 && (isBody(above[i]) || asideCue(above[i]) && len(bodies) == 0 && len(above[i]) < 40); i-- {
		if isBody(above[i]) {
			bodies = append([]string{above[i]}, bodies...)
		}
	}
	last := above[len(above)-1]
	if len(bodies) == 0 && before == "" && !isSigner(last) && !strings.HasSuffix(last, "。") && !strings.HasPrefix(last, "附件") && o.Number == "" {
		return false
	}
	o.set(&o.Issued, "issued", date.ISO, "signature", line, 0.85)
	if len(bodies) > 0 && !printedCue(after) {
		o.set(&o.Issuer, "issuer", joinBodies(bodies), "signature", bodies[0], 0.85)
	}
	return true
}

// joinBodies closes up names that are spaced out letter by letter.
func joinBodies(bodies []string) string {
	for i, body := range bodies {
		if strings.Count(body, " ")*8 > len(body) {
			bodies[i] = strings.ReplaceAll(body, " ", "")
		}
	}
	return strings.Join(bodies, " ")
}

// isBody reports whether a line is only the name of one or more Chinese public bodies.
func isBody(line string) bool {
	if len(line) < 9 || len(line) > 150 || strings.ContainsFunc(line, func(r rune) bool {
		return !lexicon.IsHan(r) && !unicode.IsSpace(r) && !strings.ContainsRune("（）()、", r)
	}) {
		return false
	}
	line = strings.ReplaceAll(line, " ", "")
	for _, ending := range issuerEndings() {
		if strings.HasSuffix(line, ending) {
			return true
		}
	}
	return false
}

var signerPost = lexicon.Pattern("signature.post")

func isSigner(line string) bool {
	return len(line) < 60 && signerPost().MatchString(strings.ReplaceAll(line, " ", ""))
}

// fromTitle reads the issuer and date that an act's title or number names.
func (o official) fromTitle(head []string) {
	for _, text := range append([]string{o.Title, o.Number}, head[:min(len(head), 2)]...) {
		if o.Issuer != "" || len(text) > 400 || text != o.Title && len(text) > 120 {
			continue
		}
		for _, pattern := range issuerInTitle() {
			if m := pattern.FindStringSubmatch(text); m != nil && (isBody(m[1]) || !strings.ContainsFunc(m[1], lexicon.IsHan)) {
				o.set(&o.Issuer, "issuer", withoutState(m[1]), "title", text, 0.75)
			}
		}
	}
	for _, text := range append([]string{o.Title}, head[:min(len(head), 5)]...) {
		if o.Issued != "" || len(text) > 600 {
			continue
		}
		numbers := FindNumbers(text)
		own := len(numbers) > 0 && o.Number == text[numbers[0].Start:numbers[0].End]
		if dates := (Calendar{}).Find(text); len(dates) > 0 && (opensWithAct(text[:dates[0].Start]) || own && (standsAlone(text, numbers[0]) || isPromulgation(text, numbers))) {
			o.set(&o.Issued, "issued", dates[0].ISO, "title", text, 0.8)
		} else if own && numbers[0].Start == 0 {
			o.set(&o.Issued, "issued", dateBesideNumber(text, numbers[0]), "title", text, 0.8)
		}
	}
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
