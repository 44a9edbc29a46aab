package fields

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/lexicon"
)

var (
	validityAnchors = lexicon.ByLanguage("validity.anchor")
	validFrom       = sync.OnceValue(func() []*regexp.Regexp { return compileEach("validity.from") })
	validUntil      = sync.OnceValue(func() []*regexp.Regexp { return compileEach("validity.until") })
	validTerm       = lexicon.Pattern("validity.term")
	selfCue         = lexicon.Cue("validity.self")
	onIssueCue      = lexicon.Cue("validity.issue")
	onPublishingCue = lexicon.Cue("validity.publication")
	morrowCue       = lexicon.Cue("validity.morrow")
)

// validity takes the status from the attribute table only, and the period from
// the table or from a sentence in which the document speaks of itself.
func (o official) validity() {
	if o.Validity != nil {
		return
	}
	var v document.Validity
	v.Status = document.Status(statusWords()[lexicon.Fold(o.attribute("status"))])
	v.From, _ = Date(o.attribute("valid_from"))
	v.Until, _ = Date(o.attribute("valid_until"))
	method, shown := "attribute", ""
	for _, a := range o.Attributes {
		if shown == "" && v != (document.Validity{}) && (a.Key == "status" && v.Status != "" || strings.HasPrefix(a.Key, "valid_")) {
			v.Because, shown = a.Name+": "+a.Value, a.Value
		}
	}
	if v.Status == "" && strings.ContainsAny(o.Title, "（(【[") {
		for _, mark := range titleMark().FindStringSubmatch(lexicon.Tail(o.Title, 24) + "\n" + lexicon.Head(o.Title, 24)) {
			if status := lexicon.Look(statusWords(), mark); status != "" && mark != "" {
				v.Status, v.Because, method, shown = document.Status(status), o.Title, "title", o.Title
			}
		}
	}
	for _, sentence := range o.validitySentences() {
		before := v
		o.readPeriod(sentence, &v)
		if v != before && before.Status == "" && (before.Because == "" || v.Until != before.Until) {
			v.Because, method, shown = sentence, "sentence", sentence
		}
	}
	if v != (document.Validity{}) {
		o.Validity = &v
		o.explain("validity", method, shown, 0.85)
	}
}

// titleMark matches a bracketed word at either end of a title, as in "（已废止）".
var titleMark = lexicon.Lazy(`[（(【\[]([^（(【\[\n]+)[）)】\]]\n|\n[（(【\[]([^）)】\]]+)[）)】\]]`)

// validitySentences returns the sentences in which the document speaks of its own force, in order.
func (o official) validitySentences() []string {
	var spans []Span
	for _, anchor := range validityAnchors()[o.Lang] {
		for from := 0; len(spans) < 24; {
			at := strings.Index(o.Text[from:], anchor)
			if at < 0 {
				break
			}
			at += from
			span := sentenceAround(o.Text, at)
			from = span.End
			if sentence := o.Text[span.Start:span.End]; selfCue(o.Text[span.Start:at]) || strings.HasPrefix(sentence, "（") || strings.HasPrefix(sentence, anchor) {
				spans = append(spans, span)
			}
		}
	}
	slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	var sentences []string
	for _, span := range slices.Compact(spans) {
		sentences = append(sentences, strings.TrimSpace(o.Text[span.Start:span.End]))
	}
	return sentences
}

func sentenceAround(text string, at int) Span {
	before, after := lexicon.Tail(text[:at], 300), lexicon.Head(text[at:], 300)
	span := Span{at - len(before), at + len(after)}
	for _, stop := range [...]string{"\n", "。"} {
		if i := strings.LastIndex(before, stop); i >= 0 {
			span.Start = max(span.Start, at-len(before)+i+len(stop))
		}
		if i := strings.Index(after, stop); i >= 0 {
			span.End = min(span.End, at+i+len(stop))
		}
	}
	return span
}

// readPeriod fills the dates of v that are still empty.
func (o official) readPeriod(sentence string, v *document.Validity) {
	// What follows a cited title is about that document.
	if cut := strings.Index(sentence, "《"); cut > 0 && strings.Contains(sentence[:cut], "行") {
		sentence = sentence[:cut]
	}
	dateIn := func(patterns []*regexp.Regexp) string {
		for _, pattern := range patterns {
			if m := pattern.FindStringSubmatch(sentence); m != nil {
				if date, ok := Date(m[1]); ok {
					return date
				}
			}
		}
		return ""
	}
	from := dateIn(validFrom())
	switch {
	case from != "":
	case morrowCue(sentence):
		from = shift(o.Date, 0, 1)
	case onIssueCue(sentence), onPublishingCue(sentence) && o.Lang == "zh" && o.Issued != "":
		from = o.Issued
	case onPublishingCue(sentence):
		from = o.Date
	}
	if v.From == "" {
		v.From = from
	}
	if v.Until == "" {
		v.Until = dateIn(validUntil())
	}
	if m := validTerm().FindStringSubmatch(sentence); m != nil && v.Until == "" {
		years := readNumeral(m[1]).value
		v.Until = shift(v.From, years, -1)
	}
}

// shift moves a date; an empty one stays empty.
func shift(date string, years, days int) string {
	t, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return ""
	}
	return t.AddDate(years, 0, days).Format(time.DateOnly)
}
