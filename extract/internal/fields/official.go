package fields

import (
	"cmp"
	"strings"
	"sync"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/pattern"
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

// finding is a field's value with its evidence.
type finding struct {
	value, method string
	// shown is the text in which the value stands.
	shown      string
	confidence float64
}

// byHead is the method of what an act's formal opening states.
const byHead = "head of the act"

// openingLines is how many lines of a text may hold an act's head.
const openingLines = 24

// Complete fills a document's empty number, issuer, date of issue, validity
// and kind from its attributes, title and text. Preamble holds the lines that
// stand between the title and the text. Locate may be nil.
func Complete(d *document.Document, preamble []string, locate Locator) {
	o := official{d, locate, KindOfTitle(d.Title, d.Lang)}
	opening := append(preamble, firstLines(d.Text, openingLines)...)
	o.fromAttributes()
	hasHead := o.fromHead(opening)
	if o.Lang == "ru" { // in a text with hard line ends, a cited number may have a line to itself
		opening = beforeText(opening)
	}
	if !IsFormalTitle(o.Title) {
		o.numberOnOwnLine(opening)
	}
	o.fromFormalTitle()
	o.fromSignature(hasHead)
	if o.Lang == "ru" && !hasHead {
		o.issuerOfSignedForm(firstLines(d.Text, openingLines))
	}
	o.issuerFromTitle(opening)
	o.issuedBesideNumber(opening)
	// The body that posts a text may only be passing it on, unless the text is numbered or signed.
	if o.Number != "" || o.Issued != "" {
		o.set(&o.Issuer, "issuer", o.fromAttribute("publisher", 0.5))
	}
	o.validity()
	o.kind()
}

// set fills a field that is still empty, and records why.
func (o official) set(field *string, name string, found finding) {
	if *field == "" && found.value != "" {
		*field = found.value
		o.explain(name, found.method, found.shown, found.confidence)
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

func (o official) fromAttribute(key string, confidence float64) finding {
	value := o.attribute(key)
	return finding{value, "attribute", value, confidence}
}

var (
	// gazetteCode matches the reference under which a gazette files an act.
	gazetteCode = lexicon.Pattern("number.gazette")
	// rubrics holds the headings of a gazette's sections, which stand where a department's name would.
	rubrics = lexicon.Table("issuer.rubric")
)

func (o official) fromAttributes() {
	const confidence = 0.95
	if number := o.fromAttribute("number", confidence); !gazetteCode.MatchString(number.value) {
		o.set(&o.Number, "number", number)
	}
	if issuer := o.fromAttribute("issuer", confidence); lexicon.Look(rubrics(), issuer.value) == "" {
		o.set(&o.Issuer, "issuer", issuer)
	}
	o.set(&o.Author, "author", o.fromAttribute("author", confidence))
	for name, field := range map[string]*string{"issued": &o.Issued, "date": &o.Date} {
		date := o.fromAttribute(name, confidence)
		date.value, _ = Date(date.shown)
		o.set(field, name, date)
	}
}

// fromHead takes what the formal opening of the text states, if it is this
// document's and not that of an act which it passes on or speaks of.
func (o official) fromHead(opening []string) (isOwn bool) {
	const confidence = 0.9
	head, ok := openingHead(opening)
	if !ok || !head.IsOf(o.Title) {
		head, ok = bareAdoption(opening)
	}
	if !ok || o.titled == document.Interpretation && head.Title == "" {
		return false
	}
	shown := opening[head.End-1]
	o.set(&o.Number, "number", finding{head.Number, byHead, head.Number, confidence})
	if o.Lang == "zh" { // the title names all the bodies of a joint act
		o.set(&o.Issuer, "issuer", finding{bodyInTitle(o.Title), "title", o.Title, confidence})
	}
	o.set(&o.Issuer, "issuer", finding{head.Issuer, byHead, opening[head.First], confidence})
	o.set(&o.Issued, "issued", finding{head.Issued, byHead, shown, confidence})
	return true
}

// issuerOfSignedForm takes the issuer from a head whose title is worded otherwise than
// the document's, as after an amendment. That the signature gave the number shows it to be this act's.
func (o official) issuerOfSignedForm(opening []string) {
	const confidence = 0.8
	head, ok := FindHead(opening)
	if ok && o.Evidence["number"].Method == bySignature {
		o.set(&o.Issuer, "issuer", finding{head.Issuer, byHead, opening[head.First], confidence})
	}
}

// IsOf reports whether a head, which may have no title, is that of the document with a title.
func (h Head) IsOf(title string) bool {
	own, other := lexicon.Fold(withoutRemarks(title)), lexicon.Fold(withoutRemarks(h.Title))
	return strings.Contains(own, other) || strings.Contains(other, own)
}

// bareAdoption reads a line of adoption at the top of a text from which the title has been taken.
func bareAdoption(opening []string) (Head, bool) {
	const reach = 5
	for i, line := range opening[:min(len(opening), reach)] {
		if a, ok := adoptionAt(opening, i); ok {
			head := Head{First: i}
			head.adopt(a)
			if i > 0 && numberOnLine(opening[i-1]) != "" {
				head.Number = numberOnLine(opening[i-1])
			}
			return head, true
		}
		if isParagraph(line) {
			break
		}
	}
	return Head{}, false
}

func firstLines(text string, n int) []string {
	var lines []string
	for line := range strings.Lines(text) {
		if len(lines) == n {
			break
		}
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func compileEach(key string) []*pattern.Regexp {
	var patterns []*pattern.Regexp
	for _, source := range lexicon.Words(key)() {
		patterns = append(patterns, pattern.New(source))
	}
	return patterns
}

var (
	issuerInTitle = sync.OnceValue(func() []*pattern.Regexp { return compileEach("issuer.title") })
	issuerLine    = lexicon.Pattern("issuer.line")
)

// issuerFromTitle reads the issuer that heads an act, or that its title or number names.
func (o official) issuerFromTitle(opening []string) {
	const headingLines, longestTitle, longestLine = 4, 600, 120
	isAct := o.titled != "" || o.Number != ""
	if o.Issuer != "" || !isAct && o.Lang != "zh" {
		return
	}
	fromLetterhead := func() {
		for _, line := range opening[:min(len(opening), headingLines)] {
			if isBodyHeading(line) {
				o.set(&o.Issuer, "issuer", finding{bodyName(line), "letterhead", line, 0.7})
			}
		}
	}
	if IsFormalTitle(o.Title) {
		fromLetterhead() // the department goes before the office that the title names
	}
	if len(o.Title) <= longestTitle {
		o.set(&o.Issuer, "issuer", finding{bodyInTitle(o.Title), "title", o.Title, 0.75})
	}
	for _, text := range append([]string{o.Number}, opening[:min(len(opening), 2)]...) {
		if o.Issuer == "" && len(text) <= longestLine {
			o.set(&o.Issuer, "issuer", finding{bodyInTitle(text), "title", text, 0.75})
		}
	}
	if o.Number != "" || o.titled == document.Policy {
		fromLetterhead()
	}
}

// bodyInTitle returns the body that a title or a number names as its author, or "".
func bodyInTitle(title string) string {
	for _, pattern := range issuerInTitle() {
		match := pattern.FindStringSubmatch(title)
		if match == nil {
			continue
		}
		body := page.Squeeze(match[1])
		if !lexicon.HasHan(body) {
			return cmp.Or(inNominative(body), body)
		}
		if short := bodyNoise.ReplaceAllString(body, "$1"); isBody(short) {
			return short
		}
		if isBody(body) {
			return body
		}
	}
	return ""
}
