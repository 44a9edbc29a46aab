package law

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/law/provision"
)

const (
	// runBytes is the size up to which paragraphs outside any provision are joined in one passage.
	runBytes = 900
	// maxPassageBytes is the size beyond which a provision, or a line, is cut into several passages.
	maxPassageBytes = 6000
)

// Span is the place of a passage: an article, an item of an outline, or a run of paragraphs.
type Span struct {
	// Attachment is 0 for the document's text, and n for that of its nth attachment.
	Attachment int
	// Start and End are in bytes.
	Start, End int
	// Provision is the id of the provision, and Label its number as printed. Both may be empty.
	Provision, Label string
	// Headings are those of the provision and of all that holds it, the widest first.
	Headings []string
}

// Text returns the words of a span of a document.
func (s Span) Text(d *document.Document) string { return textOf(d, s.Attachment)[s.Start:s.End] }

// Spans cuts a document into passages, in the order of its texts. They cover all
// but the headings of chapters, and do not overlap.
func Spans(d *document.Document) []Span {
	var c cutter
	for attachment, provisions := range provisionsOf(d) {
		c.text, c.done = textOf(d, attachment), 0
		c.cut(provisions, Span{Attachment: attachment, End: len(c.text)})
	}
	return c.spans
}

// Articles returns the places of a document's articles and dispositions, each whole.
func Articles(d *document.Document) []Span {
	var spans []Span
	for attachment, provisions := range provisionsOf(d) {
		for _, p := range provisions {
			if isArticle(p.Type) {
				spans = append(spans, Span{Attachment: attachment, Start: p.Start, End: p.End, Provision: p.ID, Label: p.Label})
			}
		}
	}
	return spans
}

type cutter struct {
	text string
	// done is how much of the text is in spans already.
	done  int
	spans []Span
}

// cut adds the passages of a stretch, given the provisions inside it.
func (c *cutter) cut(provisions []provision.Provision, outer Span) {
	for len(provisions) > 0 {
		p := provisions[0]
		inside := 1
		for inside < len(provisions) && provisions[inside].Start < p.End {
			inside++
		}
		c.addRuns(outer, p.Start, runBytes)
		span := Span{Attachment: outer.Attachment, Start: p.Start, End: p.End, Provision: p.ID, Label: p.Label, Headings: outer.Headings}
		if p.Type == document.ItemProvision { // （二） says little without the 三、 above it
			span.Label = joinLabels(outer.Label, p.Label)
		}
		if p.Heading != "" {
			span.Headings = append(slices.Clip(outer.Headings), p.Heading)
		}
		children := provisions[1:inside]
		switch {
		case isArticle(p.Type), isOutline(p.Type, children) && p.End-p.Start <= runBytes:
			c.addRuns(span, p.End, maxPassageBytes)
		default:
			c.skipHeading(p, children)
			c.cut(children, span)
		}
		provisions = provisions[inside:]
	}
	c.addRuns(outer, outer.End, runBytes)
}

// joinLabels writes an item's label after that of its holder: 三、（二） or "ANEXO I, 2.".
func joinLabels(outer, inner string) string {
	if outer == "" || strings.ContainsFunc(outer+inner, isWide) {
		return outer + inner
	}
	return strings.TrimSuffix(outer, ".") + ", " + inner
}

// isWide reports whether a rune is a Chinese character or mark, around which no spaces are set.
func isWide(r rune) bool { return r >= '、' }

func isArticle(t document.ProvisionType) bool {
	return t == document.ArticleProvision || t == document.DispositionProvision
}

// isOutline reports whether a provision is a numbered stretch of text, rather than a holder of articles.
func isOutline(t document.ProvisionType, children []provision.Provision) bool {
	holdsArticles := slices.ContainsFunc(children, func(p provision.Provision) bool { return isArticle(p.Type) })
	return (t == document.ItemProvision || t == document.SectionProvision) && !holdsArticles
}

// skipHeading passes over the words before a provision's first part, if they are only its label and heading.
func (c *cutter) skipHeading(p provision.Provision, children []provision.Provision) {
	if len(children) == 0 {
		return
	}
	const spacing = 16
	lead := strings.Join(strings.Fields(c.text[p.Start:children[0].Start]), " ")
	if len(lead) <= len(p.Label)+len(p.Heading)+spacing {
		c.done = children[0].Start
	}
}

// addRuns adds the text up to a place as passages of a provision, in runs of whole lines of about a size.
func (c *cutter) addRuns(of Span, upTo, size int) {
	for c.done < upTo {
		rest := c.text[c.done:upTo]
		run := rest[:runLength(rest, size)]
		if words := strings.TrimSpace(run); words != "" {
			of.Start = c.done + strings.Index(run, words)
			of.End = of.Start + len(words)
			c.spans = append(c.spans, of)
		}
		c.done += len(run)
	}
}

// runLength measures the first lines of a text that fit a size, or its first line, or as much of that as can be quoted.
func runLength(text string, size int) int {
	if len(text) <= size {
		return len(text)
	}
	if i := strings.LastIndexByte(text[:size], '\n'); i > size/3 {
		return i + 1
	}
	window := text[:min(len(text), maxPassageBytes)]
	if i := strings.IndexByte(window[size/3:], '\n'); i >= 0 {
		return size/3 + i + 1
	}
	if len(window) == len(text) {
		return len(text)
	}
	for _, stop := range []string{"。", ". ", " "} {
		if i := strings.LastIndex(window, stop); i > 0 {
			return i + len(stop)
		}
	}
	end := len(window)
	for end > len(window)-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}

// Passage is a part of a document, with what a reader needs to rely on it.
type Passage struct {
	// ID, URL, Title and Status are the document's.
	ID    string `json:"id"`
	URL   string `json:"url"`
	Title string `json:"title"`
	// Provision is the id of the provision, and Label its number as printed.
	Provision string          `json:"provision,omitempty"`
	Label     string          `json:"label,omitempty"`
	Text      string          `json:"text"`
	Citation  string          `json:"citation"`
	Status    document.Status `json:"status,omitempty"`
}

// PassageOf returns the passage at a span of a document.
func PassageOf(d *document.Document, span Span) Passage {
	passage := Passage{
		ID: d.ID, URL: d.URL, Title: d.Title,
		Provision: span.Provision, Label: span.Label,
		Text: span.Text(d), Citation: Cite(d, span.Label),
	}
	if d.Validity != nil {
		passage.Status = d.Validity.Status
	}
	return passage
}

// Cite writes a citation of a document, or of its provision with a label, as the document's language does.
func Cite(d *document.Document, label string) string {
	if d.Lang == "zh" {
		title := "《" + strings.NewReplacer("《", "〈", "》", "〉").Replace(d.Title) + "》"
		if d.Number != "" {
			title += "（" + d.Number + "）"
		}
		isReplaced := d.Validity != nil && d.Validity.Status == document.Superseded
		year := yearOf(slices.Max(append([]string{d.Issued}, d.Amended...)))
		if isReplaced && year != "" { // the title alone means the edition in force
			title += "（" + year + "年版）"
		}
		return title + strings.TrimSuffix(label, "、")
	}
	name := d.Title
	if d.Number != "" && !strings.Contains(name, d.Number) {
		name += " (" + d.Number + ")"
	}
	if label == "" {
		return name
	}
	return label + ", " + name
}
