package law

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/law/mention"
	"github.com/actalib/acta/internal/law/provision"
	"github.com/actalib/acta/lang/tokens"
)

// Act is what a document's own text tells of its place among other acts, beyond the Document's keys.
type Act struct {
	// Edition is the day of this edition: that of its last amendment, or else of its adoption.
	Edition string `json:"edition,omitempty"`
	// FirstArticle and LastArticle are their numbers. A text that begins later than 1 is a part of its act.
	FirstArticle int `json:"first_article,omitempty"`
	LastArticle  int `json:"last_article,omitempty"`
	// Order is the key of the number under which the act was first promulgated.
	Order        string   `json:"order,omitempty"`
	FormerTitles []string `json:"former_titles,omitempty"`
	// Case is the number of the case or the file that the document belongs to.
	Case string `json:"case,omitempty"`
	// Decision is the title of the act that made this edition, when only that act tells the day of its start.
	Decision string `json:"decision,omitempty"`
	// Commenced is the day on which the first edition took effect, and with it its repeals.
	Commenced string `json:"commenced,omitempty"`
	// Started is set when the act has taken effect, though on a day that is not known.
	Started bool `json:"started,omitempty"`
	// Presumed is set on a statute or a decree whose start its text does not tell. Such acts take effect within weeks.
	Presumed bool `json:"presumed,omitempty"`
	// Openings is a sample of hashes of its articles' first words, by which an edition under another title is known.
	Openings []uint16 `json:"openings,omitempty"`
	// InPart is set when a notice says that most of the act is repealed, so that no status fits it.
	InPart bool `json:"in_part,omitempty"`
}

// Reading is a document with its texts parsed.
type Reading struct {
	doc *document.Document
	// provisions holds those of each text.
	provisions [][]provision.Provision
}

// Parse finds the provisions of a document's texts.
// A text that opens with its adoption and goes on in articles is an act, whatever its words made it seem.
func Parse(d *document.Document) Reading {
	if d.Kind == document.News && d.Lang == "zh" && strings.Contains(d.Text, "第一条") {
		if h := readHistory(d.Text, d.Lang); h.adopted != "" && strings.Contains(h.text, "会议通过") && strings.Contains(engine.Head(d.Text, 200), engine.Head(h.text, 12)) {
			d.Kind = document.Policy
		}
	}
	return Reading{d, parse(d)}
}

// Mentions returns what the document says of others.
func (r Reading) Mentions() []mention.Mention {
	texts := make([]mention.Text, len(r.provisions))
	for n, provisions := range r.provisions {
		texts[n] = mention.Text{Text: textOf(r.doc, n), Provisions: provisions}
	}
	return mention.Find(r.doc, texts)
}

// mainText returns the first text that has articles, or else the document's own: a page is often only the cover of its attachment.
func (r Reading) mainText() (text string, hasArticles bool) {
	for n, provisions := range r.provisions {
		if slices.ContainsFunc(provisions, func(p provision.Provision) bool { return p.Type == document.ArticleProvision }) {
			return textOf(r.doc, n), true
		}
	}
	return r.doc.Text, false
}

// Describe gives the document its provisions, history, rank, jurisdiction and
// stated force. A rank or jurisdiction that an imported row brought is kept.
func (r Reading) Describe() Act {
	d := r.doc
	text, hasArticles := r.mainText()
	h := readHistory(text, d.Lang)
	if d.Kind == document.News || d.Kind == document.Interpretation { // they may quote an act's history
		h = history{}
	}
	d.Provisions = r.inCodePoints()
	d.Issuer = withoutTerm(d.Issuer)
	rank, place := rankOf(d, h, hasArticles)
	d.Rank = cmp.Or(d.Rank, rank)
	if len(d.Jurisdiction) == 0 {
		d.Jurisdiction = place
	}
	if d.Issuer == "" {
		issuer, method := issuerByRank(d)
		if issuer != "" {
			d.Issuer = issuer
			d.Explain("issuer", document.Evidence{Method: method, Confidence: inferredConfidence})
		}
	}
	d.Amended = h.amended
	if d.Lang == "zh" && len(h.amended) > 0 && isIssuedOnlyAdoption(d, h) {
		d.Issued = h.amended[len(h.amended)-1]
	}
	// An amended Chinese act bears the day of its last amendment, and the others that of their signing.
	if d.Rank != "" && (len(h.amended) == 0 || d.Lang != "zh") {
		h.adopted = cmp.Or(h.adopted, d.Issued)
	}
	d.Adopted = cmp.Or(d.Adopted, h.adopted)

	act := Act{
		Edition: cmp.Or(max(h.last, d.Issued), d.Date),
		Order:   h.order, FormerTitles: h.formerTitles, Case: caseNumber(d),
	}
	act.FirstArticle, act.LastArticle = r.articleRange()
	if d.Lang == "zh" {
		act.Openings = r.openings()
	}
	act.readForce(d, text, h)
	return act
}

