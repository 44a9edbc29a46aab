// Package document defines the one record that Acta extracts, stores, imports,
// exports and serves.
package document

import "time"

// Document is a page or file with everything known about it. Empty values are
// left out of its JSON. Dates are YYYY-MM-DD and URLs are absolute.
type Document struct {
	ID        string   `json:"id,omitempty"`
	URL       string   `json:"url,omitempty"`
	Source    string   `json:"source,omitempty"`
	Region    string   `json:"region,omitempty"`
	MediaType string   `json:"media_type,omitempty"`
	Lang      string   `json:"lang,omitempty"`
	PageType  PageType `json:"page_type,omitempty"`

	Title  string `json:"title,omitempty"`
	Author string `json:"author,omitempty"`
	// Date is the day of publication on the site; Issued is the day of signing.
	Date   string `json:"date,omitempty"`
	Issued string `json:"issued,omitempty"`
	Issuer string `json:"issuer,omitempty"`
	// Number is the document's own number, never one that it cites.
	Number   string    `json:"number,omitempty"`
	Kind     Kind      `json:"kind,omitempty"`
	Validity *Validity `json:"validity,omitempty"`
	// Work is shared by the editions of one act, and Adopted is the day on which the first was adopted.
	Work    string `json:"work,omitempty"`
	Adopted string `json:"adopted,omitempty"`
	// Amended holds the days of the amendments that this edition includes.
	Amended []string `json:"amended,omitempty"`
	Rank    Rank     `json:"rank,omitempty"`
	// Jurisdiction holds the places that the act governs, the widest first.
	Jurisdiction []string `json:"jurisdiction,omitempty"`
	// Text is the main content, one paragraph a line, without the title.
	Text string `json:"text,omitempty"`

	// Provisions are the act's numbered parts, in the order of the text.
	Provisions []Provision `json:"provisions,omitempty"`

	Attributes  []Attribute         `json:"attributes,omitempty"`
	Fields      map[string][]string `json:"fields,omitempty"`
	Attachments []Attachment        `json:"attachments,omitempty"`
	// Items and Next are set on lists and feeds.
	Items []Item `json:"items,omitempty"`
	Next  string `json:"next,omitempty"`
	// Evidence is keyed by the JSON name of the field that it explains.
	Evidence map[string]Evidence `json:"evidence,omitempty"`

	// CRC is the CRC-32 of the content, and Version counts its changes from 1.
	CRC       uint32    `json:"crc,omitempty"`
	Version   int       `json:"version,omitempty"`
	FetchedAt time.Time `json:"fetched_at,omitzero"`
	ChangedAt time.Time `json:"changed_at,omitzero"`
	GoneAt    time.Time `json:"gone_at,omitzero"`

	// AlsoAt holds the URLs of the reposts merged into this document.
	AlsoAt     []string    `json:"also_at,omitempty"`
	References []Reference `json:"references,omitempty"`

	Summary  string   `json:"summary,omitempty"`
	Keywords []string `json:"keywords,omitempty"`
	// Sector is an NTI slug such as "medio-ambiente".
	Sector string `json:"sector,omitempty"`
	// Organization is the body that owns the site.
	Organization string   `json:"organization,omitempty"`
	Entities     []Entity `json:"entities,omitempty"`
	Lemmas       []string `json:"lemmas,omitempty"`
}

// Explain records where the value of a field came from.
func (d *Document) Explain(field string, evidence Evidence) {
	if d.Evidence == nil {
		d.Evidence = map[string]Evidence{}
	}
	d.Evidence[field] = evidence
}

// Attribute is a labelled pair as the page shows it.
type Attribute struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Key is the recognised meaning, such as "number"; empty when there is none.
	Key string `json:"key,omitempty"`
}

// Item is one row of a list or feed.
type Item struct {
	URL    string              `json:"url,omitempty"`
	Title  string              `json:"title,omitempty"`
	Date   string              `json:"date,omitempty"`
	Fields map[string][]string `json:"fields,omitempty"`
}

// Attachment is a file that belongs to a page.
type Attachment struct {
	URL       string `json:"url,omitempty"`
	Name      string `json:"name,omitempty"`
	MediaType string `json:"media_type,omitempty"`
	Text      string `json:"text,omitempty"`
	// SHA256 is the hash, in hexadecimal, of a file that gave no text.
	SHA256 string `json:"sha256,omitempty"`
}

// Evidence says how a value was found.
type Evidence struct {
	Method string `json:"method,omitempty"`
	XPath  string `json:"xpath,omitempty"`
	// Confidence runs from 0 to 1.
	Confidence float64 `json:"confidence,omitempty"`
}

// Entity is a name in the text.
type Entity struct {
	Text string     `json:"text"`
	Type EntityType `json:"type"`
	// IRI is set when the name is in the register.
	IRI string `json:"iri,omitempty"`
}
