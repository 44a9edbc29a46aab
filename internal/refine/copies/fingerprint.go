package copies

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/lang/tokens"
)

// How surely a copy's site is the issuer's own.
const (
	forwarded     = -1
	issuersRegion = 1
	issuersSite   = 2
)

// Fingerprint returns what merging knows of a document, and the keys under which its copies will be found.
func Fingerprint(d *document.Document, unwritten Unwritten) (record.Fingerprint, []ident.Key) {
	title := BareTitle(d.Title)
	f := record.Fingerprint{
		Title: title, Number: realNumber(d.Number), Issuer: tokens.Key(d.Issuer), Region: d.Region,
		Date: d.Date, Issued: d.Issued, Version: d.Version, Length: len(d.Text), Own: ownership(d),
	}
	if tag := strings.TrimSuffix(d.Title, title); tag != "" {
		f.Own = forwarded
		if !containsCue(tag, cues().Forwarding) {
			f.Tag = tokens.Key(tag)
		}
		if strings.Contains(tokens.Key(tag), f.Issuer) {
			f.Issuer = "" // the reposter's name
		}
	}
	text := unframe(d)
	f.Content, f.Size = contentOf(text.core, d.Attachments)
	f.Facts, f.Table = factsOf(d, text.doubtful)
	unwritten.addTo(&f)

	keys := []ident.Key{URLKey(d.URL)}
	if f.Size > 0 {
		// Thousands of notices may share a text and differ in their tables, and a lookup
		// reads only the first few under a key. The second key finds a copy among them all.
		keys = append(keys,
			ident.KeyOf(fmt.Sprint("content ", f.Content)),
			ident.KeyOf(fmt.Sprint("copy ", f.Content, f.Facts, tokens.Key(title), f.Number, f.Date)))
	}
	return f, keys
}

// URLKey is the key that several sources' records of one page share.
func URLKey(url string) ident.Key { return ident.KeyOf("url " + url) }

var bracketedYear = pattern.New(`[\[【(（﹝〔]\s*\d{4}\s*[\]】)）﹞〕]`)

// realNumber returns a number's key, or "" for one that is none, such as 无, s/n or 〔2024〕号.
func realNumber(number string) string {
	serial := bracketedYear.ReplaceAllString(number, "")
	if !strings.ContainsFunc(serial, isNumeral) {
		return ""
	}
	return fields.NumberKey(number)
}

func isNumeral(r rune) bool { return unicode.IsDigit(r) || strings.ContainsRune(cues().Numerals, r) }

func ownership(d *document.Document) int {
	issuer := tokens.Key(cmp.Or(d.Issuer, d.Title))
	if owner := tokens.Key(d.Organization); owner != "" && issuer != "" && related(issuer, owner) {
		return issuersSite
	}
	if region := tokens.Key(d.Region); region != "" && strings.Contains(issuer, region) {
		return issuersRegion
	}
	return 0
}

// contentOf hashes a text with its attachments. A file without text is known by
// its bytes or, when it could not be had, by its address.
func contentOf(core string, attachments []document.Attachment) (hash uint64, size int) {
	w := wording{hash: 1}
	w.addText(core)
	var unread []string
	for _, attachment := range attachments {
		if attachment.Text == "" {
			unread = append(unread, cmp.Or(attachment.SHA256, attachment.URL, attachment.Name))
		}
		w.addText(attachment.Text)
	}
	slices.Sort(unread)
	for _, r := range strings.Join(unread, "\n") {
		w.add(r)
	}
	return w.hash, w.size
}

var (
	// filingKeys are the attributes that one site gives a document anew in each of its columns.
	filingKeys = []string{"index", "topic", "access", "created", "date"}
	// siteKeys are those that each site fills in for itself, or that a fingerprint holds in normal form.
	siteKeys = []string{"publisher", "author", "editor", "source", "genre", "keywords", "summary", "format", "number", "issuer", "issued"}
)

// factsOf returns the labelled values in which no two copies may disagree, and
// a hash of all those in which two copies on one site must agree.
func factsOf(d *document.Document, doubtful []labelled) (facts []record.Fact, table uint64) {
	values := map[uint64]uint64{}
	add := func(label, value string) {
		values[hashOf(label)] += hashOf(value) // a sum, since the order of rows is the site's
		table += hashOf(label, value)
	}
	for _, a := range d.Attributes {
		isTitle := a.Key == "title" && related(tokens.Key(a.Value), tokens.Key(d.Title))
		isForce := a.Key == "status" && d.Validity != nil && d.Validity.Status != ""
		switch {
		case IsVolatile(a), isTitle, slices.Contains(filingKeys, a.Key):
		case isForce, slices.Contains(siteKeys, a.Key):
			table += hashOf(a.Name, a.Value)
		default:
			add(a.Name, a.Value)
		}
	}
	for name, list := range d.Fields {
		if d.Field(name) == nil {
			add(name, strings.Join(list, "\n"))
		}
	}
	for _, sentence := range doubtful {
		add(sentence.label, sentence.value)
	}
	for _, label := range slices.Sorted(maps.Keys(values)) {
		facts = append(facts, record.Fact{Label: label, Value: values[label]})
	}
	return facts, table
}
