package document

import "strings"

// EditableFields names the one-line fields that a step or a correction may set.
var EditableFields = []string{"title", "author", "date", "issued", "issuer", "number", "kind", "region", "sector", "organization"}

// Field returns the text field with the given JSON name, or nil when there is none.
func (d *Document) Field(name string) *string {
	switch name {
	case "url":
		return &d.URL
	case "title":
		return &d.Title
	case "author":
		return &d.Author
	case "text":
		return &d.Text
	case "date":
		return &d.Date
	case "issued":
		return &d.Issued
	case "issuer":
		return &d.Issuer
	case "number":
		return &d.Number
	case "kind":
		return (*string)(&d.Kind)
	case "region":
		return &d.Region
	case "sector":
		return &d.Sector
	case "organization":
		return &d.Organization
	}
	return nil
}

// Day returns the date by which the document is filed: that of publication, or else of issue.
func (d *Document) Day() string {
	if d.Date != "" {
		return d.Date
	}
	return d.Issued
}

// FullText returns the text followed by that of each attachment.
func (d *Document) FullText() string {
	parts := []string{d.Text}
	for _, attachment := range d.Attachments {
		if attachment.Text != "" {
			parts = append(parts, attachment.Text)
		}
	}
	return strings.Join(parts, "\n")
}