// isIssuedOnlyAdoption reports whether a document's day of issue was read from the first line of a longer history.
func isIssuedOnlyAdoption(d *document.Document, h history) bool {
	const statedConfidence = 0.95 // that of a page's table, and less than a user's
	evidence, isRead := d.Evidence["issued"]
	return isRead && evidence.Confidence < statedConfidence && d.Issued == h.adopted
}

// readForce settles the day on which this edition takes effect. The last article
// of an amended act still gives the day of the first edition.
func (a *Act) readForce(d *document.Document, text string, h history) {
	own := *d
	if d.Lang == "zh" {
		own.Issued = promulgated(d, h)
	}
	stated := engine.StatedForce(&own)
	if stated.From == "" && !stated.Counted && text != d.Text {
		own.Text = text
		stated = engine.StatedForce(&own)
	}
	if stated.From == "" && len(h.amended) == 0 {
		stated.From = h.start
	}
	// A label at the head of an imported text, or its row in a list, may have said that it has ended.
	if d.Validity != nil && d.Validity.Status.Ended() && stated.Status == "" {
		stated.Status, stated.Because = d.Validity.Status, d.Validity.Because
		stated.Until = cmp.Or(d.Validity.Until, stated.Until)
	}
	a.InPart, a.Commenced = stated.InPart, stated.From
	a.Started = stated.Immediate || len(h.amended) > 0
	presumed := false

	if len(h.amended) > 0 && stated.Method != "attribute" && d.Lang == "zh" {
		lastAmended := h.amended[len(h.amended)-1]
		switch {
		case h.start != "":
			stated.From = h.start
		case stated.Counted && h.decision == "", !stated.Counted && stated.From >= lastAmended:
		default:
			// An amending decision takes effect when it is promulgated, unless it says otherwise.
			stated.From, a.Decision, presumed = own.Issued, h.decision, true
			if stated.Status == "" && stated.Until == "" {
				stated.Because, stated.Method = h.text, "history"
			}
		}
		if stated.Counted {
			a.Commenced = h.adopted
		}
	}
	isOfficial := h.text != "" || d.Issuer != "" || d.Number != ""
	isNorm := d.Rank != "" && d.Rank != document.Normative && isOfficial
	switch {
	case stated.From != "" || a.Started || !isNorm:
	case d.Lang == "zh" && a.FirstArticle <= 1: // without a clause, an act takes effect when it is promulgated
		stated.From, presumed = own.Issued, true
	default:
		a.Presumed = true
	}
	hasStart := a.Started || a.Presumed || stated.From != ""
	if stated.Because == "" && hasStart {
		stated.Because, stated.Method = cmp.Or(h.text, Cite(d, "")), "history"
	}

	_, wasRead := d.Evidence["validity"]
	givenByUser := d.Validity != nil && !wasRead
	isExport := d.Validity != nil && d.Validity.By != ""
	switch {
	case givenByUser, isExport:
	case stated.Because != "":
		stated.Because = engine.Head(stated.Because, maxBecauseBytes)
		d.Validity = &stated.Validity
		if presumed {
			d.Explain("validity", document.Evidence{Method: ByPromulgation, Confidence: presumedConfidence})
		} else if !wasRead {
			d.Explain("validity", document.Evidence{Method: stated.Method, Confidence: inferredConfidence})
		}
	}
}

// ByPromulgation is the method in the evidence of a start that no text at hand gives.
// It is the day of promulgation, before which the edition cannot have taken effect.
const ByPromulgation = "day of promulgation"

const (
	presumedConfidence = 0.5
	maxBecauseBytes    = 1500
	inferredConfidence = 0.7
	// promulgationDays is the longest that a Chinese act waits between its adoption and its promulgation.
	promulgationDays = 100
)

// promulgated returns the day on which this edition of a Chinese act was made public.
// When its text gives only the day of adoption, a date shortly after that is taken for it.
func promulgated(d *document.Document, h history) string {
	day := max(d.Issued, h.last)
	onlyAdopted := day == h.last && !strings.Contains(h.text, "令") && !strings.Contains(h.text, "人民代表大会")
	isDatedSoonAfter := day < d.Date && d.Date <= addDays(day, promulgationDays)
	if day == "" || onlyAdopted && isDatedSoonAfter {
		return d.Date
	}
	return day
}

// articleRange returns the least and the greatest number of an article, or zeros.
func (r Reading) articleRange() (first, last int) {
	for _, provisions := range r.provisions {
		for _, p := range provisions {
			if p.Type != document.ArticleProvision {
				continue
			}
			number := max(1, articleNumber(p.ID))
			first, last = min(cmp.Or(first, number), number), max(last, number)
		}
	}
	return first, last
}

// articleNumber returns the main number of the article that an id names, or 0.
func articleNumber(id string) int {
	_, name, _ := strings.Cut(id, "art_")
	digits := strings.TrimSuffix(name, strings.TrimLeft(name, "0123456789"))
	number, _ := strconv.Atoi(engine.Head(digits, len("9999"))) // no digits give 0
	return number
}

func (a Act) hasArticles() bool { return a.LastArticle > 0 }

// isOtherPart reports whether two texts have no article in common, as the books of one code have none.
func (a Act) isOtherPart(b Act) bool {
	areApart := a.LastArticle < b.FirstArticle || b.LastArticle < a.FirstArticle
	return a.hasArticles() && b.hasArticles() && areApart
}

// openings returns the smallest hashes of the first words of a document's articles, in order.
func (r Reading) openings() []uint16 {
	const sampleSize, openingBytes = 16, 60
	var hashes []uint16
	for n, provisions := range r.provisions {
		for _, p := range provisions {
			if p.Type == document.ArticleProvision {
				words := strings.TrimSpace(textOf(r.doc, n)[p.Start+len(p.Label) : p.End])
				hashes = append(hashes, uint16(ident.KeyOf(tokens.Key(engine.Head(words, openingBytes)))))
			}
		}
	}
	slices.Sort(hashes)
	hashes = slices.Compact(hashes)
	return slices.Clone(hashes[:min(len(hashes), sampleSize)])
}

var caseLabel = pattern.New(`(?i)(?:case|docket|file|ref(?:erence)?|expediente|expte|procedimiento|referencia|дел[оау]|案号|编号)\.?\s*(?:no|nº|n\.º|number|núm|número|№)?\.?\s*[:：#]?\s*([（(]?[\p{L}\d][\p{L}\d/.（）()〔〕-]{2,40})|([（(]\d{4}[）)]\p{Han}[\p{Han}\d]{2,12}\d号)`)

// caseNumber returns the key of the case or file number that a document's table or head gives.
func caseNumber(d *document.Document) string {
	const headBytes = 600
	for _, a := range d.Attributes {
		if a.Key == "file_number" {
			return fields.NumberKey(a.Value)
		}
	}
	if !strings.HasPrefix(d.MediaType, "application/") && !strings.HasPrefix(d.MediaType, "text/plain") {
		return "" // a page is corrected where it stands
	}
	for _, match := range caseLabel.FindAllStringSubmatch(d.Title+"\n"+engine.Head(d.Text, headBytes), -1) {
		if number := match[1] + match[2]; strings.ContainsAny(number, "0123456789") {
			return fields.NumberKey(number)
		}
	}
	return ""
}
